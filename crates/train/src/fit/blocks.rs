//! The weights of the network, which all games share.

use std::collections::BTreeMap;

use motley_arena::seed;
use motley_eval::network::{INPUTS_PER_PIECE_TYPE, NEURONS, Network, ONE, ROWS_PER_BLOCK, Wire};
use multiversion::multiversion;
use rand::RngExt;
use rayon::prelude::*;

use super::adam::Adam;
use super::parts::NOISE;
use super::pass::{Row, Slopes, add_scaled};
use crate::samples::Samples;

/// The first step.
const RATE: f32 = 0.003;
/// How far a weight is expected to be from where it starts. Without that pull, the rare rows would learn games by
/// heart.
const SPREAD: f32 = 0.04;
/// A new block has to be of use in so many samples.
const FEWEST_SAMPLES: usize = 150_000;
/// The rows of a new network start within this of zero.
const FIRST_SPREAD: f32 = 0.025;

struct Block {
    name: String,
    rows: Vec<Adam<NEURONS>>,
    /// Where the rows are pulled to, and the samples that pull against that.
    start: Vec<Row>,
    samples: usize,
    /// For each game, the inputs that the rows go into.
    wires: Vec<Vec<Wire>>,
}

pub(super) struct Blocks {
    all: Vec<Block>,
    /// How many inputs each game has. One without the network has none.
    inputs: Vec<usize>,
}

impl Blocks {
    pub(super) fn new(games: &[Samples], known: Option<&Network>, may_grow: bool) -> Blocks {
        let mut wires: BTreeMap<&str, Vec<Vec<Wire>>> = BTreeMap::new();
        wires.extend(
            known
                .iter()
                .flat_map(|it| it.blocks().keys())
                .map(|name| (&**name, vec![Vec::new(); games.len()])),
        );
        for (game, samples) in games.iter().enumerate().filter(|(_, samples)| samples.suit_the_network) {
            for (recipes, first) in samples.piece_types.iter().zip((0..).step_by(INPUTS_PER_PIECE_TYPE)) {
                for recipe in recipes {
                    let wires = wires.entry(&recipe.block).or_insert_with(|| vec![Vec::new(); games.len()]);
                    wires[game]
                        .extend(recipe.wires.iter().map(|&wire| Wire { input: first + wire.input, ..wire }));
                }
            }
        }
        let block = |(name, wires): (&str, Vec<Vec<Wire>>)| {
            let users = games.iter().zip(&wires).filter(|(_, wires)| !wires.is_empty());
            let samples: usize = users.map(|(game, _)| game.fitted.len()).sum();
            let rows: Vec<Row> = match known.map(|network| network.blocks().get(name)) {
                Some(Some(rows)) => {
                    rows.iter().map(|row| row.map(|weight| f32::from(weight) / ONE)).collect()
                }
                _ if !may_grow || samples < FEWEST_SAMPLES => return None,
                Some(None) => vec![[0.0; NEURONS]; ROWS_PER_BLOCK],
                None => first_rows(name),
            };
            let start = if known.is_some() { rows.clone() } else { vec![[0.0; NEURONS]; ROWS_PER_BLOCK] };
            Some(Block {
                name: name.to_owned(),
                rows: rows.into_iter().map(Adam::new).collect(),
                start,
                samples,
                wires,
            })
        };
        let all: Vec<Block> = wires.into_iter().filter_map(block).collect();
        let inputs =
            |game: &Samples| usize::from(game.suit_the_network && !all.is_empty()) * game.piece_types.len();
        Blocks { inputs: games.iter().map(|game| inputs(game) * INPUTS_PER_PIECE_TYPE).collect(), all }
    }

    /// What each input of a game adds to the neurons.
    pub(super) fn rows(&self, game: usize) -> Vec<Row> {
        let mut rows = vec![[0.0; NEURONS]; self.inputs[game]];
        self.all.iter().for_each(|block| mix(block, game, &mut rows));
        rows
    }

    /// `haste` falls from 1 to 0 during a fit.
    pub(super) fn step(&mut self, batches: &[(usize, Slopes)], haste: f32) {
        self.all.par_iter_mut().for_each(|block| step(block, batches, haste * RATE));
    }

    pub(super) fn network(&self) -> Option<Network> {
        let rounded = |row: &Adam<NEURONS>| row.weights.map(|weight| (weight * ONE).round() as i16);
        let blocks =
            self.all.iter().map(|block| (block.name.clone(), block.rows.iter().map(rounded).collect()));
        (!self.all.is_empty()).then(|| Network::new(blocks.collect()))
    }
}

/// Neurons that start alike would stay alike, and one that is never active never learns.
fn first_rows(name: &str) -> Vec<Row> {
    let mut random = seed::stream(0, name, 0);
    let row = |_| std::array::from_fn(|_| random.random_range(-FIRST_SPREAD..1.1 * FIRST_SPREAD));
    (0..ROWS_PER_BLOCK).map(row).collect()
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn mix(block: &Block, game: usize, rows: &mut [Row]) {
    for wire in &block.wires[game] {
        add_scaled(&mut rows[wire.input], &block.rows[wire.row].weights, wire.share);
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn step(block: &mut Block, batches: &[(usize, Slopes)], rate: f32) {
    let (mut slopes, mut seen) = (Vec::new(), 0);
    for (game, batch) in
        batches.iter().filter(|(game, batch)| !batch.rows.is_empty() && !block.wires[*game].is_empty())
    {
        slopes.resize(ROWS_PER_BLOCK, [0.0; NEURONS]);
        seen += batch.samples;
        for wire in &block.wires[*game] {
            add_scaled(&mut slopes[wire.row], &batch.rows[wire.input], wire.share);
        }
    }
    let pull = NOISE / SPREAD.powi(2) * seen as f32 / block.samples as f32;
    for ((row, start), slopes) in block.rows.iter_mut().zip(&block.start).zip(&mut slopes) {
        add_scaled(slopes, &row.weights, pull);
        add_scaled(slopes, start, -pull);
        row.step(slopes, rate);
    }
}
