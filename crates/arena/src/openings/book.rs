//! A file of positions, one a line, as FEN or EPD.

use std::ops::Range;
use std::path::Path;

use motley_rules::{Status, Variant, read_text_file};
use rand::seq::SliceRandom;

use super::Opening;
use crate::ArenaError;
use crate::seed::{self, Random};

const MAX_BYTES: u64 = 256 << 20;

/// Positions that have all been checked. They stay text, since a large book has millions.
pub(super) struct Book {
    text: String,
    /// Where the positions are in the text, in the order of play.
    lines: Vec<Range<usize>>,
}

impl Book {
    pub(super) fn load(path: &Path, variant: &Variant) -> Result<Book, ArenaError> {
        let text =
            read_text_file(path, MAX_BYTES).map_err(|error| ArenaError::Openings(error.to_string()))?;
        Book::new(text, &path.display().to_string(), variant)
    }

    /// Checks every line. `origin` names the text in messages.
    pub(super) fn new(text: String, origin: &str, variant: &Variant) -> Result<Book, ArenaError> {
        let (mut lines, mut start) = (Vec::new(), 0);
        for (number, line) in (1..).zip(text.split_inclusive('\n')) {
            let position = line.trim();
            if !position.is_empty() && !position.starts_with('#') {
                let located = |reason| ArenaError::Openings(format!("{origin}, line {number}: {reason}"));
                check(position, variant).map_err(located)?;
                lines.push(start..start + line.len());
            }
            start += line.len();
        }
        if lines.is_empty() {
            return Err(ArenaError::Openings(format!("{origin}: the book has no positions")));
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
        Opening { position: line.to_owned(), name: name.map(|(name, _)| name.to_owned()) }
    }

    /// A hash of the positions in their order.
    pub(super) fn digest(&self) -> u64 {
        (0..self.len() as u64).fold(0, |hash, index| seed::digest(&format!("{hash} {}", self.line(index))))
    }
}

fn check(position: &str, variant: &Variant) -> Result<(), String> {
    if position.starts_with('[') || position.starts_with("1.") {
        return Err("this is PGN, but a book must have one FEN or EPD position a line".to_owned());
    }
    let game = variant.position(position).map_err(|error| error.to_string())?;
    match game.status() {
        Status::Over(outcome) => Err(format!("the game is already over ({outcome})")),
        Status::Acts(_) => Ok(()),
    }
}
