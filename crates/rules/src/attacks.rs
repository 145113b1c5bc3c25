//! What each piece can do where it stands, by its own moves.

use motley_board::{Bits, BySide, PieceTypes, Side};
use motley_game::Attacks;

use crate::board::Board;
use crate::masks::{Masks, pawn_attacks};

for_each_cpu! {
    pub(crate) fn survey<B: Bits>(masks: &Masks<B>, pawns: PieceTypes, board: &Board<B>, attack_sets: &mut Vec<Attacks>) {
        let (occupied, pawns) = (board.occupied(), board.piece_types(pawns));
        let kings = BySide::from_fn(|side| masks.kings(board, side));
        let pieces = occupied & !(pawns | kings[Side::White] | kings[Side::Black]);
        let mut guarded = BySide([B::EMPTY; 2]);
        for side in Side::BOTH {
            if masks.pawns.is_some() {
                guarded[side] = pawn_attacks(pawns & board.side(side), side);
                continue;
            }
            for from in pawns & board.side(side) {
                guarded[side] |= masks.of(board.piece(from)).pattern.targets::<false>(masks.lines, from, occupied).1;
            }
        }
        let around = |kings: B| {
            let row = kings | (kings & !B::FIRST_FILE).shift(-1) | (kings & !B::LAST_FILE).shift(1);
            row | row.shift(B::FILES) | row.shift(-B::FILES)
        };
        let (first, courts, mut covered) = (attack_sets.len(), BySide(kings.0.map(around)), guarded);
        for side in Side::BOTH {
            let open = !(board.side(side) | guarded[!side]);
            for from in pieces & board.side(side) {
                let piece = board.piece(from);
                let seen = masks.of(piece).pattern.targets::<false>(masks.lines, from, occupied).1;
                covered[side] |= seen;
                attack_sets.push(Attacks {
                    piece,
                    square: from,
                    moves: (seen & open).count() as u8,
                    king_zone_attacks: (seen & courts[!side]).count() as u8,
                    threats: (seen & pieces & board.side(!side)).count() as u8,
                    is_chased: guarded[!side].contains(from),
                    is_backed: guarded[side].contains(from),
                    is_hanging: false,
                });
            }
        }
        let hanging = |side: Side| board.side(side) & covered[!side] & !(covered[side] | courts[side]);
        let hanging = hanging(Side::White) | hanging(Side::Black);
        for attacks in &mut attack_sets[first..] {
            attacks.is_hanging = hanging.contains(attacks.square);
        }
    }
}
