//! The fast path: fixed powers on up to 64 squares, with one king a side that has to be mated, and no mechanic.

use motley_board::{Bits, Narrow, Unit};

use super::Rulebook;
use crate::board::Board;
use crate::masks::{Masks, PAWN, Stalemate, UnitMasks};
use crate::movegen::{Generator, Guard};
use crate::text::Setup;
use crate::turn::Turn;
use crate::{Action, Node, PositionError, Stage, validate};

/// `PLAIN` is the generator's parameter.
pub(crate) struct Plain<const PLAIN: bool>(pub(crate) Masks<Narrow>);

#[derive(Clone, Copy)]
pub(crate) struct PlainState {
    pub(crate) board: Board<Narrow>,
    guard: Guard<Narrow>,
    pub(crate) turn: Turn,
}

impl Masks<Narrow> {
    /// Whether the generator can play the game without the table of moves.
    pub(crate) fn suit_the_generator(&self) -> bool {
        let has_one_king = self.king_counts.0 == [1..=1, 1..=1]
            && self.royals.0.iter().all(|kinds| kinds.iter().count() == 1);
        self.check
            && has_one_king
            && !self.has_goal()
            && !self.has_limits
            && self.stalemate != Stalemate::Pass
    }

    /// Whether they also keep the promises of its parameter `PLAIN`.
    pub(crate) fn are_plain(&self) -> bool {
        let is_simple = |(index, unit): (usize, &UnitMasks<Narrow>)| {
            Unit::new(index).kind() == PAWN || unit.promotion_zone.is_empty() && !unit.en_passant
        };
        self.is_straight && self.pawns.is_some() && self.units.iter().enumerate().all(is_simple)
    }
}

impl<const PLAIN: bool> Plain<PLAIN> {
    #[inline(always)]
    fn generator<'a>(&'a self, state: &'a PlainState) -> Generator<'a, Narrow, PLAIN> {
        let PlainState { board, guard, turn } = state;
        Generator { masks: &self.0, board, side: turn.side, guard }
    }

    /// The state of a board on which the mover has a king.
    pub(crate) fn arranged(&self, board: Board<Narrow>, turn: Turn) -> PlainState {
        let given = PlainState {
            board,
            guard: Guard::new::<PLAIN>(&self.0, &board, board.occupied(), turn.side),
            turn,
        };
        let mut state = given;
        state.board.retain_passers(|passer| self.generator(&given).is_affected_by(passer));
        state
    }
}

impl<const PLAIN: bool> Rulebook for Plain<PLAIN> {
    type Bits = Narrow;
    type State = PlainState;

    #[inline(always)]
    fn masks(&self) -> &Masks<Narrow> {
        &self.0
    }

    #[inline(always)]
    fn boards<'a>(&self, state: &'a PlainState) -> &'a [Board<Narrow>] {
        std::slice::from_ref(&state.board)
    }

    #[inline(always)]
    fn turn(state: &PlainState) -> &Turn {
        &state.turn
    }

    fn state(&self, setup: Setup<Narrow>) -> Result<PlainState, PositionError> {
        let Setup { boards, turn, fields } = setup;
        fields.finish()?;
        validate::units(&self.0, &boards)?;
        validate::waiting_king(turn.side, self.0.is_in_check(&boards[0], !turn.side))?;
        Ok(self.arranged(boards[0], turn))
    }

    #[inline(always)]
    fn node(&self, state: &PlainState) -> Node {
        state.turn.node(state.board.key(), state.guard.checkers.any())
    }

    #[inline(always)]
    fn list(&self, state: &PlainState, stage: Stage, actions: &mut Vec<Action>) {
        self.generator(state).list(stage, actions);
    }

    #[inline(always)]
    fn count(&self, state: &PlainState, _: &mut Vec<Action>) -> usize {
        self.generator(state).count() as usize
    }

    #[inline(always)]
    fn play(&self, before: &PlainState, action: Action, state: &mut PlainState) {
        let (masks, side) = (&self.0, before.turn.side);
        (state.board, state.turn) = (before.board, before.turn);
        state.board.apply(masks, side, action);
        state.board.clear_passers();
        state.turn.count_move(masks.is_irreversible(side, action));
        state.turn.end();
        state.guard = Guard::new::<PLAIN>(masks, &state.board, state.board.occupied(), !side);
        // Only a pawn beside the target could take en passant. That is rare, so it is asked first.
        let target = Narrow::of(action.target());
        if (!PLAIN || ((target.shift(1) | target.shift(-1)) & before.board.like(PAWN.of(!side))).any())
            && let Some(passer) = masks.passer(state.board.occupied(), side, action)
            && self.generator(state).is_affected_by(passer)
        {
            state.board.add_passer(passer);
        }
    }
}
