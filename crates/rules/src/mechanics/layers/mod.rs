//! Mechanics that keep something more on a square, in a unit or under it.

pub(super) mod darts;
pub(super) mod hide;
pub(super) mod infect;
pub(super) mod moved;
pub(super) mod piles;
pub(super) mod share;
pub(super) mod shed;
pub(super) mod vertices;
