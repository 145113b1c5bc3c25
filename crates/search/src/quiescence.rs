//! Quiescence: past the last turn of depth, only noisy actions are followed until the position is calm.

use motley_game::{Action, Assumptions, Checks, Form, PieceType, Secrecy, Square};

use crate::alpha_beta::Best;
use crate::parameters;
use crate::picker::Picker;
use crate::score::{INFINITE, LARGEST, is_decisive};
use crate::tt::{Bound, Entry};
use crate::worker::{NodeType, Window, Worker};

/// After this many turns of quiescence only recaptures are followed, so that it ends on any board.
const FREE_TURNS: i32 = 6;
/// The same where no capture can be dismissed as losing material.
const FREE_TURNS_WITHOUT_EXCHANGES: i32 = 2;

/// Where captured pieces come back, even recaptures and checks need not run out. No line goes on past this turn.
const LAST_TURN: i32 = 16;

/// The most nodes in one quiescence search. Ordinary positions stay far below this, but on a board full of queens the
/// captures would not run out in hours.
const MOST_NODES: u64 = 3000;

/// The material that an action wins at once.
#[inline]
pub(crate) fn gain(action: Action, values: &[i32; PieceType::LIMIT]) -> i32 {
    let value = |piece_type: PieceType| values[piece_type.index()];
    action.victim().map_or(0, value) + value(action.becomes()) - value(action.mover())
}

impl Worker<'_> {
    /// The score of the state just entered, where the depth has run out.
    #[inline]
    pub(crate) fn start_quiescence(&mut self, window: Window, node_type: NodeType) -> i32 {
        // After a roll within one quiescence search comes another, which gets no nodes of its own.
        let outer = self.quiescence_ends;
        self.quiescence_ends = outer.min(self.nodes + MOST_NODES);
        let score = self.quiesce(0, window, node_type);
        self.quiescence_ends = outer;
        score
    }

    /// The score of the state just entered. `depth` is zero at first, and falls by one each turn.
    pub(crate) fn quiesce(&mut self, depth: i32, window: Window, node_type: NodeType) -> i32 {
        if let Some(score) = self.end_of_line().or_else(|| self.endgame_score()) {
            return score;
        }
        let (node, turns) = (self.frame().node, self.frame().turns);
        let entry = self.shared.tt.probe(node.key, turns);
        if let Some(entry) =
            entry.filter(|entry| node_type != NodeType::Pv && entry.cuts(window.alpha, window.beta))
        {
            return entry.score;
        }
        let evaluation = self.static_evaluation(entry);
        let free_turns =
            if self.assumptions.see_is_sound { FREE_TURNS } else { FREE_TURNS_WITHOUT_EXCHANGES };
        if self.nodes >= self.quiescence_ends {
            return self.estimate(evaluation);
        }
        if node.chance {
            if self.rolls_after_move() {
                let estimate = self.estimate(evaluation);
                return self.guess_roll(depth, window, estimate);
            }
            let is_calm =
                !node.in_check && self.game.history().last().is_none_or(|action| !action.is_noisy());
            return if is_calm || depth <= -free_turns {
                self.estimate(evaluation)
            } else {
                self.average(depth, window, node_type)
            };
        }
        if node.choosing && node.turn_start || node.secrecy == Secrecy::Sealed || depth < -LAST_TURN {
            return self.estimate(evaluation);
        }
        let stand_pat = self.stand_pat(depth, window, evaluation, entry);
        let Best { score, action } = match stand_pat {
            Some(score) if score >= window.beta => {
                self.keep_evaluation(entry, evaluation);
                // A static score is seldom worth all that it says.
                return if is_decisive(window.beta) || is_decisive(score) {
                    score
                } else {
                    score.midpoint(window.beta)
                };
            }
            _ => self.try_noisy(
                depth,
                window,
                node_type,
                stand_pat,
                entry.and_then(|entry| entry.action),
                depth > -free_turns,
            ),
        };
        if !self.is_stopped {
            let bound = Bound::of(score, window.alpha, window.beta);
            let was_pv = entry.is_some_and(|entry| entry.was_pv);
            self.shared.tt.store(
                node.key,
                turns,
                Entry { action, score, evaluation: evaluation.unwrap_or(0), depth: 0, bound, was_pv },
            );
        }
        score
    }

    /// The corrected evaluation of a state that is searched no further, even if it is in check.
    fn estimate(&mut self, evaluation: Option<i32>) -> i32 {
        let evaluation = evaluation.unwrap_or_else(|| self.evaluate());
        self.corrected(evaluation)
    }

    /// What the player gets by doing nothing noisy, unless that is no option.
    #[inline]
    fn stand_pat(
        &mut self,
        depth: i32,
        window: Window,
        evaluation: Option<i32>,
        entry: Option<Entry>,
    ) -> Option<i32> {
        let (node, has_moved) = (self.frame().node, self.frame().arrival.is_some());
        let evaluation = evaluation?;
        if node.choosing {
            return None;
        }
        if has_moved && !node.turn_start {
            // The opponent has yet to answer this turn's earlier move.
            self.play_null();
            let score =
                self.as_parent(window, |worker, window| worker.quiesce(depth - 1, window, NodeType::All));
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

    /// Whether an action gives no check, and the rules let it gain no more than its material and the delta margin.
    #[inline]
    pub(crate) fn wins_only_material(&self, action: Action) -> bool {
        let Assumptions { quiet_gains_little, see_is_sound, captures_are_final, .. } = self.assumptions;
        quiet_gains_little
            && see_is_sound
            && captures_are_final
            && !self.has_sharp_quiets
            && action.is_displacement()
            && !self.game.checks_directly(action)
    }

    /// Tries the noisy actions, or all of them if the player cannot rest.
    #[inline]
    fn try_noisy(
        &mut self,
        depth: i32,
        mut window: Window,
        node_type: NodeType,
        stand_pat: Option<i32>,
        tt_move: Option<Action>,
        is_free: bool,
    ) -> Best {
        let mut best = Best { score: stand_pat.unwrap_or(-INFINITE), action: None };
        let mut picker = match stand_pat {
            // A check that counts is as noisy as a capture, but checks and evasions need not run out.
            Some(_) if depth == 0 && self.assumptions.checks == Checks::Counted => {
                Picker::forcing(self, tt_move)
            }
            Some(_) => Picker::good_noisy(self, tt_move),
            None => Picker::hasty(self, tt_move),
        };
        let last_target = if is_free { None } else { self.last_target() };
        window.alpha = window.alpha.max(best.score);
        while let Some(action) = picker.next(self) {
            let gain = gain(action, self.evaluator.weights().values());
            if let Some(stand_pat) = stand_pat {
                let hope = stand_pat + gain + parameters::delta_margin();
                if hope <= window.alpha && self.wins_only_material(action) {
                    best.score = best.score.max(hope.min(LARGEST));
                    continue;
                }
                // An even trade cannot make up for what is lacking.
                if stand_pat + parameters::even_trade_margin() <= window.alpha
                    && self.wins_only_material(action)
                    && !self.see_ge(action, 1)
                {
                    best.score = best.score.max((stand_pat + parameters::even_trade_margin()).min(LARGEST));
                    continue;
                }
                if last_target.is_some_and(|target| target != action.target()) && gain <= LARGEST {
                    continue;
                }
            }
            self.play(action);
            let depth = depth - i32::from(self.has_ended_turn());
            let score = self.as_parent(window, |worker, window| worker.quiesce(depth, window, node_type));
            self.take_back();
            best.score = best.score.max(score);
            if self.is_stopped {
                break;
            }
            if score > window.alpha {
                (best.action, window.alpha) = (Some(action), score);
                if node_type == NodeType::Pv {
                    self.record_line(action);
                }
                if score >= window.beta {
                    break;
                }
            }
            if stand_pat.is_none() && best.score >= -LARGEST {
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
