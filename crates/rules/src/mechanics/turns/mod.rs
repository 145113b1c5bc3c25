//! Mechanics that add steps to a turn, or before the game.

pub(super) mod deal;
pub(super) mod gamble;
pub(super) mod roll;
pub(super) mod sequence;
pub(super) mod set_up;
pub(super) mod slide;
pub(super) mod toggle;
