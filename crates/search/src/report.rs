//! What a search has found.

use std::time::Duration;

use motley_eval::WdlModel;
use motley_game::Action;

use crate::Score;

/// The state of a search after an iteration, or at its end.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// The deepest finished iteration, in turns.
    pub depth: u32,
    /// The longest line looked at, in actions.
    pub selective_depth: u32,
    /// The actions played by all threads.
    pub nodes: u64,
    /// The time since the search's [`Control`](crate::Control) was made.
    pub elapsed: Duration,
    /// How much of the table this search has filled, per mille.
    pub hashfull: u32,
    /// What its scores mean in quick self-play.
    pub wdl_model: WdlModel,
    /// The best lines, best first. A finished game has none. Where chance acts there is one, with no actions.
    pub lines: Vec<Line>,
    /// For a sealed choice, how often each action is to be made. The first line's has been drawn by these odds.
    pub mixture: Vec<(Action, f32)>,
    /// What it is about, if it comes in the midst of an iteration. `depth` is then that iteration's.
    pub interim: Option<Interim>,
}

/// News from an unfinished iteration.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interim {
    /// This action of the root is searched next, as the Nth. The report has no lines.
    Trying(Action, usize),
    /// The score of the report's line is only a lower bound.
    AtLeast,
    /// It is only an upper bound.
    AtMost,
}

impl Report {
    /// The action to play, if a player has one.
    pub fn best_action(&self) -> Option<Action> {
        self.lines.first()?.actions.first().copied()
    }

    /// The chances of a win, a draw and a loss in a game on the clock, per mille.
    pub fn chances(&self, score: Score) -> [u32; 3] {
        let [win, _, loss] = match score {
            Score::Centipawns(centipawns) => self.wdl_model.on_the_clock().chances(centipawns.into()),
            Score::Mate(turns) => [f64::from(turns > 0), 0.0, f64::from(turns <= 0)],
        }
        .map(|chance| (1000.0 * chance).round() as u32);
        [win, 1000_u32.saturating_sub(win + loss), loss.min(1000 - win)]
    }

    /// The expected result, from 0 for a loss to 1 for a win.
    pub fn expectation(&self, score: Score) -> f64 {
        let [win, draw, _] = self.chances(score);
        f64::from(2 * win + draw) / 2000.0
    }

    /// The speed of the search.
    pub fn nodes_per_second(&self) -> u64 {
        (self.nodes as f64 / self.elapsed.as_secs_f64().max(1e-6)) as u64
    }
}

/// A line of best play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// Its worth to the player who acts.
    pub score: Score,
    /// Its actions, as far as the next roll.
    pub actions: Vec<Action>,
}
