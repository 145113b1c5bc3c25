//! A position as a hook sees it, and the questions that hooks ask of it.

use motley_board::{Bits, KindSet, Side, Square};
use motley_game::{Action, Form};

use crate::masks::{Masks, PAWN, pawn_sight};
use crate::movegen::{Guard, Mixed, Out, generate};
use crate::position::Position;
use crate::traits::Traits;

/// A position with its rules. It dereferences to the position.
#[derive(Clone, Copy)]
pub struct At<'a, B: Bits> {
    pub rules: &'a Mixed<B>,
    pub position: &'a Position<B>,
}

impl<B: Bits> std::ops::Deref for At<'_, B> {
    type Target = Position<B>;

    #[inline(always)]
    fn deref(&self) -> &Position<B> {
        self.position
    }
}

impl<'a, B: Bits> At<'a, B> {
    #[inline(always)]
    pub fn masks(self) -> &'a Masks<B> {
        &self.rules.masks
    }

    /// The player whose turn it is.
    #[inline(always)]
    pub fn side(self) -> Side {
        self.turn.side
    }

    #[inline(always)]
    pub fn ours(self) -> B {
        self.board.side(self.side())
    }

    #[inline(always)]
    pub fn theirs(self) -> B {
        self.board.side(!self.side())
    }

    /// The squares with neither a unit nor a wall.
    #[inline(always)]
    pub fn empty(self) -> B {
        self.masks().squares & !self.occupied()
    }

    #[inline(always)]
    pub fn units(self, kinds: KindSet, side: Side) -> B {
        self.board.kinds(kinds) & self.board.side(side)
    }

    /// What the unit on `from` sees by its printed powers.
    #[inline(always)]
    pub fn sees(self, from: Square) -> B {
        self.masks().of(self.board.unit(from)).pattern.sees(from, self.occupied())
    }

    /// What any of these units sees.
    #[inline(always)]
    pub fn sight(self, units: B) -> B {
        let (masks, mut left, mut seen) = (self.masks(), units, B::EMPTY);
        while left.any() {
            let unit = self.board.unit(left.first());
            let alike = left & self.board.like(unit);
            if masks.pawns.is_some() && unit.kind() == PAWN {
                seen |= pawn_sight(alike, unit.side()) & masks.squares;
            } else {
                masks
                    .of(unit)
                    .pattern
                    .each_targets(masks.lines, alike, self.occupied(), |_, _, sees| seen |= sees);
            }
            left ^= alike;
        }
        seen
    }

    /// See [`Mechanic::each_borrowed`](super::Mechanic::each_borrowed).
    #[inline]
    pub fn each_borrowed(self, side: Side, units: B, mut found: impl FnMut(Square, B, B)) {
        if self.rules.has(Traits::ADDS_CHECKS) {
            self.rules.mechanics().for_each(|mechanic| mechanic.each_borrowed(self, side, units, &mut found));
        }
    }

    /// Whether a side is in check by the game's own rules.
    #[inline(always)]
    pub fn is_in_check(self, side: Side) -> bool {
        self.checkers(side).any()
    }

    /// The units that give that check.
    #[inline(always)]
    pub fn checkers(self, side: Side) -> B {
        let mut checkers = B::EMPTY;
        for king in self.masks().guarded(&self.board, side) {
            checkers |= self.checkers_of(king, !side);
        }
        checkers
    }

    /// Those that check one king.
    #[inline(always)]
    pub fn checkers_of(self, king: Square, by: Side) -> B {
        self.amended(self.masks().checkers::<false>(&self.board, king, by, self.occupied()), king, by)
    }

    #[inline(always)]
    fn amended(self, mut checkers: B, king: Square, by: Side) -> B {
        if self.rules.alters_check() {
            self.rules.mechanics().for_each(|mechanic| mechanic.checkers(self, king, by, &mut checkers));
        }
        checkers
    }

    /// The guard of the player whose turn it is, and whether that player is in check.
    #[inline(always)]
    pub fn threats(self) -> (Guard<B>, bool) {
        let guard = Guard::new::<false>(self.masks(), &self.board, self.occupied(), self.side());
        if guard.king.several() {
            return (guard, self.is_in_check(self.side()));
        }
        (guard, guard.king.any() && self.amended(guard.checkers, guard.king.first(), !self.side()).any())
    }

    /// What the player could do if the next step were a move.
    pub fn survey(self) -> Out<'static, B> {
        let ((guard, in_check), mut out) = (self.threats(), Out::counting());
        generate(self, &guard, in_check, &mut out);
        out
    }

    /// Carries out the action of a step in which the player moves, on a copy of this position.
    #[inline(always)]
    pub fn perform(self, action: Action, after: &mut Position<B>) {
        let (masks, side) = (self.masks(), self.side());
        masks.make(&mut after.board, side, action);
        if after.board.has_passers() {
            after.board.retain_passers(|passer| self.turn.moves > 0 && passer.stands != action.origin());
        }
        if let Some(passer) = masks.passer(after.occupied(), side, action) {
            after.board.add_passer(passer);
        }
        let spends = action.is(Form::Drop) | action.is(Form::Swap) | action.is(Form::Change);
        after.turn.count_move(spends || masks.is_irreversible(side, action));
        self.rules.mechanics().for_each(|mechanic| mechanic.edit(self, action, after));
    }

    /// The position after such an action, in which the turn has not yet passed.
    #[inline(always)]
    pub fn after(self, action: Action) -> Position<B> {
        let mut after = *self.position;
        self.perform(action, &mut after);
        after
    }

    /// Whether a side would be in check after some change.
    pub fn would_be_in_check(self, side: Side, change: impl FnOnce(&mut Position<B>)) -> bool {
        let mut position = *self.position;
        change(&mut position);
        self.rules.at(&position).is_in_check(side)
    }

    /// From where to where an ordinary move takes its unit, or its king and then its rook.
    #[inline]
    pub fn journeys(self, action: Action) -> [Option<(Square, Square)>; 2] {
        if action.is(Form::Castle) {
            let wing = self.masks().wing(self.side(), action.origin(), action.target());
            return [Some((action.origin(), wing.king_to)), Some((action.target(), wing.rook_to))];
        }
        [action.is_displacement().then(|| (action.origin(), action.target())), None]
    }

    /// Where the victim of an ordinary move stands.
    #[inline]
    pub fn victim_square(self, action: Action) -> Option<Square> {
        self.board.victim_square(action)
    }
}
