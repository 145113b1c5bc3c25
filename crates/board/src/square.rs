//! Squares, and the geometry of a board.

use std::ops::{Index, IndexMut};

use crate::{Bits, Side, Wide};

const WIDE_STRIDE: u8 = Wide::FILES as u8;

/// A square, numbered rank by rank from a1. A [`Grid`] gives the number its meaning.
///
/// Where a game has several boards, each further board adds [`Bits::SPAN`] to the number. Bitboards and [`SquareMap`]s
/// ignore that part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square(u8);

impl Square {
    /// The square with this number, which must be below 256.
    #[inline(always)]
    pub const fn new(index: usize) -> Square {
        Square(index as u8)
    }

    /// The square's number.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The square whose number is greater by `delta`.
    #[inline(always)]
    pub const fn plus(self, delta: i32) -> Square {
        Square(self.0.wrapping_add(delta as u8))
    }
}

/// A value for each of `N` squares. Indexing wraps, so that it needs no bounds check.
#[derive(Clone, Copy, Debug)]
pub struct SquareMap<T, const N: usize>(pub(crate) [T; N]);

impl<T, const N: usize> Index<Square> for SquareMap<T, N> {
    type Output = T;

    #[inline(always)]
    fn index(&self, square: Square) -> &T {
        &self.0[square.index() % N]
    }
}

impl<T, const N: usize> IndexMut<Square> for SquareMap<T, N> {
    #[inline(always)]
    fn index_mut(&mut self, square: Square) -> &mut T {
        &mut self.0[square.index() % N]
    }
}

/// The size of a board, and how its squares are numbered. Files and ranks count from zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    files: i32,
    ranks: i32,
    stride: i32,
}

impl Grid {
    /// A board laid out on bitboards of type `B`, if it fits them.
    pub fn new<B: Bits>(files: i32, ranks: i32) -> Option<Grid> {
        let fits = (1..=B::FILES).contains(&files) && (1..=B::RANKS).contains(&ranks);
        fits.then_some(Grid { files, ranks, stride: B::FILES })
    }

    /// The largest board that bitboards of type `B` hold.
    pub(crate) const fn full<B: Bits>() -> Grid {
        Grid { files: B::FILES, ranks: B::RANKS, stride: B::FILES }
    }

    /// The number of files.
    pub const fn files(self) -> i32 {
        self.files
    }

    /// The number of ranks.
    pub const fn ranks(self) -> i32 {
        self.ranks
    }

    /// The square at this file and rank, if the board has one.
    #[inline]
    pub fn square(self, file: i32, rank: i32) -> Option<Square> {
        let inside = (0..self.files).contains(&file) && (0..self.ranks).contains(&rank);
        inside.then(|| Square::new((rank * self.stride + file) as usize))
    }

    /// The file of `square`.
    #[inline]
    pub const fn file(self, square: Square) -> i32 {
        // A division by a constant is many times as fast.
        (match self.stride {
            8 => square.0 % 8,
            16 => square.0 % 16,
            _ => square.0 % 128 % WIDE_STRIDE,
        }) as i32
    }

    /// The rank of `square`, on whichever board it is.
    #[inline]
    pub const fn rank(self, square: Square) -> i32 {
        (match self.stride {
            8 => square.0 / 8 % 8,
            16 => square.0 / 16,
            _ => square.0 % 128 / WIDE_STRIDE,
        }) as i32
    }

    /// The [`Bits::SPAN`] of its bitboards.
    #[inline]
    pub const fn span(self) -> usize {
        match self.stride {
            8 => 64,
            16 => 256,
            _ => 128,
        }
    }

    /// Which of several boards a square is on.
    #[inline]
    pub const fn board(self, square: Square) -> usize {
        square.index() / self.span()
    }

    /// The same square on one of several boards.
    #[inline]
    pub const fn on_board(self, square: Square, board: usize) -> Square {
        Square::new(square.index() % self.span() + board * self.span())
    }

    /// Whether `square` has the colour of a1.
    pub const fn is_dark(self, square: Square) -> bool {
        (self.file(square) + self.rank(square)) % 2 == 0
    }

    /// A rank as `side` counts it, from its own end. The conversion is its own inverse.
    pub const fn rank_for(self, side: Side, rank: i32) -> i32 {
        match side {
            Side::White => rank,
            Side::Black => self.ranks - 1 - rank,
        }
    }

    /// The square so many files and ranks away, if the board has one.
    #[inline]
    pub fn offset(self, square: Square, files: i32, ranks: i32) -> Option<Square> {
        self.square(self.file(square) + files, self.rank(square) + ranks)
    }

    /// The moves that a king needs between two squares.
    #[inline]
    pub fn distance(self, one: Square, other: Square) -> i32 {
        (self.file(one) - self.file(other)).abs().max((self.rank(one) - self.rank(other)).abs())
    }

    /// Every square, from a1 rank by rank.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        (0..self.ranks).flat_map(move |rank| (0..self.files).filter_map(move |file| self.square(file, rank)))
    }

    /// The first field of a FEN: each square's letter from the top rank down, with runs of empty squares counted.
    pub fn placement<T: ToString>(self, letter: impl Fn(Square) -> Option<T>) -> String {
        let write_run =
            |run: &[Option<T>]| run[0].as_ref().map_or_else(|| run.len().to_string(), T::to_string);
        let write_row = |rank: i32| {
            let letters: Vec<Option<T>> =
                (0..self.files).map(|file| letter(self.square(file, rank)?)).collect();
            letters.chunk_by(|one, next| one.is_none() && next.is_none()).map(write_run).collect::<String>()
        };
        (0..self.ranks).rev().map(write_row).collect::<Vec<_>>().join("/")
    }

    /// The letter of a file.
    pub const fn file_letter(file: i32) -> char {
        (b'a' + file as u8) as char
    }

    /// The name of `square`, such as `e4`.
    pub fn name(self, square: Square) -> String {
        format!("{}{}", Grid::file_letter(self.file(square)), self.rank(square) + 1)
    }

    /// The square that has this name.
    pub fn named(self, name: &str) -> Option<Square> {
        self.read(name).filter(|(_, rest)| rest.is_empty()).map(|(square, _)| square)
    }

    /// Reads a square's name from the front of `text`, and returns the square with the rest of the text.
    pub fn read(self, text: &str) -> Option<(Square, &str)> {
        let letter = text.bytes().next().filter(u8::is_ascii_alphabetic)?.to_ascii_lowercase();
        let digits = text[1..].bytes().take_while(u8::is_ascii_digit).count();
        let rank: i32 = text[1..=digits].parse().ok()?;
        Some((self.square(i32::from(letter - b'a'), rank - 1)?, &text[digits + 1..]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Narrow, Wide};

    #[test]
    fn names_read_back() {
        for grid in [Grid::new::<Narrow>(5, 6).unwrap(), Grid::full::<Wide>(), Grid::full::<crate::Huge>()] {
            for square in grid.squares() {
                assert_eq!(grid.read(&format!("{}q", grid.name(square))), Some((square, "q")));
            }
        }
    }

    #[test]
    fn squares_off_the_board_are_not_read() {
        let grid = Grid::new::<Narrow>(5, 6).unwrap();
        for text in ["f1", "a7", "a0", "a", "", "1a", "é1", "a99999999999"] {
            assert_eq!(grid.read(text), None, "{text}");
        }
    }
}
