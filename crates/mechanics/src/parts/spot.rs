//! One square that a mechanic remembers, or none.

use motley_board::{Bits, Square};
use motley_game::PositionError;
use motley_rules::builder::Builder;
use motley_rules::fen::Fields;
use motley_rules::masks::Masks;
use motley_rules::movegen::At;
use motley_rules::position::{Position, Store};

pub(crate) struct Spot {
    field: &'static str,
    /// One more than the square's number, or zero.
    store: Store<u16>,
}

impl Spot {
    pub(crate) fn new<B: Bits>(field: &'static str, builder: &mut Builder<'_, B>) -> Spot {
        Spot { field, store: builder.store() }
    }

    #[inline(always)]
    pub(crate) fn get<B: Bits>(&self, position: &Position<B>) -> Option<Square> {
        self.store.get(position).checked_sub(1).map(|index| Square::new(index.into()))
    }

    #[inline(always)]
    pub(crate) fn set<B: Bits>(&self, position: &mut Position<B>, square: Option<Square>) {
        self.store.set(position, square.map_or(0, |square| square.index() as u16 + 1));
    }

    /// Reads one of the `allowed` squares, which `expected` describes.
    pub(crate) fn read<B: Bits>(
        &self,
        masks: &Masks<B>,
        (allowed, expected): (B, &str),
        fields: &mut Fields,
        position: &mut Position<B>,
    ) -> Result<Option<Square>, PositionError> {
        let read = |text: &str| masks.grid.named(text).filter(|&square| allowed.contains(square));
        let square = fields.take(self.field, expected, read)?;
        self.set(position, square);
        Ok(square)
    }

    pub(crate) fn write<B: Bits>(&self, at: At<'_, B>, fields: &mut Fields) {
        fields.add_list(self.field, self.get(&at).map(|square| at.masks().grid.name(square)));
    }
}
