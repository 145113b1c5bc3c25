//! What counts in a state besides the pieces on its boards: hands, counters, guests and the like.

use motley_board::{PieceType, Side};

/// Something that a player can have some of. Its first guess at a worth is `percent` of the piece type's value, plus
/// `centipawns`.
#[derive(Clone, Debug)]
pub struct FeatureInfo {
    /// What it is, in words.
    pub name: &'static str,
    /// The piece type that it concerns, if any.
    pub piece_type: Option<PieceType>,
    /// See above.
    pub percent: i32,
    /// See above.
    pub centipawns: i32,
}

impl FeatureInfo {
    /// A feature that concerns no piece type.
    pub fn worth(name: &'static str, centipawns: i32) -> FeatureInfo {
        FeatureInfo { name, piece_type: None, percent: 0, centipawns }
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

/// The place of a feature, or of the first of a row with one for each piece type.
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

    /// The feature of one piece type, in a row that starts with this one.
    #[inline]
    pub fn of(self, piece_type: PieceType) -> FeatureId {
        FeatureId(self.0 + piece_type.index())
    }
}
