//! Mechanics that bring units onto the board.

pub(super) mod bring_in;
pub(super) mod hand;
pub(super) mod revive;
pub(super) mod spell;
