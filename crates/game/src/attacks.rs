//! What pieces do where they stand, as the evaluation and the order of moves count it.

use motley_board::{Bits, BySide, Piece, PieceType, PieceTypes, Square};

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

/// A group of counts about one side.
pub type Counts = [u16; Attacks::COUNTS];

/// What a survey of attacks has to be told, since the boards do not show it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Forces {
    /// For each piece type, a number below [`Forces::TIERS`]. A piece fears those of lower tiers.
    pub tiers: [u8; PieceType::LIMIT],
    /// The piece types that each side has in hand.
    pub in_hand: BySide<PieceTypes>,
    /// Whether the players try to lose their pieces. Only then are [`Attacks::offers`] counted.
    pub are_a_burden: bool,
}

impl Forces {
    /// How many tiers there are.
    pub const TIERS: usize = 4;
}

/// What the pieces of both sides attack. An *officer* is a piece that is neither a pawn nor a king.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Attacks {
    /// The sums over the officers of one type and side on one board. The constants below name the first counts.
    pub officers: Vec<(Piece, Counts)>,
    /// How hard each side presses the enemy king.
    pub siege: BySide<Counts>,
    /// What each side's pawns can do, and the ground that it holds.
    pub ground: BySide<Counts>,
    /// The steps by which each side can offer a piece for capture, and those by which it can wait.
    pub offers: Option<BySide<Counts>>,
}

impl Attacks {
    /// The size of a group.
    pub const COUNTS: usize = 12;

    /// The squares that the officers attack, without those of their friends and those that enemy pawns guard. In the
    /// group of the ground, it is the pawns that can safely step forward.
    pub const MOVES: usize = 0;
    /// The squares that they attack at and around an enemy king.
    pub const KING_ZONE: usize = 2;
    /// How many there are. In the group of the ground, it is the pawns.
    pub const PIECES: usize = 7;
    /// In the group of a siege, the officers that attack a square at or around an enemy king.
    pub const BESIEGERS: usize = 0;
}
