//! Both protocols.

use std::io;
use std::io::{Cursor, Read};

use motley_catalogue::Catalogue;

/// Lines with these words are left out, since they rightly write a file, or take gigabytes or hundreds of threads.
const COSTLY: [&str; 5] = ["save", "hash", "memory", "threads", "cores"];

pub(crate) fn uci(input: &[u8]) -> bool {
    !talk("setoption name Hash value 1", input).contains("info string error")
}

pub(crate) fn xboard(input: &[u8]) -> bool {
    let answers = talk("xboard\nmemory 1", input);
    !answers.lines().any(|line| ["Error", "Illegal", "tellusererror"].iter().any(|it| line.starts_with(it)))
}

fn talk(greeting: &str, input: &[u8]) -> String {
    let is_cheap = |line: &&[u8]| {
        let line = String::from_utf8_lossy(line).to_lowercase();
        !COSTLY.iter().any(|word| line.contains(word))
    };
    let lines: Vec<&[u8]> = input.split(|&byte| byte == b'\n').filter(is_cheap).collect();
    let script = [greeting.as_bytes(), &lines.join(&b'\n'), b"quit\n"].join(&b'\n');
    let mut answers = tempfile::NamedTempFile::new().unwrap();
    let served: io::Result<()> =
        motley_protocol::serve(Catalogue::built_in().clone(), Cursor::new(script), answers.reopen().unwrap());
    let mut text = String::new();
    served.and_then(|()| answers.read_to_string(&mut text)).unwrap();
    text
}
