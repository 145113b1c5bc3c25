//! The course of a turn: what each action changes, and which step follows it.

use motley_board::{Bits, Piece, Side};
use motley_game::{Action, Form, Stage};
use motley_rules::board::{Board, EpTarget};
use motley_rules::rulebook::Rulebook;

use super::second::Arrival;
use super::{Step, Transfer, TransferState};

impl<B: Bits> Transfer<B> {
    /// Plays a legal action. A pass ends the turn, whatever is owed.
    #[inline(always)]
    pub(super) fn perform(&self, state: &mut TransferState<B>, action: Action) {
        let (from, to) = (B::board_of(action.origin()), B::board_of(action.target()));
        let ep_target = match state.step {
            Step::Move => {
                let arrival = self.make_move(state, action);
                if action != Action::PASS && self.finds_step(state, action, arrival) {
                    return;
                }
                arrival.ep_target.map(|ep_target| (to, ep_target))
            }
            Step::Second(arrival) => {
                if action != Action::PASS {
                    let piece = state.boards[from].lift(action.origin());
                    state.boards[to].put(action.target(), piece);
                }
                arrival.ep_target.map(|ep_target| (arrival.board, ep_target))
            }
            Step::Return(piece_type) => {
                if action != Action::PASS {
                    state.boards[to].put(action.target(), piece_type.of(!state.turn.side));
                }
                None
            }
        };
        state.turn.end();
        state.step = Step::Move;
        self.find_threats(state);
        if let Some((board, ep_target)) = ep_target {
            self.admit_ep_target(state, board, ep_target);
        }
    }

    /// Makes a move on its own board, and then carries what has moved to the board of its target.
    #[inline(always)]
    fn make_move(&self, state: &mut TransferState<B>, action: Action) -> Arrival<B> {
        let (side, from, to) = (state.turn.side, B::board_of(action.origin()), B::board_of(action.target()));
        let (masks, local, pieces) =
            (self.masks_on(from), action.across::<B>(0, 0), self.landing(side, action));
        let ep_target = masks.ep_target(state.boards[from].occupied(), side, local);
        let mut is_irreversible = masks.is_irreversible(side, local);
        match &self.worlds[from] {
            Some(world) if action.victim().is_some() || self.shared.is_some() => {
                let after = world.after(&state.position(from), local);
                (state.boards[from], state.words, is_irreversible) =
                    (after.board, after.words, after.turn.quiet == 0);
            }
            _ => masks.make(&mut state.boards[from], side, local),
        }
        for square in pieces.when(from != to) {
            let piece = state.boards[from].lift(square);
            state.boards[to].put(square, piece);
        }
        state.boards.iter_mut().for_each(Board::clear_ep_targets);
        state.turn.count_move(is_irreversible);
        Arrival {
            board: to,
            pieces,
            ep_target: ep_target.filter(|&ep_target| self.is_watched(state, to, ep_target)),
        }
    }

    /// The squares on which a move leaves the pieces that make it.
    #[inline(always)]
    pub(super) fn landing(&self, side: Side, action: Action) -> B {
        match action.form() {
            Form::Castle => {
                let wing = self.masks.wing(side, action.origin(), action.target());
                B::of(wing.king_to) | B::of(wing.rook_to)
            }
            Form::Shot => B::of(action.origin()),
            _ => B::of(action.target()),
        }
    }

    /// Takes the step that is owed after a move. Returns false if there is none, or if it has no action.
    #[inline(always)]
    fn finds_step(&self, state: &mut TransferState<B>, action: Action, arrival: Arrival<B>) -> bool {
        let returning =
            || self.returns.as_ref()?.returns.piece(state.turn.side, action.victim()).map(Piece::piece_type);
        state.step = match returning() {
            Some(piece_type) => Step::Return(piece_type),
            None if self.second_piece => Step::Second(arrival),
            None => return false,
        };
        self.find_threats(state);
        self.count(state, &mut Vec::new()) > 0
    }

    #[inline(always)]
    pub(super) fn find_threats(&self, state: &mut TransferState<B>) {
        state.checks = 0;
        for index in 0..self.boards {
            let (check_info, in_check) = self.threats(index, &state.boards[index], state.turn.side);
            state.guards[index] = check_info;
            state.checks |= u8::from(in_check) << index;
        }
    }

    /// Whether an enemy that takes en passant aims at the square that was passed.
    pub(super) fn is_watched(&self, state: &TransferState<B>, index: usize, ep_target: EpTarget) -> bool {
        let (masks, board) = (self.masks_on(index), &state.boards[index]);
        let aiming = masks.aiming_at(board, ep_target.passed, !board.piece(ep_target.stands).side());
        aiming.into_iter().any(|square| masks.of(board.piece(square)).en_passant)
    }

    /// Adds an en passant target unless it makes no difference to the legal actions, since it would then hide a
    /// repetition.
    pub(super) fn admit_ep_target(&self, state: &mut TransferState<B>, board: usize, ep_target: EpTarget) {
        if state.boards[board].occupied().contains(ep_target.passed) {
            return;
        }
        let (mut without, mut with) = (Vec::new(), Vec::new());
        self.list(state, Stage::All, &mut without);
        state.boards[board].add_ep_target(ep_target);
        self.list(state, Stage::All, &mut with);
        if with == without {
            state.boards[board].clear_ep_targets();
        }
    }
}
