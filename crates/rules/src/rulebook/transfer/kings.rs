//! Check on a board that may hold several kings of a side, each with its own enemies.

use motley_board::{Bits, Narrow, Side, Square, Unit};

use super::Transfer;
use crate::board::Board;
use crate::movegen::Guard;

/// One side's kings on a board that has the game's usual powers.
#[derive(Clone, Copy)]
pub(super) struct Kings<'a> {
    pub(super) rules: &'a Transfer,
    pub(super) board: &'a Board<Narrow>,
    pub(super) side: Side,
}

impl Kings<'_> {
    /// The enemies that can check such a king.
    #[inline(always)]
    fn hunters(self, king: Unit) -> Narrow {
        let enemies = self.board.side(!self.side);
        if self.rules.masks.has_limits {
            enemies & self.board.kinds(self.rules.hunters[king.index()])
        } else {
            enemies
        }
    }

    /// Those of them that would see a square if the squares between were suitably filled.
    #[inline(always)]
    fn aiming(self, king: Unit, square: Square) -> Narrow {
        self.board.standing_on(&self.rules.masks.checking[!self.side][square]) & self.hunters(king)
    }

    /// One guard for all the kings, as if the units in `gone` had left the board.
    #[inline(always)]
    pub(super) fn guard_without(self, gone: Narrow) -> Guard<Narrow> {
        let (masks, occupied) = (&self.rules.masks, self.board.occupied() & !gone);
        let mut guard = Guard { king: masks.kings(self.board, self.side) & !gone, ..Guard::NONE };
        for king in guard.king {
            for from in self.aiming(self.board.unit(king), king) {
                masks.of(self.board.unit(from)).pattern.each_attack::<false>(from, king, |barrier| {
                    guard.watch::<false>(barrier, from, occupied);
                });
            }
        }
        guard
    }

    /// Whether a king would be in check on a square, if only the squares in `occupied` were filled.
    #[inline(always)]
    fn is_attacked(self, king: Unit, square: Square, occupied: Narrow) -> bool {
        let attacks = |from: Square| {
            self.rules.masks.of(self.board.unit(from)).pattern.attacks::<false>(from, square, occupied)
        };
        self.aiming(king, square).into_iter().any(attacks)
    }

    /// Those of `squares` on which it would not.
    #[inline(always)]
    pub(super) fn safe_among(self, king: Unit, squares: Narrow, occupied: Narrow) -> Narrow {
        let mut safe = squares;
        for square in squares {
            safe ^= Narrow::of(square).when(self.is_attacked(king, square, occupied));
        }
        safe
    }
}

impl Transfer {
    /// The guard of a side on one of the boards, and whether that side is in check there.
    #[inline(always)]
    pub(super) fn threats(&self, index: usize, board: &Board<Narrow>, side: Side) -> (Guard<Narrow>, bool) {
        match &self.worlds[index] {
            Some(world) => world.threats(board, side),
            None => {
                let guard = Kings { rules: self, board, side }.guard_without(Narrow::EMPTY);
                (guard, guard.checkers.any())
            }
        }
    }

    pub(super) fn is_in_check(&self, index: usize, board: &Board<Narrow>, side: Side) -> bool {
        self.threats(index, board, side).1
    }
}
