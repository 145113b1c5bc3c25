//! Castling and en passant in a game with mechanics. Both are rare, so both are made and tested.

use motley_board::{Bits, Square};
use motley_game::Action;

use super::{Moves, castling, en_passant, move_to};
use crate::board::Passer;

impl<B: Bits> Moves<'_, '_, B> {
    /// The enemies that can be taken en passant, as far as they themselves are concerned.
    pub fn passers(&self) -> impl Iterator<Item = Passer> + use<B> {
        let (prey, empty) = (self.prey.when(self.en_passant), self.at.empty());
        self.at
            .board
            .passers()
            .filter(move |passer| prey.contains(passer.stands) && empty.contains(passer.passed))
    }

    /// The movers that see the square that was passed, and could take the unit that passed it.
    pub fn watchers(&self, passer: Passer) -> B {
        let sees = |from: Square| {
            self.sees[from].contains(passer.passed)
                && (!self.takes_passers_by_print || self.at.sees(from).contains(passer.passed))
        };
        en_passant::captors(self.at.masks(), &self.at.board, passer, self.movers, sees)
    }

    /// For each passer, its captors. They can go to the square that it passed only by capturing.
    #[inline(always)]
    pub(super) fn passer_captors(&mut self) -> [B; 2] {
        let mut captors = [B::EMPTY; 2];
        if self.at.board.has_passers() {
            for (index, passer) in self.passers().enumerate() {
                captors[index] = self.watchers(passer) & self.captors;
                captors[index].into_iter().for_each(|from| self.steps[from] &= !B::of(passer.passed));
            }
        }
        captors
    }

    #[inline(always)]
    pub(super) fn take_passers(&mut self, captors: [B; 2]) {
        if (captors[0] | captors[1]).any() {
            self.passers().zip(captors).for_each(|(passer, captors)| self.take_passer(passer, captors));
        }
    }

    fn take_passer(&mut self, passer: Passer, captors: B) {
        for action in self.legal_captures_of(passer, captors) {
            if self.out.wants(action) {
                self.out.one(action);
                (self.out.has_en_passant, self.out.actors) = (true, self.out.actors | B::of(action.origin()));
            }
        }
    }

    /// The legal captures en passant, whatever the stage.
    pub fn en_passant_captures(&self) -> Vec<Action> {
        self.passers()
            .flat_map(|passer| self.legal_captures_of(passer, self.watchers(passer) & self.captors))
            .collect()
    }

    fn legal_captures_of(&self, passer: Passer, captors: B) -> Vec<Action> {
        let captures = captors.into_iter().map(|from| en_passant::capture(&self.at.board, passer, from));
        let promotions =
            captures.flat_map(|action| self.outcomes(action).iter().map(move |kind| action.becoming(kind)));
        promotions.filter(|&action| self.is_legal(action)).collect()
    }

    #[inline(always)]
    pub(super) fn castle(&mut self) {
        let (at, masks) = (self.at, self.at.masks());
        let castlers = self.castlers.when(!(self.in_check && self.minds_check));
        for rook in castling::open_rooks(masks, &at.board, at.side(), castlers, at.occupied()) {
            if let Some(castle) = castling::with(masks, &at.board, at.side(), rook, at.occupied())
                && let king = castle.action.origin()
                && self.out.wants(castle.action)
                && (castle.king_path & !B::of(king))
                    .into_iter()
                    .all(|square| self.king_may_cross(king, square))
                && self.is_legal(castle.action)
            {
                self.out.one(castle.action);
                self.out.actors |= B::of(rook);
            }
        }
    }

    /// Whether the king would be safe on a square of its path, with the rook still at home.
    fn king_may_cross(&self, king: Square, square: Square) -> bool {
        let at = self.at;
        if !self.minds_check {
            return true;
        }
        if !at.rules.alters_check() {
            let occupied = at.occupied() ^ B::of(king);
            return !self.guard.king.contains(king)
                || at.masks().is_safe::<false>(&at.board, at.board.unit(king), square, occupied);
        }
        // In a shuffled array the rook itself may stand on the path.
        let position = at.after(move_to(&at.board, king, square));
        !at.rules.at(&position).is_in_check(at.side())
    }
}
