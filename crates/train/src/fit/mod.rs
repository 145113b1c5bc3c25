//! Fits the weights of several games at once, so that each learns from the others, by Adam on small batches.

mod adam;
mod blocks;
mod dense;
mod neurons;
mod parts;
mod pass;
mod start;

use std::sync::Arc;

use anyhow::Result;
use motley_arena::seed;
use motley_eval::Model;
use motley_eval::network::{BAND, DENSE, Network};
use rand::seq::SliceRandom;
use rayon::prelude::*;

use self::blocks::{Blocks, DENSE_SORT, SPARSE_SORT};
use self::parts::Parts;
use self::pass::{Pass, Rows};
pub use self::start::Neurons;
pub(crate) use self::start::Start;
use self::start::Terms;
use crate::samples::{Samples, Shape};
use crate::spool::{Spool, Ticket};

/// How often each sample is learned from.
const EPOCHS: usize = 8;
/// Where a network is learned, that is as often as makes so many lessons in all, but from half to twice as often.
const LESSONS: usize = 24_000_000;
/// So many batches are worked on at once, however many threads there are. So the result does not depend on those.
const BATCHES_PER_STEP: usize = 4;

pub(crate) struct Fit<'a> {
    games: &'a [Samples],
    spool: &'a Spool,
    start: &'a Start,
    parts: Parts<'a>,
    sparse: Blocks<BAND>,
    dense: Blocks<DENSE>,
}

impl<'a> Fit<'a> {
    /// The games' batches are in `spool`.
    pub(crate) fn new(games: &'a [Samples], spool: &'a Spool, start: &'a Start) -> Fit<'a> {
        Fit {
            games,
            spool,
            start,
            parts: Parts::new(games, start),
            sparse: Blocks::new(SPARSE_SORT, start.shape.bands, games, start),
            dense: Blocks::new(DENSE_SORT, 1, games, start),
        }
    }

    fn pass(&self, game: usize) -> Pass<'a> {
        let rows = Rows { sparse: self.sparse.rows(game), dense: self.dense.rows(game) };
        Pass::new(&self.games[game], self.parts.weights(game), self.start.shape.bands, rows)
    }

    fn epochs(&self) -> usize {
        let samples: usize = self.games.iter().map(|game| game.fitted.samples).sum();
        if self.start.learns_rows { (LESSONS / samples.max(1)).clamp(EPOCHS / 2, 2 * EPOCHS) } else { EPOCHS }
    }

    /// `progress` is told of the share that is done.
    pub(crate) fn run(&mut self, progress: &(dyn Fn(f32) + Sync)) -> Result<()> {
        let games = self.games.iter().enumerate();
        let mut epoch: Vec<(usize, Ticket)> = games
            .flat_map(|(game, samples)| samples.fitted.tickets.iter().map(move |&it| (game, it)))
            .collect();
        let (mut all, mut random) = (Vec::new(), seed::stream(0, "fit", 0));
        for _ in 0..self.epochs() {
            epoch.shuffle(&mut random);
            all.extend_from_slice(&epoch);
        }
        self.parts.plan(all.iter().map(|&(game, _)| game));
        for (step, batches) in all.chunks(BATCHES_PER_STEP).enumerate() {
            let done = (step * BATCHES_PER_STEP) as f32 / all.len() as f32;
            let slopes = batches.par_iter().map(|&(game, ticket)| {
                Ok((game, self.pass(game).slopes(&self.spool.get(ticket)?, self.start.learns_rows)))
            });
            let slopes: Vec<_> = slopes.collect::<Result<_>>()?;
            rayon::join(
                || self.parts.step(&slopes, 1.0 - done),
                || self.sparse.step(&slopes, |rows| &rows.sparse, 1.0 - done),
            );
            self.dense.step(&slopes, |rows| &rows.dense, 1.0 - done);
            progress(done);
        }
        Ok(())
    }

    /// The root mean square error over the states that were kept out.
    pub(crate) fn error(&self) -> Result<f64> {
        let squares = |(game, samples): (usize, &Samples)| {
            let pass = self.pass(game);
            samples
                .unseen
                .tickets
                .iter()
                .map(|&ticket| Ok(pass.squared_error(&self.spool.get(ticket)?)))
                .sum()
        };
        let squares: Vec<f64> = self.games.par_iter().enumerate().map(squares).collect::<Result<_>>()?;
        let count: usize = self.games.iter().map(|samples| samples.unseen.samples).sum();
        Ok((squares.iter().sum::<f64>() / count.max(1) as f64).sqrt())
    }

    pub(crate) fn network(&self) -> Option<Arc<Network>> {
        if !self.start.learns_rows {
            return self.start.network.clone();
        }
        let (Shape { layout, bands, .. }, sparse) = (self.start.shape, self.sparse.rounded());
        (!sparse.is_empty()).then(|| Arc::new(Network::new(layout, bands, &sparse, &self.dense.rounded())))
    }

    /// A piece type's value in exchanges is what its loss costs in the game's last two batches.
    pub(crate) fn own_terms(&self, game: usize) -> Result<Terms> {
        let (samples, mut weights) = (&self.games[game], self.parts.weights(game));
        let tickets = &samples.fitted.tickets;
        let batches = tickets[tickets.len().saturating_sub(2)..].iter().map(|&ticket| self.spool.get(ticket));
        let surpluses = self.pass(game).surpluses(&batches.collect::<Result<Vec<_>>>()?.concat());
        for (piece_type, surplus) in samples.piece_types.iter().zip(surpluses) {
            if let Some((term, surplus)) = piece_type.exchange_term.zip(surplus) {
                weights[term] = [surplus; 2];
            }
        }
        Ok(rounded(samples.names.iter().map(|name| name.own.as_str()).zip(weights)))
    }

    pub(crate) fn shared_terms(&self) -> Terms {
        rounded(self.parts.shared())
    }
}

/// Whole centipawns, without the terms that come to nothing.
fn rounded<'a>(terms: impl Iterator<Item = (&'a str, [f32; 2])>) -> Terms {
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
    use crate::targets::calibrated;

    #[test]
    fn a_fit_lowers_the_error_on_games_that_it_has_not_seen() {
        let variant = Catalogue::built_in().variant("quickchess").unwrap();
        let mut players = Players::new([None; 2]).unwrap();
        let play =
            |number| (number, players.play(&variant, Side::White, 200, seed::stream(1, "fit", number)));
        let (games, variants) = ((1..=600).map(play).collect::<Vec<_>>(), [variant.clone()]);
        for neurons in [Neurons::None, Neurons::Learn, Neurons::Family] {
            let (start, spool) = (
                Start::new(&variants, neurons, true, &Model::default(), None).unwrap(),
                Spool::new().unwrap(),
            );
            let mut samples = [Samples::new(&variant, calibrated(&games), start.shape)];
            samples[0].add(&games, &spool).unwrap();
            let mut fit = Fit::new(&samples, &spool, &start);
            let before = fit.error().unwrap();
            fit.run(&|_| {}).unwrap();
            let after = fit.error().unwrap();
            assert!(after < 0.97 * before, "{neurons:?}: {before} to {after}");
        }
    }

    #[test]
    fn rules_drawn_by_lot_may_have_features_that_the_game_lacks() {
        let variants = [Catalogue::built_in().variant("spliced").unwrap()];
        let (variant, mut players) = (&variants[0], Players::new([None; 2]).unwrap());
        let play = |number| (number, players.play(variant, Side::White, 10, seed::stream(1, "lot", number)));
        let games: Vec<_> = (1..=40).map(play).collect();
        let (start, spool) = (
            Start::new(&variants, Neurons::Family, true, &Model::default(), None).unwrap(),
            Spool::new().unwrap(),
        );
        let mut samples = [Samples::new(variant, calibrated(&games), start.shape)];
        samples[0].add(&games, &spool).unwrap();
        let error = Fit::new(&samples, &spool, &start).error().unwrap();
        assert!(0.0 < error && error < 0.5, "{error}");
    }
}
