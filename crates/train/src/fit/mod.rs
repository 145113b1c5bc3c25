//! Fits the weights of several games at once, so that each learns from the others, by Adam on small batches.

mod adam;
mod blocks;
mod parts;
mod pass;

use std::collections::BTreeMap;
use std::sync::Arc;

use motley_arena::seed;
use motley_eval::Model;
use motley_eval::network::Network;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use self::blocks::Blocks;
use self::parts::Parts;
use self::pass::Pass;
use crate::samples::{Sample, Samples};

/// How often each sample is learned from.
const EPOCHS: usize = 8;
/// A game's samples are cut into so many batches, unless these would be too large.
const FEWEST_BATCHES: usize = 24;
const LARGEST_BATCH: usize = 4096;
/// So many are worked on at once, however many threads there are. So the result does not depend on those.
const BATCHES_PER_STEP: usize = 4;

/// What a fit does about the network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Neurons {
    /// There is none.
    None,
    /// It learns what each neuron is worth.
    Keep,
    /// It also changes what they respond to.
    Learn,
}

pub(crate) struct Fit<'a> {
    games: &'a [Samples],
    neurons: Neurons,
    parts: Parts<'a>,
    blocks: Blocks,
}

impl<'a> Fit<'a> {
    /// Starts from what games are known to share.
    pub(crate) fn new(games: &'a [Samples], shared: &Model, neurons: Neurons) -> Fit<'a> {
        // The shared terms were fitted beside the network, and are wrong without it.
        let shared = if neurons == Neurons::None { &Model::default() } else { shared };
        let is_new = neurons == Neurons::Learn && shared.network.is_none();
        let parts = Parts::new(games, &shared.terms, neurons == Neurons::Keep, is_new);
        Fit {
            games,
            neurons,
            parts,
            blocks: Blocks::new(games, shared.network.as_deref(), neurons == Neurons::Learn),
        }
    }

    fn pass(&self, game: usize) -> Pass {
        Pass::new(self.games[game].wdl_model, self.parts.weights(game), self.blocks.rows(game))
    }

    /// `progress` is told of the share that is done.
    pub(crate) fn run(&mut self, progress: &(dyn Fn(f32) + Sync)) {
        let batches = self.games.iter().enumerate().flat_map(|(game, samples)| {
            let size = (samples.fitted.len() / FEWEST_BATCHES).clamp(1, LARGEST_BATCH);
            samples.fitted.chunks(size).map(move |batch| (game, batch))
        });
        let (mut epoch, mut random) =
            (batches.collect::<Vec<(usize, &[Sample])>>(), seed::stream(0, "fit", 0));
        let mut all = Vec::new();
        for _ in 0..EPOCHS {
            epoch.shuffle(&mut random);
            all.extend_from_slice(&epoch);
        }
        self.parts.plan(all.iter().map(|&(game, _)| game));
        let learns_rows = self.neurons == Neurons::Learn;
        for (step, batches) in all.chunks(BATCHES_PER_STEP).enumerate() {
            let done = (step * BATCHES_PER_STEP) as f32 / all.len() as f32;
            let slopes =
                batches.par_iter().map(|&(game, batch)| (game, self.pass(game).slopes(batch, learns_rows)));
            let slopes: Vec<_> = slopes.collect();
            rayon::join(|| self.parts.step(&slopes, 1.0 - done), || self.blocks.step(&slopes, 1.0 - done));
            progress(done);
        }
    }

    /// The root mean square error over the states that were kept out.
    pub(crate) fn error(&self) -> f64 {
        let squares = |(game, samples): (usize, &Samples)| self.pass(game).squared_error(&samples.unseen);
        let squares: Vec<f64> = self.games.par_iter().enumerate().map(squares).collect();
        let count: usize = self.games.iter().map(|samples| samples.unseen.len()).sum();
        (squares.iter().sum::<f64>() / count.max(1) as f64).sqrt()
    }

    pub(crate) fn network(&self) -> Option<Arc<Network>> {
        self.blocks.network().map(Arc::new)
    }

    pub(crate) fn own_terms(&self, game: usize) -> BTreeMap<String, [i32; 2]> {
        rounded(self.games[game].names.iter().map(|name| name.own.as_str()).zip(self.parts.weights(game)))
    }

    pub(crate) fn shared_terms(&self) -> BTreeMap<String, [i32; 2]> {
        rounded(self.parts.shared())
    }
}

/// Whole centipawns, without the terms that come to nothing.
fn rounded<'a>(terms: impl Iterator<Item = (&'a str, [f32; 2])>) -> BTreeMap<String, [i32; 2]> {
    let round = |weight: f32| (weight.round() as i32).clamp(-Model::LARGEST, Model::LARGEST);
    terms
        .map(|(name, weight)| (name.to_owned(), weight.map(round)))
        .filter(|(_, weight)| *weight != [0; 2])
        .collect()
}

#[cfg(test)]
mod tests {
    use motley_catalogue::Catalogue;
    use motley_game::Side;

    use super::*;
    use crate::play::Players;

    #[test]
    fn a_fit_lowers_the_error_on_games_that_it_has_not_seen() {
        let variant = Catalogue::built_in().variant("quickchess").unwrap();
        let mut players = Players::new([None; 2]).unwrap();
        let play =
            |number| (number, players.play(&variant, Side::White, 200, seed::stream(1, "fit", number)));
        let samples = [Samples::new(&variant, &(1..=600).map(play).collect::<Vec<_>>())];
        for neurons in [Neurons::None, Neurons::Learn] {
            let mut fit = Fit::new(&samples, &Model::default(), neurons);
            let before = fit.error();
            fit.run(&|_| {});
            assert!(fit.error() < 0.95 * before, "{neurons:?}: {before} to {}", fit.error());
        }
    }
}
