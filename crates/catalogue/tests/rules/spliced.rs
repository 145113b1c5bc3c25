//! Spliced, whose rules chance draws.

use motley_game::Ending;

use crate::table::{Table, at, refuses, start};

const ROWS: [&str; 6] = ["pawn", "knight", "bishop", "rook", "queen", "king"];

/// A position with these traits, and `none` for the other piece types.
#[track_caller]
fn with(traits: &str, position: &str) -> Table {
    let unnamed = ROWS.iter().filter(|row| !traits.contains(&format!("{row}=")));
    at("spliced", &unnamed.fold(format!("{position} {traits}"), |text, row| format!("{text} {row}=none")))
}

#[test]
fn every_draw_is_equally_likely() {
    let mut game = start("spliced").0;
    assert_eq!(game.perft(6), 508_200);
    for entries in [7, 10, 11, 11, 10, 6] {
        let outcomes = game.actions();
        assert_eq!(
            outcomes.iter().map(|&outcome| game.weight(outcome)).collect::<Vec<_>>(),
            vec![1; entries]
        );
        game.push(outcomes[1]);
    }
    assert!(!game.node().chance && !game.variant().has_plain_turns());
}

#[test]
fn the_draw_can_be_taken_back_and_begun_again() {
    let opening = "pawn:steedly knight:relay bishop:vao rook:none queen:medusa king:elephant e2f4";
    let mut table = start("spliced").play(opening);
    assert_eq!(table.0.variant().start().node(), start("spliced").0.node());
    (0..2).for_each(|_| table.0.pop());
    table.play("king:none").shows("queen=medusa king=none").forbids("e1e3");
}

#[test]
fn a_position_names_its_traits_in_the_order_of_the_draw() {
    let array = start("spliced").0.text();
    refuses("spliced", "4k3/8/8/8/8/8/8/4K3 w - - 0 1 pawn=none", "needs knight=");
    refuses("spliced", &format!("{array} knight=relay"), "needs pawn=");
    refuses("spliced", &format!("{array} pawn=relay"), "should be one of none, rifler");
    refuses("spliced", &format!("{array} pawn=none pawn=shogi"), "repeated");
}

#[test]
fn a_mirroring_king_borrows_the_checkers_steps_with_its_trait() {
    with("king=mirroring", "7k/8/8/8/8/3p4/4K3/8 w - -").allows("e2e4");
    with("king=mirroring rook=double-move", "4r2k/8/8/8/8/8/8/4K3 w - -").allows("e1a7").forbids("e1e5");
    with("king=mirroring knight=relay", "4r2k/8/3n4/8/8/8/8/4K3 w - -").allows("e1a1").forbids("e1g2");
    with("king=mirroring", "3r3k/8/8/8/8/8/8/4K3 w - -").forbids("e1h1");
}

#[test]
fn a_rettah_answers_a_check_only_by_capturing_a_checker() {
    with("king=rettah", "4r2k/8/8/1B6/8/8/R7/4K3 w - -").allows_only("b5e8");
    with("king=rettah bishop=bat-cap", "k3r3/8/8/8/8/8/B7/4K3 w - -").allows_only("a2f7:blast");
    with("king=rettah bishop=chimera", "4r2k/8/8/1B6/8/8/8/4K3 w - -").ends("0-1");
}

#[test]
fn a_rifler_shoots_without_moving() {
    with("king=rifler", "k2r4/8/8/8/8/8/3p4/4K2R w K -").play("e1xd2").shows("/8/4K2R b K ");
    with("pawn=rifler", "7k/8/8/3pP3/8/8/8/4K3 w - d6").forbids("e5d6").play("e5xd5").shows("/4P3/");
}

#[test]
fn a_blast_spares_friends_and_relay_knights() {
    let table = with("rook=rat-cap knight=relay", "7k/8/2pnp3/2P5/8/8/8/3R3K w - -");
    table.allows("d1d5").forbids("d1d4:blast").play("d1d5:blast").shows("7k/8/3n4/2P5/8/8/8/7K b");
}

#[test]
fn a_piece_that_could_step_next_to_the_king_gives_check() {
    with("rook=rat-cap", "7k/8/8/8/8/8/8/K5R1 b - -").in_check(true);
    with("rook=rat-cap knight=relay", "7k/8/5p2/5R2/3N1p2/8/8/K7 b - -").in_check(true);
    with("rook=rat-cap knight=relay", "7k/8/5p2/5R2/5p2/3N4/8/K7 b - -").in_check(false);
}

#[test]
fn freezing_answers_a_check_and_thawing_gives_one() {
    let table = with("bishop=medusa", "4r2k/8/8/8/8/3B4/8/4K3 w - -").play("d3b5").forbids("e8e7");
    table.play("h8h7").in_check(false).allows("b5c6 e1e2").forbids("b5c4");
}

#[test]
fn a_frozen_rook_does_not_castle() {
    with("bishop=medusa", "4k3/8/8/3b4/8/8/8/R3K2R w KQ -").allows("e1a1").forbids("e1h1 h1h2");
}

#[test]
fn a_chimera_promotes_an_enemy_pawn_and_spoils_castling() {
    let table = || with("rook=chimera", "4k2r/8/8/8/8/7K/p7/R3R3 w k - 7 9");
    with("rook=chimera", "4k3/8/8/8/8/7K/p7/R7 w - - 7 9").play("a1~a2q").shows("/R7/q7 b - - 0 9");
    table().forbids("a1a2 a1~a2").play("e1~e8").shows("4R2r/8/8/8/8/7K/p7/R3k3 b - - 8 9");
}

#[test]
fn en_passant_goes_by_a_pawns_own_pattern() {
    with("pawn=berolina", "7k/8/8/8/3p4/8/2P5/K7 w - -").play("c2e4 d4d3").shows("/8/3p4/");
    let relayed = with("knight=relay", "7k/8/8/3pP3/2P5/N7/8/K7 w - d6");
    relayed.play("c4d6").shows("/3P4/3pP3/");
    with("pawn=steedly", "7k/8/8/8/4p3/8/4P3/K7 w - -").play("e2d4").forbids("e4d3");
}

#[test]
fn a_pawn_that_can_come_back_does_not_restart_the_count() {
    let claim = |traits: &str, step: &str, claim: Option<Ending>| {
        with(traits, "7k/8/8/8/8/8/4P3/K7 w - - 99 80").play(step).claims(claim);
    };
    claim("pawn=sideways", "e2e3", None);
    claim("pawn=sideways", "e2d2", Some(Ending::FiftyMoves));
    claim("knight=relay", "e2e3", Some(Ending::FiftyMoves));
    claim("queen=chimera", "e2e3", Some(Ending::FiftyMoves));
}
