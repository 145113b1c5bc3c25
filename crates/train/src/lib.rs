//! Learns a game's weights from its own self-play, and keeps them only if they win games.
//!
//! This crate is an internal part of Motley. Its interface may change in any release.

mod data;
mod fit;
mod play;
mod rounds;
mod samples;

pub use rounds::{Round, Training};
