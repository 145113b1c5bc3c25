//! What tells a search when to stop.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use motley_game::Action;
use web_time::Instant;

use crate::Skill;
use crate::clock::Budget;
use crate::worker::FEWEST_NODES;

/// What a search is asked to do. It stops at the first limit that it meets.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    /// The depth in turns.
    pub depth: Option<u32>,
    /// The number of actions played, by all threads together.
    pub nodes: Option<u64>,
    /// The number of those after which no further iteration starts.
    pub soft_nodes: Option<u64>,
    /// Stop on finding a win within this many of the player's own turns.
    pub mate: Option<u32>,
    /// The time to spend.
    pub move_time: Option<Duration>,
    /// The clock of the player who acts.
    pub clock: Option<Clock>,
    /// The time lost outside the search on each action.
    pub overhead: Duration,
    /// The actions to choose among. If it is empty, all of them.
    pub only: Vec<Action>,
    /// How many best lines to find. Zero means one.
    pub lines: usize,
    /// Picks among the choices of a set-up that are about as good as the best, and draws those that are kept secret.
    pub seed: u64,
    /// How far below full strength to play. Luck decides the mistakes.
    pub skill: Option<Skill>,
    /// Whether a long search also reports in the midst of an iteration.
    pub interim_reports: bool,
}

impl Limits {
    /// Whether the search will stop by itself.
    pub fn is_bounded(&self) -> bool {
        let Limits { depth, nodes, mate, move_time, clock, .. } = self;
        depth.is_some() || nodes.is_some() || mate.is_some() || move_time.is_some() || clock.is_some()
    }

    pub(crate) fn allows(&self, action: Action) -> bool {
        self.only.is_empty() || self.only.iter().any(|other| other.veiled() == action.veiled())
    }

    /// The same limits for a clock on which so many nodes count as one second.
    pub fn timed_by_nodes(self, nodes_per_second: u64) -> Limits {
        let Budget { soft, hard } = Budget::new(&self, false);
        let nodes = soft.or(hard).map(|time| (time.as_secs_f64() * nodes_per_second as f64) as u64);
        let nodes = nodes.map(|nodes| nodes.max(FEWEST_NODES.min(nodes_per_second)));
        Limits { nodes, move_time: None, clock: None, ..self }
    }
}

/// A player's clock.
#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    /// The time left.
    pub remaining: Duration,
    /// The time added after each turn.
    pub increment: Duration,
    /// The turns until more time is added, if it ever is.
    pub moves_to_go: Option<u32>,
}

/// The handle by which another thread steers one search. Time counts from when it is made.
#[derive(Debug)]
pub struct Control {
    started: Instant,
    /// When the player's own clock began to run. It is unset while pondering.
    clock_started: OnceLock<Instant>,
    stop: Arc<AtomicBool>,
}

impl Control {
    /// For a search on the player's own time.
    pub fn new() -> Control {
        let control = Control::pondering();
        control.ponder_hit();
        control
    }

    /// The same, with a flag that is older than the search to stop it by.
    pub fn stopped_by(stop: Arc<AtomicBool>) -> Control {
        Control { stop, ..Control::new() }
    }

    /// For a search on the opponent's time. Limits on time wait for [`Control::ponder_hit`].
    pub fn pondering() -> Control {
        Control { started: Instant::now(), clock_started: OnceLock::new(), stop: Arc::default() }
    }

    /// Ends the search as soon as possible.
    pub fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }

    /// Whether it has been told to stop.
    pub fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    /// Says that the expected action was played, so that the player's clock now runs.
    pub fn ponder_hit(&self) {
        self.clock_started.get_or_init(Instant::now);
    }

    /// Whether the search is still on the opponent's time.
    pub fn is_pondering(&self) -> bool {
        self.clock_started.get().is_none()
    }

    /// The flag that [`Control::stop`] sets, for other long work.
    pub fn stop_flag(&self) -> &AtomicBool {
        &self.stop
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// The time spent on the player's own clock, unless still pondering.
    pub(crate) fn on_clock(&self) -> Option<Duration> {
        self.clock_started.get().map(Instant::elapsed)
    }
}

impl Default for Control {
    fn default() -> Control {
        Control::new()
    }
}
