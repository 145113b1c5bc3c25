//! What the results say about the engines.
//!
//! The two games of a pair share an opening and their luck, so they are not independent. All figures therefore
//! count pairs, each of which gives the first engine from 0 to 2 points.

mod elo;
mod sprt;
mod standings;

pub use self::elo::Estimate;
pub use self::sprt::{Hypothesis, Sprt};
pub use self::standings::Standings;

/// How many pairs gave the first engine 0, 1/2, 1, 3/2 and 2 points.
type Pentanomial = [u64; 5];

/// The half-width of a 95% interval, in standard errors.
pub(crate) const Z_95: f64 = 1.959_963_984_540_054;
/// The score a game of each sort of pair.
const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// Normalized Elo for each standard deviation by which the mean score of a pair is above a half.
const NORMALIZED_ELO_PER_DEVIATION: f64 = 800.0 / std::f64::consts::LN_10 / std::f64::consts::SQRT_2;

/// The mean and the standard deviation of the score, given the share of each sort of pair.
fn moments(shares: [f64; 5]) -> (f64, f64) {
    let expect = |of: &dyn Fn(f64) -> f64| SCORES.iter().zip(shares).map(|(&it, share)| share * of(it)).sum();
    let mean: f64 = expect(&|score| score);
    (mean, f64::sqrt(expect(&|score| (score - mean).powi(2))))
}
