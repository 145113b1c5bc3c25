//! Hashes and random numbers that are the same on every machine.

use std::hash::Hasher;

use fnv::FnvHasher;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

/// The generator behind every random choice of a match.
pub type Random = Xoshiro256PlusPlus;

/// The 64-bit FNV-1a hash of a text.
pub(crate) fn digest(text: &str) -> u64 {
    let mut hasher = FnvHasher::default();
    hasher.write(text.as_bytes());
    hasher.finish()
}

/// A stream of its own for each purpose and index, so that no game depends on which were played before it.
pub fn stream(seed: u64, purpose: &str, index: u64) -> Random {
    Random::seed_from_u64(digest(&format!("{seed} {purpose} {index}")))
}

#[cfg(test)]
mod tests {
    /// Records name their match by this hash. The figure is a published test vector of FNV-1a.
    #[test]
    fn the_digest_is_fnv_1a() {
        assert_eq!(super::digest("foobar"), 0x8594_4171_f739_67e8);
    }
}
