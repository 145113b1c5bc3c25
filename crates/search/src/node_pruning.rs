//! Settles a node without trying all of its actions, where its static evaluation is far outside the window. Each rule that
//! can be wrong asks for the assumption that it needs.

use crate::alpha_beta::Visit;
use crate::parameters;
use crate::picker::Picker;
use crate::score::is_decisive;
use crate::tt::{Bound, Entry};
use crate::worker::{NodeType, Window, Worker};

/// ProbCut searches so many turns less deeply.
const PROBCUT_REDUCTION: i32 = 4;

impl Worker<'_> {
    /// A score for the node, if one of the rules below gives one. After a roll of the dice, only the likeliest few
    /// actions are tried.
    #[inline]
    pub(crate) fn prune_node(&mut self, visit: &Visit, plain_evaluation: Option<i32>) -> Option<i32> {
        let (node, Window { alpha, beta }) = (self.frame().node, visit.window);
        if visit.depth > 1 && self.follows_roll() {
            return self.search_likeliest(visit);
        }
        let evaluation = self
            .frame()
            .evaluation
            .filter(|_| visit.node_type != NodeType::Pv && node.turn_start && !node.choosing)?;
        if is_decisive(beta) || is_decisive(alpha) || self.evaluator.is_blind_to_race() {
            return None;
        }
        let better_guess = visit.entry.filter(|entry| entry.settles(evaluation) && !is_decisive(entry.score));
        let guess = better_guess.map_or(evaluation, |entry| entry.score);
        // Where quiet actions can gain much, or having to move can hurt, only a wide lead is trusted.
        if !self.assumptions.null_move_is_sound || !self.assumptions.quiet_gains_little {
            return reverse_futility(visit, guess, parameters::doubtful_futility_margin());
        }
        reverse_futility(visit, guess, parameters::reverse_futility_margin())
            .or_else(|| remembered_probcut(visit))
            .or_else(|| self.razor(visit, guess))
            .or_else(|| self.null_move(visit, evaluation, guess))
            .or_else(|| self.probcut(visit, evaluation, plain_evaluation?))
    }

    /// Razoring: far below alpha and near the horizon, only a noisy action could help.
    #[inline]
    fn razor(&mut self, visit: &Visit, guess: i32) -> Option<i32> {
        let margin =
            parameters::razor_margin() + parameters::razor_margin_per_depth() * visit.depth * visit.depth;
        (guess + margin < visit.window.alpha && !self.has_sharp_quiets)
            .then(|| self.start_quiescence(visit.window, NodeType::All))
            .filter(|&score| score <= visit.window.alpha)
    }

    /// Null-move pruning: a player who would stay above beta even after passing surely has an action that does.
    #[inline]
    fn null_move(&mut self, visit: &Visit, evaluation: i32, guess: i32) -> Option<i32> {
        let (frame, beta, depth) = (self.frame(), visit.window.beta, visit.depth);
        // With only pawns, or straight after a pass, having to move may be the whole problem.
        if depth < parameters::null_depth()
            || guess < beta
            || evaluation < beta + parameters::null_margin() - parameters::null_margin_per_depth() * depth
            || self.is_stopped
            || frame.arrival.is_none()
            || self.ply < self.first_null_ply
            || !self.evaluator.has_pieces(frame.node.side)
        {
            return None;
        }
        let reduction =
            parameters::null_reduction() + depth / 3 + ((guess - beta) / parameters::null_surplus()).min(3);
        self.play_null();
        let score = self.as_parent(Window::above(beta - 1), |worker, window| {
            worker.search(depth - reduction, window, NodeType::All)
        });
        self.take_back();
        let holds = score >= beta
            && (depth < parameters::null_verified_depth() || self.verifies(depth - reduction, beta));
        holds.then_some(if is_decisive(score) { beta } else { score })
    }

    /// Whether a real action reaches beta too, in a search that starts without null moves. That finds out zugzwang.
    fn verifies(&mut self, depth: i32, beta: i32) -> bool {
        if self.first_null_ply > 0 {
            return true;
        }
        self.first_null_ply = self.ply + 1 + 3 * depth.max(0) as usize / 4;
        let score = self.search(depth, Window::above(beta - 1), NodeType::Cut);
        self.first_null_ply = 0;
        score >= beta
    }

    /// ProbCut: a capture that beats beta by a margin in a shallow search would beat beta in the full one.
    fn probcut(&mut self, visit: &Visit, evaluation: i32, plain_evaluation: i32) -> Option<i32> {
        let (bar, depth) =
            (visit.window.beta + parameters::probcut_margin(), visit.depth - PROBCUT_REDUCTION);
        let is_known_below = visit.entry.is_some_and(|entry| entry.depth > depth && entry.score < bar);
        if visit.depth < parameters::probcut_depth()
            || is_known_below
            || is_decisive(bar)
            || !self.assumptions.see_is_sound
        {
            return None;
        }
        let (mut picker, window, mut found) =
            (Picker::good_noisy(self, visit.tt_move()), Window::above(bar - 1), None);
        while let Some(action) = picker.next(self).filter(|_| !self.is_stopped) {
            if !self.see_ge(action, bar - evaluation) {
                continue;
            }
            // Most captures fail even at the horizon.
            let mut score = self.try_action(action, 1, None, window, NodeType::Cut);
            if score >= bar && depth > 0 {
                score = self.try_action(action, depth + 1, None, window, NodeType::Cut);
            }
            if score >= bar && !self.is_stopped {
                found = Some((action, score));
                break;
            }
        }
        picker.finish(self);
        let (action, score) = found?;
        let entry = Entry {
            action: Some(action),
            score,
            evaluation: plain_evaluation,
            depth: depth + 1,
            bound: Bound::Lower,
            was_pv: visit.was_pv(),
        };
        self.shared.tt.store(self.frame().node.key, self.frame().turns, entry);
        Some(if is_decisive(score) { score } else { score - parameters::probcut_margin() })
    }
}

/// ProbCut without a search, where the table remembers that a shallow one has beaten beta by far.
#[inline]
fn remembered_probcut(visit: &Visit) -> Option<i32> {
    let (entry, bar) = (visit.entry?, visit.window.beta + parameters::remembered_probcut_margin());
    let is_deep_enough = entry.depth >= (visit.depth - PROBCUT_REDUCTION).max(1);
    (is_deep_enough && entry.score >= bar && entry.settles(bar) && !is_decisive(entry.score)).then_some(bar)
}

/// Reverse futility: a node that is far enough above beta for its depth will stay there.
#[inline]
fn reverse_futility(visit: &Visit, guess: i32, margin_per_depth: i32) -> Option<i32> {
    let margin = margin_per_depth * (visit.depth - i32::from(visit.improving)).max(0)
        + parameters::reverse_futility_lead();
    (visit.depth <= parameters::reverse_futility_depth() && guess - margin >= visit.window.beta)
        .then(|| guess.midpoint(visit.window.beta))
}
