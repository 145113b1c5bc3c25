//! A game's rule masks together with its mechanics.

use motley_board::Bits;
use motley_game::FeatureInfo;

use crate::masks::Masks;
use crate::movegen::{At, Mechanic};
use crate::position::Position;
use crate::traits::Traits;

/// The mechanics of one game.
#[derive(Default)]
pub struct Mix<B: Bits> {
    /// In the order in which their hooks run.
    pub mechanics: Vec<Box<dyn Mechanic<B>>>,
    /// Those of any of them. The [`Traits::UNANIMOUS`] ones are here only if all have them.
    pub traits: Traits,
    /// How much of a position's words they use.
    pub bytes: usize,
    pub features: Vec<FeatureInfo>,
}

/// Any pieces on one board, with any mechanics.
pub struct Mixed<B: Bits> {
    pub masks: Masks<B>,
    pub mix: Mix<B>,
}

impl<B: Bits> Mixed<B> {
    #[inline(always)]
    pub fn at<'a>(&'a self, position: &'a Position<B>) -> At<'a, B> {
        At { rules: self, position }
    }

    #[inline(always)]
    pub fn mechanics(&self) -> impl Iterator<Item = &dyn Mechanic<B>> {
        self.mix.mechanics.iter().map(|mechanic| &**mechanic)
    }

    /// Whether any mechanic has one of these traits.
    #[inline(always)]
    pub fn has(&self, traits: Traits) -> bool {
        self.mix.traits.intersects(traits)
    }

    /// Whether check is more than, or less than, an attack by a piece's ordinary moves.
    #[inline(always)]
    pub fn alters_check(&self) -> bool {
        self.has(Traits::ADDS_CHECKS | Traits::SOFTENS_CHECKS)
    }
}
