//! The flags of `motley match`, which are those that users of Cute Chess and fastchess know.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, value_parser};
use motley_arena::{ArenaError, Colours, Engine, Format, Match, Openings, Settings, Shard, Sprt};
use motley_catalogue::Catalogue;
use motley_game::Variant;

use super::foreign;
use super::outputs::{Outputs, Pgn};
use crate::commands::adjudication::Adjudicating;
use crate::commands::book::DEFAULT_SEED;
use crate::commands::naming::Games;

pub(crate) const MAX_CONCURRENCY: i64 = 1024;

const ENGINE_KEYS: &str = "\
Keys of --engine and --each:
  cmd=PROGRAM  name=NAME  proto=uci|xboard  arg=WORD  dir=FOLDER  stderr=FILE
  option.NAME=VALUE     sets an option of the engine
  variant=NAME          the engine's own name for the game; for one of several, variant.OURS=THEIRS
  tc=[TURNS/]SECONDS[+INCREMENT]  st=SECONDS  depth=N  nodes=N
  timemargin=MS         how far it may overstep its time [default: 0, or 1000 with st=]
  stall=SECONDS         how long it may be silent when an answer is due [default: 15]
  restart=on            starts it anew for each game
  ponder                lets it think on its opponent's time
  whitepov              says that its scores are for White
  initstr=TEXT          is sent to it first
  conf=NAME             takes its settings from Cute Chess's engines.json

Every flag may also be written with one dash, as in cutechess-cli and fastchess.

Example:
  motley match --engine cmd=./new --engine cmd=./old --each tc=10+0.1 --games 200 --pgn games.pgn";

/// Play a match or a tournament between engines, and say which is stronger
#[derive(Parser)]
#[command(name = "motley match", no_binary_name = true, args_override_self = true, after_help = ENGINE_KEYS)]
#[command(override_usage = "motley match --engine <KEY=VALUE>... --engine <KEY=VALUE>... [OPTIONS]")]
pub(super) struct Flags {
    #[command(flatten)]
    variant: Games,
    /// Add the games that this file defines. A UCI engine that lacks the game gets the file as its VariantPath
    #[arg(long, value_name = "FILE")]
    variants: Vec<PathBuf>,
    /// An engine. Give this at least twice
    #[arg(long, value_name = "KEY=VALUE", num_args = 1.., required = true)]
    engine: Vec<String>,
    /// Settings for all engines, where --engine does not say otherwise
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    each: Vec<String>,
    /// Who meets whom: everyone, or the first engine each of the others
    #[arg(long, value_name = "FORMAT", default_value = "round-robin", value_parser = ["round-robin", "roundrobin", "pyramid", "gauntlet"])]
    tournament: String,
    /// In a gauntlet, how many first engines meet the others
    #[arg(long, value_name = "N", default_value_t = 1)]
    seeds: usize,
    /// Gives the later engine of a pairing White first
    #[arg(long)]
    reverse: bool,
    /// Keeps the colours the same in both games of a pair
    #[arg(long)]
    noswap: bool,
    /// Pauses for so many milliseconds after each game
    #[arg(long, value_name = "MS", default_value_t = 0)]
    wait: u32,
    /// Plays only the Kth of N equal shares. `motley merge` joins their records
    #[arg(long, value_name = "K/N", conflicts_with = "sprt")]
    shard: Option<Shard>,
    /// The number of games of each pairing [default: 2 for each variant, or no limit with --sprt]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=Match::MAX_GAMES))]
    games: Option<u64>,
    /// Plays this many times --games
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=Match::MAX_GAMES))]
    rounds: Option<u64>,
    /// A book of EPD or PGN, as FILE [order=random] [start=N] [plies=N]; or plies=N for random openings [default: the
    /// variant's book, or else plies=8]
    #[arg(long, value_name = "FILE|KEY=VALUE", num_args = 1..)]
    openings: Vec<String>,
    #[command(flatten)]
    pub(super) outputs: Outputs,
    /// Goes on with the match in the --pgn file, or starts it if there is none
    #[arg(long, requires = "pgn")]
    pub(super) resume: bool,
    /// How many games are played at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=MAX_CONCURRENCY))]
    pub(super) concurrency: u16,
    /// Decides the dice, the random openings and the order of a shuffled book
    #[arg(long, visible_alias = "srand", value_name = "N", default_value_t = DEFAULT_SEED)]
    seed: u64,
    /// Stops when a test decides: elo0=E elo1=E [alpha=0.05] [beta=0.05] [model=normalized|logistic]
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    sprt: Vec<String>,
    #[command(flatten)]
    adjudicating: Adjudicating,
    /// Prints the standings after every N games, or with 0 only at the end
    #[arg(long, value_name = "N", default_value_t = 10)]
    pub(super) ratinginterval: u64,
    /// The Event tag of the games
    #[arg(long, value_name = "TEXT", default_value = "Motley match")]
    event: String,
    /// The Site tag of the games
    #[arg(long, value_name = "TEXT", default_value = "?")]
    site: String,
    /// Has no effect: each opening is always played with both colours
    #[arg(long, value_name = "2", num_args = 0..=1)]
    repeat: Option<Option<u32>>,
    /// Has no effect: a crashed engine is always started again
    #[arg(long)]
    recover: bool,
    /// The words of each `--engine` apart, which a derived field cannot hold.
    #[arg(skip)]
    engines: Vec<Vec<String>>,
}

impl Flags {
    /// Reads flags with one dash or two. Like any of clap's parsers, it exits after `--help` or a mistake.
    pub(super) fn read(words: Vec<String>) -> anyhow::Result<Flags> {
        let matches = Flags::command().get_matches_from(foreign::translated(words)?);
        Ok(Flags { engines: occurrences(&matches, "engine"), ..Flags::from_arg_matches(&matches)? })
    }

    /// The match that the flags describe.
    pub(super) fn plan(&self, catalogue: &Catalogue, pgn: &Pgn) -> anyhow::Result<Match> {
        let mut catalogue = catalogue.clone();
        self.variants.iter().try_for_each(|path| catalogue.load(path).map(drop))?;
        let variants = self.variant.compile(&catalogue)?;
        if self.repeat.flatten().is_some_and(|times| times != 2) {
            log::warn!("--repeat has no effect: each opening is played twice");
        }
        let openings =
            |variant| Openings::read(Settings::with_file("--openings", &self.openings)?, variant, self.seed);
        let plan = Match {
            engines: self.engines(&variants, &catalogue)?,
            format: self.format()?,
            colours: Colours { reversed: self.reverse, swapped: !self.noswap },
            games: self.games_per_pairing(variants.len() as u64)?,
            shard: self.shard.unwrap_or(Shard::WHOLE),
            seed: self.seed,
            adjudication: self.adjudicating.read()?,
            sprt: optional("--sprt", &self.sprt, Sprt::read)?,
            event: self.event.clone(),
            site: self.site.clone(),
            saves_remarks: pgn.has_comments,
            wait: Duration::from_millis(self.wait.into()),
            openings: variants.iter().map(openings).collect::<Result<_, _>>()?,
        };
        ensure!(plan.total() <= Match::MAX_GAMES, "a match has at most {} games", Match::MAX_GAMES);
        Ok(plan)
    }

    fn format(&self) -> anyhow::Result<Format> {
        if self.tournament != "gauntlet" {
            return Ok(Format::RoundRobin);
        }
        let seeds = self.seeds.max(1);
        ensure!(seeds < self.engines.len(), "--seeds {seeds} leaves no engine for them to meet");
        Ok(Format::Gauntlet { seeds })
    }

    fn engines(&self, variants: &[Variant], catalogue: &Catalogue) -> anyhow::Result<Vec<Engine>> {
        let (count, most) = (self.engines.len(), Match::MAX_ENGINES);
        ensure!(
            (2..=most).contains(&count),
            "a match needs --engine from 2 to {most} times, but has {count}"
        );
        ensure!(count == 2 || self.sprt.is_empty(), "--sprt compares two engines, but there are {count}");
        let logs = self.outputs.logs()?;
        let read = |own: &Vec<String>| -> anyhow::Result<Engine> {
            let mut engine =
                engine("--engine or --each", &[&self.each[..], own].concat(), variants, catalogue)?;
            engine.logs.clone_from(&logs);
            Ok(engine)
        };
        (1..)
            .zip(&self.engines)
            .map(|(number, own)| read(own).with_context(|| format!("engine {number}")))
            .collect()
    }

    fn games_per_pairing(&self, variants: u64) -> anyhow::Result<u64> {
        if self.games.is_none() && self.rounds.is_none() && !self.sprt.is_empty() {
            return Ok(Match::MAX_GAMES);
        }
        let games = self.games.unwrap_or(2 * variants) * self.rounds.unwrap_or(1);
        ensure!(games.div_ceil(2) >= variants, "{variants} variants need at least --games {}", 2 * variants);
        Ok(games.min(Match::MAX_GAMES + 1))
    }
}

fn occurrences(matches: &ArgMatches, flag: &str) -> Vec<Vec<String>> {
    matches.get_occurrences(flag).into_iter().flatten().map(|words| words.cloned().collect()).collect()
}

/// Reads the settings of a flag, if it was given.
pub(in crate::commands) fn optional<T>(
    flag: &'static str,
    words: &[String],
    read: fn(Settings) -> Result<T, ArenaError>,
) -> Result<Option<T>, ArenaError> {
    (!words.is_empty()).then(|| read(Settings::new(flag, words)?)).transpose()
}

/// The engine that the words of a flag describe.
pub(crate) fn engine(
    flag: &'static str,
    words: &[String],
    variants: &[Variant],
    catalogue: &Catalogue,
) -> anyhow::Result<Engine> {
    let words = Settings::spell_out(&foreign::with_configuration(words)?, &Engine::SWITCHES);
    Ok(Engine::read(Settings::new(flag, &words)?, variants, catalogue)?)
}
