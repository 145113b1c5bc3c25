//! Joins the records of a match's shards.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::scan::{Found, Scan};
use crate::{ArenaError, Sprt, Standings};

/// What some records come to.
pub struct Merged {
    /// The standings of all their games.
    pub standings: Standings,
    /// What is odd about them.
    pub warnings: Vec<String>,
}

/// Each game by its number: the index of its file, and where it is in that.
type Index = BTreeMap<u64, (usize, Range<u64>)>;

fn error(path: &Path, reason: impl Display) -> ArenaError {
    ArenaError::Record { path: path.display().to_string(), reason: reason.to_string() }
}

/// Counts each game once. With `output`, it also writes them in order to that file, which must not exist.
pub fn merge(paths: &[PathBuf], output: Option<&Path>, sprt: Option<Sprt>) -> Result<Merged, ArenaError> {
    let (mut standings, mut warnings) = (Standings::new(sprt), Vec::new());
    let (mut identity, mut index, mut planned, mut repeats) = (None, Index::new(), 0, 0);
    for (number, path) in paths.iter().enumerate() {
        let take = |Found { result, total, bytes }: Found| {
            planned = planned.max(total);
            match index.entry(result.number) {
                Entry::Occupied(_) => repeats += 1,
                Entry::Vacant(place) => {
                    place.insert((number, bytes));
                    standings.add(&result);
                }
            }
            Ok(())
        };
        let file = File::open(path).map_err(|cause| error(path, cause))?;
        let end =
            Scan::new(&mut identity).run(BufReader::new(&file), take).map_err(|cause| error(path, cause))?;
        if file.metadata().is_ok_and(|metadata| metadata.len() > end.offset) {
            warnings.push(format!("{} ends with half a game, which is left out", path.display()));
        }
    }
    warnings.extend(
        (repeats > 0).then(|| format!("{repeats} games stand more than once; the first of each counts")),
    );
    let missing = planned.saturating_sub(standings.games());
    warnings.extend(
        (missing > 0 && sprt.is_none()).then(|| format!("{missing} of the {planned} games are missing")),
    );
    if let Some(output) = output {
        write(paths, &index, output).map_err(|cause| error(output, cause))?;
    }
    Ok(Merged { standings, warnings })
}

/// The file appears only once it is whole.
fn write(paths: &[PathBuf], index: &Index, output: &Path) -> io::Result<()> {
    /// Systems allow a process only so many open files.
    const MOST_OPEN: usize = 200;
    if output.metadata().is_ok_and(|metadata| metadata.len() > 0 || !metadata.is_file()) {
        return Err(io::Error::other("the file is not empty; name another"));
    }
    let draft = NamedTempFile::new_in(std::path::absolute(output)?.parent().unwrap_or(output))?;
    let (mut sink, mut open) = (BufWriter::new(&draft), BTreeMap::new());
    for (number, bytes) in index.values() {
        if open.len() >= MOST_OPEN {
            open.pop_last();
        }
        let file = match open.entry(number) {
            Entry::Occupied(place) => place.into_mut(),
            Entry::Vacant(place) => place.insert(File::open(&paths[*number])?),
        };
        let mut game = Vec::new();
        file.seek(SeekFrom::Start(bytes.start))?;
        file.take(bytes.end - bytes.start).read_to_end(&mut game)?;
        game.retain(|&byte| byte != b'\r');
        sink.write_all(&game).and_then(|()| sink.write_all(b"\n\n"))?;
    }
    sink.into_inner()?.as_file().sync_all()?;
    // A temporary file is private, and the records need not be.
    paths
        .iter()
        .take(1)
        .try_for_each(|path| draft.as_file().set_permissions(path.metadata()?.permissions()))?;
    Ok(draft.persist(output).map(drop)?)
}
