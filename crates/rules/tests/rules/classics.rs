//! Chess, Different Armies, Cohen's games and their like.

use motley_rules::Ending;

use crate::table::{at, refuses, start};

#[test]
fn claimed_draws() {
    let shuffle = "g1f3 g8f6 f3g1 f6g8";
    start("chess").play(shuffle).claims(None).play(shuffle).claims(Some(Ending::Repetition));
    at("chess", "4k3/8/8/8/8/8/8/R3K3 w - - 99 80")
        .claims(None)
        .play("a1a2")
        .claims(Some(Ending::FiftyMoves));
    at("chess", "4k3/8/8/8/8/8/8/N3K3 w - -").claims(Some(Ending::DeadMaterial));
    at("chess", "4k3/8/8/8/8/8/8/NN2K3 w - -").claims(None);
}

#[test]
fn impossible_positions_are_refused_with_the_reason() {
    refuses("chess", "P3k3/8/8/8/8/8/8/4K3 w - -", "a8");
    refuses("chess", "4k3/8/8/8/8/8/8/4K3 w K -", "castling right");
    refuses("chess", "4k3/8/8/8/8/8/8/4K3 w - e6", "en passant");
    refuses("tabiya", "4k3/8/8/8/8/8/8/5K1R w K -", "home squares");
    refuses("cwda-fide-fide", "4k3/8/8/8/8/8/8/L3K3 w - -", "no unit of this game");
}

#[test]
fn the_clobberers_castle_long_to_the_b_file() {
    let game = at("cwda-clobberers-fide", "r3k2r/8/8/8/8/8/8/L3K2L w KQkq -").forbids("e1c1");
    game.play("e1b1 e8c8").shows("2kr3r/8/8/8/8/8/8/1KL4L");
}

#[test]
fn pawns_promote_to_the_pieces_of_both_armies() {
    at("cwda-rookies-nutters", "4k3/P7/8/8/8/8/8/4K3 w - -").allows("a7a8c a7a8o").forbids("a7a8q a7a8");
}

#[test]
fn a_cannon_checks_only_over_one_screen() {
    at("cohens-error", "4r2k/8/8/8/8/8/3N4/4K3 w - -").in_check(false).forbids("d2e2");
    at("cohens-error", "4r2k/8/8/8/8/8/4N3/4K3 w - -").in_check(true).allows("e2d2").forbids("e2e3");
}

#[test]
fn a_rider_is_blocked_where_it_lands() {
    at("ninerider", "7k/8/8/2n5/8/8/3P4/4K3 w - -").in_check(true).allows("d2d3").forbids("d2d4");
}

#[test]
fn fast_track_pawns_promote_early_only_by_stepping() {
    at("fast-track", "7k/8/3p4/4P3/8/8/8/K7 w - -").allows("e5e6 e5e6n e5e6b e5d6").forbids("e5e6r e5d6n");
}

#[test]
fn a_quickchess_pawn_needs_a_lost_piece() {
    at("quickchess", "4k/P4/5/5/5/RBQKN w - -").forbids("a5a6 a5a6q");
    at("quickchess", "4k/P4/5/5/5/1BQKN w - -").allows("a5a6r").forbids("a5a6q");
}

#[test]
fn east_west_takes_one_move_from_each_half() {
    start("east-west").play("e2e3").forbids("g1f3").play("d1g4 a7a6 h7h6 g4d7 d7e8").ends("1-0");
}

#[test]
fn only_an_arriving_unit_blocks_a_check_across_boards() {
    let position = "4r2k/8/8/8/8/8/R7/4K3|8/8/8/8/8/7R/8/8 w -|- -|-";
    at("rabbit-hole-light", position).allows("Bh3Ae3").forbids("Aa2Be2");
}

#[test]
fn bare_kings_are_not_dead_where_one_can_take_the_other() {
    at("east-west", "8/8/8/3k4/4K3/8/8/8 w - -").claims(None).play("e4d5").ends("1-0");
}
