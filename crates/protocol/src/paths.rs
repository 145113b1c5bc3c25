//! Paths in the values of options.
//!
//! XBoard and WinBoard have no way to pass on some characters, such as a comma or a brace. So a path may also be given
//! as `file:` and its bytes, with percent signs as in a URL.

use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

const SCHEME: &str = "file:";
/// What ends a value or a word on its way through XBoard.
const MISREAD: &str = ",{}\"";
const ESCAPED: &AsciiSet = &CONTROLS.add(b',').add(b'{').add(b'}').add(b'"').add(b'%').add(b' ');

/// A path in a form that reaches the engine whole, unless it is not Unicode.
pub fn encode_path(path: &Path) -> Option<String> {
    let text = path.to_str()?;
    // WinBoard reads its command line in the system's code page, which may lack a character.
    let is_misread = |c: char| c.is_control() || MISREAD.contains(c) || cfg!(windows) && !c.is_ascii();
    let is_plain = !text.contains(is_misread) && text.trim() == text && !text.starts_with(SCHEME);
    Some(if is_plain { text.to_owned() } else { format!("{SCHEME}{}", utf8_percent_encode(text, ESCAPED)) })
}

/// The path that a text in either form stands for.
pub fn decode_path(text: &str) -> PathBuf {
    match text.strip_prefix(SCHEME) {
        Some(encoded) => percent_decode_str(encoded).decode_utf8_lossy().into_owned().into(),
        None => text.into(),
    }
}

/// The file that an option names, if it names one.
pub(crate) fn of_option(value: &str) -> Option<PathBuf> {
    Some(value.trim_matches('"')).filter(|path| !["", "<empty>"].contains(path)).map(decode_path)
}
