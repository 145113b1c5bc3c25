//! Castling and en passant in the table of moves. Both are rare, so both are made and tested.

use motley_board::{Bits, Lines, Square};

use super::Moves;
use crate::board::Passer;
use crate::{Action, Form};

impl<B: Bits> Moves<'_, '_, B> {
    /// The enemies that can be taken en passant, as far as they themselves are concerned.
    pub(crate) fn passers(&self) -> impl Iterator<Item = Passer> + use<B> {
        let (prey, empty) = (self.prey.when(self.en_passant), self.at.empty());
        self.at
            .board
            .passers()
            .filter(move |passer| prey.contains(passer.stands) && empty.contains(passer.passed))
    }

    /// The movers that see the square that was passed, and could take the unit that passed it.
    pub(crate) fn watchers(&self, passer: Passer) -> B {
        let (board, masks) = (&self.at.board, self.at.masks());
        let watches = |&from: &Square| {
            let is_printed = || self.at.sees(from).contains(passer.passed);
            self.sees[from].contains(passer.passed)
                && (!self.takes_passers_by_print || is_printed())
                && masks.of(board.unit(from)).en_passant
                && masks.prey(board, board.unit(from)).contains(passer.stands)
        };
        self.movers.into_iter().filter(watches).collect()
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
        let board = &self.at.position.board;
        for from in captors {
            let (mover, victim) = (board.unit(from).kind(), board.unit(passer.stands).kind());
            let action = Action::capture(Form::EnPassant, from, passer.passed, mover, victim);
            for action in self.outcomes(action).iter().map(|kind| action.becoming(kind)) {
                if self.out.wants(action) && self.is_legal(action) {
                    self.out.one(action);
                    (self.out.has_en_passant, self.out.actors) = (true, self.out.actors | B::of(from));
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn castle(&mut self) {
        let (at, masks) = (self.at, self.at.masks());
        let king = self.castlers & masks.kings(&at.board, at.side());
        if king.is_empty() || self.in_check && self.minds_check {
            return;
        }
        for rook in self.castlers & !king {
            let (king, wing) = (king.first(), masks.wing(at.side(), king.first(), rook));
            let king_path = masks.lines.between(king, wing.king_to) | B::of(wing.king_to);
            let rook_path = masks.lines.between(rook, wing.rook_to) | B::of(wing.rook_to);
            let needed =
                (king_path | rook_path | masks.lines.between(king, rook)) & !B::of(king) & !B::of(rook);
            let action = Action::new(Form::Castle, king, rook, at.board.unit(king).kind());
            if (needed & at.occupied()).is_empty()
                && self.out.wants(action)
                && (king_path & !B::of(king)).into_iter().all(|square| self.king_may_cross(king, square))
                && self.is_legal(action)
            {
                self.out.one(action);
                self.out.actors |= B::of(rook);
            }
        }
    }

    /// Whether the king would be safe on a square of its path, with the rook still at home.
    fn king_may_cross(&self, king: Square, square: Square) -> bool {
        let (at, masks) = (self.at, self.at.masks());
        if !self.minds_check {
            return true;
        }
        if !at.rules.alters_check() {
            let occupied = at.occupied() ^ B::of(king);
            return self.guard.king.is_empty()
                || masks.checkers::<false>(&at.board, square, !at.side(), occupied).is_empty();
        }
        // In a shuffled array the rook itself may stand on the path.
        let position = at.after(crate::movegen::move_to(&at.board, king, square));
        !at.rules.at(&position).is_in_check(at.side())
    }
}
