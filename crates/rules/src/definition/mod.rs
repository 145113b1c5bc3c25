//! Definitions: games as data, and how they become rule masks and mechanics.

mod armies;
mod boards;
mod castling;
mod compile;
mod context;
mod conventions;
mod fault;
mod masks;
mod region;
mod secrets;
mod units;

pub(crate) use armies::{Army, pairing};
pub(crate) use compile::compile;
pub(crate) use context::Context;
pub(crate) use fault::Fault;
use indexmap::IndexMap;
use motley_board::Side;
use serde::de::{DeserializeOwned, IntoDeserializer};
use serde::{Deserialize, Deserializer};
use toml::{Table, Value};

use crate::dead::Deadness;
use crate::masks::Stalemate;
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
    stalemate: Stalemate,
    /// The region in which a unit other than a king neither captures nor is captured.
    shelter: Option<String>,
    #[serde(default, deserialize_with = "any_case")]
    dead_material: Deadness,
    #[serde(default)]
    mechanics: mechanics::Settings,
    secrets: Option<secrets::Settings>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Piece {
    name: Option<String>,
    /// The letter by which actions name it, if that is not its own.
    spelled: Option<char>,
    /// Betza notation.
    moves: String,
    /// Where it moves otherwise. The last zone that names a square counts.
    #[serde(default)]
    zones: Vec<Zone>,
    /// The letters of what it may capture, each group perhaps followed by `on` and a region. Without them, anything.
    takes: Option<Vec<String>>,
    least_capture_range: Option<u8>,
    #[serde(default, deserialize_with = "any_case")]
    irreversible: Irreversible,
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
struct Zone {
    /// A region.
    on: String,
    moves: String,
}

/// Which of a pawn's steps restart the fifty-move count.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "kebab-case")]
enum Irreversible {
    /// Those that it can never undo.
    #[default]
    Derived,
    /// Those that gain a rank.
    Advances,
    None,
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
    /// Counted from each side's own end. Without it, the first.
    rank: Option<u8>,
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
    /// A side's only king may not be left attacked.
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
    reach: Option<Race>,
}

/// A player wins by bringing a unit of some kinds to a region.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Race {
    with: String,
    on: String,
}

/// A side, as a definition names it.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Player {
    White,
    Black,
}

impl From<Player> for Side {
    fn from(player: Player) -> Side {
        Side::BOTH[player as usize]
    }
}

/// Reads a keyword in any letter case.
pub(crate) fn any_case<'de, D: Deserializer<'de>, T: Deserialize<'de>>(input: D) -> Result<T, D::Error> {
    T::deserialize(String::deserialize(input)?.to_lowercase().into_deserializer())
}

/// The same for a list of keywords.
pub(crate) fn each_in_any_case<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    input: D,
) -> Result<Vec<T>, D::Error> {
    Vec::<String>::deserialize(input)?.into_iter().map(|word| any_case(word.into_deserializer())).collect()
}

/// Gives a table its type, or names the key at fault.
pub(crate) fn typed<T: DeserializeOwned>(table: Table) -> Result<T, Fault> {
    serde_path_to_error::deserialize(Value::Table(table)).map_err(|error| {
        Fault::new(error.path().to_string().trim_start_matches('.'), error.inner().message())
    })
}

/// Keys that are often taken away, which is no fault even if the game has none.
const REMOVABLE: [&str; 3] = ["castling", "double-step", "promotion"];

/// Lays `changes` over `base`. Tables merge key by key, and `false` takes a key away.
pub(crate) fn merge(base: &mut Table, changes: &Table) {
    for (key, change) in changes {
        match (change, base.get_mut(key)) {
            (Value::Boolean(false), None) if REMOVABLE.contains(&key.as_str()) => {}
            // Any other key with nothing to take away stays, so that a misspelling is noticed.
            (Value::Boolean(false), Some(_)) => drop(base.remove(key)),
            (Value::Table(changes), Some(Value::Table(inner))) => merge(inner, changes),

            _ => drop(base.insert(key.clone(), change.clone())),
        }
    }
}

/// The same value with every key in lower case. Its texts can be written into any line of a protocol.
pub(crate) fn normalised(value: Value) -> Result<Value, Fault> {
    let is_unfit = |text: &str| text.chars().any(char::is_control);
    match value {
        Value::Table(table) => {
            let mut lowered = Table::new();
            for (key, value) in table {
                let (key, shown) = (key.to_lowercase(), crate::shortened(&key).to_lowercase());
                let value = normalised(value).map_err(|fault| fault.under(&shown))?;
                if is_unfit(&key) {
                    return Err(Fault::new(shown, "a key has no control characters"));
                }
                insert_once(&mut lowered, key, value)?;
            }
            Ok(Value::Table(lowered))
        }
        Value::Array(items) => Fault::in_list(&items, |item| normalised(item.clone())).map(Value::Array),
        Value::String(text) if is_unfit(text.trim()) => {
            Err(Fault::new("", "a text is one line, with no control characters"))
        }
        Value::String(text) => Ok(text.trim().into()),
        other => Ok(other),
    }
}

/// Tables whose names differ only in letter case are one table, unless the names are the letters of two pieces.
fn insert_once(table: &mut Table, key: String, value: Value) -> Result<(), Fault> {
    match (table.get_mut(&key), value) {
        (None, value) => drop(table.insert(key, value)),
        (Some(Value::Table(old)), Value::Table(new)) if key.len() > 1 => {
            new.into_iter()
                .try_for_each(|(name, value)| insert_once(old, name, value))
                .map_err(|fault| fault.under(&key))?;
        }
        _ => return Err(Fault::new(key, "a key stands once, in whatever letter case")),
    }
    Ok(())
}
