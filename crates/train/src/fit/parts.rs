//! The weights of terms. Each is the sum of a part that is the game's own and of parts that it shares.
//!
//! Each part is pulled toward its starting value as a normal prior would pull it, so a game departs from the rest only
//! as far as its data insist.

use std::collections::BTreeMap;

use motley_arena::seed;
use motley_eval::network::{BAND, DENSE};
use rand::RngExt;

use super::adam::Adam;
use super::neurons::Pair;
use super::pass::Slopes;
use super::start::Start;
use crate::samples::Samples;

/// The variance of a target, times the number of states that are so alike that they count as one.
pub(super) const NOISE: f32 = 0.15;
/// A part's first step is its spread times this, over the root of the number of its steps.
const RATE: f32 = 1.2;
/// The share of a term's spread that a game has for itself, if it has fixed powers and if it has mechanics.
const OWN_SHARES: [f32; 2] = [0.3, 0.7];
/// The share that is left to a shared part which is known already.
const TRUSTED_SHARE: f32 = 0.2;

struct Part {
    adam: Adam<2>,
    start: Pair,
    spread: f32,
    /// The samples that bear on it, and the batches that they will come in.
    samples: f32,
    batches: f32,
    /// The slope in this step, and the samples that it is from.
    slope: Pair,
    seen: f32,
}

pub(super) struct Parts<'a> {
    all: Vec<Part>,
    shared: BTreeMap<&'a str, usize>,
    /// For each game and each of its terms, the parts that add up to it.
    sums: Vec<Vec<Vec<usize>>>,
    /// For each game, all those parts once.
    used: Vec<Vec<usize>>,
}

impl<'a> Parts<'a> {
    pub(super) fn new(games: &'a [Samples], known: &Start) -> Parts<'a> {
        let (neurons, is_trusted) = (known.shape.bands * BAND, !known.learns_rows && known.network.is_some());
        let (mut all, mut shared, mut sums) = (Vec::new(), BTreeMap::new(), Vec::new());
        let mut add = |start: Pair, spread: f32| {
            let adam = Adam::new(start);
            all.push(Part { adam, start, spread, samples: 0.0, batches: 0.0, slope: [0.0; 2], seen: 0.0 });
            all.len() - 1
        };
        for (game, own) in games.iter().zip(&known.own) {
            let terms = game.names.iter().enumerate().map(|(term, name)| {
                if game.left_out.contains(&term) {
                    return Vec::new();
                }
                let has_mechanics = game.variant.has_mechanics();
                let share = if name.shared.is_empty() { 1.0 } else { OWN_SHARES[usize::from(has_mechanics)] };
                let own = own.get(&name.own).map(|start| start.map(|it| it as f32));
                let mut sum = vec![add(own.unwrap_or_default(), name.spread * share)];
                for family in &name.shared {
                    let start = known.shared.get(family).map(|start| start.map(|it| it as f32));
                    let (start, share) = match start {
                        // A new network learns nothing unless its neurons are worth something.
                        _ if known.is_new() && term < 2 * neurons => (first_worth(term, neurons), 2.0),
                        _ if known.has_new_dense_neurons()
                            && (2 * neurons..2 * neurons + DENSE).contains(&term) =>
                        {
                            (first_worth(term - 2 * neurons, DENSE), 2.0)
                        }
                        _ if is_trusted && start.or(own).is_some() => {
                            (start.unwrap_or_default(), TRUSTED_SHARE)
                        }
                        _ => (start.unwrap_or_default(), 1.0),
                    };
                    sum.push(
                        *shared.entry(family.as_str()).or_insert_with(|| add(start, name.spread * share)),
                    );
                }
                sum
            });
            sums.push(terms.collect::<Vec<Vec<usize>>>());
        }
        let mut used: Vec<Vec<usize>> = sums.iter().map(|terms| terms.concat()).collect();
        for (used, game) in used.iter_mut().zip(games) {
            used.sort_unstable();
            used.dedup();
            used.iter().for_each(|&part| all[part].samples += game.fitted.samples as f32);
        }
        Parts { all, shared, sums, used }
    }

    /// Takes note of the game of each batch to come.
    pub(super) fn plan(&mut self, games: impl Iterator<Item = usize>) {
        games.flat_map(|game| &self.used[game]).for_each(|&part| self.all[part].batches += 1.0);
    }

    pub(super) fn weights(&self, game: usize) -> Vec<Pair> {
        let total = |sum: &Vec<usize>| {
            [0, 1].map(|phase| sum.iter().map(|&it| self.all[it].adam.weights[phase]).sum())
        };
        self.sums[game].iter().map(total).collect()
    }

    pub(super) fn shared(&self) -> impl Iterator<Item = (&str, Pair)> {
        self.shared.iter().map(|(&name, &part)| (name, self.all[part].adam.weights))
    }

    /// `haste` falls from 1 to 0 during a fit.
    pub(super) fn step(&mut self, batches: &[(usize, Slopes)], haste: f32) {
        for (game, slopes) in batches {
            for (sum, slope) in self.sums[*game].iter().zip(&slopes.terms) {
                for &part in sum {
                    self.all[part].slope = [0, 1].map(|phase| self.all[part].slope[phase] + slope[phase]);
                }
            }
            self.used[*game].iter().for_each(|&part| self.all[part].seen += slopes.samples as f32);
        }
        for &part in batches.iter().flat_map(|(game, _)| &self.used[*game]) {
            let Part { adam, start, spread, samples, batches, slope, seen } = &mut self.all[part];
            if *seen > 0.0 {
                let (pull, slope) = (std::mem::take(seen) / *samples / spread.powi(2), std::mem::take(slope));
                let slope =
                    [0, 1].map(|phase| slope[phase] / NOISE + pull * (adam.weights[phase] - start[phase]));
                adam.step(&slope, haste * RATE * *spread / batches.sqrt());
            }
        }
    }
}

/// What is good for the mover when the mover's neuron sees it, is bad when the opponent's does.
fn first_worth(neuron: usize, neurons: usize) -> Pair {
    let worth: f32 = seed::stream(0, "neuron", (neuron % neurons) as u64).random_range(-60.0..60.0);
    [if neuron < neurons { worth } else { -worth }; 2]
}
