//! The weights of the network, which all games share.

use std::collections::BTreeMap;

use motley_arena::seed;
use motley_eval::network::{BAND, Network, ONE, Recipe, Wire};
use multiversion::multiversion;
use rand::RngExt;
use rayon::prelude::*;

use super::adam::Adam;
use super::parts::NOISE;
use super::pass::{Band, Slopes, add_scaled};
use super::start::Start;
use crate::samples::Samples;

/// The first step.
const RATE: f32 = 0.002;
/// How far a weight is expected to be from where it starts. Without that pull, the rare rows would learn games by
/// heart.
const SPREAD: f32 = 0.04;
/// A block is added to a known network only if it is of use in so many samples.
const FEWEST_SAMPLES: usize = 150_000;
/// The rows of a new network start within this of zero.
const FIRST_SPREAD: f32 = 0.025;

struct Block {
    name: String,
    /// By row and band.
    weights: Vec<Adam<BAND>>,
    /// Where those are pulled to, and the samples that pull against that.
    start: Vec<Band>,
    samples: usize,
    /// For each game, the inputs that the rows go into.
    wires: Vec<Vec<Wire>>,
}

pub(super) struct Blocks {
    all: Vec<Block>,
    bands: usize,
    /// How many inputs each game has. One without the network has none.
    inputs: Vec<usize>,
}

impl Blocks {
    pub(super) fn new(games: &[Samples], start: &Start) -> Blocks {
        let (known, bands) = (start.network.as_ref().map(|network| network.blocks()), start.shape.bands);
        let no_wires = || vec![Vec::new(); games.len()];
        let mut wanted: BTreeMap<&str, (usize, Vec<Vec<Wire>>)> = BTreeMap::new();
        wanted.extend(
            known.into_iter().flatten().map(|(name, block)| (&**name, (block.len() / bands, no_wires()))),
        );
        for (game, samples) in games.iter().enumerate() {
            for Recipe { block, rows, wires } in &samples.recipes {
                let (known_rows, all) = wanted.entry(block).or_insert_with(|| (*rows, no_wires()));
                all[game].extend(wires.iter().filter(|_| known_rows == rows));
            }
        }
        let block = |(name, (rows, wires)): (&str, (usize, Vec<Vec<Wire>>))| {
            let users = games.iter().zip(&wires).filter(|(_, wires)| !wires.is_empty());
            let samples: usize = users.map(|(game, _)| game.fitted.samples).sum();
            let zeros = vec![Band::ZERO; rows * bands];
            let first: Vec<Band> = match known.map(|blocks| blocks.get(name)) {
                Some(Some(block)) => {
                    block.iter().map(|band| Band(band.map(|it| f32::from(it) / ONE))).collect()
                }
                Some(None) if start.learns_rows && samples >= FEWEST_SAMPLES => zeros.clone(),
                None if start.learns_rows && samples > 0 => first_weights(name, zeros.len()),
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
        let all: Vec<Block> = wanted.into_iter().filter_map(block).collect();
        let inputs = |game: &Samples| {
            game.inputs.as_ref().filter(|_| !all.is_empty()).map_or(0, |it| it.count(game.piece_types.len()))
        };
        Blocks { inputs: games.iter().map(inputs).collect(), bands, all }
    }

    /// What each input of a game adds to each band of neurons.
    pub(super) fn rows(&self, game: usize) -> Vec<Band> {
        let mut rows = vec![Band::ZERO; self.inputs[game] * self.bands];
        self.all.iter().for_each(|block| mix(block, self.bands, game, &mut rows));
        rows
    }

    /// `haste` falls from 1 to 0 during a fit.
    pub(super) fn step(&mut self, batches: &[(usize, Slopes)], haste: f32) {
        self.all.par_iter_mut().for_each(|block| step(block, self.bands, batches, haste * RATE));
    }

    pub(super) fn network(&self, start: &Start) -> Option<Network> {
        let rounded = |band: &Adam<BAND>| band.weights.map(|weight| (weight * ONE).round() as i16);
        let blocks =
            self.all.iter().map(|block| (block.name.clone(), block.weights.iter().map(rounded).collect()));
        (!self.all.is_empty()).then(|| Network::new(start.shape.layout, self.bands, blocks.collect()))
    }
}

/// Neurons that start alike would stay alike, and one that is never active never learns.
fn first_weights(name: &str, bands: usize) -> Vec<Band> {
    let mut random = seed::stream(0, name, 0);
    let band = |_| Band(std::array::from_fn(|_| random.random_range(-FIRST_SPREAD..1.1 * FIRST_SPREAD)));
    (0..bands).map(band).collect()
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn mix(block: &Block, bands: usize, game: usize, rows: &mut [Band]) {
    for &Wire { input, row, share } in &block.wires[game] {
        for (sums, band) in rows[input * bands..][..bands].iter_mut().zip(&block.weights[row * bands..]) {
            add_scaled(&mut sums.0, &band.weights, share);
        }
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn step(block: &mut Block, bands: usize, batches: &[(usize, Slopes)], rate: f32) {
    let (mut slopes, mut seen) = (Vec::new(), 0);
    for (game, batch) in
        batches.iter().filter(|(game, batch)| !batch.rows.is_empty() && !block.wires[*game].is_empty())
    {
        slopes.resize(block.weights.len(), Band::ZERO);
        seen += batch.samples;
        for &Wire { input, row, share } in &block.wires[*game] {
            for (sums, band) in slopes[row * bands..][..bands].iter_mut().zip(&batch.rows[input * bands..]) {
                add_scaled(&mut sums.0, &band.0, share);
            }
        }
    }
    let pull = NOISE / SPREAD.powi(2) * seen as f32 / block.samples as f32;
    for ((band, Band(start)), Band(slopes)) in block.weights.iter_mut().zip(&block.start).zip(&mut slopes) {
        add_scaled(slopes, &band.weights, pull);
        add_scaled(slopes, start, -pull);
        band.step(slopes, rate);
    }
}
