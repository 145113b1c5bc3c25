//! What counts in a state besides the units on its boards: hands, counters, guests and the like.

use motley_board::{Kind, Side};

/// Something that a player can have some of. Its first guess at a worth is `percent` of the kind's value, plus
/// `centipawns`.
#[derive(Clone, Debug)]
pub struct FeatureInfo {
    /// What it is, in words.
    pub name: &'static str,
    /// The kind of unit that it concerns, if any.
    pub kind: Option<Kind>,
    /// See above.
    pub percent: i32,
    /// See above.
    pub centipawns: i32,
}

impl FeatureInfo {
    /// A feature that concerns no kind.
    pub fn worth(name: &'static str, centipawns: i32) -> FeatureInfo {
        FeatureInfo { name, kind: None, percent: 0, centipawns }
    }
}

/// How much of one feature a player has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Feature {
    /// Its place in [`crate::Variant::features`].
    pub index: usize,
    /// Whose it is.
    pub side: Side,
    /// How many.
    pub count: i32,
}

/// The place of a feature, or of the first of a row with one for each kind.
#[derive(Clone, Copy)]
pub struct FeatureId(pub usize);

impl FeatureId {
    /// Adds that a side has so many, unless it has none.
    #[inline]
    pub fn report(self, side: Side, count: i32, features: &mut Vec<Feature>) {
        if count != 0 {
            features.push(Feature { index: self.0, side, count });
        }
    }

    /// The feature of one kind, in a row that starts with this one.
    #[inline]
    pub fn of(self, kind: Kind) -> FeatureId {
        FeatureId(self.0 + kind.index())
    }
}
