//! Hand: a capture puts a unit into a player's hand, and it may be dropped later instead of a move.

use indexmap::IndexMap;
use motley_board::{Bits, Kind, KindSet, Side};
use serde::Deserialize;

use crate::definition::{Fault, any_case};
use crate::mechanics::parts::{Ban, Placing, Stock, Zones};
use crate::mechanics::{At, Mechanic, Traits, Workshop};
use crate::position::Position;
use crate::rulebook::Mixed;
use crate::table::Moves;
use crate::text::Fields;
use crate::{Action, Feature, Form, PositionError, Scene};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Settings {
    /// The letters of victims, each with the letter of what its capture brings.
    gives: IndexMap<String, String>,
    #[serde(deserialize_with = "any_case")]
    to: Party,
    /// A letter for each unit that a player can have, in hand and on the board together. Other kinds have no limit.
    #[serde(default)]
    set: String,
    #[serde(default)]
    on: Zones,
    #[serde(default, deserialize_with = "any_case")]
    may_not_see: Ban,
}

/// One of the two players in a capture.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Party {
    Captor,
    Victim,
}

impl Party {
    pub(super) fn side(self, captor: Side) -> Side {
        if self == Party::Captor { captor } else { !captor }
    }
}

pub(crate) struct Hand<B> {
    gives: [Option<Kind>; Kind::LIMIT],
    to: Party,
    limits: [u8; Kind::LIMIT],
    hand: Stock,
    placing: Placing<B>,
}

impl<B: Bits> Hand<B> {
    pub(crate) fn new(settings: &Settings, shop: &mut Workshop<'_, B>) -> Result<Self, Fault> {
        let gives = shop.kind_by_kind("gives", &settings.gives)?;
        let kinds: KindSet = gives.into_iter().flatten().collect();
        shop.choices("gives", &shop.masks.letters(kinds))?;
        Ok(Hand {
            gives,
            to: settings.to,
            limits: shop.counts("set", &settings.set)?.map(|count| if count == 0 { u8::MAX } else { count }),
            hand: Stock::new("hand", kinds, 90, shop),
            placing: Placing::new(&settings.on, settings.may_not_see, shop)?,
        })
    }
}

impl<B: Bits> Mechanic<B> for Hand<B> {
    fn traits(&self) -> Traits {
        Traits::OFFERS | Traits::TRACKS_UNITS | Traits::ODD_EXCHANGES | Traits::RECYCLES
    }

    fn offer(&self, moves: &mut Moves<'_, '_, B>) {
        let at = moves.at;
        for kind in self.hand.held(&at, at.side()).iter() {
            moves.offer_each(
                Action::of(Form::Drop, kind),
                self.placing.squares(at, kind.of(at.side())),
                B::EMPTY,
            );
        }
    }

    fn edit(&self, before: At<'_, B>, action: Action, after: &mut Position<B>) {
        if action.is(Form::Drop) {
            after.board.put(action.target(), action.mover().of(before.side()));
            self.hand.add(after, action.mover().of(before.side()), -1);
        } else if let Some(kind) = action.victim().and_then(|victim| self.gives[victim.index()]) {
            let unit = kind.of(self.to.side(before.side()));
            let in_play = after.board.like(unit).count() + u32::from(self.hand.count(after, unit));
            self.hand.add(after, unit, (in_play < self.limits[kind.index()].into()).into());
        }
    }

    fn features(&self, at: At<'_, B>, side: Side, features: &mut Vec<Feature>) {
        self.hand.features(at, side, features);
    }

    fn read(
        &self,
        rules: &Mixed<B>,
        fields: &mut Fields,
        position: &mut Position<B>,
    ) -> Result<(), PositionError> {
        self.hand.read(&rules.masks, |kind| self.limits[kind.index()], fields, position)
    }

    fn write(&self, at: At<'_, B>, fields: &mut Fields) {
        self.hand.write(at, fields);
    }

    fn decorate(&self, at: At<'_, B>, scene: &mut Scene) {
        self.hand.show(at, scene);
    }
}
