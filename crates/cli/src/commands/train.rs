//! `motley train`

use std::io;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use clap::value_parser;
use motley_arena::Shard;
use motley_catalogue::Catalogue;
use motley_files::{read_text_file, write_whole};
use motley_train::{Census, Figure, Neurons, Training, Verdict};

use super::book::DEFAULT_SEED;
use super::naming::Games;
use super::{progress, threads};

const LARGEST_CURVE: u64 = 1 << 20;

/// Learn a game's weights by self-play. Games that are named together learn from each other. Run it again to go on
/// where it stopped
#[derive(clap::Args)]
pub(crate) struct Train {
    #[command(flatten)]
    names: Games,
    /// Where the self-play games and the weights are kept
    #[arg(long, value_name = "FOLDER", default_value = "training")]
    folder: PathBuf,
    /// How often to play, fit and test
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u32).range(1..=1000))]
    rounds: u32,
    /// The self-play games of each variant in each round
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u64).range(1..=1_000_000))]
    games: u64,
    /// The games of each variant in which new weights meet the old
    #[arg(long, value_name = "N", default_value_t = 400, value_parser = value_parser!(u64).range(1..=1_000_000))]
    match_games: u64,
    /// About how many nodes each action gets
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u64).range(1..=1_000_000_000))]
    nodes: u64,
    /// What to do about the network
    #[arg(long, value_name = "HOW", default_value = "keep")]
    network: Network,
    /// Start from this game's weights and from its family's network, which must be for the same boards
    #[arg(long, value_name = "NAME")]
    like: Option<String>,
    /// Leave out the terms for what the pieces attack. The search is then a tenth faster, which pays only if a family's
    /// network has had very many games
    #[arg(long)]
    without_attacks: bool,
    /// Only play the Kth of N shares of the next round's games. A later run without this flag fits them all
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Only say what the games in the folder show: White's score, and the worth of each piece type
    #[arg(long, conflicts_with = "shard")]
    report: bool,
    /// How many games are played at once [default: one for each core]
    #[arg(short, long, visible_alias = "concurrency", value_name = "N", value_parser = threads::parser())]
    threads: Option<u16>,
    /// Decides the openings and the dice
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED)]
    seed: u64,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Network {
    /// Fit a linear model alone
    None,
    /// Also learn what each neuron is worth
    Keep,
    /// Also change what the neurons of the shared network respond to. That takes tens of thousands of games
    Learn,
    /// Make or improve a network for these games alone, which have the same boards. That takes as many games or more
    Family,
}

impl Train {
    pub(crate) fn run(self, catalogue: &Catalogue) -> anyhow::Result<()> {
        let Train { games, match_games, nodes, seed, .. } = self;
        ensure!(!self.names.is_empty(), "name the games to train, as in `motley train zest`");
        let variants = self.names.compile(catalogue)?;
        let neurons = match self.network {
            Network::None => Neurons::None,
            Network::Keep => Neurons::Keep,
            Network::Learn => Neurons::Learn,
            Network::Family => Neurons::Family,
        };
        let like = self.like.as_deref().map(|name| catalogue.variant(name)).transpose()?;
        let training = Training {
            variants,
            folder: self.folder.clone(),
            games,
            match_games,
            nodes,
            neurons,
            counts_attacks: !self.without_attacks,
            like,
            seed,
        };
        threads::pool(self.threads)?.install(|| {
            if self.report { report(&training.census(self.rounds)?) } else { self.learn(&training) }
        })
    }

    fn learn(&self, training: &Training) -> anyhow::Result<()> {
        let (count, mut out) = (training.variants.len(), io::stdout());
        let _locks = training.claim_folder(self.shard.is_some())?;
        // The curve is also how a later run knows which rounds are over.
        let first = training.variants[0].name();
        let path = training.folder.join(if count == 1 {
            format!("{first}.curve")
        } else {
            format!("{first}+{}.curve", count - 1)
        });
        let mut curve = read_curve(&path)?;
        training.check(curve.lines().count() as u32)?;
        write!(out, "Round     States  Error on unseen games  Against the previous weights\n{curve}")?;
        for round in curve.lines().count() as u32 + 1..=self.rounds {
            let bar = progress::bar(count * (training.games + training.match_games) as usize)?;
            training.play(round, self.shard.unwrap_or(Shard::WHOLE), &|| bar.inc(1))?;
            if let Some(shard) = self.shard {
                return Ok(writeln!(out, "Shard {shard} of round {round} has been played")?);
            }
            let fitted =
                training.fit(round, &|done| bar.set_message(format!("fitting, {:.0}%", 100.0 * done)))?;
            bar.set_message("");
            let Verdict { leads, lead } = training.judge(round, &fitted, &|| bar.inc(1))?;
            bar.finish_and_clear();
            let verdict = |is_kept: bool| if is_kept { "kept" } else { "not kept" };
            for (variant, &(lead, is_kept)) in training.variants.iter().zip(&leads).filter(|_| count > 1) {
                writeln!(out, "{:>40}  {}, {}", variant.name(), lead.brief(), verdict(is_kept))?;
            }
            let (states, [before, after]) = (fitted.states, fitted.errors);
            let verdict = verdict(leads.iter().any(|&(_, is_kept)| is_kept));
            let line = format!(
                "{round:>5} {states:>10}  {before:>11.4} to {after:.4}  {}, {verdict}\n",
                lead.brief()
            );
            curve += &line;
            write_whole(&path, |file| file.write_all(curve.as_bytes()))
                .and_then(|()| write!(out, "{line}"))?;
        }
        Ok(match training.weights_path(first) {
            path if path.exists() => {
                writeln!(
                    out,
                    "To play with the best weights, set EvalFile to {0}, or give a command --weights {0}",
                    path.display()
                )
            }
            _ => writeln!(out, "No weights have beaten the built-in ones yet; try more --rounds or --games"),
        }?)
    }
}

/// A whole line for each round that is over.
fn read_curve(path: &Path) -> anyhow::Result<String> {
    let text = if path.exists() { read_text_file(path, LARGEST_CURVE)? } else { String::new() };
    let mut curve = String::new();
    let lines = (1_u32..).zip(text.lines().map(str::trim_end)).filter(|(_, line)| !line.is_empty());
    for (round, (place, line)) in (1_u32..).zip(lines) {
        let number = line.split_whitespace().next().and_then(|word| word.parse::<u32>().ok());
        ensure!(
            number == Some(round),
            "{}, line {place}: this should be the line of round {round}; delete it, and any missing round is fitted again",
            path.display()
        );
        curve.extend([line, "\n"]);
    }
    Ok(curve)
}

fn report(census: &Census) -> anyhow::Result<()> {
    let mut out = io::stdout().lock();
    for (name, games, Figure(score, error)) in &census.scores {
        writeln!(out, "{name}: White scores {score:.1} +/- {error:.1}% in {games} games")?;
    }
    for (name, Figure(worth, error)) in census.worths() {
        writeln!(out, "{worth:6.2} +/- {error:.2}  {}", name.replace(char::is_control, " "))?;
    }
    Ok(())
}
