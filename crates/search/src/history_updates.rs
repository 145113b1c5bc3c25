//! What a node teaches the history about its own actions, and about the one that led to it.

use motley_game::Action;

use crate::parameters;
use crate::worker::Worker;

/// Two static evaluations in a row count the right to move twice.
const TWO_TEMPI: i32 = 20;

impl Worker<'_> {
    /// Credits the action that has beaten beta by `surplus`, and blames those tried before it.
    pub(crate) fn update_history_at_cutoff(
        &mut self,
        depth: i32,
        action: Action,
        surplus: i32,
        first_tried: usize,
    ) {
        let depth = depth + i32::from(surplus > parameters::clear_cutoff());
        let bonus = (parameters::cutoff_per_depth() * depth - parameters::cutoff_per_depth() / 2)
            .min(parameters::largest_cutoff());
        let context = self.context();
        self.history.reward(&context, action, bonus);
        for &other in self.tried[first_tried..].iter().filter(|other| other.is_noisy() || !action.is_noisy())
        {
            self.history.reward(&context, other, -bonus * parameters::blame() / 100);
        }
        let frame = &mut self.frames[self.ply];
        frame.cutoffs += 1;
        if !action.is_noisy() {
            frame.killer = Some(action);
        }
    }

    /// No action here has beaten alpha.
    pub(crate) fn update_history_at_fail_low(&mut self, depth: i32) {
        self.reward_last_move(
            (parameters::unanswered_per_depth() * depth).min(parameters::largest_unanswered()),
        );
    }

    /// A quiet move that has raised the static evaluation is likely to be good elsewhere too.
    pub(crate) fn update_history_by_evaluation(&mut self) {
        if let (Some(before), Some(now)) = (self.frames[self.ply - 1].evaluation, self.frame().evaluation) {
            let (rise, largest) = (TWO_TEMPI - now - before, parameters::largest_rise());
            self.reward_last_move((parameters::rise_per_centipawn() * rise).clamp(-largest, largest));
        }
    }

    /// Credits the move that led here, if it was a quiet one of the opponent's.
    fn reward_last_move(&mut self, bonus: i32) {
        let (parent, now) = (&self.frames[self.ply - 1], self.frame());
        let last = self.game.history().last().filter(|last| now.arrival.is_some() && !last.is_noisy());
        if let Some(&last) = last.filter(|_| parent.node.side != now.node.side) {
            self.history.reward(&self.context_at(self.ply - 1), last, bonus);
        }
    }
}
