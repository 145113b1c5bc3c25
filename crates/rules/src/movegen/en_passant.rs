//! En passant: who can take a unit that has just made a double step. Whether that is safe is for the caller to test.

use motley_board::{Bits, Square};
use motley_game::{Action, Form};

use crate::board::{Board, Passer};
use crate::masks::Masks;

/// Those of `candidates` that take en passant, may take this victim, and by `sees` attack the square that it passed.
#[inline(always)]
pub(super) fn captors<B: Bits>(
    masks: &Masks<B>,
    board: &Board<B>,
    passer: Passer,
    candidates: B,
    sees: impl Fn(Square) -> bool,
) -> B {
    let mut captors = B::EMPTY;
    for from in candidates {
        let unit = board.unit(from);
        captors |= B::of(from)
            .when(masks.of(unit).en_passant && sees(from) && masks.prey(board, unit).contains(passer.stands));
    }
    captors
}

/// The capture by one of those, before any promotion.
#[inline(always)]
pub(super) fn capture<B: Bits>(board: &Board<B>, passer: Passer, from: Square) -> Action {
    Action::capture(
        Form::EnPassant,
        from,
        passer.passed,
        board.unit(from).kind(),
        board.unit(passer.stands).kind(),
    )
}
