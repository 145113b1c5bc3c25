//! Principal-variation search: the node at which a player chooses.

use motley_game::{Action, Form, Secrecy};

use crate::parameters;
use crate::picker::Picker;
use crate::pruning::Singular;
use crate::score::{INFINITE, WIN, is_decisive};
use crate::tt::{Bound, Entry};
use crate::worker::{NodeType, Window, Worker};

/// The table's scores ignore the fifty-move rule, so they are not trusted this near to it.
const TRUSTED_QUIET_TURNS: u16 = 90;

/// What is known about a node before its actions are tried.
#[derive(Clone, Copy)]
pub(crate) struct Visit {
    pub(crate) depth: i32,
    pub(crate) window: Window,
    pub(crate) node_type: NodeType,
    pub(crate) entry: Option<Entry>,
    /// The action to leave out, when testing whether it is the only good one.
    pub(crate) excluded: Option<Action>,
    /// Whether the static evaluation is better than at this player's last turn.
    pub(crate) improving: bool,
}

impl Visit {
    #[inline]
    pub(crate) fn tt_move(&self) -> Option<Action> {
        self.entry.and_then(|entry| entry.action)
    }

    #[inline]
    pub(crate) fn was_pv(&self) -> bool {
        self.node_type == NodeType::Pv || self.entry.is_some_and(|entry| entry.was_pv)
    }

    /// The score of a cut-off, moved toward beta. The shallower the search, the less of its surplus is trusted.
    #[inline]
    fn tempered(&self, score: i32) -> i32 {
        let beta = self.window.beta;
        if self.node_type == NodeType::Pv || is_decisive(score) || is_decisive(beta) {
            return score;
        }
        (score * self.depth + beta) / (self.depth + 1)
    }
}

/// The best of the actions tried so far.
#[derive(Clone, Copy)]
pub(crate) struct Best {
    pub(crate) score: i32,
    /// Set only once an action has beaten alpha.
    pub(crate) action: Option<Action>,
}

impl Worker<'_> {
    /// The score of the state just entered, for the player who acts in it.
    pub(crate) fn search(&mut self, depth: i32, mut window: Window, node_type: NodeType) -> i32 {
        if depth <= 0 {
            return self.start_quiescence(window, node_type);
        }
        if let Some(score) = self.end_of_line().or_else(|| self.endgame_score()) {
            return score;
        }
        let (node, turns) = (self.frame().node, self.frame().turns);
        if node_type != NodeType::Pv {
            // No line from here can win sooner, or lose sooner, than now.
            window = Window { alpha: window.alpha.max(turns - WIN), beta: window.beta.min(WIN - turns) };
            window.alpha = window.alpha.max(self.upcoming_repetition(window.alpha).unwrap_or(-INFINITE));
            if window.alpha >= window.beta {
                return window.alpha;
            }
        }
        let entry = self.shared.tt.probe(node.key, turns);
        if let Some(entry) = entry
            && node_type != NodeType::Pv
            && entry.depth >= depth
            && entry.cuts(window.alpha, window.beta)
            && node.quiet_turns < TRUSTED_QUIET_TURNS
        {
            return entry.score;
        }
        if node.chance {
            return self.average(depth, window, node_type);
        }
        if node.secrecy == Secrecy::Sealed {
            return self.wager(depth);
        }
        self.choose(Visit { depth, window, node_type, entry, excluded: None, improving: false })
    }

    /// What a player who stands badly gets by taking back the last own move, if the opponent has just done the same.
    #[inline]
    fn upcoming_repetition(&mut self, alpha: i32) -> Option<i32> {
        let (node, earlier) = (self.frame().node, self.ply.checked_sub(3).filter(|&ply| ply > 0)?);
        if alpha >= 0 || node.quiet_turns < 3 || node.secrecy != Secrecy::Open {
            return None;
        }
        let &[.., own, _] = self.game.history() else { return None };
        let back = Action::new(Form::Step, own.target(), own.origin(), own.mover());
        if node.key ^ self.game.likely_key_change(back) != self.frames[earlier].node.key {
            return None;
        }
        let back = self.legal_like(back)?;
        self.play(back);
        let score = self.end_of_line().map(|score| -score);
        self.take_back();
        score.filter(|&score| score == 0)
    }

    /// Searches a player's node that the table did not settle, and remembers the result.
    fn choose(&mut self, mut visit: Visit) -> i32 {
        let (node, turns) = (self.frame().node, self.frame().turns);
        let plain_evaluation = self.static_evaluation(visit.entry);
        let evaluation = plain_evaluation.map(|plain| self.corrected(plain));
        self.frames[self.ply].evaluation = evaluation;
        visit.improving = self.is_improving();
        visit.depth += self.hindsight(visit.depth);
        self.update_history_by_evaluation();
        self.frames[self.ply + 1].killer = None;
        self.frames[self.ply + 2].cutoffs = 0;

        if let Some(score) = self.prune_node(&visit, plain_evaluation) {
            self.keep_evaluation(visit.entry, plain_evaluation);
            return score;
        }
        if self.frame().is_compelled && turns < 2 * self.root_depth && self.game.perft(1) == 1 {
            // The only legal action costs no depth.
            visit.depth += 1;
        } else if visit.depth >= parameters::iir_depth()
            && visit.node_type != NodeType::All
            && visit.tt_move().is_none()
        {
            visit.depth -= 1;
        }
        self.frames[self.ply].threats = self.game.threats();
        let Best { score, action } = self.try_actions(&visit);
        if self.is_stopped {
            return score;
        }
        let bound = Bound::of(score, visit.window.alpha, visit.window.beta);
        if bound == Bound::Upper {
            self.update_history_at_fail_low(visit.depth);
        }
        let entry = Entry {
            action,
            score,
            evaluation: plain_evaluation.unwrap_or(0),
            depth: visit.depth,
            bound,
            was_pv: visit.was_pv(),
        };
        self.shared.tt.store(node.key, turns, entry);
        if let Some(evaluation) = evaluation
            && node.turn_start
            && !action.is_some_and(Action::is_noisy)
            && !is_decisive(score)
            && entry.settles(evaluation)
        {
            self.history.correct(node.side, self.correction_keys(), visit.depth, score - evaluation);
        }
        score
    }

    /// Corrects the reduction of the action that led here, now that its static evaluation is known: the search goes a
    /// turn deeper if it has proved good, and one less deep if it has proved bad.
    #[inline]
    fn hindsight(&self, depth: i32) -> i32 {
        let (parent, frame) = (&self.frames[self.ply - 1], self.frame());
        let evaluations =
            parent.evaluation.zip(frame.evaluation).filter(|_| parent.node.side != frame.node.side);
        match evaluations.map(|(before, now)| -now - before) {
            Some(1..) if frame.reduction >= parameters::hindsight_reduction() => 1,
            Some(gain) if frame.reduction > 0 && depth >= 2 && gain < -parameters::hindsight_margin() => -1,
            _ => 0,
        }
    }

    fn is_improving(&self) -> bool {
        let (now, side) = (self.frame().evaluation, self.frame().node.side);
        let earlier = self.frames[..self.ply].iter().rev().take(4).filter(|frame| frame.node.side == side);
        now.is_some_and(|now| {
            earlier.filter_map(|frame| frame.evaluation).next().is_none_or(|then| now > then)
        })
    }

    /// Tries the node's actions in order until one is good enough.
    pub(crate) fn try_actions(&mut self, visit: &Visit) -> Best {
        let mut picker = Picker::all(self, visit.tt_move());
        let (mut window, mut depth) = (visit.window, visit.depth);
        let mut best = Best { score: -INFINITE, action: None };
        let (first_tried, mut count) = (self.tried.len(), 0);
        while let Some(action) = picker.next(self) {
            if Some(action) == visit.excluded {
                continue;
            }
            count += 1;
            let reduction = self.reduction(visit, action, count);
            // Nothing is pruned until some action is known not to lose.
            if best.score >= -crate::score::LARGEST
                && self.is_hopeless(visit, window.alpha, action, count, reduction, &mut picker)
            {
                continue;
            }
            let extension = match self.extension(visit, action) {
                Singular::Extension(turns) => turns,
                Singular::MultiCut(score) => {
                    best = Best { score, action: None };
                    break;
                }
            };
            if self.is_stopped {
                break;
            }
            let score = self.try_action(
                action,
                depth + extension,
                (count > 1).then_some(reduction),
                window,
                visit.node_type,
            );
            if self.is_stopped {
                break;
            }
            best.score = best.score.max(score);
            if score > window.alpha {
                (best.action, window.alpha) = (Some(action), score);
                if visit.node_type == NodeType::Pv {
                    self.record_line(action);
                }
                if score >= window.beta {
                    self.update_history_at_cutoff(visit.depth, action, score - window.beta, first_tried);
                    best.score = visit.tempered(score);
                    break;
                }
                // A second improvement is unlikely, so the other actions get less depth.
                depth -= i32::from(depth > 2 && !is_decisive(score));
            }
            self.tried.push(action);
        }
        picker.finish(self);
        self.tried.truncate(first_tried);
        if count == 0 {
            best.score = if visit.excluded.is_some() { window.alpha } else { self.final_score() };
        }
        best
    }

    /// Plays and searches one action of a node with this depth. All but the first have a `reduction`: they are
    /// first searched less deeply, and only to see whether they beat alpha.
    #[inline]
    pub(crate) fn try_action(
        &mut self,
        action: Action,
        depth: i32,
        reduction: Option<i32>,
        window: Window,
        node_type: NodeType,
    ) -> i32 {
        let child = self.play(action);
        let ends_turn = self.has_ended_turn();
        let mut depth = if ends_turn || !self.assumptions.turns_are_short { depth - 1 } else { depth.max(1) };
        // Where the same player goes on, a good enough action is again all that is needed.
        let [cut, all] = if child.side == self.frames[self.ply - 1].node.side {
            [NodeType::All, NodeType::Cut]
        } else {
            [NodeType::Cut, NodeType::All]
        };
        let in_full = match node_type {
            NodeType::Pv => NodeType::Pv,
            NodeType::Cut => all,
            NodeType::All => cut,
        };
        let has_few_answers = child.in_check || self.frame().is_compelled;
        let may_go_deeper = self.frame().turns < 2 * self.root_depth;
        let mut search = |depth: i32, reduction: i32, window: Window, node_type: NodeType| {
            self.frames[self.ply].reduction = reduction;
            self.as_parent(window, |worker, window| worker.search(depth, window, node_type))
        };
        let mut score = INFINITE;
        if let Some(reduction) = reduction {
            let reduced = (depth - (reduction - i32::from(has_few_answers)).max(0)).max(depth.min(1));
            let test = Window::above(window.alpha);
            let plain = if node_type == NodeType::Pv { cut } else { in_full };
            score = search(reduced, depth - reduced, test, if reduced < depth { cut } else { plain });
            if score > window.alpha && reduced < depth {
                // A reduced action that beats alpha by far deserves a deeper look than the others, and one that barely
                // does a shallower one.
                let is_far_better = score > window.alpha + parameters::deeper_margin() + 2 * depth;
                let is_barely_better = score < window.alpha + parameters::shallower_margin();
                depth += i32::from(is_far_better && may_go_deeper)
                    - i32::from(is_barely_better && node_type != NodeType::Pv);
                if reduced < depth {
                    score = search(depth, 0, test, plain);
                }
            }
        }
        if reduction.is_none() || score > window.alpha && (score < window.beta || node_type == NodeType::Pv) {
            score = search(depth, 0, window, in_full);
        }
        self.take_back();
        score
    }
}
