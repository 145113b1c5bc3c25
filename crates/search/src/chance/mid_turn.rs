//! Rolls in the middle of a turn, which make a turn thousands of actions wide.
//!
//! At the last turn of depth the root's own turn is searched in full. Everywhere else a roll that follows a move is
//! first judged without rolling, and only the likeliest actions after a roll are searched deeply.

use std::cmp::Reverse;

use motley_game::Stage;

use crate::alpha_beta::{Best, Visit};
use crate::picker::Ranked;
use crate::score::{INFINITE, LARGEST, is_decisive};
use crate::worker::{NodeType, Window, Worker};

/// What a roll after a move may gain, beyond saving what the move has put at risk.
const ROLL_GAIN: i32 = 60;
/// An action that a shallow search finds this much worse than the best needs no exact place in the order.
const ALSO_RAN: i32 = 120;

/// The score after a pass at which a roll is worth `score`, if it saves half of what the pass loses of `evaluation`.
fn before_rescue(score: i32, evaluation: i32) -> i32 {
    if score >= evaluation || is_decisive(score) { score } else { (2 * score - evaluation).max(-LARGEST) }
}

impl Worker<'_> {
    /// Whether chance acts after a move that the opponent has yet to answer.
    pub(crate) fn rolls_after_move(&self) -> bool {
        let frame = self.frame();
        frame.node.chance
            && !frame.node.turn_start
            && frame.arrival.is_some()
            && self.assumptions.null_move_is_sound
    }

    /// Whether the search has rolled in the middle of the present turn.
    #[inline]
    pub(crate) fn follows_roll(&self) -> bool {
        let (node, turns) = (&self.frame().node, self.frame().turns);
        let mut earlier = self.frames[..self.ply].iter().rev().take_while(|frame| frame.turns == turns);
        !node.turn_start && earlier.any(|frame| frame.node.chance && !frame.node.turn_start)
    }

    /// A guess at a roll after a move: it saves half of what the opponent would win if the turn ended now.
    pub(crate) fn guess_roll(&mut self, depth: i32, window: Window, evaluation: i32) -> i32 {
        let [alpha, beta] = [window.alpha, window.beta].map(|bound| before_rescue(bound, evaluation));
        let score = self.after_pass(depth, Window { alpha: alpha.min(beta - 1), beta }).max(-LARGEST);
        score.max((score + evaluation).div_euclid(2))
    }

    /// The score of a roll after a move, if its outcomes need not be searched.
    pub(super) fn skip_roll(&mut self, depth: i32, window: Window, node_type: NodeType) -> Option<i32> {
        if !self.rolls_after_move() || depth <= 1 && self.frame().turns == 0 {
            return None;
        }
        let evaluation = self.evaluate();
        let evaluation = self.corrected(evaluation);
        if depth <= 1 {
            return Some(self.guess_roll(depth, window, evaluation));
        }
        if node_type == NodeType::Pv || is_decisive(window.alpha) {
            return None;
        }
        let hopeless = before_rescue(window.alpha - ROLL_GAIN, evaluation);
        let score = self.after_pass(depth, Window { alpha: hopeless, ..window });
        (score <= hopeless).then_some(window.alpha).or((score >= window.beta).then_some(score))
    }

    /// The score if the turn ended now.
    fn after_pass(&mut self, depth: i32, window: Window) -> i32 {
        self.play_null();
        let score = self.as_parent(window, |worker, window| match depth {
            1.. => worker.search(depth - 1, window, NodeType::All),
            _ => worker.quiesce(depth - 1, window, NodeType::All),
        });
        self.take_back();
        score
    }

    /// Searches a player's node after a roll by trying the few actions that do best at the least depth.
    /// Returns `None` if there are only so few anyway.
    pub(crate) fn search_likeliest(&mut self, visit: &Visit) -> Option<i32> {
        let (first, width) = (self.ranked.len(), visit.depth as usize - usize::from(self.frame().turns > 0));
        self.listed.clear();
        self.game.fill(Stage::All, &mut self.listed);
        if self.listed.len() <= width {
            return None;
        }
        self.rank_by_search();
        let (mut best, mut window) = (Best { score: -INFINITE, action: None }, visit.window);
        for index in first..self.ranked.len() {
            // A loss is certain only if every action has been tried.
            if self.is_stopped
                || best.score >= window.beta
                || index - first >= width && best.score >= -LARGEST
            {
                break;
            }
            let (action, reduction) = (self.ranked[index].action(), (index > first).then_some(0));
            let score = self.try_action(action, visit.depth, reduction, window, visit.node_type);
            best.score = best.score.max(score);
            if score > window.alpha {
                (best.action, window.alpha) = (Some(action), score);
                if visit.node_type == NodeType::Pv {
                    self.record_line(action);
                }
            }
        }
        self.ranked.truncate(first);
        self.remember(best, visit.depth, visit.window);
        Some(best.score)
    }

    /// Adds the listed actions to the stack, best first by a search to the end of the turn.
    fn rank_by_search(&mut self) {
        let (first, mut best) = (self.ranked.len(), -INFINITE);
        self.ranked.extend(self.listed.iter().map(|&action| Ranked::new(0, action)));
        for index in first..self.ranked.len() {
            let action = self.ranked[index].action();
            let window = Window { alpha: (best - ALSO_RAN).max(-INFINITE), beta: INFINITE };
            let score = self.try_action(action, 1, None, window, NodeType::All);
            (self.ranked[index], best) = (Ranked::new(score, action), best.max(score));
        }
        self.ranked[first..].sort_unstable_by_key(|&ranked| Reverse(ranked));
    }
}
