//! The second transfer of a turn: another unit changes boards without moving.

use motley_board::{Bits, Narrow, Square};

use super::crossing::Crossing;
use crate::board::Passer;
use crate::table::Out;
use crate::{Action, Form, Stage};

/// Where the turn's move has ended.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub(super) board: usize,
    /// The unit that moved, or a king and a rook.
    pub(super) units: Narrow,
    /// Its double step. The second transfer may yet fill or clear the square that it passed.
    pub(super) passer: Option<Passer>,
}

impl Arrival {
    /// A number that tells it from any other.
    #[inline(always)]
    pub(super) fn code(self) -> u64 {
        let passed = self.passer.map_or(0, |passer| passer.passed.index() + 1);
        (self.units.first().on_board(self.board).index() | self.units.last().index() << 8 | passed << 16)
            as u64
    }
}

impl Crossing<'_> {
    #[inline(always)]
    pub(super) fn second_transfers(&self, arrival: Arrival, out: &mut Out<'_, Narrow>) {
        let wanted = match out.stage {
            Stage::All | Stage::Quiet => Narrow::ALL,
            Stage::Forcing => return,
            Stage::Like(like) => Narrow::of(like.origin()),
        };
        for (from, board) in self.state.boards.iter().enumerate().take(self.rules.boards) {
            let rested = board.side(self.side) & !arrival.units.when(from == arrival.board);
            let leavers = self.leavers(from, rested & wanted);
            for (to, gate) in self.gates(from).into_iter().enumerate() {
                let mut units = leavers & gate;
                for king in units & self.state.guards[from].king {
                    units ^= Narrow::of(king) ^ self.havens(to, board.unit(king), Narrow::of(king));
                }
                let transfer =
                    |square: Square| Action::new(Form::Shift, square, square, board.unit(square).kind());
                out.made(units, |square| transfer(square).across(from, to));
            }
        }
    }
}
