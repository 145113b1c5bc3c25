//! Mechanics that keep something more on a square, in a piece or under it.

pub mod darts;
pub mod hide;
pub mod infect;
pub mod moved;
pub mod piles;
pub mod share;
pub mod shed;
pub mod vertices;
