//! The squares that a side attacks by its pieces' own moves.

use motley_board::{Bits, PieceTypes, Side};

use crate::board::Board;
use crate::masks::{Masks, pawn_attacks};

/// The piece types that are no officers.
#[derive(Clone, Copy)]
pub(crate) struct Roles {
    pub(crate) pawns: PieceTypes,
    pub(crate) kings: PieceTypes,
}

/// What some pawns of one side attack.
#[inline(always)]
pub(crate) fn guarded_by<B: Bits>(masks: &Masks<B>, board: &Board<B>, pawns: B, side: Side) -> B {
    if let Some(orthodox) = &masks.pawns {
        return pawn_attacks(pawns & !orthodox[side].last_rank, side);
    }
    let mut guarded = B::EMPTY;
    for from in pawns {
        guarded |= masks.of(board.piece(from)).pattern.attacks(from, board.occupied());
    }
    guarded
}

for_each_cpu! {
    /// All squares that a side attacks.
    pub(crate) fn attacked<B: Bits>(masks: &Masks<B>, roles: Roles, board: &Board<B>, side: Side) -> B {
        let pawns = board.piece_types(roles.pawns) & board.side(side);
        let mut attacked = guarded_by(masks, board, pawns, side);
        for from in board.side(side) & !pawns {
            let pattern = &masks.of(board.piece(from)).pattern;
            attacked |= pattern.targets_along::<false>(pattern.rays(), masks.lines, from, board.occupied()).1;
        }
        attacked
    }
}
