//! The network as one game plays by it, in integers.
//!
//! Each loop here is compiled for several CPUs, with the widest vectors of each, and picked at run time.

use motley_game::{Change, Feature, PieceType, Side, Variant};
use multiversion::multiversion;

use super::band::Band;
use super::file::{BAND, Blocks, Network, ONE};
use super::inputs::{BIAS, Inputs, Perspective};
use super::recipes::{Recipe, Wire};
use crate::Model;
use crate::tapered::Tapered;

/// The sum at which a neuron is fully active. Its activation is the square of its sum, shifted so that no sum
/// overflows.
const FULL: i16 = 255;
const SHIFT: u32 = 5;
const FULL_ACTIVITY: i32 = (FULL as i32).pow(2) >> SHIFT;
/// Phases this near to each other share their output weights.
const PHASE_STEP: i32 = 16;

/// The neurons that see squares. A player's *accumulator* is the sum of the rows of all pieces, as that player sees them.
pub(crate) struct Layer {
    pub(crate) inputs: Inputs,
    pub(super) bands: usize,
    /// By input and band.
    rows: Vec<Band>,
    /// For each step of the phase, the centipawns of the mover's bands and then of the opponent's.
    output_weights: Vec<Band>,
}

impl Layer {
    /// `output_weights` are those of the mover's neurons, and then of the opponent's.
    pub(crate) fn new(network: &Network, variant: &Variant, output_weights: &[Tapered]) -> Layer {
        let (inputs, bands, piece_types) =
            (Inputs::new(network.layout(), variant), network.bands(), variant.piece_types().len());
        let of_pieces =
            (0..piece_types).flat_map(|it| Recipe::of_piece_type(&inputs, variant, PieceType::new(it), it));
        let recipes = of_pieces.chain(Recipe::of_the_rest(&inputs, variant));
        let rows = mix(recipes, network.blocks(), bands, inputs.count(piece_types));
        let rounded = |row: [f32; BAND]| {
            Band(row.map(|sum| (sum * f32::from(FULL) / ONE + 0.5_f32.copysign(sum)) as i16))
        };
        Layer {
            inputs,
            bands,
            rows: rows.into_iter().map(rounded).collect(),
            output_weights: worths_by_phase(output_weights).map(Band).collect(),
        }
    }

    /// The accumulator of an empty board.
    #[inline(always)]
    pub(super) fn bias(&self) -> &[Band] {
        &self.rows[BIAS * self.bands..][..self.bands]
    }

    /// Writes what the accumulator `before` becomes by some changes.
    #[inline(always)]
    pub(super) fn update(
        &self,
        perspective: Perspective,
        before: &[Band],
        changes: &[Change],
        after: &mut [Band],
    ) {
        update(self, perspective, before, changes, after);
    }

    /// The centipawns for `mover`, from White's accumulator followed by Black's.
    #[inline(always)]
    pub(super) fn score(&self, accumulators: &[Band], features: &[Feature], mover: Side, phase: i32) -> i32 {
        let step = phase_step(phase);
        let features = if self.inputs.is_native() { features } else { &[] };
        weigh(self, accumulators, features, mover, &self.output_weights[step * 2 * self.bands..])
            / FULL_ACTIVITY
    }
}

/// Which of the output weights serve a phase.
#[inline(always)]
pub(super) fn phase_step(phase: i32) -> usize {
    ((phase + PHASE_STEP / 2) / PHASE_STEP) as usize
}

/// For each step of the phase, the centipawns of each band of neurons.
pub(super) fn worths_by_phase<const N: usize>(worths: &[Tapered]) -> impl Iterator<Item = [i16; N]> {
    (0..=Tapered::FULL_PHASE / PHASE_STEP).flat_map(move |step| {
        let worth = move |it: Tapered| it.at(step * PHASE_STEP).clamp(-Model::LARGEST, Model::LARGEST) as i16;
        worths.as_chunks().0.iter().map(move |band| band.map(worth))
    })
}

/// What each of so many inputs adds to each band of neurons.
pub(super) fn mix<const N: usize>(
    recipes: impl Iterator<Item = Recipe>,
    blocks: &Blocks<N>,
    bands: usize,
    inputs: usize,
) -> Vec<[f32; N]> {
    let mut rows = vec![[0.0; N]; inputs * bands];
    for Recipe { block, rows: count, wires } in recipes {
        if let Some(block) = blocks.get(&block).filter(|block| block.len() == count * bands) {
            add_block(block, bands, &wires, &mut rows);
        }
    }
    rows
}

#[multiversion(targets("x86_64+avx2"))]
fn add_block<const N: usize>(block: &[[i16; N]], bands: usize, wires: &[Wire], rows: &mut [[f32; N]]) {
    for &Wire { input, row, share } in wires {
        for (sums, weights) in rows[input * bands..][..bands].iter_mut().zip(&block[row * bands..]) {
            sums.iter_mut().zip(weights).for_each(|(sum, &weight)| *sum += share * f32::from(weight));
        }
    }
}

#[multiversion(targets("x86_64+avx512f+avx512bw", "x86_64+avx2"))]
fn update(layer: &Layer, perspective: Perspective, before: &[Band], changes: &[Change], after: &mut [Band]) {
    let Layer { inputs, bands, rows, .. } = layer;
    for (band, (before, after)) in before.iter().zip(after).enumerate() {
        let mut sums = *before;
        for &Change { piece, square, added } in changes {
            let (cell, around) =
                inputs.of_piece(perspective, piece.piece_type().index(), piece.side(), square);
            let sign = if added { 1 } else { -1 };
            sums.add(&rows[cell * bands + band], sign);
            if inputs.is_native() {
                // To add a row of zeros costs less than a branch that cannot be predicted.
                sums.add(&rows[around.unwrap_or(inputs.idle()) * bands + band], sign);
            }
        }
        *after = sums;
    }
}

#[multiversion(targets("x86_64+avx512f+avx512bw", "x86_64+avx2"))]
fn weigh(
    layer: &Layer,
    accumulators: &[Band],
    features: &[Feature],
    mover: Side,
    output_weights: &[Band],
) -> i32 {
    let (bands, mut total) = (layer.bands, 0_i32);
    for (view, viewer) in [mover, !mover].into_iter().enumerate() {
        for band in 0..bands {
            let mut sums = accumulators[viewer as usize * bands + band];
            for &feature in features {
                sums.add(&layer.rows[Inputs::of_feature(viewer, feature) * bands + band], 1);
            }
            for (&sum, &worth) in sums.0.iter().zip(&output_weights[view * bands + band].0) {
                let sum = sum.clamp(0, FULL) as u16;
                let activity = (sum.wrapping_mul(sum) >> SHIFT) as i16;
                total = total.wrapping_add(i32::from(activity).wrapping_mul(i32::from(worth)));
            }
        }
    }
    total
}

#[cfg(test)]
mod tests {
    use std::hint::black_box;

    use motley_catalogue::Catalogue;
    use motley_game::Game;

    use super::*;

    /// One neuron at a time, in wide integers, and hidden from the vectoriser.
    fn scalar_score(layer: &Layer, perspectives: [Perspective; 2], game: &dyn Game, step: usize) -> i64 {
        let (mover, mut features, mut sum) = (game.node().side, Vec::new(), 0);
        game.features(&mut features);
        for (view, viewer) in [mover, !mover].into_iter().enumerate() {
            let mut active = vec![BIAS];
            for Change { piece, square, .. } in game.pieces() {
                let (cell, around) = layer.inputs.of_piece(
                    perspectives[viewer as usize],
                    piece.piece_type().index(),
                    piece.side(),
                    square,
                );
                active.extend(around.into_iter().chain([cell]));
            }
            active.extend(features.iter().map(|&feature| Inputs::of_feature(viewer, feature)));
            for (band, neuron) in (0..layer.bands).flat_map(|band| (0..BAND).map(move |it| (band, it))) {
                let weight =
                    |input: &usize| i64::from(black_box(layer.rows[input * layer.bands + band].0[neuron]));
                let worth = layer.output_weights[(step * 2 + view) * layer.bands + band].0[neuron];
                sum += active.iter().map(weight).sum::<i64>().clamp(0, 255).pow(2) / 32 * i64::from(worth);
            }
        }
        sum / 2032
    }

    #[test]
    fn the_vectors_give_the_numbers_of_their_scalar_twin() {
        for name in ["cwda-nutters-clobberers", "quickchess", "perimeters", "crazyhouse", "shogi"] {
            let variant = Catalogue::built_in().variant(name).unwrap();
            let network = Model::embedded(name).unwrap().network.unwrap();
            let output_weights: Vec<_> = (0..(2 * BAND * network.bands()) as i32)
                .map(|it| Tapered::new(1000 - it, it * 77 % 900 - 450))
                .collect();
            let (layer, mut game) = (Layer::new(&network, &variant, &output_weights), variant.start());
            let perspectives = Side::BOTH
                .map(|side| layer.inputs.perspective(side, variant.grid().square(4 - side as i32, 2)));
            let (mut accumulators, mut changes) = (layer.bias().repeat(2), game.pieces());
            for turn in 0..100 {
                for (&perspective, accumulator) in
                    perspectives.iter().zip(accumulators.chunks_mut(layer.bands))
                {
                    let before = accumulator.to_vec();
                    layer.update(perspective, &before, &changes, accumulator);
                }
                let (step, actions, mut features) = (turn % 17, game.actions(), Vec::new());
                game.features(&mut features);
                assert_eq!(
                    i64::from(layer.score(&accumulators, &features, game.node().side, 16 * step as i32)),
                    scalar_score(&layer, perspectives, &*game, step),
                    "{}",
                    game.text()
                );
                let Some(&action) = actions.get(turn * 7 % actions.len().max(1)) else { break };
                game.push(action);
                changes.clear();
                game.changes(&mut changes);
            }
        }
    }
}
