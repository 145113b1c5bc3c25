//! A tapered linear evaluation, updated as units come and go.
//!
//! Its first guess follows from how each unit moves. A [`Model`] adds what self-play has taught.
//!
//! This crate is an internal part of Motley. Its interface may change in any release.

mod activity;
mod evaluator;
mod guess;
mod model;
mod outlook;
mod pawns;
mod tapered;
mod terms;
mod weights;

pub use evaluator::{Evaluator, Trace};
pub use model::{Model, fingerprint};
pub use outlook::Outlook;
pub use terms::TermName;
pub use weights::Weights;
