//! Sides, kinds of unit, and units.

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

/// A kind of unit, such as the knight, numbered within its game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Kind(u8);

impl Kind {
    /// The most kinds that one game can have.
    pub const LIMIT: usize = 32;

    /// The kind with this number, modulo [`Kind::LIMIT`].
    #[inline(always)]
    pub const fn new(index: usize) -> Kind {
        Kind((index % Kind::LIMIT) as u8)
    }

    /// The kind's number. The compiler can see that it is below [`Kind::LIMIT`].
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize % Kind::LIMIT
    }

    /// A unit of this kind.
    #[inline(always)]
    pub const fn of(self, side: Side) -> Unit {
        Unit(self.0 | (side as u8) << 5)
    }
}

/// A set of kinds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct KindSet(u32);

impl KindSet {
    /// No kind.
    pub const EMPTY: KindSet = KindSet(0);
    /// Every kind.
    pub const ALL: KindSet = KindSet(u32::MAX);

    /// Whether `kind` is in the set.
    #[inline(always)]
    pub const fn contains(self, kind: Kind) -> bool {
        self.0 >> kind.index() & 1 != 0
    }

    /// Whether the set has no member.
    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the sets have a member in common.
    #[inline(always)]
    pub const fn meets(self, other: KindSet) -> bool {
        self.0 & other.0 != 0
    }

    /// A bit for each member, by its number.
    #[inline(always)]
    pub const fn to_bits(self) -> u32 {
        self.0
    }

    /// The inverse of [`KindSet::to_bits`].
    #[inline(always)]
    pub const fn from_bits(bits: u32) -> KindSet {
        KindSet(bits)
    }

    /// Both sides' units of each member.
    pub fn units(self) -> impl Iterator<Item = Unit> {
        self.iter().flat_map(|kind| Side::BOTH.map(|side| kind.of(side)))
    }

    /// The members, in order.
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = Kind> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let first = (left != 0).then(|| Kind::new(left.trailing_zeros() as usize));
            left &= left.wrapping_sub(1);
            first
        })
    }
}

impl From<Kind> for KindSet {
    #[inline(always)]
    fn from(kind: Kind) -> KindSet {
        KindSet(1 << kind.index())
    }
}

impl FromIterator<Kind> for KindSet {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = Kind>>(kinds: I) -> KindSet {
        kinds.into_iter().fold(KindSet::EMPTY, |set, kind| set | kind.into())
    }
}

impl BitOr for KindSet {
    type Output = KindSet;

    #[inline(always)]
    fn bitor(self, other: KindSet) -> KindSet {
        KindSet(self.0 | other.0)
    }
}

impl BitOrAssign for KindSet {
    #[inline(always)]
    fn bitor_assign(&mut self, other: KindSet) {
        self.0 |= other.0;
    }
}

impl BitAnd for KindSet {
    type Output = KindSet;

    #[inline(always)]
    fn bitand(self, other: KindSet) -> KindSet {
        KindSet(self.0 & other.0)
    }
}

impl Not for KindSet {
    type Output = KindSet;

    #[inline(always)]
    fn not(self) -> KindSet {
        KindSet(!self.0)
    }
}

/// A piece or pawn: a kind with an owner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Unit(u8);

impl Unit {
    /// The size of a table indexed by [`Unit::index`].
    pub const LIMIT: usize = 2 * Kind::LIMIT;

    /// The unit whose [`Unit::index`] is `index`.
    pub const fn new(index: usize) -> Unit {
        Unit((index % Unit::LIMIT) as u8)
    }

    /// A number below [`Unit::LIMIT`].
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize % Unit::LIMIT
    }

    /// What the unit is.
    #[inline(always)]
    pub const fn kind(self) -> Kind {
        Kind::new(self.0 as usize)
    }

    /// Whose it is.
    #[inline(always)]
    pub const fn side(self) -> Side {
        if self.index() < Kind::LIMIT { Side::White } else { Side::Black }
    }
}
