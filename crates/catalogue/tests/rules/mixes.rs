//! What two rules do to each other in the games of `examples/mixes.toml`.

use crate::table::{Table, at, mixed, rows};

/// A position of one 8x8 board.
fn with(variant: &str, pieces: &str, rest: &str) -> Table {
    mixed(variant, Some(&format!("{} {rest}", rows(8, pieces))))
}

/// The cards of a battle that White wins.
const WHITE_WINS: &str = "card:13 card:13 card:1 card:1";

#[test]
fn a_mine_takes_a_captor_of_any_army() {
    // A waffle leaps two squares diagonally.
    let table = with("mined-armies", "Ke1 Ec3 ke8 ie5 pa7", "w - - 0 9 mines=a1,e5").tagged("c3e5", ":mine");
    table.shows(&rows(8, "Ke1 ke8 ie5 pa7"));
}

#[test]
fn a_mine_guards_the_piece_that_is_swapped_onto_it() {
    let table = with("mined-swaps", "Kb1 Rd1 Pa2 kh8 nd5 qe5", "b - - 0 9 mines=a1,d5");
    let swap = table
        .0
        .actions()
        .into_iter()
        .map(|action| table.0.spell(action))
        .find(|text| text.contains("d5") && text.contains("e5"));
    let table = table.tagged(&swap.unwrap(), "").shows("/3qn3/");
    table.tagged("d1d5", ":mine").shows(&rows(8, "Kb1 Pa2 kh8 qd5 ne5"));
}

#[test]
fn a_mine_fills_no_hand_and_a_drop_does_not_set_it_off() {
    let table = with("mined-drops", "Ke1 Rd1 kh8 nd5", "w - - 0 9 mines=a1,d5").tagged("d1d5", ":mine");
    assert!(!table.0.text().contains("hand="), "{}", table.0.text());
    let table = with("mined-drops", "Ke1 Rd1 kh8", "b - - 0 9 hand=n mines=a1,d5").tagged("N@d5", "");
    table.tagged("d1d5", ":mine").shows(&rows(8, "Ke1 kh8 nd5"));
    with("mined-drops", "Ke1 Rd1 kh8 nd5", "w - - 0 9 mines=a1,d6").tagged("d1d5", "").shows("hand=N");
}

#[test]
fn a_check_by_any_army_is_answered_without_a_battle() {
    // A cardinal checks like a knight.
    let table = with("bidding-armies", "Ke1 Ad5 Pa2 ke8", "w - - 0 9").play(WHITE_WINS).play("d5c7");
    table.in_check(true).allows("e8e7").forbids("card:2");
}

#[test]
fn a_swap_uses_up_the_move_that_a_battle_won() {
    let table = with("bidding-swaps", "Ka1 Nd4 Be4 kf8 pa7", "w - - 0 9").play(WHITE_WINS);
    let swap = table
        .0
        .actions()
        .into_iter()
        .map(|action| table.0.spell(action))
        .find(|text| text.contains("d4") && text.contains("e4"));
    table.play(&swap.unwrap()).shows("/3BN3/").allows("card:2").forbids("a7a6 a1a2");
}

#[test]
fn two_battles_in_a_row_can_capture_a_piece_and_drop_it() {
    let table =
        with("bidding-drops", "Ke1 Rd1 kh8 nd5", "w - - 0 9").play(WHITE_WINS).play("d1d5").forbids("N@f7");
    table.play("card:12 card:12 card:2 card:2 N@f7").in_check(true).forbids("card:3");
}

#[test]
fn transfers_reach_the_files_past_the_eighth() {
    let table = mixed("wide-holes", None).play("Aj2Bj4 Ai8Bj6").allows("Bj4Aj5").forbids("Bj4Bj5");
    table.shows("|10/10/9n/10/9P/10/10/10 w");
    let boards = "5k4/10/10/10/10/10/10/5K3R|10/10/10/10/10/10/10/10 w K|- -|- 0 1";
    mixed("wide-holes", Some(boards)).play("Af1Bi1").shows("|10/10/10/10/10/10/10/7RK1 b");
}

#[test]
fn a_piece_captured_on_one_board_is_dropped_on_either() {
    let boards = format!("{}|{} w -|- -|- 0 9", rows(8, "Ka1 kh8"), rows(8, "Rd1 nd5"));
    let table = mixed("holes-with-drops", Some(&boards)).play("Bd1Bd5 Ah8Bh7").shows("hand=N");
    table.allows("N@Ad5 N@Bf6").forbids("N@Bd5 N@Aa1").play("N@Bf6").in_check(true);
}

#[test]
fn only_the_third_board_has_accentuated_powers() {
    let boards = [rows(8, "Ka1 kh8 Nb1"), rows(8, "Ka1 kh8 Bc1 pe3"), rows(8, "Ng1 Bc1 pe3")].join("|");
    let table = at("rabbit-hole-three-worlds", &format!("{boards} w -|-|- -|-|- 0 9"));
    table.allows("Cg1Ae5 Cg1Be5 Cc1xCe3 Bc1Be3").forbids("Ab1Bd5 Cc1Ce3 Bc1xBe3");
}

#[test]
fn no_drop_is_allowed_while_a_capture_is_compulsory() {
    with("forced-drops", "Ke1 Rd1 kh8 nd5", "w - - 0 9 hand=B").allows_only("d1d5");
    with("forced-drops", "Ke1 Rc1 kh8 nd5", "w - - 0 9 hand=B").allows("B@a3 c1c2");
}

#[test]
fn a_die_picks_what_may_be_dropped() {
    let table = with("dice-drops", "Ke1 Ra1 kh8", "w - - 0 9 hand=NB").play("roll:2");
    table.allows("N@d4").forbids("B@d4 a1a2");
}

#[test]
fn a_drop_is_one_of_the_two_moves_of_a_turn() {
    let table = with("double-drops", "Ke1 Rd1 kh8 nd5", "w - - 0 9").play("d1d5");
    table.allows("N@f7").forbids("d5d6").play("N@f7").in_check(true);
    // The first move may not give check, and the piece that it drops may not make the second.
    let table = with("double-drops", "Ke1 kh8", "w - - 0 9 hand=N").forbids("N@f7").play("N@d4");
    table.allows("e1e2").forbids("d4f5");
}

#[test]
fn a_king_reaches_the_goal_only_if_the_disc_can_follow() {
    with("disc-race", "Kd3 Ea1 kh8", "w - - 0 9 disc=b7").play("d3d4").ends("1-0");
    with("disc-race", "Kd3 Ea1 kh8", "w - - 0 9 disc=b8").forbids("d3d4 d3e4 a1c3").allows("d3c3");
}
