//! Drops: placing a unit from a hand instead of moving.

use motley_board::{Bits, Kind};
use motley_game::{Action, Form};

use super::Moves;

impl<B: Bits> Moves<'_, '_, B> {
    /// The squares on which a drop might leave the mover's king safe. Only one that blocks can answer a check.
    #[inline(always)]
    pub fn answers_to_check(&self) -> B {
        if self.in_check && self.minds_check && !self.at.rules.alters_check() {
            self.guard.lines
        } else {
            B::ALL
        }
    }

    /// Adds the legal drops of a kind on some empty squares, as far as other mechanics allow them.
    #[inline(always)]
    pub fn offer_drops(&mut self, kind: Kind, squares: B) {
        let (drop, count) = (Action::of(Form::Drop, kind), self.out.count);
        let squares =
            (squares & self.drop_zone).when(self.droppable.contains(kind) && !self.out.is_compelled);
        let doubtful = squares & self.doubtful_drops;
        self.offer_each(drop, squares & !doubtful, B::EMPTY);
        self.out.wanted(drop, doubtful).into_iter().for_each(|square| self.offer(drop.to(square), B::ALL));
        if self.out.count > count {
            self.out.dropped |= kind.into();
        }
    }
}
