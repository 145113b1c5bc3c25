//! Fits the weights of several games at once, so that each learns from the others.
//!
//! A term's weight is the sum of a part that is the game's own and of parts that it shares. Each part is pulled toward
//! its starting value as a normal prior would pull it, so a game departs from the rest only as far as its data insist.

use std::collections::{BTreeMap, HashMap};

use rayon::prelude::*;

use crate::samples::{Sample, Samples};

const STEPS: i32 = 120;
/// The largest step, as a share of a part's spread.
const RATE: f32 = 0.12;
/// The variance of a target, times the number of states that are so alike that they count as one.
const NOISE: f32 = 4.0;
/// What a game has for itself is expected to be smaller than what it shares.
const OWN_SHARE: f32 = 0.6;

type Pair = [f32; 2];

/// One part of some terms' weights, with what Adam keeps for it.
#[derive(Clone, Copy, Default)]
struct Part {
    weight: Pair,
    start: Pair,
    spread: f32,
    slope: Pair,
    momentum: Pair,
    energy: Pair,
}

pub(crate) struct Fit<'a> {
    games: &'a [Samples],
    parts: Vec<Part>,
    shared: HashMap<&'a str, usize>,
    /// For each game and each of its terms, the parts that add up to it.
    sums: Vec<Vec<Vec<usize>>>,
}

impl<'a> Fit<'a> {
    /// Starts from what games are known to share.
    pub(crate) fn new(games: &'a [Samples], known: &BTreeMap<String, [i32; 2]>) -> Fit<'a> {
        let (mut parts, mut shared) = (Vec::new(), HashMap::new());
        let mut add = |start: [i32; 2], spread: f32| {
            parts.push(Part {
                weight: start.map(|it| it as f32),
                start: start.map(|it| it as f32),
                spread,
                ..Part::default()
            });
            parts.len() - 1
        };
        let mut sum = |name: &'a motley_eval::TermName| {
            let mut sum =
                vec![add([0; 2], name.spread * if name.shared.is_empty() { 1.0 } else { OWN_SHARE })];
            for family in &name.shared {
                let start = known.get(family).copied();
                let spread = name.spread * if start.is_some() { 0.2 } else { 1.0 };
                sum.push(
                    *shared.entry(family.as_str()).or_insert_with(|| add(start.unwrap_or_default(), spread)),
                );
            }
            sum
        };
        let sums = games.iter().map(|game| game.names.iter().map(&mut sum).collect()).collect();
        Fit { games, parts, shared, sums }
    }

    fn weights(&self, game: usize) -> Vec<Pair> {
        let total = |sum: &Vec<usize>| {
            [0, 1].map(|phase| sum.iter().map(|&part| self.parts[part].weight[phase]).sum())
        };
        self.sums[game].iter().map(total).collect()
    }

    /// Half the squared error's slope for each term of a game.
    fn slopes(&self, game: usize) -> Vec<Pair> {
        let (weights, samples) = (self.weights(game), &self.games[game]);
        let slopes = |chunk: &[Sample]| {
            let mut slopes = vec![[0.0; 2]; weights.len()];
            for sample in chunk.iter().filter(|sample| !sample.is_held_out) {
                let (expected, steepness) = samples.outlook.expectation(score(sample, &weights).into());
                let pull = (expected as f32 - sample.target) * steepness as f32;
                for &(term, count) in &sample.counts {
                    let (slope, pull) = (&mut slopes[usize::from(term)], pull * f32::from(count));
                    *slope = [slope[0] + pull * sample.phase, slope[1] + pull * (1.0 - sample.phase)];
                }
            }
            slopes
        };
        // The chunks are added in their order, so the result does not depend on the threads.
        let chunks: Vec<Vec<Pair>> = samples.all.par_chunks(8192).map(slopes).collect();
        (0..weights.len())
            .map(|term| [0, 1].map(|phase| chunks.iter().map(|chunk| chunk[term][phase]).sum()))
            .collect()
    }

    pub(crate) fn run(&mut self) {
        for step in 1..=STEPS {
            let slopes: Vec<Vec<Pair>> =
                (0..self.games.len()).into_par_iter().map(|game| self.slopes(game)).collect();
            for (sum, slope) in self.sums.iter().flatten().zip(slopes.iter().flatten()) {
                for &part in sum {
                    self.parts[part].slope = [0, 1].map(|phase| self.parts[part].slope[phase] + slope[phase]);
                }
            }
            self.parts.iter_mut().for_each(|part| part.step(step));
        }
    }

    /// The root mean square error over the states that were kept out.
    pub(crate) fn error(&self) -> f64 {
        let (mut sum, mut count) = (0.0, 0.0_f64);
        for (game, samples) in self.games.iter().enumerate() {
            let weights = self.weights(game);
            for sample in samples.all.iter().filter(|sample| sample.is_held_out) {
                sum += (samples.outlook.expectation(score(sample, &weights).into()).0
                    - f64::from(sample.target))
                .powi(2);
                count += 1.0;
            }
        }
        (sum / count.max(1.0)).sqrt()
    }

    pub(crate) fn own_terms(&self, game: usize) -> BTreeMap<String, [i32; 2]> {
        self.games[game]
            .names
            .iter()
            .map(|name| name.own.clone())
            .zip(self.weights(game).into_iter().map(rounded))
            .collect()
    }

    pub(crate) fn shared_terms(&self) -> BTreeMap<String, [i32; 2]> {
        let terms =
            self.shared.iter().map(|(&name, &part)| (name.to_owned(), rounded(self.parts[part].weight)));
        terms.filter(|(_, weight)| *weight != [0; 2]).collect()
    }
}

impl Part {
    /// One step of Adam, at a rate that falls to zero.
    fn step(&mut self, step: i32) {
        let (slope, rate) =
            (std::mem::take(&mut self.slope), RATE * self.spread * (1.0 - step as f32 / (STEPS + 1) as f32));
        for (phase, slope) in slope.into_iter().enumerate() {
            let slope = slope / NOISE + (self.weight[phase] - self.start[phase]) / self.spread.powi(2);
            self.momentum[phase] = 0.8 * self.momentum[phase] + 0.2 * slope;
            self.energy[phase] = 0.98 * self.energy[phase] + 0.02 * slope * slope;
            let size = (self.energy[phase] / (1.0 - 0.98_f32.powi(step))).sqrt();
            self.weight[phase] -= rate * self.momentum[phase] / (1.0 - 0.8_f32.powi(step)) / (size + 1e-12);
        }
    }
}

fn score(sample: &Sample, weights: &[Pair]) -> f32 {
    let add = |[middle, end]: Pair, &(term, count): &(u16, i16)| {
        let (weight, count) = (weights[usize::from(term)], f32::from(count));
        [middle + weight[0] * count, end + weight[1] * count]
    };
    let [middle, end] = sample.counts.iter().fold([0.0; 2], add);
    sample.guess + middle * sample.phase + end * (1.0 - sample.phase)
}

fn rounded(weight: Pair) -> [i32; 2] {
    weight.map(|weight| {
        (weight.round() as i32).clamp(-motley_eval::Model::LARGEST, motley_eval::Model::LARGEST)
    })
}
