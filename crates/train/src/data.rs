//! Files of self-play games. After a heading, each line is a game: its number, White's half points, and its actions,
//! each with White's score after a slash if it was searched.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use fs_err::{self as fs, File};
use motley_eval::fingerprint;
use motley_files::{Lock, append_text, read_text_file, try_lock};
use motley_game::{Status, Variant, shortened};

use crate::play::Played;

const FORMAT: &str = "motley-games";
const EXTENSION: &str = "games";

/// The first line of a file in each version of the format. The last is written.
fn headings(variant: &Variant) -> [String; 2] {
    let rules = format!("{} {:016x}", variant.name(), fingerprint(variant));
    [format!("{FORMAT} 1 {rules}"), format!("{FORMAT} 2 {rules} {:016x}", variant.definition_hash())]
}

/// The file that one shard of one round writes.
pub(crate) fn path(folder: &Path, variant: &Variant, round: u32, shard: impl std::fmt::Display) -> PathBuf {
    folder.join(format!("{}.{round}.{shard}.{EXTENSION}", variant.name()))
}

/// A game as a file has it.
pub(crate) struct Stored {
    pub(crate) number: u64,
    /// Its line after the number.
    text: String,
    /// Its file and line, for messages.
    place: String,
}

/// The whole lines of all files of a round, each game once, in the order of their numbers.
pub(crate) fn games(folder: &Path, variant: &Variant, round: u32) -> Result<Vec<Stored>> {
    let (prefix, mut games) = (format!("{}.{round}.", variant.name()), Vec::new());
    for entry in fs::read_dir(folder)? {
        let (name, path) = entry.map(|entry| (entry.file_name(), entry.path()))?;
        if name.to_str().is_some_and(|name| name.starts_with(&prefix) && name.ends_with(EXTENSION)) {
            games.extend(games_in(&path, variant)?);
        }
    }
    games.sort_by(|one, other| (one.number, &one.text).cmp(&(other.number, &other.text)));
    games.dedup_by_key(|game| game.number);
    Ok(games)
}

fn games_in(path: &Path, variant: &Variant) -> Result<Vec<Stored>> {
    let (text, headings, mut games) = (read_text_file(path, u64::MAX)?, headings(variant), Vec::new());
    // A last line without its end was cut short.
    let whole = &text[..text.rfind('\n').map_or(0, |end| end + 1)];
    let lines = (1_u64..).zip(whole.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
    for (index, (number, line)) in lines.enumerate() {
        let place = format!("{}, line {number}", path.display());
        match line.split_once(' ').and_then(|(number, rest)| Some((number.parse().ok()?, rest))) {
            // Joined files have a heading each.
            _ if headings.iter().any(|heading| heading == line) => {}
            _ if index == 0 || line.starts_with(FORMAT) => {
                bail!(
                    "{place}: these games were played by other rules, or are of another format; use another --folder"
                )
            }
            Some((number, rest)) => games.push(Stored { number, text: rest.to_owned(), place }),
            None => bail!("{place}: '{}' is no game; delete that line", shortened(line)),
        }
    }
    Ok(games)
}

/// Opens a file to add games to, and keeps other runs out of it. A last line that was cut short is removed.
pub(crate) fn open(path: &Path, variant: &Variant) -> Result<File> {
    let mut file = append_text(path)?;
    ensure!(try_lock(&file, Lock::Exclusive), "another `motley train` is writing to {}", path.display());
    let mut bytes = Vec::new();
    std::io::Read::read_to_end(&mut file, &mut bytes)?;
    let length = bytes.iter().rposition(|byte| b"\r\n".contains(byte)).map_or(0, |end| end + 1);
    // Windows does not shorten a file through a handle that appends.
    File::options().write(true).open(path)?.set_len(length as u64)?;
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

impl Stored {
    /// Plays the game through, by rules that it has to fit.
    pub(crate) fn replay(&self, variant: &Variant) -> Result<Played> {
        read(variant, &self.text).with_context(|| {
            let advice = "delete that line, or use another --folder if the rules have changed";
            format!("{}: game {} is damaged; {advice}", self.place, self.number)
        })
    }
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
