//! Chance nodes: the average of the outcomes' chances of winning, on the game's own scale.
//!
//! An outcome is worth between 0 and 1, so the outcomes seen so far bound the average, and each further one needs
//! to be searched only within the window in which it can matter (Ballard's Star1). Where a cut-off is expected,
//! one action is first tried after every outcome, which gives cheap lower bounds (Star2).

mod branches;
mod mid_turn;

use motley_eval::WdlModel;

pub(crate) use self::branches::Branch;
use self::branches::Coverage;
use crate::alpha_beta::Best;
use crate::picker::Picker;
use crate::score::{INFINITE, LARGEST, from_probability, is_decisive, to_probability};
use crate::tt::{Bound, Entry};
use crate::worker::{NodeType, Window, Worker};

/// The weighted sums that the outcomes must stay above or reach, and those that they are known to lie between.
struct Sums {
    wdl_model: WdlModel,
    total_weight: f64,
    alpha: f64,
    beta: f64,
    least: f64,
    most: f64,
}

impl Sums {
    /// The window outside which this outcome alone settles the node.
    fn window(&self, branch: Branch) -> Window {
        let low = (self.alpha - (self.most - branch.weight)) / branch.weight;
        let high = (self.beta - (self.least - branch.floor * branch.weight)) / branch.weight;
        let alpha = if low <= 0.0 { -INFINITE } else { from_probability(self.wdl_model, low).floor() as i32 };
        let beta = if high >= 1.0 { INFINITE } else { from_probability(self.wdl_model, high).ceil() as i32 };
        Window { alpha: alpha.min(beta - 1), beta }
    }

    fn score(&self, sum: f64) -> i32 {
        from_probability(self.wdl_model, sum / self.total_weight).round() as i32
    }
}

impl Worker<'_> {
    /// The score of a state in which chance acts. A roll costs no depth.
    pub(crate) fn average(&mut self, depth: i32, window: Window, node_type: NodeType) -> i32 {
        if let Some(score) = self.skip_roll(depth, window, node_type) {
            return score;
        }
        let first = self.branches.len();
        let coverage = self.list_branches(depth);
        if self.branches.len() == first {
            return self.final_score();
        }
        let total_weight: f64 = self.branches[first..].iter().map(|branch| branch.weight).sum();
        let wdl_model = self.shared.wdl_model;
        let [alpha, beta] =
            [window.alpha, window.beta].map(|score| to_probability(wdl_model, score) * total_weight);
        let mut sums = Sums { wdl_model, total_weight, alpha, beta, least: 0.0, most: total_weight };

        // After a roll in mid-turn, a deep search starts by finding the best action anyway.
        let probed =
            if node_type == NodeType::Cut && (depth == 1 || depth > 1 && self.frame().node.turn_start) {
                self.probe_outcomes(first, depth, window, &mut sums)
            } else {
                None
            };
        let score = probed.unwrap_or_else(|| self.search_outcomes(first, depth, window, &mut sums));
        self.branches.truncate(first);
        let score = if coverage == Coverage::Sample { score.clamp(-LARGEST, LARGEST) } else { score };
        self.remember(Best { score, action: None }, depth, window);
        score
    }

    fn remember(&mut self, Best { score, action }: Best, depth: i32, window: Window) {
        if !self.is_stopped {
            let (bound, evaluation) = (Bound::of(score, window.alpha, window.beta), self.evaluate());
            let entry = Entry { action, score, evaluation, depth: depth.max(0), bound, was_pv: false };
            self.shared.tt.store(self.frame().node.key, self.frame().turns, entry);
        }
    }

    /// Raises each outcome's floor by trying one action. Returns the node's score if that is already enough.
    fn probe_outcomes(&mut self, first: usize, depth: i32, window: Window, sums: &mut Sums) -> Option<i32> {
        let side = self.frame().node.side;
        for index in first..self.branches.len() {
            let branch = self.branches[index];
            let enough = Window { alpha: -INFINITE, beta: sums.window(branch).beta };
            let child = self.enter_branch(branch);
            let can_probe = child.side == side && !child.chance && self.end_of_line().is_none();
            let score = if can_probe { self.try_first_action(depth, enough) } else { None };
            self.leave_branch(branch);
            let floor = score.map_or(0.0, |score| to_probability(sums.wdl_model, score));
            self.branches[index].floor = floor;
            sums.least += floor * branch.weight;
            if self.is_stopped || !is_decisive(window.beta) && sums.least >= sums.beta {
                return Some(sums.score(sums.least).max(window.beta));
            }
        }
        None
    }

    fn try_first_action(&mut self, depth: i32, window: Window) -> Option<i32> {
        let entry = self.shared.tt.probe(self.frame().node.key, self.frame().turns);
        let mut picker = Picker::all(self, entry.and_then(|entry| entry.action));
        let action = picker.next(self);
        picker.finish(self);
        Some(self.try_action(action?, depth, None, window, NodeType::Cut))
    }

    fn search_outcomes(&mut self, first: usize, depth: i32, window: Window, sums: &mut Sums) -> i32 {
        let (mut worst, mut best) = (INFINITE, -INFINITE);
        for index in first..self.branches.len() {
            let branch = self.branches[index];
            let own_window = sums.window(branch);
            self.enter_branch(branch);
            let score = self.as_parent(own_window, |worker, window| match depth {
                1.. => worker.search(depth, window, NodeType::All),
                _ => worker.quiesce(depth, window, NodeType::All),
            });
            self.leave_branch(branch);
            let worth = to_probability(sums.wdl_model, score);
            sums.least += (worth - branch.floor) * branch.weight;
            sums.most -= (1.0 - worth) * branch.weight;
            if self.is_stopped || score <= own_window.alpha {
                return sums.score(sums.most).min(window.alpha);
            }
            if score >= own_window.beta {
                return sums.score(sums.least).max(window.beta);
            }
            (worst, best) = (worst.min(score), best.max(score));
        }
        // A result is certain only if it follows every outcome, and then it may take as long as the slowest.
        match (worst, best) {
            (1.., _) if is_decisive(worst) => worst,
            (_, ..0) if is_decisive(best) => best,
            _ => sums.score(sums.least),
        }
    }
}
