//! Random numbers that are the same on every machine.

use motley_game::digest;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

/// The generator behind every random choice of a match.
pub type Random = Xoshiro256PlusPlus;

/// A stream of its own for each purpose and index, so that no game depends on which were played before it.
pub fn stream(seed: u64, purpose: &str, index: u64) -> Random {
    Random::seed_from_u64(digest(&format!("{seed} {purpose} {index}")))
}
