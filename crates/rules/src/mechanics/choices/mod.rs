//! Mechanics that add to a player's choices, or take some away.

pub(super) mod bait;
pub(super) mod compel;
pub(super) mod retaliate;
pub(super) mod rota;
pub(super) mod swallow;
pub(super) mod swap;
pub(super) mod swap_enemy;
pub(super) mod upgrade;
