//! Finds a short series of plies that turns one screen into another.

use super::screen::{Cell, ERASER, KING, PAWN, Ply, ROOK, SIZE, Screen, ScreenPiece};

/// XBoard holds no more.
const MOST_PLIES: usize = 1000;

/// Plays plies on `screen` until it looks like `goal`, and returns them. `free` are the cells that may be stepped on.
pub(super) fn patch(screen: &mut Screen, goal: &Screen, free: &[Cell]) -> Vec<Ply> {
    let mut plies = Vec::new();
    while !screen.looks_like(goal) && plies.len() < MOST_PLIES {
        let ply = Repair { screen, goal, free, is_careful: !plies.ends_with(&[Ply::Pass; 2]) }.next_ply();
        screen.play(ply);
        plies.push(ply);
    }
    plies
}

struct Repair<'a> {
    screen: &'a Screen,
    goal: &'a Screen,
    free: &'a [Cell],
    /// Whether moves that might have side effects are avoided. They are risked when both colours are stuck.
    is_careful: bool,
}

impl Repair<'_> {
    /// The most useful ply for the colour on move. Any but a pass brings the goal nearer.
    fn next_ply(&self) -> Ply {
        let (screen, goal, side) = (self.screen, self.goal, self.screen.side);
        let wrong: Vec<Cell> = screen.cells().filter(|&cell| screen.get(cell) != goal.get(cell)).collect();
        let those = |test: &dyn Fn(Cell) -> bool| {
            wrong.iter().copied().filter(|&cell| test(cell)).collect::<Vec<_>>()
        };
        // XBoard misreads a move from its sixteenth rank, so a piece there can only be captured.
        let is_stuck = |cell: Cell| cell.rank == SIZE - 1;
        let surplus = those(&|cell| screen.has(cell, side) && !is_stuck(cell));
        let needs = those(&|cell| goal.has(cell, side));
        let mut rubbish = those(&|cell| goal.get(cell).is_none());
        rubbish.sort_by_key(|&cell| !is_stuck(cell));
        let carried = self.pairs(&surplus, &needs).min_by_key(|&(from, to)| {
            // A piece that is wanted elsewhere should not be run over.
            (screen.get(from) != goal.get(to), screen.has(to, side))
        });
        if let Some((from, to)) = carried {
            return self.carry(from, to, goal.get(to));
        }
        let empty: Vec<Cell> = self.free.iter().copied().filter(|&cell| screen.get(cell).is_none()).collect();
        let dropped = needs.iter().find(|&&cell| screen.get(cell).is_none());
        // The opponent may be about to capture a piece that has to go.
        let is_doomed = |cell: &Cell| {
            goal.has(*cell, !side) && wrong.iter().any(|&other| screen.has(other, !side) && !is_stuck(other))
        };
        let useless: Vec<Cell> = surplus.iter().copied().filter(|cell| !is_doomed(cell)).collect();
        // XBoard refuses a pawn that reaches an end of the board and becomes no piece.
        let is_readable = |&(from, to): &(Cell, Cell)| {
            !(self.is_at_end(to) && screen.get(from).is_some_and(|it| it.letter == PAWN))
        };
        let erased = self.pairs(&useless, &rubbish).chain(self.pairs(&useless, &empty)).find(is_readable);
        let is_blocked =
            |&cell: &Cell| is_stuck(cell) && screen.get(cell).is_some() && !goal.has(cell, !side);
        match (dropped, erased) {
            (_, Some((from, to))) => self.carry(from, to, None),
            (Some(&cell), _) => Ply::Drop(goal.get(cell).map_or(ERASER, |piece| piece.letter), cell),
            _ if wrong.iter().any(is_blocked)
                && those(&|it| screen.get(it).is_some() && !is_stuck(it)).is_empty() =>
            {
                self.scratch_piece(&empty)
            }
            _ => Ply::Pass,
        }
    }

    /// The moves from some cells to others that XBoard takes for what they are.
    fn pairs<'a>(&'a self, origins: &'a [Cell], targets: &'a [Cell]) -> impl Iterator<Item = (Cell, Cell)> {
        let all = origins.iter().flat_map(move |&from| targets.iter().map(move |&to| (from, to)));
        all.filter(|&(from, to)| from != to && !(self.is_careful && self.screen.has_side_effects(from, to)))
    }

    fn is_at_end(&self, cell: Cell) -> bool {
        [0, self.screen.ranks - 1].contains(&cell.rank)
    }

    fn carry(&self, from: Cell, to: Cell, arrival: Option<ScreenPiece>) -> Ply {
        // Without a letter, a pawn that comes to an end of the board would be made a queen.

        let letter = arrival.map_or(ERASER, |piece| piece.letter);
        let stays = arrival == self.screen.get(from) && !(letter == PAWN && self.is_at_end(to));
        Ply::Move { from, to, becomes: (!stays).then_some(letter) }
    }

    /// Drops a piece whose only use is to capture one that cannot move.
    fn scratch_piece(&self, empty: &[Cell]) -> Ply {
        let cell = empty.iter().find(|&&cell| self.goal.get(cell).is_none() && cell.rank < SIZE - 1);
        // A sword will do, if nothing else is free of side effects.
        let piece = self
            .screen
            .cells()
            .filter_map(|cell| self.goal.get(cell))
            .find(|it| ![PAWN, ROOK, KING].contains(&it.letter));
        cell.zip(piece).map_or(Ply::Pass, |(&cell, piece)| Ply::Drop(piece.letter, cell))
    }
}
