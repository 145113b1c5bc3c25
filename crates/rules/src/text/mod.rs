//! Text forms: positions, and the spelling of actions.

mod digest;
mod fields;
mod letters;
mod read;
mod rights;
mod typography;
mod write;

pub use self::digest::digest;
pub(crate) use fields::Fields;
pub use read::split_operations;
pub(crate) use read::{Setup, read_placement, read_position};
use thiserror::Error;
pub use typography::{is_blank, plain_text};
pub(crate) use write::write_position;

use crate::{Action, Form, Kind, Variant};

/// Why a text is not a position of its game.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("{0}")]
pub struct PositionError(String);

impl PositionError {
    pub(crate) fn new(reason: impl Into<String>) -> PositionError {
        PositionError(reason.into())
    }
}

/// A user's text, cut to a length that suits a message and stripped of control characters.
pub fn shortened(text: &str) -> String {
    const LONGEST: usize = 40;
    let mut short: String =
        text.chars().take(LONGEST).map(|c| if c.is_control() { '?' } else { c }).collect();
    if text.chars().nth(LONGEST).is_some() {
        short += "...";
    }
    short
}

/// The spelling of an action, with castling as the king taking its rook.
pub(crate) fn spell(variant: &Variant, action: Action) -> String {
    let (origin, target) = (variant.square_name(action.origin()), variant.square_name(action.target()));
    let letter = |kind: Kind| variant.kind(kind).spelled.to_ascii_lowercase();
    let promotion: String = action.promotion().map(letter).into_iter().collect();
    match action.form() {
        Form::Pass => "0000".to_owned(),
        Form::Roll => format!("roll:{}", action.number()),
        Form::Drop => format!("{}@{target}", variant.kind(action.mover()).spelled),
        Form::Mark => format!("@{target}"),
        Form::Swap => format!("{origin}~{target}{promotion}"),
        Form::Change => format!("{target}={promotion}"),
        Form::Shot => format!("{origin}x{target}"),
        Form::Enter => format!("{origin}{target}{promotion}:enter"),
        Form::Step
        | Form::Castle
        | Form::Shift
        | Form::Strike
        | Form::Capture
        | Form::EnPassant
        | Form::Butt => {
            format!("{origin}{target}{promotion}")
        }
    }
}
