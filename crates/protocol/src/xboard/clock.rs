//! XBoard's time controls.

use std::time::Duration;

use motley_search::{Clock, Limits};

use crate::input::{duration, number};

pub(super) struct TimeControl {
    /// The moves of one period, or zero if the whole game is one.
    period: u32,
    /// The plies that had been played when the first period began.
    pub(super) since: usize,
    base: Duration,
    increment: Duration,
    per_move: Option<Duration>,
    pub(super) depth: Option<u32>,
    /// How many nodes count as a second, if time is measured so.
    pub(super) node_rate: Option<u64>,
    /// The engine's own clock.
    pub(super) remaining: Duration,
}

/// XBoard's own default: forty moves in five minutes.
impl Default for TimeControl {
    fn default() -> TimeControl {
        let base = Duration::from_secs(300);
        let increment = Duration::ZERO;
        TimeControl {
            period: 40,
            since: 0,
            base,
            increment,
            per_move: None,
            depth: None,
            node_rate: None,
            remaining: base,
        }
    }
}

impl TimeControl {
    /// Reads `MOVES MINUTES[:SECONDS] INCREMENT`, whose moves count from after so many `plies`.
    pub(super) fn level(&mut self, arguments: &str, plies: usize) -> Result<(), String> {
        let [period, base, increment, ..] = arguments.split_whitespace().collect::<Vec<_>>()[..] else {
            return Err("level needs moves, minutes and an increment".to_owned());
        };
        // Anything may follow the time, such as the later period in `25+5`, which is announced when it begins.
        let base = base.split(|c: char| !c.is_ascii_digit() && !":.-".contains(c)).next().unwrap_or(base);
        let (minutes, seconds) = base.split_once(':').unwrap_or((base, "0"));
        let base = duration("level", minutes, 60.0)? + duration("level", seconds, 1.0)?;
        (self.period, self.increment) = (number("level", period)?, duration("level", increment, 1.0)?);
        (self.base, self.remaining, self.per_move, self.since) = (base, base, None, plies);
        Ok(())
    }

    pub(super) fn seconds_per_move(&mut self, word: &str) -> Result<(), String> {
        self.per_move = Some(duration("st", word, 1.0)?);
        Ok(())
    }

    pub(super) fn new_game(&mut self) {
        (self.remaining, self.depth, self.node_rate, self.since) = (self.base, None, None, 0);
    }

    /// Keeps the clock for an interface that does not send `time`, after the engine's `number`th move.
    pub(super) fn spend(&mut self, time: Duration, number: u32) {
        let fresh =
            if self.period > 0 && number.is_multiple_of(self.period) { self.base } else { Duration::ZERO };
        self.remaining = self.remaining.saturating_sub(time) + self.increment + fresh;
    }

    /// The limits for the engine's `number`th move.
    pub(super) fn limits(&self, number: u32) -> Limits {
        let moves_to_go = (self.period > 0).then(|| self.period - (number - 1) % self.period);
        let clock = Clock { remaining: self.remaining, increment: self.increment, moves_to_go };
        let (move_time, clock) = (self.per_move, self.per_move.is_none().then_some(clock));
        let limits = Limits { depth: self.depth, move_time, clock, ..Limits::default() };
        match self.node_rate {
            Some(rate) => limits.timed_by_nodes(rate),
            None => limits,
        }
    }
}
