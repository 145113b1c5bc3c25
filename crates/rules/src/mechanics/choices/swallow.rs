//! Swallow: a king that is not in check must capture certain units when it can, even into check, which loses.

use motley_board::{Bits, KindSet};
use serde::Deserialize;

use crate::definition::Fault;
use crate::mechanics::{At, Mechanic, Traits, Workshop};
use crate::table::Moves;
use crate::{Ending, Outcome};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Settings {
    /// The letters of the kinds that are swallowed.
    kinds: String,
}

pub(crate) struct Swallow {
    kinds: KindSet,
}

impl Swallow {
    pub(crate) fn new<B: Bits>(settings: &Settings, shop: &mut Workshop<'_, B>) -> Result<Self, Fault> {
        Ok(Swallow { kinds: shop.kinds("kinds", &settings.kinds)? })
    }
}

impl<B: Bits> Mechanic<B> for Swallow {
    fn traits(&self) -> Traits {
        Traits::DICTATES | Traits::COMPELS
    }

    fn amend(&self, moves: &mut Moves<'_, '_, B>) {
        for king in (moves.guard.king & moves.movers).when(!moves.in_check) {
            let victims = moves.victims(king) & moves.at.board.kinds(self.kinds);
            if victims.any() {
                (moves.steps[king], moves.sees[king]) = (B::EMPTY, victims);
                moves.compel(B::of(king));
                moves.ignore_check();
            }
        }
    }

    fn result(&self, at: At<'_, B>) -> Option<Outcome> {
        at.is_in_check(!at.side()).then_some(Outcome::win(at.side(), Ending::KingExposed))
    }
}
