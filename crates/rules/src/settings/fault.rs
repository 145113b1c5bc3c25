//! What is wrong with a definition.

use std::fmt;

/// A key of a definition, such as `pieces.n.moves`, and why it is refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub key: String,
    pub reason: String,
}

impl Fault {
    pub fn new(key: impl Into<String>, reason: impl ToString) -> Fault {
        Fault { key: key.into(), reason: reason.to_string() }
    }

    /// The same fault, seen from the table that holds `parent`.
    pub fn under(self, parent: &str) -> Fault {
        let dot = if self.key.is_empty() || self.key.starts_with('[') { "" } else { "." };
        Fault { key: format!("{parent}{dot}{}", self.key), ..self }
    }

    /// Reads each item of a list, and blames its place for a fault.
    pub fn in_list<S, T>(items: &[S], read: impl Fn(&S) -> Result<T, Fault>) -> Result<Vec<T>, Fault> {
        items
            .iter()
            .enumerate()
            .map(|(index, item)| read(item).map_err(|fault| fault.under(&format!("[{index}]"))))
            .collect()
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}: {}", self.key, self.reason)
    }
}
