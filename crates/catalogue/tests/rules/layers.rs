//! Games with shared squares, marked pieces and stacks.

use crate::table::{at, refuses, start};

#[test]
fn a_resting_pawn_can_return_to_promote_or_to_block() {
    at("after-hours", "8/1P6/8/7k/8/8/8/K7 w - -")
        .play("b7Vb8")
        .claims(None)
        .play("h5h4")
        .allows("Vb8a8q Vb8a7");
    at("after-hours", "r6k/8/8/8/8/8/8/K7 w - - 0 1 resting=b4:N").allows("Vb4a4").forbids("Vb4b4");
    refuses("after-hours", "7k/8/8/8/8/8/8/K7 w - - 0 1 resting=b4:K", "no king");
}

#[test]
fn either_player_may_capture_a_pair() {
    let table = at("bojangles", "r6k/8/8/r7/8/8/N7/7K w - -").forbids("a2a8:enter").play("a2a5:enter");
    table.play("a8a5").shows("7k/8/8/r7/8/8/8/7K w - - 0 2").forbids("a5b7");
    at("bojangles", "7k/8/8/8/1p6/8/n7/7K w - - 0 1 guests=a2:P").play("a2a4").allows("b4a3");
}

#[test]
fn a_king_on_a_shared_square_is_safe_until_its_foe_leaves() {
    let table = at("foeasis", "r6k/8/8/8/8/8/r7/K7 w - -").forbids("a1a2").play("a1a2:enter");
    table.forbids("a8a2 a8a2:enter").play("a2b2").in_check(true);
    at("foeasis", "8/k7/8/8/8/8/8/4K2R w K - 0 1 lodgers=h1:n").play("e1g1").shows("5RKn b");
}

#[test]
fn under_a_truce_a_piece_on_a_shared_square_attacks_nothing() {
    let position = "4k3/8/8/1p2r3/8/8/8/K7 w - - 0 1 lodgers=e5:Q";
    at("foeasis-truce", position).allows("e5e6 e5c5").forbids("e5b5 e5b5:enter").play("a1a2").in_check(false);
    at("foeasis-truce", "k7/8/8/4r3/8/8/4P3/4K3 w - - 0 1 lodgers=e5:N").allows("e2e3").play("e5f3");
    at("foeasis-truce", "k7/8/8/4r3/8/8/8/4K3 w - - 0 1 lodgers=e5:N").in_check(false).forbids("e5f3");
}

#[test]
fn a_lodging_king_may_not_step_into_check() {
    at("foeasis", "8/8/8/2P1P3/8/8/8/7K b - - 0 1 lodgers=c5:k").allows("c5c6").forbids("c5b6 c5d6");
}

#[test]
fn a_virus_leaves_with_a_regular_victim() {
    at("infectious", "7k/8/n7/8/T7/8/8/7K w - -").play("a4a6").shows("7k/8/8/8/8/8/8/7K");
    at("infectious", "r6k/8/8/8/T7/8/8/K7 w - -").play("a4a8").shows("7k/8/8/8/8/8/8/K7");
    let table =
        at("infectious", "7k/8/n7/8/R7/8/8/7K w - - 0 1 hand=H").play("N@a6 a6b4").shows("guests=b4:H");
    table.play("b4d5").shows("3H4/Rn6");
}

#[test]
fn darts_slow_stop_and_then_expose_a_piece() {
    at("darts", "7k/8/8/r7/8/8/8/R6K b - - 0 1 darts=a5:2").allows("a5a4 @a1").forbids("a5a6 a5a1");
    let table = at("darts", "7k/8/8/r7/8/8/8/R6K w - - 0 1 darts=a5:3 white-set=P,P,P,P,N,B,Q");
    table.play("a1a5").ends("1-0");
    at("darts-royal", "7k/8/8/8/8/8/8/K6R w - - 0 1 darts=h8:2").play("@h8").ends("1-0");
    at("darts", "7k/3p4/8/4P3/8/8/8/K7 b - -").play("d7d5").allows("@d5").forbids("e5d6");
    refuses("darts", "rnbk4/8/8/8/8/8/8/K7 w - - 0 1 darts=a8:1,b8:1,c8:1,d8:1", "at most 3");
}

#[test]
fn a_tall_stack_leaves_its_bottom_disc_to_the_mover() {
    start("stack").play("e2e4 d7d5 e4d5 d8d5 a2a3 d5d6").shows("3q4/3p4/").shows("under=d6:P");
    let table = at("stack", "3N4/8/8/7k/8/8/8/K7 w - - 0 1 under=d8:PP").forbids("d8c6");
    table.allows("d8c6n").play("d8c6q").shows("3Q4/8/2N5");
    at("stack", "r6k/8/8/8/N7/8/8/K7 w - - 0 1 under=a4:BB").allows("a4c5");
}

#[test]
fn a_turned_piece_comes_free_and_promotes_back() {
    at("turning", "7k/8/8/8/8/8/1n6/KR6 w - -").play("b1b2 h8h7").forbids("b2b5").shows("under=b2:h");
    at("turning", "7k/8/8/8/8/8/7h/K7 b - -").allows("h2h1n").forbids("h2h1q");
}

#[test]
fn a_stack_changes_its_move_with_its_height() {
    start("sid-stacked").play("g1f3 a7a6").allows("f3f4 f3e3").forbids("f3e5");
    at("sid-stacked", "7k/8/8/8/8/1I6/8/K7 w - - 0 1 heights=b3:5").allows("b3g3 b3b8");
    at("sid-stacked", "7k/8/8/8/8/1I6/8/K7 w - - 0 1 heights=b3:1").play("b3b4").shows("1N6");
    refuses("sid-stacked", "7k/8/8/8/8/1I6/8/K7 w - - 0 1 heights=b3:4", "does not fit");
}

#[test]
fn an_overflowing_stack_fills_the_reserve() {
    let table = at("focus", "7k/8/8/8/8/8/8/K7 w - - 9 9 discs=c4:WW,e4:BBBBW").play("c4e4");
    table.shows(" 0 9 discs=e4:WWBBB reserve=1,0").play("h8h7").allows("@e4 @b2").forbids("@a1");
    at("focus", "r6k/8/8/8/8/8/8/K7 w - - 0 1 discs=a4:W").in_check(false).allows("a4a5").forbids("a4b4");
}
