//! Checks and pins: which targets keep the mover's king safe.
//!
//! Each way in which an enemy piece aims at the king is a [`Barrier`], and a legal move leaves every barrier
//! shut. That one rule covers leapers, sliders, riders and cannons, and any number of checks at once.

use motley_board::{Barrier, Bits, Side, Square};

use crate::board::Board;
use crate::masks::Masks;

/// The threats to one side's king.
#[derive(Clone, Copy, Debug)]
pub struct CheckInfo<B> {
    /// The kings that may not be left attacked: usually one.
    pub king: B,
    /// The pieces that give check.
    pub checkers: B,
    /// The targets that are safe for a piece that is not `pinned`.
    pub check_mask: B,
    /// The pieces on a barrier that is open or could be opened by one move.
    pub pinned: B,
    /// The squares of all barriers. The fastest generator has no use for them.
    pub lines: B,
}

/// The targets that leave a barrier shut, if `staying` are the pieces on it other than the mover.
#[inline(always)]
fn shutting<B: Bits>(barrier: Barrier<B>, attacker: Square, staying: B) -> B {
    let missing = barrier.hurdles & !staying;
    if staying.count() == barrier.screens && missing.is_empty() {
        B::of(attacker) | barrier.path & !staying
    } else if staying.count() + 1 == barrier.screens && !missing.several() {
        // One more piece would open it: on the hurdle that is missing, or else anywhere.
        !if missing.any() { missing } else { barrier.path & !staying }
    } else {
        B::ALL
    }
}

impl<B: Bits> CheckInfo<B> {
    /// The checks and pins of a side with no king to look after.
    pub const NONE: Self = CheckInfo {
        king: B::EMPTY,
        checkers: B::EMPTY,
        check_mask: B::ALL,
        pinned: B::EMPTY,
        lines: B::EMPTY,
    };

    #[inline(always)]
    pub fn new<const PLAIN: bool>(masks: &Masks<B>, board: &Board<B>, occupied: B, side: Side) -> Self {
        let lone_king = || masks.royal[side].map_or(B::EMPTY, |piece_type| board.like(piece_type.of(side)));
        CheckInfo::of::<PLAIN>(
            masks,
            board,
            occupied,
            side,
            if PLAIN { lone_king() } else { masks.guarded(board, side) },
        )
    }

    /// The checks and pins of some of a side's kings, if only the squares in `occupied` were filled. With `PLAIN` there
    /// is just one.
    #[inline(always)]
    pub fn of<const PLAIN: bool>(
        masks: &Masks<B>,
        board: &Board<B>,
        occupied: B,
        side: Side,
        kings: B,
    ) -> Self {
        let mut check_info = CheckInfo { king: kings, ..CheckInfo::NONE };
        each_threat::<B, PLAIN>(masks, board, side, kings, |barrier, attacker| {
            let standing = barrier.path & occupied;
            check_info.lines |= barrier.path.when(!PLAIN);
            check_info.checkers |= B::of(attacker).when(barrier.is_open(occupied));
            check_info.pinned |= standing.when(standing.count() <= barrier.screens + 1);
            check_info.check_mask &= shutting(barrier, attacker, standing);
        });
        check_info
    }

    /// The targets of the piece on `mover` that keep the kings safe. If it is a king itself, only the others count.
    #[inline(always)]
    pub fn allows<const PLAIN: bool>(
        &self,
        masks: &Masks<B>,
        board: &Board<B>,
        occupied: B,
        mover: Square,
    ) -> B {
        if !(self.pinned | self.king.when(!PLAIN)).contains(mover) {
            return self.check_mask;
        }
        let (kings, staying, mut allowed) = (self.king & !B::of(mover), occupied ^ B::of(mover), B::ALL);
        each_threat::<B, PLAIN>(masks, board, board.piece(mover).side(), kings, |barrier, attacker| {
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
        let enemies = board.side(!side) & masks.hunters::<PLAIN>(board, board.piece(king));
        for from in board.standing_on(&masks.checking[!side][king]) & enemies {
            masks
                .of(board.piece(from))
                .pattern
                .each_attack::<PLAIN>(from, king, |barrier| found(barrier, from));
        }
        if PLAIN {
            return;
        }
        kings = kings.without_first();
    }
}
