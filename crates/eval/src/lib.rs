//! A tapered linear evaluation, updated as units come and go, whose weights follow from how each unit moves.
//!
//! This crate is an internal part of Motley. Its interface may change in any release.

mod activity;
mod evaluator;
mod pawns;
mod tapered;
mod weights;

pub use evaluator::Evaluator;
pub use weights::Weights;
