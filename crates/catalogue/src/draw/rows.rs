//! The rows from which chance draws, and the rules that each draw makes.

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};

use indexmap::IndexMap;
use motley_game::{About, Variant};
use motley_rules::settings::Fault;
use toml::{Table, Value};

use crate::definition;

/// So many compiled draws are kept, since an interface sends a game anew for every move.
const KEPT: usize = 16;

/// The place of the entry drawn from each row so far.
pub(super) type Picks = Vec<usize>;

pub(super) struct Rows {
    /// By name, each with its entries by name. An entry holds what it changes in `rules`.
    rows: IndexMap<String, IndexMap<String, Table>>,
    rules: Table,
    about: About,
    /// The latest first.
    compiled: Mutex<VecDeque<(Picks, Variant)>>,
}

impl Rows {
    pub(super) fn new(about: About, rules: Table, rows: Table) -> Result<Rows, Fault> {
        Ok(Rows { rows: definition::typed(rows)?, rules, about, compiled: Mutex::default() })
    }

    pub(super) fn count(&self) -> usize {
        self.rows.len()
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.rows.keys().map(String::as_str)
    }

    /// The names of a row's entries. Past the last row there are none.
    pub(super) fn entries(&self, row: usize) -> impl Iterator<Item = &str> {
        self.rows.get_index(row).into_iter().flat_map(|(_, entries)| entries.keys().map(String::as_str))
    }

    /// The name of each row that has been drawn from, and that of its entry.
    pub(super) fn drawn<'a>(&'a self, picks: &'a [usize]) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.names().zip(picks.iter().enumerate().filter_map(|(row, &pick)| self.entries(row).nth(pick)))
    }

    /// The game with these entries.
    pub(super) fn variant(&self, picks: &[usize]) -> Result<Variant, Fault> {
        let kept = || self.compiled.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, variant)) = kept().iter().find(|(other, _)| other == picks) {
            return Ok(variant.clone());
        }
        let variant = definition::compile(self.about.clone(), &self.patched(picks))?;
        let mut kept = kept();
        kept.truncate(KEPT - 1);
        kept.push_front((picks.to_vec(), variant.clone()));
        Ok(variant)
    }

    /// Each entry is laid over the rules in turn, but what they ask of mechanics adds up.
    fn patched(&self, picks: &[usize]) -> Table {
        let (mut rules, mut mechanics) = (self.rules.clone(), Table::new());
        for (entries, &pick) in self.rows.values().zip(picks) {
            let mut changes = entries[pick].clone();
            join(&mut mechanics, changes.remove("mechanics").map(|asked| ("mechanics".to_owned(), asked)));
            definition::merge(&mut rules, &changes);
        }
        definition::merge(&mut rules, &mechanics);
        rules
    }
}

/// Adds settings to a table. Where a key has two different values, their letters or their lists are joined.
fn join(table: &mut Table, more: impl IntoIterator<Item = (String, Value)>) {
    for (key, value) in more {
        match (table.get_mut(&key), value) {
            (Some(old), new) if *old == new => {}
            (Some(Value::Table(old)), Value::Table(new)) => join(old, new),
            (Some(Value::Array(old)), Value::Array(new)) => old.extend(new),
            (Some(Value::String(old)), Value::String(new)) => old.push_str(&new),
            (_, new) => drop(table.insert(key, new)),
        }
    }
}
