//! Static exchange: who comes out ahead if both sides keep capturing on one square.

use motley_board::{Bits, BySide, PieceType, Side, Square};
use motley_game::Action;

use crate::board::Board;
use crate::masks::Masks;

for_each_cpu! {
    /// Whether a move or a drop by `mover` gains at least `threshold`. Each side captures with its cheapest piece, and may
    /// stop. Lines are looked at afresh after each capture, so batteries and cannons count; pins do not.
    pub(crate) fn see_ge<B: Bits>(
        masks: &Masks<B>,
        board: &Board<B>,
        mover: Side,
        action: Action,
        threshold: i32,
        values: &[i32; PieceType::LIMIT],
    ) -> bool {
        let value = |piece_type: PieceType| values[piece_type.index()];
        let gain = action.victim().map_or(0, value) + value(action.becomes()) - value(action.mover());
        // What the side that has just captured keeps beyond its need, even if its piece is taken in turn.
        let mut surplus = gain - threshold - value(action.becomes());
        if gain < threshold || surplus >= 0 || !action.lands() {
            return gain >= threshold;
        }
        let target = action.target();
        let mut occupied = board.occupied() & !action.vacated::<B>() & !B::of(target);
        let mut aiming = BySide([masks.aiming_at(board, target, !mover); 2]);
        if aiming[!mover].is_empty() {
            return true;
        }
        aiming[mover] = masks.aiming_at(board, target, mover);
        let mut last = mover;
        while surplus < 0 {
            let mut cheapest: Option<(i32, Square)> = None;
            for from in aiming[!last] & occupied {
                let piece = board.piece(from);
                if cheapest.is_none_or(|(least, _)| value(piece.piece_type()) < least)
                    && masks.of(piece).pattern.attacks_square::<false>(from, target, occupied)
                {
                    cheapest = Some((value(piece.piece_type()), from));
                }
            }
            let Some((risked, from)) = cheapest else { break };
            occupied ^= B::of(from);
            surplus = -surplus - 1 - risked;
            last = !last;
        }
        last == mover
    }
}
