//! Finds the whole games in a file of `motley match`, whose end may have been cut off anywhere.

use std::fmt::Display;
use std::io::{BufRead, Read};
use std::ops::Range;

use motley_record::{FORMAT, FORMAT_TAG, Reader, Transcript, VARIANT_TAG};
use motley_rules::{BySide, read_result};

use super::GameResult;
use super::pgn::{GAME_TAG, MATCH_TAG, SEATS_TAG, TOTAL_TAG};
use crate::Match;
use crate::verdict::Offence;

/// Nothing that the arena writes comes near these, so a file that passes one is not its own.
const LONGEST_LINE: u64 = 1 << 20;
const MOST_TAGS: usize = 200;
const FOREIGN: &str = "this is not a record of `motley match`";
const UNENDED: &str = "the game before this line has no end";
const OPENER: &str = "[Event \"";

/// A whole game.
pub(super) struct Found {
    pub(super) result: GameResult,
    /// How many games its match was to have.
    pub(super) total: u64,
    /// Where it is, without the end of its last line.
    pub(super) bytes: Range<u64>,
}

/// Where the last whole game ends, with the blank lines after it.
#[derive(Clone, Copy, Default)]
pub(super) struct End {
    pub(super) offset: u64,
    pub(super) missing_line_ends: usize,
}

/// A game of which the end has not been seen yet.
struct Draft {
    start: u64,
    tags: Transcript,
    has_moves: bool,
}

/// One pass over a file, which reads the tags and finds the end of each game.
pub(super) struct Scan<'a> {
    /// The match to which all games must belong. If it is not known, it is that of the first.
    pub(super) identity: &'a mut Option<String>,
    draft: Option<Draft>,
}

impl<'a> Scan<'a> {
    pub(super) fn new(identity: &'a mut Option<String>) -> Scan<'a> {
        Scan { identity, draft: None }
    }

    pub(super) fn run(
        mut self,
        mut file: impl BufRead,
        mut take: impl FnMut(Found) -> Result<(), String>,
    ) -> Result<End, String> {
        let (mut end, mut offset, mut bytes) = (End::default(), 0, Vec::new());
        for number in 1_u64.. {
            let located = |reason: &dyn Display| format!("line {number}: {reason}");
            bytes.clear();
            let start = offset;
            let read = file.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes);
            if number == 1 {
                check_form(&bytes).map_err(|reason| located(&reason))?;
            }
            match read {
                Ok(0) => break,
                Ok(length) if length as u64 == LONGEST_LINE => return Err(located(&FOREIGN)),
                Ok(length) => offset += length as u64,
                Err(error) => return Err(located(&error)),
            }
            let is_whole = bytes.ends_with(b"\n");
            // A power cut can leave zeros in the place of the last bytes.
            let text = String::from_utf8_lossy(&bytes);
            let line = text.trim_start_matches('\u{feff}').trim_end_matches('\0').trim();
            let start = start + if text.starts_with('\u{feff}') { 3 } else { 0 };
            if line.is_empty() {
                if self.draft.is_none() && is_whole {
                    end = End { offset, missing_line_ends: end.missing_line_ends.saturating_sub(1) };
                }
            } else if let Some(draft) =
                self.read_line(line, start, is_whole).map_err(|reason| located(&reason))?
            {
                let after =
                    |test: fn(u8) -> bool| bytes.iter().rev().take_while(|&&byte| test(byte)).count() as u64;
                let found = found(&draft.tags, draft.start..offset - after(|byte| byte <= b' '));
                found
                    .ok_or_else(|| "a tag of the match is missing or faulty".to_owned())
                    .and_then(&mut take)
                    .map_err(|reason| located(&reason))?;
                end = End {
                    offset: offset - after(|byte| byte == 0),
                    missing_line_ends: if is_whole { 1 } else { 2 },
                };
            }
        }
        Ok(end)
    }

    /// Returns the game that ends with this line, if one does.
    fn read_line(&mut self, line: &str, start: u64, is_whole: bool) -> Result<Option<Draft>, String> {
        let mut draft = match self.draft.take() {
            Some(draft) => draft,
            None if line.starts_with(OPENER) || !is_whole && OPENER.starts_with(line) => {
                Draft { start, tags: Transcript::default(), has_moves: false }
            }
            None => return Err(FOREIGN.to_owned()),
        };
        if line.starts_with('[') {
            self.read_tag(&mut draft, line)?;
        } else if draft.tags.tag(MATCH_TAG).is_none() || draft.tags.tag(FORMAT_TAG).is_none() {
            return Err(FOREIGN.to_owned());
        } else {
            draft.has_moves = true;
            let bare =
                line.rsplit('}').next().and_then(|tail| tail.split(['{', ';']).next()).unwrap_or_default();
            match bare.split_whitespace().find(|word| read_result(word).is_some()) {
                Some(result) if Some(result) == draft.tags.tag("Result") => return Ok(Some(draft)),
                Some(_) => return Err("the result differs from the Result tag".to_owned()),
                None => {}
            }
        }
        self.draft = Some(draft);
        Ok(None)
    }

    fn read_tag(&mut self, draft: &mut Draft, line: &str) -> Result<(), String> {
        if draft.has_moves || draft.tags.tags.len() > MOST_TAGS {
            return Err(UNENDED.to_owned());
        }
        let read = Reader::new(line.as_bytes()).next().and_then(|game| game.ok()?.tags.pop());
        let Some((name, value)) = read else { return Ok(()) };
        if name == FORMAT_TAG && value != FORMAT {
            return Err(format!("this version of Motley reads records of format {FORMAT} only"));
        } else if name == MATCH_TAG && *self.identity.get_or_insert_with(|| value.clone()) != value {
            return Err(
                "the file is of a different match: the variants, the engines with their settings, the \
                openings, the seed and the adjudication must all be the same"
                    .to_owned(),
            );
        } else if draft.tags.tag(&name).is_some() {
            return Err(UNENDED.to_owned());
        }
        draft.tags.tags.push((name, value));
        Ok(())
    }
}

/// Refuses, by its first line, a file that was saved in a form to which no game can be appended.
fn check_form(line: &[u8]) -> Result<(), &'static str> {
    if matches!(line, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
        Err("the file is UTF-16; save it as UTF-8")
    } else if line.windows(2).any(|pair| matches!(pair, [b'\r', b'['])) {
        Err("the lines end with CR alone; save the file with LF or CRLF")
    } else {
        Ok(())
    }
}

fn found(tags: &Transcript, bytes: Range<u64>) -> Option<Found> {
    let number =
        |text: &str, most: u64| text.parse::<u64>().ok().filter(|number| (1..=most).contains(number));
    let seat = |text: &str| Some(number(text, Match::MAX_ENGINES as u64)? as usize - 1);
    let printable = |name: &str| Some(tags.tag(name)?.replace(char::is_control, " "));
    let (white, black) = tags.tag(SEATS_TAG)?.split_once(' ')?;
    let result = GameResult {
        number: number(tags.tag(GAME_TAG)?, 2 * Match::MAX_GAMES)?,
        seats: BySide([seat(white)?, seat(black)?]),
        names: BySide([printable("White")?, printable("Black")?]),
        variant: printable(VARIANT_TAG)?,
        winner: read_result(tags.tag("Result")?)?,
        offence: tags.tag("Termination").and_then(Offence::from_termination),
    };
    Some(Found { result, total: number(tags.tag(TOTAL_TAG)?, Match::MAX_GAMES)?, bytes })
}
