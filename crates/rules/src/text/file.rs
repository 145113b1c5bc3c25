//! Reads text files as people save them.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use thiserror::Error;

/// Why a file cannot be read as text.
#[derive(Debug, Error)]
#[error("{path}: {reason}")]
pub struct TextFileError {
    path: String,
    reason: String,
}

/// The text of a file of at most `limit` bytes, with `\n` line ends and no byte order mark.
///
/// It may be UTF-8, UTF-16 with a byte order mark, or Latin-1.
pub fn read_text_file(path: &Path, limit: u64) -> Result<String, TextFileError> {
    match File::open(path) {
        Ok(file) => read_text(file, path, limit),
        Err(error) => Err(TextFileError { path: path.display().to_string(), reason: error.to_string() }),
    }
}

/// The same for a file that is open already. A pipe cannot be opened twice.
pub fn read_text(file: impl Read, path: &Path, limit: u64) -> Result<String, TextFileError> {
    let fault = |reason: String| TextFileError { path: path.display().to_string(), reason };
    let mut bytes = Vec::new();
    let read = file.take(limit + 1).read_to_end(&mut bytes);
    if read.map_err(|error| fault(error.to_string()))? as u64 > limit {
        return Err(fault(format!("the file is larger than the limit of {limit} bytes")));
    }
    decode(&bytes).map_err(|reason| fault(reason.to_owned()))
}

fn decode(bytes: &[u8]) -> Result<String, &'static str> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16(&units).map_err(|_| "the file is damaged UTF-16")
    };
    let text = match bytes {
        [0x1f, 0x8b, ..] => return Err("the file is compressed with gzip, not text; unpack it first"),
        [b'P', b'K', 3, 4, ..] => return Err("the file is a zip archive, not text; unpack it first"),
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes)?,
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes)?,
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => str::from_utf8(rest)
            .map_or_else(|_| rest.iter().copied().map(char::from).collect(), str::to_owned),
    };
    // Old DOS editors end a file with Ctrl-Z.
    let text = text.trim_end_matches('\u{1a}');
    if text.bytes().any(|byte| byte < b' ' && !byte.is_ascii_whitespace()) {
        return Err("the file is not text");
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn every_usual_encoding_gives_the_same_text() {
        let saved: [&[u8]; 5] = [
            "é\nb".as_bytes(),
            b"\xef\xbb\xbf\xc3\xa9\r\nb",
            b"\xe9\rb",
            b"\xff\xfe\xe9\0\r\0\n\0b\0",
            b"\xfe\xff\0\xe9\0\n\0b",
        ];
        for bytes in saved {
            assert_eq!(decode(bytes).unwrap(), "é\nb");
        }
    }

    #[test]
    fn files_that_are_not_text_are_refused() {
        assert!(decode(b"\x1f\x8b\x08\0").unwrap_err().contains("gzip"));
        assert!(decode(b"\x7fELF\x02\x01\0").unwrap_err().contains("not text"));
    }
}
