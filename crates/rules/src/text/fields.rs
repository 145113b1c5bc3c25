//! The `name=value` fields that follow a FEN where it is not enough.

use std::fmt;

use super::{PositionError, shortened};

/// Fields in the order in which they were added. Each reader takes out its own.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fields(Vec<(String, String)>);

impl Fields {
    pub(crate) fn add(&mut self, name: &str, value: impl ToString) {
        self.0.push((name.to_ascii_lowercase(), value.to_string()));
    }

    /// Removes a field and reads its value. `expected` says what `read` accepts.
    pub(crate) fn take<T>(
        &mut self,
        name: &str,
        expected: &str,
        read: impl FnOnce(&str) -> Option<T>,
    ) -> Result<Option<T>, PositionError> {
        let Some(index) = self.0.iter().position(|(found, _)| found == name) else { return Ok(None) };
        let value = self.0.remove(index).1.to_ascii_lowercase();
        let refusal = || PositionError::new(format!("{name}={} should be {expected}", shortened(&value)));
        read(&value).map(Some).ok_or_else(refusal)
    }

    /// Refuses any field that nobody took.
    pub(crate) fn finish(self) -> Result<(), PositionError> {
        match self.0.first() {
            Some((name, _)) => Err(PositionError::new(format!(
                "the field '{}' is repeated or unknown in this game",
                shortened(name)
            ))),
            None => Ok(()),
        }
    }
}

/// Writes each field with a space before it.
impl fmt::Display for Fields {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(name, value)| write!(out, " {name}={value}"))
    }
}
