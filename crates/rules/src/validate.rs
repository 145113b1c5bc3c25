//! Refuses positions that a game's rules cannot lead to or play from.

use motley_board::{Bits, Side};

use crate::PositionError;
use crate::board::Board;
use crate::masks::Masks;

/// Checks that each side has `kings` kings, unless it has just lost, and that no unit stands where it cannot.
pub(crate) fn units<B: Bits>(masks: &Masks<B>, boards: &[Board<B>], kings: u32) -> Result<(), PositionError> {
    let has_lost = |side: Side| {
        !masks.vital.is_empty()
            && boards.iter().all(|board| (board.kinds(masks.vital) & board.side(side)).is_empty())
    };
    if Side::BOTH.into_iter().all(has_lost) {
        return Err(PositionError::new("neither side has a unit of the kinds whose loss ends the game"));
    }
    for side in Side::BOTH {
        let Some(royal) = masks.royal[side] else { continue };
        let count: u32 = boards.iter().map(|board| masks.kings(board, side).count()).sum();
        let can_be_taken = !masks.check || has_lost(side) && masks.vital.contains(royal);
        if count > kings || count < kings && !can_be_taken {
            let found = if count == 0 { "no king".to_owned() } else { format!("{count} kings") };
            return Err(PositionError::new(format!("{side} has {found}, but needs exactly {kings}")));
        }
    }
    for board in boards {
        if let Some(square) =
            board.occupied().into_iter().find(|&at| masks.of(board.unit(at)).forbidden.contains(at))
        {
            let (side, name) = (board.unit(square).side(), masks.grid.name(square));
            let what = if masks.royal[!side] == Some(board.unit(square).kind()) {
                "other side's king"
            } else {
                "pawn"
            };
            return Err(PositionError::new(format!("{side} cannot have the {what} that stands on {name}")));
        }
    }
    Ok(())
}

/// Checks that the player who waits for `mover` is not in check.
pub(crate) fn waiting_king<B: Bits>(
    masks: &Masks<B>,
    boards: &[Board<B>],
    mover: Side,
) -> Result<(), PositionError> {
    if boards.iter().any(|board| masks.is_in_check(board, !mover)) {
        return Err(PositionError::new(format!("{} is in check, but {mover} is to move", !mover)));
    }
    Ok(())
}
