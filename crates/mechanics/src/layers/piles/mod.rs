//! Piles: captured units that lie under their captors. They are carried along, or left where they fell.

mod carry;
mod cover;

use arrayvec::ArrayVec;
use motley_board::{Bits, Square, Unit};
use motley_game::{PositionError, Symbol};
use motley_rules::fen::Fields;
use motley_rules::masks::Masks;
use motley_rules::movegen::At;
use motley_rules::position::{Position, Store};
use motley_rules::settings::Fault;
use motley_rules::workshop::Workshop;

use crate::parts::Layer;

pub use carry::Carry;
pub use cover::{Cover, Settings as CoverSettings};

/// How many units can be buried on the whole board.
const ROOM: usize = 32;

/// The units under one, from the top down.
type Pile = ArrayVec<Unit, ROOM>;

struct Piles<B> {
    heights: Layer<B>,
    /// The piles one after another, in the order of their squares, and then zeros.
    units: Store<[u8; ROOM]>,
}

impl<B: Bits> Piles<B> {
    fn new(shop: &mut Workshop<'_, B>) -> Result<Self, Fault> {
        Ok(Piles { heights: Layer::new("under", shop)?, units: shop.store() })
    }

    fn start(&self, position: &Position<B>, square: Square) -> usize {
        let earlier = self.heights.squares(position) & B::below(square);
        earlier.into_iter().map(|other| usize::from(self.heights.get(position, other))).sum()
    }

    fn get(&self, position: &Position<B>, square: Square) -> Pile {
        let units = &self.units.get(position)[self.start(position, square)..]
            [..self.heights.get(position, square).into()];
        units.iter().map(|&index| Unit::new(index.into())).collect()
    }

    /// Each buried unit, with its square.
    fn all(&self, position: &Position<B>) -> impl Iterator<Item = (Square, Unit)> {
        let squares = self.heights.squares(position).into_iter();
        let places =
            squares.flat_map(|square| std::iter::repeat_n(square, self.heights.get(position, square).into()));
        places.zip(self.units.get(position).iter().map(|&index| Unit::new(index.into())))
    }

    /// Returns the pile that was there.
    fn replace(&self, position: &mut Position<B>, square: Square, pile: &[Unit]) -> Pile {
        if pile.is_empty() && !self.heights.squares(position).contains(square) {
            return Pile::new();
        }
        let (old, start) = (self.get(position, square), self.start(position, square));
        self.heights.set(position, square, pile.len() as u8);
        let units = &mut self.units.get_mut(position)[start..];
        units[..old.len()].fill(0);
        units.rotate_left(old.len());
        units.rotate_right(pile.len());
        units.iter_mut().zip(pile).for_each(|(place, unit)| *place = unit.index() as u8);
        old
    }

    /// `unit` gives a buried unit the form in which it is kept, or refuses it.
    fn read(
        &self,
        masks: &Masks<B>,
        fields: &mut Fields,
        position: &mut Position<B>,
        unit: impl Fn(Unit) -> Option<Unit>,
    ) -> Result<(), PositionError> {
        let (board, mut piles) = (position.board, Vec::new());
        let expected =
            "units that cannot castle, each with what can lie under it from the top down, like d5:PP";
        let mut scratch = *position;
        self.heights.read(masks, expected, fields, &mut scratch, |square, text| {
            let pile: Vec<Unit> =
                Symbol::each(text).map(|letter| unit(masks.unit(letter)?)).collect::<Option<_>>()?;
            piles.push((square, pile));
            (board.occupied() & !board.castlers()).contains(square).then_some(1)
        })?;
        let mortals =
            board.occupied().into_iter().filter(|&square| !masks.is_royal(board.unit(square).kind())).count();
        if mortals + piles.iter().map(|(_, pile)| pile.len()).sum::<usize>() > ROOM {
            return Err(PositionError::new(format!(
                "a game with piles has at most {ROOM} units besides the kings"
            )));
        }
        piles.iter().for_each(|(square, pile)| drop(self.replace(position, *square, pile)));
        Ok(())
    }

    fn write(&self, at: At<'_, B>, fields: &mut Fields) {
        self.heights.write(at, fields, |square| {
            self.get(&at, square).iter().map(|&unit| at.masks().letter(unit)).collect()
        });
    }
}
