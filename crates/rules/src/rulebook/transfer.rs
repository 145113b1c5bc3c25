//! Several boards: a unit that steps drops through to the same square of another, and one that captures stays.

use motley_board::{Bits, Narrow, Side};
use serde::Deserialize;

use super::{Rulebook, count_listed};
use crate::board::{Board, scramble};
use crate::masks::Masks;
use crate::movegen::{Generator, Guard};
use crate::text::Setup;
use crate::turn::Turn;
use crate::{Action, Form, Node, PositionError, Stage, validate};

const MOST_BOARDS: usize = 3;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TransferSettings {
    pub(crate) boards: usize,
}

pub(crate) struct Transfer {
    masks: Masks<Narrow>,
    boards: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct TransferState {
    boards: [Board<Narrow>; MOST_BOARDS],
    turn: Turn,
    in_check: bool,
}

impl Transfer {
    pub(crate) fn new(masks: Masks<Narrow>, settings: TransferSettings) -> Result<Transfer, String> {
        if !(2..=MOST_BOARDS).contains(&settings.boards) {
            return Err(format!("units can transfer between 2 or {MOST_BOARDS} boards"));
        }
        if !masks.suit_the_generator() {
            return Err(
                "transfers need one king a side, which has to be mated, and no limits on captures".to_owned()
            );
        }
        Ok(Transfer { masks, boards: settings.boards })
    }

    fn is_in_check(&self, state: &TransferState, side: Side) -> bool {
        self.boards(state).iter().any(|board| self.masks.is_in_check(board, side))
    }

    /// Makes a move on its own board, and then carries what has moved to the board of its target.
    fn apply(&self, state: &mut TransferState, action: Action) {
        let (side, from, to) = (state.turn.side, action.origin().board(), action.target().board());
        state.boards[from].apply(&self.masks, side, action);
        for square in self.landing(side, action).when(from != to) {
            let unit = state.boards[from].lift(square, &self.masks);
            state.boards[to].put(square, unit);
        }
    }

    /// The squares on which a move puts units.
    fn landing(&self, side: Side, action: Action) -> Narrow {
        if action.form() != Form::Castle {
            return Narrow::of(action.target());
        }
        let wing = self.masks.wing(side, action.origin(), action.target());
        Narrow::of(wing.king_to) | Narrow::of(wing.rook_to)
    }

    /// Whether the mover's king is safe after a move and its transfer.
    fn is_safe(&self, state: &TransferState, action: Action) -> bool {
        let mut next = *state;
        self.apply(&mut next, action);
        !self.is_in_check(&next, state.turn.side)
    }

    /// Appends the actions that start on one board. The generator has tested check there, before the transfer.
    fn list_from(&self, state: &TransferState, from: usize, stage: Stage, actions: &mut Vec<Action>) {
        let (board, side) = (&state.boards[from], state.turn.side);
        let guard = Guard::new::<false>(&self.masks, board, board.occupied(), side);
        // An arriving unit can expose its own king only by becoming a screen.
        let doubtful =
            if state.in_check || !self.masks.is_straight { Narrow::ALL } else { guard.bound | guard.king };
        let generator = Generator::<_, false> { masks: &self.masks, board, side, guard: &guard };
        generator.each(stage, &mut |action| {
            let landing = self.landing(side, action);
            for (to, other) in self.boards(state).iter().enumerate() {
                let arrives = if action.victim().is_some() {
                    to == from
                } else {
                    to != from && (landing & other.occupied()).is_empty()
                };
                let action = action.across(from, to);
                if arrives && (!doubtful.contains(action.origin()) || self.is_safe(state, action)) {
                    actions.push(action);
                }
            }
        });
    }

    /// Forgets the en passant chances that cannot be used.
    fn drop_idle_passers(&self, state: &mut TransferState) {
        for index in 0..self.boards {
            if state.boards[index].has_passers() {
                let (before, mut captures) = (*state, Vec::new());
                let board = &before.boards[index];
                let guard = Guard::new::<false>(&self.masks, board, board.occupied(), state.turn.side);
                let side = state.turn.side;
                let generator = Generator::<_, false> { masks: &self.masks, board, side, guard: &guard };
                state.boards[index].retain_passers(|passer| generator.is_affected_by(passer));
                if state.in_check && state.boards[index].has_passers() {
                    self.list_from(&before, index, Stage::Forcing, &mut captures);
                    state.boards[index]
                        .retain_passers(|_| captures.iter().any(|action| action.form() == Form::EnPassant));
                }
            }
        }
    }
}

impl Rulebook for Transfer {
    type Bits = Narrow;
    type State = TransferState;

    fn masks(&self) -> &Masks<Narrow> {
        &self.masks
    }

    fn boards<'a>(&self, state: &'a TransferState) -> &'a [Board<Narrow>] {
        &state.boards[..self.boards]
    }

    fn turn(state: &TransferState) -> &Turn {
        &state.turn
    }

    fn state(&self, setup: Setup<Narrow>) -> Result<TransferState, PositionError> {
        let Setup { boards, turn, fields } = setup;
        fields.finish()?;
        validate::units(&self.masks, &boards)?;
        validate::waiting_king(
            turn.side,
            boards.iter().any(|board| self.masks.is_in_check(board, !turn.side)),
        )?;
        let boards = std::array::from_fn(|index| boards.get(index).copied().unwrap_or_else(Board::empty));
        let mut state = TransferState { boards, turn, in_check: false };
        state.in_check = self.is_in_check(&state, turn.side);
        self.drop_idle_passers(&mut state);
        Ok(state)
    }

    fn node(&self, state: &TransferState) -> Node {
        let key = self.boards(state).iter().fold(0, |key, board| scramble(key) ^ board.key());
        state.turn.node(key, state.in_check)
    }

    fn list(&self, state: &TransferState, stage: Stage, actions: &mut Vec<Action>) {
        for from in 0..self.boards {
            self.list_from(state, from, stage, actions);
        }
    }

    fn count(&self, state: &TransferState, scratch: &mut Vec<Action>) -> usize {
        count_listed(self, state, scratch)
    }

    fn play(&self, before: &TransferState, action: Action, state: &mut TransferState) {
        let side = before.turn.side;
        state.boards[..self.boards].copy_from_slice(self.boards(before));
        state.turn = before.turn;
        self.apply(state, action);
        state.boards.iter_mut().for_each(Board::clear_passers);
        if let Some(passer) =
            self.masks.passer(before.boards[action.origin().board()].occupied(), side, action)
        {
            state.boards[action.target().board()].add_passer(passer);
        }
        state.turn.count_move(self.masks.is_irreversible(side, action));
        state.turn.end();
        state.in_check = self.is_in_check(state, !side);
        self.drop_idle_passers(state);
    }
}
