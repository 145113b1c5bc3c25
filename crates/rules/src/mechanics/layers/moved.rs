//! Moved: some kinds remember whether they have ever moved.

use motley_board::{Bits, KindSet, Square};
use serde::Deserialize;

use crate::definition::{Fault, any_case};
use crate::mechanics::{At, Mechanic, Traits, Workshop};
use crate::position::{Position, Store};
use crate::rulebook::Mixed;
use crate::table::Moves;
use crate::text::Fields;
use crate::{Action, PositionError};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Settings {
    /// Letters.
    kinds: String,
    #[serde(deserialize_with = "any_case")]
    effect: Effect,
}

/// What it means to have moved.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "kebab-case")]
enum Effect {
    NoDoubleStep,
    /// These kinds can no longer capture it.
    SafeFromItsKind,
}

pub(crate) struct Moved<B> {
    kinds: KindSet,
    effect: Effect,
    /// The units that have moved, where that makes a difference.
    moved: Store<B>,
}

impl<B: Bits> Moved<B> {
    pub(crate) fn new(settings: &Settings, shop: &mut Workshop<'_, B>) -> Result<Self, Fault> {
        Ok(Moved {
            kinds: shop.commoners("kinds", &settings.kinds)?,
            effect: settings.effect,
            moved: shop.store(),
        })
    }

    /// Those of `squares` that hold a unit for which having moved makes a difference.
    fn concerned(&self, at: At<'_, B>, squares: B) -> B {
        let matters = |&square: &Square| {
            self.effect == Effect::SafeFromItsKind
                || at.masks().of(at.board.unit(square)).double_steps[square].any()
        };
        (squares & at.board.kinds(self.kinds)).into_iter().filter(matters).collect()
    }
}

impl<B: Bits> Mechanic<B> for Moved<B> {
    fn traits(&self) -> Traits {
        Traits::TRACKS_UNITS
            | Traits::KEEPS_MATES
            | Traits::ODD_EXCHANGES.when(self.effect == Effect::SafeFromItsKind)
    }

    fn amend(&self, moves: &mut Moves<'_, '_, B>) {
        let (at, moved) = (moves.at, *self.moved.get(&moves.at));
        match self.effect {
            Effect::NoDoubleStep => {
                for from in moved & at.ours() {
                    moves.steps[from] &= !at.masks().of(at.board.unit(from)).double_steps[from];
                }
            }
            Effect::SafeFromItsKind => {
                at.units(self.kinds, at.side()).into_iter().for_each(|from| moves.sees[from] &= !moved)
            }
        }
    }

    fn edit(&self, before: At<'_, B>, action: Action, after: &mut Position<B>) {
        let arrivals: B = before.journeys(action).into_iter().flatten().map(|(_, to)| to).collect();
        let still = *self.moved.get(&before) & after.board.occupied() & !arrivals;
        self.moved.set(after, still | self.concerned(before.rules.at(after), arrivals));
    }

    fn read(
        &self,
        rules: &Mixed<B>,
        fields: &mut Fields,
        position: &mut Position<B>,
    ) -> Result<(), PositionError> {
        let (allowed, expected) =
            (self.concerned(rules.at(position), B::ALL), "units for which having moved makes a difference");
        self.moved.set(position, fields.take_squares("stirred", expected, rules.masks.grid, allowed)?);
        Ok(())
    }

    fn write(&self, at: At<'_, B>, fields: &mut Fields) {
        fields.add_squares("stirred", at.masks().grid, *self.moved.get(&at));
    }
}
