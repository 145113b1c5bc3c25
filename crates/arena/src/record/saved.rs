//! Reads the games of a match back from its PGN file.

use std::io::Read;

use motley_game::{BySide, read_result};
use motley_record::{FORMAT, FORMAT_TAG, Reader, RecordError, Transcript, VARIANT_TAG};

use super::GameResult;
use super::pgn::{GAME_TAG, MATCH_TAG, SEATS_TAG, TOTAL_TAG};
use crate::Match;
use crate::verdict::Offence;

const DIFFERENT_MATCH: &str = "the file is of a different match: the variants, the engines with their settings, the \
    openings, the seed and the adjudication must all be the same";

/// A whole game of a match.
pub(super) struct Saved {
    pub(super) result: GameResult,
    /// How many games its match was to have.
    pub(super) total: u64,
    pub(super) text: String,
}

/// What a file ends with, if that is not a whole game.
pub(super) struct Remainder {
    /// The last line of the last whole game, or 0.
    pub(super) after_line: u64,
    /// Why it is not whole.
    pub(super) fault: RecordError,
}

/// Hands each whole game to `take`. Only the last game of the file may be anything else.
///
/// All must be of the match with this `identity`. If that is not known, it becomes that of the first game.
pub(super) fn read(
    file: impl Read,
    identity: &mut Option<String>,
    mut take: impl FnMut(Saved) -> Result<(), String>,
) -> Result<Option<Remainder>, RecordError> {
    let (mut after_line, mut unfinished) = (0, None);
    for game in Reader::new(file) {
        if let Some(fault) = unfinished {
            return Err(fault);
        }
        match game {
            Err(fault) => unfinished = Some(fault),
            Ok(game) if game.result.is_none() && game.actions.is_empty() => {
                unfinished = Some(game.error("this game has no moves"));
            }
            Ok(game) => {
                check_match(&game, identity).map_err(|reason| game.error(reason))?;
                if game.result.is_none() {
                    unfinished = Some(game.error("this game has no end"));
                    continue;
                }
                after_line = game.line + game.text.matches('\n').count() as u64;
                saved(&game).and_then(&mut take).map_err(|reason| game.error(reason))?;
            }
        }
    }
    Ok(unfinished.map(|fault| Remainder { after_line, fault }))
}

fn check_match(game: &Transcript, identity: &mut Option<String>) -> Result<(), String> {
    match (game.tag(FORMAT_TAG), game.tag(MATCH_TAG)) {
        (Some(FORMAT), Some(own)) if identity.get_or_insert_with(|| own.to_owned()) == own => Ok(()),
        (Some(FORMAT), Some(_)) => Err(DIFFERENT_MATCH.to_owned()),
        (Some(_), Some(_)) => Err(format!("this version of Motley reads records of format {FORMAT} only")),
        _ => Err("this is not a record of `motley match`".to_owned()),
    }
}

fn saved(game: &Transcript) -> Result<Saved, String> {
    if game.result.as_deref() != game.tag("Result") {
        return Err("the result of this game differs from the Result tag".to_owned());
    }
    let number =
        |text: &str, most: u64| text.parse::<u64>().ok().filter(|number| (1..=most).contains(number));
    let seat = |text: &str| Some(number(text, Match::MAX_ENGINES as u64)? as usize - 1);
    let printable = |name: &str| Some(game.tag(name)?.replace(char::is_control, " "));
    let read = || {
        let (white, black) = game.tag(SEATS_TAG)?.split_once(' ')?;
        let result = GameResult {
            number: number(game.tag(GAME_TAG)?, 2 * Match::MAX_GAMES)?,
            seats: BySide([seat(white)?, seat(black)?]),
            names: BySide([printable("White")?, printable("Black")?]),
            variant: printable(VARIANT_TAG)?,
            winner: read_result(game.tag("Result")?)?,
            offence: game.tag("Termination").and_then(Offence::from_termination),
        };
        Some(Saved {
            result,
            total: number(game.tag(TOTAL_TAG)?, Match::MAX_GAMES)?,
            text: game.text.clone(),
        })
    };
    read().ok_or_else(|| "a tag of the match is missing or faulty".to_owned())
}
