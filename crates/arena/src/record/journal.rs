//! The PGN file of a match, which is also all that is needed to resume it.

use std::fmt::Display;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use bitvec::vec::BitVec;
use fs_err::File;
use motley_files::{Lock, append_text, try_lock};

use super::GameResult;
use super::half_written::is_half_written;
use super::saved::{self, Remainder, Saved};
use crate::{ArenaError, Match};

/// No game that the arena writes comes near this many bytes.
const LONGEST_REMAINDER: u64 = 8 << 20;

/// A file to which games are appended, each in one piece.
pub(crate) struct Journal {
    file: File,
    /// Whether it is a file on a disk, and not a pipe or a device.
    is_stored: bool,
}

impl Journal {
    /// Opens or creates the file, and keeps other matches out of it.
    pub(crate) fn open(path: &Path) -> Result<Journal, ArenaError> {
        let journal = Journal { file: append_text(path)?, is_stored: path.is_file() };
        if journal.is_stored && !try_lock(&journal.file, Lock::Exclusive) {
            return Err(journal.error("another match is writing to this file"));
        }
        Ok(journal)
    }

    fn error(&self, reason: impl Display) -> ArenaError {
        ArenaError::Record { path: self.file.path().display().to_string(), reason: reason.to_string() }
    }

    pub(crate) fn require_empty(&self) -> Result<(), ArenaError> {
        if self.is_stored && self.file.metadata()?.len() > 0 {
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
        let take = |Saved { result, .. }: Saved| {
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
        let remainder = saved::read(&self.file, &mut Some(plan.identity()), take)
            .map_err(|fault| self.error(format!("cannot resume, at {fault}")))?;
        if let Some(remainder) = remainder {
            self.remove(&remainder, plan)?;
        }
        self.end_with_a_blank_line()?;
        Ok(played)
    }

    /// Cuts off what follows the whole games and any notes after them, unless someone else may have written it.
    fn remove(&mut self, remainder: &Remainder, plan: &Match) -> Result<(), ArenaError> {
        let (mut file, mut line, mut start) = (BufReader::new(&self.file), 0, 0);
        file.rewind()?;
        while file
            .fill_buf()?
            .first()
            .is_some_and(|first| line < remainder.after_line || !b"[\0".contains(first))
        {
            (line, start) = (line + 1, start + file.skip_until(b'\n')? as u64);
        }
        let mut bytes = Vec::new();
        file.take(LONGEST_REMAINDER).read_to_end(&mut bytes)?;
        let reaches_the_end = start + bytes.len() as u64 == self.file.metadata()?.len();
        if bytes.is_empty() || !reaches_the_end || !is_half_written(&bytes, plan) {
            let fault = &remainder.fault;
            return Err(self.error(format!(
                "cannot resume, at {fault}. Motley did not leave it so, and has changed nothing; mend or remove it"
            )));
        }
        log::warn!("{} ends with half a game, which will be played again", self.file.path().display());
        // Windows does not shorten a file through a handle that appends.
        Ok(File::options().write(true).open(self.file.path())?.set_len(start)?)
    }

    fn end_with_a_blank_line(&mut self) -> io::Result<()> {
        let (length, mut end) = (self.file.metadata()?.len(), Vec::new());
        self.file.seek(SeekFrom::Start(length.saturating_sub(4)))?;
        self.file.read_to_end(&mut end)?;
        let line_ends = end.iter().rev().filter(|&&byte| byte != b'\r').take_while(|&&byte| byte == b'\n');
        let missing = if length == 0 { 0 } else { 2_usize.saturating_sub(line_ends.count()) };
        self.file.write_all(&b"\n\n"[..missing])
    }
}
