//! The schedule of a set-up, open or secret: who places a piece where, in which order.

use motley_board::{Bits, PieceType, PieceTypes, Side};
use motley_game::{Action, Form, PositionError};
use motley_rules::board::Board;
use motley_rules::fen::Fields;
use motley_rules::settings::Fault;

/// One action of a set-up.
pub(crate) struct Task<B> {
    pub(crate) side: Side,
    pub(crate) region: B,
    /// How many of each piece type its side has to place in all.
    pub(crate) stock: [u8; PieceType::LIMIT],
}

impl<B: Bits> Task<B> {
    /// How many of a piece type are not on the board.
    pub(crate) fn missing(&self, board: &Board<B>, piece_type: PieceType) -> u32 {
        match self.stock[piece_type.index()] {
            0 => 0,
            stock => u32::from(stock).saturating_sub(board.like(piece_type.of(self.side)).count()),
        }
    }

    /// The placements among some piece types for which a piece is left, without their targets.
    pub(crate) fn placements(
        &self,
        board: &Board<B>,
        piece_types: PieceTypes,
    ) -> impl Iterator<Item = Action> {
        piece_types
            .iter()
            .filter(|&piece_type| self.missing(board, piece_type) > 0)
            .map(|piece_type| Action::of(Form::Drop, piece_type))
    }
}

pub(crate) struct Schedule<B>(Vec<Task<B>>);

impl<B: Bits> Schedule<B> {
    pub(crate) fn new(tasks: Vec<Task<B>>) -> Result<Self, Fault> {
        if tasks.len() >= u8::MAX.into() {
            return Err(Fault::new("", "a set-up has at most 254 actions"));
        }
        Ok(Schedule(tasks))
    }

    pub(crate) fn tasks(&self) -> &[Task<B>] {
        &self.0
    }

    /// The number of actions in all.
    #[inline(always)]
    pub(crate) fn length(&self) -> u8 {
        self.0.len() as u8
    }

    /// What is to be done after so many actions, unless they were the last.
    #[inline(always)]
    pub(crate) fn next(&self, done: u8) -> Option<&Task<B>> {
        self.0.get(usize::from(done))
    }

    /// Reads how many actions have been done. Without the field, all have.
    pub(crate) fn read(&self, fields: &mut Fields) -> Result<u8, PositionError> {
        let read = |text: &str| text.parse().ok().filter(|next| (1..=self.length()).contains(next));
        let expected = format!("the number of the set-up's next action, from 1 to {}", self.length());
        Ok(fields.take("setup", &expected, read)?.map_or(self.length(), |next| next - 1))
    }

    pub(crate) fn write(&self, done: u8, fields: &mut Fields) {
        fields.add_list("setup", self.next(done).map(|_| done + 1));
    }
}
