//! Terms for pawns that keep to their files: passed, doubled, isolated and joined pawns, and a king's shelter.

use motley_game::{Bits, BySide, Grid, Huge, Side, Square};

use crate::tapered::Tapered;

/// The first guess at each of its terms, by rows.
const ROWS: [(&str, &[Tapered]); 6] = {
    const fn of(middle: i32, end: i32) -> Tapered {
        Tapered::new(middle, end)
    }
    [
        // For a passed pawn that is 1, 2, 3... ranks from the last.
        ("passed", &[of(35, 75), of(25, 65), of(10, 42), of(0, 22), of(0, 8), of(0, 5)]),
        // For how much further the enemy king is from the next square of such a pawn than its own king.
        ("escort", &[of(0, 8), of(0, 7), of(0, 5), of(0, 2), of(0, 0), of(0, 0)]),
        // For each file at or beside the king whose nearest own pawn is 1, 2, or more ranks ahead of it, or missing.
        ("shelter", &[of(0, 0), of(-8, 0), of(-18, 0), of(-30, 0)]),
        ("doubled", &[of(-8, -20)]),
        ("isolated", &[of(-10, -11)]),
        ("joined", &[of(7, 7)]),
    ]
};
/// Where each row starts.
const PASSED: usize = 0;
const ESCORT: usize = PASSED + ROWS[0].1.len();
const SHELTER: usize = ESCORT + ROWS[1].1.len();
const DOUBLED: usize = SHELTER + ROWS[2].1.len();
const ISOLATED: usize = DOUBLED + 1;
const JOINED: usize = ISOLATED + 1;
pub(crate) const TERMS: usize = JOINED + 1;

pub(crate) fn names() -> impl Iterator<Item = String> {
    ROWS.into_iter().flat_map(|(name, row)| (1..=row.len()).map(move |number| format!("{name} {number}")))
}

pub(crate) fn guesses() -> impl Iterator<Item = Tapered> {
    ROWS.into_iter().flat_map(|(_, row)| row.iter().copied())
}

/// Sets of squares seen from one pawn or king.
#[derive(Clone, Copy, Default)]
struct Spans {
    /// The squares ahead on its file.
    ahead: Huge,
    /// The squares ahead on its file and those beside it.
    wide_ahead: Huge,
    /// The whole of the files beside it.
    neighbours: Huge,
    /// The squares beside it, and diagonally behind it.
    partners: Huge,
}

pub(crate) struct Structure {
    grid: Grid,
    spans: BySide<Vec<Spans>>,
}

impl Structure {
    pub(crate) fn new(grid: Grid) -> Structure {
        let spans = BySide::from_fn(|side| {
            let mut spans = vec![Spans::default(); grid.span()];
            for from in grid.squares() {
                let span = &mut spans[from.index()];
                for other in grid.squares() {
                    let aside = (grid.file(other) - grid.file(from)).abs();
                    let ahead = (grid.rank(other) - grid.rank(from)) * side.forward();
                    let bit = |condition: bool| Huge::of(other).when(condition);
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

    /// Counts the terms of both sides, for White.
    pub(crate) fn count(
        &self,
        pawns: BySide<Huge>,
        kings: BySide<Option<Square>>,
        mut count: impl FnMut(usize, i32),
    ) {
        for side in Side::BOTH {
            let mut count = |term: usize, times: i32| count(term, times * side.forward());
            for square in pawns[side] {
                let spans = &self.spans[side][square.index()];
                count(DOUBLED, (spans.ahead & pawns[side]).any().into());
                count(ISOLATED, (spans.neighbours & pawns[side]).is_empty().into());
                count(JOINED, (spans.partners & pawns[side]).any().into());
                if (spans.wide_ahead & pawns[!side] | spans.ahead & pawns[side]).is_empty() {
                    self.passed(side, square, kings, &mut count);
                }
            }
            kings[side]
                .into_iter()
                .flat_map(|king| self.shelter(side, king, pawns[side]))
                .for_each(|term| count(term, 1));
        }
    }

    fn passed(
        &self,
        side: Side,
        pawn: Square,
        kings: BySide<Option<Square>>,
        mut count: impl FnMut(usize, i32),
    ) {
        let grid = self.grid;
        let to_go = ((grid.rank_for(!side, grid.rank(pawn)) - 1).max(0) as usize).min(ESCORT - PASSED - 1);
        let next = grid.offset(pawn, 0, side.forward()).unwrap_or(pawn);
        let away = |side: Side| kings[side].map_or(3, |king| grid.distance(king, next).min(5));
        count(PASSED + to_go, 1);
        count(ESCORT + to_go, 2 * away(!side) - away(side) - 3);
    }

    fn shelter(&self, side: Side, king: Square, pawns: Huge) -> impl Iterator<Item = usize> {
        let grid = self.grid;
        let middle = grid.file(king).min(grid.files() - 2).max(1);
        let of_file = move |file: i32| {
            let foot = grid.square(file, grid.rank(king))?;
            let cover = pawns & (self.spans[side][foot.index()].ahead | Huge::of(foot));
            let nearest = if side == Side::White { cover.first() } else { cover.last() };
            let gap = || (grid.rank(nearest) - grid.rank(king)).abs().clamp(1, 3);
            Some(SHELTER + if cover.is_empty() { 3 } else { gap() as usize - 1 })
        };
        (middle - 1..=middle + 1).filter_map(of_file)
    }
}
