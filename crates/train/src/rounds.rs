//! A round is self-play with the best weights so far, a fit to all games so far, and a match of new against old.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result};
use motley_arena::{Estimate, Shard, seed};
use motley_eval::{Model, fingerprint};
use motley_rules::{Side, Variant};
use rayon::prelude::*;

use crate::data;
use crate::fit::Fit;
use crate::play::Players;
use crate::samples::Samples;

/// Starting two searchers costs about as much as one game.
const GAMES_PER_TASK: usize = 20;

/// What is to be learned, and how hard.
pub struct Training {
    /// The games. They learn from each other.
    pub variants: Vec<Variant>,
    /// Where the self-play games and the weights are kept.
    pub folder: PathBuf,
    /// The self-play games of each variant in each round.
    pub games: u64,
    /// The games of each variant's match.
    pub match_games: u64,
    /// The nodes for each action.
    pub nodes: u64,
    /// Decides the openings and the dice.
    pub seed: u64,
}

/// What a round has come to.
pub struct Round {
    /// How many states were fitted.
    pub states: usize,
    /// The error on unseen games before the fit and after it.
    pub errors: [f64; 2],
    /// The lead of the new weights in each variant.
    pub leads: Vec<Estimate>,
    /// The same in all together.
    pub lead: Estimate,
    /// Whether they were kept. That is decided for all together, since one variant's match is short.
    pub is_kept: bool,
}

impl Training {
    /// The file of a variant's best weights.
    pub fn weights_path(&self, name: &str) -> PathBuf {
        self.folder.join(Model::file_name(name))
    }

    /// The best weights in the folder. Without any, the built-in ones are the best.
    fn best(&self, variant: &Variant) -> Result<Option<Arc<Model>>> {
        let path = self.weights_path(variant.name());
        let model = path.exists().then(|| Model::load(&path)).transpose().map_err(anyhow::Error::msg)?;
        model
            .iter()
            .try_for_each(|model| model.check(variant))
            .map_err(anyhow::Error::msg)
            .context(path.display().to_string())?;
        Ok(model.map(Arc::new))
    }

    /// Plays those of a shard's games that the folder lacks. `tick` is called for each of the shard's games.
    pub fn play(&self, round: u32, shard: Shard, tick: &(dyn Fn() + Sync)) -> Result<()> {
        fs::create_dir_all(&self.folder).with_context(|| format!("cannot make {}", self.folder.display()))?;
        self.variants.par_iter().try_for_each(|variant| {
            let (best, saved) = (self.best(variant)?, data::lines(&self.folder, variant, round)?);
            let path = data::path(&self.folder, variant, round, shard);
            let unwritable = || format!("cannot write {}", path.display());
            let file = Mutex::new(data::open(&path, variant).with_context(unwritable)?);
            let numbers: Vec<u64> = (1..=self.games).filter(|&number| shard.has(number)).collect();
            numbers.par_chunks(GAMES_PER_TASK).try_for_each(|numbers| {
                let mut players = Players::new([best.as_ref(); 2])?;
                for &number in numbers {
                    if saved.binary_search_by_key(&number, |(number, _)| *number).is_err() {
                        let random =
                            seed::stream(self.seed, &format!("{} round {round}", variant.name()), number);
                        let line = data::write(
                            variant,
                            number,
                            &players.play(variant, Side::White, self.nodes, random),
                        );
                        file.lock()
                            .unwrap_or_else(PoisonError::into_inner)
                            .write_all(line.as_bytes())
                            .with_context(unwritable)?;
                    }
                    tick();
                }
                Ok(())
            })
        })
    }

    fn samples(&self, variant: &Variant, last_round: u32) -> Result<Samples> {
        let mut samples = Samples::default();
        for round in 1..=last_round {
            for (number, line) in data::lines(&self.folder, variant, round)? {
                let damaged = || format!("game {number} of round {round} of {} is damaged", variant.name());
                samples.add(variant, number, &data::read(variant, &line).with_context(damaged)?);
            }
        }
        samples.calibrate();
        Ok(samples)
    }

    /// Fits all games so far, and saves the weights unless they lose. `tick` is called for each game of the matches.
    pub fn learn(&self, round: u32, tick: &(dyn Fn() + Sync)) -> Result<Round> {
        let samples: Vec<Samples> =
            self.variants.par_iter().map(|it| self.samples(it, round)).collect::<Result<_>>()?;
        let mut fit = Fit::new(&samples, &Model::embedded(Model::SHARED).unwrap_or_default().terms);
        let before = fit.error();
        fit.run();
        let model = |(index, variant): (usize, &Variant)| {
            let (outlook, terms) = (samples[index].outlook, fit.own_terms(index));
            Arc::new(Model {
                variant: variant.name().to_owned(),
                rules: fingerprint(variant),
                outlook,
                terms,
            })
        };
        let mut models: Vec<Arc<Model>> = self.variants.iter().enumerate().map(model).collect();
        let matches = self
            .variants
            .par_iter()
            .zip(&models)
            .map(|(variant, model)| self.contest(variant, model, round, tick));
        let pairs: Vec<[u64; 5]> = matches.collect::<Result<_>>()?;
        let lead = Estimate::new(std::array::from_fn(|points| pairs.iter().map(|pairs| pairs[points]).sum()));
        if self.variants.len() > 1 {
            models.push(Arc::new(Model {
                variant: Model::SHARED.to_owned(),
                terms: fit.shared_terms(),
                ..Model::default()
            }));
        }
        let is_kept = lead.elo > 0.0;
        models.iter().filter(|_| is_kept).try_for_each(|model| self.save(model))?;
        let (states, leads) =
            (samples.iter().map(|it| it.all.len()).sum(), pairs.into_iter().map(Estimate::new).collect());
        Ok(Round { states, errors: [before, fit.error()], leads, lead, is_kept })
    }

    /// How many pairs of games, from openings that self-play never had, give new weights so many half points.
    fn contest(
        &self,
        variant: &Variant,
        model: &Arc<Model>,
        round: u32,
        tick: &(dyn Fn() + Sync),
    ) -> Result<[u64; 5]> {
        let (best, numbers) = (self.best(variant)?, (0..self.match_games.div_ceil(2)).collect::<Vec<u64>>());
        let task = |numbers: &[u64]| {
            let mut players = Players::new([Some(model), best.as_ref()])?;
            let mut game = |number: u64, side: Side| {
                let random = seed::stream(self.seed, &format!("match {round}"), number);
                let white = usize::from(players.play(variant, side, self.nodes, random).half_points);
                tick();
                if side == Side::White { white } else { 2 - white }
            };
            Ok(numbers.iter().map(|&number| game(number, Side::White) + game(number, Side::Black)).collect())
        };
        let points: Vec<Vec<usize>> =
            numbers.par_chunks(GAMES_PER_TASK / 2).map(task).collect::<Result<_>>()?;
        Ok(std::array::from_fn(|wanted| {
            points.iter().flatten().filter(|&&points| points == wanted).count() as u64
        }))
    }

    /// The old file stays until the new one is whole.
    fn save(&self, model: &Model) -> Result<()> {
        let path = self.weights_path(&model.variant);
        let draft = path.with_extension("draft");
        fs::write(&draft, model.to_string())
            .and_then(|()| fs::rename(&draft, &path))
            .with_context(|| format!("cannot write {}", path.display()))
    }
}
