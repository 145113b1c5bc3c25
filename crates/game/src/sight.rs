//! What a piece does where it stands, as the evaluation counts it.

use motley_board::{Square, Unit};

/// One piece that is neither a pawn nor a king.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sight {
    /// The piece.
    pub unit: Unit,
    /// Where it stands on its board.
    pub square: Square,
    /// The squares that it sees, without those of its friends and those that enemy pawns guard.
    pub moves: u8,
    /// The squares that it sees at and around an enemy king.
    pub siege: u8,
    /// The enemy pieces that it sees.
    pub threats: u8,
    /// Whether an enemy pawn sees it.
    pub is_chased: bool,
    /// Whether a friendly pawn does.
    pub is_backed: bool,
    /// Whether an enemy pawn or piece sees it, and no friend does.
    pub is_hanging: bool,
}
