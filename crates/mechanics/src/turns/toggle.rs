//! Toggle: every kind has a second form, and after each move a unit like the mover changes to its other form.

use motley_board::{Bits, Kind, KindSet};
use motley_game::{Action, Form, PositionError, Scene};
use motley_rules::fen::Fields;
use motley_rules::movegen::{At, Mechanic, Mixed, Out, Step};
use motley_rules::position::{Position, Store};
use motley_rules::settings::Fault;
use motley_rules::traits::Traits;
use motley_rules::workshop::Workshop;
use serde::Deserialize;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    /// Two letters each.
    pairs: Vec<String>,
    /// Groups of kinds that count as alike.
    #[serde(default)]
    alike: Vec<String>,
}

pub struct Toggle {
    other: [Kind; Kind::LIMIT],
    /// The kinds that may toggle after a move by each.
    alike: [KindSet; Kind::LIMIT],
    owed: Store<KindSet>,
}

impl Toggle {
    pub fn new<B: Bits>(settings: &Settings, shop: &mut Workshop<'_, B>) -> Result<Self, Fault> {
        let (mut other, mut paired) = (std::array::from_fn(Kind::new), KindSet::EMPTY);
        for letters in &settings.pairs {
            let sort = |kind: Kind| {
                (shop.infos[kind.index()].royal, shop.masks.of(kind.of(motley_board::Side::White)).forbidden)
            };
            match shop.row("pairs", letters)?[..] {
                [one, two]
                    if one != two
                        && !paired.contains(one)
                        && !paired.contains(two)
                        && sort(one) == sort(two) =>
                {
                    (other[one.index()], other[two.index()]) = (two, one);
                    paired |= KindSet::from(one) | two.into();
                }
                _ => {
                    return Err(Fault::new(
                        "pairs",
                        "a pair is two pawns, two pieces or two kings, each in no other pair",
                    ));
                }
            }
        }
        let mut alike: [KindSet; Kind::LIMIT] = std::array::from_fn(|index| paired & Kind::new(index).into());
        for letters in &settings.alike {
            let group = shop.kinds("alike", letters)?;
            group.iter().for_each(|kind| alike[kind.index()] |= group & paired);
        }
        Ok(Toggle { other, alike, owed: shop.store() })
    }
}

impl<B: Bits> Mechanic<B> for Toggle {
    fn traits(&self) -> Traits {
        Traits::INSULAR | Traits::SHAPES_TURNS | Traits::ODD_EXCHANGES
    }

    fn edit(&self, _: At<'_, B>, action: Action, after: &mut Position<B>) {
        if action.is_move() {
            self.owed.set(after, self.alike[action.mover().index()]);
        }
    }

    fn owed(&self, at: At<'_, B>) -> Option<Step> {
        (!self.owed.get(&at).is_empty()).then_some(Step::Choice(at.side()))
    }

    fn choices(&self, at: At<'_, B>, out: &mut Out<'_, B>) {
        for kind in self.owed.get(&at).iter() {
            out.each(
                Action::of(Form::Change, kind).becoming(self.other[kind.index()]),
                at.board.kind(kind) & at.ours(),
            );
        }
    }

    fn choose(&self, _: At<'_, B>, action: Action, after: &mut Position<B>) {
        after.board.change(action.target(), action.becomes());
        self.end_turn(after);
    }

    fn end_turn(&self, position: &mut Position<B>) {
        self.owed.set(position, KindSet::EMPTY);
    }

    fn read(
        &self,
        rules: &Mixed<B>,
        fields: &mut Fields,
        position: &mut Position<B>,
    ) -> Result<(), PositionError> {
        let read = |text: &str| rules.masks.kinds(text).filter(|kinds| self.alike.contains(kinds));
        let owed =
            fields.take("toggle", "the letters of the kinds that are like the unit that moved", read)?;
        self.owed.set(position, owed.unwrap_or_default());
        Ok(())
    }

    fn write(&self, at: At<'_, B>, fields: &mut Fields) {
        fields.add("toggle", at.masks().letters(*self.owed.get(&at)));
    }

    fn decorate(&self, at: At<'_, B>, scene: &mut Scene) {
        if self.owed(at).is_some() {
            scene.prompt = format!("{} to toggle a unit", at.side());
        }
    }
}
