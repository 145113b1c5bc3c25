//! What a score says about the result.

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
}
