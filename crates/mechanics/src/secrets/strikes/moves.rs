//! The moves of both games, and what they lead to.

use std::cmp::Ordering;

use motley_board::{Bits, PieceType, PieceTypes, Side, Square, Wide};
use motley_game::{Action, Form, Stage};
use motley_rules::masks::PAWN;
use motley_rules::movegen::{CheckInfo, Generator};

use super::{Contest, Shuttle, Strikes};

/// A piece may go between the same two squares on so many turns in a row.
pub(super) const MOST_SHUTTLES: u8 = 3;

impl Strikes {
    #[inline(always)]
    fn generator<'a>(&'a self, state: &'a Contest) -> Generator<'a, Wide, false> {
        Generator {
            masks: &self.masks,
            board: &state.board,
            side: state.turn.side,
            check_info: &state.check_info,
        }
    }

    /// Calls `found` with each legal action of a stage.
    #[inline(always)]
    pub(super) fn each(&self, state: &Contest, stage: Stage, mut found: impl FnMut(Action)) {
        if state.placed < self.muster.length() {
            self.muster
                .placements(&state.board, state.placed)
                .filter(|&action| stage.admits(action))
                .for_each(found);
        } else if let Some(square) = state.arrival {
            let piece_type = state.board.piece(square).piece_type();
            let changes = self
                .offers(state, piece_type)
                .iter()
                .map(|new| Action::of(Form::Change, piece_type).becoming(new).to(square));
            changes
                .chain((piece_type != PAWN).then_some(Action::PASS))
                .filter(|&action| stage.admits(action))
                .for_each(found);
        } else {
            self.generator(state).each(stage, &mut |action| {
                if self.admits(state, action) {
                    found(action);
                }
            });
        }
    }

    /// The tests that are left for a move that would be safe as an ordinary step or capture.
    #[inline(always)]
    fn admits(&self, state: &Contest, action: Action) -> bool {
        let (side, mover, shuttle) = (state.turn.side, action.mover(), state.shuttles[state.turn.side]);
        match action.victim() {
            Some(victim) if self.is_piece(victim) != self.is_piece(mover) => false,
            Some(_) if self.is_piece(mover) => self.is_safe_strike(state, action.origin(), action.target()),
            _ if mover == PAWN => {
                !self.last_rank[side].contains(action.target()) || !self.offers(state, PAWN).is_empty()
            }
            _ => {
                shuttle.turns < MOST_SHUTTLES
                    || !self.is_piece(mover)
                    || (shuttle.to, shuttle.from) != (action.origin(), action.target())
            }
        }
    }

    fn is_safe_strike(&self, state: &Contest, from: Square, to: Square) -> bool {
        let (board, both) = (&state.board, Wide::of(from) | Wide::of(to));
        let (striker, defender) = (board.piece(from).piece_type(), board.piece(to).piece_type());
        let gone = match state.face_down.contains(to) || striker == defender {
            true => both,
            false if defender == self.muster.prize => board.piece_types(self.muster.piece_types),
            false => return true,
        };
        let is_safe = |king: Square| {
            self.masks.checkers::<false>(board, king, !state.turn.side, board.occupied() & !gone).is_empty()
        };
        state.check_info.king.into_iter().all(is_safe)
    }

    /// What a piece or a piece of the mover's can become on arriving.
    pub(super) fn offers(&self, state: &Contest, piece_type: PieceType) -> PieceTypes {
        let (board, side, flag) = (&state.board, state.turn.side, self.muster.prize);
        let is_lost = |piece_type: &PieceType| {
            board.like(piece_type.of(side)).count()
                < self.masks.of(piece_type.of(side)).at_start + self.muster.size(*piece_type)
        };
        let pieces = if state.chess.is_none() && !self.officers.contains(piece_type) {
            self.officers
        } else {
            PieceTypes::EMPTY
        };
        let strikers = if state.pieces.is_none() && !self.is_piece(piece_type) {
            self.muster.piece_types & !PieceTypes::from(flag)
        } else {
            PieceTypes::EMPTY
        };
        (pieces | strikers)
            .iter()
            .filter(is_lost)
            .filter(|_| piece_type != flag && !self.masks.is_royal(piece_type))
            .collect()
    }

    pub(super) fn perform(&self, action: Action, state: &mut Contest) {
        if let Some((side, square)) = self.muster.next(state.placed) {
            state.board.put(square, action.mover().of(side));
            state.placed += 1;
            let flags = state.board.piece_type(self.muster.prize).when(state.placed == self.muster.length());
            state.face_down = (state.face_down | Wide::of(square)) & !flags;
        } else if let Some(square) = state.arrival.take() {
            if let Some(piece_type) = action.promotion() {
                state.board.change(square, piece_type);
                state.turn_up(Wide::of(square));
                state.turn.quiet = 0;
            }
            state.turn.end();
        } else {
            self.make_move(action, state);
            if state.arrival.is_some() {
                return state.check_info = CheckInfo::NONE;
            }
            state.turn.end();
        }
        self.settle(state);
    }

    fn make_move(&self, action: Action, state: &mut Contest) {
        let (side, from, to, mover) = (state.turn.side, action.origin(), action.target(), action.mover());
        let last = std::mem::take(&mut state.shuttles[side]);
        if action.is(Form::Capture) && self.is_piece(mover) {
            self.strike(action, state);
        } else {
            self.masks.make(&mut state.board, side, action);
        }
        if action.is(Form::Step) && self.is_piece(mover) {
            let turns = if (last.to, last.from) == (from, to) { last.turns + 1 } else { 1 };
            state.shuttles[side] = Shuttle { from, to, turns };
            state.scouts |= Wide::of(from).when(self.distance(from, to) > 1) & state.face_down;
            for set in [&mut state.face_down, &mut state.scouts, &mut state.walkers] {
                *set ^= (Wide::of(from) | Wide::of(to)).when(set.contains(from));
            }
        }
        state.board.clear_ep_targets();
        self.masks
            .ep_target(state.board.occupied(), side, action)
            .map(|ep_target| state.board.add_ep_target(ep_target));
        state.turn.count_move(action.victim().is_some() || action.is(Form::Step) && mover == PAWN);
        let arrives = action.is_move()
            && (self.last_rank[side] & state.board.side(side)).contains(to)
            && !self.last_rank[side].contains(from);
        state.arrival = (arrives && !self.offers(state, mover).is_empty()).then_some(to);
    }

    fn strike(&self, action: Action, state: &mut Contest) {
        let (side, from, to) = (state.turn.side, action.origin(), action.target());
        let (striker, defender) = (action.mover(), state.board.piece(to).piece_type());
        state.turn_up(Wide::of(from) | Wide::of(to));
        match self.strength[striker.index()].cmp(&self.strength[defender.index()]) {
            _ if defender == self.muster.prize => self.end_pieces(side, state),
            Ordering::Equal => self.clear(Wide::of(from) | Wide::of(to), state),
            Ordering::Less if (striker, defender) != (self.spy, self.muster.army[0]) => {
                self.clear(Wide::of(from), state)
            }
            _ => self.masks.make(&mut state.board, side, action),
        }
    }

    fn clear(&self, squares: Wide, state: &mut Contest) {
        for square in squares {
            state.board.lift(square);
        }
        state.turn_up(squares);
        state.turn.quiet = 0;
    }

    fn end_pieces(&self, winner: Side, state: &mut Contest) {
        self.clear(state.board.piece_types(self.muster.piece_types), state);
        (state.pieces, state.shuttles) = (Some(winner.forward()), Default::default());
    }

    /// Works out all that follows at the start of a turn. A player with no move ends one game, or both.
    pub(super) fn settle(&self, state: &mut Contest) {
        let side = state.turn.side;
        state.check_info = CheckInfo::new::<false>(&self.masks, &state.board, state.board.occupied(), side);
        if state.board.has_ep_targets() {
            let before = *state;
            state.board.retain_ep_targets(|ep_target| self.generator(&before).is_affected_by(ep_target));
        }
        if state.is_over() || self.has_action(state) {
            return;
        }
        if state.chess.is_some() {
            return self.end_pieces(!side, state);
        }
        // A piece that could have moved as a scout is now known to be none.
        for square in state.face_down & state.board.side(side) {
            let mut trial = *state;
            trial.board.change(square, self.scout);
            state.walkers |= Wide::of(square).when(self.has_action(&trial));
        }
        state.chess = Some(if state.check_info.checkers.any() { -side.forward() } else { 0 });
        state.board.clear_ep_targets();
        self.clear(state.board.occupied() & !state.board.piece_types(self.muster.piece_types), state);
        self.settle(state);
    }

    fn has_action(&self, state: &Contest) -> bool {
        let (board, check_info, side) = (&state.board, &state.check_info, state.turn.side);
        let free = board.side(side)
            & !(check_info.pinned
                | check_info.king
                | board.piece_type(PAWN)
                | Wide::of(state.shuttles[side].to));
        let can_step = |from: Square| {
            (self.masks.of(board.piece(from)).pattern.steps(from, board.occupied()) & check_info.check_mask)
                .any()
        };
        let mut has_action = free.into_iter().any(can_step);
        if !has_action {
            self.each(state, Stage::All, |_| has_action = true);
        }
        has_action
    }
}

impl Contest {
    fn turn_up(&mut self, squares: Wide) {
        for set in [&mut self.face_down, &mut self.scouts, &mut self.walkers] {
            *set &= !squares;
        }
    }
}
