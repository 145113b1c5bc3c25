//! Games with long turns, counters and set-ups.

use motley_game::{Actor, Side, Status};

use crate::table::{at, refuses, start};

#[test]
fn only_the_second_move_of_a_double_turn_may_check() {
    at("double-turns", "7k/8/8/8/8/8/P7/KR6 w - -")
        .forbids("b1b8")
        .play("a2a3")
        .allows("b1b8")
        .forbids("a3a4");
}

#[test]
fn two_pawns_can_be_exposed_to_en_passant() {
    let table = at("double-turns", "7k/8/8/8/1p6/8/P1P5/K7 w - -").play("a2a4 c2c4").allows("b4a3 b4c3");
    table.play("h8h7").forbids("b4a3 b4c3");
}

#[test]
fn a_protector_moves_even_after_a_check() {
    start("see-marseilles").play("b1c3").allows_only("b2b3 b2b4 d2d3 d2d4");

    at("see-marseilles", "7k/R7/8/8/8/8/R7/K7 w - -").play("a7a8").allows("a2h2").forbids("a8h8");
}

#[test]
fn a_toggle_is_owed_unless_no_piece_is_like_the_mover() {
    start("toggles").play("g1f3").allows_only("b1=c f3=c");
    at("toggles", "8/P7/8/7k/8/8/8/K7 w - -").play("a7a8q").allows("h5h4");
    at("toggles", "7k/8/8/8/8/8/8/Q3K2R b K -").play("h8g8 g8=y a1a2 e1=y").shows("4Y2R b -");
}

#[test]
fn swallowing_into_check_loses_unless_the_new_camel_blocks() {
    let swallowed = || at("gnats-and-camels", "r6k/8/8/8/8/8/m7/K7 w - -").allows_only("a1a2").play("a1a2");
    swallowed().play("C@h1").ends("0-1");
    swallowed().play("C@a5").allows("a8a5");
    at("gnats-and-camels", "7k/8/8/8/8/8/r7/K7 w - -").in_check(false);
}

#[test]
fn a_ricochet_checks_round_the_corner() {
    at("ricochet", "7k/8/8/8/7r/8/8/K7 w - - 0 1 marker=a4").in_check(true);
    at("ricochet", "r6k/8/8/8/8/8/8/1K6 w - - 0 1 marker=a4").play("b1a1").allows("@a4 @a7").forbids("@h4");
}

#[test]
fn a_switch_escapes_check_and_promotes() {
    let table =
        at("switches", "2N5/8/8/7k/8/8/P7/K6r w - - 0 1 swapped=2,0").allows("a1~a2").forbids("a2~c8q");
    table.play("a1~a2 h1h2 a2b1 h5h4").forbids("a1~b1");
    at("switches", "2N5/8/8/7k/8/8/P7/K7 w - -").forbids("a2~c8").play("a2~c8q").shows("2Q5/8/8/7k/8/8/N7");
}

#[test]
fn a_captor_is_demoted_and_chips_come_in_order() {
    at("elevated", "3r4/8/2N5/7k/8/8/8/K7 w - -").allows("c6d8n c6d8q c6b8").forbids("c6d8 c6d8p");
    start("elevated").forbids("b1=r").play("e2=n a7a6").allows("b1=r").forbids("a1=q");
    refuses("elevated", "7k/8/8/8/8/8/8/K7 w - - 0 1 chips2=1,0", "lies under");
}

#[test]
fn a_word_earns_a_small_piece() {
    let table = start("spell").play("a2a3 g8f6 b2b3 f6g8 c2c3 g8f6 d2d3 f6g8 e2e3").allows("N@e4 B@e4");
    table.forbids("R@e4 Q@e4 N@d6").play("N@e4").shows("white-words=abcde").shows("earned=H");
}

#[test]
fn three_tokens_buy_a_pawn() {
    let table = start("purchases").play("a1a2 a8a7 a2a3 a7a6 a3a4").allows_only("P@a2 P@a3 0000");
    table.play("0000").shows("collected=0,2 hand=P");
}

#[test]
fn runners_arrive_in_order_and_take_only_those_that_never_moved() {
    let table =
        at("staggering", "u6r/8/8/8/8/8/U6U/8 w - - 0 1 stirred=a2,h2").allows("a2a1k a2a8").forbids("h2h1k");
    table.play("a2a1k h8g8").allows("h2h1n");
    at("staggering", "8/u7/8/8/8/8/U7/8 w - - 0 1 stirred=a2,a7").forbids("a2a7");
    at("staggering", "8/u7/8/8/8/8/U7/8 w - - 0 1").play("a2a7").ends("1-0");
}

#[test]
fn a_sideways_step_costs_the_double_step() {
    at("pawnderable", "7k/8/8/8/8/8/G7/K7 w - -").allows("a2a4").play("a2b2 h8h7").forbids("b2b4");
    let placed = start("pawnderable").play("P@a2 P@b2 P@c2 P@d3").allows_only("V@e2 V@e3");
    assert_eq!(placed.play("V@e2 V@f2 V@g2 V@h2").0.status(), Status::Acts(Actor::Player(Side::Black)));
}
