//! Mines: each player mines a square in secret. The first enemy to capture there is lost instead of its victim.

use motley_board::{Bits, BySide, Narrow, Side, Square};
use rand::seq::IndexedRandom;

use super::{Luck, Secrets, field};
use crate::board::{Board, scramble};
use crate::feature::FeatureId;
use crate::masks::Masks;
use crate::rulebook::{Plain, PlainState, Rulebook};
use crate::text::{Fields, Setup};
use crate::turn::Turn;
use crate::variant::Profile;
use crate::{
    Action, Ending, Feature, FeatureInfo, Form, Node, Outcome, PositionError, Scene, Secrecy, Stage, validate,
};

const LIVE: FeatureId = FeatureId(0);

pub(crate) struct Mines(Plain<true>);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mine {
    Owed,
    At(Square),
    /// It has been veiled.
    Somewhere,
    Spent,
}

#[derive(Clone, Copy)]
pub(crate) struct Minefield {
    plain: PlainState,
    mines: BySide<Mine>,
    /// The clues: where each side's units have been captured with no harm to the captor.
    clear: BySide<Narrow>,
    outcome: Option<Outcome>,
}

impl Minefield {
    /// Who has yet to lay a mine, if anyone has.
    #[inline(always)]
    fn layer(&self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.mines[side] == Mine::Owed)
    }

    /// Where the victim of a move stands, if it has one.
    #[inline(always)]
    fn victim(&self, action: Action) -> Option<Square> {
        match action.form() {
            Form::Capture => Some(action.target()),
            Form::EnPassant => self.plain.board.passers().next().map(|passer| passer.stands),
            _ => None,
        }
    }

    #[inline(always)]
    fn sets_off(&self, action: Action) -> bool {
        self.victim(action).is_some_and(|square| self.mines[!self.plain.turn.side] == Mine::At(square))
    }
}

impl Mines {
    pub(crate) fn new(mut plain: Plain<true>, profile: &mut Profile) -> Mines {
        plain.0.king_counts = BySide([0..=1, 0..=1]);
        profile.features = vec![FeatureInfo::worth("live mine", 50)];
        Mines(plain)
    }

    /// How often a square is worth mining: where captures are common, and above all where a king would make them.
    fn fondness(&self, side: Side, square: Square) -> u32 {
        let grid = self.masks().grid;
        let (file, rank) = (grid.file(square), grid.rank_for(side, grid.rank(square)));
        let is_inner = |index: i32, count: i32, margin: i32| (margin..count - margin).contains(&index);
        let is_central = is_inner(file, grid.files(), 1) && is_inner(rank, grid.ranks(), 2);
        let shields_king = rank == grid.ranks() - 2 && file >= grid.files() / 2 - 1;
        if is_central || shields_king { 8 } else { 1 + u32::from(is_inner(rank, grid.ranks(), 1)) }
    }

    /// The result, if a mine has just cost the waiting player their king or its safety.
    fn exposure(&self, board: &Board<Narrow>, mover: Side) -> Option<Outcome> {
        let is_exposed =
            self.masks().kings(board, !mover).is_empty() || self.masks().is_in_check(board, !mover);
        is_exposed.then_some(Outcome::win(mover, Ending::KingExposed))
    }

    fn go_off(&self, captor: Square, state: &mut Minefield) {
        let (mut board, mut turn) = (state.plain.board, state.plain.turn);
        board.lift(captor, self.masks());
        board.clear_passers();
        turn.count_move(true);
        turn.end();
        state.mines[turn.side] = Mine::Spent;
        state.outcome = self.exposure(&board, turn.side);
        state.plain = self.0.arranged(board, turn);
    }

    fn name(&self, mine: Mine) -> String {
        match mine {
            Mine::Owed => "owed".to_owned(),
            Mine::At(square) => self.masks().grid.name(square),
            Mine::Somewhere => "hidden".to_owned(),
            Mine::Spent => "spent".to_owned(),
        }
    }
}

impl Rulebook for Mines {
    type Bits = Narrow;
    type State = Minefield;

    fn masks(&self) -> &Masks<Narrow> {
        &self.0.0
    }

    fn boards<'a>(&self, state: &'a Minefield) -> &'a [Board<Narrow>] {
        self.0.boards(&state.plain)
    }

    fn turn(state: &Minefield) -> &Turn {
        &state.plain.turn
    }

    fn state(&self, setup: Setup<Narrow>) -> Result<Minefield, PositionError> {
        let (Setup { boards, turn, mut fields }, grid) = (setup.at_turn_start()?, self.masks().grid);
        let mine = |text: &str| {
            let named = [Mine::Owed, Mine::Spent]
                .into_iter()
                .find(|&mine| self.name(mine).eq_ignore_ascii_case(text));
            named.or(grid.named(text).map(Mine::At))
        };
        let both = |text: &str| {
            let (white, black) = text.split_once(',')?;
            Some(BySide([mine(white)?, mine(black)?])).filter(|mines| {
                !matches!(mines.0, [Mine::Owed, Mine::At(_) | Mine::Spent] | [Mine::Spent, Mine::Owed])
            })
        };
        let expected =
            "White's mine and then Black's, each a square, 'spent' or 'owed', of which White's is laid first";
        let given = fields.take("mines", expected, both)?;
        let mines = given.unwrap_or(BySide([Mine::Spent; 2]));
        let mut clear = BySide([Narrow::EMPTY; 2]);
        for side in Side::BOTH {
            if let Mine::At(square) = mines[side]
                && mines[!side] != Mine::Owed
            {
                clear[side] = fields.take_squares(
                    &field(side, "clear"),
                    "squares other than the mine's",
                    grid,
                    !Narrow::of(square),
                )?;
            }
        }
        fields.finish()?;
        validate::units(self.masks(), &boards)?;
        let outcome = self.exposure(&boards[0], turn.side);
        let has_gone_off =
            given.is_some() && mines[turn.side] == Mine::Spent && turn.quiet == 0 && !boards[0].has_passers();
        if self.masks().kings(&boards[0], turn.side).is_empty() || outcome.is_some() && !has_gone_off {
            return Err(PositionError::new(
                "a king is missing or can be captured, and no mine has just gone off",
            ));
        }
        Ok(Minefield { plain: self.0.arranged(boards[0], turn), mines, clear, outcome })
    }

    #[inline(always)]
    fn node(&self, state: &Minefield) -> Node {
        let code = |mine: Mine| match mine {
            Mine::At(square) => square.index() as u64,
            Mine::Owed => 64,
            Mine::Somewhere => 65,
            Mine::Spent => 66,
        };
        let node = self.0.node(&state.plain);
        let key = node.key
            ^ scramble(1 << 42 | code(state.mines.0[0]))
            ^ scramble(1 << 43 | code(state.mines.0[1]));
        match state.layer() {
            Some(side) => {
                Node { key, side, choosing: true, secrecy: Secrecy::Hidden, in_check: false, ..node }
            }
            None => Node { key, outcome: state.outcome, ..node },
        }
    }

    fn list(&self, state: &Minefield, stage: Stage, actions: &mut Vec<Action>) {
        match state.layer() {
            _ if state.outcome.is_some() => {}
            Some(_) if stage == Stage::Forcing => {}
            Some(_) => actions.extend(self.masks().squares.into_iter().map(|square| Action::MARK.to(square))),
            None => self.0.list(&state.plain, stage, actions),
        }
    }

    #[inline(always)]
    fn count(&self, state: &Minefield, scratch: &mut Vec<Action>) -> usize {
        match state.layer() {
            _ if state.outcome.is_some() => 0,
            Some(_) => self.masks().squares.count() as usize,
            None => self.0.count(&state.plain, scratch),
        }
    }

    #[inline(always)]
    fn play(&self, before: &Minefield, action: Action, state: &mut Minefield) {
        let victims = !before.plain.turn.side;
        *state = *before;
        if let Some(side) = before.layer() {
            state.mines[side] = Mine::At(action.target());
        } else if before.sets_off(action) {
            self.go_off(action.origin(), state);
        } else {
            self.0.play(&before.plain, action, &mut state.plain);
            state.clear[victims] |= before.victim(action).into_iter().collect();
        }
    }

    fn features(&self, state: &Minefield, features: &mut Vec<Feature>) {
        Side::BOTH
            .into_iter()
            .for_each(|side| LIVE.report(side, (state.mines[side] != Mine::Spent).into(), features));
    }

    fn spell(&self, _: &Minefield, action: Action) -> Option<String> {
        action.is(Form::Mark).then(|| format!("mine:{}", self.masks().grid.name(action.target())))
    }

    fn fields(&self, state: &Minefield) -> Fields {
        let mut fields = Fields::default();
        fields.add_list("mines", state.mines.0.map(|mine| self.name(mine)));
        for side in Side::BOTH.into_iter().filter(|&side| state.mines[side] != Mine::Spent) {
            fields.add_squares(&field(side, "clear"), self.masks().grid, state.clear[side]);
        }
        fields
    }

    fn weight(&self, state: &Minefield, choice: Action) -> u32 {
        state.layer().map_or(1, |side| self.fondness(side, choice.target()))
    }

    fn decorate(&self, state: &Minefield, scene: &mut Scene) {
        for side in Side::BOTH {
            scene.notes.push((format!("{side}'s mine"), self.name(state.mines[side])));
        }
        state.layer().inspect(|side| scene.prompt = format!("{side} to lay a mine"));
    }

    fn secrets(&self) -> Option<&dyn Secrets<Minefield>> {
        Some(self)
    }

    fn is_dead(&self, state: &Minefield) -> bool {
        (state.mines.0 == [Mine::Spent; 2] || state.plain.board.occupied().count() == 2)
            && self.0.is_dead(&state.plain)
    }
}

impl Secrets<Minefield> for Mines {
    fn hides(&self, state: &Minefield, viewer: Side) -> bool {
        matches!(state.mines[!viewer], Mine::At(_) | Mine::Somewhere)
    }

    fn veil(&self, state: &mut Minefield, viewer: Side) {
        if self.hides(state, viewer) {
            state.mines[!viewer] = Mine::Somewhere;
        }
    }

    fn guess(&self, state: &mut Minefield, viewer: Side, luck: &mut Luck) {
        let squares: Vec<Square> = (self.masks().squares & !state.clear[!viewer]).into_iter().collect();
        if let (Mine::Somewhere, Ok(&square)) =
            (state.mines[!viewer], squares.choose_weighted(luck, |&square| self.fondness(!viewer, square)))
        {
            state.mines[!viewer] = Mine::At(square);
        }
    }

    fn observe(&self, state: &Minefield, action: Action, spelled: String, viewer: Side) -> String {
        match state.layer() {
            Some(side) if side != viewer => "mine:_".to_owned(),
            None if state.sets_off(action) => spelled + ":mine",
            _ => spelled,
        }
    }
}
