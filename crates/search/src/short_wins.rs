//! The solver's share of a search. The main search prunes quiet actions, and so can overlook a win for a long time.

use motley_game::Action;

use crate::Score;
use crate::root::Candidate;
use crate::score::WIN;
use crate::solver::{Aim, Halted, MOST_MOVES, Solver};
use crate::worker::Worker;

/// Unless a longer mate is asked for, a win within so many turns is looked for, with one node for every few of the search.
const USUAL_TURNS: u32 = 2;
const NODES_PER_SOLVER_NODE: u64 = 6;
/// So many are allowed at once, which is enough for most positions with one action a turn. A search whose limit on
/// nodes would not pay for them does without.
const FREE_NODES: u64 = 1500;
/// For `go mate`, the solver gets so many nodes for each of the main search's. They cost far less.
const SOLVER_NODES_PER_NODE: u64 = 12;
/// The entries of its table, usually and for `go mate`.
const USUAL_ENTRIES: usize = 1 << 8;
const MATE_ENTRIES: usize = 1 << 19;

/// The solver of one search, and the nodes that it has had.
#[derive(Default)]
pub(crate) struct ShortWins {
    solver: Option<Solver>,
    nodes: u64,
}

impl Worker<'_> {
    /// Brings short wins that the search has not seen among the `shown` best candidates.
    pub(crate) fn prove_short_wins(
        &mut self,
        wins: &mut ShortWins,
        candidates: &mut [Candidate],
        shown: usize,
    ) {
        let (asked, ShortWins { solver, nodes }) = (self.shared.limits.mate, wins);
        let (allowed, entries) = match (asked, self.shared.limits.soft_nodes.or(self.shared.limits.nodes)) {
            (Some(_), _) => {
                (((self.nodes - *nodes) * SOLVER_NODES_PER_NODE).saturating_sub(*nodes), MATE_ENTRIES)
            }
            (None, Some(limit)) if limit < NODES_PER_SOLVER_NODE * FREE_NODES => return,
            (None, _) => (self.nodes / NODES_PER_SOLVER_NODE, USUAL_ENTRIES),
        };
        let last_node = self.nodes + allowed + FREE_NODES;
        for turns in 1..=asked.unwrap_or(USUAL_TURNS).min(MOST_MOVES) {
            // Whoever asks for a mate is content with any that is short enough.
            let wanted = asked.unwrap_or(turns);
            let wins_in_time = |it: &Candidate| matches!(Score::new(it.score), Score::Mate(sooner @ 1..) if sooner as u32 <= wanted);
            for index in 0..candidates.len() {
                if wins_in_time(&candidates[shown - 1]) {
                    return;
                }
                let candidate = &mut candidates[index];
                if candidate.no_win_within >= turns || index < shown && wins_in_time(candidate) {
                    continue;
                }
                let solver = solver.get_or_insert_with(|| Solver::new(&*self.game, Aim::Win, entries));
                let mut poll = |searched: u64| {
                    (self.nodes, *nodes) = (self.nodes + searched, *nodes + searched);
                    self.poll();
                    !self.is_stopped && self.nodes < last_node
                };
                match solver.prove(candidate.line[0], turns, &mut poll) {
                    Err(Halted) => return,
                    Ok(None) if self.is_stopped || self.nodes >= last_node => {
                        candidate.no_win_within = turns;
                        return;
                    }
                    Ok(None) => candidate.no_win_within = turns,
                    Ok(Some(rest)) => {
                        candidate.line = [&candidate.line[..1], &rest].concat();
                        let score = WIN - self.turns_in(&candidate.line);
                        (candidate.score, candidate.is_proved) = (score, true);
                        let place = candidates.iter().position(|other| other.score < score).unwrap_or(index);
                        candidates[place.min(shown - 1).min(index)..=index].rotate_right(1);
                    }
                }
            }
        }
    }

    /// How many turns end in a line from the root.
    fn turns_in(&mut self, line: &[Action]) -> i32 {
        let mut turns = 0;
        for &action in line {
            let is_roll = self.game.node().chance;
            turns += i32::from(self.game.push(action).turn_start && !is_roll);
        }
        line.iter().for_each(|_| self.game.pop());
        turns
    }
}
