//! Files of self-play games. After a heading, each line is a game: its number, White's half points, and its actions,
//! each with White's score after a slash if it was searched.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use motley_eval::fingerprint;
use motley_rules::Variant;

use crate::play::Played;

const FORMAT: &str = "motley-games 1";
const EXTENSION: &str = "games";

fn heading(variant: &Variant) -> String {
    format!("{FORMAT} {} {:016x}", variant.name(), fingerprint(variant))
}

/// The file that one shard of one round writes.
pub(crate) fn path(folder: &Path, variant: &Variant, round: u32, shard: impl std::fmt::Display) -> PathBuf {
    folder.join(format!("{}.{round}.{shard}.{EXTENSION}", variant.name()))
}

/// The whole lines of all files of a round, each game once, by its number.
pub(crate) fn lines(folder: &Path, variant: &Variant, round: u32) -> Result<Vec<(u64, String)>> {
    let (prefix, heading, mut games) = (format!("{}.{round}.", variant.name()), heading(variant), Vec::new());
    for entry in fs::read_dir(folder).with_context(|| folder.display().to_string())? {
        let (name, path) = entry.map(|entry| (entry.file_name(), entry.path()))?;
        if !name.to_str().is_some_and(|name| name.starts_with(&prefix) && name.ends_with(EXTENSION)) {
            continue;
        }
        let text = motley_files::read_text_file(&path, u64::MAX)?;
        let mut lines = whole(&text).lines().map(str::trim).filter(|line| !line.is_empty());
        let is_ours = lines.next().is_none_or(|first| first == heading);
        ensure!(
            is_ours,
            "{} is not of this format, or holds games by other rules; use another folder",
            path.display()
        );
        for line in lines {
            let game =
                line.split_once(' ').and_then(|(number, rest)| Some((number.parse().ok()?, rest.to_owned())));
            games.push(game.with_context(|| format!("{} is damaged", path.display()))?);
        }
    }
    games.sort();
    games.dedup_by_key(|(number, _)| *number);
    Ok(games)
}

/// A text without a last line that was cut short.
fn whole(text: &str) -> &str {
    &text[..text.rfind('\n').map_or(0, |end| end + 1)]
}

/// Opens a file to add games to.
pub(crate) fn open(path: &Path, variant: &Variant) -> Result<File> {
    let length = whole(&fs::read_to_string(path).unwrap_or_default()).len() as u64;
    File::options().create(true).truncate(false).write(true).open(path)?.set_len(length)?;
    let mut file = File::options().append(true).open(path)?;
    if length == 0 {
        writeln!(file, "{}", heading(variant))?;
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

/// Reads a line, without its number.
pub(crate) fn read(variant: &Variant, line: &str) -> Result<Played> {
    let (mut game, mut words, mut actions) = (variant.start(), line.split_whitespace(), Vec::new());
    let half_points =
        words.next().and_then(|word| word.parse().ok()).filter(|&it| it <= 2).context("it has no result")?;
    for word in words {
        let (text, score) = word.split_once('/').map_or((word, None), |(text, score)| (text, Some(score)));
        actions.push((game.play(text)?, score.map(str::parse).transpose()?));
    }
    Ok(Played { actions, half_points })
}
