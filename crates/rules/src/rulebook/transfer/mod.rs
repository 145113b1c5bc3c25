//! Several boards: a unit that moves drops through to the same square of another.
//!
//! The mover's kings have to be safe twice: those on the board of the move before the transfer, and all after it.

mod crossing;
mod kings;
mod moves;
mod returns;
mod second;
mod settings;
mod text;
mod turn;
mod world;

use motley_board::{Bits, BySide, Kind, KindSet, Narrow, Square, Unit};
use returns::Returns;
use second::Arrival;
pub(crate) use settings::TransferSettings;
use world::World;

use super::{Mixed, Rulebook};
use crate::board::{Board, scramble};
use crate::definition::{Context, Fault};
use crate::masks::Masks;
use crate::movegen::Guard;
use crate::table::Out;
use crate::text::{Fields, Setup};
use crate::turn::Turn;
use crate::{Action, Feature, FeatureInfo, Node, PositionError, Scene, Stage};

const MOST_BOARDS: usize = 3;

pub(crate) struct Transfer {
    masks: Masks<Narrow>,
    boards: usize,
    after_captures: bool,
    second_unit: bool,
    returns: Option<Returns>,
    worlds: [Option<World>; MOST_BOARDS],
    /// For each king, the enemy's kinds that can check it.
    hunters: [KindSet; Unit::LIMIT],
    /// The boards on which a side can have a right to castle.
    homes: BySide<[bool; MOST_BOARDS]>,
}

#[derive(Clone, Copy)]
pub(crate) struct TransferState {
    boards: [Board<Narrow>; MOST_BOARDS],
    turn: Turn,
    step: Step,
    // The rest follows from those, and is about the player whose turn it is.
    guards: [Guard<Narrow>; MOST_BOARDS],
    /// A bit for each board on which a king is in check.
    checks: u8,
}

/// What comes next.
#[derive(Clone, Copy)]
enum Step {
    Move,
    /// The mover transfers a unit other than those that have just arrived.
    Second(Arrival),
    /// The opponent places a unit of this kind.
    Return(Kind),
}

for_each_cpu! {
    /// Finds the legal actions. `scratch` may be used past its end, and is left as it was.
    fn generate(rules: &Transfer, state: &TransferState, out: &mut Out<'_, Narrow>, scratch: &mut Vec<Action>) {
        match (state.step, &rules.returns) {
            (Step::Second(arrival), _) => rules.crossing(state).second_transfers(arrival, out),
            (Step::Return(kind), Some(returns)) => returns.placements(rules, state, kind, out),
            _ => rules.crossing(state).moves(out, scratch),
        }
    }
}

impl Transfer {
    /// `worlds` has the rules of some boards, and `start` the units with which each board starts.
    pub(crate) fn new(
        masks: Masks<Narrow>,
        settings: &TransferSettings,
        context: &Context<'_>,
        worlds: Vec<(usize, Mixed<Narrow>)>,
        start: &[Vec<(Square, Unit)>],
    ) -> Result<Transfer, Fault> {
        let returns = settings.returns.as_ref().map(|returns| {
            let board = settings.board("board", &returns.board)?;
            Returns::new(returns, board, context, &masks)
        });
        let mut by_board = [const { None }; MOST_BOARDS];
        for (board, rules) in worlds {
            by_board[board] = Some(World::new(rules));
        }
        let hunts = |kind: Kind, king: Unit| masks.of(kind.of(!king.side())).prey[king.kind().index()].any();
        let is_home = |side, board: usize| {
            let is_king =
                |&(_, unit): &(Square, Unit)| masks.royal[side].map(|kind| kind.of(side)) == Some(unit);
            by_board[board].is_none() && start.get(board).is_some_and(|units| units.iter().any(is_king))
        };
        let mut rules = Transfer {
            boards: settings.boards,
            after_captures: settings.after_captures,
            second_unit: settings.second_unit,
            returns: returns.transpose().map_err(|fault| fault.under("returns"))?,
            hunters: std::array::from_fn(|king| {
                context.all_kinds().iter().filter(|&kind| hunts(kind, Unit::new(king))).collect()
            }),
            homes: BySide::from_fn(|side| std::array::from_fn(|board| is_home(side, board))),
            worlds: by_board,
            masks,
        };
        rules.masks.recycles = rules.returns.as_ref().is_some_and(Returns::may_repeat);
        Ok(rules)
    }

    /// What its states can report besides the units on the boards.
    pub(crate) fn feature_infos(&self) -> Vec<FeatureInfo> {
        self.returns.iter().flat_map(|_| Returns::feature_infos(&self.masks)).collect()
    }

    /// The powers that units have on a board.
    #[inline(always)]
    fn masks_on(&self, board: usize) -> &Masks<Narrow> {
        self.worlds[board].as_ref().map_or(&self.masks, World::masks)
    }
}

impl Rulebook for Transfer {
    type Bits = Narrow;
    type State = TransferState;

    #[inline(always)]
    fn masks(&self) -> &Masks<Narrow> {
        &self.masks
    }

    #[inline(always)]
    fn boards<'a>(&self, state: &'a TransferState) -> &'a [Board<Narrow>] {
        &state.boards[..self.boards]
    }

    fn turn(state: &TransferState) -> &Turn {
        &state.turn
    }

    fn state(&self, setup: Setup<Narrow>) -> Result<TransferState, PositionError> {
        self.read(setup)
    }

    #[inline(always)]
    fn node(&self, state: &TransferState) -> Node {
        let step = match state.step {
            Step::Move => 0,
            Step::Second(arrival) => arrival.code(),
            Step::Return(kind) => kind.index() as u64,
        };
        let key = self.boards(state).iter().fold(step, |key, board| scramble(key) ^ board.key());
        let node = state.turn.node(key, state.checks != 0);
        match state.step {
            Step::Return(_) => Node { side: !node.side, choosing: true, ..node },
            Step::Move | Step::Second(_) => node,
        }
    }

    fn list(&self, state: &TransferState, stage: Stage, actions: &mut Vec<Action>) {
        generate(self, state, &mut Out::listing(stage, actions), &mut Vec::new());
    }

    #[inline(always)]
    fn count(&self, state: &TransferState, scratch: &mut Vec<Action>) -> usize {
        let mut out = Out::counting();
        generate(self, state, &mut out, scratch);
        out.count
    }

    #[inline(always)]
    fn play(&self, before: &TransferState, action: Action, state: &mut TransferState) {
        state.boards[..self.boards].copy_from_slice(self.boards(before));
        (state.turn, state.step) = (before.turn, before.step);
        self.perform(state, action);
    }

    fn features(&self, state: &TransferState, features: &mut Vec<Feature>) {
        if let Step::Return(kind) = state.step {
            features.push(Returns::feature(kind.of(!state.turn.side)));
        }
    }

    fn fields(&self, state: &TransferState) -> Fields {
        self.write(state)
    }

    fn decorate(&self, state: &TransferState, scene: &mut Scene) {
        let side = state.turn.side;
        scene.notes = self.write(state).notes();
        match state.step {
            Step::Move => {}
            Step::Second(_) => scene.prompt = format!("{side} to transfer another unit"),
            Step::Return(kind) => {
                scene.prompt = format!("{} to place {}", !side, self.masks.letter(kind.of(!side)));
            }
        }
    }
}
