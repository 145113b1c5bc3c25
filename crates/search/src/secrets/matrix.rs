//! Solves a game in which two players choose at once, by regret matching.

/// A choice with less than this share of a mixture is noise that the averaging has left.
const NOISE: f32 = 0.004;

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
            gains[player].fill(0.0);
            for (row, cells) in payoffs.chunks(columns).enumerate() {
                match player {
                    0 => gains[0][row] = dot(cells, &mixes[1]),
                    _ => {
                        gains[1].iter_mut().zip(cells).for_each(|(gain, cell)| *gain -= cell * mixes[0][row])
                    }
                }
            }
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
    use super::solve;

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
    fn a_choice_that_is_always_better_is_always_made() {
        assert_eq!(solve(&[1.0, 3.0, 0.0, 2.0], 2, 1), [[1.0, 0.0], [1.0, 0.0]]);
    }
}
