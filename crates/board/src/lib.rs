//! Squares, bitboards, attack tables, and Betza notation compiled to masks.
//!
//! This crate is an internal part of Motley. Its interface may change in any release.

mod betza;
mod bits;
mod directions;
mod lines;
mod magics;
mod pattern;
mod square;
mod trail;
mod u256;
mod unit;

pub use betza::{BetzaError, Movement, Passage, Way, in_xboard_notation};
pub use bits::{Bits, Huge, Narrow, Squares, Wide};
pub use lines::{Lines, Rays};
pub use pattern::{Barrier, Pattern, Reach};
pub use square::{Grid, Square, SquareMap};
pub use unit::{BySide, Kind, KindSet, Side, Unit};
