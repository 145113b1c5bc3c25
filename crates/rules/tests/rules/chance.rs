//! Games with dice.

use crate::table::{Table, at, start};

fn weight(table: &Table, outcome: &str) -> u32 {
    table.0.weight(table.0.parse(outcome).unwrap())
}

#[test]
fn an_unusable_number_is_rolled_again() {
    start("dice").allows_only("roll:1 roll:2 roll:6").play("roll:2").allows_only("b1a3 b1c3 g1f3 g1h3");
}

#[test]
fn with_one_roll_an_unusable_number_allows_any_move() {
    start("dice-single").play("roll:5").allows("e2e4 g1f3");
}

#[test]
fn a_double_is_half_as_likely_as_another_roll() {
    let table = start("dice-two");
    assert_eq!(weight(&table, "roll:25"), 2 * weight(&table, "roll:33"));
}

#[test]
fn a_king_left_in_check_by_a_pass_can_be_taken() {
    let table = at("dice-two", "4k3/8/8/8/8/8/8/K3R3 b - -").play("roll:12").allows_only("0000");
    table.play("0000 roll:45 e1e8").ends("1-0");
}

#[test]
fn chess_36_deals_the_same_array_to_both() {
    start("chess36").play("roll:11").shows("rbbnknqr/pppppppp/8/8/8/8/PPPPPPPP/RBBNKNQR w KQkq");
}

#[test]
fn a_roll_that_rules_out_en_passant_still_reads_back() {
    let position = "rnbqkbnr/pppppp1p/8/5Pp1/8/8/PPPPP1PP/RNBQKBNR w KQkq g6 0 4 roll=2";
    at("dice", position).shows(position).forbids("f5g6");
}
