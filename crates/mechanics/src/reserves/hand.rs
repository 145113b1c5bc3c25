//! Hand: a player holds units off the board, and may drop one instead of moving. Captures usually fill the hand.

use indexmap::IndexMap;
use motley_board::{Bits, Kind, KindSet, Side, Square, Unit};
use motley_game::{Action, Feature, Form, PositionError, Scene};
use motley_rules::fen::Fields;
use motley_rules::movegen::{At, Mechanic, Mixed, Moves};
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
    #[serde(default, deserialize_with = "any_case")]
    to: Party,
    /// The letters of further kinds that a player can hold, since `start` has them in hand.
    #[serde(default)]
    holds: String,
    /// A letter for each unit that a player can have, in hand and on the board together. Other kinds have no limit.
    #[serde(default)]
    set: String,
    #[serde(default)]
    on: Zones,
    #[serde(default, deserialize_with = "any_case")]
    may_not_see: Ban,
    /// The letters of the kinds that may not be dropped on a file where the player has one.
    #[serde(default)]
    one_per_file: String,
    /// The letters of the kinds whose drop may not give mate.
    #[serde(default)]
    may_not_mate: String,
    /// The letter of what a promoted unit counts as when it is captured.
    demotes_to: Option<char>,
    /// Whether a position's text has the hands in brackets after the board, as the established games do.
    #[serde(default)]
    pocket: bool,
}

pub struct Hand<B> {
    returns: Returns<B>,
    limits: [u8; Kind::LIMIT],
    hand: Stock,
    one_per_file: KindSet,
    may_not_mate: KindSet,
    files: Vec<B>,
    /// What promoted units count as, and where they stand.
    promoted: Option<(Kind, Store<B>)>,
    is_pocket: bool,
    traits: Traits,
}

impl<B: Bits> Hand<B> {
    pub fn new(settings: &Settings, shop: &mut Workshop<'_, B>) -> Result<Self, Fault> {
        let Settings { gives, to, on, may_not_see, .. } = settings;
        let returns = Returns::new(
            &ReturnKeys { gives: gives.as_ref(), to: *to, on, may_not_see: *may_not_see },
            shop,
            shop.masks,
        )?;
        let kinds = returns.kinds | shop.kinds("holds", &settings.holds)?;
        shop.distinct("gives", kinds)?;
        if shop.masks.check && kinds.meets(shop.kinds_that(|info| info.royal)) {
            return Err(Fault::new("gives", "a king cannot be among these"));
        }
        let demoted = settings.demotes_to.map(|letter| shop.kind("demotes-to", letter)).transpose()?;
        let (grid, may_not_mate) = (shop.grid, shop.kinds("may-not-mate", &settings.may_not_mate)?);
        let is_per_board = settings.set.is_empty() && demoted.is_none() && may_not_mate.is_empty();
        Ok(Hand {
            traits: Traits::DROPS
                | Traits::TRACKS_UNITS
                | Traits::ODD_EXCHANGES
                | Traits::RECYCLES
                | Traits::PER_BOARD.when(is_per_board),
            limits: shop.counts("set", &settings.set)?.map(|count| if count == 0 { u8::MAX } else { count }),
            hand: Stock::new("hand", kinds, 90, shop),
            one_per_file: shop.kinds("one-per-file", &settings.one_per_file)?,
            files: (0..grid.files())
                .map(|file| grid.squares().filter(|&it| grid.file(it) == file).collect())
                .collect(),
            promoted: demoted.map(|kind| (kind, shop.store())),
            is_pocket: settings.pocket,
            returns,
            may_not_mate,
        })
    }

    /// Those of some squares on which the mover may drop a kind, whatever becomes of its own king.
    #[inline]
    fn squares(&self, at: At<'_, B>, kind: Kind, among: B) -> B {
        let (unit, masks) = (kind.of(at.side()), at.masks());
        let mut squares = self.returns.placing.squares(at, unit) & among;
        for other in at.board.like(unit).when(self.one_per_file.contains(kind)) {
            squares &= !self.files[masks.grid.file(other) as usize];
        }
        for king in masks.guarded(&at.board, !at.side()).when(self.may_not_mate.contains(kind)) {
            let checking = squares & masks.checking[at.side()][king][kind.index()];
            squares ^= checking.into_iter().filter(|&square| Hand::gives_mate(at, unit, square)).collect();
        }
        squares
    }

    /// Whether the opponent would be in check with no legal action after the drop.
    fn gives_mate(at: At<'_, B>, unit: Unit, square: Square) -> bool {
        let mut after = *at.position;
        after.board.put(square, unit);
        after.board.clear_passers();
        after.turn.end();
        let after = at.rules.at(&after);
        after.is_in_check(after.side()) && after.survey().count == 0
    }

    /// Keeps track of the promoted units, and returns the kind that the victim counts as.
    #[inline]
    fn follow_promoted(&self, before: At<'_, B>, action: Action, after: &mut Position<B>) -> Option<Kind> {
        let Some((demoted, store)) = self.promoted else { return action.victim() };
        let (promoted, taken) =
            (*store.get(&before), before.victim_square(action).into_iter().collect::<B>());
        let mut now = promoted & !taken;
        for (from, to) in before.journeys(action).into_iter().flatten() {
            now =
                now & !B::of(from) | B::of(to).when(promoted.contains(from) || action.promotion().is_some());
        }
        store.set(after, now);
        if (promoted & taken).any() { Some(demoted) } else { action.victim() }
    }
}

impl<B: Bits> Mechanic<B> for Hand<B> {
    fn traits(&self) -> Traits {
        self.traits
    }

    fn offer_drops(&self, moves: &mut Moves<'_, '_, B>) {
        let at = moves.at;
        for kind in self.hand.held(&at, at.side()).iter() {
            // Finding the squares can cost a search for mate, which a stage without drops is spared.
            if moves.out.wanted(Action::of(Form::Drop, kind), at.empty()).any() {
                moves.offer_drops(kind, self.squares(at, kind, moves.answers_to_check()));
            }
        }
    }

    fn edit(&self, before: At<'_, B>, action: Action, after: &mut Position<B>) {
        if action.is(Form::Drop) {
            return self.hand.drop(after, action.mover().of(before.side()), action.target());
        }
        if let Some(unit) = self.returns.unit(before.side(), self.follow_promoted(before, action, after)) {
            let in_play = after.board.like(unit).count() + u32::from(self.hand.count(after, unit));
            self.hand.add(after, unit, (in_play < self.limits[unit.kind().index()].into()).into());
        }
    }

    /// A unit can also leave the board by a rule from outside, such as a mine.
    fn end_turn(&self, position: &mut Position<B>) {
        if let Some((_, store)) = self.promoted {
            store.set(position, *store.get(position) & position.board.occupied());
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
        match self.promoted {
            Some((_, store)) => {
                let marked = fields.take_squares(
                    "promoted",
                    "squares with units",
                    rules.masks.grid,
                    position.board.occupied(),
                )?;
                store.set(position, marked);
            }
            None => fields.ignore("promoted"),
        }
        self.hand.read(&rules.masks, |kind| self.limits[kind.index()], fields, position)
    }

    fn write(&self, at: At<'_, B>, fields: &mut Fields) {
        fields.inline.promoted.extend(self.promoted.into_iter().flat_map(|(_, store)| *store.get(&at)));
        if self.is_pocket { self.hand.write_pocket(at, fields) } else { self.hand.write(at, fields) }
    }

    fn decorate(&self, at: At<'_, B>, scene: &mut Scene) {
        self.hand.show(at, scene);
    }
}
