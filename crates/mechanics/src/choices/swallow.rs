//! Swallow: a king that is not in check must capture certain units when it can, even into check, which loses.

use motley_board::{Bits, KindSet};
use motley_game::{Ending, Outcome};
use motley_rules::movegen::{At, Mechanic, Moves};
use motley_rules::settings::Fault;
use motley_rules::traits::Traits;
use motley_rules::workshop::Workshop;
use serde::Deserialize;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    /// The letters of the kinds that are swallowed.
    kinds: String,
}

pub struct Swallow {
    kinds: KindSet,
}

impl Swallow {
    pub fn new<B: Bits>(settings: &Settings, shop: &mut Workshop<'_, B>) -> Result<Self, Fault> {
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
