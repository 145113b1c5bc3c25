//! Mechanics that bring pieces onto the board.

pub mod bring_in;
pub mod gate;
pub mod hand;
pub mod revive;
pub mod spell;
