//! The squares that the opponent attacks. Each expectation is worked out by hand.

use crate::table::at;

#[track_caller]
fn assert_attacked(variant: &str, position: &str, squares: &str) {
    let game = at(variant, position).0;
    let (variant, threats) = (game.variant(), game.threats());
    let attacked = variant.squares().filter(|&square| threats.contains(square));
    let name = |square| format!("{}:{}", variant.grid().board(square), variant.grid().name(square));
    assert_eq!(attacked.map(name).collect::<Vec<_>>().join(" "), squares);
}

#[test]
fn a_line_ends_on_the_first_piece_of_either_side() {
    assert_attacked("chess", "b6k/7p/2P5/8/8/8/8/K7 w - -", "0:c6 0:g6 0:b7 0:g7 0:h7 0:g8");
}

#[test]
fn a_cannon_attacks_only_beyond_its_screen() {
    assert_attacked("xiangqi", "3k5/9/9/9/9/9/c8/9/R8/4K4 w - -", "0:a1 0:d9 0:e10");
}

#[test]
fn each_board_has_its_own() {
    assert_attacked("alice", "7k/8/8/8/8/8/8/K7|n7/8/8/8/8/8/8/8 w -|- -|- 0 1", "0:g7 0:h7 0:g8 1:b6 1:c7");
}
