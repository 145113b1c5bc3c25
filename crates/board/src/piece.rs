//! Sides, piece types, and pieces.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, Index, IndexMut, Not};

use bytemuck::{Pod, Zeroable};

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The player whose first rank is rank 1.
    White,
    /// The player at the far end.
    Black,
}

impl Side {
    /// White, then Black.
    pub const BOTH: [Side; 2] = [Side::White, Side::Black];

    /// The change of rank when this side goes one square forward.
    #[inline(always)]
    pub const fn forward(self) -> i32 {
        1 - 2 * self as i32
    }
}

impl Not for Side {
    type Output = Side;

    #[inline(always)]
    fn not(self) -> Side {
        match self {
            Side::White => Side::Black,
            Side::Black => Side::White,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Side::White => "White",
            Side::Black => "Black",
        })
    }
}

/// A value for each side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BySide<T>(pub [T; 2]);

impl<T> BySide<T> {
    /// Asks `value` for each side's value.
    pub fn from_fn(value: impl FnMut(Side) -> T) -> Self {
        BySide(Side::BOTH.map(value))
    }
}

impl<T> Index<Side> for BySide<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, side: Side) -> &T {
        &self.0[side as usize]
    }
}

impl<T> IndexMut<Side> for BySide<T> {
    #[inline(always)]
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self.0[side as usize]
    }
}

/// A piece type, such as the knight, numbered within its game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PieceType(u8);

impl PieceType {
    /// The most piece types that one game can have.
    pub const LIMIT: usize = 32;

    /// The piece type with this number, modulo [`PieceType::LIMIT`].
    #[inline(always)]
    pub const fn new(index: usize) -> PieceType {
        PieceType((index % PieceType::LIMIT) as u8)
    }

    /// The piece type's number. The compiler can see that it is below [`PieceType::LIMIT`].
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize % PieceType::LIMIT
    }

    /// A piece of this piece type.
    #[inline(always)]
    pub const fn of(self, side: Side) -> Piece {
        Piece(self.0 | (side as u8) << 5)
    }
}

/// A set of piece types.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct PieceTypes(u32);

impl PieceTypes {
    /// No piece type.
    pub const EMPTY: PieceTypes = PieceTypes(0);
    /// Every piece type.
    pub const ALL: PieceTypes = PieceTypes(u32::MAX);

    /// Whether `piece_type` is in the set.
    #[inline(always)]
    pub const fn contains(self, piece_type: PieceType) -> bool {
        self.0 >> piece_type.index() & 1 != 0
    }

    /// Whether the set has no member.
    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the sets have a member in common.
    #[inline(always)]
    pub const fn meets(self, other: PieceTypes) -> bool {
        self.0 & other.0 != 0
    }

    /// A bit for each member, by its number.
    #[inline(always)]
    pub const fn to_bits(self) -> u32 {
        self.0
    }

    /// The inverse of [`PieceTypes::to_bits`].
    #[inline(always)]
    pub const fn from_bits(bits: u32) -> PieceTypes {
        PieceTypes(bits)
    }

    /// Both sides' pieces of each member.
    pub fn pieces(self) -> impl Iterator<Item = Piece> {
        self.iter().flat_map(|piece_type| Side::BOTH.map(|side| piece_type.of(side)))
    }

    /// The members, in order.
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = PieceType> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let first = (left != 0).then(|| PieceType::new(left.trailing_zeros() as usize));
            left &= left.wrapping_sub(1);
            first
        })
    }
}

impl From<PieceType> for PieceTypes {
    #[inline(always)]
    fn from(piece_type: PieceType) -> PieceTypes {
        PieceTypes(1 << piece_type.index())
    }
}

impl FromIterator<PieceType> for PieceTypes {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = PieceType>>(piece_types: I) -> PieceTypes {
        piece_types.into_iter().fold(PieceTypes::EMPTY, |set, piece_type| set | piece_type.into())
    }
}

impl BitOr for PieceTypes {
    type Output = PieceTypes;

    #[inline(always)]
    fn bitor(self, other: PieceTypes) -> PieceTypes {
        PieceTypes(self.0 | other.0)
    }
}

impl BitOrAssign for PieceTypes {
    #[inline(always)]
    fn bitor_assign(&mut self, other: PieceTypes) {
        self.0 |= other.0;
    }
}

impl BitAnd for PieceTypes {
    type Output = PieceTypes;

    #[inline(always)]
    fn bitand(self, other: PieceTypes) -> PieceTypes {
        PieceTypes(self.0 & other.0)
    }
}

impl Not for PieceTypes {
    type Output = PieceTypes;

    #[inline(always)]
    fn not(self) -> PieceTypes {
        PieceTypes(!self.0)
    }
}

/// A piece or pawn: a piece type with an owner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Piece(u8);

impl Piece {
    /// The size of a table indexed by [`Piece::index`].
    pub const LIMIT: usize = 2 * PieceType::LIMIT;

    /// The piece whose [`Piece::index`] is `index`.
    pub const fn new(index: usize) -> Piece {
        Piece((index % Piece::LIMIT) as u8)
    }

    /// A number below [`Piece::LIMIT`].
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize % Piece::LIMIT
    }

    /// What the piece is.
    #[inline(always)]
    pub const fn piece_type(self) -> PieceType {
        PieceType::new(self.0 as usize)
    }

    /// Whose it is.
    #[inline(always)]
    pub const fn side(self) -> Side {
        if self.index() < PieceType::LIMIT { Side::White } else { Side::Black }
    }
}
