//! What can be learned about a piece from its routes: how much it can do on each square, and where it is heading.
//!
//! The constants of the value model were fitted to the published values of the orthodox pieces and of Betza's
//! twelve, so that a piece nobody has seen gets a value on the same scale.

use motley_game::{Grid, Piece, Route, Square, Variant};

/// A forward move is worth much more than a sideways one, and a retreat a little less.
const FORWARD: f64 = 1.78;
const BACKWARD: f64 = 0.84;
/// A move to a neighbouring square is worth less than one that goes further.
const ADJACENT: f64 = 0.81;
/// The share of a move's worth that lies in its power to capture.
const CAPTURE_SHARE: f64 = 2.0 / 3.0;
/// Centipawns for each piece of activity, and for its square: moves work together.
const LINEAR: f64 = 42.5;
const QUADRATIC: f64 = 0.835;
/// What is left of the value of a piece that can never change the colour of its square.
const COLOUR_BOUND: f64 = 0.917;

/// The routes of one piece from every square of one board.
pub(crate) struct Survey {
    grid: Grid,
    piece: Piece,
    routes: Vec<(Square, Vec<Route>)>,
}

/// How near a square is to the middle of the board: 0 in a corner, and almost 1 in the centre.
pub(crate) fn centrality(grid: Grid, square: Square) -> f64 {
    (inwardness(grid.file(square), grid.files()) + inwardness(grid.rank(square), grid.ranks())) / 2.0
}

/// How near a file or rank is to the middle of `count` of them: 0 at the edge and 1 in the middle.
pub(crate) fn inwardness(index: i32, count: i32) -> f64 {
    f64::from(index.min(count - 1 - index)) / f64::from(((count - 1) / 2).max(1))
}

impl Survey {
    pub(crate) fn new(variant: &Variant, piece: Piece) -> Survey {
        let grid = variant.grid();
        Survey {
            grid,
            piece,
            routes: grid.squares().map(|from| (from, variant.routes(piece, from))).collect(),
        }
    }

    /// For each square, the expected worth of the piece's moves if each other square is empty with the chance `open`.
    pub(crate) fn activity(&self, open: f64, worth: impl Fn(Square, Square) -> f64) -> Vec<f64> {
        let from_square = |(from, routes): &(Square, Vec<Route>)| {
            let to_target = |ways: &[Route]| {
                let all_shut: f64 = ways.iter().map(|route| 1.0 - chance_open(route, open)).product();
                let share = if ways[0].captures { CAPTURE_SHARE } else { 1.0 - CAPTURE_SHARE };
                (1.0 - all_shut) * share * worth(*from, ways[0].target)
            };
            routes
                .chunk_by(|one, next| (one.target, one.captures) == (next.target, next.captures))
                .map(to_target)
                .sum()
        };
        self.routes.iter().map(from_square).collect()
    }

    /// The piece's value in centipawns, without regard to promotion, if it may capture such a share of its enemies.
    pub(crate) fn value(&self, open: f64, prey: f64) -> f64 {
        let worth = |from: Square, to: Square| {
            let (files, ranks) = self.leap(from, to);
            let heading = [BACKWARD, 1.0, FORWARD][(ranks.signum() + 1) as usize];
            if files.abs().max(ranks.abs()) == 1 { heading * ADJACENT } else { heading }
        };
        let activity = mean(&self.activity(open, worth)) * (1.0 - CAPTURE_SHARE * (1.0 - prey));
        (LINEAR * activity + QUADRATIC * activity * activity)
            * if self.is_colour_bound() { COLOUR_BOUND } else { 1.0 }
    }

    /// The files that a move goes to the right, and the ranks that it goes forward.
    fn leap(&self, from: Square, to: Square) -> (i32, i32) {
        let grid = self.grid;
        (grid.file(to) - grid.file(from), (grid.rank(to) - grid.rank(from)) * self.piece.side().forward())
    }

    fn is_colour_bound(&self) -> bool {
        let keeps_colour = |from: Square, route: &Route| {
            let (files, ranks) = self.leap(from, route.target);
            (files + ranks) % 2 == 0
        };
        self.routes.iter().all(|(from, routes)| routes.iter().all(|route| keeps_colour(*from, route)))
    }

    /// Whether the piece steps only straight ahead and never captures so, which makes files matter.
    pub(crate) fn keeps_its_file(&self) -> bool {
        let is_straight = |from: Square, route: &Route| {
            let (files, ranks) = self.leap(from, route.target);
            ranks > 0 && (files == 0) != route.captures
        };
        self.routes.iter().all(|(from, routes)| routes.iter().all(|route| is_straight(*from, route)))
    }

    /// For each square, the fewest steps to one of the `goals`, if any can be reached.
    pub(crate) fn distances(&self, goals: impl Fn(Square) -> bool) -> Vec<Option<u32>> {
        let mut distances: [Option<u32>; 256] = [None; 256];
        self.grid
            .squares()
            .filter(|&square| goals(square))
            .for_each(|square| distances[square.index()] = Some(0));
        for distance in 0..self.grid.ranks() as u32 {
            for (from, routes) in &self.routes {
                let leads_on =
                    |route: &Route| !route.captures && distances[route.target.index()] == Some(distance);
                if distances[from.index()].is_none() && routes.iter().any(leads_on) {
                    distances[from.index()] = Some(distance + 1);
                }
            }
        }
        self.grid.squares().map(|square| distances[square.index()]).collect()
    }
}

/// The chance that a route's squares are filled as it needs.
pub(crate) fn chance_open(route: &Route, open: f64) -> f64 {
    let crossings = route.crossings as i32;
    match route.screens {
        0 => open.powi(crossings),
        _ => f64::from(crossings) * (1.0 - open) * open.powi(crossings - 1),
    }
}

pub(crate) fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}
