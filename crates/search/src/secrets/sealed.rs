//! Sealed choices: a table of both players' plans, solved for the mixture that an opponent cannot exploit.
//!
//! A large table is never filled. It starts with one plan each, and gains the best answer to the other's mixture until
//! no answer is any better (the double oracle).

use std::collections::HashMap;

use motley_game::{Action, Secrecy, Side, Stage, View};
use rand::seq::IndexedRandom;

use super::{estimate, matrix, utility};
use crate::score::INFINITE;
use crate::tt::{Bound, Entry};
use crate::worker::{NodeType, Window, Worker};
use crate::{Line, Report, Score, parameters};

/// A table with up to so many cells is filled at once.
const SMALL: usize = 1024;
/// An answer has to be better by this much utility to be worth a place in the table.
const PROGRESS: f32 = 0.002;
const ROUNDS_AT_THE_ROOT: u32 = 400;
const ROUNDS_BELOW: u32 = 24;
/// A table has the square of a move's width, so below the root this many turns of depth pay for one.
const DEPTH_PER_TABLE: i32 = 4;

/// Sequences of one player's sealed choices that all lead to the same.
struct Plan {
    ways: Vec<Vec<Action>>,
    /// Whether it is in the part of the table that is solved, and how often it is played there.
    is_chosen: bool,
    share: f32,
    /// What it last gained its player against the other's mixture.
    gain: f32,
}

/// The first player's plans are the rows.
struct PayoffTable {
    first: Side,
    plans: [Vec<Plan>; 2],
    /// The first player's utility, and the depth to which it is known.
    cells: Vec<(f32, i32)>,
    value: f32,
    /// Where choices have a cost: each cell's key without it, and its static evaluation.
    priced: HashMap<usize, (u64, i32)>,
    /// For each such key, what a search has added to the static evaluation, and its depth.
    gains: HashMap<u64, (i32, i32)>,
}

impl PayoffTable {
    fn indices(&self, player: usize, test: impl Fn(&Plan) -> bool) -> Vec<usize> {
        (0..self.plans[player].len()).filter(|&index| test(&self.plans[player][index])).collect()
    }

    /// A cell's score by a search of another that differs from it only in its costs, if one has been deep enough.
    fn borrowed_score(&self, cell: usize, depth: i32) -> Option<i32> {
        let (key, evaluation) = self.priced.get(&cell)?;
        self.gains.get(key).filter(|&&(_, known)| known >= depth).map(|(gain, _)| evaluation + gain)
    }

    /// Where the table is filled, spreads both mixtures over the plans that seem nearly as good, since an exact solution
    /// stakes everything on the errors of its cells. They are spread further where choices have a cost: what that is
    /// worth is a guess that no search corrects.
    ///
    /// The plans keep their gains against the exact solution, which is what they are worth against an opponent who does
    /// not err.
    fn hedge(&mut self) {
        if self.cells.len() > SMALL {
            return;
        }
        let doubt =
            if self.priced.is_empty() { parameters::sealed_doubt() } else { parameters::priced_doubt() };
        let payoffs: Vec<f32> = self.cells.iter().map(|cell| cell.0).collect();
        let ways =
            self.plans.each_ref().map(|plans| plans.iter().map(|plan| plan.ways.len() as f32).collect());
        let mixes = matrix::hedge(&payoffs, &ways, doubt as f32 / 1000.0);
        for (plan, share) in self.plans.iter_mut().flatten().zip(mixes.concat()) {
            plan.share = share;
        }
    }
}

impl Worker<'_> {
    /// Draws the player's next sealed choice from the best mixture.
    pub(super) fn gamble(&mut self, view: &View, progress: Option<&(dyn Fn(&Report) + Sync)>) -> Report {
        let (mut table, made) = (self.table(), view.sealed());
        let player = usize::from(view.node().side != table.first);
        let mut mixture: Vec<(Action, f32)> = Vec::new();
        let report = self.deepen_by(progress, table.plans[player].len() == 1, |worker, depth| {
            worker.solve(&mut table, depth, ROUNDS_AT_THE_ROOT);
            if !worker.is_stopped {
                table.hedge();
            }
            // Each way that is still open: its next action, its share and its gain.
            let mut ways: Vec<(Action, f32, f32)> = Vec::new();
            for plan in &table.plans[player] {
                let next = plan.ways.iter().filter_map(|way| way.strip_prefix(made)?.first());
                let next = next.filter(|&&action| worker.shared.limits.allows(action));
                ways.extend(next.map(|&action| (action, plan.share / plan.ways.len() as f32, plan.gain)));
            }
            ways.sort_by(|one, other| other.2.total_cmp(&one.2));
            let drawn = ways.choose_weighted(&mut worker.random(), |way| way.1).ok().copied();
            let (total, mut lines) = (ways.iter().map(|way| way.1).sum::<f32>(), Vec::new());
            mixture.clear();
            for &(action, _, gain) in drawn.iter().chain(&ways) {
                if mixture.iter().all(|&(other, _)| other != action) {
                    let share: f32 = ways.iter().filter(|way| way.0 == action).map(|way| way.1).sum();
                    mixture.push((action, share / total.max(f32::MIN_POSITIVE)));
                    lines.push(Line {
                        score: Score::Centipawns(estimate(gain.into())),
                        actions: vec![action],
                    });
                }
            }
            lines
        });
        Report { mixture, ..report }
    }

    /// The score of a state below the root in which sealed choices begin.
    pub(crate) fn wager(&mut self, depth: i32) -> i32 {
        let (node, turns, evaluation) = (self.frame().node, self.frame().turns, self.evaluate());
        if depth < DEPTH_PER_TABLE {
            return evaluation;
        }
        let mut table = self.table();
        self.solve(&mut table, depth / DEPTH_PER_TABLE, ROUNDS_BELOW);
        let score = estimate(table.value.into());
        if !self.is_stopped {
            // Any depth that pays for as much would give the same.
            let depth = depth - depth % DEPTH_PER_TABLE + DEPTH_PER_TABLE - 1;

            self.shared.tt.store(
                node.key,
                turns,
                Entry { action: None, score, evaluation, depth, bound: Bound::Exact, was_pv: false },
            );
        }
        score
    }

    fn table(&mut self) -> PayoffTable {
        let (first, rows) = (self.frame().node.side, self.plans());
        let opening = rows[0].ways[0].clone();
        for &action in &opening {
            self.game.push(action);
        }
        let mut plans = [rows, self.plans()];
        opening.iter().for_each(|_| self.game.pop());
        let size = plans[0].len() * plans[1].len();
        for plans in &mut plans {
            let chosen = if size <= SMALL { plans.len() } else { 1 };
            plans[..chosen]
                .iter_mut()
                .for_each(|plan| (plan.is_chosen, plan.share) = (true, 1.0 / chosen as f32));
        }
        PayoffTable {
            first,
            plans,
            cells: vec![(0.0, 0); size],
            value: 0.0,
            priced: HashMap::new(),
            gains: HashMap::new(),
        }
    }

    /// The plans of the player who acts, noisy ones first.
    fn plans(&mut self) -> Vec<Plan> {
        let (mut ways, mut plans, mut keys) = (Vec::new(), Vec::<Plan>::new(), Vec::new());
        self.list_ways(&mut Vec::new(), &mut ways);
        for (way, key) in ways {
            // Single actions that look alike after one of the opponent's plans may differ after another.
            match keys.iter().position(|&other| other == key).filter(|_| way.len() > 1) {
                Some(index) => plans[index].ways.push(way),
                None => {
                    keys.push(key);
                    plans.push(Plan { ways: vec![way], is_chosen: false, share: 0.0, gain: 0.0 });
                }
            }
        }
        plans
    }

    /// Appends each way to complete the present turn's sealed choices, with the key that it leads to.
    fn list_ways(&mut self, way: &mut Vec<Action>, ways: &mut Vec<(Vec<Action>, u64)>) {
        let mut actions = Vec::new();
        [Stage::Noisy, Stage::Quiet].into_iter().for_each(|stage| self.game.fill(stage, &mut actions));
        for action in actions {
            let node = self.game.push(action);
            way.push(action);
            if node.secrecy == Secrecy::Sealed && !node.turn_start {
                self.list_ways(way, ways);
            } else {
                ways.push((way.clone(), node.key));
            }
            way.pop();
            self.game.pop();
        }
    }

    /// Finds both mixtures. If it is stopped they stay as they were, unless there were none.
    fn solve(&mut self, table: &mut PayoffTable, depth: i32, rounds: u32) {
        let before = (depth > 1).then(|| {
            table
                .plans
                .each_ref()
                .map(|plans| plans.iter().map(|plan| (plan.share, plan.gain)).collect::<Vec<_>>())
        });
        if table.cells.len() > SMALL {
            table.plans.iter_mut().flatten().for_each(|plan| plan.is_chosen = plan.share > 0.0);
        }
        while self.solve_chosen(table, depth, rounds)
            && (self.add_answer(table, 0, depth) | self.add_answer(table, 1, depth))
        {}
        if let Some(before) = before.filter(|_| self.is_stopped) {
            table
                .plans
                .iter_mut()
                .flatten()
                .zip(before.concat())
                .for_each(|(plan, old)| (plan.share, plan.gain) = old);
        }
    }

    /// Solves the chosen part of the table. Returns false if it was stopped.
    fn solve_chosen(&mut self, table: &mut PayoffTable, depth: i32, rounds: u32) -> bool {
        let chosen = [0, 1].map(|player| table.indices(player, |plan| plan.is_chosen));
        let pairs = chosen[0].iter().flat_map(|&row| chosen[1].iter().map(move |&column| [row, column]));
        let Some(payoffs) = pairs.map(|pair| self.cell(table, pair, depth)).collect::<Option<Vec<f32>>>()
        else {
            return false;
        };
        let mixes = matrix::solve(&payoffs, chosen[1].len(), rounds);
        let payoff = |row: usize, column: usize| payoffs[row * chosen[1].len() + column];
        for (player, (indices, mix)) in chosen.iter().zip(&mixes).enumerate() {
            for (own, (&index, &share)) in indices.iter().zip(mix).enumerate() {
                let against = |(other, share): (usize, &f32)| {
                    share * if player == 0 { payoff(own, other) } else { -payoff(other, own) }
                };
                let plan = &mut table.plans[player][index];
                (plan.share, plan.gain) = (share, mixes[1 - player].iter().enumerate().map(against).sum());
            }
        }
        table.value = table.plans[0].iter().map(|plan| plan.share * plan.gain).sum();
        true
    }

    /// Chooses a player's best answer to the other's mixture, if that is a gain. The worse a plan did before, the less
    /// deeply it is looked at first.
    fn add_answer(&mut self, table: &mut PayoffTable, player: usize, depth: i32) -> bool {
        let mut others = table.indices(player, |plan| !plan.is_chosen);
        others.sort_by(|&one, &other| {
            table.plans[player][other].gain.total_cmp(&table.plans[player][one].gain)
        });
        let (mut bar, mut best) = (PROGRESS + if player == 0 { table.value } else { -table.value }, None);
        let support = table.indices(1 - player, |plan| plan.share > 0.0);
        for (rank, index) in (2_u32..).zip(others) {
            let is_better = ((depth + 1 - rank.ilog2() as i32).max(1)..=depth).all(|depth| {
                let against = |&other: &usize| {
                    let cell = if player == 0 {
                        self.cell(table, [index, other], depth)?
                    } else {
                        -self.cell(table, [other, index], depth)?
                    };
                    Some(cell * table.plans[1 - player][other].share)
                };
                let gain: Option<f32> = support.iter().map(against).sum();
                gain.inspect(|&gain| table.plans[player][index].gain = gain).is_some_and(|gain| gain > bar)
            });
            if is_better {
                (bar, best) = (table.plans[player][index].gain, Some(index));
            }
        }
        best.inspect(|&index| table.plans[player][index].is_chosen = true).is_some()
    }

    /// The first player's utility after a plan of each, unless the search has been stopped.
    fn cell(&mut self, table: &mut PayoffTable, [row, column]: [usize; 2], depth: i32) -> Option<f32> {
        let cell = row * table.plans[1].len() + column;
        if table.cells[cell].1 < depth && !self.is_stopped {
            let score = table.borrowed_score(cell, depth).unwrap_or_else(|| {
                let ply = self.ply;
                for &action in table.plans[0][row].ways[0].iter().chain(&table.plans[1][column].ways[0]) {
                    self.play(action);
                }
                let score = self.score_cell(table, cell, depth);
                (ply..self.ply).for_each(|_| self.take_back());
                score
            });
            if !self.is_stopped {
                table.cells[cell] = (utility(score) as f32, depth);
            }
        }
        let (utility, known) = table.cells[cell];
        (known >= depth).then_some(utility)
    }

    /// The first player's score in the present state, to which a cell's plans have led.
    fn score_cell(&mut self, table: &mut PayoffTable, cell: usize, depth: i32) -> i32 {
        let sign = if self.frame().node.side == table.first { 1 } else { -1 };
        let priced = self.game.key_without_costs().map(|key| (key, sign * self.evaluate()));
        table.priced.extend(priced.map(|priced| (cell, priced)));
        table.borrowed_score(cell, depth).unwrap_or_else(|| {
            let score =
                sign * self.search(depth - 1, Window { alpha: -INFINITE, beta: INFINITE }, NodeType::All);
            table.gains.extend(priced.map(|(key, evaluation)| (key, (score - evaluation, depth))));
            score
        })
    }
}
