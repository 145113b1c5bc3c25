//! Reads text files.

use std::io::{self, BufReader, Read};
use std::path::Path;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::{Line, Lines, named};

const NOT_TEXT: &str = "this is not text; unpack it first if it is compressed, as by gzip or zip, or save it as UTF-8 \
    if it is UTF-16 without a byte order mark";
/// Old DOS editors end a file with this.
const CTRL_Z: char = '\u{1a}';

/// The lines of a file. Unlike a live stream it may be UTF-16, and it is refused if it is not text.
pub struct TextFile<R>(Lines<BufReader<DecodeReaderBytes<R, Vec<u8>>>>);

impl<R: Read> TextFile<R> {
    /// Reads lines of up to `longest` bytes.
    pub fn new(file: R, longest: usize) -> TextFile<R> {
        let transcoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(file);
        TextFile(Lines::new(BufReader::new(transcoded), longest))
    }
}

impl<R: Read> Iterator for TextFile<R> {
    type Item = io::Result<Line>;

    fn next(&mut self) -> Option<io::Result<Line>> {
        Some(self.0.next()?.and_then(|mut line| {
            line.text.truncate(line.text.trim_end_matches(CTRL_Z).len());
            if line.text.contains('\0') { Err(io::Error::other(NOT_TEXT)) } else { Ok(line) }
        }))
    }
}

/// The text of a file of at most `limit` bytes, with `\n` for each line end. An error names the file.
pub fn read_text_file(path: &Path, limit: u64) -> io::Result<String> {
    let read = || {
        let too_large = || io::Error::other(format!("the file is larger than the limit of {limit} bytes"));
        let file = std::fs::File::open(path)?;
        if file.metadata()?.len() > limit {
            return Err(too_large());
        }
        // A pipe does not tell its size beforehand.
        let (mut file, mut text) = (file.take(limit.saturating_add(1)), String::new());
        for line in TextFile::new(&mut file, usize::MAX) {
            let line = line?;
            text.extend([line.text.as_str(), if line.is_ended { "\n" } else { "" }]);
        }
        if file.limit() == 0 { Err(too_large()) } else { Ok(text) }
    };
    read().map_err(|error| named(path, &error))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> io::Result<String> {
        let file = tempfile::NamedTempFile::new()?;
        std::fs::write(&file, bytes)?;
        read_text_file(file.path(), 12)
    }

    #[test]
    fn every_usual_encoding_gives_the_same_text() {
        let saved: [&[u8]; 5] = [
            "é\nb".as_bytes(),
            b"\xef\xbb\xbf\xc3\xa9\r\nb",
            b"\xe9\rb\x1a",
            b"\xff\xfe\xe9\0\r\0\n\0b\0",
            b"\xfe\xff\0\xe9\0\n\0b",
        ];
        for bytes in saved {
            assert_eq!(read(bytes).unwrap(), "é\nb");
        }
    }

    #[test]
    fn files_that_are_not_text_or_too_large_are_refused() {
        for (bytes, cause) in [
            (&b"\x1f\x8b\x08\0"[..], "gzip"),
            (b"\x7fELF\x02\x01\0", "not text"),
            (b"1234567890123", "12 bytes"),
        ] {
            assert!(read(bytes).unwrap_err().to_string().contains(cause));
        }
    }
}
