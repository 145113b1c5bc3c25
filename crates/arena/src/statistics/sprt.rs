//! The generalized sequential probability ratio test on pairs of games.
//!
//! Each hypothesis is represented by the distribution of pair scores that satisfies it and makes the results most
//! likely. This is Michel Van den Bergh's method, which fishtest and fastchess use too.

use std::array;

use super::{NORMALIZED_ELO_PER_DEVIATION, Pentanomial, SCORES, moments};
use crate::{ArenaError, Settings};

/// Stands in for a count of zero, so that every sort of pair stays possible.
const TRACE: f64 = 1e-3;

/// What the bounds of a test are measured in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Model {
    /// Elo in units of the spread of results, so that a test takes equally long in any game.
    Normalized,
    /// Ordinary Elo.
    Logistic,
}

/// One of the two claims between which a test decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hypothesis {
    /// The first engine leads by `elo0`.
    H0,
    /// It leads by `elo1`.
    H1,
}

/// A test that ends a match as soon as the results are clear enough.
#[derive(Clone, Copy, Debug)]
pub struct Sprt {
    elo: [f64; 2],
    /// The chance of accepting H1 when H0 holds.
    alpha: f64,
    /// The chance of accepting H0 when H1 holds.
    beta: f64,
    model: Model,
}

impl Sprt {
    /// Reads `elo0=`, `elo1=`, `alpha=`, `beta=` and `model=`.
    pub fn read(mut settings: Settings) -> Result<Sprt, ArenaError> {
        let models = [("normalized", Model::Normalized), ("logistic", Model::Logistic)];
        let model = settings.choice("model", &models)?.unwrap_or(Model::Normalized);
        let most = if model == Model::Normalized { 200.0 } else { 1000.0 };
        let sprt = Sprt {
            elo: [settings.required("elo0", -most..=most)?, settings.required("elo1", -most..=most)?],
            alpha: settings.number("alpha", 0.000_001..=0.49)?.unwrap_or(0.05),
            beta: settings.number("beta", 0.000_001..=0.49)?.unwrap_or(0.05),
            model,
        };
        if sprt.elo[0] >= sprt.elo[1] {
            return Err(settings.fault("elo0 must be less than elo1"));
        }
        settings.finish().map(|()| sprt)
    }

    /// The log-likelihood ratios at which H0 and H1 are accepted.
    fn bounds(&self) -> [f64; 2] {
        [(self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln()]
    }

    /// The log-likelihood ratio of H1 to H0.
    fn ratio(&self, pairs: Pentanomial) -> f64 {
        if pairs == [0; 5] {
            return 0.0;
        }
        let counts = pairs.map(|count| (count as f64).max(TRACE));
        let total: f64 = counts.iter().sum();
        let seen = counts.map(|count| count / total);
        let [null, alternative] = self.elo.map(|elo| match self.model {
            Model::Logistic => {
                likeliest(seen, SCORES.map(|score| score - 1.0 / (1.0 + 10_f64.powf(-elo / 400.0))))
            }
            Model::Normalized => likeliest_with_lead(seen, elo / NORMALIZED_ELO_PER_DEVIATION),
        });
        (0..5).map(|sort| counts[sort] * (alternative[sort] / null[sort]).ln()).sum()
    }

    pub(super) fn accepted(&self, pairs: Pentanomial) -> Option<Hypothesis> {
        let (ratio, [lower, upper]) = (self.ratio(pairs), self.bounds());
        if ratio >= upper { Some(Hypothesis::H1) } else { (ratio <= lower).then_some(Hypothesis::H0) }
    }

    /// `LLR: 1.20 (-2.94, 2.94) [0, 5] normalized`.
    pub(super) fn progress(&self, pairs: Pentanomial) -> String {
        let ([lower, upper], [elo0, elo1]) = (self.bounds(), self.elo);
        let model = if self.model == Model::Normalized { "normalized" } else { "logistic" };
        format!("LLR: {:.2} ({lower:.2}, {upper:.2}) [{elo0}, {elo1}] {model}", self.ratio(pairs))
    }
}

/// The distribution that makes `seen` most likely, among those under which `values` average zero.
fn likeliest(seen: [f64; 5], values: [f64; 5]) -> [f64; 5] {
    let tilted = |multiplier: f64| array::from_fn(|sort| seen[sort] / (1.0 + multiplier * values[sort]));
    // Between these ends every share is positive, and the average falls as the Lagrange multiplier rises.
    let mut low = -1.0 / values.into_iter().fold(f64::MIN, f64::max);
    let mut high = -1.0 / values.into_iter().fold(f64::MAX, f64::min);
    for _ in 0..52 {
        let middle = low.midpoint(high);
        let average: f64 = values.iter().zip(tilted(middle)).map(|(value, share)| value * share).sum();
        if average > 0.0 { low = middle } else { high = middle }
    }
    tilted(low.midpoint(high))
}

/// The same among those whose mean is `lead` standard deviations above a half.
///
/// That condition is not linear, so it is linearised around the last answer until the answer settles.
fn likeliest_with_lead(seen: [f64; 5], lead: f64) -> [f64; 5] {
    let mut shares = [0.2; 5];
    for _ in 0..20 {
        let (mean, deviation) = moments(shares);
        let value =
            |score: f64| score - 0.5 - lead * deviation * (1.0 + ((score - mean) / deviation).powi(2)) / 2.0;
        let last = std::mem::replace(&mut shares, likeliest(seen, SCORES.map(value)));
        if last.iter().zip(shares).all(|(last, share)| (last - share).abs() < 1e-9) {
            break;
        }
    }
    shares
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;

    use super::*;

    fn test(model: Model, elo0: f64, elo1: f64) -> Sprt {
        Sprt { elo: [elo0, elo1], alpha: 0.05, beta: 0.05, model }
    }

    /// The figures are those that fastchess publishes in its `sprt_test.cpp`.
    #[test]
    fn ratios_agree_with_fastchess() {
        for (sprt, pairs, expected) in [
            (test(Model::Normalized, 0.0, 2.0), [365, 16618, 36229, 16974, 390], 2.25),
            (test(Model::Normalized, -1.75, 0.25), [127, 4883, 10712, 5150, 104], 3.01),
            (test(Model::Logistic, 0.5, 2.5), [223, 9863, 21279, 10037, 246], -3.07),
            (test(Model::Logistic, 0.0, 2.0), [871, 26175, 55983, 26678, 821], -4.98),
        ] {
            assert!((sprt.ratio(pairs) - expected).abs() < 0.01, "{} for {expected}", sprt.ratio(pairs));
        }
    }

    #[test]
    fn one_sided_results_end_the_test_the_right_way_but_not_at_once() {
        for (elo0, elo1) in [(0.0, 5.0), (0.0, 200.0), (-200.0, 0.0), (-200.0, 200.0)] {
            for sprt in [test(Model::Normalized, elo0, elo1), test(Model::Logistic, elo0, elo1)] {
                assert_eq!(sprt.accepted([0, 0, 0, 0, 1]), None, "{sprt:?}");
                assert_eq!(sprt.accepted([0, 0, 0, 0, 1000]), Some(Hypothesis::H1), "{sprt:?}");
                assert_eq!(sprt.accepted([1000, 0, 0, 0, 0]), Some(Hypothesis::H0), "{sprt:?}");
            }
        }
    }

    /// Of 1,000 tests 50 should err, give or take 7, and somewhat fewer because a test overshoots its bound.
    #[test]
    fn simulated_error_rates_are_as_promised() {
        // A mean score of 0.55 is 34.86 Elo.
        let sprt = test(Model::Logistic, 0.0, 34.86);
        let mut random = crate::seed::stream(1, "test", 0);
        for (weights, wrong) in
            [([10, 20, 40, 20, 10], Hypothesis::H1), ([5, 20, 40, 20, 15], Hypothesis::H0)]
        {
            let mut run = || {
                let mut pairs = [0; 5];
                loop {
                    pairs[*[0, 1, 2, 3, 4].choose_weighted(&mut random, |&sort| weights[sort]).unwrap()] += 1;
                    if let Some(accepted) = sprt.accepted(pairs) {
                        return accepted;
                    }
                }
            };
            let errors = (0..1000).filter(|_| run() == wrong).count();
            assert!((25..=70).contains(&errors), "{errors} tests accepted {wrong:?}");
        }
    }
}
