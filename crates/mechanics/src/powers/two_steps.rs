//! Two steps: some kinds may make two of their printed steps in a row, as one move that captures nothing.

use motley_board::{Bits, KindSet, Side, Square, Unit};
use motley_game::Feature;
use motley_rules::movegen::{At, Mechanic, Moves};
use motley_rules::settings::Fault;
use motley_rules::traits::Traits;
use motley_rules::workshop::Workshop;

use crate::parts::Gifted;
use crate::settings::Kinds;

pub struct TwoSteps {
    steppers: Gifted,
    kings: KindSet,
}

impl TwoSteps {
    pub fn new<B: Bits>(settings: &Kinds, shop: &mut Workshop<'_, B>) -> Result<Self, Fault> {
        let kinds = shop.kinds("kinds", &settings.kinds)?;
        if kinds.meets(shop.kinds_that(|info| info.pawn || info.en_passant)) {
            return Err(Fault::new("kinds", "a pawn's two steps are its double-step"));
        }
        let kings = shop.kinds_that(|info| info.royal);
        Ok(TwoSteps { steppers: Gifted::new(kinds, "units that step twice", 90, shop), kings })
    }
}

impl<B: Bits> Mechanic<B> for TwoSteps {
    fn traits(&self) -> Traits {
        Traits::RUNS_KINGS.when(self.steppers.kinds.meets(self.kings))
    }

    fn amend(&self, moves: &mut Moves<'_, '_, B>) {
        let at = moves.at;
        for from in self.steppers.of(at, at.side()) {
            moves.steps[from] |= self.further_steps(at, at.board.unit(from), from);
        }
    }

    fn further_steps(&self, at: At<'_, B>, unit: Unit, from: Square) -> B {
        let (masks, mut steps) = (at.masks(), B::EMPTY);
        if self.steppers.kinds.contains(unit.kind()) {
            let pattern = &masks.of(unit).pattern;
            let (halfway, occupied) = (pattern.steps(from, at.occupied()), at.occupied() & !B::of(from));
            pattern.each_targets(masks.lines, halfway, occupied, |_, onward, _| steps |= onward);
        }
        steps
    }

    fn features(&self, at: At<'_, B>, side: Side, features: &mut Vec<Feature>) {
        self.steppers.report(at, side, features);
    }
}
