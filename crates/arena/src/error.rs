//! Why a match cannot be played, or cannot go on.

use thiserror::Error;

/// A fault that ends the match. An engine's misbehaviour is none: it only forfeits a game.
#[derive(Debug, Error)]
pub enum ArenaError {
    /// A flag's settings are faulty.
    #[error("{flag}: {reason}")]
    Setting {
        /// The flag.
        flag: &'static str,
        /// What is wrong.
        reason: String,
    },
    /// An engine cannot be started, or cannot do what the match asks of it.
    #[error("engine '{name}' {reason}")]
    Engine {
        /// The engine's name in the match.
        name: String,
        /// What is wrong, as the rest of a sentence.
        reason: String,
    },
    /// The openings cannot be used.
    #[error("{0}")]
    Openings(String),
    /// A file cannot be read or written. The error names it.
    #[error(transparent)]
    File(#[from] std::io::Error),
    /// The file of games cannot be used.
    #[error("{path}: {reason}")]
    Record {
        /// The file.
        path: String,
        /// What is wrong.
        reason: String,
    },
}

/// Another program's text, made fit for a message: short, and on one line.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 80;
    let start: String = text.chars().take(LONGEST).map(|c| if c.is_control() { '?' } else { c }).collect();
    if text.chars().nth(LONGEST).is_some() { start + "..." } else { start }
}
