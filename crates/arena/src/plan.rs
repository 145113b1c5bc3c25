//! What a match consists of, and how each game follows from its number.

use std::str::FromStr;
use std::time::Duration;

use motley_game::{BySide, Side, Variant, digest};

use crate::seed::Random;
use crate::{Adjudication, Engine, Openings, Sprt, seed};

/// Who meets whom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Each engine meets each other.
    RoundRobin,
    /// Each of the first engines meets each of the rest.
    Gauntlet {
        /// How many the first engines are.
        seeds: usize,
    },
}

/// Which engine of a pairing has White.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colours {
    /// Whether the later engine has it in the first game of a pair.
    pub reversed: bool,
    /// Whether the other engine has it in the second.
    pub swapped: bool,
}

/// A match between two engines, or a tournament of more.
#[derive(Clone)]
pub struct Match {
    /// The openings of each variant. The pairs of games of a pairing take the variants in turn.
    pub openings: Vec<Openings>,
    /// The engines.
    pub engines: Vec<Engine>,
    /// Who meets whom.
    pub format: Format,
    /// Who has White.
    pub colours: Colours,
    /// The number of games of each pairing, or the most if there is a test.
    pub games: u64,
    /// The share that this process plays.
    pub shard: Shard,
    /// Decides the dice.
    pub seed: u64,
    /// When games end early.
    pub adjudication: Adjudication,
    /// The test that may end a match of two engines early.
    pub sprt: Option<Sprt>,
    /// The PGN `Event` tag.
    pub event: String,
    /// The PGN `Site` tag.
    pub site: String,
    /// Whether a record has the engines' scores and times.
    pub saves_remarks: bool,
    /// The pause after each game.
    pub wait: Duration,
}

impl Match {
    /// The most games that a match may have.
    pub const MAX_GAMES: u64 = 100_000_000;
    /// The most engines.
    pub const MAX_ENGINES: usize = 100;

    /// An engine's name, made to differ from those before it.
    pub(crate) fn name(&self, engine: usize) -> String {
        let name = &self.engines[engine].name;
        let is_taken = self.engines[..engine].iter().any(|other| other.name == *name);
        let numbered = (0..).map(|primes| format!("{name} ({}{})", engine + 1, "'".repeat(primes)));
        let mut free = numbered.filter(|numbered| self.engines.iter().all(|other| other.name != *numbered));
        free.next().filter(|_| is_taken).unwrap_or_else(|| name.clone())
    }

    fn pairings(&self) -> Vec<[usize; 2]> {
        let count = self.engines.len();
        let (firsts, seeds) = match self.format {
            Format::RoundRobin => (count, 0),
            Format::Gauntlet { seeds } => (seeds, seeds),
        };
        (0..firsts)
            .flat_map(|first| (seeds.max(first + 1)..count).map(move |second| [first, second]))
            .collect()
    }

    /// The number of games of all shards together.
    pub fn total(&self) -> u64 {
        self.games * self.pairings().len() as u64
    }

    /// The number of this shard's games.
    pub fn share(&self) -> u64 {
        if self.shard.count == 1 { self.total() } else { self.fixtures().count() as u64 }
    }

    /// This shard's games in order. Every pairing has a pair of games before any has the next.
    pub(crate) fn fixtures(&self) -> impl Iterator<Item = Fixture> + Send + use<> {
        let (pairings, variants, games, shard) =
            (self.pairings(), self.openings.len() as u64, self.games, self.shard);
        let (count, Colours { reversed, swapped }) = (pairings.len() as u64, self.colours);
        let fixture = move |index: u64| {
            let (round, [first, second]) = (index / 2 / count, pairings[(index / 2 % count) as usize]);
            let is_turned = reversed != (swapped && index % 2 == 1);
            let seats = BySide(if is_turned { [second, first] } else { [first, second] });
            let (variant, opening) = ((round % variants) as usize, round / variants);
            (2 * round + index % 2 < games).then_some(Fixture {
                number: index + 1,
                round,
                seats,
                variant,
                opening,
            })
        };
        (0..2 * games.div_ceil(2) * count).filter(move |index| shard.has(index + 1)).filter_map(fixture)
    }

    /// Whether a game with this number is among those.
    pub(crate) fn has(&self, number: u64) -> bool {
        let round = (number - 1) / 2 / self.pairings().len() as u64;
        self.shard.has(number) && 2 * round + (number - 1) % 2 < self.games
    }

    pub(crate) fn variant(&self, fixture: &Fixture) -> &Variant {
        self.openings[fixture.variant].variant()
    }

    /// A hash of all that decides how each game goes. The number of games is left out, so a match can be extended.
    pub(crate) fn identity(&self) -> String {
        let openings = self.openings.iter().map(Openings::identity);
        let rest = [format!("{:?}", self.pairings()), self.seed.to_string(), self.adjudication.identity()];
        let Colours { reversed, swapped } = self.colours;
        let colours = (reversed || !swapped).then(|| format!("reversed {reversed} swapped {swapped}"));
        let parts: Vec<String> =
            openings.chain(self.engines.iter().map(Engine::identity)).chain(rest).chain(colours).collect();
        format!("{:016x}", digest(&parts.join("\n\n")))
    }
}

/// One of several equal shares of a match. Both games of a pair are in the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// Counted from 1.
    number: u64,
    count: u64,
}

impl Shard {
    /// All of a match.
    pub const WHOLE: Shard = Shard { number: 1, count: 1 };

    /// Whether it plays the game with this number, counted from 1.
    pub fn has(self, game: u64) -> bool {
        (game - 1) / 2 % self.count == self.number - 1
    }
}

/// `1-of-4`, which can be part of a file's name.
impl std::fmt::Display for Shard {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{}-of-{}", self.number, self.count)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Shard, Self::Err> {
        let read = |(number, count): (&str, &str)| {
            Some(Shard { number: number.parse().ok()?, count: count.parse().ok()? })
        };
        let shard =
            text.split_once('/').and_then(read).filter(|shard| (1..=shard.count).contains(&shard.number));
        shard.ok_or("a shard is K/N with K from 1 to N, such as 1/4")
    }
}

/// A game's place in its match.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fixture {
    /// Counted from 1. Games 1 and 2 are the first pair.
    pub(crate) number: u64,
    /// How many pairs its pairing has had before.
    pub(crate) round: u64,
    /// The index of the engine that plays each side.
    pub(crate) seats: BySide<usize>,
    pub(crate) variant: usize,
    /// The index of its opening among that variant's.
    pub(crate) opening: u64,
}

impl Fixture {
    /// The dice of each colour. Both games of a pair get the same, however differently they go.
    pub(crate) fn dice(&self, seed: u64) -> BySide<Random> {
        BySide::from_fn(|side: Side| seed::stream(seed, &format!("{side} dice"), self.round))
    }
}
