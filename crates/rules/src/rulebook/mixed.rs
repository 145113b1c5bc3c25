//! The general path: any units on one board, with any mechanics, and turns of any length.

use motley_board::Bits;

use super::{Rulebook, count_listed};
use crate::board::{Board, scramble};
use crate::masks::Masks;
use crate::mechanics::{At, Mix, Step, Words};
use crate::movegen::{Generator, Guard, Powers};
use crate::text::{Fields, Setup};
use crate::turn::Turn;
use crate::{Action, Form, Node, Outcome, PositionError, Scene, Stage, validate};

pub(crate) struct Mixed<B: Bits> {
    pub(crate) masks: Masks<B>,
    pub(crate) mix: Mix<B>,
}

#[derive(Clone, Copy)]
pub(crate) struct MixedState<B: Bits> {
    pub(crate) board: Board<B>,
    pub(crate) turn: Turn,
    /// The mechanics' own states.
    pub(crate) words: Words,
    // The rest follows from the above.
    pub(crate) guard: Guard<B>,
    pub(crate) step: Step,
    outcome: Option<Outcome>,
}

impl<B: Bits> Mixed<B> {
    #[inline(always)]
    fn at<'a>(&'a self, state: &'a MixedState<B>) -> At<'a, B> {
        At { rules: self, state }
    }

    #[inline(always)]
    pub(crate) fn powers(&self, state: &MixedState<B>) -> Powers<B> {
        let mut powers = Powers { en_passant: state.turn.moves == 0, ..Powers::PRINTED };
        self.mix.powers(self.at(state), &mut powers);
        powers
    }

    #[inline(always)]
    pub(crate) fn generator<'a>(
        &'a self,
        state: &'a MixedState<B>,
        powers: &'a Powers<B>,
    ) -> Generator<'a, B, false> {
        Generator {
            masks: &self.masks,
            board: &state.board,
            side: state.turn.side,
            guard: &state.guard,
            powers,
        }
    }

    fn has_action(&self, state: &MixedState<B>) -> bool {
        let mut found = false;
        self.mix.offer(self.at(state), &mut |_| found = true);
        found || state.step == Step::Move && count_moves(self, state) > 0
    }

    /// Makes the step that a mechanic still owes in this turn the next one, if it can be made.
    #[inline(always)]
    fn continue_turn(&self, state: &mut MixedState<B>) -> bool {
        let Some(step) = self.mix.owed(self.at(state)) else { return false };
        state.step = step;
        state.guard = Guard::new::<false>(&self.masks, &state.board, state.turn.side);
        self.has_action(state)
    }

    /// Works out the next step of a turn in which nobody has moved yet.
    #[inline(always)]
    fn prepare_turn(&self, state: &mut MixedState<B>) {
        state.guard = Guard::new::<false>(&self.masks, &state.board, state.turn.side);
        state.step = self.mix.owed(self.at(state)).unwrap_or(Step::Move);
    }

    fn drop_idle_passers(&self, state: &mut MixedState<B>) {
        let before = *state;
        state.board.retain_passers(|passer| self.generator(&before, &Powers::PRINTED).is_affected_by(passer));
    }

    fn validate(&self, state: &MixedState<B>) -> Result<(), PositionError> {
        if self.mix.is_setting_up(self.at(state)) {
            let mut actions = Vec::new();
            self.list(state, Stage::All, &mut actions);
            return actions.into_iter().try_for_each(|action| {
                let mut next = *state;
                self.play(state, action, &mut next);
                self.validate(&next)
            });
        }
        validate::units(&self.masks, &[state.board], 1)?;
        if state.outcome.is_none() && !self.mix.needs().exposes_kings {
            validate::waiting_king(&self.masks, &[state.board], state.turn.side)?;
        }
        Ok(())
    }
}

for_each_cpu! {
    fn count_moves<B: Bits>(rules: &Mixed<B>, state: &MixedState<B>) -> usize {
        rules.generator(state, &rules.powers(state)).count() as usize
    }
}

impl<B: Bits> Rulebook for Mixed<B> {
    type Bits = B;
    type State = MixedState<B>;

    #[inline(always)]
    fn masks(&self) -> &Masks<B> {
        &self.masks
    }

    #[inline(always)]
    fn boards<'a>(&self, state: &'a MixedState<B>) -> &'a [Board<B>] {
        std::slice::from_ref(&state.board)
    }

    #[inline(always)]
    fn turn(state: &MixedState<B>) -> &Turn {
        &state.turn
    }

    fn state(&self, setup: Setup<B>) -> Result<MixedState<B>, PositionError> {
        let Setup { boards, turn, mut fields } = setup;
        let (board, outcome) = (boards[0], self.masks.goal(&boards[0]));
        let mut state = MixedState {
            board,
            turn,
            words: Words::default(),
            guard: Guard::NONE,
            step: Step::Move,
            outcome,
        };
        self.prepare_turn(&mut state);
        if turn.moves == 0 {
            self.drop_idle_passers(&mut state);
        }
        state.words = self.mix.read(self.at(&state), &mut fields)?;
        fields.finish()?;
        self.prepare_turn(&mut state);
        self.validate(&state)?;
        if turn.moves > 0 && (outcome.is_some() || !self.continue_turn(&mut state)) {
            return Err(PositionError::new(format!("after moved={} the turn would be over", turn.moves)));
        }
        Ok(state)
    }

    #[inline(always)]
    fn node(&self, state: &MixedState<B>) -> Node {
        let words = &state.words[..self.mix.words()];
        let key = words.iter().fold(state.board.key(), |key, &word| scramble(key ^ word));
        let node = state.turn.node(key, state.guard.checkers.any());
        let turn_start = node.turn_start && !self.mix.has_begun_turn(self.at(state));
        Node { chance: state.step == Step::Roll, turn_start, outcome: state.outcome, ..node }
    }

    fn list(&self, state: &MixedState<B>, stage: Stage, actions: &mut Vec<Action>) {
        if state.outcome.is_some() {
            return;
        }
        if state.step == Step::Move {
            self.generator(state, &self.powers(state)).list(stage, actions);
        }
        self.mix.offer(self.at(state), &mut |action| actions.extend(stage.admits(action).then_some(action)));
    }

    #[inline(always)]
    fn count(&self, state: &MixedState<B>, scratch: &mut Vec<Action>) -> usize {
        if state.step != Step::Move || state.outcome.is_some() {
            return count_listed(self, state, scratch);
        }
        let mut count = count_moves(self, state);
        self.mix.offer(self.at(state), &mut |_| count += 1);
        count
    }

    #[inline(always)]
    fn play(&self, before: &MixedState<B>, action: Action, state: &mut MixedState<B>) {
        let (masks, side) = (&self.masks, before.turn.side);
        (state.board, state.turn, state.words) = (before.board, before.turn, before.words);
        state.board.apply(masks, side, action);
        self.mix.edit(self.at(before), action, &mut state.words, &mut state.board);
        if action.form() != Form::Roll {
            if before.turn.moves == 0 {
                state.board.clear_passers();
            }
            if let Some(passer) = masks.passer(&state.board, side, action) {
                state.board.add_passer(passer);
            }
            state.turn.count_move(masks.is_irreversible(side, action));
        }
        state.outcome = masks.goal(&state.board);
        if state.turn.moves == 0 {
            self.prepare_turn(state);
        } else if state.outcome.is_some() || !self.continue_turn(state) {
            state.turn.end();
            self.mix.end_turn(&mut state.words);
            self.prepare_turn(state);
            if state.board.has_passers() {
                self.drop_idle_passers(state);
            }
        }
    }

    fn fields(&self, state: &MixedState<B>) -> Fields {
        self.mix.write(self.at(state))
    }

    fn weight(&self, state: &MixedState<B>, outcome: Action) -> u32 {
        self.mix.weight(self.at(state), outcome)
    }

    fn decorate(&self, state: &MixedState<B>, scene: &mut Scene) {
        self.mix.decorate(self.at(state), scene);
    }
}
