//! The difference in strength, with its uncertainty.

use std::f64::consts::SQRT_2;
use std::fmt;

use super::{NORMALIZED_ELO_PER_DEVIATION, Pentanomial, Z_95, moments};

/// The lead of a player whose pairs of games gave it 0, 1/2, 1, 3/2 and 2 points so often. A figure that the results
/// cannot give yet is not finite.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    /// The likeliest lead.
    pub elo: f64,
    margin: f64,
    normalized: f64,
    normalized_margin: f64,
    /// The likelihood of superiority.
    superiority: f64,
    /// The lead, in the standard errors that such results would have between equal players.
    surprise: f64,
}

impl Estimate {
    /// Counts the pairs.
    pub fn new(pairs: Pentanomial) -> Estimate {
        let count = pairs.iter().sum::<u64>() as f64;
        let (mean, deviation) = moments(pairs.map(|pairs| pairs as f64 / count));
        let surprise = (mean - 0.5) * count.sqrt() / deviation.hypot(mean - 0.5);
        // Pairs that all ended alike say nothing about the spread.
        let deviation = if deviation > 0.0 { deviation } else { f64::NAN };
        let error = deviation / count.sqrt();
        let elo = |score: f64| 400.0 * (score / (1.0 - score)).log10();
        Estimate {
            elo: elo(mean),
            margin: (elo(mean + Z_95 * error) - elo(mean - Z_95 * error)) / 2.0,
            normalized: (mean - 0.5) / deviation * NORMALIZED_ELO_PER_DEVIATION,
            normalized_margin: Z_95 * error / deviation * NORMALIZED_ELO_PER_DEVIATION,
            superiority: (1.0 + libm::erf((mean - 0.5) / error / SQRT_2)) / 2.0,
            surprise,
        }
    }

    /// Whether an equal player would seldom do so badly. Fewer than four pairs cannot show that.
    pub fn is_clearly_behind(&self) -> bool {
        self.surprise < -Z_95
    }

    /// `Elo: 55.6 +/- 27.7`.
    pub fn brief(&self) -> String {
        format!("Elo: {} +/- {}", figure(self.elo, ""), figure(self.margin, ""))
    }
}

fn figure(value: f64, unit: &str) -> String {
    if value.is_nan() { "n/a".to_owned() } else { format!("{value:.1}{unit}") }
}

impl fmt::Display for Estimate {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [normalized, margin] = [self.normalized, self.normalized_margin].map(|value| figure(value, ""));
        let superiority = figure(100.0 * self.superiority, "%");
        write!(out, "{}, nElo: {normalized} +/- {margin}, LOS: {superiority}", self.brief())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The figures are those that fastchess publishes in its `elo_test.cpp`.
    #[test]
    fn estimates_agree_with_fastchess() {
        for (pairs, expected) in [
            ([34, 54, 63, 64, 75], [55.58, 27.65, 57.94, 28.28, 100.0]),
            ([332, 433, 498, 333, 334], [-8.64, 10.33, -9.17, 10.96, 5.05]),
        ] {
            let it = Estimate::new(pairs);
            let found = [it.elo, it.margin, it.normalized, it.normalized_margin, 100.0 * it.superiority];
            assert!(
                found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 0.01),
                "{it:?}"
            );
        }
    }

    /// An equal player loses three pairs in a row up to one time in eight, and six only one time in 64.
    #[test]
    fn a_few_lost_pairs_do_not_put_a_player_clearly_behind() {
        let is_behind = |pairs| Estimate::new(pairs).is_clearly_behind();
        assert!(![[0; 5], [1, 0, 0, 0, 0], [0, 3, 0, 0, 0], [0, 0, 9, 0, 0]].into_iter().any(is_behind));
        assert!(is_behind([6, 0, 0, 0, 0]) && is_behind([75, 64, 63, 54, 34]));
    }

    #[test]
    fn too_few_results_give_no_false_certainty() {
        let text = |pairs| Estimate::new(pairs).to_string();
        assert_eq!(text([0; 5]), "Elo: n/a +/- n/a, nElo: n/a +/- n/a, LOS: n/a");
        assert_eq!(text([0, 0, 3, 0, 0]), "Elo: 0.0 +/- n/a, nElo: n/a +/- n/a, LOS: n/a");
        assert_eq!(text([0, 0, 0, 0, 3]), "Elo: inf +/- n/a, nElo: n/a +/- n/a, LOS: n/a");
    }
}
