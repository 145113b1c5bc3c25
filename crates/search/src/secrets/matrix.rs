//! Solves a game in which two players choose at once, by regret matching.

/// A choice with less than this share of a mixture is noise that the averaging has left.
const NOISE: f32 = 0.004;
/// Steps that add up to this much leave under a hundredth of where a hedge started.
const STEPS_TO_SETTLE: f32 = 6.0;

/// For each player, how often to make each choice. The first picks a row of `payoffs` and gets its cell, which the
/// second pays. So many `rounds` leave either open to a loss of about the cells' range divided by their number.
pub(super) fn solve(payoffs: &[f32], columns: usize, rounds: u32) -> [Vec<f32>; 2] {
    if let Some(pure) = saddle_point(payoffs, columns) {
        return pure;
    }
    let sizes = [payoffs.len() / columns, columns];
    let mut mixes = sizes.map(|size| vec![1.0 / size as f32; size]);
    let [mut regrets, mut averages, mut gains] = [(); 3].map(|()| sizes.map(|size| vec![0.0; size]));
    for round in 1..=rounds {
        for player in 0..2 {
            weigh(payoffs, player, &mixes[1 - player], &mut gains[player]);
            // Regrets are never kept below zero, and later rounds count for more: that converges much sooner.
            let expected = dot(&gains[player], &mixes[player]);
            regrets[player]
                .iter_mut()
                .zip(&gains[player])
                .for_each(|(regret, gain)| *regret = (*regret + gain - expected).max(0.0));
            if regrets[player].iter().any(|&regret| regret > 0.0) {
                mixes[player].clone_from(&regrets[player]);
                normalise(&mut mixes[player]);
            }
            averages[player]
                .iter_mut()
                .zip(&mixes[player])
                .for_each(|(sum, share)| *sum += round.pow(2) as f32 * share);
        }
    }
    averages.map(|mut mix| {
        normalise(&mut mix);
        let floor = NOISE.min(0.5 / mix.len() as f32);
        mix.iter_mut().filter(|share| **share < floor).for_each(|share| *share = 0.0);
        normalise(&mut mix);
        mix
    })
}

/// The mixtures of players who doubt the cells by about `doubt` (a quantal response equilibrium). A choice's odds are its
/// prior ones, and fall by e for each `doubt` that it loses against the other's mixture.
pub(super) fn hedge(payoffs: &[f32], priors: &[Vec<f32>; 2], doubt: f32) -> [Vec<f32>; 2] {
    let [mut mixes, mut gains] = [priors.clone(), priors.clone()];
    mixes.iter_mut().for_each(|mix| normalise(mix));
    // Each choice's gains so far, with the latest counting most. Steps this small cannot overshoot.
    let mut merits = priors.each_ref().map(|prior| vec![0.0; prior.len()]);
    let (least, most) =
        payoffs.iter().fold((f32::MAX, f32::MIN), |(low, high), &it| (low.min(it), high.max(it)));
    let step = doubt / (most - least).max(2.0 * doubt);
    for _ in 0..(STEPS_TO_SETTLE / step) as u32 {
        for player in 0..2 {
            weigh(payoffs, player, &mixes[1 - player], &mut gains[player]);
            merits[player]
                .iter_mut()
                .zip(&gains[player])
                .for_each(|(merit, gain)| *merit += step * (gain - *merit));
            let best = merits[player].iter().copied().fold(f32::MIN, f32::max);
            for ((share, prior), merit) in mixes[player].iter_mut().zip(&priors[player]).zip(&merits[player])
            {
                *share = prior * ((merit - best) / doubt).exp();
            }
            normalise(&mut mixes[player]);
        }
    }
    mixes
}

/// Writes what each of a player's choices gains against the other's mixture.
fn weigh(payoffs: &[f32], player: usize, other: &[f32], gains: &mut [f32]) {
    gains.fill(0.0);
    for (row, cells) in payoffs.chunks(if player == 0 { other.len() } else { gains.len() }).enumerate() {
        match player {
            0 => gains[row] = dot(cells, other),
            _ => gains.iter_mut().zip(cells).for_each(|(gain, cell)| *gain -= cell * other[row]),
        }
    }
}

/// Pure choices that are each the best answer to the other, if there are any.
fn saddle_point(payoffs: &[f32], columns: usize) -> Option<[Vec<f32>; 2]> {
    let floors = payoffs.chunks(columns).map(|row| row.iter().copied().fold(f32::MAX, f32::min));
    let ceilings = (0..columns)
        .map(|column| payoffs[column..].iter().step_by(columns).copied().fold(f32::MIN, f32::max));
    let value = floors.clone().fold(f32::MIN, f32::max);
    let mut mixes: [Vec<f32>; 2] = [
        floors.map(|floor| f32::from(floor == value)).collect(),
        ceilings.map(|ceiling| f32::from(ceiling == value)).collect(),
    ];
    mixes[1].contains(&1.0).then(|| {
        mixes.iter_mut().for_each(|mix| normalise(mix));
        mixes
    })
}

fn dot(one: &[f32], other: &[f32]) -> f32 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

fn normalise(shares: &mut [f32]) {
    let total: f32 = shares.iter().sum();
    shares.iter_mut().for_each(|share| *share /= total);
}

#[cfg(test)]
mod tests {
    use super::{hedge, solve};

    #[test]
    fn rock_paper_scissors_with_a_double_prize_for_rock() {
        for mix in solve(&[0.0, -1.0, 2.0, 1.0, 0.0, -1.0, -2.0, 1.0, 0.0], 3, 500) {
            assert!(
                mix.iter().zip([0.25, 0.5, 0.25]).all(|(found, right)| (found - right).abs() < 0.01),
                "{mix:?}"
            );
        }
    }

    #[test]
    fn a_hedge_falls_by_e_for_each_doubt_that_a_choice_loses() {
        // The second row loses one doubt whatever the column, and the third fifty.
        let payoffs = [0.0, 0.0, -0.02, -0.02, -1.0, -1.0];
        let [rows, columns] = hedge(&payoffs, &[vec![1.0; 3], vec![1.0, 3.0]], 0.02);
        assert!((rows[0] / rows[1] - std::f32::consts::E).abs() < 0.02 && rows[2] < 1e-9, "{rows:?}");
        assert!((columns[1] - 0.75).abs() < 1e-4, "{columns:?}");
    }

    #[test]
    fn with_little_doubt_a_hedge_is_near_the_solution() {
        let payoffs = [0.0, -1.0, 2.0, 1.0, 0.0, -1.0, -2.0, 1.0, 0.0];
        for mix in hedge(&payoffs, &[vec![1.0; 3], vec![1.0; 3]], 0.02) {
            assert!(
                mix.iter().zip([0.25, 0.5, 0.25]).all(|(found, right)| (found - right).abs() < 0.02),
                "{mix:?}"
            );
        }
    }

    #[test]
    fn a_choice_that_is_always_better_is_always_made() {
        assert_eq!(solve(&[1.0, 3.0, 0.0, 2.0], 2, 1), [[1.0, 0.0], [1.0, 0.0]]);
    }
}
