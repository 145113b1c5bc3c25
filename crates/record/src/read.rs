//! Reads PGN as people and other programs write it, one game at a time.

use std::io::{self, BufRead, Read};

use crate::{Entry, RecordError, Transcript};

/// The most text in one game, and so in one line.
const LARGEST_GAME: u64 = 4 << 20;
const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "*"];

/// The games of a text. It ends after its first error.
pub struct Reader<R> {
    input: R,
    /// The present line, of which the part from `at` on has not been read.
    text: String,
    at: usize,
    line: u64,
    /// The bytes that the present game may still take.
    room: u64,
    has_failed: bool,
}

enum Token {
    Tag,
    Comment(String),
    Open,
    Close,
    Word(String),
}

impl<R: BufRead> Reader<R> {
    /// Reads from the start of a file.
    pub fn new(input: R) -> Reader<R> {
        Reader { input, text: String::new(), at: 0, line: 0, room: LARGEST_GAME, has_failed: false }
    }

    fn error(&self, reason: impl ToString) -> RecordError {
        RecordError { line: self.line, reason: reason.to_string() }
    }

    fn rest(&self) -> &str {
        &self.text[self.at..]
    }

    /// Returns whether there was another line.
    fn next_line(&mut self) -> Result<bool, RecordError> {
        let mut bytes = Vec::new();
        self.line += 1;
        let read = read_line(self.input.by_ref().take(self.room), &mut bytes);
        self.room -= read.map_err(|error| self.error(error))? as u64;
        if bytes.starts_with(&[0x1f, 0x8b]) {
            return Err(self.error("this is a gzip file; unpack it first"));
        } else if bytes.contains(&0) {
            return Err(self.error("this is not text, or it is UTF-16; save it as UTF-8"));
        } else if self.room == 0 {
            return Err(self.error(format!("a game may take at most {LARGEST_GAME} bytes")));
        }
        // The standard's own character set is Latin-1.
        let latin = |bytes: Vec<u8>| bytes.into_iter().map(char::from).collect();
        self.text = String::from_utf8(bytes).unwrap_or_else(|error| latin(error.into_bytes()));
        self.at = if self.text.starts_with('%') { self.text.len() } else { 0 };
        Ok(!self.text.is_empty())
    }

    /// The next token. A tag is only announced, since it may belong to the next game.
    fn token(&mut self) -> Result<Option<Token>, RecordError> {
        let is_blank = |c: char| c.is_whitespace() || [',', '\u{feff}', '\u{1a}'].contains(&c);
        loop {
            self.at = self.text.len() - self.rest().trim_start_matches(is_blank).len();
            let (token, length) = match self.rest().chars().next() {
                None | Some(';') if self.next_line()? => continue,
                None | Some(';') => return Ok(None),
                Some('[') => (Token::Tag, 0),
                Some('(') => (Token::Open, 1),
                Some(')') => (Token::Close, 1),
                Some('{') => (Token::Comment(self.comment()?), 1),
                Some('*') => (Token::Word("*".to_owned()), 1),
                Some(first) => {
                    let is_end =
                        |c: char| is_blank(c) || "(){;[$*".contains(c) || first == '$' && !c.is_ascii_digit();
                    let tail = &self.rest()[first.len_utf8()..];
                    let length = first.len_utf8() + tail.find(is_end).unwrap_or(tail.len());
                    (Token::Word(self.rest()[..length].to_owned()), length)
                }
            };
            self.at += length;
            return Ok(Some(token));
        }
    }

    /// Reads from an opening brace up to the closing one.
    fn comment(&mut self) -> Result<String, RecordError> {
        let (mut comment, unclosed) = (String::new(), self.error("a comment is never closed"));
        self.at += 1;
        loop {
            if let Some(end) = self.rest().find('}') {
                comment += &self.rest()[..end];
                self.at += end;
                return Ok(comment.trim().to_owned());
            }
            comment.extend([self.rest().trim_end(), " "]);
            if !self.next_line()? {
                return Err(unclosed);
            }
        }
    }

    fn tag(&mut self) -> Result<(String, String), RecordError> {
        let line = self.line;
        let faulty = || RecordError { line, reason: "a tag should look like [Name \"value\"]".to_owned() };
        // Each of a tag's four parts may have a line of its own.
        for _ in 0..3 {
            if self.rest().contains(']') {
                break;
            }
            let start = self.rest().trim_end().to_owned();
            if !self.next_line()? || self.rest().trim_start().starts_with('[') {
                return Err(faulty());
            }
            (self.text, self.at) = (format!("{start} {}", self.rest()), 0);
        }
        let (name, rest) = self.rest()[1..].split_once('"').ok_or_else(faulty)?;
        let (mut value, mut characters) = (String::new(), rest.chars());
        // Some programs do not escape quotes, so only one before the bracket ends the value.
        let after = loop {
            match (characters.next().ok_or_else(faulty)?, characters.as_str()) {
                ('"', rest) if let Some(after) = rest.trim_start().strip_prefix(']') => break after.len(),
                ('\\', rest) if rest.starts_with(['"', '\\']) => value.extend(characters.next()),
                (character, _) => value.push(character),
            }
        };
        let name = name.trim().to_owned();
        self.at = self.text.len() - after;
        Ok((name, value))
    }

    fn game(&mut self) -> Result<Option<Transcript>, RecordError> {
        let (mut game, mut depth, mut has_moves) = (Transcript::default(), 0_u32, false);
        self.room = LARGEST_GAME;
        while let Some(token) = self.token()? {
            if game.line == 0 && !matches!(token, Token::Comment(_)) {
                game.line = self.line;
            }
            match token {
                Token::Tag
                    if has_moves || self.rest().starts_with("[Event ") && game.tag("Event").is_some() =>
                {
                    break;
                }
                Token::Tag => game.tags.push(self.tag()?),
                Token::Open => depth += 1,
                Token::Close => {
                    depth = depth.checked_sub(1).ok_or_else(|| self.error("this ) closes nothing"))?
                }
                _ if depth > 0 => {}
                Token::Comment(text) => game.ending = Some(text),
                Token::Word(word) => {
                    has_moves = true;
                    let word = word.replace('\u{bd}', "1/2");
                    if RESULTS.contains(&word.as_str()) {
                        game.result = Some(word);
                        break;
                    } else if let Some(text) = action_in(&word) {
                        game.actions.push(Entry { text: text.to_owned(), line: self.line });
                        game.ending = None;
                    }
                }
            }
        }
        if depth > 0 {
            return Err(game.error("a side line of this game is never closed"));
        }
        Ok((game.line > 0).then_some(game))
    }
}

/// Reads a line with its end, which is LF, CRLF or CR, and returns its length.
fn read_line(mut input: impl BufRead, bytes: &mut Vec<u8>) -> io::Result<usize> {
    loop {
        let buffer = input.fill_buf()?;
        let end = buffer.iter().position(|&byte| matches!(byte, b'\r' | b'\n'));
        let length = end.map_or(buffer.len(), |end| end + 1);
        bytes.extend_from_slice(&buffer[..length]);
        input.consume(length);
        if end.is_some() || length == 0 {
            break;
        }
    }
    if bytes.ends_with(b"\r") && input.fill_buf()?.starts_with(b"\n") {
        bytes.push(b'\n');
        input.consume(1);
    }
    Ok(bytes.len())
}

/// A word without its move number, unless it is only a number or an annotation.
fn action_in(word: &str) -> Option<&str> {
    let unnumbered = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_number = unnumbered.starts_with(['.', '\u{2026}']) || unnumbered.is_empty() && word != "0000";
    let text = if is_number { unnumbered.trim_start_matches(['.', '\u{2026}']) } else { word };
    let is_annotation = text.starts_with('$') || text == "e.p." || !text.contains(char::is_alphanumeric);
    (!is_annotation || ["--", "@@@@"].contains(&text)).then_some(text)
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<Transcript, RecordError>;

    fn next(&mut self) -> Option<Self::Item> {
        let game = (!self.has_failed).then(|| self.game())?;
        self.has_failed = game.is_err();
        game.transpose()
    }
}
