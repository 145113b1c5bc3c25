//! Where games start: a book of positions, or a seeded generator.

mod book;
mod generator;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use motley_rules::{Game, Variant};

use self::book::Book;
use self::generator::Generator;
use crate::{ArenaError, Settings, seed};

/// The first position of a pair of games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
    position: String,
    name: Option<String>,
}

impl Opening {
    pub(crate) fn game(&self, variant: &Variant) -> Result<Box<dyn Game>, ArenaError> {
        variant.position(&self.position).map_err(|error| ArenaError::Openings(format!("{self}: {error}")))
    }

    pub(crate) fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }
}

/// The position, as a line of a book.
impl fmt::Display for Opening {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.position)
    }
}

#[derive(Clone)]
enum Source {
    Book(Arc<Book>),
    Generated { plies: u32 },
}

/// The openings of a match: one for each pair of games, without end.
#[derive(Clone)]
pub struct Openings {
    variant: Variant,
    seed: u64,
    source: Source,
}

impl Openings {
    /// How many random actions make a generated opening, unless the user says.
    pub const DEFAULT_PLIES: u32 = 8;
    /// The most random actions in a generated opening.
    pub const MAX_PLIES: u32 = 100;

    /// Short random openings that a shallow search finds balanced.
    pub fn generated(variant: &Variant, seed: u64, plies: u32) -> Openings {
        Openings { variant: variant.clone(), seed, source: Source::Generated { plies } }
    }

    /// Reads the settings of `--openings`. With none, it takes the variant's book or else generates openings.
    pub fn read(mut settings: Settings, variant: &Variant, seed: u64) -> Result<Openings, ArenaError> {
        let file = settings.text("file");
        settings.choice("format", &[("epd", ()), ("fen", ())])?;
        let shuffles = settings.choice("order", &[("sequential", false), ("random", true)])?.unwrap_or(false);
        let start = settings.number("start", 1..=u32::MAX)?.unwrap_or(1);
        let plies = settings.number("plies", 0..=Openings::MAX_PLIES)?;
        let mut book = match (file, variant.about().book, plies) {
            (Some(path), ..) => Book::load(Path::new(&path), variant)?,
            (None, Some(text), None) => Book::new(text.to_owned(), variant.name(), variant)?,
            _ if start > 1 => {
                return Err(settings.fault("start= needs a book; --seed varies generated openings"));
            }
            _ => {
                settings.finish()?;
                return Ok(Openings::generated(variant, seed, plies.unwrap_or(Openings::DEFAULT_PLIES)));
            }
        };
        if start as usize > book.len() {
            return Err(settings.fault(format!("start={start}, but the book has {} positions", book.len())));
        }
        settings.finish()?;
        book.arrange(shuffles.then(|| seed::stream(seed, "book order", 0)), start as usize - 1);
        Ok(Openings { variant: variant.clone(), seed, source: Source::Book(Arc::new(book)) })
    }

    /// After how many pairs the openings come again, if they do.
    pub fn period(&self) -> Option<u64> {
        match &self.source {
            Source::Book(book) => Some(book.len() as u64),
            Source::Generated { plies } => (*plies == 0).then_some(1),
        }
    }

    /// Something to get the openings from, for one thread.
    pub fn dealer(&self) -> Dealer<'_> {
        Dealer { openings: self, generator: Generator::default() }
    }

    /// A text that differs where the openings do.
    pub(crate) fn identity(&self) -> String {
        match &self.source {
            Source::Book(book) => format!("book {:016x}", book.digest()),
            Source::Generated { plies: 0 } => "start".to_owned(),
            // Another release searches differently, and so keeps other openings.
            Source::Generated { plies } => format!("{plies} plies by {}", env!("CARGO_PKG_VERSION")),
        }
    }
}

/// Hands out openings in any order.
pub struct Dealer<'a> {
    openings: &'a Openings,
    generator: Generator,
}

impl Dealer<'_> {
    /// The opening of a pair of games, counted from 0.
    pub fn get(&mut self, pair: u64) -> Result<Opening, ArenaError> {
        let Openings { variant, seed, source } = self.openings;
        match *source {
            Source::Book(ref book) => Ok(book.get(pair)),
            Source::Generated { plies } => {
                let game =
                    self.generator.generate(variant, plies, &mut seed::stream(*seed, "opening", pair))?;
                Ok(Opening { position: game.text(), name: None })
            }
        }
    }
}
