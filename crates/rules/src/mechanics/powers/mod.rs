//! Mechanics that change what a unit can do, according to the position.

pub(super) mod blast;
pub(super) mod fling;
pub(super) mod lend;
pub(super) mod remove;
pub(super) mod restrain;
pub(super) mod ring;
pub(super) mod two_steps;
