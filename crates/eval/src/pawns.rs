//! Terms for pawns that keep to their files: passed, doubled, isolated and joined pawns, and a king's shelter.

use motley_rules::{BySide, Grid, Side, Square};

use crate::tapered::Tapered;

/// For a passed pawn that is 1, 2, 3... ranks from the last.
const PASSED: [Tapered; 6] = [
    Tapered::new(35, 75),
    Tapered::new(25, 65),
    Tapered::new(10, 42),
    Tapered::new(0, 22),
    Tapered::new(0, 8),
    Tapered::new(0, 5),
];
/// For each square by which the enemy king is further from a passed pawn's next square than its own king.
const ESCORT: [i32; 6] = [16, 14, 10, 5, 0, 0];
const DOUBLED: Tapered = Tapered::new(-8, -20);
const ISOLATED: Tapered = Tapered::new(-10, -11);
const JOINED: Tapered = Tapered::new(7, 7);
/// For each file at or beside the king whose nearest own pawn is 1, 2, or more ranks ahead of it, or missing.
const SHELTER: [i32; 4] = [0, -8, -18, -30];

/// Sets of squares, as bits by square number, seen from one pawn or king.
#[derive(Clone, Copy, Default)]
struct Spans {
    /// The squares ahead on its file.
    ahead: u128,
    /// The squares ahead on its file and those beside it.
    wide_ahead: u128,
    /// The whole of the files beside it.
    neighbours: u128,
    /// The squares beside it, and diagonally behind it.
    partners: u128,
}

pub(crate) struct Structure {
    grid: Grid,
    spans: BySide<Vec<Spans>>,
}

impl Structure {
    pub(crate) fn new(grid: Grid) -> Structure {
        let spans = BySide::from_fn(|side| {
            let mut spans = vec![Spans::default(); 128];
            for from in grid.squares() {
                let span = &mut spans[from.index()];
                for other in grid.squares() {
                    let aside = (grid.file(other) - grid.file(from)).abs();
                    let ahead = (grid.rank(other) - grid.rank(from)) * side.forward();
                    let bit = |condition: bool| u128::from(condition) << other.index();
                    span.ahead |= bit(aside == 0 && ahead > 0);
                    span.wide_ahead |= bit(aside <= 1 && ahead > 0);
                    span.neighbours |= bit(aside == 1);
                    span.partners |= bit(aside == 1 && (-1..=0).contains(&ahead));
                }
            }
            spans
        });
        Structure { grid, spans }
    }

    /// The worth to `side` of its pawns' places, given the pawns and kings of both sides.
    pub(crate) fn score(&self, side: Side, pawns: BySide<u128>, kings: BySide<Option<Square>>) -> Tapered {
        let mut score = Tapered::default();
        let mut left = pawns[side];
        while left != 0 {
            let square = Square::new(left.trailing_zeros() as usize);
            let spans = &self.spans[side][square.index()];
            left &= left - 1;
            score += DOUBLED * i32::from(spans.ahead & pawns[side] != 0);
            score += ISOLATED * i32::from(spans.neighbours & pawns[side] == 0);
            score += JOINED * i32::from(spans.partners & pawns[side] != 0);
            if spans.wide_ahead & pawns[!side] | spans.ahead & pawns[side] == 0 {
                score += self.passed(side, square, kings);
            }
        }
        score + kings[side].map_or(Tapered::default(), |king| self.shelter(side, king, pawns[side]))
    }

    fn passed(&self, side: Side, pawn: Square, kings: BySide<Option<Square>>) -> Tapered {
        let grid = self.grid;
        let to_go = (grid.rank_for(!side, grid.rank(pawn)) - 1).clamp(0, PASSED.len() as i32 - 1) as usize;
        let next = grid.offset(pawn, 0, side.forward()).unwrap_or(pawn);
        let away = |side: Side| kings[side].map_or(3, |king| distance(grid, king, next).min(5));
        PASSED[to_go] + Tapered::new(0, ESCORT[to_go] * (2 * away(!side) - away(side) - 3) / 2)
    }

    fn shelter(&self, side: Side, king: Square, pawns: u128) -> Tapered {
        let grid = self.grid;
        let middle = grid.file(king).min(grid.files() - 2).max(1);
        let of_file = |file: i32| {
            let Some(foot) = grid.square(file, grid.rank(king)) else { return 0 };
            let cover = pawns & (self.spans[side][foot.index()].ahead | 1 << foot.index());
            let nearest = if side == Side::White {
                cover.trailing_zeros()
            } else {
                127_u32.wrapping_sub(cover.leading_zeros())
            };
            let gap = || (grid.rank(Square::new(nearest as usize)) - grid.rank(king)).abs().clamp(1, 3);
            SHELTER[if cover == 0 { 3 } else { gap() as usize - 1 }]
        };
        Tapered::new((middle - 1..=middle + 1).map(of_file).sum(), 0)
    }
}

/// The moves that a king needs between two squares.
pub(crate) fn distance(grid: Grid, one: Square, other: Square) -> i32 {
    (grid.file(one) - grid.file(other)).abs().max((grid.rank(one) - grid.rank(other)).abs())
}
