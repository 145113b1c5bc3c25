//! Reads commands on a thread of their own, so that they arrive while a search runs.

use std::io::{BufReader, Read};
use std::str::FromStr;
use std::sync::mpsc;
use std::sync::mpsc::Sender;
use std::time::Duration;
use std::{io, thread};

use motley_files::{Line, Lines};
use motley_game::shortened;

use crate::dialogue::Event;

/// Room for more than half a million moves.
const LONGEST_LINE: usize = 4 << 20;
/// Reading pauses while the commands that have yet to be obeyed take more bytes than this.
const LARGEST_BACKLOG: usize = 32 << 20;

/// Sends each line that is not blank, and then the end of input.
///
/// The [`size`] of each line must come back through the returned sender, once that line waits no longer.
pub(crate) fn forward(input: impl Read + Send + 'static, events: Sender<Event>) -> io::Result<Sender<usize>> {
    let (receipts, freed) = mpsc::channel::<usize>();
    let read = move || {
        let mut backlog = 0_usize;
        for line in Lines::new(BufReader::new(input), LONGEST_LINE).map_while(Result::ok).map(command) {
            if line.as_ref().is_ok_and(String::is_empty) {
                continue;
            }
            backlog = backlog + size(&line) - freed.try_iter().sum::<usize>();
            if events.send(Event::Line(line)).is_err() {
                return;
            }
            while backlog > LARGEST_BACKLOG {
                let Ok(bytes) = freed.recv() else { return };
                backlog -= bytes;
            }
        }
        events.send(Event::EndOfInput).ok();
    };
    thread::Builder::new().name("input".to_owned()).spawn(read).map(|_| receipts)
}

/// About the bytes that a line takes while it waits.
pub(crate) fn size(line: &Result<String, Overlong>) -> usize {
    const PER_LINE: usize = 100;
    PER_LINE + line.as_ref().map_or(0, String::len)
}

/// A line that is too long to be read.
#[derive(Debug)]
pub(crate) struct Overlong {
    /// Its first word.
    pub(crate) command: String,
    pub(crate) reason: String,
}

fn command(line: Line) -> Result<String, Overlong> {
    let text = line.text.trim();
    if line.is_too_long {
        let reason = format!("the command is longer than the limit of {LONGEST_LINE} bytes");
        return Err(Overlong { command: shortened(first_word(text).0).to_lowercase(), reason });
    }
    log::debug!("< {text}");
    Ok(text.to_owned())
}

/// The first word of `text`, and what follows it.
pub(crate) fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// The text before and after the first word that equals `keyword`, in any letter case.
pub(crate) fn split_at_word<'a>(text: &'a str, keyword: &str) -> (&'a str, &'a str) {
    let mut rest = text;
    while !rest.is_empty() {
        let (word, after) = first_word(rest);
        if word.eq_ignore_ascii_case(keyword) {
            return (text[..text.len() - rest.len()].trim(), after);
        }
        rest = after;
    }
    (text, "")
}

/// Reads the number that follows `name` in a command.
pub(crate) fn number<T: FromStr>(name: &str, word: &str) -> Result<T, String> {
    word.parse().map_err(|_| match word {
        "" => format!("{name} needs a number"),
        _ => format!("'{}' is not a possible value of {name}", shortened(word)),
    })
}

/// Reads a time in pieces of so many `seconds`. A clock that has run out shows a negative time, which means none.
pub(crate) fn duration(name: &str, word: &str, seconds: f64) -> Result<Duration, String> {
    const LONGEST: f64 = 1e9;
    let time: f64 = number(name, word)?;
    Duration::try_from_secs_f64((time * seconds).clamp(0.0, LONGEST))
        .map_err(|_| format!("{name} needs a number"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reading_goes_no_further_while_too_much_waits() {
        let (sender, events) = mpsc::channel();
        let flood = ("a".repeat(1 << 20) + "\n").repeat(40);
        drop(forward(io::Cursor::new(flood), sender).unwrap());
        assert_eq!(events.iter().count(), LARGEST_BACKLOG >> 20);
    }
}
