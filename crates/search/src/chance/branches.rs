//! The branches of a chance node.
//!
//! Several rolls in a row count as one, whose outcomes are too many to search. Those that lead to the same key
//! allow the same play, and are merged. If too many are left, a sample stands for them, which grows with the depth.

use motley_game::{Action, Node, Stage};

use crate::worker::Worker;

/// The most rolls that count as one.
const LONGEST_RUN: usize = 3;
/// The size of a sample at the last turn of depth, and its growth with each further turn.
const LEAST_SAMPLE: usize = 6;
const SAMPLE_GROWTH: usize = 3;
/// The root's own turn has few chance nodes, and the choice rests on them. So its samples are this much larger.
const ROOT_SAMPLE_FACTOR: usize = 3;
/// Its multiples, less their whole parts, spread evenly however many are taken.
const GOLDEN_RATIO: f64 = 1.618_033_988_749_895;

/// One outcome of a roll, or of a run of rolls.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Branch {
    rolls: [Action; LONGEST_RUN],
    length: usize,
    pub(super) weight: f64,
    /// The least that it is known to be worth.
    pub(super) floor: f64,
}

impl Branch {
    const CERTAIN: Branch = Branch { rolls: [Action::PASS; LONGEST_RUN], length: 0, weight: 1.0, floor: 0.0 };

    fn then(mut self, roll: Action, odds: f64) -> Branch {
        self.rolls[self.length] = roll;
        Branch { length: self.length + 1, weight: self.weight * odds, ..self }
    }
}

/// Whether the branches of a node stand for all of its outcomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Coverage {
    Whole,
    Sample,
}

impl Worker<'_> {
    /// Adds the branches of the present state to the stack.
    pub(super) fn list_branches(&mut self, depth: i32) -> Coverage {
        self.listed.clear();
        self.game.fill(Stage::All, &mut self.listed);
        if !self.listed.first().copied().is_some_and(|outcome| self.starts_a_run(outcome)) {
            let branch = |&outcome: &Action| Branch::CERTAIN.then(outcome, self.game.weight(outcome).into());
            self.branches.extend(self.listed.iter().map(branch));
            return Coverage::Whole;
        }
        let first = self.branches.len();
        self.branch_out(Branch::CERTAIN);
        let growth = SAMPLE_GROWTH.saturating_pow((depth - 1).max(0) as u32);
        let factor = if self.frame().turns == 0 { ROOT_SAMPLE_FACTOR } else { 1 };
        let size = growth.saturating_mul(LEAST_SAMPLE * factor);
        if self.branches.len() - first <= size {
            return Coverage::Whole;
        }
        self.sample(first, size);
        Coverage::Sample
    }

    /// Plays the rolls of a branch, and returns the node after them.
    pub(super) fn enter_branch(&mut self, branch: Branch) -> Node {
        for &roll in &branch.rolls[..branch.length] {
            self.play(roll);
        }
        self.frame().node
    }

    pub(super) fn leave_branch(&mut self, branch: Branch) {
        (0..branch.length).for_each(|_| self.take_back());
    }

    fn starts_a_run(&mut self, outcome: Action) -> bool {
        let next = self.game.push(outcome);
        self.game.pop();
        self.rolls_again(next) && self.ply + LONGEST_RUN + 2 < self.frames.len()
    }

    fn rolls_again(&self, next: Node) -> bool {
        next.chance && next.side == self.frame().node.side
    }

    /// Adds the branches that start with `stem`, which the game has played. Their weights add up to the stem's.
    fn branch_out(&mut self, stem: Branch) {
        let outcomes = self.game.actions();
        let total: f64 = outcomes.iter().map(|&outcome| f64::from(self.game.weight(outcome))).sum();
        let mut distinct: Vec<(Node, Branch)> = Vec::with_capacity(outcomes.len());
        for outcome in outcomes {
            let branch = stem.then(outcome, f64::from(self.game.weight(outcome)) / total);
            let node = self.game.push(outcome);
            self.game.pop();
            match distinct.iter_mut().find(|(other, _)| other.key == node.key) {
                Some((_, same)) => same.weight += branch.weight,
                None => distinct.push((node, branch)),
            }
        }
        if distinct.is_empty() {
            self.branches.push(stem);
        }
        for (node, branch) in distinct {
            if self.rolls_again(node) && branch.length < LONGEST_RUN {
                self.game.push(branch.rolls[stem.length]);
                self.branch_out(branch);
                self.game.pop();
            } else {
                self.branches.push(branch);
            }
        }
    }

    /// Cuts the odds of the branches from `first` into `size` equal parts, and keeps one branch of each part.
    /// The node's key says which, so the same node always gets the same sample.
    fn sample(&mut self, first: usize, size: usize) {
        let offset = f64::from(self.frame().node.key as u32) / f64::from(u32::MAX);
        let ticket =
            |part: usize| (part as f64 + (offset + part as f64 * GOLDEN_RATIO).fract()) / size as f64;
        let (mut tickets, mut odds, mut kept) = ((0..size).map(ticket).peekable(), 0.0, first);
        for index in first..self.branches.len() {
            odds += self.branches[index].weight;
            let won = std::iter::from_fn(|| tickets.next_if(|&ticket| ticket < odds)).count();
            if won > 0 {
                self.branches[kept] = Branch { weight: won as f64, ..self.branches[index] };
                kept += 1;
            }
        }
        self.branches.truncate(kept);
    }
}
