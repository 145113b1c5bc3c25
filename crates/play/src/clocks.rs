//! The players' clocks.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use motley_game::{BySide, Side};

/// Clocks run only while someone is looking at them. Of a longer silence, only this much counts.
const LONGEST_SILENCE: Duration = Duration::from_secs(3);
const MOST_SECONDS: f64 = 24.0 * 3600.0;

/// The time that each player has left.
#[derive(Clone, Copy, Debug)]
pub struct Clocks {
    pub(crate) start: Duration,
    pub(crate) increment: Duration,
    /// What is left.
    pub left: BySide<Duration>,
    looked_at: Option<Instant>,
}

impl Clocks {
    /// So many seconds for the game, and so many more after each turn.
    pub fn new(start: f64, increment: f64) -> Result<Clocks> {
        ensure!(
            (1.0..=MOST_SECONDS).contains(&start) && (0.0..=MOST_SECONDS).contains(&increment),
            "a clock has from one second to 24 hours, and an increment of at most that"
        );
        let [start, increment] = [start, increment].map(Duration::from_secs_f64);
        Ok(Clocks { start, increment, left: BySide([start; 2]), looked_at: None })
    }

    /// Charges the time since the last look to the clock that is `running`, if one is.
    pub(crate) fn look(&mut self, running: Option<Side>, now: Instant) {
        if let (Some(side), Some(then)) = (running, self.looked_at.replace(now)) {
            self.left[side] = self.left[side].saturating_sub((now - then).min(LONGEST_SILENCE));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_stands_still_while_nobody_looks() {
        let (mut clocks, start) = (Clocks::new(60.0, 0.0).unwrap(), Instant::now());
        for seconds in [0, 1, 2, 3600] {
            clocks.look(Some(Side::Black), start + Duration::from_secs(seconds));
        }
        assert_eq!(clocks.left.0.map(|left| left.as_secs()), [60, 55]);
    }
}
