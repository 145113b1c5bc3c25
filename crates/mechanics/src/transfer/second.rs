//! The second transfer of a turn: another unit changes boards without moving.

use motley_board::{Bits, Square};
use motley_game::{Action, Form, Stage};
use motley_rules::board::Passer;
use motley_rules::movegen::Out;

use super::crossing::Crossing;

/// Where the turn's move has ended.
#[derive(Clone, Copy)]
pub(super) struct Arrival<B: Bits> {
    pub(super) board: usize,
    /// The unit that moved, or a king and a rook.
    pub(super) units: B,
    /// Its double step. The second transfer may yet fill or clear the square that it passed.
    pub(super) passer: Option<Passer>,
}

impl<B: Bits> Arrival<B> {
    /// A number that tells it from any other.
    #[inline(always)]
    pub(super) fn code(self) -> u64 {
        let passed = self.passer.map_or(0, |passer| passer.passed.index() + 1);
        (B::on_board(self.units.first(), self.board).index() | self.units.last().index() << 8 | passed << 16)
            as u64
    }
}

impl<B: Bits> Crossing<'_, B> {
    #[inline(always)]
    pub(super) fn second_transfers(&self, arrival: Arrival<B>, out: &mut Out<'_, B>) {
        let wanted = match out.stage {
            Stage::All | Stage::Quiet => B::ALL,
            Stage::Forcing => return,
            Stage::Like(like) => B::of(like.origin()),
        };
        for (from, board) in self.state.boards.iter().enumerate().take(self.rules.boards) {
            let rested = board.side(self.side) & !arrival.units.when(from == arrival.board);
            let leavers = self.leavers(from, rested & wanted);
            for (to, gate) in self.gates(from).into_iter().enumerate() {
                let mut units = leavers & gate;
                for king in units & self.state.guards[from].king {
                    units ^= B::of(king) ^ self.havens(to, board.unit(king), B::of(king));
                }
                let transfer =
                    |square: Square| Action::new(Form::Shift, square, square, board.unit(square).kind());
                out.made(units, |square| transfer(square).across::<B>(from, to));
            }
        }
    }
}
