//! The PGN file of a match, which is also all that is needed to resume it.

use std::collections::HashMap;
use std::fmt::Display;
use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use bitvec::vec::BitVec;
use motley_record::{FORMAT, FORMAT_TAG, tag};

use super::GameResult;
use super::pgn::{GAME_TAG, MATCH_TAG};
use crate::plan::Fixture;
use crate::verdict::{Offence, read_result};
use crate::{ArenaError, Match};

/// Nothing that the arena writes comes near these, so a file that passes one is not its own.
const LONGEST_LINE: u64 = 1 << 20;
const MOST_TAGS: usize = 200;

const FOREIGN: &str = "this is not a record of `motley match`";

/// A file to which games are appended, each in one piece.
pub(crate) struct Journal {
    path: String,
    file: File,
    /// Whether it is a file on a disk, and not a pipe or a device.
    is_stored: bool,
}

impl Journal {
    /// Opens or creates the file, and keeps other matches out of it.
    pub(crate) fn open(path: &Path) -> Result<Journal, ArenaError> {
        let is_stored = path.is_file() || !path.exists();
        let file = File::options().read(is_stored).append(true).create(true).open(path);
        let path = path.display().to_string();
        let file =
            file.map_err(|error| ArenaError::Record { path: path.clone(), reason: error.to_string() })?;
        let journal = Journal { path, file, is_stored };
        // Some network file systems have no locks. That is no reason not to play.
        if is_stored && matches!(journal.file.try_lock(), Err(TryLockError::WouldBlock)) {
            return Err(journal.error("another match is writing to this file"));
        }
        Ok(journal)
    }

    fn error(&self, reason: impl Display) -> ArenaError {
        ArenaError::Record { path: self.path.clone(), reason: reason.to_string() }
    }

    pub(crate) fn require_empty(&self) -> Result<(), ArenaError> {
        if self.is_stored && self.file.metadata().map_err(|error| self.error(error))?.len() > 0 {
            return Err(
                self.error("the file is not empty; add --resume to go on with its match, or name another")
            );
        }
        Ok(())
    }

    /// Returns once the game is on the disk. If only a part gets there, [`Journal::recover`] removes it.
    pub(crate) fn append(&mut self, game: &str) -> Result<(), ArenaError> {
        let written = self.file.write_all(game.as_bytes());
        let saved = written.and_then(|()| if self.is_stored { self.file.sync_data() } else { Ok(()) });
        saved.map_err(|error| {
            self.error(format!("cannot save a game: {error}; --resume will go on from here"))
        })
    }

    /// Hands each whole game to `count`, removes a half-written last one, and returns which games there are.
    ///
    /// A file that is refused is left as it was.
    pub(crate) fn recover(
        &mut self,
        plan: &Match,
        count: impl FnMut(GameResult),
    ) -> Result<BitVec, ArenaError> {
        if !self.is_stored {
            return Err(self.error("only an ordinary file can be resumed"));
        }
        let mut scan = Scan { plan, identity: plan.identity(), played: BitVec::new(), draft: None };
        let end = scan.run(BufReader::new(&self.file), count).map_err(|reason| self.error(reason))?;
        self.cut(end).map_err(|error| self.error(error))?;
        Ok(scan.played)
    }

    /// Makes the file end with its last whole game and a blank line.
    fn cut(&mut self, end: End) -> io::Result<()> {
        if self.file.metadata()?.len() > end.offset {
            // Windows does not shorten a file through a handle that appends.
            File::options().write(true).open(&self.path)?.set_len(end.offset)?;
        }
        self.file.write_all(&b"\n\n"[..end.missing_line_ends])
    }
}

/// Where the last whole game ends, with the blank lines after it.
#[derive(Clone, Copy, Default)]
struct End {
    offset: u64,
    missing_line_ends: usize,
}

/// A game of which the end has not been seen yet.
#[derive(Default)]
struct Draft {
    /// The values as they are written, with their escapes.
    tags: HashMap<String, String>,
    has_moves: bool,
}

impl Draft {
    fn tag(&self, name: &str) -> Option<&str> {
        self.tags.get(name).map(String::as_str)
    }
}

/// One pass over a file, which reads the tags and finds the end of each game.
struct Scan<'a> {
    plan: &'a Match,
    identity: String,
    played: BitVec,
    draft: Option<Draft>,
}

impl Scan<'_> {
    fn run(&mut self, mut file: impl BufRead, mut count: impl FnMut(GameResult)) -> Result<End, String> {
        let (mut end, mut offset, mut bytes) = (End::default(), 0, Vec::new());
        for number in 1_u64.. {
            let located = |reason: &dyn Display| format!("cannot resume, at line {number}: {reason}");
            bytes.clear();
            match file.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes) {
                Ok(0) => break,
                Ok(length) if length as u64 == LONGEST_LINE => return Err(located(&FOREIGN)),
                Ok(length) => offset += length as u64,
                Err(error) => return Err(located(&error)),
            }
            let is_whole = bytes.ends_with(b"\n");
            // A power cut can leave zeros in the place of the last bytes.
            let line = String::from_utf8_lossy(&bytes);
            let line = line.trim_start_matches('\u{feff}').trim_end_matches('\0').trim();
            if line.is_empty() {
                if self.draft.is_none() && is_whole {
                    end = End { offset, missing_line_ends: end.missing_line_ends.saturating_sub(1) };
                }
            } else if let Some(result) = self.read_line(line, is_whole).map_err(|reason| located(&reason))? {
                count(result);
                let zeros = bytes.iter().rev().take_while(|&&byte| byte == 0).count() as u64;
                end = End { offset: offset - zeros, missing_line_ends: if is_whole { 1 } else { 2 } };
            }
        }
        Ok(end)
    }

    /// Returns the result of the game that ends with this line, if one does.
    fn read_line(&mut self, line: &str, is_whole: bool) -> Result<Option<GameResult>, String> {
        let mut draft = match self.draft.take() {
            Some(draft) => draft,
            None if line.starts_with("[Event \"") && is_whole => Draft::default(),
            None if tag("Event", &self.plan.event).starts_with(line.trim_end_matches('\u{fffd}')) => {
                Draft::default()
            }
            None => return Err(FOREIGN.to_owned()),
        };
        if let Some(pair) = line.strip_prefix('[') {
            self.read_tag(&mut draft, pair)?;
        } else if draft.tag(MATCH_TAG).is_none() || draft.tag(FORMAT_TAG).is_none() {
            return Err(FOREIGN.to_owned());
        } else {
            draft.has_moves = true;
            let before = draft.tag("Result").and_then(|result| line.strip_suffix(result));
            if before.is_some_and(|before| before.is_empty() || before.ends_with("} ")) {
                return self.finish(&draft).map(Some);
            }
        }
        self.draft = Some(draft);
        Ok(None)
    }

    fn read_tag(&self, draft: &mut Draft, pair: &str) -> Result<(), String> {
        if draft.has_moves || draft.tags.len() > MOST_TAGS {
            return Err("the game before this line has no end".to_owned());
        }
        let Some((name, value)) = pair.strip_suffix("\"]").and_then(|pair| pair.split_once(" \"")) else {
            return Ok(());
        };
        if name == FORMAT_TAG && value != FORMAT {
            return Err(format!("this version of Motley reads records of format {FORMAT} only"));
        }
        if name == MATCH_TAG && value != self.identity {
            return Err(
                "the file is of a different match: the variant, the engines with their settings, the \
                        openings, the seed and the adjudication must all be as they were"
                    .to_owned(),
            );
        }
        match draft.tags.insert(name.to_owned(), value.to_owned()) {
            Some(_) => Err("the game before this line has no end".to_owned()),
            None => Ok(()),
        }
    }

    fn finish(&mut self, draft: &Draft) -> Result<GameResult, String> {
        let number = draft.tag(GAME_TAG).and_then(|number| number.parse::<u64>().ok()).filter(|&it| it > 0);
        let (Some(number), Some(winner)) = (number, draft.tag("Result").and_then(read_result)) else {
            return Err("the game has no number or no result".to_owned());
        };
        if number > self.plan.games {
            return Err(format!("the file has game {number}, but this match has only {}", self.plan.games));
        }
        self.played.resize(self.played.len().max(number as usize), false);
        if self.played.replace(number as usize - 1, true) {
            return Err(format!("game {number} is in the file twice"));
        }
        let offence = draft.tag("Termination").and_then(Offence::from_termination);
        Ok(GameResult { fixture: Fixture(number - 1), winner, offence })
    }
}
