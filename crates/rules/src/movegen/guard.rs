//! Checks and pins: which targets keep the mover's king safe.
//!
//! Each way in which an enemy unit aims at the king is a [`Barrier`], and a legal move leaves every barrier
//! shut. That one rule covers leapers, sliders, riders and cannons, and any number of checks at once.

use motley_board::{Barrier, Bits, Side, Square};

use crate::board::Board;
use crate::masks::Masks;

/// The threats to one side's king.
#[derive(Clone, Copy, Debug)]
pub struct Guard<B> {
    /// The kings that may not be left attacked: usually one.
    pub king: B,
    /// The units that give check.
    pub checkers: B,
    /// The targets that are safe for a unit that is not `bound`.
    pub free: B,
    /// The units on a barrier that is open or could be opened by one move.
    pub bound: B,
    /// The squares of all barriers. The fastest generator has no use for them.
    pub lines: B,
}

/// The targets that leave a barrier shut, if `staying` are the units on it other than the mover.
#[inline(always)]
fn shutting<B: Bits>(barrier: Barrier<B>, attacker: Square, staying: B) -> B {
    let missing = barrier.hurdles & !staying;
    if staying.count() == barrier.screens && missing.is_empty() {
        B::of(attacker) | barrier.path & !staying
    } else if staying.count() + 1 == barrier.screens && !missing.several() {
        // One more unit would open it: on the hurdle that is missing, or else anywhere.
        !if missing.any() { missing } else { barrier.path & !staying }
    } else {
        B::ALL
    }
}

impl<B: Bits> Guard<B> {
    /// The guard of a side with no king to look after.
    pub const NONE: Self =
        Guard { king: B::EMPTY, checkers: B::EMPTY, free: B::ALL, bound: B::EMPTY, lines: B::EMPTY };

    #[inline(always)]
    pub fn new<const PLAIN: bool>(masks: &Masks<B>, board: &Board<B>, occupied: B, side: Side) -> Self {
        let lone_king = || masks.royal[side].map_or(B::EMPTY, |kind| board.like(kind.of(side)));
        Guard::of::<PLAIN>(
            masks,
            board,
            occupied,
            side,
            if PLAIN { lone_king() } else { masks.guarded(board, side) },
        )
    }

    /// The guard of some of a side's kings, if only the squares in `occupied` were filled. With `PLAIN` there is just one.
    #[inline(always)]
    pub fn of<const PLAIN: bool>(
        masks: &Masks<B>,
        board: &Board<B>,
        occupied: B,
        side: Side,
        kings: B,
    ) -> Self {
        let mut guard = Guard { king: kings, ..Guard::NONE };
        each_threat::<B, PLAIN>(masks, board, side, kings, |barrier, attacker| {
            let standing = barrier.path & occupied;
            guard.lines |= barrier.path.when(!PLAIN);
            guard.checkers |= B::of(attacker).when(barrier.is_open(occupied));
            guard.bound |= standing.when(standing.count() <= barrier.screens + 1);
            guard.free &= shutting(barrier, attacker, standing);
        });
        guard
    }

    /// The targets of the unit on `mover` that keep the kings safe. If it is a king itself, only the others count.
    #[inline(always)]
    pub fn allows<const PLAIN: bool>(
        &self,
        masks: &Masks<B>,
        board: &Board<B>,
        occupied: B,
        mover: Square,
    ) -> B {
        if !(self.bound | self.king.when(!PLAIN)).contains(mover) {
            return self.free;
        }
        let (kings, staying, mut allowed) = (self.king & !B::of(mover), occupied ^ B::of(mover), B::ALL);
        each_threat::<B, PLAIN>(masks, board, board.unit(mover).side(), kings, |barrier, attacker| {
            allowed &= shutting(barrier, attacker, barrier.path & staying);
        });
        allowed
    }
}

/// Calls `found` with each way in which an enemy aims at one of some kings of `side`, and with that enemy's square.
#[inline(always)]
fn each_threat<B: Bits, const PLAIN: bool>(
    masks: &Masks<B>,
    board: &Board<B>,
    side: Side,
    mut kings: B,
    mut found: impl FnMut(Barrier<B>, Square),
) {
    while PLAIN || kings.any() {
        let king = kings.first();
        let enemies = board.side(!side) & masks.hunters::<PLAIN>(board, board.unit(king));
        for from in board.standing_on(&masks.checking[!side][king]) & enemies {
            masks
                .of(board.unit(from))
                .pattern
                .each_attack::<PLAIN>(from, king, |barrier| found(barrier, from));
        }
        if PLAIN {
            return;
        }
        kings = kings.without_first();
    }
}
