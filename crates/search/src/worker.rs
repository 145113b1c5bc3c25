//! One thread's share of a search: its copy of the game, and the line that it is looking at.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use motley_endgame::Tablebase;
use motley_eval::{Evaluator, WdlModel};
use motley_game::{Action, Assumptions, Checks, Ending, Game, Node, Outcome, Side, Stage, Threats};

use crate::clock::Budget;
use crate::history::{Arrival, CONTEXT, Context, CorrectionKeys, History};
use crate::picker::Ranked;
use crate::score::{LARGEST, WIN};
use crate::tt::{Entry, TranspositionTable};
use crate::{Control, Limits};

/// The most actions in one line.
const LONGEST_LINE: usize = 254;
/// How many nodes a thread searches between looks at the clock.
const NODES_BETWEEN_POLLS: u64 = 256;
/// However little time is left, and however soon it is told to stop, a search takes so many nodes. That is under a
/// millisecond, and enough not to hang a piece.
pub(crate) const FEWEST_NODES: u64 = 500;
/// Evaluations fade as the fifty-move rule nears: they would reach zero after this many quiet turns.
const FADE_TURNS: i32 = 220;

/// What all threads of one search share.
pub(crate) struct Shared<'a> {
    pub(crate) tt: &'a TranspositionTable,
    pub(crate) tablebase: Option<&'a Arc<Tablebase>>,
    pub(crate) wdl_model: WdlModel,
    pub(crate) limits: &'a Limits,
    pub(crate) control: &'a Control,
    pub(crate) budget: Budget,
    pub(crate) nodes: AtomicU64,
    pub(crate) is_over: AtomicBool,
}

/// What a thread keeps from one search to the next.
pub(crate) struct Memory {
    pub(crate) history: History,
    pub(crate) evaluator: Evaluator,
}

/// One state of the present line.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    pub(crate) node: Node,
    /// The turns that have ended since the root.
    pub(crate) turns: i32,
    /// The move that led here, unless it was a roll or a pass.
    pub(crate) arrival: Option<Arrival>,
    /// Whether the player cannot rest: the rules leave no quiet move, or the opponent has reached a finish.
    pub(crate) is_compelled: bool,
    /// The corrected static evaluation, unless the player is in check or compelled.
    pub(crate) evaluation: Option<i32>,
    /// The last quiet action that caused a cut-off at this distance from the root.
    pub(crate) killer: Option<Action>,
    /// How many cut-offs there have been at this distance under the present grandparent.
    pub(crate) cutoffs: u32,
    /// By how many turns its search is reduced, because its action came late.
    pub(crate) reduction: i32,
    pub(crate) pawn_key: u64,
    /// What the opponent attacks. It is worked out only where all actions may be tried, and is empty elsewhere.
    pub(crate) threats: Threats,
}

impl Frame {
    /// The state that a search starts from. The evaluator has been reset to it.
    fn root(game: &dyn Game, evaluator: &Evaluator) -> Frame {
        let node = game.node();
        Frame {
            node,
            turns: 0,
            arrival: None,
            is_compelled: is_compelled(node.side, game, evaluator, &game.variant().assumptions()),
            evaluation: None,
            killer: None,
            cutoffs: 0,
            reduction: 0,
            pawn_key: evaluator.partial_keys()[0],
            threats: game.threats(),
        }
    }
}

/// Works out [`Frame::is_compelled`] for the player to act. The assumptions save asking in most games.
#[inline]
fn is_compelled(player: Side, game: &dyn Game, evaluator: &Evaluator, assumptions: &Assumptions) -> bool {
    (!assumptions.may_stand_pat && game.is_compelled())
        || (assumptions.finish_needs_answer && evaluator.is_on_finish(!player))
}

/// The bounds within which a score is wanted exactly.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Window {
    pub(crate) alpha: i32,
    pub(crate) beta: i32,
}

impl Window {
    /// The window that only asks whether the score is above `alpha`.
    #[inline]
    pub(crate) const fn above(alpha: i32) -> Window {
        Window { alpha, beta: alpha + 1 }
    }
}

/// What is expected of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NodeType {
    /// It is on the principal variation, and its line is recorded.
    Pv,
    /// One action will be good enough.
    Cut,
    /// No action will be.
    All,
}

pub(crate) struct Worker<'a> {
    pub(crate) shared: &'a Shared<'a>,
    pub(crate) game: Box<dyn Game>,
    pub(crate) assumptions: Assumptions,
    pub(crate) has_riders: bool,
    /// Whether any action can be [sharp](Worker::is_sharp).
    pub(crate) has_sharp_quiets: bool,
    pub(crate) history: &'a mut History,
    pub(crate) evaluator: &'a mut Evaluator,
    /// The present line from the root. Those past `ply` keep their killers.
    pub(crate) frames: Box<[Frame; LONGEST_LINE + 2]>,
    pub(crate) ply: usize,
    /// The best line found from each state of the present one.
    pub(crate) lines: Vec<Vec<Action>>,
    /// Stacks with a part for each node of the present line, so that no node allocates.
    pub(crate) ranked: Vec<Ranked>,
    pub(crate) tried: Vec<Action>,
    pub(crate) branches: Vec<crate::chance::Branch>,
    /// Room for the actions of one stage.
    pub(crate) listed: Vec<Action>,
    pub(crate) nodes: u64,
    pub(crate) longest: usize,
    /// The depth of the present iteration.
    pub(crate) root_depth: i32,
    pub(crate) is_stopped: bool,
    /// The count of nodes at which the quiescence search that is under way, if one is, has to stand pat everywhere.
    pub(crate) quiescence_ends: u64,
    /// No null move is tried before this ply, while a cut by one is being verified.
    pub(crate) first_null_ply: usize,
    /// The length of the game's history at the root.
    root: usize,
    reported_nodes: u64,
    next_poll: u64,
}

impl<'a> Worker<'a> {
    pub(crate) fn new(shared: &'a Shared<'a>, game: Box<dyn Game>, memory: &'a mut Memory) -> Worker<'a> {
        memory.evaluator.reset(&*game);
        let frame = Frame::root(&*game, &memory.evaluator);
        Worker {
            shared,
            assumptions: game.variant().assumptions(),
            has_riders: game.variant().has_riders(),
            has_sharp_quiets: memory.evaluator.weights().has_race()
                || game.variant().assumptions().checks != Checks::Ordinary,
            history: &mut memory.history,
            evaluator: &mut memory.evaluator,
            frames: Box::new([frame; LONGEST_LINE + 2]),
            ply: 0,
            lines: vec![Vec::new(); LONGEST_LINE + 2],
            ranked: Vec::new(),
            tried: Vec::new(),
            branches: Vec::new(),
            listed: Vec::new(),
            nodes: 0,
            longest: 0,
            root_depth: 0,
            is_stopped: false,
            quiescence_ends: u64::MAX,
            first_null_ply: 0,
            root: game.history().len(),
            reported_nodes: 0,
            next_poll: 0,
            game,
        }
    }

    #[inline]
    pub(crate) fn frame(&self) -> &Frame {
        &self.frames[self.ply]
    }

    /// At the root, changes places with another sample of the same view.
    pub(crate) fn exchange_game(&mut self, other: &mut Box<dyn Game>) {
        std::mem::swap(&mut self.game, other);
        self.evaluator.reset(&*self.game);
        self.frames[0] = Frame::root(&*self.game, self.evaluator);
    }

    /// The circumstances of the present state.
    #[inline]
    pub(crate) fn context(&self) -> Context {
        self.context_at(self.ply)
    }

    /// The same for any state of the line.
    #[inline]
    pub(crate) fn context_at(&self, ply: usize) -> Context {
        let Frame { node, pawn_key, threats, .. } = self.frames[ply];
        Context {
            side: node.side,
            arrivals: CONTEXT.map(|ago| self.arrival_before(ply, ago)),
            pawn_key,
            threats,
        }
    }

    /// The move that was played so many actions before a state of the line. None was before the root.
    #[inline]
    fn arrival_before(&self, ply: usize, ago: usize) -> Option<Arrival> {
        self.frames[(ply + 1).saturating_sub(ago)].arrival
    }

    #[inline]
    pub(crate) fn correction_keys(&self) -> CorrectionKeys {
        let [pawns, white, black] = self.evaluator.partial_keys();
        [pawns, white, black, Arrival::key([1, 2].map(|ago| self.arrival_before(self.ply, ago)))]
    }

    /// Plays a legal action, and returns the new state's node.
    #[inline]
    pub(crate) fn play(&mut self, action: Action) -> Node {
        // The entry is on its way while the action is played.
        self.shared.tt.prefetch(self.frame().node.key ^ self.game.likely_key_change(action));
        let node = self.game.push(action);
        self.enter(node, action.is_move().then(|| self.history.arrival(self.frame().node.side, action)));
        node
    }

    /// Ends the turn against the rules.
    #[inline]
    pub(crate) fn play_null(&mut self) {
        let node = self.game.push_null();
        self.enter(node, None);
    }

    #[inline]
    fn enter(&mut self, node: Node, arrival: Option<Arrival>) {
        self.shared.tt.prefetch(node.key);
        let parent = self.frame();
        let turns = parent.turns + i32::from(node.turn_start && !parent.node.chance);
        self.ply += 1;
        self.evaluator.push(&*self.game);
        let is_compelled = is_compelled(node.side, &*self.game, self.evaluator, &self.assumptions);
        let (frame, [pawn_key, ..]) = (&mut self.frames[self.ply], self.evaluator.partial_keys());
        let threats = Threats::default();
        *frame = Frame {
            node,
            turns,
            arrival,
            is_compelled,
            evaluation: None,
            reduction: 0,
            pawn_key,
            threats,
            ..*frame
        };
        self.lines[self.ply].clear();
        self.nodes += 1;
        if self.nodes >= self.next_poll {
            self.poll();
        }
    }

    #[inline]
    pub(crate) fn take_back(&mut self) {
        self.ply -= 1;
        self.game.pop();
        self.evaluator.pop();
    }

    /// Whether the last action ended a turn. Unless turns can be long, depth is spent only then.
    #[inline]
    pub(crate) fn has_ended_turn(&self) -> bool {
        self.frame().turns > self.frames[self.ply - 1].turns
    }

    /// Runs `search` on the state just entered, with window and score as the previous state's player sees them.
    #[inline]
    pub(crate) fn as_parent(&mut self, window: Window, search: impl FnOnce(&mut Self, Window) -> i32) -> i32 {
        if self.frame().node.side == self.frames[self.ply - 1].node.side {
            search(self, window)
        } else {
            -search(self, Window { alpha: -window.beta, beta: -window.alpha })
        }
    }

    /// Makes `action` and the line after it the best line from the present state.
    pub(crate) fn record_line(&mut self, action: Action) {
        let (own, deeper) = self.lines.split_at_mut(self.ply + 1);
        own[self.ply].clear();
        own[self.ply].push(action);
        own[self.ply].extend_from_slice(&deeper[0]);
    }

    /// Adds this thread's nodes to the total, and stops if any limit is met.
    pub(crate) fn poll(&mut self) {
        let Shared { limits, control, budget, nodes, is_over, .. } = self.shared;
        let fresh = self.nodes - std::mem::replace(&mut self.reported_nodes, self.nodes);
        let nodes_left =
            limits.nodes.unwrap_or(u64::MAX).saturating_sub(nodes.fetch_add(fresh, Relaxed) + fresh);
        let is_late = budget.hard.is_some_and(|hard| control.on_clock().is_some_and(|used| used >= hard));
        let is_hurried = self.nodes >= FEWEST_NODES && (is_late || control.stop_flag().load(Relaxed));
        self.is_stopped |= nodes_left == 0 || is_hurried || is_over.load(Relaxed);
        self.next_poll = self.nodes + nodes_left.min(NODES_BETWEEN_POLLS);
    }

    /// The legal action that one from the transposition table stands for, if there is one.
    #[inline]
    pub(crate) fn legal_like(&mut self, action: Action) -> Option<Action> {
        self.listed.clear();
        self.game.fill(Stage::Like(action), &mut self.listed);
        self.listed.iter().copied().find(|legal| legal.is_like(action))
    }

    /// Whether a move gains `threshold` in the exchange on its target. Where that cannot be told, it is given the
    /// benefit of the doubt.
    #[inline]
    pub(crate) fn see_ge(&self, action: Action, threshold: i32) -> bool {
        !self.assumptions.see_is_sound
            || self.game.see_ge(action, threshold, self.evaluator.weights().values())
    }

    /// The static evaluation for the player who acts.
    #[inline]
    pub(crate) fn evaluate(&mut self) -> i32 {
        self.evaluator.score(&*self.game, self.frames[self.ply].node.side).clamp(-LARGEST, LARGEST)
    }

    /// The static evaluation, from the table's entry if there is one. There is none in check, nor where the
    /// player is compelled, since it would say little there.
    #[inline]
    pub(crate) fn static_evaluation(&mut self, entry: Option<Entry>) -> Option<i32> {
        let Frame { node, is_compelled, .. } = self.frame();
        (!node.in_check && !is_compelled)
            .then(|| entry.map_or_else(|| self.evaluate(), |entry| entry.evaluation))
    }

    /// Stores the static evaluation of a node that is cut off before it stores anything else, unless it had an entry.
    #[inline]
    pub(crate) fn keep_evaluation(&self, entry: Option<Entry>, evaluation: Option<i32>) {
        if let (None, Some(evaluation)) = (entry, evaluation) {
            self.shared.tt.store(self.frame().node.key, 0, Entry::evaluated(evaluation));
        }
    }

    /// A static evaluation with what the search has learned about such states, and what the fifty-move rule takes.
    #[inline]
    pub(crate) fn corrected(&self, evaluation: i32) -> i32 {
        let node = &self.frame().node;
        let faded = evaluation * (FADE_TURNS - i32::from(node.quiet_turns.min(100))) / FADE_TURNS;
        (faded + self.history.correction(node.side, self.correction_keys())).clamp(-LARGEST, LARGEST)
    }

    pub(crate) fn score_of(&self, outcome: Outcome) -> i32 {
        let Frame { node, turns, .. } = self.frame();
        outcome.winner.map_or(0, |winner| if winner == node.side { WIN - turns } else { turns - WIN })
    }

    /// The score of the present state, which has no action.
    pub(crate) fn final_score(&self) -> i32 {
        self.score_of(self.game.final_outcome())
    }

    /// The score of the present state, if the line goes no further: the game is decided or drawn, or the line is
    /// as long as it can be.
    #[inline]
    pub(crate) fn end_of_line(&mut self) -> Option<i32> {
        self.longest = self.longest.max(self.ply);
        if let Some(outcome) = self.frame().node.outcome {
            return Some(self.score_of(outcome));
        }
        match self.game.claim_since(self.root) {
            // Mate on the last move goes before the limit.
            Some(Outcome { ending: Ending::FiftyMoves | Ending::Counting, .. })
                if self.game.perft(1) == 0 =>
            {
                Some(self.final_score())
            }
            Some(outcome) => Some(self.score_of(outcome)),
            None => (self.is_stopped || self.ply >= LONGEST_LINE).then(|| self.evaluate()),
        }
    }
}
