//! The piece types to which a mechanic gives a power, whose worth their own moves do not show.

use motley_board::{Bits, PieceTypes, Side};
use motley_game::{Feature, FeatureId};
use motley_rules::builder::Builder;
use motley_rules::movegen::At;

pub(crate) struct Gifted {
    pub(crate) piece_types: PieceTypes,
    feature: FeatureId,
}

impl Gifted {
    /// `centipawns` is a first guess at what the power adds to each piece.
    pub(crate) fn new<B: Bits>(
        piece_types: PieceTypes,
        name: &'static str,
        centipawns: i32,
        builder: &mut Builder<'_, B>,
    ) -> Gifted {
        Gifted { piece_types, feature: builder.feature(name, centipawns) }
    }

    #[inline(always)]
    pub(crate) fn of<B: Bits>(&self, at: At<'_, B>, side: Side) -> B {
        at.pieces(self.piece_types, side)
    }

    pub(crate) fn report<B: Bits>(&self, at: At<'_, B>, side: Side, features: &mut Vec<Feature>) {
        self.feature.report(side, self.of(at, side).count() as i32, features);
    }
}
