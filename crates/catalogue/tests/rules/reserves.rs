//! Games with reserves and returning pieces, and the large board.

use motley_game::Ending;

use crate::table::{at, refuses, start};

#[test]
fn a_chapter_set_is_limited() {
    at("chapter", "7k/8/8/8/8/8/q7/K7 w - - 0 1").play("a1a2").shows("hand=l").claims(None).forbids("Q@a8");
    at("chapter", "6lk/8/8/8/8/8/8/Kq6 w - - 0 1").play("a1b1").forbids("Q@c4");
    refuses("chapter", "7k/8/8/8/8/8/8/K7 w - - 0 1 hand=LL", "no more of each");
}

#[test]
fn the_victims_owner_places_a_saurus_where_it_sees_nothing() {
    let table = start("saurusi").play("e2e4 g8f6 e4e5 a7a6 e5f6").forbids("N@g4 N@e3");
    table.play("N@h6").forbids("h6g4").allows("g7f6");
}

#[test]
fn set_in_bishops_take_both_shades_and_the_new_piece_waits() {
    start("set-in")
        .play("B@c1 N@h8")
        .allows("B@f1")
        .forbids("B@a1 P@e5")
        .play("R@a1")
        .allows("c1d2")
        .forbids("a1a2");
    // A knight's check is answered by the move, after any placement.
    at("set-in", "7k/8/8/8/8/1n6/8/K7 w - - 0 1 hand=Q").allows("Q@d4").play("Q@d4").allows("a1a2");
    refuses("set-in", "7k/8/8/8/8/8/8/K7 w - - 0 1 hand=K", "2 kings");
}

#[test]
fn prisoners_are_exchanged() {
    let table =
        start("exchange").play("e2e4 d7d5 e4d5").shows("prisoners=p").play("d8d5").forbids("P@d8 P@d7");
    table.play("P@a3 P@h6").shows("ppp1pppp/7p/3q4/8/P7/").allows("g1f3");
    refuses("exchange", "7k/8/8/8/8/8/8/K7 w - - 0 1 prisoners=Nn", "would have been exchanged");
}

#[test]
fn a_king_put_back_on_its_last_rank_wins() {
    at("crossing", "8/8/8/8/8/k7/8/R6K w - -").play("a1a3 K@b1").ends("0-1");
    at("crossing", "r7/K7/8/8/8/k7/8/8 w - -").play("a7a8").ends("1-0");
}

#[test]
fn a_crossing_position_repeats_across_captures() {
    let table = at("crossing", "7k/8/8/8/8/r7/8/R6K w - -");
    let cycle = "a1a3 R@a4 a4a3 R@a1";
    table.play(cycle).claims(None).play(cycle).claims(Some(Ending::Repetition));
}

#[test]
fn a_ring_runner_passes_friends_but_not_enemies() {
    let table = at("perimeters", "10/5k4/10/10/10/r9/10/10/5K4/N2R1r4 w - - 0 1");
    table.allows("a1a4 a1e1 a1c5 a1f3").forbids("a1a6 a1g1 a1a5 f2e1").in_check(false);
}
