//! A mean with its 95% interval.

use std::fmt;

use crate::statistics::Z_95;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sample {
    pub(super) count: f64,
    sum: f64,
    squares: f64,
}

impl FromIterator<f64> for Sample {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Sample {
        let add = |Sample { count, sum, squares }, value: f64| Sample {
            count: count + 1.0,
            sum: sum + value,
            squares: squares + value * value,
        };
        values.into_iter().fold(Sample::default(), add)
    }
}

impl Sample {
    pub(super) fn mean(self) -> f64 {
        self.sum / self.count.max(1.0)
    }

    fn variance(self) -> f64 {
        (self.squares / self.count.max(1.0) - self.mean().powi(2)).max(0.0)
    }

    pub(super) fn margin(self) -> f64 {
        Z_95 * (self.variance() / (self.count - 1.0).max(1.0)).sqrt()
    }

    /// The least, likeliest and greatest mean of values from 0 to 1. For zeros and ones this is Wilson's interval,
    /// which stays honest when all are alike.
    pub(super) fn share(self) -> [f64; 3] {
        let (count, weight) = (self.count.max(1.0), Z_95 * Z_95 / self.count.max(1.0));
        let centre = (self.mean() + weight / 2.0) / (1.0 + weight);
        let margin = Z_95 * ((self.variance() + weight / 4.0) / count).sqrt() / (1.0 + weight);
        [(centre - margin).max(0.0), self.mean(), (centre + margin).min(1.0)]
    }

    pub(super) fn percentage(self) -> String {
        let [low, mean, high] = self.share().map(|share| 100.0 * share);
        format!("{mean:.0}% ({low:.0} to {high:.0})")
    }
}

impl fmt::Display for Sample {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:.1} \u{b1} {:.1}", self.mean(), self.margin())
    }
}

#[cfg(test)]
mod tests {
    /// The figures are the roots of (hits/count - p)^2 = 1.96^2 p (1 - p) / count.
    #[test]
    fn shares_have_wilsons_interval() {
        for (hits, count, low, high) in
            [(81, 263, 0.2553, 0.3662), (0, 20, 0.0, 0.1611), (1, 29, 0.0061, 0.1718)]
        {
            let [least, _, most] =
                (0..count).map(|index| f64::from(index < hits)).collect::<super::Sample>().share();
            assert!((least - low).abs() < 1e-4 && (most - high).abs() < 1e-4, "{least} {most}");
        }
    }
}
