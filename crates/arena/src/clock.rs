//! What limits an engine's thinking, and the clock that enforces it.

use std::fmt;
use std::time::Duration;

use crate::{ArenaError, Settings};

/// The longest time that a setting may name, in seconds: over eleven days.
pub(crate) const MAX_SECONDS: f64 = 1e6;

/// Engines think for all of a fixed time and only then answer, so they need some slack.
const FIXED_TIME_MARGIN: Duration = Duration::from_secs(1);

/// An engine that ignores a limit on nodes or depth has shown that by then.
const TRIAL_TIME: Duration = Duration::from_millis(1500);

/// A time control: `base` for every `turns` turns, or for the game, and `increment` after each turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TimeControl {
    pub(crate) turns: Option<u32>,
    pub(crate) base: Duration,
    pub(crate) increment: Duration,
}

impl TimeControl {
    /// Reads `[TURNS/][MINUTES:]SECONDS[+INCREMENT]`.
    fn read(text: &str) -> Option<TimeControl> {
        let seconds = |text: &str| {
            let seconds = text.strip_suffix('s').unwrap_or(text).parse().ok()?;
            (0.0..=MAX_SECONDS).contains(&seconds).then(|| Duration::from_secs_f64(seconds))
        };
        let (turns, text) = match text.split_once('/') {
            Some((turns, rest)) => (Some(turns.parse().ok().filter(|&turns| turns > 0)?), rest),
            None => (None, text),
        };
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        let (minutes, base) = base.split_once(':').unwrap_or(("0", base));
        let base = seconds(minutes)? * 60 + seconds(base)?;
        (base.as_millis() > 0).then_some(TimeControl { turns, base, increment: seconds(increment)? })
    }
}

/// As PGN's `TimeControl` tag has it.
impl fmt::Display for TimeControl {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(turns) = self.turns {
            write!(out, "{turns}/")?;
        }
        write!(out, "{}", self.base.as_secs_f64())?;
        if self.increment.is_zero() { Ok(()) } else { write!(out, "+{}", self.increment.as_secs_f64()) }
    }
}

/// The limits on one engine. A search ends at the first that it meets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Limits {
    pub(crate) control: Option<TimeControl>,
    /// The time for each action.
    pub(crate) fixed_time: Option<Duration>,
    pub(crate) depth: Option<u32>,
    pub(crate) nodes: Option<u64>,
    /// How far the engine may overstep its time.
    pub(crate) margin: Duration,
}

impl Limits {
    pub(crate) fn read(settings: &mut Settings) -> Result<Limits, ArenaError> {
        let control = |text: &str| if text == "inf" { Some(None) } else { TimeControl::read(text).map(Some) };
        let control = settings.value("tc", "like 10+0.1, 2:30+1, 40/60 or inf", control)?.flatten();
        let fixed_time = settings.number("st", 0.001..=MAX_SECONDS)?.map(Duration::from_secs_f64);
        if control.is_some() && fixed_time.is_some() {
            return Err(settings.fault("tc= and st= exclude each other; tc=inf cancels a tc= of --each"));
        }
        let usual_margin = if fixed_time.is_some() { FIXED_TIME_MARGIN } else { Duration::ZERO };
        Ok(Limits {
            control,
            fixed_time,
            depth: settings.number("depth", 1..=1000)?.or(settings.number("plies", 1..=1000)?),
            nodes: settings.number("nodes", 1..=i64::MAX as u64)?,
            margin: settings.number("timemargin", 0..=3_600_000)?.map_or(usual_margin, Duration::from_millis),
        })
    }

    pub(crate) fn is_unlimited(&self) -> bool {
        *self == Limits { margin: self.margin, ..Limits::default() }
    }
}

/// As the settings that give them, without the margin: `tc=10+0.1 depth=5`.
impl fmt::Display for Limits {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            self.control.map(|control| format!("tc={control}")),
            self.fixed_time.map(|time| format!("st={}", time.as_secs_f64())),
            self.depth.map(|depth| format!("depth={depth}")),
            self.nodes.map(|nodes| format!("nodes={nodes}")),
        ];
        out.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }
}

/// One player's time in one game.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock {
    pub(crate) limits: Limits,
    remaining: Duration,
    turns_played: u32,
    /// Whether it times no game, but the short search that shows whether an engine obeys its limits.
    pub(crate) is_trial: bool,
}

impl Clock {
    pub(crate) fn new(limits: Limits) -> Clock {
        let remaining = limits.control.map_or(Duration::ZERO, |tc| tc.base);
        Clock { limits, remaining, turns_played: 0, is_trial: false }
    }

    pub(crate) fn for_trial(limits: Limits) -> Clock {
        Clock { is_trial: true, ..Clock::new(limits) }
    }

    /// The time that is left, under a time control.
    pub(crate) fn remaining(&self) -> Option<Duration> {
        self.limits.control.map(|_| self.remaining)
    }

    /// The turns until the base time is given again.
    pub(crate) fn turns_to_go(&self) -> Option<u32> {
        self.limits.control?.turns.map(|turns| turns - self.turns_played % turns)
    }

    /// The longest that the next action may take, if time limits it.
    pub(crate) fn allowance(&self) -> Option<Duration> {
        let in_game = self.remaining().or(self.limits.fixed_time).map(|time| time + self.limits.margin);
        if self.is_trial { Some(TRIAL_TIME) } else { in_game }
    }

    pub(crate) fn spend(&mut self, time: Duration) {
        self.remaining = self.remaining.saturating_sub(time);
    }

    /// Counts a turn from the book toward the period. It earns no time.
    pub(crate) fn skip_turn(&mut self) {
        self.turns_played += 1;
    }

    /// Adds the time that a whole turn earns, however many actions it had.
    pub(crate) fn end_turn(&mut self) {
        let Some(control) = self.limits.control else { return };
        self.remaining += control.increment;
        if self.turns_to_go() == Some(1) {
            self.remaining += control.base;
        }
        self.turns_played += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_controls_are_read_as_other_tools_write_them() {
        for (text, tag) in [("10+0.1", "10+0.1"), ("2:30+1", "150+1"), ("40/60", "40/60"), ("5s+0", "5")] {
            assert_eq!(TimeControl::read(text).unwrap().to_string(), tag);
        }
        for text in ["", "0", "-1", "10+", "0/60", "nan", "1e300", "1+inf", "fast"] {
            assert_eq!(TimeControl::read(text), None, "{text}");
        }
    }

    #[test]
    fn the_base_time_comes_again_with_each_period() {
        let mut clock = Clock::new(Limits { control: TimeControl::read("2/10+1"), ..Limits::default() });
        let mut turn = |seconds| {
            clock.spend(Duration::from_secs(seconds));
            clock.end_turn();
            (clock.remaining.as_secs(), clock.turns_to_go().unwrap())
        };
        assert_eq!([turn(3), turn(4), turn(5)], [(8, 1), (15, 2), (11, 1)]);
    }
}
