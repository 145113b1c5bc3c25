//! Which actions the search looks at less deeply, or more, or not at all. Each rule that can be wrong asks for the
//! assumption that it needs.

use std::sync::LazyLock;

use motley_game::{Action, Checks};

use crate::alpha_beta::Visit;
use crate::parameters;
use crate::picker::Picker;
use crate::quiescence::gain;
use crate::score::is_decisive;
use crate::tt::Bound;
use crate::worker::{NodeType, Window, Worker};

/// So many of the ways to place or change a piece are tried, and more with depth.
const FIRST_CHOICES: i32 = 2;
/// Past the root's turn, so many second moves of a rolled turn are tried, and then only noisy ones.
const LAST_ROLLED_MOVES: i32 = 2;

/// The late-move reduction for a depth and the number of an action, in 256ths of a turn.
#[inline]
fn late_move_reduction(depth: i32, count: i32) -> i32 {
    /// Natural logarithms times 160. The square of that is 256 for the result, times 100 for the divisor.
    static LOGARITHMS: LazyLock<[i32; 64]> =
        LazyLock::new(|| std::array::from_fn(|number| (160.0 * (number.max(1) as f64).ln()) as i32));
    let log = |number: i32| LOGARITHMS[number.clamp(0, 63) as usize];
    parameters::lmr_base() + log(depth) * log(count) / parameters::lmr_divisor()
}

/// After how many actions a node of this depth skips the quiet ones, if its evaluation is improving.
#[inline]
fn late_move_count(depth: i32) -> i32 {
    parameters::late_move_count() + parameters::late_move_growth() * depth * depth / 100
}

/// What the test for a singular extension has found.
pub(crate) enum Singular {
    /// The turns to add to the action's depth. They are negative if other actions seem as good.
    Extension(i32),
    /// Another action beats beta too, so the node is taken to fail high with this score.
    MultiCut(i32),
}

impl Worker<'_> {
    /// Late-move reduction: by how many turns the `count`th action of a node is searched less deeply at first.
    #[inline]
    pub(crate) fn reduction(&self, visit: &Visit, action: Action, count: i32) -> i32 {
        if visit.depth < 2 || count < 2 + i32::from(visit.node_type == NodeType::Pv) {
            return 0;
        }
        let by_order = late_move_reduction(visit.depth, count);
        let by_merit = match action.is_noisy() {
            true => {
                -parameters::lmr_noisy()
                    - 256 * self.history.noisy(&self.context(), action) / parameters::history_per_turn()
            }
            false => -256 * self.history.quiet(self.context())(action) / parameters::history_per_turn(),
        };
        let by_node = parameters::lmr_at_cut() * i32::from(visit.node_type == NodeType::Cut)
            - parameters::lmr_at_pv() * i32::from(visit.was_pv())
            - parameters::lmr_on_present_pv() * i32::from(visit.node_type == NodeType::Pv)
            + parameters::lmr_not_improving() * i32::from(!visit.improving)
            + parameters::lmr_after_noisy_tt_move()
                * i32::from(!action.is_noisy() && visit.tt_move().is_some_and(Action::takes))
            + parameters::lmr_after_cutoffs() * i32::from(self.frames[self.ply + 1].cutoffs > 3);
        ((by_order + by_merit + by_node) / 256).max(0)
    }

    /// Late-move, futility, history and SEE pruning: whether an action is not worth trying. It may also tell the
    /// picker to skip other quiet actions.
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
            if frame.turns > 0 && count >= self.patience(depth) {
                picker.skip_quiet();
            }
            return false;
        }
        let likely_depth = (depth - 1 - reduction).max(0);
        if action.is_noisy() {
            return !picker.is_at_good_noisy()
                && !self.see_ge(action, -parameters::noisy_see_margin() * depth)
                || self.is_futile_capture(action, alpha, likely_depth);
        }
        if self.is_sharp(action) {
            return false;
        }
        // A check can gain as much as a capture, so it is only pruned if it loses too much material.
        if self.game.checks_directly(action) {
            return !self.see_ge(action, -parameters::noisy_see_margin() * depth);
        }
        let is_late = count >= late_move_count(depth) / (2 - i32::from(visit.improving));
        let is_futile = likely_depth <= parameters::futility_depth()
            && frame.evaluation.is_some_and(|evaluation| {
                evaluation
                    + parameters::futility_margin()
                    + parameters::futility_margin_per_depth() * likely_depth
                    <= alpha
            });
        if is_late || is_futile {
            picker.skip_calm();
        }
        let is_discredited = || {
            let history = self.history.quiet(self.context())(action);
            likely_depth <= parameters::history_pruning_depth()
                && history < -parameters::history_pruning_margin() * depth
        };
        is_futile
            || is_discredited()
            || !self.see_ge(action, -parameters::quiet_see_margin() * likely_depth * likely_depth)
    }

    /// After how many actions the quiet ones are skipped, past the root's turn, in a game where they can gain much.
    #[inline]
    fn patience(&self, depth: i32) -> i32 {
        let percent = match self.frame().node.turn_start || self.frame().arrival.is_none() {
            true => parameters::patience_at_first_move(),
            false if self.follows_roll() => return LAST_ROLLED_MOVES,
            false => parameters::patience_at_later_move(),
        };
        late_move_count(depth) * percent / 100
    }

    /// Capture futility: whether even the material that a capture wins leaves it well short of alpha.
    #[inline]
    fn is_futile_capture(&self, action: Action, alpha: i32, likely_depth: i32) -> bool {
        let hope = gain(action, self.evaluator.weights().values())
            + parameters::capture_futility_margin()
            + parameters::capture_futility_margin_per_depth() * likely_depth;
        likely_depth <= parameters::futility_depth()
            && self.frame().evaluation.is_some_and(|evaluation| evaluation + hope <= alpha)
            && self.wins_only_material(action)
    }

    /// Whether an action seems to give a check that counts toward a win.
    #[inline]
    pub(crate) fn scores_a_check(&self, action: Action) -> bool {
        self.assumptions.checks == Checks::Counted && self.game.checks_directly(action)
    }

    /// Whether a quiet action is one of the few that may gain much in this game: a check that matters, or a step toward a
    /// finish that is near. Those are tried first, and never pruned.
    #[inline]
    pub(crate) fn is_sharp(&self, action: Action) -> bool {
        let is_safe_check =
            || self.game.checks_directly(action) && self.see_ge(action, -parameters::sharp_check_margin());
        self.has_sharp_quiets
            && (self.evaluator.weights().nears_finish(self.frame().node.side, action)
                || self.scores_a_check(action)
                || self.assumptions.checks == Checks::Sharp && is_safe_check())
    }

    /// Whether a quiet action may need an answer at once: a check, or a step toward a finish that is near.
    #[inline]
    pub(crate) fn is_forcing(&self, action: Action) -> bool {
        self.game.checks_directly(action)
            || self.evaluator.weights().nears_finish(self.frame().node.side, action)
    }

    /// Singular extension: searches the other actions shallowly, to see whether any comes near the TT move.
    #[inline]
    pub(crate) fn extension(&mut self, visit: &Visit, action: Action) -> Singular {
        let is_candidate = visit.depth >= parameters::singular_depth()
            && visit.excluded.is_none()
            && self.frame().turns < 2 * self.root_depth;
        let Some(entry) = visit
            .entry
            .filter(|entry| is_candidate && entry.action.is_some_and(|stored| stored.is_like(action)))
        else {
            return Singular::Extension(0);
        };
        if entry.depth < visit.depth - 3
            || is_decisive(entry.score)
            || !matches!(entry.bound, Bound::Lower | Bound::Exact)
        {
            return Singular::Extension(0);
        }
        let bar = entry.score - parameters::singular_margin() * visit.depth / 16;
        let node_type = if visit.node_type == NodeType::Cut { NodeType::Cut } else { NodeType::All };
        let rivals = Visit {
            depth: (visit.depth - 1) / 2,
            window: Window::above(bar - 1),
            node_type,
            excluded: Some(action),
            ..*visit
        };
        let score = self.try_actions(&rivals).score;
        match score {
            _ if score < bar - parameters::doubly_singular() && visit.node_type != NodeType::Pv => {
                Singular::Extension(2)
            }
            _ if score < bar => Singular::Extension(1),
            _ if score >= visit.window.beta && !is_decisive(score) && visit.node_type != NodeType::Pv => {
                Singular::MultiCut(score)
            }
            _ if entry.score >= visit.window.beta || visit.node_type == NodeType::Cut => {
                Singular::Extension(-1)
            }
            _ => Singular::Extension(0),
        }
    }
}
