//! Where the search looks less deeply, or more. Each rule that can be wrong asks for the assumption that it needs.

use std::sync::LazyLock;

use motley_game::Action;

use crate::alpha_beta::Visit;
use crate::picker::Picker;
use crate::score::is_decisive;
use crate::table::Bound;
use crate::worker::{Expect, Window, Worker};

/// Reverse futility: a position this far above beta, for each turn of depth, will stay above it.
const SURPLUS_PER_DEPTH: i32 = 50;
const SURPLUS_DEPTH: i32 = 8;
/// Null move: the least depth and reduction, and the surplus that earns one more turn of reduction.
const NULL_DEPTH: i32 = 3;
const NULL_REDUCTION: i32 = 4;
const NULL_SURPLUS: i32 = 180;
/// Futility: a quiet action gains at most this much, plus so much for each turn of depth.
const QUIET_GAIN: i32 = 60;
const QUIET_GAIN_PER_DEPTH: i32 = 65;
const FUTILITY_DEPTH: i32 = 8;
/// What an action may lose in the exchange on its target: by depth if it is forcing, and by its square if not.
const FORCING_LOSS: i32 = 95;
const QUIET_LOSS: i32 = 22;
/// So many of the ways to place or change a unit are tried, and more with depth.
const FIRST_CHOICES: i32 = 2;
/// Past the root's turn, so many second moves of a rolled turn are tried, and then only forcing ones.
const LAST_ROLLED_MOVES: i32 = 2;
/// The history that is worth one turn of reduction.
const HISTORY_PER_TURN: i32 = 10_000;
/// Singular extension: the least depth, and the further lead that earns a second turn.
const SINGULAR_DEPTH: i32 = 7;
const DOUBLY_SINGULAR: i32 = 22;

/// Late-move reductions by depth and by the number of the action, in 256ths of a turn.
static REDUCTIONS: LazyLock<[[i16; 64]; 64]> = LazyLock::new(|| {
    let log = |number: usize| (number.max(1) as f64).ln();
    std::array::from_fn(|depth| {
        std::array::from_fn(|count| (256.0 * (0.8 + log(depth) * log(count) / 2.4)) as i16)
    })
});

impl Worker<'_> {
    /// A score for a node that is so clearly outside its window that its actions need not be tried, or for one
    /// after a roll at which only a few are.
    #[inline]
    pub(crate) fn shortcut(&mut self, visit: &Visit) -> Option<i32> {
        let (node, Window { alpha, beta }, depth) = (self.frame().node, visit.window, visit.depth);
        if depth > 1 && self.follows_roll() {
            return self.search_likeliest(visit);
        }
        let evaluation = self
            .frame()
            .evaluation
            .filter(|_| visit.expect != Expect::Principal && node.turn_start && !node.choosing)?;
        if is_decisive(beta)
            || is_decisive(alpha)
            || !self.assumptions.passing_is_safe
            || !self.assumptions.quiet_gains_little
        {
            return None;
        }
        let better_guess = visit.entry.filter(|entry| entry.settles(evaluation) && !is_decisive(entry.score));
        let guess = better_guess.map_or(evaluation, |entry| entry.score);
        if depth <= SURPLUS_DEPTH
            && guess - SURPLUS_PER_DEPTH * (depth - i32::from(visit.improving)).max(0) - 10 >= beta
        {
            return Some(guess.midpoint(beta));
        }
        // With only pawns, or straight after a pass, having to move may be the whole problem.
        if depth >= NULL_DEPTH
            && guess >= beta
            && self.frame().arrival.is_some()
            && self.evaluator.has_pieces(node.side)
        {
            let reduction = NULL_REDUCTION + depth / 3 + ((guess - beta) / NULL_SURPLUS).min(3);
            self.play_null();
            let score = self.as_parent(Window::above(beta - 1), |worker, window| {
                worker.search(depth - reduction, window, Expect::All)
            });
            self.take_back();
            if score >= beta {
                return Some(if is_decisive(score) { beta } else { score });
            }
        }
        None
    }

    /// By how many turns the `count`th action of a node is searched less deeply at first.
    #[inline]
    pub(crate) fn reduction(&self, visit: &Visit, action: Action, count: i32) -> i32 {
        if visit.depth < 2 || count < 2 + i32::from(visit.expect == Expect::Principal) {
            return 0;
        }
        let side = self.frame().node.side;
        let by_order = i32::from(REDUCTIONS[visit.depth.min(63) as usize][count.min(63) as usize]);
        let by_merit = match action.is_forcing() {
            true => -256 - 256 * self.history.forcing(side, action) / HISTORY_PER_TURN,
            false => -256 * self.history.quiet(side, self.context())(action) / HISTORY_PER_TURN,
        };
        let by_node = 256 * (i32::from(visit.expect == Expect::Cut) - i32::from(visit.was_principal()))
            + 192 * (i32::from(!visit.improving) + i32::from(self.frames[self.ply + 1].cutoffs > 3));
        ((by_order + by_merit + by_node) / 256).max(0)
    }

    /// Whether an action is not worth trying. It may also tell the picker to skip the other quiet actions.
    #[inline]
    pub(crate) fn is_hopeless(
        &self,
        visit: &Visit,
        alpha: i32,
        action: Action,
        count: i32,
        reduction: i32,
        picker: &mut Picker,
    ) -> bool {
        let (frame, depth) = (self.frame(), visit.depth);
        // Choices come sorted by their evaluation, and every depth looks at more of them.
        if frame.node.choosing {
            if count >= FIRST_CHOICES + depth * depth {
                picker.skip_quiet();
            }
            return false;
        }
        if !self.assumptions.quiet_gains_little {
            if count >= LAST_ROLLED_MOVES && frame.turns > 0 && frame.arrival.is_some() && self.follows_roll()
            {
                picker.skip_quiet();
            }
            return false;
        }
        if action.is_forcing() {
            return !picker.is_at_good_forcing() && !self.wins_exchange(action, -FORCING_LOSS * depth);
        }
        let likely_depth = (depth - 1 - reduction).max(0);
        let is_late = count >= (3 + depth * depth) / (2 - i32::from(visit.improving));
        let is_futile = likely_depth <= FUTILITY_DEPTH
            && frame.evaluation.is_some_and(|evaluation| {
                evaluation + QUIET_GAIN + QUIET_GAIN_PER_DEPTH * likely_depth <= alpha
            });
        if is_late || is_futile {
            picker.skip_quiet();
        }
        is_futile || !self.wins_exchange(action, -QUIET_LOSS * likely_depth * likely_depth)
    }

    /// The turns to add for an action: some if no other action comes near it. If others beat beta too, the node is
    /// settled, and its score is the error.
    #[inline]
    pub(crate) fn extension(&mut self, visit: &Visit, action: Action) -> Result<i32, i32> {
        let is_candidate = visit.depth >= SINGULAR_DEPTH
            && visit.excluded.is_none()
            && self.frame().turns < 2 * self.root_depth;
        let Some(entry) = visit
            .entry
            .filter(|entry| is_candidate && entry.action.is_some_and(|stored| stored.is_like(action)))
        else {
            return Ok(0);
        };
        if entry.depth < visit.depth - 3
            || is_decisive(entry.score)
            || !matches!(entry.bound, Bound::AtLeast | Bound::Exact)
        {
            return Ok(0);
        }
        let bar = entry.score - 3 * visit.depth / 2;
        let expect = if visit.expect == Expect::Cut { Expect::Cut } else { Expect::All };
        let rivals = Visit {
            depth: (visit.depth - 1) / 2,
            window: Window::above(bar - 1),
            expect,
            excluded: Some(action),
            ..*visit
        };
        let score = self.try_actions(&rivals).score;
        match score {
            _ if score < bar - DOUBLY_SINGULAR && visit.expect != Expect::Principal => Ok(2),
            _ if score < bar => Ok(1),
            _ if score >= visit.window.beta && !is_decisive(score) && visit.expect != Expect::Principal => {
                Err(score)
            }
            _ if entry.score >= visit.window.beta || visit.expect == Expect::Cut => Ok(-1),
            _ => Ok(0),
        }
    }
}
