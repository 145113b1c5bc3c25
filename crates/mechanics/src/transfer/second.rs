//! The second transfer of a turn: another piece changes boards without moving.

use motley_board::{Bits, Square};
use motley_game::{Action, Form, Stage};
use motley_rules::board::EpTarget;
use motley_rules::movegen::Out;

use super::crossing::Crossing;

/// Where the turn's move has ended.
#[derive(Clone, Copy)]
pub(super) struct Arrival<B: Bits> {
    pub(super) board: usize,
    /// The piece that moved, or a king and a rook.
    pub(super) pieces: B,
    /// Its double step. The second transfer may yet fill or clear the square that it passed.
    pub(super) ep_target: Option<EpTarget>,
}

impl<B: Bits> Arrival<B> {
    /// A number that tells it from any other.
    #[inline(always)]
    pub(super) fn code(self) -> u64 {
        let passed = self.ep_target.map_or(0, |ep_target| ep_target.passed.index() + 1);
        (B::on_board(self.pieces.first(), self.board).index()
            | self.pieces.last().index() << 8
            | passed << 16) as u64
    }
}

impl<B: Bits> Crossing<'_, B> {
    #[inline(always)]
    pub(super) fn second_transfers(&self, arrival: Arrival<B>, out: &mut Out<'_, B>) {
        let wanted = match out.stage {
            Stage::All | Stage::Quiet => B::ALL,
            Stage::Noisy => return,
            Stage::Like(like) => B::of(like.origin()),
        };
        for (from, board) in self.state.boards.iter().enumerate().take(self.rules.boards) {
            let rested = board.side(self.side) & !arrival.pieces.when(from == arrival.board);
            let leavers = self.leavers(from, rested & wanted);
            for (to, gate) in self.gates(from).into_iter().enumerate() {
                let mut pieces = leavers & gate;
                for king in pieces & self.state.guards[from].king {
                    pieces ^= B::of(king) ^ self.havens(to, board.piece(king), B::of(king));
                }
                let transfer = |square: Square| {
                    Action::new(Form::Shift, square, square, board.piece(square).piece_type())
                };
                out.made(pieces, |square| transfer(square).across::<B>(from, to));
            }
        }
    }
}
