//! Writes a position: plain FEN wherever that is enough.

use motley_board::{Bits, Side, Unit};

use super::{Fields, rights};
use crate::board::Board;
use crate::masks::Masks;
use crate::scene::unit_letter;
use crate::turn::Turn;
use crate::variant::Profile;

pub(crate) fn write_position<B: Bits>(
    profile: &Profile,
    masks: &Masks<B>,
    boards: &[Board<B>],
    turn: &Turn,
    fields: &Fields,
) -> String {
    let each_board =
        |write: &dyn Fn(&Board<B>) -> String| boards.iter().map(write).collect::<Vec<_>>().join("|");
    let placement = each_board(&|board| write_placement(profile, board));
    let castling = each_board(&|board| rights::write_castling(masks, board));
    let passers = each_board(&|board| rights::write_passers(masks, board));
    let side = if turn.side == Side::White { 'w' } else { 'b' };
    let moved = if turn.moves > 0 { format!(" moved={}", turn.moves) } else { String::new() };
    format!("{placement} {side} {castling} {passers} {} {}{moved}{fields}", turn.quiet, turn.number)
}

fn write_placement<B: Bits>(profile: &Profile, board: &Board<B>) -> String {
    let letter = |unit: Unit| unit_letter(profile.kinds[unit.kind().index()].letter, unit.side());
    profile.grid.placement(|square| board.unit_if_any(square).map(letter))
}
