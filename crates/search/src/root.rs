//! Iterative deepening: the root's actions, aspiration windows, several best lines, and when to stop.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use motley_game::Action;

use crate::alpha_beta::Visit;
use crate::clock::difficulty;
use crate::picker::Picker;
use crate::score::{INFINITE, LARGEST, WIN, is_decisive};
use crate::short_wins::ShortWins;
use crate::worker::{FEWEST_NODES, NodeType, Window, Worker};
use crate::{Interim, Line, MAX_DEPTH, Report, Score, parameters};

/// From this depth an iteration first looks only near the last score.
const ASPIRATION_DEPTH: i32 = 4;
/// After each fail high in a row it looks one turn less deeply, up to so many turns.
const MOST_FAIL_HIGHS: i32 = 3;

/// In a set-up every choice gets an exact score from a search this deep, and luck picks one within the margin.
const SET_UP_DEPTH: u32 = 5;
const SET_UP_MARGIN: i32 = 20;

/// From this depth the solver looks for short wins.
const SOLVER_DEPTH: u32 = 3;
/// Interim reports begin after this time, since before it they would come faster than anyone can read.
const INTERIM_DELAY: Duration = Duration::from_millis(500);

/// Who is told of the search's progress.
type Progress<'a> = Option<&'a (dyn Fn(&Report) + Sync)>;

/// One of the root's actions.
pub(crate) struct Candidate {
    /// The action, and the best play after it.
    pub(crate) line: Vec<Action>,
    pub(crate) score: i32,
    nodes: u64,
    /// It is known not to win within so many turns.
    pub(crate) no_win_within: u32,
    /// Whether its score and line are a proved win, which the search could only lose sight of.
    pub(crate) is_proved: bool,
}

impl Candidate {
    fn new(line: Vec<Action>, score: i32) -> Candidate {
        Candidate { line, score, nodes: 0, no_win_within: 0, is_proved: false }
    }
}

impl Worker<'_> {
    /// Searches ever deeper. The thread that is given `progress` decides when all of them stop.
    pub(crate) fn deepen(&mut self, progress: Progress<'_>) -> Report {
        let limits = self.shared.limits;
        let mut candidates = self.candidates();
        let node = self.frame().node;
        let (shown, is_set_up) = (limits.lines.clamp(1, candidates.len()), node.choosing && node.turn_start);
        let (wanted, deepest) = if is_set_up { (candidates.len(), SET_UP_DEPTH) } else { (shown, MAX_DEPTH) };
        let (last_depth, mut finished_depth) = (limits.depth.unwrap_or(MAX_DEPTH).clamp(1, deepest), 0);
        let (mut finished_lines, mut short_wins, mut agreement) = (None, ShortWins::default(), 0);
        let interim = progress.filter(|_| limits.interim_reports && wanted == 1 && !node.chance);
        self.poll();
        for depth in 1..=last_depth {
            let (last_action, last_score) = (candidates[0].line.first().copied(), candidates[0].score);
            (self.root_depth, self.longest) = (depth as i32, 0);
            self.search_lines(&mut candidates, wanted, interim);
            if self.is_stopped {
                break;
            }
            finished_depth = depth;
            let Some(progress) = progress else { continue };
            if depth >= SOLVER_DEPTH && !is_set_up && !node.chance {
                self.prove_short_wins(&mut short_wins, &mut candidates, shown);
            }
            let is_proved = candidates[..shown].iter().all(|candidate| candidate.is_proved);
            if is_proved {
                // No deeper search can change a proof, and a client may be waiting for the depth it asked for.
                finished_depth = last_depth;
            }
            progress(&self.report_lines(
                finished_depth,
                finished_lines.insert(self.lines_of(&candidates[..shown])).clone(),
            ));
            agreement = if candidates[0].line.first().copied() == last_action { agreement + 1 } else { 0 };
            if is_proved
                || self.has_spent_soft_nodes()
                || self.has_searched_enough(&candidates, agreement, last_score - candidates[0].score)
            {
                break;
            }
        }
        if is_set_up && finished_depth > 0 {
            let good = candidates
                .iter()
                .take_while(|other| other.score >= candidates[0].score - SET_UP_MARGIN)
                .count();
            candidates[..=(limits.seed % good as u64) as usize].rotate_right(1);
        }
        // An unfinished iteration can improve one line, but would mix the scores of two depths in several.
        let last_lines =
            finished_lines.filter(|_| shown > 1).unwrap_or_else(|| self.lines_of(&candidates[..shown]));
        self.report_lines(finished_depth, last_lines)
    }

    /// One iteration: brings the `wanted` best candidates to the front, in order.
    fn search_lines(&mut self, candidates: &mut [Candidate], wanted: usize, interim: Progress<'_>) {
        for first in 0..wanted {
            if !candidates[first].is_proved {
                self.aspire(&mut candidates[first..], interim);
            }
            if !self.is_stopped {
                candidates[..=first].sort_by_key(|candidate| Reverse(candidate.score));
            }
        }
    }

    /// The actions to choose among, likely best first. Where chance acts, there is one candidate with no action.
    fn candidates(&mut self) -> Vec<Candidate> {
        let (node, score) = (self.frame().node, self.evaluate());
        if node.chance {
            return vec![Candidate::new(Vec::new(), score)];
        }
        let mut picker = Picker::all(self, self.shared.tt.probe(node.key, 0).and_then(|entry| entry.action));
        let mut actions: Vec<Action> = std::iter::from_fn(|| picker.next(self)).collect();
        picker.finish(self);
        if actions.iter().any(|&action| self.shared.limits.allows(action)) {
            actions.retain(|&action| self.shared.limits.allows(action));
        }
        self.frames[0].evaluation = (!node.in_check).then_some(score);
        actions.into_iter().map(|action| Candidate::new(vec![action], score)).collect()
    }

    fn lines_of(&self, candidates: &[Candidate]) -> Vec<Line> {
        let line = |it: &Candidate| Line {
            score: Score::new(it.score),
            actions: self.played_out(&it.line, it.score),
        };
        candidates.iter().map(line).collect()
    }

    /// Brings the best of `candidates` to the front, widening a narrow window until its score lies inside.
    fn aspire(&mut self, candidates: &mut [Candidate], interim: Progress<'_>) {
        let (guess, mut width) = (candidates[0].score, parameters::aspiration_width());
        let mut window = Window { alpha: -INFINITE, beta: INFINITE };
        if self.root_depth >= ASPIRATION_DEPTH && !is_decisive(guess) {
            window = Window { alpha: guess - width, beta: guess + width };
        }
        let mut fail_highs = 0;
        while !self.is_stopped {
            let score = self.search_root(candidates, self.root_depth - fail_highs, window, interim);
            let bound = |candidate: &Candidate| {
                vec![Line {
                    score: Score::new(score.clamp(-LARGEST, LARGEST)),
                    actions: candidate.line.clone(),
                }]
            };
            width += width / 2;
            if score <= window.alpha {
                self.report_interim(interim, Interim::AtMost, || bound(&candidates[0]));
                (window.beta, fail_highs) = (window.alpha.midpoint(window.beta), 0);
                window.alpha = if is_decisive(score - width) { -INFINITE } else { score - width };
            } else if score >= window.beta {
                self.report_interim(interim, Interim::AtLeast, || bound(&candidates[0]));
                fail_highs = if is_decisive(score) { 0 } else { (fail_highs + 1).min(MOST_FAIL_HIGHS) };
                window.beta = if is_decisive(score + width) { INFINITE } else { score + width };
            } else {
                break;
            }
        }
    }

    fn search_root(
        &mut self,
        candidates: &mut [Candidate],
        depth: i32,
        mut window: Window,
        interim: Progress<'_>,
    ) -> i32 {
        let node_type = NodeType::Pv;
        if self.frame().node.chance {
            let score = self.average(depth, window, node_type);
            candidates[0].score = if self.is_stopped { candidates[0].score } else { score };
            return score;
        }
        let visit = Visit { depth, window, node_type, entry: None, excluded: None, improving: true };
        let mut best = -INFINITE;
        for index in 0..candidates.len() {
            let (action, nodes_before) = (candidates[index].line[0], self.nodes);
            self.report_interim(interim, Interim::Trying(action, index + 1), Vec::new);
            let reduction = (index > 0).then(|| self.reduction(&visit, action, index as i32 + 1));
            let score = self.try_action(action, depth, reduction, window, node_type);
            candidates[index].nodes += self.nodes - nodes_before;
            if self.is_stopped {
                break;
            }
            best = best.max(score);
            if score > window.alpha {
                window.alpha = score;
                if score < window.beta {
                    self.record_line(action);
                    candidates[index].line.clone_from(&self.lines[0]);
                }
                // A score that is only a bound comes with no new line, so it must not be shown as a win.
                candidates[index].score =
                    if score < window.beta { score } else { score.clamp(-LARGEST, LARGEST) };
                candidates[..=index].rotate_right(1);
                if score >= window.beta {
                    break;
                }
            }
        }
        best
    }

    pub(crate) fn has_spent_soft_nodes(&self) -> bool {
        self.shared.limits.soft_nodes.is_some_and(|soft| self.nodes >= soft)
    }

    /// `agreement` and `fall` are as for [`difficulty`].
    fn has_searched_enough(&self, candidates: &[Candidate], agreement: u32, fall: i32) -> bool {
        let (best, shared) = (&candidates[0], self.shared);
        let is_mate_settled = shared.limits.mate.is_some_and(|asked| {
            matches!(Score::new(best.score), Score::Mate(turns @ 1..) if turns as u32 <= asked)
                || candidates.iter().all(|candidate| candidate.no_win_within >= asked)
                || self.frame().node.chance && self.root_depth as u32 >= asked.saturating_mul(2)
        });
        let Some(soft) = shared.budget.soft.filter(|_| !shared.control.is_pondering()) else {
            return is_mate_settled;
        };
        // An only action needs no thought, but a glance makes its score fit those before and after it.
        let is_settled = candidates.len() == 1 && self.nodes >= FEWEST_NODES
            || is_decisive(best.score) && self.root_depth > 2 * (WIN - best.score.abs()) + 4;
        let effort = best.nodes as f64 / self.nodes.max(1) as f64;
        let factor = difficulty(effort, agreement, fall);
        let is_time_up = self.nodes >= FEWEST_NODES && shared.control.elapsed() >= soft.mul_f64(factor);
        is_mate_settled || is_settled || is_time_up
    }

    fn report_interim(&mut self, progress: Progress<'_>, news: Interim, lines: impl FnOnce() -> Vec<Line>) {
        if let Some(progress) =
            progress.filter(|_| !self.is_stopped && self.shared.control.elapsed() >= INTERIM_DELAY)
        {
            progress(&Report { interim: Some(news), ..self.report_lines(self.root_depth as u32, lines()) });
        }
    }

    pub(crate) fn report_lines(&mut self, depth: u32, lines: Vec<Line>) -> Report {
        self.poll();
        Report {
            depth,
            selective_depth: (self.longest as u32).max(depth),
            nodes: self.shared.nodes.load(Relaxed),
            elapsed: self.shared.control.elapsed(),
            hashfull: self.shared.tt.per_mille_full(),
            wdl_model: self.shared.wdl_model,
            lines,
            mixture: Vec::new(),
            interim: None,
        }
    }
}
