//! A byte for each square of a small board.

use motley_board::{Bits, Piece, Square};
use motley_game::{Action, PositionError, Scene};
use motley_rules::builder::Builder;
use motley_rules::fen::Fields;
use motley_rules::masks::Masks;
use motley_rules::movegen::At;
use motley_rules::position::{Position, Store};
use motley_rules::settings::Fault;

/// Written as `e4:n,f6:P`, leaving out the squares that hold zero.
pub(crate) struct Layer<B> {
    field: &'static str,
    squares: Store<B>,
    values: Store<[u8; 64]>,
}

impl<B: Bits> Layer<B> {
    pub(crate) fn new(field: &'static str, builder: &mut Builder<'_, B>) -> Result<Self, Fault> {
        builder.needs_small_board()?;
        Ok(Layer { field, squares: builder.store(), values: builder.store() })
    }

    /// The squares that do not hold zero.
    #[inline(always)]
    pub(crate) fn squares(&self, position: &Position<B>) -> B {
        *self.squares.get(position)
    }

    #[inline(always)]
    pub(crate) fn get(&self, position: &Position<B>, square: Square) -> u8 {
        self.values.get(position)[square.index() % 64]
    }

    /// Returns what the square held.
    #[inline(always)]
    pub(crate) fn set(&self, position: &mut Position<B>, square: Square, value: u8) -> u8 {
        let squares = self.squares.get_mut(position);
        *squares = *squares & !B::of(square) | B::of(square).when(value != 0);
        std::mem::replace(&mut self.values.get_mut(position)[square.index() % 64], value)
    }

    /// For a layer of pieces: the one on a square that has one.
    #[inline(always)]
    pub(crate) fn piece(&self, position: &Position<B>, square: Square) -> Piece {
        Piece::new(usize::from(self.get(position, square)).wrapping_sub(1))
    }

    #[inline(always)]
    pub(crate) fn put(&self, position: &mut Position<B>, square: Square, piece: Piece) {
        self.set(position, square, piece.index() as u8 + 1);
    }

    /// Lets the values travel with the pieces of an ordinary move. That of a victim is lost.
    #[inline]
    pub(crate) fn follow(&self, before: At<'_, B>, action: Action, after: &mut Position<B>) {
        if self.squares(&before).is_empty() {
            return;
        }
        let journeys = before.journeys(action).into_iter().flatten();
        for square in journeys.clone().map(|(from, _)| from).chain(before.victim_square(action)) {
            self.set(after, square, 0);
        }
        for (from, to) in journeys {
            self.set(after, to, self.get(&before, from));
        }
    }

    /// `value` reads what one square holds, or refuses it.
    pub(crate) fn read(
        &self,
        masks: &Masks<B>,
        expected: &str,
        fields: &mut Fields,
        position: &mut Position<B>,
        mut value: impl FnMut(Square, &str) -> Option<u8>,
    ) -> Result<(), PositionError> {
        fields.take_each(self.field, expected, |item| {
            let (square, text) = item.split_once(':')?;
            let square = masks.grid.named(square)?;
            (self.set(position, square, value(square, text)?) == 0).then_some(())
        })
    }

    pub(crate) fn write(&self, at: At<'_, B>, fields: &mut Fields, text: impl Fn(Square) -> String) {
        let item = |square: Square| format!("{}:{}", at.masks().grid.name(square), text(square));
        fields.add_list(self.field, self.squares(&at).into_iter().map(item));
    }

    /// Reads a layer of pieces that stand with an enemy, and that pass `test` together with that enemy.
    pub(crate) fn read_pieces(
        &self,
        masks: &Masks<B>,
        fields: &mut Fields,
        position: &mut Position<B>,
        test: impl Fn(Piece, Piece) -> bool,
    ) -> Result<(), PositionError> {
        let board = position.board;
        self.read(
            masks,
            "squares, each with a piece that can be there with its enemy, like e4:n",
            fields,
            position,
            |square, text| {
                let (piece, host) = (masks.piece(text.parse().ok()?)?, board.piece_if_any(square)?);
                (piece.side() != host.side() && test(piece, host)).then_some(piece.index() as u8 + 1)
            },
        )
    }

    pub(crate) fn show_pieces(&self, at: At<'_, B>, scene: &mut Scene) {
        scene.tuck(self.squares(&at).into_iter().map(|square| (square, self.piece(&at, square))));
    }

    pub(crate) fn write_pieces(&self, at: At<'_, B>, fields: &mut Fields) {
        self.write(at, fields, |square| at.masks().letter(self.piece(&at, square)).to_string());
    }
}
