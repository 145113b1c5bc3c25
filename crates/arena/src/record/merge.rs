//! Joins the records of a match's shards.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::fmt::Display;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use fs_err::File;
use motley_files::write_whole;

use super::saved::{self, Remainder, Saved};
use crate::{ArenaError, Sprt, Standings};

/// What some records come to.
pub struct Merged {
    /// The standings of all their games.
    pub standings: Standings,
    /// What is odd about them.
    pub warnings: Vec<String>,
}

/// The games' texts, kept in a temporary file since a match can be larger than memory.
struct Spool {
    file: std::fs::File,
    length: u64,
}

impl Spool {
    /// Adds a game, and returns where it is.
    fn add(&mut self, game: &str) -> io::Result<Range<u64>> {
        let (text, start) = (format!("{game}\n\n"), self.length);
        self.file.write_all(text.as_bytes())?;
        self.length += text.len() as u64;
        Ok(start..self.length)
    }

    fn copy(&mut self, game: &Range<u64>, sink: &mut dyn Write) -> io::Result<()> {
        self.file.seek(SeekFrom::Start(game.start))?;
        io::copy(&mut (&self.file).take(game.end - game.start), sink).map(drop)
    }
}

fn error(path: &Path, reason: impl Display) -> ArenaError {
    ArenaError::Record { path: path.display().to_string(), reason: reason.to_string() }
}

/// Counts each game once. With `output`, it also writes them in order to that file, which must not exist.
pub fn merge(paths: &[PathBuf], output: Option<&Path>, sprt: Option<Sprt>) -> Result<Merged, ArenaError> {
    if let Some(taken) = output.filter(|path| path.metadata().is_ok_and(|it| it.len() > 0 || !it.is_file())) {
        return Err(error(taken, "the file is not empty; name another"));
    }
    let spool = |output: &Path| {
        let file = tempfile::tempfile_in(std::path::absolute(output)?.parent().unwrap_or(output));
        file.map(|file| Spool { file, length: 0 })
    };
    let mut spool = output.map(|output| spool(output).map_err(|cause| error(output, cause))).transpose()?;
    let (mut standings, mut warnings) = (Standings::new(sprt), Vec::new());
    let (mut identity, mut places, mut planned, mut repeats) = (None, BTreeMap::new(), 0, 0);
    for path in paths {
        let take = |Saved { result, total, text }: Saved| {
            planned = planned.max(total);
            match places.entry(result.number) {
                Entry::Occupied(_) => repeats += 1,
                Entry::Vacant(place) => {
                    let spooled = spool.as_mut().map(|spool| spool.add(&text)).transpose();
                    place.insert(spooled.map_err(|cause| format!("cannot copy this game: {cause}"))?);
                    standings.add(&result);
                }
            }
            Ok(())
        };
        let remainder =
            saved::read(File::open(path)?, &mut identity, take).map_err(|fault| error(path, fault))?;
        let Some(Remainder { after_line, fault }) = remainder else { continue };
        let starts_with_a_tag =
            || File::open(path).and_then(|file| BufReader::new(file).bytes().next().transpose());
        if after_line == 0 && starts_with_a_tag()? != Some(b'[') {
            return Err(error(path, fault));
        }
        warnings.push(format!("{} ends with half a game, which is left out ({fault})", path.display()));
    }
    warnings.extend(
        (repeats > 0).then(|| format!("{repeats} games stand more than once; the first of each counts")),
    );
    let missing = planned.saturating_sub(standings.games());
    warnings.extend(
        (missing > 0 && sprt.is_none()).then(|| format!("{missing} of the {planned} games are missing")),
    );
    if let (Some(output), Some(mut spool)) = (output, spool) {
        write_whole(output, |sink| places.values().flatten().try_for_each(|game| spool.copy(game, sink)))?;
    }
    Ok(Merged { standings, warnings })
}
