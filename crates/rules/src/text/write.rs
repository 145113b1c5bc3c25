//! Writes a position: plain FEN wherever that is enough.

use motley_board::{Bits, Side};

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
    let grid = profile.grid;
    let write_row = |rank: i32| {
        let units: Vec<_> =
            (0..grid.files()).map(|file| board.unit_if_any(grid.square(file, rank)?)).collect();
        let write_run = |run: &[Option<motley_board::Unit>]| match run[0] {
            Some(unit) => unit_letter(profile.kinds[unit.kind().index()].letter, unit.side()).to_string(),
            None => run.len().to_string(),
        };
        units.chunk_by(|one, next| one.is_none() && next.is_none()).map(write_run).collect::<String>()
    };
    (0..grid.ranks()).rev().map(write_row).collect::<Vec<_>>().join("/")
}
