//! A round is self-play with the best weights so far, a fit to all games so far, and a match of new against old.

use std::io::Write;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use fs_err::{self as fs, File};
use motley_arena::{Estimate, Shard, seed};
use motley_eval::{Model, fingerprint};
use motley_files::{Lock, try_lock, write_whole};
use motley_game::{Side, Variant};
use rayon::prelude::*;

use crate::fit::{Fit, Neurons};
use crate::play::{Played, Players};
use crate::samples::Samples;
use crate::{Census, data};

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
    /// What to do about the network.
    pub neurons: Neurons,
    /// Decides the openings and the dice.
    pub seed: u64,
}

/// New weights, which have yet to win a match.
pub struct Fitted {
    /// How many states were fitted.
    pub states: usize,
    /// The error on unseen games before the fit and after it.
    pub errors: [f64; 2],
    models: Vec<Arc<Model>>,
    shared: Model,
}

/// How their matches have gone.
pub struct Verdict {
    /// The lead of the new weights in each variant, and whether they were kept.
    pub leads: Vec<(Estimate, bool)>,
    /// The same in all together.
    pub lead: Estimate,
}

impl Training {
    /// The file of a variant's best weights.
    pub fn weights_path(&self, name: &str) -> PathBuf {
        self.folder.join(Model::file_name(name))
    }

    fn saved(&self, name: &str) -> Result<Option<Model>> {
        let path = self.weights_path(name);
        path.exists().then(|| Model::load(&path)).transpose().map_err(anyhow::Error::msg)
    }

    /// Refuses a folder whose weights or games, up to a round, are of other rules.
    pub fn check_folder(&self, last_round: u32) -> Result<()> {
        self.variants.par_iter().try_for_each(|variant| {
            self.best(variant)?;
            (1..=last_round).try_for_each(|round| data::games(&self.folder, variant, round).map(drop))
        })
    }

    /// The best weights in the folder. Without any, the built-in ones are the best.
    fn best(&self, variant: &Variant) -> Result<Option<Arc<Model>>> {
        let model = self.saved(variant.name())?;
        let checked = model.iter().try_for_each(|model| model.check(variant)).map_err(anyhow::Error::msg);
        checked.with_context(|| self.weights_path(variant.name()).display().to_string())?;
        Ok(model.map(Arc::new))
    }

    /// Makes the folder, and keeps other runs from training these games in it until the returned files are closed.
    /// Shards may run side by side, since each writes only a file of its own.
    pub fn claim_folder(&self, is_shard: bool) -> Result<Vec<File>> {
        fs::create_dir_all(&self.folder)?;
        let shared = (self.variants.len() > 1).then_some(Model::SHARED);
        let claim = |name: &str| {
            let file = File::options()
                .create(true)
                .append(true)
                .read(true)
                .open(self.folder.join(format!("{name}.lock")))?;
            let is_free = try_lock(&file, if is_shard { Lock::Shared } else { Lock::Exclusive });
            let folder = self.folder.display();
            ensure!(
                is_free,
                "another `motley train` is using {folder}; wait for it, or name another --folder"
            );
            Ok(file)
        };
        self.variants.iter().map(Variant::name).chain(shared).map(claim).collect()
    }

    /// Plays those of a shard's games that the folder lacks. `tick` is called for each of the shard's games.
    pub fn play(&self, round: u32, shard: Shard, tick: &(dyn Fn() + Sync)) -> Result<()> {
        self.variants.par_iter().try_for_each(|variant| {
            let (best, saved) = (self.best(variant)?, data::games(&self.folder, variant, round)?);
            let file = Mutex::new(data::open(&data::path(&self.folder, variant, round, shard), variant)?);
            let numbers: Vec<u64> = (1..=self.games).filter(|&number| shard.has(number)).collect();
            numbers.par_chunks(GAMES_PER_TASK).try_for_each(|numbers| {
                let mut players = Players::new([best.as_ref(); 2])?;
                for &number in numbers {
                    if saved.binary_search_by_key(&number, |game| game.number).is_err() {
                        let random =
                            seed::stream(self.seed, &format!("{} round {round}", variant.name()), number);
                        let line = data::write(
                            variant,
                            number,
                            &players.play(variant, Side::White, self.nodes, random),
                        );
                        file.lock().unwrap_or_else(PoisonError::into_inner).write_all(line.as_bytes())?;
                    }
                    tick();
                }
                Ok(())
            })
        })
    }

    fn games(&self, variant: &Variant, last_round: u32) -> Result<Vec<(u64, Played)>> {
        let mut games = Vec::new();
        for round in 1..=last_round {
            let stored = data::games(&self.folder, variant, round)?.into_par_iter();
            games.extend(
                stored.map(|game| Ok((game.number, game.replay(variant)?))).collect::<Result<Vec<_>>>()?,
            );
        }
        Ok(games)
    }

    /// Counts all games so far.
    pub fn census(&self, round: u32) -> Result<Census> {
        let mut census = Census::default();
        for variant in &self.variants {
            let games = self.games(variant, round)?;
            ensure!(
                games.len() > 1,
                "{} holds no games of {}; train it first",
                self.folder.display(),
                variant.name()
            );
            census.add(variant, &games);
        }
        Ok(census)
    }

    /// Fits all games so far. `progress` is told of the share that is done.
    pub fn fit(&self, round: u32, progress: &(dyn Fn(f32) + Sync)) -> Result<Fitted> {
        let samples = |variant: &Variant| Ok(Samples::new(variant, &self.games(variant, round)?));
        let samples: Vec<Samples> = self.variants.par_iter().map(samples).collect::<Result<_>>()?;
        let shared = self.saved(Model::SHARED)?;
        let mut fit = Fit::new(&samples, shared.as_ref().unwrap_or(Model::shared()), self.neurons);
        let before = fit.error();
        fit.run(progress);
        let network = fit.network();
        let model = |(index, variant): (usize, &Variant)| Model {
            variant: variant.name().to_owned(),
            rules: fingerprint(variant),
            definition: Some(variant.definition_hash()),
            wdl_model: samples[index].wdl_model,
            network: network.clone().filter(|_| samples[index].suit_the_network),
            terms: fit.own_terms(index),
        };
        let models = self.variants.iter().enumerate().map(model).map(Arc::new).collect();
        let shared = Model {
            variant: Model::SHARED.to_owned(),
            network,
            terms: fit.shared_terms(),
            ..Model::default()
        };
        let states = samples.iter().map(|it| it.fitted.len()).sum();
        Ok(Fitted { states, errors: [before, fit.error()], models, shared })
    }

    /// Saves new weights if they win over all, but not for a variant in which they clearly lose. `tick` is called for
    /// each game of the matches.
    pub fn judge(&self, round: u32, fitted: &Fitted, tick: &(dyn Fn() + Sync)) -> Result<Verdict> {
        let matches = self.variants.par_iter().zip(&fitted.models);
        let pairs: Vec<[u64; 5]> = matches
            .map(|(variant, model)| self.contest(variant, model, round, tick))
            .collect::<Result<_>>()?;
        let lead = Estimate::new(std::array::from_fn(|points| pairs.iter().map(|pairs| pairs[points]).sum()));
        let leads: Vec<(Estimate, bool)> = pairs
            .into_iter()
            .map(Estimate::new)
            .map(|own| (own, lead.elo > 0.0 && !own.is_clearly_behind()))
            .collect();
        let mut kept: Vec<&Model> = fitted
            .models
            .iter()
            .zip(&leads)
            .filter(|(_, (_, is_kept))| *is_kept)
            .map(|(model, _)| &**model)
            .collect();
        if kept.len() > 1 {
            kept.push(&fitted.shared);
        }
        if let Some(network) = kept.iter().find_map(|model| model.network.as_ref()) {
            self.save(&network.file_name(), &network.bytes())?;
        }
        kept.iter().try_for_each(|model| {
            self.save(&Model::file_name(&model.variant), model.to_string().as_bytes())
        })?;
        Ok(Verdict { leads, lead })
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

    fn save(&self, name: &str, bytes: &[u8]) -> Result<()> {
        Ok(write_whole(&self.folder.join(name), |file| file.write_all(bytes))?)
    }
}
