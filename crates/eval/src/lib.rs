//! A tapered linear evaluation with a network on top, both updated as pieces come and go.
//!
//! Its first guess follows from how each piece moves. A [`Model`] adds what self-play has taught.
//!
//! This crate is an internal part of Motley. Its interface may change in any release.

mod activity;
mod ending;
mod evaluator;
mod guess;
mod model;
pub mod network;
mod pawns;
mod shipped;
mod sums;
mod tapered;
mod terms;
mod theory;
mod wdl_model;
mod weights;

pub use evaluator::{Evaluator, Trace};
pub use model::{Model, fingerprint};
pub use terms::{TermName, is_typical};
pub use wdl_model::WdlModel;
pub use weights::Weights;
