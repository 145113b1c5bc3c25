//! Definitions: games as data, and how they become rule masks and mechanics.

mod armies;
mod compile;
mod context;
mod conventions;
mod fault;
mod region;
mod units;

pub(crate) use armies::{Army, pairing};
pub(crate) use compile::compile;
pub(crate) use context::Context;
pub(crate) use fault::Fault;
use indexmap::IndexMap;
use serde::de::{DeserializeOwned, IntoDeserializer};
use serde::{Deserialize, Deserializer};
use toml::{Table, Value};

use crate::dead::Deadness;
use crate::mechanics;

/// One game, after what it extends has been merged in.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Definition {
    /// Files by ranks: `8x8`.
    board: String,
    /// The starting position's text.
    start: String,
    /// The kinds of unit, by letter.
    pieces: IndexMap<String, Piece>,
    castling: Option<Castling>,
    #[serde(default, deserialize_with = "any_case")]
    check: Check,
    #[serde(default)]
    goal: Goal,
    #[serde(default, deserialize_with = "any_case")]
    dead_material: Deadness,
    #[serde(default)]
    mechanics: mechanics::Settings,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Piece {
    name: String,
    /// Betza notation.
    moves: String,
    #[serde(default)]
    royal: bool,
    /// A pawn's advances reset the fifty-move count, and nothing promotes to it unless it is named.
    #[serde(default)]
    pawn: bool,
    double_step: Option<DoubleStep>,
    #[serde(default)]
    en_passant: bool,
    #[serde(default)]
    promotion: Vec<Promotion>,
    #[serde(default)]
    promotes_to_lost: bool,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct DoubleStep {
    /// A region.
    from: String,
    /// The directions, as one-square moves in Betza notation.
    along: String,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Promotion {
    /// A region.
    on: String,
    /// Letters. Without them, every kind that is neither royal nor a pawn.
    to: Option<String>,
    #[serde(default)]
    optional: bool,
    #[serde(default, deserialize_with = "any_case")]
    by: Arrival,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "kebab-case")]
enum Arrival {
    #[default]
    Any,
    Step,
    Capture,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Castling {
    /// The letters of the kinds with which a king castles.
    with: String,
    /// Toward the a-file.
    long: Wing,
    short: Wing,
    /// Where White's wings differ from those.
    #[serde(default)]
    white: Wings,
    #[serde(default)]
    black: Wings,
    #[serde(default)]
    shuffled: bool,
    #[serde(default)]
    king_to_rook: bool,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Wings {
    long: Option<Wing>,
    short: Option<Wing>,
}

/// The files on which king and rook start and end, as two letters each: `eg`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Wing {
    king: String,
    rook: String,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "kebab-case")]
enum Check {
    /// A king may not be left attacked.
    #[default]
    Always,
    None,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Goal {
    /// Letters. A player wins by capturing the opponent's last unit of these kinds.
    #[serde(default)]
    capture: String,
}

/// Reads a keyword in any letter case.
pub(crate) fn any_case<'de, D: Deserializer<'de>, T: Deserialize<'de>>(input: D) -> Result<T, D::Error> {
    T::deserialize(String::deserialize(input)?.to_lowercase().into_deserializer())
}

/// Gives a table its type, or names the key at fault.
pub(crate) fn typed<T: DeserializeOwned>(table: Table) -> Result<T, Fault> {
    serde_path_to_error::deserialize(Value::Table(table)).map_err(|error| {
        Fault::new(error.path().to_string().trim_start_matches('.'), error.inner().message())
    })
}

/// Lays `changes` over `base`. Tables merge key by key, and `false` takes a key away.
pub(crate) fn merge(base: &mut Table, changes: &Table) {
    for (key, change) in changes {
        match (change, base.get_mut(key)) {
            (Value::Boolean(false), _) => drop(base.remove(key)),
            (Value::Table(changes), Some(Value::Table(inner))) => merge(inner, changes),
            (Value::Table(changes), _) => {
                let mut inner = Table::new();
                merge(&mut inner, changes);
                base.insert(key.clone(), Value::Table(inner));
            }
            _ => drop(base.insert(key.clone(), change.clone())),
        }
    }
}

/// The same value with every key in lower case.
pub(crate) fn lower_keys(value: Value) -> Value {
    match value {
        Value::Table(table) => Value::Table(
            table.into_iter().map(|(key, value)| (key.to_lowercase(), lower_keys(value))).collect(),
        ),
        Value::Array(items) => Value::Array(items.into_iter().map(lower_keys).collect()),
        other => other,
    }
}
