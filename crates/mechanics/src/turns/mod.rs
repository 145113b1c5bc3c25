//! Mechanics that add steps to a turn, or before the game.

pub mod deal;
pub mod gamble;
pub mod roll;
pub mod sequence;
pub mod set_up;
pub mod slide;
pub mod toggle;
