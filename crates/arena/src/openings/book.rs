//! A file of openings: positions one a line, as FEN or EPD, or games as PGN.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::ops::Range;
use std::path::Path;

use motley_record::{Reader, RecordError, Transcript};
use motley_rules::{Catalogue, Game, Status, Variant, digest, read_text};
use rand::seq::SliceRandom;

use super::Opening;
use crate::ArenaError;
use crate::seed::Random;

const MAX_BYTES: u64 = 256 << 20;

/// Positions that have all been checked. They stay text, since a large book has millions.
pub(super) struct Book {
    text: String,
    /// Where the positions are in the text, in the order of play.
    lines: Vec<Range<usize>>,
}

impl Book {
    /// Of each game of a PGN file it takes at most so many `plies`.
    pub(super) fn load(path: &Path, variant: &Variant, plies: Option<u32>) -> Result<Book, ArenaError> {
        let origin = path.display().to_string();
        let error = |reason: &dyn std::fmt::Display| ArenaError::Openings(format!("{origin}: {reason}"));
        let mut file = BufReader::new(File::open(path).map_err(|cause| error(&cause))?);
        let text = if is_pgn(path, file.fill_buf().map_err(|cause| error(&cause))?) {
            let too_large = || error(&format!("a book may have at most {MAX_BYTES} bytes"));
            if path.metadata().is_ok_and(|metadata| metadata.len() > MAX_BYTES) {
                return Err(too_large());
            }
            let (most, mut file) =
                (plies.map_or(usize::MAX, |plies| plies as usize), file.take(MAX_BYTES + 1));
            let lines: Result<String, RecordError> =
                Reader::new(&mut file).map(|game| as_line(&game?, variant, most)).collect();
            // A pipe does not tell its size beforehand.
            if file.limit() == 0 {
                return Err(too_large());
            }
            lines.map_err(|cause| error(&cause))?
        } else {
            read_text(file, path, MAX_BYTES).map_err(|cause| ArenaError::Openings(cause.to_string()))?
        };
        Book::new(text, &origin, variant)
    }

    /// Checks every line. `origin` names the text in messages.
    pub(super) fn new(text: String, origin: &str, variant: &Variant) -> Result<Book, ArenaError> {
        let (mut lines, mut start) = (Vec::new(), 0);
        for (number, line) in (1..).zip(text.split_inclusive('\n')) {
            let position = line.trim();
            if !position.is_empty() && !position.starts_with('#') {
                let located = |reason| ArenaError::Openings(format!("{origin}, line {number}: {reason}"));
                play(position, variant).map_err(located)?;
                lines.push(start..start + line.len());
            }
            start += line.len();
        }
        if lines.is_empty() {
            return Err(ArenaError::Openings(format!(
                "{origin}: the book has no openings of {}",
                variant.name()
            )));
        }
        Ok(Book { text, lines })
    }

    pub(super) fn len(&self) -> usize {
        self.lines.len()
    }

    /// Shuffles the positions if given the means, and then moves the first `skipped` to the end.
    pub(super) fn arrange(&mut self, random: Option<Random>, skipped: usize) {
        if let Some(mut random) = random {
            self.lines.shuffle(&mut random);
        }
        self.lines.rotate_left(skipped);
    }

    fn line(&self, index: u64) -> &str {
        self.text[self.lines[(index % self.len() as u64) as usize].clone()].trim()
    }

    /// The opening of a pair. After its last position the book starts again.
    pub(super) fn get(&self, pair: u64) -> Opening {
        let line = self.line(pair);
        let name = [" id \"", ";id \""].into_iter().find_map(|code| line.split_once(code)?.1.split_once('"'));
        Opening { line: line.to_owned(), name: name.map(|(name, _)| name.to_owned()) }
    }

    /// A hash of the positions in their order.
    pub(super) fn digest(&self) -> u64 {
        (0..self.len() as u64).fold(0, |hash, index| digest(&format!("{hash} {}", self.line(index))))
    }
}

fn is_pgn(path: &Path, start: &[u8]) -> bool {
    let start = String::from_utf8_lossy(start);
    let start = start.trim_start_matches('\u{feff}').trim_start();
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case("pgn"))
        || start.starts_with(['[', '{', ';', '%'])
        || start.starts_with("1.")
}

/// A game as a line of a book. One of another variant gives none, so that one book can serve several.
fn as_line(transcript: &Transcript, variant: &Variant, most: usize) -> Result<String, RecordError> {
    let canonical =
        |name: String| Catalogue::built_in().about(&name).map_or(name.clone(), |about| about.name.clone());
    if transcript.variant_name().is_some_and(|name| canonical(name) != variant.name()) {
        return Ok(String::new());
    }
    let game = transcript.play(variant, most)?;
    if game.actions().is_empty() {
        return Err(transcript.error("this game is over; cut the book's games short with plies=N"));
    }
    let name = transcript.tag("Opening").map(|name| name.replace(|c: char| c == '"' || c.is_control(), "'"));
    let (start, name) = (game.rewound(), name.map(|name| format!(" id \"{name}\";")));
    Ok(format!(
        "{} moves {}{}\n",
        start.text(),
        start.spell_line(game.history()).join(" "),
        name.unwrap_or_default()
    ))
}

/// The game that a line of a book leads to.
pub(super) fn play(line: &str, variant: &Variant) -> Result<Box<dyn Game>, String> {
    let words: Vec<&str> = line.split_whitespace().collect();
    let mut unquoted = words.iter().take_while(|word| !word.contains('"'));
    let end = unquoted.position(|word| word.eq_ignore_ascii_case("moves")).unwrap_or(words.len());
    let mut game = variant.position(&words[..end].join(" ")).map_err(|error| error.to_string())?;
    for text in words.iter().skip(end + 1).take_while(|&&word| word != "id") {
        let action = game.check_room().and_then(|()| game.parse(text));
        game.push(action.map_err(|error| error.to_string())?);
    }
    match game.status() {
        Status::Over(outcome) => Err(format!("the game is already over ({outcome})")),
        Status::Acts(_) => Ok(game),
    }
}
