//! Which units may leave their board, and where they may arrive on another.

use motley_board::{Bits, Narrow, Side, Square, Unit};

use super::kings::Kings;
use super::{MOST_BOARDS, Transfer, TransferState};
use crate::Action;
use crate::table::Out;

/// A state, as the player whose turn it is can cross it.
pub(super) struct Crossing<'a> {
    pub(super) rules: &'a Transfer,
    pub(super) state: &'a TransferState,
    pub(super) side: Side,
    /// On each board, the empty squares on which an arrival leaves the kings that are there safe.
    openings: [Narrow; MOST_BOARDS],
}

impl Transfer {
    #[inline(always)]
    pub(super) fn crossing<'a>(&'a self, state: &'a TransferState) -> Crossing<'a> {
        let (side, mut openings) = (state.turn.side, [Narrow::EMPTY; MOST_BOARDS]);
        for (index, board) in state.boards.iter().enumerate().take(self.boards) {
            let empty = self.masks.squares & !board.occupied();
            openings[index] = match &self.worlds[index] {
                Some(world) => world.openings(board, side, empty, state.is_in_check_on(index)),
                None => empty & state.guards[index].free,
            };
        }
        Crossing { rules: self, state, side, openings }
    }
}

impl TransferState {
    #[inline(always)]
    pub(super) fn is_in_check_on(&self, board: usize) -> bool {
        self.checks & 1 << board != 0
    }

    /// Whether there is no check but on these two boards, which may be the same.
    #[inline(always)]
    pub(super) fn is_calm_beyond(&self, one: usize, other: usize) -> bool {
        self.checks & !(1 << one | 1 << other) == 0
    }
}

impl Crossing<'_> {
    #[inline(always)]
    pub(super) fn kings(&self, board: usize) -> Kings<'_> {
        Kings { rules: self.rules, board: &self.state.boards[board], side: self.side }
    }

    /// On each board, where a unit from the board `from` may arrive. A king also needs [`Crossing::havens`].
    #[inline(always)]
    pub(super) fn gates(&self, from: usize) -> [Narrow; MOST_BOARDS] {
        std::array::from_fn(|to| self.openings[to].when(to != from && self.state.is_calm_beyond(from, to)))
    }

    /// Those of some empty squares on which an arriving king would not be in check.
    #[inline(always)]
    pub(super) fn havens(&self, to: usize, king: Unit, squares: Narrow) -> Narrow {
        let board = &self.state.boards[to];
        match &self.rules.worlds[to] {
            _ if squares.is_empty() => squares,
            Some(world) => world.havens(board, king, squares),
            None => self.kings(to).safe_among(king, squares, board.occupied()),
        }
    }

    /// Those of `units` that can leave a board with no check on the kings that stay.
    #[inline(always)]
    pub(super) fn leavers(&self, from: usize, units: Narrow) -> Narrow {
        let (guard, in_check) = (&self.state.guards[from], self.state.is_in_check_on(from));
        if let Some(world) = &self.rules.worlds[from] {
            return world.leavers(&self.state.boards[from], self.side, guard, units, in_check);
        }
        let doubtful = units & (guard.bound | guard.king.when(in_check));
        let is_free = |&unit: &Square| self.kings(from).guard_without(Narrow::of(unit)).checkers.is_empty();
        (units & !doubtful).when(!in_check) | doubtful.into_iter().filter(is_free).collect()
    }

    /// Adds a move for each board on which it can legally end, by making and testing it.
    pub(super) fn try_move(&self, from: usize, action: Action, out: &mut Out<'_, Narrow>) {
        let (rules, side) = (self.rules, self.side);
        let mut moved = self.state.boards[from];
        moved.apply(&rules.masks, side, action);
        if rules.is_in_check(from, &moved, side) {
            return;
        }
        if action.victim().is_some() && !rules.after_captures {
            if self.state.is_calm_beyond(from, from) {
                self.hand_out(action.across(from, from), out);
            }
            return;
        }
        let landing = rules.landing(side, action);
        for (to, entered) in self.state.boards.iter().enumerate().take(rules.boards) {
            if to != from && self.state.is_calm_beyond(from, to) && (landing & entered.occupied()).is_empty()
            {
                let (mut left, mut entered) = (moved, *entered);
                landing.into_iter().for_each(|square| entered.put(square, left.lift(square, &rules.masks)));
                if !rules.is_in_check(from, &left, side) && !rules.is_in_check(to, &entered, side) {
                    self.hand_out(action.across(from, to), out);
                }
            }
        }
    }

    /// Adds a legal move once for each kind that the mover can be after it.
    pub(super) fn hand_out(&self, action: Action, out: &mut Out<'_, Narrow>) {
        let board = &self.state.boards[action.origin().board()];
        for kind in self.rules.masks.outcomes(board, self.side, action).iter() {
            out.one(action.becoming(kind));
        }
    }
}
