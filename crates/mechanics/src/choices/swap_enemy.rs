//! Swap with an enemy: instead of moving, some kinds may change places with any enemy that they see.

use motley_board::{Bits, Kind, Side};
use motley_game::{Action, Feature, Form};
use motley_rules::movegen::{At, Mechanic, Moves};
use motley_rules::position::Position;
use motley_rules::settings::Fault;
use motley_rules::traits::Traits;
use motley_rules::workshop::Workshop;
use serde::Deserialize;

use crate::parts::Gifted;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    /// Letters.
    kinds: String,
    /// The letter of what an enemy pawn becomes if it is swapped to where it promotes.
    promotion: char,
}

pub struct SwapEnemy {
    swappers: Gifted,
    promotion: Kind,
}

impl SwapEnemy {
    pub fn new<B: Bits>(settings: &Settings, shop: &mut Workshop<'_, B>) -> Result<Self, Fault> {
        let (kinds, promotion) =
            (shop.kinds("kinds", &settings.kinds)?, shop.kind("promotion", settings.promotion)?);
        let pieces = shop.kinds_that(|info| !info.pawn && !info.royal);
        if kinds.meets(!pieces) {
            return Err(Fault::new("kinds", "neither a king nor a pawn can be among these"));
        }
        if !pieces.contains(promotion) {
            return Err(Fault::new("promotion", "this can be neither a king nor a pawn"));
        }
        if !shop.masks.promotes_only_pawns() {
            return Err(Fault::new("", "swaps need all promotion to be by pawns, and compulsory"));
        }
        Ok(SwapEnemy { swappers: Gifted::new(kinds, "units that swap with enemies", 120, shop), promotion })
    }
}

impl<B: Bits> Mechanic<B> for SwapEnemy {
    fn traits(&self) -> Traits {
        Traits::OFFERS | Traits::DISPLACES | Traits::FREES_PAWNS | Traits::ODD_EXCHANGES
    }

    /// The mover of a swap is the unit that promotes, if one does.
    fn offer(&self, moves: &mut Moves<'_, '_, B>) {
        let at = moves.at;
        for from in self.swappers.of(at, at.side()) & moves.movers {
            for to in moves.sees[from] & at.theirs() {
                let enemy = at.board.unit(to);
                let swap = match at.masks().of(enemy).promotion_zone.contains(from) {
                    true => Action::new(Form::Swap, from, to, enemy.kind()).becoming(self.promotion),
                    false => Action::new(Form::Swap, from, to, at.board.unit(from).kind()),
                };
                moves.offer(swap, B::ALL);
            }
        }
    }

    fn edit(&self, before: At<'_, B>, action: Action, after: &mut Position<B>) {
        let (from, to) = (action.origin(), action.target());
        if action.is(Form::Swap) && before.theirs().contains(to) {
            let (swapper, enemy) = (after.board.lift(from), after.board.lift(to));
            after.board.put(to, swapper);
            after.board.put(from, action.promotion().map_or(enemy, |kind| kind.of(enemy.side())));
            // Unlike other swaps it spends nothing, so only a promotion restarts the fifty-move count.
            after.turn = before.turn;
            after.turn.count_move(action.promotion().is_some());
        }
    }

    fn features(&self, at: At<'_, B>, side: Side, features: &mut Vec<Feature>) {
        self.swappers.report(at, side, features);
    }
}
