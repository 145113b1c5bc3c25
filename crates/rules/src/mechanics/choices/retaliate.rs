//! Retaliate: a check can be answered only by capturing a unit that gives it.

use motley_board::Bits;

use crate::Action;
use crate::definition::Fault;
use crate::mechanics::settings::Nothing;
use crate::mechanics::{At, Mechanic, Traits, Workshop};
use crate::table::Moves;

pub(crate) struct Retaliate;

impl Retaliate {
    pub(crate) fn new<B: Bits>(_: &Nothing, shop: &mut Workshop<'_, B>) -> Result<Self, Fault> {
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
