//! Hand: a player holds pieces off the board, and may drop one instead of moving. Captures usually fill the hand.

use indexmap::IndexMap;
use motley_board::{Bits, Piece, PieceType, PieceTypes, Side, Square};
use motley_game::{Action, Feature, Form, PositionError, Scene, Story, Symbol};
use motley_rules::builder::Builder;
use motley_rules::fen::Fields;
use motley_rules::movegen::{At, Mechanic, Mixed, Moves, Out};
use motley_rules::position::{Position, Store};
use motley_rules::settings::{Fault, any_case};
use motley_rules::traits::Traits;
use serde::Deserialize;

use super::gate::Gate;
use crate::parts::{Ban, Party, ReturnKeys, Returns, Stock, Zones};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    /// The letters of victims, each with the letter of what its capture brings. Without them, each brings itself.
    gives: Option<IndexMap<String, String>>,
    #[serde(default, deserialize_with = "any_case")]
    to: Party,
    /// The letters of further piece types that a player can hold, since `start` has them in hand.
    #[serde(default)]
    holds: String,
    /// A letter for each piece that a player can have, in hand and on the board together. Other piece types have no
    /// limit.
    #[serde(default)]
    set: String,
    #[serde(default)]
    on: Zones,
    #[serde(default, deserialize_with = "any_case")]
    may_not_see: Ban,
    /// The letters of the piece types that may not be dropped on a file where the player has one.
    #[serde(default)]
    one_per_file: String,
    /// The same where the player has two.
    #[serde(default)]
    two_per_file: String,
    /// Whether no drop may give check, not even as the screen of a hopper.
    #[serde(default)]
    may_not_check: bool,
    /// Whether a piece may also be dropped turned over, as the piece type whose letter has a `+`.
    #[serde(default)]
    either_side: bool,
    /// Whether a piece may also enter as by the mechanic `gate`.
    #[serde(default)]
    gates: bool,
    /// The letters of the piece types whose drop may not give mate.
    #[serde(default)]
    may_not_mate: String,
    /// The letter of what a promoted piece counts as when it is captured.
    demotes_to: Option<char>,
    /// Whether a position's text has the hands in brackets after the board, as the established games do.
    #[serde(default)]
    pocket: bool,
    /// Whether a player who can drop has to. A king and a rook that are dropped on their squares
    /// may then castle.
    #[serde(default)]
    must_drop: bool,
    /// The letter of a piece type of which the two in hand have to get squares of both colours.
    both_shades: Option<char>,
}

impl Settings {
    pub fn is_pocket(&self) -> bool {
        self.pocket
    }

    pub fn has_gates(&self) -> bool {
        self.gates
    }
}

pub struct Hand<B> {
    returns: Returns<B>,
    limits: [u8; PieceType::LIMIT],
    hand: Stock,
    /// The piece types of which a file may hold one, and two.
    per_file: [PieceTypes; 2],
    may_not_check: bool,
    /// While one of these is in hand, each drop is tested: it may give a banned check, or put a king into one.
    tested: PieceTypes,
    /// For each piece type, the one on its other side, as which it may be dropped too.
    backs: [Option<PieceType>; PieceType::LIMIT],
    gate: Option<Gate<B>>,
    may_not_mate: PieceTypes,
    files: Vec<B>,
    /// What promoted pieces count as, and where they stand.
    promoted: Option<(PieceType, Store<B>)>,
    is_pocket: bool,
    must_drop: bool,
    both_shades: Option<PieceType>,
    dark: B,
    traits: Traits,
}

impl<B: Bits> Hand<B> {
    pub fn new(settings: &Settings, builder: &mut Builder<'_, B>) -> Result<Self, Fault> {
        let Settings { gives, to, on, may_not_see, .. } = settings;
        let returns = Returns::new(
            &ReturnKeys { gives: gives.as_ref(), to: *to, on, may_not_see: *may_not_see },
            builder,
            builder.masks,
        )?;
        let piece_types = returns.piece_types | builder.piece_types("holds", &settings.holds)?;
        builder.distinct("gives", piece_types)?;
        let kings = builder.piece_types_that(|info| info.royal);
        if builder.masks.check
            && if settings.must_drop { returns.piece_types } else { piece_types }.meets(kings)
        {
            return Err(Fault::new("gives", "a king cannot be among these"));
        }
        let demoted =
            settings.demotes_to.map(|letter| builder.piece_type("demotes-to", letter)).transpose()?;
        let (grid, may_not_mate) =
            (builder.grid, builder.piece_types("may-not-mate", &settings.may_not_mate)?);
        let is_per_board = settings.set.is_empty()
            && demoted.is_none()
            && may_not_mate.is_empty()
            && !settings.must_drop
            && !settings.gates
            && !settings.may_not_check;
        let hand = Stock::new("hand", piece_types, 90, builder);
        let back = |index: usize| {
            let letter = Symbol { has_plus: true, ..builder.infos.get(index)?.letter };
            builder.piece_type("", letter).ok().filter(|back| settings.either_side && back.index() != index)
        };
        Ok(Hand {
            backs: std::array::from_fn(back),
            tested: if settings.may_not_check { PieceTypes::ALL } else { piece_types & kings },
            may_not_check: settings.may_not_check,
            gate: settings.gates.then(|| Gate::of_hand(hand.clone(), builder)).transpose()?,
            traits: Traits::DROPS
                | Traits::TRACKS_PIECES
                | Traits::RECYCLES
                | (Traits::ZUGZWANG | Traits::PICKS_MOVERS).when(settings.must_drop)
                | Traits::HIDES_KINGS.when(piece_types.meets(kings))
                | Traits::RIDES.when(settings.gates)
                | Traits::PER_BOARD.when(is_per_board),
            limits: builder
                .counts("set", &settings.set)?
                .map(|count| if count == 0 { u8::MAX } else { count }),
            hand,
            per_file: [
                builder.piece_types("one-per-file", &settings.one_per_file)?,
                builder.piece_types("two-per-file", &settings.two_per_file)?,
            ],
            files: (0..grid.files())
                .map(|file| grid.squares().filter(|&it| grid.file(it) == file).collect())
                .collect(),
            promoted: demoted.map(|piece_type| (piece_type, builder.store())),
            is_pocket: settings.pocket,
            must_drop: settings.must_drop,
            both_shades: settings
                .both_shades
                .map(|letter| builder.piece_type("both-shades", letter))
                .transpose()?,
            dark: grid.squares().filter(|&square| grid.is_dark(square)).collect(),
            returns,
            may_not_mate,
        })
    }

    /// Those of some squares on which the mover may drop a piece type, whatever becomes of its own king.
    #[inline]
    fn squares(&self, at: At<'_, B>, piece_type: PieceType, among: B) -> B {
        let (piece, masks) = (piece_type.of(at.side()), at.masks());
        let mut squares = self.returns.placing.squares(at, piece) & among;
        let [one, two] = self.per_file;
        for other in at.board.like(piece).when((one | two).contains(piece_type)) {
            let file = self.files[masks.grid.file(other) as usize];
            squares &= !file.when(one.contains(piece_type) || (file & at.board.like(piece)).several());
        }
        if let Some(paired) =
            self.both_shades.filter(|&paired| self.hand.count(&at, paired.of(at.side())) > 0)
        {
            let (placed, room) =
                (at.board.like(paired.of(at.side())), self.returns.placing.squares(at, paired.of(at.side())));
            for shade in [self.dark, !self.dark] {
                // A colour that has its piece takes no second. One that has none keeps its last square for it.
                let is_served = (placed & shade).any();
                let is_barred =
                    if piece_type == paired { is_served } else { !is_served && !(room & shade).several() };
                squares &= !shade.when(is_barred);
            }
        }
        for king in masks.guarded(&at.board, !at.side()).when(self.may_not_mate.contains(piece_type)) {
            let checking = squares & masks.checking[at.side()][king][piece_type.index()];
            squares ^= checking.into_iter().filter(|&square| Hand::gives_mate(at, piece, square)).collect();
        }
        squares
    }

    /// Whether the opponent would be in check with no legal action after the drop.
    fn gives_mate(at: At<'_, B>, piece: Piece, square: Square) -> bool {
        let mut after = *at.position;
        after.board.put(square, piece);
        after.board.clear_ep_targets();
        after.turn.end();
        let after = at.rules.at(&after);
        after.is_in_check(after.side()) && after.survey().count == 0
    }

    /// Keeps track of the promoted pieces, and returns the piece type that the victim counts as.
    #[inline]
    fn follow_promoted(
        &self,
        before: At<'_, B>,
        action: Action,
        after: &mut Position<B>,
    ) -> Option<PieceType> {
        let Some((demoted, store)) = self.promoted else { return action.victim() };
        let (promoted, taken) =
            (*store.get(&before), before.victim_square(action).into_iter().collect::<B>());
        // A letter with a `+` says by itself what the piece was.
        let forgets = |new: PieceType| !before.masks().piece_types[new.index()].letter.has_plus;
        let mut now = promoted & !taken;
        for (from, to) in before.journeys(action).into_iter().flatten() {
            now = now & !B::of(from)
                | B::of(to).when(promoted.contains(from) || action.promotion().is_some_and(forgets));
        }
        store.set(after, now);
        if (promoted & taken).any() { Some(demoted) } else { action.victim() }
    }
}

impl<B: Bits> Mechanic<B> for Hand<B> {
    fn traits(&self) -> Traits {
        self.traits
    }

    fn amend(&self, moves: &mut Moves<'_, '_, B>) {
        let (at, safe) = (moves.at, moves.check_info.check_mask);
        moves.drops_to_test |=
            B::ALL.when(!self.tested.is_empty() && self.hand.held(&at, at.side()).meets(self.tested));
        if self.must_drop && self.hand.held(&at, at.side()).iter().any(|it| self.squares(at, it, safe).any())
        {
            (moves.movers, moves.castlers) = (B::EMPTY, B::EMPTY);
        }
    }

    fn offer_drops(&self, moves: &mut Moves<'_, '_, B>) {
        let at = moves.at;
        let held = self.hand.held(&at, at.side());
        for piece_type in (held | held.iter().filter_map(|front| self.backs[front.index()]).collect()).iter()
        {
            // Finding the squares can cost a search for mate, which a stage without drops is spared.
            if moves.out.wanted(Action::of(Form::Drop, piece_type), at.empty()).any() {
                moves.offer_drops(piece_type, self.squares(at, piece_type, moves.answers_to_check()));
            }
        }
    }

    fn has_riders(&self, at: At<'_, B>) -> bool {
        self.gate
            .as_ref()
            .is_some_and(|gate| gate.has_riders(at) && !self.hand.held(&at, at.side()).is_empty())
    }

    fn ride(&self, at: At<'_, B>, moves: &[Action], out: &mut Out<'_, B>) {
        self.gate.iter().for_each(|gate| gate.ride(at, moves, out));
    }

    fn finish_spelling(&self, at: At<'_, B>, action: Action, text: &mut String) {
        self.gate.iter().for_each(|gate| gate.finish_spelling(at, action, text));
    }

    fn admits(&self, before: At<'_, B>, action: Action, after: At<'_, B>) -> bool {
        !(self.may_not_check && action.is(Form::Drop) && after.is_in_check(!before.side()))
    }

    fn edit(&self, before: At<'_, B>, action: Action, after: &mut Position<B>) {
        self.gate.iter().for_each(|gate| gate.edit(before, action, after));
        if action.is(Form::Drop) {
            let front = self.backs.iter().position(|&back| back == Some(action.mover()));
            self.hand.add(after, front.map_or(action.mover(), PieceType::new).of(before.side()), -1);
            after.board.put(action.target(), action.mover().of(before.side()));
            if self.must_drop {
                before.masks().grant_castling_from_home(&mut after.board, before.side());
            }
            return;
        }
        if let Some(piece) = self.returns.piece(before.side(), self.follow_promoted(before, action, after)) {
            let in_play = after.board.like(piece).count() + u32::from(self.hand.count(after, piece));
            self.hand.add(after, piece, (in_play < self.limits[piece.piece_type().index()].into()).into());
        }
    }

    /// A piece can also leave the board by a rule from outside, such as a mine.
    fn end_turn(&self, position: &mut Position<B>) {
        self.gate.iter().for_each(|gate| gate.end_turn(position));
        if let Some((_, store)) = self.promoted {
            store.set(position, *store.get(position) & position.board.occupied());
        }
    }

    fn features(&self, at: At<'_, B>, side: Side, features: &mut Vec<Feature>) {
        self.hand.features(at, side, features);
    }

    fn read(
        &self,
        rules: &Mixed<B>,
        fields: &mut Fields,
        position: &mut Position<B>,
    ) -> Result<(), PositionError> {
        match self.promoted {
            Some((_, store)) => {
                let marked = fields.take_squares(
                    "promoted",
                    "squares with pieces",
                    rules.masks.grid,
                    position.board.occupied(),
                )?;
                store.set(position, marked);
            }
            None => fields.ignore("promoted"),
        }
        self.gate.iter().try_for_each(|gate| gate.read_gates(rules, fields, position))?;
        self.hand.read(&rules.masks, |piece_type| self.limits[piece_type.index()], fields, position)
    }

    fn write(&self, at: At<'_, B>, fields: &mut Fields) {
        fields.inline.promoted.extend(self.promoted.into_iter().flat_map(|(_, store)| *store.get(&at)));
        self.gate.iter().for_each(|gate| gate.write_gates(at, fields));
        if self.is_pocket { self.hand.write_pocket(at, fields) } else { self.hand.write(at, fields) }
    }

    fn decorate(&self, at: At<'_, B>, scene: &mut Scene) {
        self.hand.show(at, scene);
    }

    fn tell(&self, at: At<'_, B>, action: Action, after: At<'_, B>, story: &mut Story) {
        self.gate.iter().for_each(|gate| gate.tell(at, action, after, story));
    }
}
