//! What pieces do where they stand, as the evaluation and the order of moves count it.

use motley_board::{Bits, Piece, Square};

/// The squares of all boards that one side's pieces attack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Threats([u64; 4]);

impl Threats {
    /// Sets those of one board.
    #[inline(always)]
    pub fn set<B: Bits>(&mut self, board: usize, squares: B) {
        let words: &[u64] = bytemuck::cast_slice(std::slice::from_ref(&squares));
        self.0[board * words.len()..][..words.len()].copy_from_slice(words);
    }

    /// Whether a square is among them.
    #[inline(always)]
    pub fn contains(&self, square: Square) -> bool {
        self.0[square.index() / 64] >> (square.index() % 64) & 1 != 0
    }
}

/// The sums over the pieces of one type and side on one board. They are neither pawns nor kings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attacks {
    /// What they are.
    pub piece: Piece,
    /// How many of them attack a square at or around an enemy king.
    pub king_attackers: u16,
    /// The counts, each in the place that one of the constants below names.
    pub counts: [u16; 8],
}

impl Attacks {
    /// The squares that they attack, without those of their friends and those that enemy pawns guard.
    pub const MOVES: usize = 0;
    /// Those of them that have fewer than two such squares.
    pub const TRAPPED: usize = 1;
    /// The squares that they attack at and around an enemy king.
    pub const KING_ZONE: usize = 2;
    /// The enemy pieces that they attack.
    pub const THREATS: usize = 3;
    /// Those of them that an enemy pawn attacks.
    pub const CHASED: usize = 4;
    /// Those that a friendly pawn attacks.
    pub const BACKED: usize = 5;
    /// Those that an enemy pawn or piece attacks, and no friend does.
    pub const HANGING: usize = 6;
    /// How many there are.
    pub const PIECES: usize = 7;
}
