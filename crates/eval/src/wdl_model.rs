//! What a score says about the result.

/// A margin of more times the scale would overflow. No fit comes near it.
const WIDEST_MARGIN: f64 = 300.0;
/// The percentages of the margin and of the scale that `motley-benches --chances` has fitted to timed games.
const ON_THE_CLOCK: [i32; 2] = [100, 80];

/// A game is won if its score, plus luck with a logistic distribution, passes a margin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WdlModel {
    /// The centipawns at which half of the games are won.
    pub margin: i32,
    /// The centipawns that multiply the odds of winning by e.
    pub scale: i32,
}

impl Default for WdlModel {
    fn default() -> WdlModel {
        WdlModel { margin: 150, scale: 200 }
    }
}

impl WdlModel {
    /// What a model that was fitted to quick self-play becomes for games on the clock, in which fewer mistakes are made.
    pub fn on_the_clock(self) -> WdlModel {
        self.stretched(ON_THE_CLOCK)
    }

    /// One with these percentages of its margin and of its scale.
    pub fn stretched(self, [margin, scale]: [i32; 2]) -> WdlModel {
        let share = |whole: i32, percent: i32| whole.saturating_mul(percent) / 100;
        WdlModel { margin: share(self.margin, margin), scale: share(self.scale, scale).max(1) }
    }

    /// The chances of a win, a draw and a loss.
    pub fn chances(self, centipawns: f64) -> [f64; 3] {
        let passes =
            |lead: f64| 1.0 / (1.0 + ((f64::from(self.margin) - lead) / f64::from(self.scale)).exp());
        let [win, loss] = [centipawns, -centipawns].map(passes);
        [win, (1.0 - win - loss).max(0.0), loss]
    }

    /// The expected result, from 0 to 1, and by how much a further centipawn raises it.
    pub fn expectation(self, centipawns: f64) -> (f64, f64) {
        let [win, draw, loss] = self.chances(centipawns);
        (win + draw / 2.0, (win * (1.0 - win) + loss * (1.0 - loss)) / f64::from(2 * self.scale))
    }

    /// The centipawns at which this result is expected. They are infinite for 0 and for 1.
    pub fn centipawns(self, expectation: f64) -> f64 {
        // The expectation is a quadratic equation in e^(centipawns / scale). It is solved for the leader.
        let (scale, leader) = (f64::from(self.scale), expectation.max(1.0 - expectation));
        let linear = 2.0 * (f64::from(self.margin) / scale).min(WIDEST_MARGIN).cosh() * (leader - 0.5);
        let odds =
            (linear + (linear * linear + 4.0 * leader * (1.0 - leader)).sqrt()) / (2.0 * (1.0 - leader));
        (scale * odds.ln()).copysign(expectation - 0.5)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_expectation_gives_back_its_centipawns() {
        for (margin, scale) in [(0, 400), (150, 200), (900, 120)] {
            let model = WdlModel { margin, scale };
            for centipawns in [-1500.0, -35.0, 0.0, 1.0, 700.0] {
                let found = model.centipawns(model.expectation(centipawns).0);
                assert!((found - centipawns).abs() < 0.01, "{model:?}: {found} for {centipawns}");
            }
            assert_eq!([0.0, 1.0].map(|it| model.centipawns(it)), [f64::NEG_INFINITY, f64::INFINITY]);
        }
    }
}
