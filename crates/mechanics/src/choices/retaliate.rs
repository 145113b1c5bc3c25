//! Retaliate: a check can be answered only by capturing a unit that gives it.

use motley_board::Bits;
use motley_game::Action;
use motley_rules::movegen::{At, Mechanic, Moves};
use motley_rules::settings::Fault;
use motley_rules::traits::Traits;
use motley_rules::workshop::Workshop;

use crate::settings::Nothing;

pub struct Retaliate;

impl Retaliate {
    pub fn new<B: Bits>(_: &Nothing, shop: &mut Workshop<'_, B>) -> Result<Self, Fault> {
        if shop.masks.check { Ok(Retaliate) } else { Err(Fault::new("", "this game has no check to answer")) }
    }
}

impl<B: Bits> Mechanic<B> for Retaliate {
    fn traits(&self) -> Traits {
        Traits::ODD_EXCHANGES
    }

    /// In check every action is tested, but for the plain moves that cannot pass.
    fn amend(&self, moves: &mut Moves<'_, '_, B>) {
        if moves.in_check {
            moves.sensitive = B::ALL;
            moves.prey &= moves.at.checkers(moves.at.side());
            (moves.movers & moves.captors).into_iter().for_each(|from| moves.steps[from] = B::EMPTY);
        }
    }

    fn admits(&self, before: At<'_, B>, action: Action, after: At<'_, B>) -> bool {
        let checkers = before.checkers(before.side());
        checkers.is_empty() || action.victim().is_some() && (checkers & !after.theirs()).any()
    }
}
