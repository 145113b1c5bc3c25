//! What a network sees. Each player has the own end of the board at the bottom, and the own king on the left.
//!
//! A game's inputs are numbered: first one that is always on, then those of its features, then those of each piece type.

use std::fmt;

use motley_game::{BySide, Feature, Grid, Side, Square, Variant};

/// The input that is always on.
pub const BIAS: usize = 0;
/// A feature has an input for each count up to this one, which also stands for more.
pub(super) const COUNTS: usize = 4;
/// The king's surroundings are the squares within so many steps of it.
pub(super) const REACH: i32 = 3;
const WIDTH: usize = 2 * REACH as usize + 1;
pub(super) const SURROUNDINGS: usize = WIDTH * WIDTH;
/// The lines of a stretched board.
pub(super) const LINES: i32 = 8;

/// Which boards a network serves, and how it sees them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Any one board, stretched to 8x8 cells. It sees nothing but the pieces on those.
    Stretched,
    /// The boards of one family, with a cell for each square. It also sees where the pieces stand around the king, and
    /// the game's features, such as hands.
    Native {
        /// The files of each board.
        files: i32,
        /// Its ranks.
        ranks: i32,
        /// How many boards there are.
        boards: usize,
    },
}

impl Layout {
    /// The layout of a game's own boards.
    pub fn native(variant: &Variant) -> Layout {
        Layout::Native {
            files: variant.grid().files(),
            ranks: variant.grid().ranks(),
            boards: variant.boards(),
        }
    }

    /// Whether it can see a game.
    pub fn suits(self, variant: &Variant) -> bool {
        self == Layout::Stretched && variant.boards() == 1 || self == Layout::native(variant)
    }

    pub(super) fn cells(self) -> usize {
        match self {
            Layout::Stretched => (LINES * LINES) as usize,
            Layout::Native { files, ranks, boards } => (files * ranks) as usize * boards,
        }
    }

    /// How many squares around the king it sees.
    pub(super) fn surroundings(self) -> usize {
        if self == Layout::Stretched { 0 } else { SURROUNDINGS }
    }
}

/// In words: `one board of 8x8`.
impl fmt::Display for Layout {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Layout::Stretched => write!(out, "any one board"),
            Layout::Native { files, ranks, boards: 1 } => write!(out, "one board of {files}x{ranks}"),
            Layout::Native { files, ranks, boards } => write!(out, "{boards} boards of {files}x{ranks}"),
        }
    }
}

/// A square as one player sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(4))]
struct Spot {
    cell: u8,
    file: u8,
    /// The boards are counted as lying far apart, one beyond the other.
    rank: u8,
}

impl Spot {
    const RANKS_PER_BOARD: usize = 32;
    /// No square is near it.
    const NOWHERE: Spot = Spot { cell: 0, file: 100, rank: 0 };
}

/// All that one player's inputs depend on besides the pieces. While it stays the same, they follow each change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Perspective {
    pub(super) viewer: Side,
    is_mirrored: bool,
    king: Spot,
}

impl Perspective {
    pub(super) const LIMIT: usize = 4 * 257;

    /// A number below [`Perspective::LIMIT`] that no other perspective of the game has.
    #[inline]
    pub(super) fn index(self) -> usize {
        let king = if self.king == Spot::NOWHERE { 256 } else { self.king.cell.into() };
        4 * king + 2 * usize::from(self.is_mirrored) + self.viewer as usize
    }
}

/// The inputs of one game.
pub struct Inputs {
    layout: Layout,
    grid: Grid,
    /// By viewer, by whether the board is mirrored, and by square.
    spots: BySide<[[Spot; 256]; 2]>,
    first_of_pieces: usize,
    cells: usize,
    /// For a piece type as friend, and again as enemy: one for each cell, one for each square around the king, and an
    /// idle one for being anywhere else.
    per_piece: usize,
}

/// The nearest of `to` evenly spaced lines to one of `from`.
pub(super) fn stretched(line: i32, from: i32, to: i32) -> i32 {
    (2 * line * (to - 1) + from - 1) / (2 * (from - 1)).max(1)
}

/// The number of the square so far from the king, if it is one of the surroundings.
#[inline(always)]
pub(super) fn surrounding(files: i32, ranks: i32) -> Option<usize> {
    let [file, rank] = [files, ranks].map(|offset| (offset + REACH) as u32 as usize);
    ((file < WIDTH) & (rank < WIDTH)).then_some(rank.wrapping_mul(WIDTH).wrapping_add(file))
}

/// Whether both armies set out from the same ranks, as in a race, so that Black's board is not to be turned over.
fn start_abreast(variant: &Variant) -> bool {
    let pieces = variant.start().pieces();
    let ranks = |side: Side| {
        let own = pieces.iter().filter(|placed| placed.piece.side() == side);
        own.fold(0_u32, |ranks, placed| ranks | 1 << variant.grid().rank(placed.square))
    };
    ranks(Side::White) != 0 && ranks(Side::White) == ranks(Side::Black)
}

impl Inputs {
    /// The layout must suit the game.
    pub fn new(layout: Layout, variant: &Variant) -> Inputs {
        let (grid, is_abreast) = (variant.grid(), layout != Layout::Stretched && start_abreast(variant));
        let spots = |viewer: Side, is_mirrored: bool| {
            let mut spots = [Spot::default(); 256];
            for square in variant.squares() {
                let (board, file) = (grid.board(square), grid.file(square));
                let file = if is_mirrored { grid.files() - 1 - file } else { file };
                let rank = grid.rank_for(if is_abreast { Side::White } else { viewer }, grid.rank(square));
                let cell = match layout {
                    Layout::Stretched => {
                        LINES * stretched(rank, grid.ranks(), LINES) + stretched(file, grid.files(), LINES)
                    }
                    Layout::Native { files, ranks, .. } => (board as i32 * ranks + rank) * files + file,
                };
                let rank = board * Spot::RANKS_PER_BOARD + rank as usize;
                spots[square.index()] = Spot { cell: cell as u8, file: file as u8, rank: rank as u8 };
            }
            spots
        };
        Inputs {
            layout,
            grid,
            spots: BySide::from_fn(|viewer| [false, true].map(|is_mirrored| spots(viewer, is_mirrored))),
            first_of_pieces: Inputs::first_of_feature(variant.features().len(), false),
            cells: layout.cells(),
            per_piece: layout.cells() + layout.surroundings() + 1,
        }
    }

    /// How it sees the boards.
    #[inline]
    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// Whether it sees features and the king's surroundings.
    #[inline(always)]
    pub fn is_native(&self) -> bool {
        matches!(self.layout, Layout::Native { .. })
    }

    /// How many there are, in a game with so many piece types.
    pub fn count(&self, piece_types: usize) -> usize {
        self.first_of_piece(piece_types, false)
    }

    /// That of a player whose king stands there.
    #[inline(always)]
    pub fn perspective(&self, viewer: Side, king: Option<Square>) -> Perspective {
        let is_mirrored = king.is_some_and(|king| 2 * self.grid.file(king) >= self.grid.files());
        let king = king.filter(|_| self.is_native());
        let king =
            king.map_or(Spot::NOWHERE, |king| self.spots[viewer][usize::from(is_mirrored)][king.index()]);
        Perspective { viewer, is_mirrored, king }
    }

    /// The cell of a square, as White sees it unmirrored.
    pub(super) fn cell(&self, square: Square) -> usize {
        self.spots[Side::White][0][square.index()].cell.into()
    }

    #[inline(always)]
    pub(super) fn first_of_piece(&self, piece_type: usize, is_enemy: bool) -> usize {
        self.first_of_pieces + (2 * piece_type + usize::from(is_enemy)) * self.per_piece
    }

    #[inline(always)]
    pub(super) fn first_of_feature(index: usize, is_enemy: bool) -> usize {
        BIAS + 1 + (2 * index + usize::from(is_enemy)) * COUNTS
    }

    /// The input for a piece's cell, and that for its place around the king if it has one.
    #[inline(always)]
    pub fn of_piece(
        &self,
        perspective: Perspective,
        piece_type: usize,
        owner: Side,
        square: Square,
    ) -> (usize, Option<usize>) {
        let Perspective { viewer, is_mirrored, king } = perspective;
        let spot = self.spots[viewer][usize::from(is_mirrored)][square.index()];
        let first = self.first_of_piece(piece_type, owner != viewer);
        let around = surrounding(
            i32::from(spot.file) - i32::from(king.file),
            i32::from(spot.rank) - i32::from(king.rank),
        );
        (first + usize::from(spot.cell), around.map(|around| first + self.cells + around))
    }

    /// An input to which no weights lead.
    #[inline(always)]
    pub(super) fn idle(&self) -> usize {
        self.first_of_pieces + self.per_piece - 1
    }

    /// The input for what a player has of a feature.
    #[inline(always)]
    pub fn of_feature(viewer: Side, Feature { index, side, count }: Feature) -> usize {
        Inputs::first_of_feature(index, side != viewer) + count.clamp(1, COUNTS as i32) as usize - 1
    }
}

#[cfg(test)]
mod tests {
    use motley_catalogue::Catalogue;

    use super::*;

    fn seen(name: &str, text: &str, viewer: Side) -> Vec<usize> {
        let variant = Catalogue::built_in().variant(name).unwrap();
        let (inputs, pieces) =
            (Inputs::new(Layout::native(&variant), &variant), variant.position(text).unwrap().pieces());
        let king =
            pieces.iter().find(|it| Some(it.piece) == variant.king(viewer).map(|king| king.of(viewer)));
        let perspective = inputs.perspective(viewer, king.map(|king| king.square));
        let both = pieces.iter().map(|it| {
            inputs.of_piece(perspective, it.piece.piece_type().index(), it.piece.side(), it.square)
        });
        let mut seen: Vec<usize> = both.flat_map(|(cell, around)| around.into_iter().chain([cell])).collect();
        seen.sort_unstable();
        seen
    }

    #[test]
    fn a_position_looks_the_same_from_either_end_and_on_either_wing() {
        let white = seen("chess", "6k1/8/8/8/6n1/8/5P2/R5K1 w - -", Side::White);
        // Five pieces, of which the own king, the pawn and the knight are within three steps of g1.
        assert_eq!(white.len(), 5 + 3);
        assert_eq!(white, seen("chess", "1k5r/2p5/8/1N6/8/8/8/1K6 b - -", Side::Black));
    }

    #[test]
    fn in_a_race_both_players_look_the_same_way() {
        assert_eq!(
            seen("racingkings", "startpos", Side::White),
            seen("racingkings", "startpos", Side::Black)
        );
    }
}
