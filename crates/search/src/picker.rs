//! Hands out a state's actions, likely best first, generating each stage only when it is reached.

use std::hint::select_unpredictable;

use motley_game::{Action, Form, Node, Stage};

use crate::parameters;
use crate::quiescence::gain;
use crate::worker::Worker;

/// In the order of choices, a centipawn of the evaluation counts as much as this much history.
const CHOICE_WEIGHT: i32 = 128;
/// In that order, giving check counts as much as so many centipawns.
const CHECKING_CHOICE: i32 = 100;
/// So few choices are evaluated even in haste.
const FEW_CHOICES: usize = 8;
/// What a move loses in the order with any rider but its best.
const FURTHER_RIDER: i32 = 300_000;

/// An action with its priority, packed so that a greater number is to be tried sooner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Ranked(i64);

impl Ranked {
    /// The least priority that fits beside an action. All lie between it and its negation.
    const LAST: i32 = -(1 << (63 - Action::BITS));

    #[inline]
    pub(crate) fn new(priority: i32, action: Action) -> Ranked {
        Ranked(i64::from(priority) << Action::BITS | action.to_bits() as i64)
    }

    #[inline]
    fn priority(self) -> i32 {
        (self.0 >> Action::BITS) as i32
    }

    #[inline]
    pub(crate) fn action(self) -> Action {
        Action::from_bits(self.0 as u64 & ((1 << Action::BITS) - 1))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    TtMove,
    ListNoisy,
    GoodNoisy,
    Quiet,
    BadNoisy,
}

/// Which quiet actions are handed out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Quiets {
    None,
    /// Those that are [forcing](Worker::is_forcing).
    Forcing,
    All,
}

/// A cursor over one node's part of its worker's stack of actions. The node gives that part back when it is done.
pub(crate) struct Picker {
    phase: Phase,
    tt_move: Option<Action>,
    /// Where the node's part starts. Noisy actions that lose material are set aside from here.
    start: usize,
    set_aside: usize,
    next: usize,
    end: usize,
    quiets: Quiets,
    wants_bad: bool,
    /// Whether choices are worth evaluating one by one.
    is_thorough: bool,
    /// That of the action that has just been taken from the list.
    last_priority: i32,
}

impl Picker {
    /// All actions, starting with the one that the table remembers.
    #[inline]
    pub(crate) fn all(worker: &Worker<'_>, tt_move: Option<Action>) -> Picker {
        let start = worker.ranked.len();
        Picker {
            phase: Phase::TtMove,
            tt_move,
            start,
            set_aside: start,
            next: start,
            end: start,
            quiets: Quiets::All,
            wants_bad: true,
            is_thorough: true,
            last_priority: 0,
        }
    }

    /// All actions, for a node that needs only a fair one.
    #[inline]
    pub(crate) fn hasty(worker: &Worker<'_>, tt_move: Option<Action>) -> Picker {
        Picker { is_thorough: false, ..Picker::all(worker, tt_move) }
    }

    /// Only the noisy actions that do not lose material.
    #[inline]
    pub(crate) fn good_noisy(worker: &Worker<'_>, tt_move: Option<Action>) -> Picker {
        Picker { quiets: Quiets::None, wants_bad: false, ..Picker::all(worker, tt_move) }
    }

    /// Those, and then the quiet ones that are forcing.
    #[inline]
    pub(crate) fn forcing(worker: &Worker<'_>, tt_move: Option<Action>) -> Picker {
        Picker { quiets: Quiets::Forcing, wants_bad: false, ..Picker::all(worker, tt_move) }
    }

    #[inline]
    pub(crate) fn skip_quiet(&mut self) {
        self.quiets = Quiets::None;
    }

    /// Skips the quiet actions that are not forcing.
    #[inline]
    pub(crate) fn skip_calm(&mut self) {
        self.quiets = self.quiets.min(Quiets::Forcing);
    }

    /// Whether the last action handed out is a noisy one that is known not to lose material.
    #[inline]
    pub(crate) fn is_at_good_noisy(&self) -> bool {
        self.phase == Phase::GoodNoisy
    }

    #[inline]
    pub(crate) fn next(&mut self, worker: &mut Worker<'_>) -> Option<Action> {
        if self.phase == Phase::TtMove {
            self.phase = Phase::ListNoisy;
            self.tt_move = self
                .tt_move
                .and_then(|action| worker.legal_like(action))
                .filter(|action| self.wants_bad || action.is_noisy());
            if self.tt_move.is_some() {
                return self.tt_move;
            }
        }
        if self.phase == Phase::ListNoisy {
            self.phase = Phase::GoodNoisy;
            self.list(worker, Stage::Noisy);
        }
        if self.phase == Phase::GoodNoisy {
            while let Some(action) = self.take_best(worker) {
                let is_good =
                    worker.see_ge(action, -parameters::even_exchange()) || worker.scores_a_check(action);
                if is_good && !self.repeats_move(worker, action) {
                    return Some(action);
                }
                worker.ranked[self.set_aside] = Ranked::new(0, action);
                self.set_aside += 1;
            }
            self.phase = Phase::Quiet;
            if self.quiets != Quiets::None {
                self.list(worker, Stage::Quiet);
            }
        }
        if self.phase == Phase::Quiet {
            if self.quiets == Quiets::Forcing {
                self.pass_over_calm(worker);
            }
            if self.quiets != Quiets::None && self.next < self.end {
                return self.take_best(worker);
            }
            (self.phase, self.next) = (Phase::BadNoisy, self.start);
        }
        self.next += 1;
        (self.wants_bad && self.next <= self.set_aside).then(|| worker.ranked[self.next - 1].action())
    }

    /// Whether a noisy action is a move with a rider other than its best. It waits with those that lose material.
    #[inline]
    fn repeats_move(&self, worker: &Worker<'_>, action: Action) -> bool {
        worker.has_riders && action.rider() != 0 && self.last_priority < -FURTHER_RIDER / 3
    }

    /// Passes over the listed quiet actions that are not forcing. All that are left can then be handed out.
    #[inline]
    fn pass_over_calm(&mut self, worker: &mut Worker<'_>) {
        for index in self.next..self.end {
            if !worker.is_forcing(worker.ranked[index].action()) {
                worker.ranked.swap(index, self.next);
                self.next += 1;
            }
        }
        self.quiets = Quiets::All;
    }

    /// Gives the node's part of the stack back.
    #[inline]
    pub(crate) fn finish(self, worker: &mut Worker<'_>) {
        worker.ranked.truncate(self.start);
    }

    #[inline]
    fn list(&mut self, worker: &mut Worker<'_>, stage: Stage) {
        let (side, context, killer) = (worker.frame().node.side, worker.context(), worker.frame().killer);
        worker.listed.clear();
        worker.game.fill(stage, &mut worker.listed);

        if let Some(index) =
            self.tt_move.and_then(|tried| worker.listed.iter().position(|&action| action == tried))
        {
            worker.listed.swap_remove(index);
        }
        self.next = worker.ranked.len();
        if worker.frame().node.choosing && (self.is_thorough || worker.listed.len() <= FEW_CHOICES) {
            worker.rank_choices();
        } else if stage == Stage::Noisy {
            let (history, values) = (&*worker.history, worker.evaluator.weights().values());
            let priority = |action: Action| {
                parameters::victim_weight() * gain(action, values) + history.noisy(&context, action)
            };
            worker.ranked.extend(worker.listed.iter().map(|&action| Ranked::new(priority(action), action)));
        } else {
            let merit = worker.history.quiet(context);
            let priority = |action: Action| {
                merit(action) + parameters::killer_bonus() * i32::from(Some(action) == killer)
            };
            worker.ranked.extend(worker.listed.iter().map(|&action| Ranked::new(priority(action), action)));
            if !worker.assumptions.quiet_gains_little {
                postpone_options(&mut worker.ranked[self.next..]);
            }
        }
        if stage == Stage::Quiet && worker.has_sharp_quiets {
            worker.advance_sharp_actions(self.next);
        }
        if worker.has_riders {
            spread_riders(&mut worker.ranked[self.next..], |rider| worker.history.rider(side, rider));
        }
        self.end = worker.ranked.len();
    }

    #[inline]
    fn take_best(&mut self, worker: &mut Worker<'_>) -> Option<Action> {
        let left = &mut worker.ranked[self.next..self.end];
        let (mut index, mut best) = (0, *left.first()?);
        for (other, &ranked) in left.iter().enumerate().skip(1) {
            (index, best) = (select_unpredictable(ranked > best, other, index), best.max(ranked));
        }
        left[index] = left[0];
        (self.next, self.last_priority) = (self.next + 1, best.priority());
        Some(best.action())
    }
}

/// A move can come with dozens of riders. Each move is tried with its best one before any is tried with a second.
fn spread_riders(actions: &mut [Ranked], merit: impl Fn(usize) -> i32) {
    for run in actions.chunk_by_mut(|one, next| one.action().with_rider(0) == next.action().with_rider(0)) {
        let best = run.iter().map(|ranked| ranked.action().rider()).max_by_key(|&rider| merit(rider));
        for ranked in run.iter_mut().filter(|ranked| Some(ranked.action().rider()) != best) {
            let priority = ranked.priority() + merit(ranked.action().rider()) - FURTHER_RIDER;
            *ranked = Ranked::new(priority, ranked.action());
        }
    }
}

/// A choice that moves nothing, such as to roll dice, can cost more to search than all the moves together.
fn postpone_options(actions: &mut [Ranked]) {
    for ranked in actions.iter_mut().filter(|ranked| ranked.action().is_option()) {
        *ranked = Ranked::new(Ranked::LAST, ranked.action());
    }
}

impl Worker<'_> {
    /// Raises the priority of the sharp actions on the stack, from `first` on.
    fn advance_sharp_actions(&mut self, first: usize) {
        for index in first..self.ranked.len() {
            let ranked = self.ranked[index];
            if self.is_sharp(ranked.action()) {
                self.ranked[index] =
                    Ranked::new(ranked.priority() + parameters::sharp_bonus(), ranked.action());
            }
        }
    }

    /// Ranks the listed choices by the state after each, since history knows little about them.
    fn rank_choices(&mut self) {
        let (side, context) = (self.frame().node.side, self.context());
        for index in 0..self.listed.len() {
            let action = self.listed[index];
            let (child, evaluation) = self.preview(action);
            let score = evaluation - CHECKING_CHOICE * i32::from(child.in_check);
            let merit = CHOICE_WEIGHT * if child.side == side { score } else { -score };
            self.ranked.push(Ranked::new(merit + self.history.quiet(context)(action), action));
        }
    }

    /// The node after a choice, and its evaluation. That is blind to markers, so all places for one get a zero.
    fn preview(&mut self, choice: Action) -> (Node, i32) {
        if choice.is(Form::Mark) {
            let child = self.game.push(choice);
            self.game.pop();
            return (child, 0);
        }
        let child = self.play(choice);
        let score = child.outcome.map(|outcome| self.score_of(outcome)).unwrap_or_else(|| self.evaluate());
        self.take_back();
        (child, score)
    }
}
