//! What a piece does where it stands, as the evaluation counts it.

use motley_board::{Piece, Square};

/// One piece that is neither a pawn nor a king.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attacks {
    /// The piece.
    pub piece: Piece,
    /// Where it stands on its board.
    pub square: Square,
    /// The squares that it attacks, without those of its friends and those that enemy pawns guard.
    pub moves: u8,
    /// The squares that it attacks at and around an enemy king.
    pub king_zone_attacks: u8,
    /// The enemy pieces that it attacks.
    pub threats: u8,
    /// Whether an enemy pawn attacks it.
    pub is_chased: bool,
    /// Whether a friendly pawn does.
    pub is_backed: bool,
    /// Whether an enemy pawn or piece attacks it, and no friend does.
    pub is_hanging: bool,
}
