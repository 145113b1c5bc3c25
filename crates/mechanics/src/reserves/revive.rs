//! Revive: a capture brings a unit that has to be placed at once. The placement closes the captor's turn.

use indexmap::IndexMap;
use motley_board::{Bits, KindSet, Side, Unit};
use motley_game::{Action, Feature, FeatureId, Form, PositionError, Scene, Symbol};
use motley_rules::fen::Fields;
use motley_rules::movegen::{At, Mechanic, Mixed, Out, Step};
use motley_rules::position::{Position, Store};
use motley_rules::settings::{Fault, any_case};
use motley_rules::traits::Traits;
use motley_rules::workshop::Workshop;
use serde::Deserialize;

use crate::parts::{Ban, Party, ReturnKeys, Returns, Stock, Zones};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    /// The letters of victims, each with the letter of what its capture brings. Without them, each brings itself.
    gives: Option<IndexMap<String, String>>,
    #[serde(deserialize_with = "any_case")]
    to: Party,
    /// Whether a unit is placed by its owner's opponent.
    #[serde(default)]
    opponent_places: bool,
    /// Whether nothing comes while the owner has a unit of any of these kinds on the board.
    #[serde(default)]
    one_at_a_time: bool,
    /// Whether it waits as a prisoner until each side has one of its kind. Then both come back.
    #[serde(default)]
    exchange: bool,
    #[serde(default)]
    on: Zones,
    #[serde(default, deserialize_with = "any_case")]
    may_not_see: Ban,
}

pub struct Revive<B> {
    settings: Settings,
    returns: Returns<B>,
    prisoners: Stock,
    /// The units to be placed, each as one more than its index.
    queue: Store<[u8; 2]>,
    feature: FeatureId,
}

fn code(unit: Unit) -> u8 {
    unit.index() as u8 + 1
}

impl<B: Bits> Revive<B> {
    pub fn new(settings: &Settings, shop: &mut Workshop<'_, B>) -> Result<Self, Fault> {
        let Settings { gives, to, on, may_not_see, .. } = settings;
        let returns = Returns::new(
            &ReturnKeys { gives: gives.as_ref(), to: *to, on, may_not_see: *may_not_see },
            shop,
            shop.masks,
        )?;
        let kinds = returns.kinds;
        if kinds.meets(shop.kinds_that(|info| info.royal))
            && (settings.to == Party::Captor || settings.exchange)
        {
            return Err(Fault::new("to", "a king can come back only at once, and to its owner"));
        }
        Ok(Revive {
            settings: settings.clone(),
            returns,
            prisoners: Stock::new(
                "prisoners",
                if settings.exchange { kinds } else { KindSet::EMPTY },
                25,
                shop,
            ),
            queue: shop.store(),
            feature: shop.feature_of_kinds("to be placed", 100, 0),
        })
    }

    fn queue(&self, position: &Position<B>) -> impl Iterator<Item = Unit> + use<B> {
        self.queue
            .get(position)
            .map(|code| code.checked_sub(1).map(|index| Unit::new(index.into())))
            .into_iter()
            .flatten()
    }

    fn placer(&self, unit: Unit) -> Side {
        if self.settings.opponent_places { !unit.side() } else { unit.side() }
    }
}

impl<B: Bits> Mechanic<B> for Revive<B> {
    fn traits(&self) -> Traits {
        let returns = Traits::RECYCLES | Traits::ODD_EXCHANGES.when(self.settings.gives.is_none());
        Traits::SHAPES_TURNS | Traits::TRACKS_UNITS | returns
    }

    fn edit(&self, before: At<'_, B>, action: Action, after: &mut Position<B>) {
        let Some(unit) = self.returns.unit(before.side(), action.victim()) else { return };
        let (owner, counterpart) = (unit.side(), unit.kind().of(!unit.side()));
        if self.settings.one_at_a_time && before.units(self.returns.kinds, owner).any() {
            return;
        }
        if !self.settings.exchange {
            self.queue.set(after, [code(unit), 0]);
        } else if self.prisoners.count(after, counterpart) > 0 {
            self.prisoners.add(after, counterpart, -1);
            self.queue.set(after, [code(unit), code(counterpart)]);
        } else {
            self.prisoners.add(after, unit, 1);
        }
    }

    fn owed(&self, at: At<'_, B>) -> Option<Step> {
        self.queue(&at).next().map(|unit| Step::Choice(self.placer(unit)))
    }

    fn choices(&self, at: At<'_, B>, out: &mut Out<'_, B>) {
        if let Some(unit) = self.queue(&at).next() {
            out.each(Action::of(Form::Drop, unit.kind()), self.returns.placing.squares_after_move(at, unit));
        }
    }

    fn choose(&self, before: At<'_, B>, action: Action, after: &mut Position<B>) {
        self.queue(&before).take(1).for_each(|unit| after.board.put(action.target(), unit));
        self.skip(after);
    }

    fn skip(&self, position: &mut Position<B>) {
        self.queue.set(position, [self.queue.get(position)[1], 0]);
    }

    fn end_turn(&self, position: &mut Position<B>) {
        self.queue.set(position, [0; 2]);
    }

    fn features(&self, at: At<'_, B>, side: Side, features: &mut Vec<Feature>) {
        self.prisoners.features(at, side, features);
        self.queue(&at)
            .filter(|unit| unit.side() == side)
            .for_each(|unit| self.feature.of(unit.kind()).report(side, 1, features));
    }

    fn read(
        &self,
        rules: &Mixed<B>,
        fields: &mut Fields,
        position: &mut Position<B>,
    ) -> Result<(), PositionError> {
        self.prisoners.read(&rules.masks, |_| u8::MAX, fields, position)?;
        if self.prisoners.held(position, Side::White).meets(self.prisoners.held(position, Side::Black)) {
            return Err(PositionError::new("prisoners of one kind on both sides would have been exchanged"));
        }
        let first_owner = self.settings.to.side(position.turn.side);
        let unit =
            |letter: Symbol| rules.masks.unit(letter).filter(|unit| self.returns.kinds.contains(unit.kind()));
        let is_missing = |unit: Unit| {
            !rules.masks.royals[unit.side()].contains(unit.kind()) || position.board.like(unit).is_empty()
        };
        let read = |text: &str| match Symbol::each(text).map(unit).collect::<Option<Vec<Unit>>>()?[..] {
            [only] if (only.side() == first_owner || self.settings.exchange) && is_missing(only) => {
                Some([code(only), 0])
            }
            [one, two]
                if self.settings.exchange
                    && one.side() == first_owner
                    && two == one.kind().of(!first_owner) =>
            {
                Some([code(one), code(two)])
            }
            _ => None,
        };
        let queue =
            fields.take("place", "the letter of each unit that the last capture can have brought", read)?;
        let queue = queue.unwrap_or_default();
        self.queue.set(position, queue);
        let Settings { gives, on, exchange, one_at_a_time, .. } = &self.settings;
        let always_returns = gives.is_none() && on.is_empty() && !exchange && !one_at_a_time;
        for side in Side::BOTH {
            let king = rules.masks.royal[side]
                .filter(|&king| self.returns.kinds.contains(king))
                .map(|king| king.of(side));
            let is_lost =
                king.is_some_and(|king| position.board.like(king).is_empty() && !queue.contains(&code(king)));
            if is_lost
                && always_returns
                && rules.masks.goal(&position.board, position.turn.next_side()).is_none()
            {
                return Err(PositionError::new(format!("{side} has no king, on the board or in place=")));
            }
        }
        Ok(())
    }

    fn write(&self, at: At<'_, B>, fields: &mut Fields) {
        self.prisoners.write(at, fields);
        fields.add("place", self.queue(&at).map(|unit| at.masks().letter(unit)).collect::<String>());
    }

    fn decorate(&self, at: At<'_, B>, scene: &mut Scene) {
        if self.settings.exchange {
            self.prisoners.show(at, scene);
        }
        if let Some(unit) = self.queue(&at).next() {
            let (colour, name) =
                (unit.side().to_string().to_lowercase(), &at.masks().kinds[unit.kind().index()].name);
            scene.prompt = format!("{} to place the {colour} {name}", self.placer(unit));
        }
    }
}
