//! Learns a game's weights from its own self-play, and keeps them only if they win games.
//!
//! This crate is an internal part of Motley. Its interface may change in any release.

mod census;
mod data;
mod fit;
mod packed;
mod play;
mod rounds;
mod samples;
mod spool;
mod targets;

pub use census::{Census, Figure};
pub use fit::Neurons;
pub use rounds::{Fitted, Training, Verdict};
