//! Shares out the time on a clock.

use std::time::Duration;

use crate::{Clock, Limits, parameters};

/// The share of each increment that is spent at once.
const INCREMENT_SHARE: f64 = 0.8;
/// How far beyond its share a hard decision may go, and the most of the clock that it may use.
const STRETCH: f64 = 4.0;
const LARGEST_SHARE: f64 = 0.5;
/// A later action of a turn has mostly been thought out with the first.
const FOLLOW_UP_SHARE: f64 = 0.35;
/// So many overheads stay on the clock, since a busy machine can hold up one answer for far longer than usual.
const CUSHION: f64 = 15.0;
/// The time to spend grows with this, less the share of the nodes that went into the best action.
const DOUBT: f64 = 1.65;
/// A change of the best action is forgotten after so many iterations that keep the new one.
const LONGEST_AGREEMENT: u32 = 6;
/// The further time for each centipawn that the score fell.
const TIME_PER_CENTIPAWN: f64 = 0.01;

/// The time for one search.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Budget {
    /// After this, no further iteration starts in a position of ordinary difficulty.
    pub(crate) soft: Option<Duration>,
    /// After this, the search stops wherever it is.
    pub(crate) hard: Option<Duration>,
}

impl Budget {
    pub(crate) fn new(limits: &Limits, is_follow_up: bool) -> Budget {
        // An exact time is shortened by the overhead, but never by more than half.
        let exact = limits.move_time.map(|time| time - limits.overhead.min(time / 2));
        let Some(Clock { remaining, increment, moves_to_go }) = limits.clock else {
            return Budget { soft: None, hard: exact };
        };
        let horizon = parameters::horizon() as u32;
        let turns = moves_to_go.map_or(horizon, |turns| turns.clamp(1, horizon));
        let (overhead, increment) = (limits.overhead.as_secs_f64(), increment.as_secs_f64());
        // Overhead that the increment does not cover will be lost on every turn to come.
        let reserve = overhead * CUSHION + (overhead - increment).max(0.0) * f64::from(2 * turns);
        let usable =
            (remaining.as_secs_f64() - reserve).max((remaining.as_secs_f64() - overhead).max(0.0) / 20.0);
        let share = (usable / f64::from(turns) + increment * INCREMENT_SHARE)
            * if is_follow_up { FOLLOW_UP_SHARE } else { 1.0 };
        let hard = (share * STRETCH).min(usable * LARGEST_SHARE);
        let [soft, hard] = [(share * f64::from(parameters::last_start()) / 100.0).min(hard), hard]
            .map(|seconds| Duration::from_secs_f64(seconds.min(1e9)));
        Budget { soft: Some(soft), hard: Some(exact.map_or(hard, |exact| exact.min(hard))) }
    }
}

/// How many times its soft budget a decision deserves. `effort` is the share of the nodes that went into the best action,
/// `agreement` counts the latest iterations that have kept it, and `fall` is what its score lost in the last one.
pub(crate) fn difficulty(effort: f64, agreement: u32, fall: i32) -> f64 {
    let unrest =
        (f64::from(LONGEST_AGREEMENT.saturating_sub(agreement)) / f64::from(LONGEST_AGREEMENT)).powi(3);
    let [more, less] =
        [parameters::change_of_mind(), parameters::agreement_saving()].map(|it| f64::from(it) / 100.0);
    (DOUBT - effort)
        * (1.0 + more * unrest - less * (1.0 - unrest))
        * (1.0 + TIME_PER_CENTIPAWN * f64::from(fall.clamp(0, 50)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_player_who_always_takes_the_most_time_does_not_flag() {
        let ms = Duration::from_millis;
        for (start, increment, period) in
            [(60_000, 0, None), (1_000, 10, None), (200, 100, None), (5_000, 0, Some(40))]
        {
            let mut remaining = ms(start);
            for turn in 0..120 {
                let moves_to_go = period.map(|period| period - turn % period);
                let clock = Some(Clock { remaining, increment: ms(increment), moves_to_go });
                let budget = Budget::new(&Limits { clock, overhead: ms(10), ..Limits::default() }, false);
                remaining = remaining.checked_sub(budget.hard.unwrap() + ms(1)).expect("time is left")
                    + ms(increment);
                remaining += ms(if moves_to_go == Some(1) { start } else { 0 });
            }
        }
    }

    #[test]
    fn a_long_game_leaves_time_for_a_delay() {
        let (ms, mut remaining) = (Duration::from_millis, Duration::from_secs(1));
        for _ in 0..200 {
            let clock = Some(Clock { remaining, increment: ms(10), moves_to_go: None });
            let budget = Budget::new(&Limits { clock, overhead: ms(10), ..Limits::default() }, false);
            remaining -= budget.hard.unwrap() + ms(2);
            assert!(remaining > ms(100), "{remaining:?}");
            remaining += ms(10);
        }
    }

    #[test]
    fn an_empty_clock_is_a_limit() {
        let limits = Limits { clock: Some(Clock::default()), ..Limits::default() };
        assert_eq!(Budget::new(&limits, false).hard, Some(Duration::ZERO));
    }
}
