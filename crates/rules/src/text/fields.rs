//! The `name=value` fields that follow a FEN where it is not enough.

use std::fmt;

use motley_board::{Bits, Grid};

use super::{PositionError, shortened};

const OWED: &str = "owed";

/// Fields in the order in which they were added. Each reader takes out its own.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fields(Vec<(String, String)>);

impl Fields {
    /// Adds a field, unless its value is empty.
    pub(crate) fn add(&mut self, name: &str, value: String) {
        self.0.extend((!value.is_empty()).then(|| (name.to_ascii_lowercase(), value)));
    }

    /// Adds items with commas between them.
    pub(crate) fn add_list<T: ToString>(&mut self, name: &str, items: impl IntoIterator<Item = T>) {
        self.add(name, items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(","));
    }

    pub(crate) fn add_squares<B: Bits>(&mut self, name: &str, grid: Grid, squares: B) {
        self.add_list(name, squares.into_iter().map(|square| grid.name(square)));
    }

    /// Adds that something is owed, if it is.
    pub(crate) fn add_flag(&mut self, name: &str, is_owed: bool) {
        self.add_list(name, is_owed.then_some(OWED));
    }

    /// Removes a field and reads its value. `expected` says what `read` accepts.
    pub(crate) fn take<T>(
        &mut self,
        name: &str,
        expected: &str,
        read: impl FnOnce(&str) -> Option<T>,
    ) -> Result<Option<T>, PositionError> {
        let Some(index) = self.0.iter().position(|(found, _)| found == name) else { return Ok(None) };
        let value = self.0.remove(index).1;
        let refusal = || PositionError::new(format!("{name}={} should be {expected}", shortened(&value)));
        read(&value).map(Some).ok_or_else(refusal)
    }

    /// The same for a list, whose items `read` takes one by one.
    pub(crate) fn take_each(
        &mut self,
        name: &str,
        expected: &str,
        read: impl FnMut(&str) -> Option<()>,
    ) -> Result<(), PositionError> {
        self.take(name, expected, |text| text.split(',').try_for_each(read)).map(drop)
    }

    pub(crate) fn take_squares<B: Bits>(
        &mut self,
        name: &str,
        expected: &str,
        grid: Grid,
        allowed: B,
    ) -> Result<B, PositionError> {
        let square = |name: &str| grid.named(name).filter(|&square| allowed.contains(square));
        Ok(self.take(name, expected, |text| text.split(',').map(square).collect())?.unwrap_or_default())
    }

    pub(crate) fn take_flag(&mut self, name: &str) -> Result<bool, PositionError> {
        Ok(self.take(name, OWED, |text| text.eq_ignore_ascii_case(OWED).then_some(()))?.is_some())
    }

    /// The fields as a scene's notes.
    pub(crate) fn notes(self) -> Vec<(String, String)> {
        self.0.into_iter().map(|(name, value)| (name.replace('-', " "), value.replace(',', ", "))).collect()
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
