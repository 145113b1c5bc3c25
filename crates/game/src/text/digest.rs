//! A hash of a text that is the same on every machine and in every release, so that it can be stored.

use std::hash::Hasher;

use fnv::FnvHasher;

/// The 64-bit FNV-1a hash of a text.
pub fn digest(text: &str) -> u64 {
    let mut hasher = FnvHasher::default();
    hasher.write(text.as_bytes());
    hasher.finish()
}

#[cfg(test)]
mod tests {
    /// Records and weights hold this hash. The figure is a published test vector of FNV-1a.
    #[test]
    fn the_digest_is_fnv_1a() {
        assert_eq!(super::digest("foobar"), 0x8594_4171_f739_67e8);
    }
}
