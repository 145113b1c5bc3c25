//! Checks and pins: which targets keep the mover's king safe.
//!
//! Each way in which an enemy unit aims at the king is a [`Barrier`], and a legal move leaves every barrier
//! shut. That one rule covers leapers, sliders, riders and cannons, and any number of checks at once.

use motley_board::{Barrier, Bits, Side, Square};

use crate::board::Board;
use crate::masks::Masks;

/// The threats to one side's king.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Guard<B> {
    /// The king, or nothing if no king needs guarding.
    pub(crate) king: B,
    /// The units that give check.
    pub(crate) checkers: B,
    /// The targets that are safe for a unit that is not `bound`.
    pub(crate) free: B,
    /// The units on a barrier that is open or could be opened by one move.
    pub(crate) bound: B,
    /// The squares of all barriers. The fastest generator has no use for them.
    pub(crate) lines: B,
}

/// The targets that leave a barrier shut, if `staying` are the units on it other than the mover.
#[inline(always)]
fn shutting<B: Bits>(barrier: Barrier<B>, attacker: Square, staying: B) -> B {
    if staying.count() == barrier.screens {
        B::of(attacker) | barrier.path & !staying
    } else if staying.count() + 1 == barrier.screens {
        !barrier.path
    } else {
        B::ALL
    }
}

impl<B: Bits> Guard<B> {
    /// The guard of a side with no king to look after.
    pub(crate) const NONE: Self =
        Guard { king: B::EMPTY, checkers: B::EMPTY, free: B::ALL, bound: B::EMPTY, lines: B::EMPTY };

    #[inline(always)]
    pub(crate) fn new<const PLAIN: bool>(
        masks: &Masks<B>,
        board: &Board<B>,
        occupied: B,
        side: Side,
    ) -> Self {
        let lone_king = || masks.royal[side].map_or(B::EMPTY, |kind| board.like(kind.of(side)));
        let mut guard =
            Guard { king: if PLAIN { lone_king() } else { masks.guarded(board, side) }, ..Guard::NONE };
        if !PLAIN && guard.king.is_empty() {
            return guard;
        }
        let king = guard.king.first();
        for from in board.standing_on(&masks.checking[!side][king]) & board.side(!side) {
            masks.of(board.unit(from)).pattern.each_attack::<PLAIN>(from, king, |barrier| {
                guard.watch::<PLAIN>(barrier, from, occupied);
            });
        }
        guard
    }

    /// Takes in one way in which `attacker` aims at a king.
    #[inline(always)]
    pub(crate) fn watch<const PLAIN: bool>(&mut self, barrier: Barrier<B>, attacker: Square, occupied: B) {
        let standing = barrier.path & occupied;
        self.lines |= barrier.path.when(!PLAIN);
        self.checkers |= B::of(attacker).when(standing.count() == barrier.screens);
        self.bound |= standing.when(standing.count() <= barrier.screens + 1);
        self.free &= shutting(barrier, attacker, standing);
    }

    /// The targets that are safe for the unit on `mover`, which is not the king.
    #[inline(always)]
    pub(crate) fn allows<const PLAIN: bool>(
        &self,
        masks: &Masks<B>,
        board: &Board<B>,
        occupied: B,
        mover: Square,
    ) -> B {
        if !self.bound.contains(mover) {
            return self.free;
        }
        let (king, staying, enemy) = (self.king.first(), occupied ^ B::of(mover), !board.unit(mover).side());
        let mut allowed = B::ALL;
        for from in board.standing_on(&masks.checking[enemy][king]) & board.side(enemy) {
            masks.of(board.unit(from)).pattern.each_attack::<PLAIN>(from, king, |barrier| {
                allowed &= shutting(barrier, from, barrier.path & staying);
            });
        }
        allowed
    }
}
