//! Files of self-play games. After a heading, each line is a game: its number, White's half points, and its actions,
//! each with White's score after a slash if it was searched.

use std::io::{Read, Seek, SeekFrom, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use fs_err::{self as fs, File};
use motley_eval::fingerprint;
use motley_files::{Line, Lock, TextFile, append_text, try_lock};
use motley_game::{Status, Variant, digest, shortened};
use rayon::prelude::*;

use crate::play::Played;
use crate::spool::{Spool, Ticket};

const FORMAT: &str = "motley-games";
const EXTENSION: &str = "games";
const LONGEST_LINE: usize = 1 << 20;
/// So many games are in memory together. A batch of samples is drawn from all of them.
const GAMES_AT_ONCE: usize = 5000;

/// The first line of a file in each version of the format. The last is written.
fn headings(variant: &Variant) -> [String; 2] {
    let rules = format!("{} {:016x}", variant.name(), fingerprint(variant));
    [format!("{FORMAT} 1 {rules}"), format!("{FORMAT} 2 {rules} {:016x}", variant.definition_hash())]
}

/// The file that one shard of one round writes.
pub(crate) fn path(folder: &Path, variant: &Variant, round: u32, shard: impl std::fmt::Display) -> PathBuf {
    folder.join(format!("{}.{round}.{shard}.{EXTENSION}", variant.name()))
}

/// Where a game is in the files of its round.
struct Entry {
    number: u64,
    /// Where shards have two games with one number, this decides between them.
    digest: u64,
    /// Its line after the number.
    text: Ticket,
    /// Its file and line, for messages.
    file: usize,
    line: u64,
}

/// The games of one variant. Only an index of them is in memory.
pub(crate) struct Archive<'a> {
    variant: &'a Variant,
    spool: &'a Spool,
    files: Vec<PathBuf>,
    /// By round, and then by number.
    entries: Vec<Entry>,
}

impl<'a> Archive<'a> {
    /// The whole lines of all files of some rounds, each game once.
    pub(crate) fn read(
        folder: &Path,
        variant: &'a Variant,
        rounds: RangeInclusive<u32>,
        spool: &'a Spool,
    ) -> Result<Archive<'a>> {
        let mut archive = Archive { variant, spool, files: Vec::new(), entries: Vec::new() };
        for round in rounds {
            let (prefix, mut entries) = (format!("{}.{round}.", variant.name()), Vec::new());
            for entry in fs::read_dir(folder)? {
                let (name, path) = entry.map(|entry| (entry.file_name(), entry.path()))?;
                if name.to_str().is_some_and(|name| name.starts_with(&prefix) && name.ends_with(EXTENSION)) {
                    archive.read_file(path, &mut entries)?;
                }
            }
            entries.sort_by_key(|entry| (entry.number, entry.digest));
            entries.dedup_by_key(|entry| entry.number);
            archive.entries.extend(entries);
        }
        Ok(archive)
    }

    fn read_file(&mut self, path: PathBuf, entries: &mut Vec<Entry>) -> Result<()> {
        let (headings, file, mut has_heading) = (headings(self.variant), self.files.len(), false);
        for (line, read) in (1_u64..).zip(TextFile::new(File::open(&path)?, LONGEST_LINE)) {
            let place = || format!("{}, line {line}", path.display());
            let Line { text, is_ended, is_too_long } = read.with_context(place)?;
            ensure!(!is_too_long, "{}: this has over {LONGEST_LINE} bytes; delete that line", place());
            let text = text.trim();
            match text.split_once(' ').and_then(|(number, rest)| Some((number.parse().ok()?, rest))) {
                // A last line without its end was cut short.
                _ if text.is_empty() || !is_ended => {}
                // Joined files have a heading each.
                _ if headings.iter().any(|heading| heading == text) => has_heading = true,
                _ if !has_heading || text.starts_with(FORMAT) => bail!(
                    "{}: these games were played by other rules, or are of another format; use another --folder",
                    place()
                ),
                Some((number, rest)) => {
                    let (digest, text) = (digest(rest), self.spool.put(rest.as_bytes())?);
                    entries.push(Entry { number, digest, text, file, line });
                }
                None => bail!("{}: '{}' is no game; delete that line", place(), shortened(text)),
            }
        }
        self.files.push(path);
        Ok(())
    }

    pub(crate) fn numbers(&self) -> impl ExactSizeIterator<Item = u64> {
        self.entries.iter().map(|entry| entry.number)
    }

    /// The games with their numbers, a few thousand at a time, and the latest first.
    pub(crate) fn replay(&self) -> impl Iterator<Item = Result<Vec<(u64, Played)>>> {
        let replay = |entry: &Entry| {
            let played =
                read(self.variant, &String::from_utf8(self.spool.get(entry.text)?)?).with_context(|| {
                    let advice = "delete that line, or use another --folder if the rules have changed";
                    let (file, Entry { line, number, .. }) = (self.files[entry.file].display(), entry);
                    format!("{file}, line {line}: game {number} is damaged; {advice}")
                })?;
            Ok((entry.number, played))
        };
        self.entries.rchunks(GAMES_AT_ONCE).map(move |entries| entries.par_iter().map(replay).collect())
    }
}

/// Opens a file to add games to, and keeps other runs out of it. A last line that was cut short is removed.
pub(crate) fn open(path: &Path, variant: &Variant) -> Result<File> {
    let mut file = append_text(path)?;
    ensure!(try_lock(&file, Lock::Exclusive), "another `motley train` is writing to {}", path.display());
    let (start, mut tail) = (file.metadata()?.len().saturating_sub(LONGEST_LINE as u64), Vec::new());
    file.seek(SeekFrom::Start(start)).and_then(|_| file.read_to_end(&mut tail))?;
    let length = start + tail.iter().rposition(|byte| b"\r\n".contains(byte)).map_or(0, |end| end as u64 + 1);
    // Windows does not shorten a file through a handle that appends.
    File::options().write(true).open(path)?.set_len(length)?;
    if length == 0 {
        let [.., heading] = headings(variant);
        file.write_all(format!("{heading}\n").as_bytes())?;
    }
    Ok(file)
}

pub(crate) fn write(variant: &Variant, number: u64, played: &Played) -> String {
    let (mut game, mut line) = (variant.start(), format!("{number} {}", played.half_points));
    for &(action, score) in &played.actions {
        line +=
            &format!(" {}{}", game.spell(action), score.map(|score| format!("/{score}")).unwrap_or_default());
        game.push(action);
    }
    line + "\n"
}

fn read(variant: &Variant, line: &str) -> Result<Played> {
    let (mut game, mut words, mut actions) = (variant.start(), line.split_whitespace(), Vec::new());
    let half_points =
        words.next().and_then(|word| word.parse().ok()).filter(|&it| it <= 2).context("it has no result")?;
    for word in words {
        let (text, score) = word.split_once('/').map_or((word, None), |(text, score)| (text, Some(score)));
        actions.push((game.play(text)?, score.map(str::parse).transpose()?));
    }
    if let Status::Over(outcome) = game.status() {
        let ruled = outcome.winner.map_or(1, |winner| 1 + winner.forward());
        ensure!(ruled == i32::from(half_points), "it has another result than the rules give ({outcome})");
    }
    Ok(Played { actions, half_points })
}
