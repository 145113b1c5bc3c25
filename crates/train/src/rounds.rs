//! A round is self-play with the best weights so far, a fit to all games so far, and a match of new against old.

use std::io::Write;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use fs_err::{self as fs, File};
use motley_arena::{Estimate, Shard, seed};
use motley_eval::network::Layout;
use motley_eval::{Model, fingerprint};
use motley_files::{Lock, try_lock, write_whole};
use motley_game::{Side, Variant};
use rayon::prelude::*;

use crate::data::Archive;
use crate::fit::{Fit, Neurons, Start};
use crate::play::Players;
use crate::samples::Samples;
use crate::spool::Spool;
use crate::targets::calibrated;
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
    /// Whether to weigh what the pieces attack, which takes a tenth of a search's time.
    pub counts_attacks: bool,
    /// A game whose family's network and weights to start from.
    pub like: Option<Variant>,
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
    /// A family has none.
    shared: Option<Model>,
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

    /// Refuses a network that the games cannot have, and a folder whose weights or games, up to a round, are of other
    /// rules.
    pub fn check(&self, last_round: u32) -> Result<()> {
        self.start()?;
        self.variants.par_iter().try_for_each(|variant| {
            self.best(variant)?;
            Archive::read(&self.folder, variant, 1..=last_round, &Spool::new()?).map(drop)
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
            let saved: Vec<u64> =
                Archive::read(&self.folder, variant, round..=round, &Spool::new()?)?.numbers().collect();
            let best = self.best(variant)?;
            let file = Mutex::new(data::open(&data::path(&self.folder, variant, round, shard), variant)?);
            let numbers: Vec<u64> = (1..=self.games).filter(|&number| shard.has(number)).collect();
            numbers.par_chunks(GAMES_PER_TASK).try_for_each(|numbers| {
                let mut players = Players::new([best.as_ref(); 2])?;
                for &number in numbers {
                    if saved.binary_search(&number).is_err() {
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

    /// Counts all games so far.
    pub fn census(&self, round: u32) -> Result<Census> {
        let (mut census, spool) = (Census::default(), Spool::new()?);
        for variant in &self.variants {
            let (archive, folder) =
                (Archive::read(&self.folder, variant, 1..=round, &spool)?, self.folder.display());
            ensure!(
                archive.numbers().len() > 1,
                "{folder} holds no games of {}; train it first",
                variant.name()
            );
            census.add(variant, &archive)?;
        }
        Ok(census)
    }

    /// What each fit starts from. A family starts from its built-in weights, and not from those of an earlier round,
    /// whose games would then count twice.
    fn start(&self) -> Result<Start> {
        let best_or_built_in = |variant: &Variant| -> Result<Model> {
            let model =
                self.best(variant)?.map(Arc::unwrap_or_clone).or_else(|| Model::embedded(variant.name()));
            model.with_context(|| format!("{} has no weights to start from; train it first", variant.name()))
        };
        let (like, shared) =
            (self.like.as_ref().map(best_or_built_in).transpose()?, self.saved(Model::SHARED)?);
        Start::new(
            &self.variants,
            self.neurons,
            self.counts_attacks,
            shared.as_ref().unwrap_or(Model::shared()),
            like.as_ref(),
        )
    }

    /// The states of all games so far. Their scale is that of the latest games.
    fn samples(&self, variant: &Variant, round: u32, start: &Start, spool: &Spool) -> Result<Samples> {
        let texts = Spool::new()?;
        let archive = Archive::read(&self.folder, variant, 1..=round, &texts)?;
        let mut parts = archive.replay();
        let latest = parts.next().transpose()?.unwrap_or_default();
        let mut samples = Samples::new(variant, calibrated(&latest), start.shape);
        [Ok(latest)].into_iter().chain(parts).try_for_each(|games| samples.add(&games?, spool))?;
        Ok(samples)
    }

    /// Fits all games so far. `progress` is told of the share that is done.
    pub fn fit(&self, round: u32, progress: &(dyn Fn(f32) + Sync)) -> Result<Fitted> {
        let (start, spool) = (self.start()?, Spool::new()?);
        let samples = self.variants.par_iter().map(|variant| self.samples(variant, round, &start, &spool));
        let samples: Vec<Samples> = samples.collect::<Result<_>>()?;
        let mut fit = Fit::new(&samples, &spool, &start);
        let before = fit.error()?;
        fit.run(progress)?;
        let network = fit.network();
        let model = |(index, variant): (usize, &Variant)| {
            Ok(Arc::new(Model {
                variant: variant.name().to_owned(),
                rules: fingerprint(variant),
                definition: Some(variant.definition_hash()),
                wdl_model: samples[index].wdl_model,
                network: network.clone().filter(|_| samples[index].inputs.is_some()),
                terms: fit.own_terms(index)?,
            }))
        };
        let models = self.variants.par_iter().enumerate().map(model).collect::<Result<_>>()?;
        let shared = (start.shape.layout == Layout::Stretched).then(|| Model {
            variant: Model::SHARED.to_owned(),
            network: network.clone(),
            terms: fit.shared_terms(),
            ..Model::default()
        });
        let states = samples.iter().map(|samples| samples.fitted.samples).sum();
        Ok(Fitted { states, errors: [before, fit.error()?], models, shared })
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
            kept.extend(&fitted.shared);
        }
        if let Some(network) = kept.iter().find_map(|model| model.network.as_ref()) {
            self.save(&network.file_name(), network.bytes())?;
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
