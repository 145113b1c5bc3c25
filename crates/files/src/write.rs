//! Writes files. Each error names its file.

use std::fs::TryLockError;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8};
use fs_err::File;
use tempfile::NamedTempFile;

use crate::named;

/// Whether a path names a pipe or a device, which can be written to but not replaced.
fn is_stream(path: &Path) -> bool {
    path.exists() && !path.is_file()
}

/// The file that a path leads to, through any link, and a temporary file beside it.
fn draft(path: &Path) -> io::Result<(PathBuf, NamedTempFile)> {
    let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    // A file made this way has the usual permissions, where a temporary one would be private.
    let create = |path: &Path| std::fs::File::create_new(path);
    let draft = tempfile::Builder::new().make_in(target.parent().unwrap_or(&target), create)?;
    Ok((target, draft))
}

/// Finds out, before long work, whether [`write_whole`] can save its result. It leaves no file.
pub fn check_writable(path: &Path) -> io::Result<()> {
    if path.exists() {
        File::options().append(true).open(path)?;
    }
    if is_stream(path) { Ok(()) } else { draft(path).map(drop).map_err(|error| named(path, &error)) }
}

/// Makes or replaces a file with what `fill` writes. The old file stays, or none appears, until the new one is whole.
pub fn write_whole(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    if is_stream(path) {
        return fill(&mut File::create(path)?);
    }
    let write = || {
        let (target, draft) = draft(path)?;
        let mut buffer = BufWriter::new(draft.as_file());
        fill(&mut buffer)?;
        buffer.into_inner()?.sync_all()?;
        if let Ok(old) = target.metadata() {
            draft.as_file().set_permissions(old.permissions())?;
        }
        Ok(draft.persist(target).map(drop)?)
    };
    write().map_err(|error| named(path, &error))
}

/// Opens or creates a file to add UTF-8 text to. A file in UTF-16 is refused, since that would garble it.
pub fn append_text(path: &Path) -> io::Result<File> {
    let mut start = Vec::new();
    if path.is_file() {
        File::open(path)?.take(2).read_to_end(&mut start)?;
    }
    if Encoding::for_bom(&start).is_some_and(|(encoding, _)| encoding != UTF_8) {
        return Err(named(
            path,
            &io::Error::other("nothing can be added to a file in UTF-16; save it as UTF-8"),
        ));
    }
    File::options().read(!is_stream(path)).append(true).create(true).open(path)
}

/// Whether other processes can hold the same lock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lock {
    /// Those that ask for a shared lock can.
    Shared,
    /// None can.
    Exclusive,
}

/// Locks a file until it is closed. Returns false if another process holds a lock that is in the way.
///
/// Some network file systems have no locks. That is no reason not to work, so there it returns true.
pub fn try_lock(file: &File, lock: Lock) -> bool {
    let locked = if lock == Lock::Shared { file.file().try_lock_shared() } else { file.file().try_lock() };
    !matches!(locked, Err(TryLockError::WouldBlock))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_folder_as_it_was() {
        let folder = tempfile::tempdir().unwrap();
        let [old, new] = ["old", "new"].map(|name| folder.path().join(name));
        write_whole(&old, |file| file.write_all(b"kept")).unwrap();
        for path in [&old, &new] {
            check_writable(path).unwrap();
            let fail = |file: &mut dyn Write| file.write_all(b"half").and(Err(io::Error::other("disk full")));
            assert_eq!(
                write_whole(path, fail).unwrap_err().to_string(),
                format!("{}: disk full", path.display())
            );
        }
        assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
        assert_eq!(std::fs::read(old).unwrap(), b"kept");
    }
}
