//! Splits a stream of bytes into lines of text.

use std::io::{self, BufRead};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// The detector favours the encodings of a country, named by its domain. This one stands for Latin-1, which is the
/// character set of the PGN standard.
const WESTERN_EUROPE: &[u8] = b"uk";

fn decode(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(Some(WESTERN_EUROPE), Utf8Detection::Allow).decode(bytes).0.into_owned()
}

/// One line, without its line end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// Its text, or only the start of that if it is too long.
    pub text: String,
    /// Whether it has more bytes than the limit. The rest of it is passed over.
    pub is_too_long: bool,
    /// Whether a line end follows it. Only the last line of the input can lack one.
    pub is_ended: bool,
}

/// The lines of a stream, which may end with LF, CRLF or CR. It never waits for more input than a line needs.
pub struct Lines<R> {
    input: R,
    longest: usize,
    /// Whether the last line ended with CR, so that an LF now belongs to it.
    follows_cr: bool,
    /// Whether the last line was too long, and its end is still to come.
    is_in_long_line: bool,
}

impl<R: BufRead> Lines<R> {
    /// Reads lines of up to `longest` bytes.
    pub fn new(input: R, longest: usize) -> Lines<R> {
        Lines { input, longest, follows_cr: false, is_in_long_line: false }
    }

    /// Reads up to a line end, or until the limit is passed. Returns the bytes, and whether the line has ended.
    fn read_bytes(&mut self) -> io::Result<(Vec<u8>, bool)> {
        let mut bytes = Vec::new();
        while bytes.len() <= self.longest {
            let buffer = match self.input.fill_buf() {
                Ok([]) => break,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                buffer => buffer?,
            };
            let start = usize::from(std::mem::take(&mut self.follows_cr) && buffer[0] == b'\n');
            let end = buffer[start..].iter().position(|byte| b"\r\n".contains(byte)).map(|end| start + end);
            bytes.extend_from_slice(&buffer[start..end.unwrap_or(buffer.len())]);
            self.follows_cr = end.is_some_and(|end| buffer[end] == b'\r');
            let length = end.map_or(buffer.len(), |end| end + 1);
            self.input.consume(length);
            if end.is_some() {
                return Ok((bytes, true));
            }
        }
        Ok((bytes, false))
    }

    fn read_line(&mut self) -> io::Result<Option<Line>> {
        loop {
            let (bytes, is_ended) = self.read_bytes()?;
            let is_too_long = bytes.len() > self.longest;
            if bytes.is_empty() && !is_ended {
                return Ok(None);
            }
            if !std::mem::replace(&mut self.is_in_long_line, is_too_long && !is_ended) {
                let text = decode(&bytes[..bytes.len().min(self.longest)]);
                return Ok(Some(Line { text, is_too_long, is_ended }));
            }
        }
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = io::Result<Line>;

    fn next(&mut self) -> Option<io::Result<Line>> {
        self.read_line().transpose()
    }
}

#[cfg(test)]
mod tests {
    use std::io::BufReader;

    use super::*;

    fn read(bytes: &[u8], buffer: usize) -> Vec<(String, bool)> {
        let lines = Lines::new(BufReader::with_capacity(buffer, bytes), 5).map(Result::unwrap);
        lines.map(|line| (line.text, line.is_too_long)).collect()
    }

    #[test]
    fn line_ends_and_long_lines_do_not_depend_on_how_the_bytes_arrive() {
        let expected = [("a", false), ("", false), ("12345", false), ("12345", true), ("z", false)];
        for buffer in 1..30 {
            let lines = read(b"a\r\n\r12345\n1234567890123456\r\nz", buffer);
            assert_eq!(lines, expected.map(|(text, is_too_long)| (text.to_owned(), is_too_long)));
        }
    }

    #[test]
    fn short_lines_of_latin_1_are_not_taken_for_another_alphabet() {
        for text in ["Réti", "Nuñez", "½-½", "é", "«Ñ»", "Ã", "Þröstur", "N×e5"] {
            let bytes: Vec<u8> = text.chars().map(|letter| letter as u8).collect();
            assert_eq!(Lines::new(&bytes[..], 100).next().unwrap().unwrap().text, text);
        }
    }
}
