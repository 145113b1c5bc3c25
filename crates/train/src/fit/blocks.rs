//! The weights of the network, which all games share.

use std::collections::BTreeMap;

use motley_arena::seed;
use motley_eval::network::{self, BAND, DENSE, Network, ONE, Recipe, Wire};
use multiversion::multiversion;
use rand::RngExt;
use rayon::prelude::*;

use super::adam::Adam;
use super::neurons::{Band, add_scaled};
use super::parts::NOISE;
use super::pass::{Rows, Slopes};
use super::start::Start;
use crate::samples::Samples;

/// A block is added to a known network only if it is of use in so many samples.
const FEWEST_SAMPLES: usize = 150_000;
/// The share of the rate and of the spread that is left to weights which were learned before. With more, a few thousand
/// new games would spoil what many more have taught.
const TRUSTED_SHARE: f32 = 0.33;

/// One of the two sorts of neuron, and how its weights are learned.
pub(super) struct Sort<const N: usize> {
    /// The first step.
    rate: f32,
    /// How far a weight is expected to be from where it starts. Without that pull, the rare rows would learn games by
    /// heart.
    spread: f32,
    /// New rows start within this of zero.
    first_spread: f32,
    known: fn(&Network) -> &network::Blocks<N>,
    recipes: fn(&Samples) -> &[Recipe],
    /// How many inputs a game has, unless it does without these neurons.
    inputs: fn(&Samples) -> Option<usize>,
}

/// The neurons that see squares.
pub(super) const SPARSE_SORT: Sort<BAND> = Sort {
    rate: 0.002,
    spread: 0.04,
    first_spread: 0.025,
    known: Network::blocks,
    recipes: |game| &game.recipes,
    inputs: |game| game.inputs.as_ref().map(|inputs| inputs.count(game.piece_types.len())),
};

/// Those that see counts.
pub(super) const DENSE_SORT: Sort<DENSE> = Sort {
    rate: 0.004,
    spread: 0.06,
    first_spread: 0.035,
    known: Network::dense_blocks,
    recipes: |game| &game.dense_recipes,
    inputs: |game| game.groups.map(|groups| groups.inputs(game.piece_types.len())),
};

struct Block<const N: usize> {
    name: String,
    /// By row and band.
    weights: Vec<Adam<N>>,
    /// Where those are pulled to, and the samples that pull against that.
    start: Vec<Band<N>>,
    samples: usize,
    /// For each game, the inputs that the rows go into.
    wires: Vec<Vec<Wire>>,
}

pub(super) struct Blocks<const N: usize> {
    sort: Sort<N>,
    all: Vec<Block<N>>,
    bands: usize,
    /// How many inputs each game has. One without the network has none.
    inputs: Vec<usize>,
}

impl<const N: usize> Blocks<N> {
    pub(super) fn new(sort: Sort<N>, bands: usize, games: &[Samples], start: &Start) -> Self {
        let known = start.network.as_deref().map(sort.known).filter(|blocks| !blocks.is_empty());
        let no_wires = || vec![Vec::new(); games.len()];
        let mut wanted: BTreeMap<&str, (usize, Vec<Vec<Wire>>)> = BTreeMap::new();
        wanted.extend(
            known.into_iter().flatten().map(|(name, block)| (&**name, (block.len() / bands, no_wires()))),
        );
        for (game, samples) in games.iter().enumerate() {
            for Recipe { block, rows, wires } in (sort.recipes)(samples) {
                let (known_rows, all) = wanted.entry(block).or_insert_with(|| (*rows, no_wires()));
                all[game].extend(wires.iter().filter(|_| known_rows == rows));
            }
        }
        let share = if known.is_some() { TRUSTED_SHARE } else { 1.0 };
        let sort = Sort { rate: sort.rate * share, spread: sort.spread * share, ..sort };
        let block = |(name, (rows, wires)): (&str, (usize, Vec<Vec<Wire>>))| {
            let users = games.iter().zip(&wires).filter(|(_, wires)| !wires.is_empty());
            let samples: usize = users.map(|(game, _)| game.fitted.samples).sum();
            let zeros = vec![Band::ZERO; rows * bands];
            let first: Vec<Band<N>> = match known.map(|blocks| blocks.get(name)) {
                Some(Some(block)) => {
                    block.iter().map(|band| Band(band.map(|it| f32::from(it) / ONE))).collect()
                }
                Some(None) if start.learns_rows && samples >= FEWEST_SAMPLES => zeros.clone(),
                None if start.learns_rows && samples > 0 => {
                    first_weights(name, zeros.len(), sort.first_spread)
                }
                _ => return None,
            };
            Some(Block {
                name: name.to_owned(),
                weights: first.iter().map(|band| Adam::new(band.0)).collect(),
                start: if known.is_some() { first } else { zeros },
                samples,
                wires,
            })
        };
        let all: Vec<Block<N>> = wanted.into_iter().filter_map(block).collect();
        let inputs = |game: &Samples| (sort.inputs)(game).filter(|_| !all.is_empty()).unwrap_or(0);
        Blocks { inputs: games.iter().map(inputs).collect(), sort, bands, all }
    }

    /// What each input of a game adds to each band of neurons.
    pub(super) fn rows(&self, game: usize) -> Vec<Band<N>> {
        let mut rows = vec![Band::ZERO; self.inputs[game] * self.bands];
        self.all.iter().for_each(|block| mix(block, self.bands, game, &mut rows));
        rows
    }

    /// `haste` falls from 1 to 0 during a fit. `rows` picks this sort's slopes.
    pub(super) fn step(&mut self, batches: &[(usize, Slopes)], rows: fn(&Rows) -> &[Band<N>], haste: f32) {
        let batches: Vec<Batch<'_, N>> =
            batches.iter().map(|(game, it)| (*game, it.samples, rows(&it.rows))).collect();
        let Sort { rate, spread, .. } = self.sort;
        self.all.par_iter_mut().for_each(|block| step(block, self.bands, &batches, haste * rate, spread));
    }

    /// The weights as a network has them.
    pub(super) fn rounded(&self) -> network::Blocks<N> {
        let rounded = |band: &Adam<N>| band.weights.map(|weight| (weight * ONE).round() as i16);
        self.all
            .iter()
            .map(|block| (block.name.clone(), block.weights.iter().map(rounded).collect()))
            .collect()
    }
}

/// A batch's game, the number of its samples, and its slopes by input and band.
type Batch<'a, const N: usize> = (usize, usize, &'a [Band<N>]);

/// Neurons that start alike would stay alike, and one that is never active never learns.
fn first_weights<const N: usize>(name: &str, bands: usize, spread: f32) -> Vec<Band<N>> {
    let mut random = seed::stream(0, name, 0);
    let band = |_| Band(std::array::from_fn(|_| random.random_range(-spread..1.1 * spread)));
    (0..bands).map(band).collect()
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn mix<const N: usize>(block: &Block<N>, bands: usize, game: usize, rows: &mut [Band<N>]) {
    for &Wire { input, row, share } in &block.wires[game] {
        for (sums, band) in rows[input * bands..][..bands].iter_mut().zip(&block.weights[row * bands..]) {
            add_scaled(&mut sums.0, &band.weights, share);
        }
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn step<const N: usize>(
    block: &mut Block<N>,
    bands: usize,
    batches: &[Batch<'_, N>],
    rate: f32,
    spread: f32,
) {
    let (mut slopes, mut seen) = (Vec::new(), 0);
    for &(game, samples, rows) in
        batches.iter().filter(|(game, _, rows)| !rows.is_empty() && !block.wires[*game].is_empty())
    {
        slopes.resize(block.weights.len(), Band::ZERO);
        seen += samples;
        for &Wire { input, row, share } in &block.wires[game] {
            for (sums, band) in slopes[row * bands..][..bands].iter_mut().zip(&rows[input * bands..]) {
                add_scaled(&mut sums.0, &band.0, share);
            }
        }
    }
    let pull = NOISE / spread.powi(2) * seen as f32 / block.samples as f32;
    for ((band, Band(start)), Band(slopes)) in block.weights.iter_mut().zip(&block.start).zip(&mut slopes) {
        add_scaled(slopes, &band.weights, pull);
        add_scaled(slopes, start, -pull);
        band.step(slopes, rate);
    }
}
