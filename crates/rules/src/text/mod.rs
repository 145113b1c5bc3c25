//! Text forms: positions, the spelling of actions, and files as people save them.

mod fields;
mod file;
mod read;
mod rights;
mod write;

pub(crate) use fields::Fields;
pub use file::{TextFileError, read_text_file};
pub(crate) use read::{Setup, read_placement, read_position};
use thiserror::Error;
pub(crate) use write::write_position;

use crate::{Action, Form, Variant};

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
    match action.form() {
        Form::Pass => "0000".to_owned(),
        Form::Roll => format!("roll:{}", action.number()),
        Form::Step | Form::Castle | Form::Capture | Form::EnPassant => {
            let mut text = variant.square_name(action.origin()) + &variant.square_name(action.target());
            text.extend(action.promotion().map(|kind| variant.kind(kind).letter.to_ascii_lowercase()));
            text
        }
    }
}
