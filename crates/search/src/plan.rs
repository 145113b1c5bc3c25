//! Thinking once for a turn: the rest of a turn's best line is played without a new search.

use motley_game::Game;

use crate::{Limits, Line, Report};

/// A line that looked less far than this has not seen the opponent's answer, and so needs more thought.
const TRUSTED_DEPTH: u32 = 3;

/// For each later state of the turn in which the same player acts: its key, and the report to give there.
#[derive(Default)]
pub(crate) struct Plan(Vec<(u64, Report)>);

impl Plan {
    pub(crate) fn new(game: &dyn Game, report: &Report) -> Plan {
        let Some(best) =
            report.lines.first().filter(|_| report.depth >= TRUSTED_DEPTH && game.variant().has_mechanics())
        else {
            return Plan::default();
        };
        let (side, mut game, mut steps) = (game.node().side, game.fork(), Vec::new());
        for (index, &action) in best.actions.iter().enumerate() {
            let (node, actions) = (game.push(action), best.actions[index + 1..].to_vec());
            if node.turn_start || node.chance || node.side != side || actions.is_empty() {
                break;
            }
            let (depth, lines) = (report.depth, vec![Line { score: best.score, actions }]);
            steps.push((node.key, Report { depth, selective_depth: depth, lines, ..Report::default() }));
        }
        Plan(steps)
    }

    /// The answer, if the game has gone to plan and only time is at stake. Other limits ask for a real search.
    pub(crate) fn follow(&self, game: &dyn Game, limits: &Limits) -> Option<Report> {
        let Limits { depth: None, nodes: None, mate: None, lines: ..=1, .. } = limits else { return None };
        let (_, report) = self.0.iter().find(|(key, _)| *key == game.node().key)?;
        (limits.is_bounded() && limits.only.is_empty()).then(|| report.clone())
    }
}
