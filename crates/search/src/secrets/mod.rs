//! Searching what a player cannot see. Nothing here has more than a [`View`].

mod guesses;
mod matrix;
mod sealed;

use motley_game::{Secrecy, View};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::score::{INFINITE, LARGEST};
use crate::worker::{FEWEST_NODES, Worker};
use crate::{Line, MAX_DEPTH, Report, Score};

/// The lead that is worth half of a win. Near zero that gives the slope of the chances of winning.
const HALF_A_WIN: f64 = 800.0;

/// A score on a scale that can be averaged, from -1 to 1. Unlike a probability it never stops rising, so that a player
/// who is sure to win still heads for mate.
fn utility(score: i32) -> f64 {
    f64::from(score) / (f64::from(score.abs()) + HALF_A_WIN)
}

/// The inverse of [`utility`].
fn score_of(utility: f64) -> i32 {
    (HALF_A_WIN * utility / (1.0 - utility.abs()).max(0.0))
        .round()
        .clamp(f64::from(-INFINITE), f64::from(INFINITE)) as i32
}

/// An average is never a certain result.
fn estimate(utility: f64) -> i32 {
    score_of(utility).clamp(-LARGEST, LARGEST)
}

impl Worker<'_> {
    /// Decides in the way that suits what the player knows. The worker's game is the view's first sample.
    pub(crate) fn decide(&mut self, view: &View, progress: Option<&(dyn Fn(&Report) + Sync)>) -> Report {
        match view.node().secrecy {
            Secrecy::Hidden => self.improvise(),
            Secrecy::Sealed => self.gamble(view, progress),
            Secrecy::Open if view.is_certain() => self.deepen(progress),
            Secrecy::Open => self.weigh_guesses(view, progress),
        }
    }

    fn random(&self) -> Xoshiro256PlusPlus {
        Xoshiro256PlusPlus::seed_from_u64(self.shared.limits.seed)
    }

    /// Whatever a search found best in a hidden set-up, the opponent's search would find too. So it is drawn by lot.
    fn improvise(&mut self) -> Report {
        let drawn = self.game.draw(&mut self.random()).filter(|&action| self.shared.limits.allows(action));
        let actions = drawn.or(self.shared.limits.only.first().copied()).into_iter().collect();
        self.report_lines(1, vec![Line { score: Score::Centipawns(0), actions }])
    }

    /// Calls `iterate` with ever greater depths. It returns the best lines so far, even if it was stopped.
    fn deepen_by(
        &mut self,
        progress: Option<&(dyn Fn(&Report) + Sync)>,
        is_forced: bool,
        mut iterate: impl FnMut(&mut Self, i32) -> Vec<Line>,
    ) -> Report {
        let (limits, control) = (self.shared.limits, self.shared.control);
        // Nothing is certain, so a mate cannot be proved. Its length still says how far to look.
        let last_depth = limits
            .depth
            .or(limits.mate.map(|turns| turns.saturating_mul(2)))
            .unwrap_or(MAX_DEPTH)
            .clamp(1, MAX_DEPTH);
        let (mut lines, mut finished_depth) = (Vec::new(), 0);
        self.poll();
        for depth in 1..=last_depth {
            (self.root_depth, self.longest) = (depth as i32, 0);
            lines = iterate(self, depth as i32);
            lines.truncate(limits.lines.max(1));
            if self.is_stopped {
                break;
            }
            finished_depth = depth;
            let Some(progress) = progress else { continue };
            progress(&self.report_lines(depth, lines.clone()));
            if self.has_spent_soft_nodes()
                || self.shared.budget.soft.is_some_and(|soft| {
                    !control.is_pondering()
                        && (is_forced || self.nodes >= FEWEST_NODES && control.elapsed() >= soft)
                })
            {
                break;
            }
        }
        self.report_lines(finished_depth, lines)
    }
}
