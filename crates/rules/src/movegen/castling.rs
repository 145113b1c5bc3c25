//! Castling: who has the right and the room for it. Whether the king is safe on its way is for the caller to test.

use motley_board::{Bits, Lines, Side, Square};
use motley_game::{Action, Form, Wing};

use crate::board::Board;
use crate::masks::Masks;

/// A castling whose way is free.
pub(super) struct Castle<B> {
    pub(super) action: Action,
    pub(super) wing: Wing,
    /// The squares that the king crosses, with the one on which it ends.
    pub(super) king_path: B,
}

/// Those of `castlers` that are rooks of `side` with nothing between them and their king, which must be among them too.
#[inline(always)]
pub(super) fn open_rooks<B: Bits>(
    masks: &Masks<B>,
    board: &Board<B>,
    side: Side,
    castlers: B,
    occupied: B,
) -> B {
    let (king, mut rooks) = (board.castling_king(side) & castlers, B::EMPTY);
    if king.any() {
        for rook in castlers & board.castlers() & board.side(side) & !king {
            rooks |= B::of(rook).when((masks.lines.between(king.first(), rook) & occupied).is_empty());
        }
    }
    rooks
}

/// The castling with one of the [`open_rooks`], unless a third piece stands where either has to go.
#[inline(always)]
pub(super) fn with<B: Bits>(
    masks: &Masks<B>,
    board: &Board<B>,
    side: Side,
    rook: Square,
    occupied: B,
) -> Option<Castle<B>> {
    let king = board.castling_king(side).first();
    let wing = masks.wing(side, king, rook);
    let king_path = masks.lines.between(king, wing.king_to) | B::of(wing.king_to);
    let rook_path = masks.lines.between(rook, wing.rook_to) | B::of(wing.rook_to);
    let action = Action::new(Form::Castle, king, rook, board.piece(king).piece_type());
    ((king_path | rook_path) & (occupied ^ B::of(king) ^ B::of(rook))).is_empty().then_some(Castle {
        action,
        wing,
        king_path,
    })
}
