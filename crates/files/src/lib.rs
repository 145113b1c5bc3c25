//! Reading text as people save it, and writing files so that an interruption damages nothing.
//!
//! Every byte that Motley reads as text, from a file, a pipe or another engine, is decoded by [`Lines`].
//!
//! This crate is an internal part of Motley. Its interface may change in any release.

mod lines;
mod read;
mod write;

pub use lines::{Line, Lines};
pub use read::{TextFile, read_text_file};
pub use write::{Lock, append_text, check_writable, try_lock, write_whole};

/// The same error, with the name of its file before it.
fn named(path: &std::path::Path, error: &std::io::Error) -> std::io::Error {
    std::io::Error::new(error.kind(), format!("{}: {error}", path.display()))
}
