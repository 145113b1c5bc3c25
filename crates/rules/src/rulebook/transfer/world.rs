//! A board on which units have other powers. It plays by a rulebook of its own, which sees that board alone.

use motley_board::{Bits, KindSet, Narrow, Side, Square, Unit};

use crate::board::Board;
use crate::masks::Masks;
use crate::movegen::Guard;
use crate::position::Position;
use crate::rulebook::Mixed;
use crate::table::{Out, generate};
use crate::turn::Turn;
use crate::{Action, Stage};

/// Its mechanics have no state, and whether they give check depends only on which squares are filled.
pub(super) struct World {
    rules: Mixed<Narrow>,
    /// Whether some unit needs a screen, so that an arrival can expose a king.
    has_hoppers: bool,
}

#[inline(always)]
fn position(board: &Board<Narrow>, side: Side) -> Position<Narrow> {
    Position::new(*board, Turn { side, moves: 0, quiet: 0, number: 1 })
}

impl World {
    pub(super) fn new(rules: Mixed<Narrow>) -> World {
        let masks = &rules.masks;
        let mut routes = KindSet::ALL
            .units()
            .flat_map(|unit| masks.grid.squares().flat_map(move |from| masks.routes(unit, from)));
        let has_hoppers = routes.any(|route| route.screens > 0);
        drop(routes);
        World { rules, has_hoppers }
    }

    #[inline(always)]
    pub(super) fn masks(&self) -> &Masks<Narrow> {
        &self.rules.masks
    }

    #[inline(always)]
    pub(super) fn threats(&self, board: &Board<Narrow>, side: Side) -> (Guard<Narrow>, bool) {
        if self.masks().kings(board, side).is_empty() {
            return (Guard::NONE, false);
        }
        self.rules.at(&position(board, side)).threats()
    }

    /// Appends the moves that would be legal if there were no other board.
    #[inline(always)]
    pub(super) fn list(
        &self,
        board: &Board<Narrow>,
        side: Side,
        guard: &Guard<Narrow>,
        in_check: bool,
        stage: Stage,
        actions: &mut Vec<Action>,
    ) {
        actions.reserve(64);
        generate(self.rules.at(&position(board, side)), guard, in_check, &mut Out::listing(stage, actions));
    }

    /// The board after one of those moves.
    pub(super) fn after(&self, board: &Board<Narrow>, side: Side, action: Action) -> Board<Narrow> {
        self.rules.at(&position(board, side)).after(action).board
    }

    /// Those of the `empty` squares on which an arrival leaves the king safe.
    #[inline(always)]
    pub(super) fn openings(
        &self,
        board: &Board<Narrow>,
        side: Side,
        empty: Narrow,
        in_check: bool,
    ) -> Narrow {
        if !in_check && !self.has_hoppers {
            return empty;
        }
        let mut trial = position(board, side);
        let is_safe = |&square: &Square| {
            trial.walls = Narrow::of(square);
            !self.rules.at(&trial).is_in_check(side)
        };
        empty.into_iter().filter(is_safe).collect()
    }

    /// Those of some empty squares on which an arriving king would not be in check.
    #[inline(always)]
    pub(super) fn havens(&self, board: &Board<Narrow>, king: Unit, squares: Narrow) -> Narrow {
        let (mut trial, mut havens) = (position(board, king.side()), Narrow::EMPTY);
        for square in squares {
            trial.board.put(square, king);
            havens |= Narrow::of(square).when(!self.rules.at(&trial).is_in_check(king.side()));
            trial.board.lift(square, self.masks());
        }
        havens
    }

    /// Those of `units` that can leave with no check on a king that stays.
    #[inline(always)]
    pub(super) fn leavers(
        &self,
        board: &Board<Narrow>,
        side: Side,
        guard: &Guard<Narrow>,
        units: Narrow,
        in_check: bool,
    ) -> Narrow {
        let doubtful =
            units & !guard.king & (guard.bound | Narrow::ALL.when(in_check || self.rules.alters_check()));
        if guard.king.is_empty() || doubtful.is_empty() {
            return units;
        }
        let (mut trial, mut leavers) = (position(board, side), units);
        for square in doubtful {
            let unit = trial.board.lift(square, self.masks());
            leavers ^= Narrow::of(square).when(self.rules.at(&trial).is_in_check(side));
            trial.board.put(square, unit);
        }
        leavers
    }
}
