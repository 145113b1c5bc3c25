//! The game interface: all that search, evaluation, protocols and the arena know about any game.
//!
//! This crate is an internal part of Motley. Its interface may change in any release.

mod action;
mod attacks;
pub mod endgame;
mod feature;
mod interface;
mod node;
mod outcome;
mod perft;
mod profile;
mod scene;
mod story;
mod symbol;
mod text;

pub use action::{Action, Form};
pub use attacks::{Attacks, Counts, Forces, Threats};
pub use feature::{Feature, FeatureId, FeatureInfo};
pub use interface::{ActionError, Game, Playable, Variant, Veiled, View};
pub use motley_board::{
    Bits, BySide, Grid, Huge, Piece, PieceType, PieceTypes, Side, Square, in_xboard_notation,
};
pub use node::{Actor, Change, Node, Secrecy, Stage, Status};
pub use outcome::{Ending, Outcome, read_result, result_text};
pub use perft::{MAX_PERFT_DEPTH, Perft, PerftTable, Tally};
pub use profile::{About, Assumptions, Castling, Checks, Look, PieceTypeInfo, Profile, Route, Wing};
pub use scene::{Detail, Face, Figure, Note, Place, Scene, Suit, Tucked, board_letter};
pub use story::Story;
pub use symbol::Symbol;
pub use text::{
    PositionError, capitalised, counted, digest, indefinite, is_blank, listed, markdown_text, plain_text,
    shortened, split_operations,
};
