//! What is wrong with a definition.

use std::fmt;

/// A key of a definition, such as `pieces.n.moves`, and why it is refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fault {
    pub(crate) key: String,
    pub(crate) reason: String,
}

impl Fault {
    pub(crate) fn new(key: impl Into<String>, reason: impl ToString) -> Fault {
        Fault { key: key.into(), reason: reason.to_string() }
    }

    /// The same fault, seen from the table that holds `parent`.
    pub(crate) fn under(self, parent: &str) -> Fault {
        let key = if self.key.is_empty() { parent.to_owned() } else { format!("{parent}.{}", self.key) };
        Fault { key, ..self }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}: {}", self.key, self.reason)
    }
}
