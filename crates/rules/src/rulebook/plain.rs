//! The fast path: leapers, sliders and orthodox pawns on up to 64 squares, with one king a side and no mechanic.

use motley_board::{Bits, Narrow};

use super::Rulebook;
use crate::board::Board;
use crate::masks::{Masks, PAWN};
use crate::movegen::{Generator, Guard, Powers};
use crate::text::Setup;
use crate::turn::Turn;
use crate::{Action, Node, PositionError, Stage, validate};

pub(crate) struct Plain(Masks<Narrow>);

#[derive(Clone, Copy)]
pub(crate) struct PlainState {
    board: Board<Narrow>,
    guard: Guard<Narrow>,
    turn: Turn,
}

impl Plain {
    /// Whether these masks keep the promises of the generator's `PLAIN` parameter.
    pub(crate) fn suits(masks: &Masks<Narrow>) -> bool {
        let is_simple = |(index, unit): (usize, &crate::masks::UnitMasks<Narrow>)| {
            let is_pawn = motley_board::Unit::new(index).kind() == PAWN;
            unit.pattern.is_plain() && (is_pawn || unit.promotion_zone.is_empty() && !unit.en_passant)
        };
        let mates = masks.check && masks.vital.is_empty() && masks.royal.0.iter().all(Option::is_some);
        mates && masks.pawns.is_some() && masks.units.iter().enumerate().all(is_simple)
    }

    pub(crate) fn new(masks: Masks<Narrow>) -> Plain {
        Plain(masks)
    }

    #[inline(always)]
    fn generator<'a>(&'a self, state: &'a PlainState) -> Generator<'a, Narrow, true> {
        let PlainState { board, guard, turn } = state;
        Generator { masks: &self.0, board, side: turn.side, guard, powers: &Powers::PRINTED }
    }
}

impl Rulebook for Plain {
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
        validate::units(&self.0, &boards, 1)?;
        validate::waiting_king(&self.0, &boards, turn.side)?;
        let read =
            PlainState { board: boards[0], guard: Guard::new::<true>(&self.0, &boards[0], turn.side), turn };
        let mut state = read;
        state.board.retain_passers(|passer| self.generator(&read).is_affected_by(passer));
        Ok(state)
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
        state.guard = Guard::new::<true>(masks, &state.board, !side);
        // Only a pawn beside the target could take en passant. That is rare, so it is asked first.
        let target = Narrow::of(action.target());
        if ((target.shift(1) | target.shift(-1)) & before.board.kind(PAWN) & before.board.side(!side)).any()
            && let Some(passer) = masks.passer(&state.board, side, action)
            && self.generator(state).is_affected_by(passer)
        {
            state.board.add_passer(passer);
        }
    }
}
