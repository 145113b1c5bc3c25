//! How each piece type moves, at its full range.

use std::sync::{Mutex, PoisonError};

use motley_game::{Grid, Piece, PieceType, Route, Side, Square, Variant};
use serde::Serialize;

/// A piece whose moves depend on where it stands gets up to so many diagrams.
const MOST_DIAGRAMS: usize = 3;

/// A file and a rank, or a difference between two.
type Point = (i32, i32);

/// How a piece type moves.
#[derive(Clone, Serialize)]
pub(crate) struct Pattern {
    /// From the middle of an empty board, as files to the right and ranks forward.
    steps: Vec<Point>,
    captures: Vec<Point>,
    /// The first is from the middle too, and each other shows a move that those before it lack.
    diagrams: Vec<Diagram>,
}

#[derive(Clone, Serialize)]
struct Diagram {
    from: Point,
    ways: Vec<Way>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
struct Way {
    /// From the piece.
    by: Point,
    sort: Sort,
    moves: bool,
    captures: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Sort {
    /// Nothing can be in its way.
    Leap,
    /// It passes along a clear rank, file or diagonal.
    Slide,
    /// It passes other squares that have to be empty, as a nightrider or a lame leaper does.
    Ride,
    /// It has to jump a piece.
    Screen,
    /// The game's own rules lend it that move at times.
    Lent,
}

fn point(grid: Grid, square: Square) -> Point {
    (grid.file(square), grid.rank(square))
}

impl Diagram {
    fn new(variant: &Variant, piece: Piece, square: Square) -> Diagram {
        let (grid, routes) = (variant.grid(), variant.routes(piece, square));
        let from = point(grid, square);
        let by = |to: Square| (grid.file(to) - from.0, grid.rank(to) - from.1);
        let is_slide = |route: &Route| {
            let (files, ranks) = by(route.target);
            let is_in_line = files * ranks == 0 || files.abs() == ranks.abs();
            is_in_line
                && route.screens == 0
                && route.crossings as i32 == grid.distance(square, route.target) - 1
        };
        let sort = |route: &Route| {
            let ((files, ranks), is_alike) =
                (by(route.target), |other: &&Route| other.captures == route.captures);
            let next = routes
                .iter()
                .filter(is_alike)
                .find(|it| by(it.target) == (2 * files, 2 * ranks) && it.screens == 0 && it.crossings == 1);
            match (route.screens, route.crossings, next) {
                (1.., ..) => Sort::Screen,
                (_, 1.., _) if is_slide(route) => Sort::Slide,
                (_, 1.., _) => Sort::Ride,
                // The first square of a slide or a ride is drawn as part of it.
                (_, 0, Some(next)) if is_slide(route) && is_slide(next) => Sort::Slide,
                (_, 0, Some(next)) if !is_slide(next) => Sort::Ride,
                _ => Sort::Leap,
            }
        };
        let mut ways: Vec<Way> = Vec::new();
        for route in &routes {
            let new = Way {
                by: by(route.target),
                sort: sort(route),
                moves: !route.captures,
                captures: route.captures,
            };
            match ways.iter_mut().find(|way| (way.by, way.sort) == (new.by, new.sort)) {
                Some(way) => {
                    (way.moves, way.captures) = (way.moves || new.moves, way.captures || new.captures)
                }
                None => ways.push(new),
            }
        }
        for by in variant.lent_targets(piece, square).into_iter().map(by) {
            let lent = Way { by, sort: Sort::Lent, moves: true, captures: false };
            ways.extend(ways.iter().all(|way| way.by != by || !way.moves).then_some(lent));
        }
        Diagram { from, ways }
    }

    /// Whether it has a move of the piece's own for which the `others` have room, but which none of them shows.
    fn adds_to(&self, others: &[Diagram], grid: Grid) -> bool {
        let has_room =
            |other: &Diagram, by: Point| grid.square(other.from.0 + by.0, other.from.1 + by.1).is_some();
        let ways = || others.iter().flat_map(|other| &other.ways);
        let is_shown = |way: &Way| {
            ways().any(|it| it.by == way.by && (it.moves && way.moves || it.captures && way.captures))
        };
        let is_new = |way: &Way| way.sort == Sort::Leap || others.iter().any(|other| has_room(other, way.by));
        self.ways.iter().any(|way| way.sort != Sort::Lent && !is_shown(way) && is_new(way))
    }
}

impl Pattern {
    /// One for each piece type.
    pub(crate) fn all(variant: &Variant) -> Vec<Pattern> {
        // Every reply about a game has them, and they take longer than all the rest of it.
        static LAST: Mutex<Option<(Variant, Vec<Pattern>)>> = Mutex::new(None);
        let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
        last.take_if(|(known, _)| !known.is(variant));
        let pattern = |index: usize| Pattern::new(variant, PieceType::new(index).of(Side::White));
        let compute = || (variant.clone(), (0..variant.piece_types().len()).map(pattern).collect());
        last.get_or_insert_with(compute).1.clone()
    }

    fn new(variant: &Variant, piece: Piece) -> Pattern {
        let (grid, mut squares) = (variant.grid(), variant.grid().squares().collect::<Vec<Square>>());
        let middle = ((grid.files() - 1) / 2, (grid.ranks() - 1) / 2);
        squares.sort_by_key(|&square| {
            (grid.file(square) - middle.0).abs() * 2 + (grid.rank(square) - middle.1).abs()
        });
        let mut diagrams: Vec<Diagram> = Vec::new();
        for diagram in squares.iter().map(|&square| Diagram::new(variant, piece, square)) {
            let is_first = diagrams.is_empty() && !diagram.ways.is_empty();
            if is_first || diagram.adds_to(&diagrams, grid) {
                diagrams.push(diagram);
            }
            if diagrams.len() == MOST_DIAGRAMS {
                break;
            }
        }
        let central = Diagram::new(variant, piece, squares[0]).ways;
        let own = |test: fn(&Way) -> bool| {
            central.iter().filter(|way| way.sort != Sort::Lent && test(way)).map(|way| way.by).collect()
        };
        Pattern { steps: own(|way| way.moves), captures: own(|way| way.captures), diagrams }
    }
}
