//! The course of a turn: what each action changes, and which step follows it.

use motley_board::{Bits, Narrow, Side};

use super::second::Arrival;
use super::{Step, Transfer, TransferState};
use crate::board::{Board, Passer};
use crate::rulebook::Rulebook;
use crate::{Action, Form, Stage};

impl Transfer {
    /// Plays a legal action. A pass ends the turn, whatever is owed.
    #[inline(always)]
    pub(super) fn perform(&self, state: &mut TransferState, action: Action) {
        let (from, to) = (action.origin().board(), action.target().board());
        let passer = match state.step {
            Step::Move => {
                let arrival = self.make_move(state, action);
                if action != Action::PASS && self.finds_step(state, action, arrival) {
                    return;
                }
                arrival.passer.map(|passer| (to, passer))
            }
            Step::Second(arrival) => {
                if action != Action::PASS {
                    let unit = state.boards[from].lift(action.origin(), &self.masks);
                    state.boards[to].put(action.target(), unit);
                }
                arrival.passer.map(|passer| (arrival.board, passer))
            }
            Step::Return(kind) => {
                if action != Action::PASS {
                    state.boards[to].put(action.target(), kind.of(!state.turn.side));
                }
                None
            }
        };
        state.turn.end();
        state.step = Step::Move;
        self.find_threats(state);
        if let Some((board, passer)) = passer {
            self.admit_passer(state, board, passer);
        }
    }

    /// Makes a move on its own board, and then carries what has moved to the board of its target.
    #[inline(always)]
    fn make_move(&self, state: &mut TransferState, action: Action) -> Arrival {
        let (side, from, to) = (state.turn.side, action.origin().board(), action.target().board());
        let (masks, local, units) = (self.masks_on(from), action.across(0, 0), self.landing(side, action));
        let passer = masks.passer(state.boards[from].occupied(), side, local);
        match &self.worlds[from] {
            Some(world) if action.victim().is_some() => {
                state.boards[from] = world.after(&state.boards[from], side, local);
            }
            _ => state.boards[from].apply(masks, side, local),
        }
        for square in units.when(from != to) {
            let unit = state.boards[from].lift(square, masks);
            state.boards[to].put(square, unit);
        }
        state.boards.iter_mut().for_each(Board::clear_passers);
        state.turn.count_move(masks.is_irreversible(side, local));
        Arrival { board: to, units, passer: passer.filter(|&passer| self.is_watched(state, to, passer)) }
    }

    /// The squares on which a move leaves the units that make it.
    #[inline(always)]
    pub(super) fn landing(&self, side: Side, action: Action) -> Narrow {
        match action.form() {
            Form::Castle => {
                let wing = self.masks.wing(side, action.origin(), action.target());
                Narrow::of(wing.king_to) | Narrow::of(wing.rook_to)
            }
            Form::Shot => Narrow::of(action.origin()),
            _ => Narrow::of(action.target()),
        }
    }

    /// Takes the step that is owed after a move. Returns false if there is none, or if it has no action.
    #[inline(always)]
    fn finds_step(&self, state: &mut TransferState, action: Action, arrival: Arrival) -> bool {
        let returning = || self.returns.as_ref()?.gives[action.victim()?.index()];
        state.step = match returning() {
            Some(kind) => Step::Return(kind),
            None if self.second_unit => Step::Second(arrival),
            None => return false,
        };
        self.find_threats(state);
        self.count(state, &mut Vec::new()) > 0
    }

    #[inline(always)]
    pub(super) fn find_threats(&self, state: &mut TransferState) {
        state.checks = 0;
        for index in 0..self.boards {
            let (guard, in_check) = self.threats(index, &state.boards[index], state.turn.side);
            state.guards[index] = guard;
            state.checks |= u8::from(in_check) << index;
        }
    }

    /// Whether an enemy that takes en passant aims at the square that was passed.
    pub(super) fn is_watched(&self, state: &TransferState, index: usize, passer: Passer) -> bool {
        let (masks, board) = (self.masks_on(index), &state.boards[index]);
        let aiming = masks.aiming_at(board, passer.passed, !board.unit(passer.stands).side());
        aiming.into_iter().any(|square| masks.of(board.unit(square)).en_passant)
    }

    /// Adds a passer unless it makes no difference to the legal actions, since it would then hide a repetition.
    pub(super) fn admit_passer(&self, state: &mut TransferState, board: usize, passer: Passer) {
        if state.boards[board].occupied().contains(passer.passed) {
            return;
        }
        let (mut without, mut with) = (Vec::new(), Vec::new());
        self.list(state, Stage::All, &mut without);
        state.boards[board].add_passer(passer);
        self.list(state, Stage::All, &mut with);
        if with == without {
            state.boards[board].clear_passers();
        }
    }
}
