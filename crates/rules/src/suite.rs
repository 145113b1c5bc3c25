//! Perft suites: files of positions with their known counts.
//!
//! A line is a position followed by counts, as in other engines' suites: `FEN ;D1 20 ;D2 400`. The position may be
//! `startpos`, and may go on with `moves` and actions. A line `variant NAME` sets the game for the lines below it,
//! and `#` starts a comment.

use thiserror::Error;

use crate::{Catalogue, Game, MAX_PERFT_DEPTH, Variant, shortened};

/// The version of the format, which a line `format N` may state.
const FORMAT: &str = "1";

/// One position of a suite.
pub struct Case {
    /// The number of its line.
    pub line: usize,
    /// The position.
    pub game: Box<dyn Game>,
    /// Depths, each with its count.
    pub counts: Vec<(u32, u64)>,
}

/// A fault in a suite.
#[derive(Clone, Debug, Error)]
#[error("line {line}: {reason}")]
pub struct SuiteError {
    line: usize,
    reason: String,
}

/// Reads a whole suite, whose game is `variant` until a line names another.
pub fn read_suite(text: &str, catalogue: &Catalogue, mut variant: Variant) -> Result<Vec<Case>, SuiteError> {
    let mut cases = Vec::new();
    for (line, text) in (1..).zip(text.lines()) {
        let fault = |reason: String| SuiteError { line, reason };
        let text = text.split('#').next().unwrap_or_default().trim();
        let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        match word.to_ascii_lowercase().as_str() {
            "" => {}
            "format" if rest.trim() == FORMAT => {}
            "format" => return Err(fault(format!("this version of Motley reads suites of format {FORMAT}"))),
            "variant" => variant = catalogue.variant(rest).map_err(|error| fault(error.to_string()))?,
            _ => {
                let (position, counts) = text.split_once(';').unwrap_or((text, ""));
                let (game, counts) =
                    (set_up(&variant, position).map_err(fault)?, read_counts(counts).map_err(fault)?);
                cases.push(Case { line, game, counts });
            }
        }
    }
    Ok(cases)
}

fn set_up(variant: &Variant, text: &str) -> Result<Box<dyn Game>, String> {
    let mut words = text.split_whitespace();
    let start =
        words.by_ref().take_while(|word| !word.eq_ignore_ascii_case("moves")).collect::<Vec<_>>().join(" ");
    let mut game = match start.eq_ignore_ascii_case("startpos") {
        true => variant.start(),
        false => variant.position(&start).map_err(|error| error.to_string())?,
    };
    words.try_for_each(|action| game.play(action).map(drop)).map_err(|error| error.to_string())?;
    Ok(game)
}

fn read_counts(text: &str) -> Result<Vec<(u32, u64)>, String> {
    let read = |part: &str| {
        let (depth, count) = part.strip_prefix(['D', 'd'])?.split_once(char::is_whitespace)?;
        Some((depth.parse().ok().filter(|&depth| depth <= MAX_PERFT_DEPTH)?, count.trim().parse().ok()?))
    };
    let parts = text.split(';').map(str::trim).filter(|part| !part.is_empty());
    let refusal =
        |part: &str| format!("'{}' should be a depth and a count, such as 'D2 400'", shortened(part));
    let counts: Vec<(u32, u64)> =
        parts.map(|part| read(part).ok_or_else(|| refusal(part))).collect::<Result<_, _>>()?;
    if counts.is_empty() {
        return Err("the position has no counts, such as ';D1 20 ;D2 400'".to_owned());
    }
    Ok(counts)
}
