//! Quiescence: past the last turn of depth, only forcing actions are followed until the position is calm.

use motley_game::{Action, Form, Kind, Secrecy, Square};

use crate::alpha_beta::Best;
use crate::picker::Picker;
use crate::score::{INFINITE, LARGEST, is_decisive};
use crate::table::{Bound, Entry};
use crate::worker::{Expect, Window, Worker};

/// What a forcing action may gain beyond the material that it wins.
const POSITIONAL_GAIN: i32 = 160;
/// After this many turns of quiescence only recaptures are followed, so that it ends on any board.
const FREE_TURNS: i32 = 6;
/// The same where no capture can be dismissed as losing material.
const FREE_TURNS_WITHOUT_EXCHANGES: i32 = 2;

/// Where captured units come back, even recaptures and checks need not run out. No line goes on past this turn.
const LAST_TURN: i32 = 16;

/// The most nodes in one quiescence search. Ordinary positions stay far below this, but on a board full of queens the
/// captures would not run out in hours.
const MOST_NODES: u64 = 3000;

/// The material that an action wins at once.
#[inline]
pub(crate) fn gain(action: Action, values: &[i32; Kind::LIMIT]) -> i32 {
    let value = |kind: Kind| values[kind.index()];
    action.victim().map_or(0, value) + value(action.becomes()) - value(action.mover())
}

impl Worker<'_> {
    /// The score of the state just entered, where the depth has run out.
    #[inline]
    pub(crate) fn start_quiescence(&mut self, window: Window, expect: Expect) -> i32 {
        // After a roll within one quiescence search comes another, which gets no nodes of its own.
        let outer = self.quiescence_ends;
        self.quiescence_ends = outer.min(self.nodes + MOST_NODES);
        let score = self.quiesce(0, window, expect);
        self.quiescence_ends = outer;
        score
    }

    /// The score of the state just entered. `depth` is zero at first, and falls by one each turn.
    pub(crate) fn quiesce(&mut self, depth: i32, window: Window, expect: Expect) -> i32 {
        if let Some(score) = self.end_of_line() {
            return score;
        }
        let (node, turns) = (self.frame().node, self.frame().turns);
        let entry = self.shared.table.probe(node.key, turns);
        if let Some(entry) =
            entry.filter(|entry| expect != Expect::Principal && entry.cuts(window.alpha, window.beta))
        {
            return entry.score;
        }
        let evaluation = entry.map_or_else(|| self.evaluate(), |entry| entry.evaluation);
        let free_turns =
            if self.assumptions.exchanges_are_plain { FREE_TURNS } else { FREE_TURNS_WITHOUT_EXCHANGES };
        if self.nodes >= self.quiescence_ends {
            return self.corrected(evaluation);
        }
        if node.chance {
            if self.rolls_after_move() {
                return self.guess_roll(depth, window, self.corrected(evaluation));
            }
            let is_calm =
                !node.in_check && self.game.history().last().is_none_or(|action| !action.is_forcing());
            return if is_calm || depth <= -free_turns {
                self.corrected(evaluation)
            } else {
                self.average(depth, window, expect)
            };
        }
        if node.choosing && node.turn_start || node.secrecy == Secrecy::Sealed || depth < -LAST_TURN {
            return self.corrected(evaluation);
        }
        let resting = self.resting_score(depth, window, evaluation, entry);
        let Best { score, action } = match resting {
            // A static score is seldom worth all that it says.
            Some(score) if score >= window.beta && !is_decisive(window.beta) && !is_decisive(score) => {
                return score.midpoint(window.beta);
            }
            Some(score) if score >= window.beta => return score,
            _ => self.try_forcing(
                depth,
                window,
                expect,
                resting,
                entry.and_then(|entry| entry.action),
                depth > -free_turns,
            ),
        };
        if !self.is_stopped {
            let bound = Bound::of(score, window.alpha, window.beta);
            let was_principal = entry.is_some_and(|entry| entry.was_principal);
            self.shared.table.store(
                node.key,
                turns,
                Entry { action, score, evaluation, depth: 0, bound, was_principal },
            );
        }
        score
    }

    /// What the player gets by doing nothing forcing, unless that is no option.
    #[inline]
    fn resting_score(
        &mut self,
        depth: i32,
        window: Window,
        evaluation: i32,
        entry: Option<Entry>,
    ) -> Option<i32> {
        let (node, has_moved) = (self.frame().node, self.frame().arrival.is_some());
        if node.in_check || node.choosing || !self.assumptions.resting_is_free && self.game.is_compelled() {
            return None;
        }
        if has_moved && !node.turn_start {
            // The opponent has yet to answer this turn's earlier move.
            self.play_null();
            let score =
                self.as_parent(window, |worker, window| worker.quiesce(depth - 1, window, Expect::All));
            self.take_back();
            return Some(score.max(-LARGEST));
        }
        let evaluation = self.corrected(evaluation);
        Some(
            entry
                .filter(|entry| entry.settles(evaluation) && !is_decisive(entry.score))
                .map_or(evaluation, |entry| entry.score),
        )
    }

    /// The square on which a recapture would be made. A placement after the last move does not count.
    #[inline]
    fn last_target(&self) -> Option<Square> {
        let mut latest = self.game.history().iter().rev().take(2);
        latest.find(|action| !action.is(Form::Drop)).map(|action| action.target())
    }

    /// Whether the rules let an action gain no more than its material and [`POSITIONAL_GAIN`].
    #[inline]
    fn wins_only_material(&self, action: Action) -> bool {
        self.assumptions.quiet_gains_little
            && action.is_displacement()
            && self.assumptions.exchanges_are_plain
    }

    /// Tries the forcing actions, or all of them if the player cannot rest.
    #[inline]
    fn try_forcing(
        &mut self,
        depth: i32,
        mut window: Window,
        expect: Expect,
        resting: Option<i32>,
        remembered: Option<Action>,
        is_free: bool,
    ) -> Best {
        let mut best = Best { score: resting.unwrap_or(-INFINITE), action: None };
        let mut picker = if resting.is_some() {
            Picker::good_forcing(self, remembered)
        } else {
            Picker::hasty(self, remembered)
        };
        let last_target = if is_free { None } else { self.last_target() };
        window.alpha = window.alpha.max(best.score);
        while let Some(action) = picker.next(self) {
            let gain = gain(action, self.evaluator.weights().values());
            if let Some(resting) = resting {
                let hope = resting + gain + POSITIONAL_GAIN;
                if self.wins_only_material(action) && hope <= window.alpha {
                    best.score = best.score.max(hope.min(LARGEST));
                    continue;
                }
                if last_target.is_some_and(|target| target != action.target()) && gain <= LARGEST {
                    continue;
                }
            }
            self.play(action);
            let depth = depth - i32::from(self.has_ended_turn());
            let score = self.as_parent(window, |worker, window| worker.quiesce(depth, window, expect));
            self.take_back();
            best.score = best.score.max(score);
            if self.is_stopped {
                break;
            }
            if score > window.alpha {
                (best.action, window.alpha) = (Some(action), score);
                if expect == Expect::Principal {
                    self.record_line(action);
                }
                if score >= window.beta {
                    break;
                }
            }
            if best.score >= -LARGEST {
                picker.skip_quiet();
            }
        }
        picker.finish(self);
        if best.score == -INFINITE {
            best.score = self.final_score();
        }
        best
    }
}
