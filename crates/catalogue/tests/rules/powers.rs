//! Games that change what a piece can do.

use motley_game::Ending;

use crate::table::{at, defined, refuses, start};

#[test]
fn a_jockey_dismounts_on_the_sixth_rank() {
    at("jockey-pawn", "7k/8/4P3/8/8/8/2P5/K7 w - -").allows("e6e7 c2e1 c2d4").forbids("e6g7 c2c3");
    at("jockey-pawn", "7k/8/8/8/2P5/8/8/K7 w - - 9 9")
        .play("c4e5")
        .shows(" 10 9")
        .play("h8h7 e5g6")
        .shows(" 0 10");
    at("jockey-pawn-forward", "7k/8/8/8/8/8/2P5/K7 w - -").forbids("c2e1");
}

#[test]
fn a_pep_king_hops_across_an_attack_but_does_not_castle_across_it() {
    at("pep", "k4r2/8/8/8/8/8/8/4K2R w K -").allows("e1g1").forbids("e1h1");
    at("pep", "7k/3p4/4P3/8/8/8/8/K7 b - -").play("d7d5 e6d6").shows("3P4/3p4");
}

#[test]
fn proponies_promote_to_small_pieces_and_pieces_to_queens() {
    let table = at("proponies", "8/R7/3P4/8/7k/8/8/K7 w - -").allows("a7a8q d6e8r").forbids("a7a8 d6e8q");
    table.play("d6e8r h4h3 e8e7 h3h2").allows("e7e8").forbids("e7e8q");
}

#[test]
fn a_steed_may_promote_by_its_leap_but_never_captures_by_it() {
    at("steeds-and-kings", "2r5/8/3P4/8/7k/8/8/K7 w - -").allows("d6e8q").forbids("d6c8q");
}

#[test]
fn a_king_uses_its_files_power_only_to_step() {
    at("piece-plus", "7k/8/8/8/8/5n2/8/6K1 w - -").allows("g1h3").forbids("g1f3");
}

#[test]
fn a_quadrunner_promotes_by_its_file() {
    at("quadrunners", "7k/8/8/8/P7/8/8/K7 w - -").allows("a4a8r a4e8m").forbids("a4a8q");
}

#[test]
fn a_second_king_answers_any_check() {
    let table = at("piece-pawns", "8/M7/8/7k/8/8/8/K6r w - -").in_check(true).allows("a7a8k").forbids("a7a6");
    table.play("a7a8k h1a1").in_check(true);
    at("piece-pawns", "K4r2/8/8/2k5/8/8/8/4K2R w K -").allows("e1g1");
}

#[test]
fn small_pieces_take_only_their_own_prey() {
    at("varsity", "7k/p7/8/8/T2p4/8/8/7K w - -").allows("a4a7").forbids("a4d4");
    at("varsity", "t6k/8/8/8/8/8/8/K7 w - -").in_check(false);
    at("varsity", "7k/8/8/8/8/8/m7/K7 w - -").in_check(true);
}

#[test]
fn a_turtle_hatches_small_and_a_pawnder_grows_big() {
    at("sea-turtles", "7k/8/8/8/8/8/4P3/K7 w - -").play("e2e1m").shows("K3M3");
    at("sea-turtles-pawnder", "7k/8/8/3p4/8/4P3/8/K7 w - -").play("e3e5 d5e4").shows("7k/8/8/8/4p3/8/8/K7");
}

#[test]
fn a_file_lends_a_hybrid_pawn_its_steps() {
    let position = "n6k/8/8/8/8/8/P7/7K w - -";
    at("high-bread", position).allows("a2a7 a2h2").forbids("a2a1");
    at("high-bread-b", position).allows("a2a4").forbids("a2b4");
    at("high-bread-b-strict", position).forbids("a2a3");
    at("high-bread-c", position).allows("a2b4").forbids("a2a3 a2c1");
}

#[test]
fn a_parked_piece_neither_checks_nor_is_taken_en_passant() {
    at("hard-shoulder", "7k/8/8/4r3/8/8/8/4K3 w - -").in_check(false);
    at("hard-shoulder", "7k/8/8/8/4p3/8/3P4/K7 w - -").play("d2d4").forbids("e4d3");
    at("hard-shoulder-e4", "7k/8/8/8/4p3/8/3P4/K7 w - -").play("d2d4").allows("e4d3");
}

#[test]
fn lone_tetrarchs_pass() {
    at("tetrarchs", "t6r/8/8/8/8/8/8/7T w - -").allows_only("0000").play("0000 h8h1").ends("0-1");
    at("tetrarchs", "t7/8/8/8/8/8/8/7T w - -").ends("1/2-1/2");
}

#[test]
fn an_accentuated_rook_checks_by_stepping_next_to_the_king() {
    at("accentuated", "3r3k/8/8/8/8/8/8/4K3 w - -").in_check(true).allows("e1g2");
    at("accentuated", "7k/8/2ppp3/8/8/8/8/K2R4 w - -").play("d1d5").shows("7k/8/8/3R4");
}

#[test]
fn a_juiced_pawn_stays_a_pawn_and_en_passant_overrides_a_step() {
    at("juiced", "7k/P7/8/8/8/8/8/K7 w - -").allows("a7a8").forbids("a7a8q");
    at("juiced", "7k/3p4/8/4P3/8/8/8/KB6 b - -").play("d7d5 e5d6").shows("3P4/8/");
}

#[test]
fn a_king_steps_like_the_rook_on_its_rank() {
    at("rank-and-file", "k7/8/8/8/8/8/8/4K2R w K -").allows("e1h1 e1g1 e1e6");
}

#[test]
fn a_refracted_pawn_does_not_slide_to_promotion() {
    at("refractions", "7k/8/8/8/P6r/8/8/K7 w - -").allows("a4a7").forbids("a4a8q");
    at("peace-pawns", "7k/8/8/8/P6r/8/8/K7 w - -").allows("a4a8q").forbids("a4h4");
}

#[test]
fn antipodes_fly_to_each_others_squares() {
    start("far-flung").allows("a1h3 a1h4 h1a3 h1a4").forbids("b1h3");
}

#[test]
fn a_queen_freezes_her_rook_and_promotions_go_round() {
    at("looking-glass", "3qr2k/8/8/8/8/8/8/4K3 w - -").in_check(false);
    let table = at("looking-glass", "8/PPP5/8/8/7k/8/8/K7 w - -").allows("a7a8n").forbids("a7a8q");
    table.play("a7a8n h4h3").allows("b7b8r").play("b7b8r h3h2").allows("c7c8q").forbids("c7c8n");
}

#[test]
fn a_check_is_answered_by_cutting_the_chain() {
    at("commando", "k7/r6r/8/8/8/8/1R6/K7 w - -").in_check(true);
    at("commando", "7k/r6r/8/8/8/8/1R6/K7 w - -").in_check(true).allows("b2b7");
    at("commando", "7k/r7/8/8/8/8/1R6/K7 w - -").in_check(false);
}

#[test]
fn a_delegate_may_not_put_the_captor_in_check() {
    at("command-and-capture", "7k/8/1r6/8/8/8/n7/1K6 w - -").play("b1a2").allows("N@a8 N@c8");
    at("command-and-capture", "7k/8/1r6/8/8/8/1n6/K7 w - -").play("a1b2").allows("N@b8").forbids("N@a8 N@c8");
}

#[test]
fn guards_disarm_freeze_and_then_protect() {
    at("discord", "7k/8/p7/8/8/8/R7/K7 w - -").allows("a2a5").forbids("a2a6");
    at("discord", "7k/8/8/8/8/8/R7/KB6 w - -").forbids("a2a5");
    at("discord", "7k/8/8/8/8/8/R6r/KBN5 b - -").forbids("h2a2");
}

#[test]
fn a_big_fish_eats_unless_it_is_pinned() {
    at("big-fish", "7k/8/8/4p3/8/5N2/8/K7 w - -").allows_only("f3e5");
    at("big-fish", "5r1k/8/8/4p3/8/5N2/8/5K2 w - -").allows("f1e1").forbids("f3e5");
}

#[test]
fn the_tally_decides_how_an_army_captures() {
    at("strat-captures", "rnbqkbnr/3ppp2/8/2pp4/1pP5/8/8/4K3 w - -").allows("c4xd5").forbids("c4d5");
    at("strat-captures", "k7/1ppp4/1ppp4/1p6/8/8/4P3/R3K3 b - -").in_check(true);
}

#[test]
fn a_bare_king_mates_with_the_disc() {
    at("disc", "8/8/8/8/8/K7/8/k7 w - - 0 1 disc=g3").claims(None).play("a3b2").ends("1-0");
    refuses("disc", "8/8/8/8/8/K7/8/k7 w - - 0 1 disc=a3", "an empty square");
}

#[test]
fn the_kamikaze_opening() {
    start("kamikaze-maharajah").allows_only("e8e3").play("e8e3").allows_only("d2d3 d2d4 f2f3 f2f4");
    start("kamikaze-maharajah-strict").allows_only("e8e2 e8e3").play("e8e3").ends("0-1");
}

#[test]
fn a_pawn_that_can_retreat_does_not_restart_the_count() {
    at("juiced", "7k/8/8/8/8/8/P7/K7 w - - 99 80").play("a2a3").claims(Some(Ending::FiftyMoves));
}

/// Both were found by random definitions: the guard has to hear of every way in which mechanics combine.
#[test]
fn mixed_mechanics_keep_the_king_safe() {
    let lent =
        "lend = [{ from = 'watcher', lenders = 'NR', to = 'B', captures = true }]\nmechanics.fling = {}";
    defined(&format!("mechanics.{lent}"), "k7/8/8/8/r5b1/8/7P/K7 w - -").forbids("a1h3 a1h4");
    let ghost = "pieces.R.moves = 'mppBW'\nmechanics.remove.butters = 'R'";
    defined(ghost, "7k/8/8/8/2K5/1N6/2P5/3r4 w - -").in_check(false).forbids("b3a5");
}

#[test]
fn a_second_king_keeps_a_minor_piece_alive() {
    at("piece-pawns", "k7/8/1KK5/8/8/8/8/7N w - -").claims(None).play("c6b7").ends("1-0");
    at("piece-pawns", "k7/8/1KK5/8/8/8/8/6B1 w - -").claims(None);
}

#[test]
fn a_pawn_that_the_ring_takes_to_its_first_rank_reads_back() {
    let rules = "pieces.P.promotion = [{ on = 'anywhere', by = 'capture' }]\nmechanics.ring = {}";
    let game = crate::table::defined(rules, "startpos").play("g1f3 a7a6 h2g1").0;
    assert_eq!(game.variant().position(&game.text()).unwrap().node(), game.node());
}
