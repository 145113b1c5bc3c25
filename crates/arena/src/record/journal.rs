//! The PGN file of a match, which is also all that is needed to resume it.

use std::fmt::Display;
use std::fs::{File, TryLockError};
use std::io::{self, BufReader, Write};
use std::path::Path;

use bitvec::vec::BitVec;

use super::GameResult;
use super::scan::{End, Found, Scan};
use crate::{ArenaError, Match};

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

    /// Hands each whole game to `count`, removes a half-written last one, and returns which numbers there are.
    ///
    /// A file that is refused is left as it was.
    pub(crate) fn recover(
        &mut self,
        plan: &Match,
        mut count: impl FnMut(&GameResult),
    ) -> Result<BitVec, ArenaError> {
        if !self.is_stored {
            return Err(self.error("only an ordinary file can be resumed"));
        }
        let mut played = BitVec::new();
        let take = |Found { result, .. }: Found| {
            let number = result.number;
            if !plan.has(number) {
                return Err(format!(
                    "game {number} is not among those to be played; were --games or --shard different?"
                ));
            }
            played.resize(played.len().max(number as usize + 1), false);
            if played.replace(number as usize, true) {
                return Err(format!("game {number} is in the file twice"));
            }
            count(&result);
            Ok(())
        };
        let end = Scan::new(&mut Some(plan.identity())).run(BufReader::new(&self.file), take);
        let end = end.map_err(|reason| self.error(format!("cannot resume, at {reason}")))?;
        self.cut(end).map_err(|error| self.error(error))?;
        Ok(played)
    }

    /// Makes the file end with its last whole game and a blank line.
    fn cut(&mut self, end: End) -> io::Result<()> {
        if self.file.metadata()?.len() > end.offset {
            log::warn!("{} ends with half a game, which will be played again", self.path);
            // Windows does not shorten a file through a handle that appends.
            File::options().write(true).open(&self.path)?.set_len(end.offset)?;
        }
        self.file.write_all(&b"\n\n"[..end.missing_line_ends])
    }
}
