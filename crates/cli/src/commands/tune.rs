//! `motley tune`

use std::io;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{anyhow, ensure};
use clap::value_parser;
use motley_arena::{Dial, Shard, Tuning};
use motley_catalogue::Catalogue;
use motley_files::read_text_file;
use motley_search::Parameter;

use super::adjudication::Adjudicating;
use super::book::DEFAULT_SEED;
use super::matches::{MAX_CONCURRENCY, engine};
use super::naming::Games;
use super::{printable, progress};

const LARGEST_FILE: u64 = 1 << 20;

/// Tune an engine's options by SPSA, and print their values. Run it again to go on where it stopped
#[derive(clap::Args)]
pub(crate) struct Tune {
    #[command(flatten)]
    names: Games,
    /// The engine and its time, with the keys of `motley match`. Without it, the options are only listed
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    engine: Vec<String>,
    /// The options to tune, as OpenBench takes them [default: all that a tuning build of Motley offers]
    #[arg(long, value_name = "FILE")]
    parameters: Option<PathBuf>,
    /// The number of short matches
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = value_parser!(u64).range(1..=1_000_000))]
    steps: u64,
    /// The pairs of games in each
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u64).range(1..=1000))]
    pairs: u64,
    #[command(flatten)]
    adjudicating: Adjudicating,
    /// Where the results are kept
    #[arg(long, value_name = "FOLDER", default_value = "tuning")]
    folder: PathBuf,
    /// Only play the Kth of N shares of the steps
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// How many games are played at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=MAX_CONCURRENCY))]
    concurrency: u16,
    /// Decides the shifts, the openings and the dice
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED)]
    seed: u64,
}

impl Tune {
    pub(crate) fn run(self, catalogue: &Catalogue) -> anyhow::Result<()> {
        let dials = self.dials()?;
        let dials = if self.engine.is_empty() { dials } else { self.tune(dials, catalogue)? };
        Ok(dials.iter().try_for_each(|dial| writeln!(io::stdout(), "{}", printable(&dial.to_string())))?)
    }

    fn dials(&self) -> anyhow::Result<Vec<Dial>> {
        let dials: Vec<Dial> = match &self.parameters {
            Some(path) => (1..)
                .zip(read_text_file(path, LARGEST_FILE)?.lines())
                .filter(|(_, line)| !line.trim().is_empty())
                .map(|(number, line)| {
                    line.parse().map_err(|fault| anyhow!("{}:{number}: {fault}", path.display()))
                })
                .collect::<Result<_, _>>()?,
            None => Parameter::offered().iter().map(|&parameter| parameter.into()).collect(),
        };
        ensure!(
            !dials.is_empty(),
            "there is nothing to tune; list options in --parameters, or build with `make TUNING=1`"
        );
        Ok(dials)
    }

    fn tune(&self, dials: Vec<Dial>, catalogue: &Catalogue) -> anyhow::Result<Vec<Dial>> {
        let (&Tune { steps, pairs, seed, .. }, variants) = (self, self.names.compile(catalogue)?);
        let (engine, adjudication) =
            (engine("--engine", &self.engine, &variants, catalogue)?, self.adjudicating.read()?);
        let tuning =
            Tuning { engine, variants, dials, steps, pairs, adjudication, seed, folder: self.folder.clone() };
        let bar = progress::bar(steps as usize)?;
        tuning.play(self.shard.unwrap_or(Shard::WHOLE), self.concurrency.into(), |done| {
            bar.set_position(done)
        })?;
        bar.finish_and_clear();
        let (done, dials) = tuning.result()?;
        if done < steps {
            log::warn!("these values are of {done} of the {steps} steps; other shards have the rest");
        }
        Ok(dials)
    }
}
