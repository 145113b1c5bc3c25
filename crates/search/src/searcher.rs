//! What lasts from one search to the next, and how the threads share one (Lazy SMP).
//!
//! Every thread searches the whole tree. They help each other only through the table. The first one says
//! when to stop, and then they vote on the answer.

use motley_endgame::Tablebase;
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex, PoisonError};

use motley_eval::{Evaluator, Model, WdlModel, Weights};
use motley_game::{Secrecy, Variant, View};
use rayon::{ThreadPool, ThreadPoolBuilder};
use thiserror::Error;

use crate::clock::Budget;
use crate::history::History;
use crate::plan::Plan;
use crate::tt::TranspositionTable;
use crate::worker::{Memory, Shared, Worker};
use crate::{Control, Limits, Report, vote};

/// The most threads that a search can use.
pub const MAX_THREADS: usize = 256;
/// The largest table, in mebibytes.
pub const MAX_HASH_MB: usize = 65_536;

/// Enough for the longest line, even in a debug build.
const STACK_BYTES: usize = 16 << 20;

/// Why a searcher cannot be made.
#[derive(Debug, Error)]
pub enum SetupError {
    /// The table is out of range, or does not fit in memory.
    #[error("a hash table of {0} MB cannot be allocated")]
    Hash(usize),
    /// The threads are out of range, or the system refused them.
    #[error("{0} threads cannot be started")]
    Threads(usize),
}

/// The table, the threads, and what each thread has learned.
pub struct Searcher {
    /// In WebAssembly there is none, and the caller's thread does all the work.
    pool: Option<ThreadPool>,
    tt: TranspositionTable,
    /// The game to which the table and the memories belong.
    known: Option<(Variant, Arc<Weights>)>,
    /// One for each thread, or none before the first search of a game.
    memories: Vec<Mutex<Memory>>,
    /// What the last search means to do later in its turn.
    plan: Plan,
    /// What takes the place of the weights that ship with Motley.
    model: Option<Arc<Model>>,
    /// Where files of endgame tables are looked for, and the tables of the known game.
    endgame_folder: Option<PathBuf>,
    tablebase: Option<Arc<Tablebase>>,
}

impl Searcher {
    /// Starts the threads and reserves the table.
    pub fn new(threads: usize, hash_mb: usize) -> Result<Searcher, SetupError> {
        let tt = (1..=MAX_HASH_MB).contains(&hash_mb).then(|| TranspositionTable::new(hash_mb)).flatten();
        let builder = ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES);
        let pool = match threads {
            1 if cfg!(target_family = "wasm") => Some(None),
            1..=MAX_THREADS => builder.build().ok().map(Some),
            _ => None,
        };
        let (tt, pool) = (tt.ok_or(SetupError::Hash(hash_mb))?, pool.ok_or(SetupError::Threads(threads))?);
        Ok(Searcher {
            pool,
            tt,
            known: None,
            memories: Vec::new(),
            plan: Plan::default(),
            model: None,
            endgame_folder: None,
            tablebase: None,
        })
    }

    /// One thread that judges by this model, or by the built-in ones.
    pub fn with_model(hash_mb: usize, model: Option<&Arc<Model>>) -> Result<Searcher, SetupError> {
        Ok(Searcher { model: model.cloned(), ..Searcher::new(1, hash_mb)? })
    }

    /// Forgets all earlier searches. A change of variant does so by itself.
    pub fn clear(&mut self) {
        self.tt.clear();
        self.memories.clear();
        self.plan = Plan::default();
    }

    /// Judges by this model from now on, or by the built-in ones.
    pub fn set_model(&mut self, model: Option<Arc<Model>>) {
        (self.model, self.known) = (model, None);
    }

    /// Uses the endgame tables that this folder has now. Those of three men need none.
    pub fn set_endgame_folder(&mut self, folder: Option<PathBuf>) {
        (self.endgame_folder, self.known) = (folder, None);
    }

    fn wdl_model(&self) -> WdlModel {
        self.known.as_ref().map(|(_, weights)| weights.wdl_model()).unwrap_or_default()
    }

    /// Runs other parallel work, such as perft, on the search's threads.
    pub fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        match &self.pool {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }

    /// Searches a view until a limit is met or `control` says stop, and tells `progress` of each
    /// finished iteration. However soon it stops, the first line starts with a legal action if a player has one.
    ///
    /// With one thread and no limit on time, the same calls always give the same results.
    pub fn search(
        &mut self,
        view: &View,
        limits: &Limits,
        control: &Control,
        progress: &(dyn Fn(&Report) + Sync),
    ) -> Report {
        let (game, asked) = (view.sample(0), limits);
        let level = asked.skill.map(|skill| skill.draw(asked.seed));
        let limits = &level.map_or_else(|| asked.clone(), |level| level.weaken(asked));
        if game.actions().is_empty() {
            return Report::default();
        }
        self.prepare(game.variant());
        if let Some(report) = view.whole().and_then(|game| self.plan.follow(game, limits)) {
            return report;
        }
        self.tt.start_search();
        let is_follow_up =
            !game.node().turn_start && game.history().last().is_some_and(|action| action.is_move());
        let (budget, nodes, is_over) =
            (Budget::new(limits, is_follow_up), AtomicU64::new(0), AtomicBool::new(false));
        let shared = Shared {
            tt: &self.tt,
            tablebase: self.tablebase.as_ref(),
            wdl_model: self.wdl_model(),
            limits,
            control,
            budget,
            nodes,
            is_over,
        };
        let work = |thread: usize| {
            let mut memory = self.memories[thread].lock().unwrap_or_else(PoisonError::into_inner);
            let is_first = thread == 0;
            // A weakened search looks at lines that nobody has asked for.
            let progress = if asked.skill.is_some() { &|_: &Report| {} } else { progress };
            let report =
                Worker::new(&shared, game.fork(), &mut memory).decide(view, is_first.then_some(progress));
            shared.is_over.fetch_or(is_first, Relaxed);
            report
        };
        // To wake a thread costs as much as a short search, so a lone one is the caller's.
        let report = match &self.pool {
            Some(pool) if self.memories.len() > 1 => {
                let mut reports = pool.broadcast(|thread| work(thread.index()));
                // A choice that is left to luck, or a search to a depth that was asked for, is the first thread's.
                let node = view.node();
                let is_plain = view.is_certain() && node.secrecy == Secrecy::Open && !node.choosing;
                let is_open =
                    is_plain && limits.lines <= 1 && limits.depth.is_none() && limits.mate.is_none();
                if is_open { vote::elect(reports) } else { reports.swap_remove(0) }
            }
            _ => work(0),
        };
        let mut report = Report { nodes: shared.nodes.load(Relaxed), elapsed: control.elapsed(), ..report };
        if let Some(level) = level.filter(|_| view.node().secrecy == Secrecy::Open) {
            level.err(&mut report.lines, asked.seed);
        }
        report.lines.truncate(asked.lines.max(1));
        self.plan = view.whole().map(|game| Plan::new(game, &report)).unwrap_or_default();
        report
    }

    /// Works out a variant's weights, which its first search would otherwise do on the clock.
    pub fn prepare(&mut self, variant: &Variant) {
        let weights = match &self.known {
            Some((known, weights)) if known.is(variant) => Arc::clone(weights),
            _ => {
                self.clear();
                let is_sound = variant.retrograde().is_ok_and(|rules| rules.is_endless_play_drawn());
                self.tablebase =
                    is_sound.then(|| Tablebase::open(variant, self.endgame_folder.as_deref())).flatten();
                Arc::clone(
                    &self
                        .known
                        .insert((variant.clone(), Arc::new(Weights::new(variant, self.model.as_deref()))))
                        .1,
                )
            }
        };
        let memory =
            || Memory { history: History::new(variant), evaluator: Evaluator::new(Arc::clone(&weights)) };
        self.memories.resize_with(self.pool.as_ref().map_or(1, ThreadPool::current_num_threads), || {
            Mutex::new(memory())
        });
    }
}
