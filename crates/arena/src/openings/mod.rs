//! Where games start: a book of positions, or a seeded generator.

mod book;
mod generator;

use std::path::Path;
use std::sync::Arc;

use motley_files::read_text_file;
use motley_game::{Game, Variant};

use self::book::Book;
use self::generator::Generator;
use crate::{ArenaError, Settings, seed};

/// How a pair of games starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
    /// A position, which `moves` and some actions may follow.
    pub line: String,
    pub(crate) name: Option<String>,
}

impl Opening {
    pub(crate) fn game(&self, variant: &Variant) -> Result<Box<dyn Game>, ArenaError> {
        book::play(&self.line, variant)
            .map_err(|reason| ArenaError::Openings(format!("{}: {reason}", self.line)))
    }
}

/// Whether a position's rights are those that its board suggests: castling wherever a king and a rook are at home, and
/// no en passant. Old engines can be told no others.
pub(crate) fn has_only_evident_rights(game: &dyn Game) -> bool {
    let (variant, text) = (game.variant(), game.text());
    let [placement, side, castling, en_passant, ..] = text.split(' ').collect::<Vec<_>>()[..] else {
        return true;
    };
    let is_at_home = |right: &char| {
        let with_right = variant.position(&format!("{placement} {side} {right} -"));
        with_right.is_ok_and(|it| it.start_notes().is_empty() && !it.has_shuffled_castling())
    };
    let is_evident = || "KQkq".chars().filter(is_at_home).eq(castling.chars().filter(|&right| right != '-'));
    !variant.is_conventional() || game.has_shuffled_castling() || en_passant == "-" && is_evident()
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
        settings.choice("format", &[("epd", ()), ("fen", ()), ("pgn", ())])?;
        // Each pair of games has an opening of its own, whichever of Cute Chess's policies is named.
        settings.choice("policy", &[("default", ()), ("encounter", ()), ("round", ())])?;
        let shuffles = settings.choice("order", &[("sequential", false), ("random", true)])?.unwrap_or(false);
        let start = settings.number("start", 1..=u32::MAX)?.unwrap_or(1);
        let plies =
            settings.number("plies", 0..=if file.is_some() { u32::MAX } else { Openings::MAX_PLIES })?;
        let mut book = match (file, variant.about().book, plies) {
            (Some(path), ..) => {
                Book::load(Path::new(&path.replace("{variant}", variant.name())), variant, plies)?
            }
            (None, Some(text), None) => Book::new(text.to_owned(), variant.name(), variant)?,
            _ if start > 1 => {
                return Err(settings.fault("start= needs a book; --seed varies generated openings"));
            }
            _ => {
                settings.finish()?;
                // Choosing secrets is part of such a game, and gives it variety enough.
                let usual = if variant.has_secrets() { 0 } else { Openings::DEFAULT_PLIES };
                return Ok(Openings::generated(variant, seed, plies.unwrap_or(usual)));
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
            Source::Generated { plies } => (*plies == 0 && !self.variant.has_secrets()).then_some(1),
        }
    }

    /// A few openings on which to try an engine: a usual one, and one of each sort that not all engines can play.
    pub(crate) fn samples(&self) -> Result<Vec<Opening>, ArenaError> {
        match &self.source {
            Source::Book(book) => Ok(book.samples()),
            Source::Generated { .. } => {
                Ok(vec![Dealer::default().get(&Openings::generated(&self.variant, self.seed, 0), 0)?])
            }
        }
    }

    /// The game that they are for.
    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    /// A text that differs where the rules or the openings do.
    pub(crate) fn identity(&self) -> String {
        let source = match &self.source {
            Source::Book(book) => format!("book {:016x}", book.digest()),
            Source::Generated { plies: 0 } => "start".to_owned(),
            // Another release searches differently, and so keeps other openings.
            Source::Generated { plies } => format!("{plies} plies by {}", env!("CARGO_PKG_VERSION")),
        };
        let file =
            self.variant.about().file.as_ref().and_then(|path| read_text_file(path, u64::MAX - 1).ok());
        let rules: String = file.unwrap_or_default().split_whitespace().collect();
        format!("{} {source} {rules}", self.variant.name())
    }
}

/// Hands out openings in any order, for one thread.
#[derive(Default)]
pub struct Dealer {
    generator: Generator,
    /// The last one that was generated, with its variant and index. The next game often wants it again.
    last: Option<(String, u64, Opening)>,
}

impl Dealer {
    /// The opening of a pair of games, counted from 0.
    pub fn get(&mut self, openings: &Openings, pair: u64) -> Result<Opening, ArenaError> {
        let Openings { variant, seed, source } = openings;
        match (source, &self.last) {
            (Source::Book(book), _) => Ok(book.get(pair)),
            (_, Some((name, index, opening))) if (name.as_str(), *index) == (variant.name(), pair) => {
                Ok(opening.clone())
            }
            (&Source::Generated { plies }, _) => {
                let game =
                    self.generator.generate(variant, plies, &mut seed::stream(*seed, "opening", pair))?;
                let opening = Opening { line: game.text(), name: None };
                self.last = Some((variant.name().to_owned(), pair, opening.clone()));
                Ok(opening)
            }
        }
    }
}
