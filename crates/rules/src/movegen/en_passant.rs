//! En passant: who can take a piece that has just made a double step. Whether that is safe is for the caller to test.

use motley_board::{Bits, Square};
use motley_game::{Action, Form};

use crate::board::{Board, EpTarget};
use crate::masks::Masks;

/// Those of `candidates` that take en passant, may take this victim, and by `attacks` attack the square that it passed.
#[inline(always)]
pub(super) fn captors<B: Bits>(
    masks: &Masks<B>,
    board: &Board<B>,
    ep_target: EpTarget,
    candidates: B,
    attacks: impl Fn(Square) -> bool,
) -> B {
    let mut captors = B::EMPTY;
    for from in candidates {
        let piece = board.piece(from);
        captors |= B::of(from).when(
            masks.of(piece).en_passant
                && attacks(from)
                && masks.prey(board, piece).contains(ep_target.stands),
        );
    }
    captors
}

/// The capture by one of those, before any promotion.
#[inline(always)]
pub(super) fn capture<B: Bits>(board: &Board<B>, ep_target: EpTarget, from: Square) -> Action {
    Action::capture(
        Form::EnPassant,
        from,
        ep_target.passed,
        board.piece(from).piece_type(),
        board.piece(ep_target.stands).piece_type(),
    )
}
