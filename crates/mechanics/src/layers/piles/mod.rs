//! Piles: captured pieces that lie under their captors. They are carried along, or left where they fell.

mod carry;
mod cover;

use arrayvec::ArrayVec;
use motley_board::{Bits, Piece, Square};
use motley_game::{PositionError, Symbol};
use motley_rules::builder::Builder;
use motley_rules::fen::Fields;
use motley_rules::masks::Masks;
use motley_rules::movegen::At;
use motley_rules::position::{Position, Store};
use motley_rules::settings::Fault;

use crate::parts::Layer;

pub use carry::Carry;
pub use cover::{Cover, Settings as CoverSettings};

/// How many pieces can be buried on the whole board.
const ROOM: usize = 32;

/// The pieces under one, from the top down.
type Pile = ArrayVec<Piece, ROOM>;

struct Piles<B> {
    heights: Layer<B>,
    /// The piles one after another, in the order of their squares, and then zeros.
    pieces: Store<[u8; ROOM]>,
}

impl<B: Bits> Piles<B> {
    fn new(builder: &mut Builder<'_, B>) -> Result<Self, Fault> {
        Ok(Piles { heights: Layer::new("under", builder)?, pieces: builder.store() })
    }

    fn start(&self, position: &Position<B>, square: Square) -> usize {
        let earlier = self.heights.squares(position) & B::below(square);
        earlier.into_iter().map(|other| usize::from(self.heights.get(position, other))).sum()
    }

    fn get(&self, position: &Position<B>, square: Square) -> Pile {
        let pieces = &self.pieces.get(position)[self.start(position, square)..]
            [..self.heights.get(position, square).into()];
        pieces.iter().map(|&index| Piece::new(index.into())).collect()
    }

    /// Each buried piece, with its square.
    fn all(&self, position: &Position<B>) -> impl Iterator<Item = (Square, Piece)> {
        let squares = self.heights.squares(position).into_iter();
        let places =
            squares.flat_map(|square| std::iter::repeat_n(square, self.heights.get(position, square).into()));
        places.zip(self.pieces.get(position).iter().map(|&index| Piece::new(index.into())))
    }

    /// Returns the pile that was there.
    fn replace(&self, position: &mut Position<B>, square: Square, pile: &[Piece]) -> Pile {
        if pile.is_empty() && !self.heights.squares(position).contains(square) {
            return Pile::new();
        }
        let (old, start) = (self.get(position, square), self.start(position, square));
        self.heights.set(position, square, pile.len() as u8);
        let pieces = &mut self.pieces.get_mut(position)[start..];
        pieces[..old.len()].fill(0);
        pieces.rotate_left(old.len());
        pieces.rotate_right(pile.len());
        pieces.iter_mut().zip(pile).for_each(|(place, piece)| *place = piece.index() as u8);
        old
    }

    /// `piece` gives a buried piece the form in which it is kept, or refuses it.
    fn read(
        &self,
        masks: &Masks<B>,
        fields: &mut Fields,
        position: &mut Position<B>,
        piece: impl Fn(Piece) -> Option<Piece>,
    ) -> Result<(), PositionError> {
        let (board, mut piles) = (position.board, Vec::new());
        let expected =
            "units that cannot castle, each with what can lie under it from the top down, like d5:PP";
        let mut scratch = *position;
        self.heights.read(masks, expected, fields, &mut scratch, |square, text| {
            let pile: Vec<Piece> =
                Symbol::each(text).map(|letter| piece(masks.piece(letter)?)).collect::<Option<_>>()?;
            piles.push((square, pile));
            (board.occupied() & !board.castlers()).contains(square).then_some(1)
        })?;
        let mortals = board
            .occupied()
            .into_iter()
            .filter(|&square| !masks.is_royal(board.piece(square).piece_type()))
            .count();
        if mortals + piles.iter().map(|(_, pile)| pile.len()).sum::<usize>() > ROOM {
            return Err(PositionError::new(format!(
                "a game with piles has at most {ROOM} pieces besides the kings"
            )));
        }
        piles.iter().for_each(|(square, pile)| drop(self.replace(position, *square, pile)));
        Ok(())
    }

    fn write(&self, at: At<'_, B>, fields: &mut Fields) {
        self.heights.write(at, fields, |square| {
            self.get(&at, square).iter().map(|&piece| at.masks().letter(piece)).collect()
        });
    }
}
