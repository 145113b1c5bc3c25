//! Mechanics with things on the board that are no units.

pub(super) mod bounce;
pub(super) mod discs;
pub(super) mod follow;
pub(super) mod tokens;
