//! The kinds to which a mechanic gives a power, whose worth their printed moves do not show.

use motley_board::{Bits, KindSet, Side};
use motley_game::{Feature, FeatureId};
use motley_rules::movegen::At;
use motley_rules::workshop::Workshop;

pub(crate) struct Gifted {
    pub(crate) kinds: KindSet,
    feature: FeatureId,
}

impl Gifted {
    /// `centipawns` is a first guess at what the power adds to each unit.
    pub(crate) fn new<B: Bits>(
        kinds: KindSet,
        name: &'static str,
        centipawns: i32,
        shop: &mut Workshop<'_, B>,
    ) -> Gifted {
        Gifted { kinds, feature: shop.feature(name, centipawns) }
    }

    #[inline(always)]
    pub(crate) fn of<B: Bits>(&self, at: At<'_, B>, side: Side) -> B {
        at.units(self.kinds, side)
    }

    pub(crate) fn report<B: Bits>(&self, at: At<'_, B>, side: Side, features: &mut Vec<Feature>) {
        self.feature.report(side, self.of(at, side).count() as i32, features);
    }
}
