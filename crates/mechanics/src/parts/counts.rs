//! Small numbers that a position keeps: a few for each side, or one for each unit.

use motley_board::{Bits, Kind, KindSet, Side, Square, Unit};
use motley_game::{Feature, FeatureId, PositionError, Scene, Symbol};
use motley_rules::fen::Fields;
use motley_rules::masks::Masks;
use motley_rules::movegen::At;
use motley_rules::position::{Position, Store};
use motley_rules::workshop::Workshop;

/// A number for each side, written `2,3` with White's first.
pub(crate) struct Counters {
    field: &'static str,
    most: u8,
    store: Store<[u8; 2]>,
}

impl Counters {
    pub(crate) fn new<B: Bits>(field: &'static str, most: u8, shop: &mut Workshop<'_, B>) -> Counters {
        Counters { field, most, store: shop.store() }
    }

    #[inline(always)]
    pub(crate) fn get<B: Bits>(&self, position: &Position<B>, side: Side) -> u8 {
        self.store.get(position)[side as usize]
    }

    #[inline(always)]
    pub(crate) fn of<'a, B: Bits>(&self, position: &'a mut Position<B>, side: Side) -> &'a mut u8 {
        &mut self.store.get_mut(position)[side as usize]
    }

    pub(crate) fn read<B: Bits>(
        &self,
        fields: &mut Fields,
        position: &mut Position<B>,
    ) -> Result<(), PositionError> {
        let number = |text: &str| text.parse().ok().filter(|&number: &u8| number <= self.most);
        let read = |text: &str| {
            text.split_once(',').and_then(|(white, black)| Some([number(white)?, number(black)?]))
        };
        let expected = format!("White's and Black's number, each at most {}, such as 1,0", self.most);
        self.store.set(position, fields.take(self.field, &expected, read)?.unwrap_or_default());
        Ok(())
    }

    pub(crate) fn write<B: Bits>(&self, at: At<'_, B>, fields: &mut Fields) {
        let numbers = *self.store.get(&at);
        fields.add_list(self.field, numbers.into_iter().filter(|_| numbers != [0, 0]));
    }
}

/// Units off the board, written as their letters: `QNnp`.
pub(crate) struct Stock {
    field: &'static str,
    kinds: KindSet,
    /// A byte for each unit that it can hold. The other units share one that stays zero.
    counts: [Store<u8>; Unit::LIMIT],
    feature: FeatureId,
}

impl Stock {
    /// No board has room for more of one unit.
    const MOST: u8 = 120;

    /// A stock of these kinds, each worth so many `percent` of its value to its owner.
    pub(crate) fn new<B: Bits>(
        field: &'static str,
        kinds: KindSet,
        percent: i32,
        shop: &mut Workshop<'_, B>,
    ) -> Stock {
        let mut counts = [shop.store(); Unit::LIMIT];
        kinds.units().for_each(|unit| counts[unit.index()] = shop.store());
        Stock { field, kinds, counts, feature: shop.feature_of_kinds(field, percent, 0) }
    }

    #[inline(always)]
    pub(crate) fn count<B: Bits>(&self, position: &Position<B>, unit: Unit) -> u8 {
        *self.counts[unit.index()].get(position)
    }

    /// The kinds of which a side has any.
    #[inline(always)]
    pub(crate) fn held<B: Bits>(&self, position: &Position<B>, side: Side) -> KindSet {
        self.kinds.iter().filter(|kind| self.count(position, kind.of(side)) > 0).collect()
    }

    #[inline(always)]
    pub(crate) fn add<B: Bits>(&self, position: &mut Position<B>, unit: Unit, change: i8) {
        let count = self.counts[unit.index()].get_mut(position);
        *count = count.saturating_add_signed(change).min(Stock::MOST);
    }

    pub(crate) fn features<B: Bits>(&self, at: At<'_, B>, side: Side, features: &mut Vec<Feature>) {
        for kind in self.kinds.iter() {
            self.feature.of(kind).report(side, self.count(&at, kind.of(side)).into(), features);
        }
    }

    /// Reads at most `most` of each kind for a side.
    pub(crate) fn read<B: Bits>(
        &self,
        masks: &Masks<B>,
        most: impl Fn(Kind) -> u8,
        fields: &mut Fields,
        position: &mut Position<B>,
    ) -> Result<(), PositionError> {
        let read = |text: &str| {
            Symbol::each(text).try_fold([0; Unit::LIMIT], |mut counts: [u8; Unit::LIMIT], letter| {
                let unit = masks.unit(letter).filter(|unit| self.kinds.contains(unit.kind()))?;
                counts[unit.index()] += 1;
                (counts[unit.index()] <= most(unit.kind()).min(Stock::MOST)).then_some(counts)
            })
        };
        let expected =
            format!("letters among {}, and no more of each than the game has", masks.letters(self.kinds));
        let counts = fields.take(self.field, &expected, read)?.unwrap_or([0; Unit::LIMIT]);
        self.kinds.units().for_each(|unit| self.counts[unit.index()].set(position, counts[unit.index()]));
        Ok(())
    }

    /// Takes a unit out, and puts it on an empty square.
    #[inline(always)]
    pub(crate) fn drop<B: Bits>(&self, position: &mut Position<B>, unit: Unit, square: Square) {
        position.board.put(square, unit);
        self.add(position, unit, -1);
    }

    pub(crate) fn write<B: Bits>(&self, at: At<'_, B>, fields: &mut Fields) {
        fields.add(self.field, self.units(at).map(|unit| at.masks().letter(unit)).collect::<String>());
    }

    /// Writes it in brackets after the board, with each side's last kinds first.
    pub(crate) fn write_pocket<B: Bits>(&self, at: At<'_, B>, fields: &mut Fields) {
        let mut units: Vec<Unit> = self.units(at).collect();
        units.sort_by_key(|unit| (unit.side() as usize, std::cmp::Reverse(unit.kind())));
        fields.inline.pocket = Some(units.into_iter().map(|unit| at.masks().letter(unit)).collect());
    }

    pub(crate) fn show<B: Bits>(&self, at: At<'_, B>, scene: &mut Scene) {
        scene.hands.get_or_insert_default().extend(self.units(at));
    }

    fn units<B: Bits>(&self, at: At<'_, B>) -> impl Iterator<Item = Unit> {
        let units = Side::BOTH.into_iter().flat_map(|side| self.kinds.iter().map(move |kind| kind.of(side)));
        units.flat_map(move |unit| std::iter::repeat_n(unit, self.count(&at, unit).into()))
    }
}
