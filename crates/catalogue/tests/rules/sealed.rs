//! Games with sealed choices: Thief and police, Team-Tuitive Chess, and Bizarro Chess with its one-board forms.

use motley_game::Ending;

use crate::table::{Table, at, refuses, rows, start};

fn placed(variant: &str, pieces: &str, rest: &str) -> Table {
    at(variant, &format!("{} {rest}", rows(8, pieces)))
}

/// The thief is to step. `V` is a black pawn.
fn chase(discs: &str, stock: &str) -> Table {
    placed("thief-and-police", discs, &format!("b - - 0 9 stock={stock}"))
}

#[test]
fn the_thief_is_shown_after_the_police_have_moved() {
    let table = start("thief-and-police").tagged("@e5", "").forbids("@e5").tagged("@g7", "");
    let table = table.seen("e5f5", "e5_", "e5f5").tagged("g7e6:n", ":shows-f5");
    table.forbids("f5e6 0000").play("f5f4").tagged("e6f4:n", ":shows-f4").ends("1-0");
}

#[test]
fn pawns_of_both_colours_go_one_square_from_any_rank() {
    chase("Cd2 th8", "PV").play("h8h7").allows_only("d2c3:p d2d3:p d2e3:p d2c1:p d2d1:p d2e1:p");
    chase("Cd7 th1", "PV").play("h1h2 d7d8:p h2h3").allows_only("d8c7:p d8d7:p d8e7:p");
}

#[test]
fn the_police_pass_over_the_thief_without_a_catch() {
    chase("Ca1 ta3", "RN").play("a3a4").allows("a1a3:r").play("a1a8:r a4a5").allows_only("a8b6:n a8c7:n");
}

#[test]
fn the_last_chessman_catches_or_loses() {
    chase("Ca1 ta3", "R").play("a3a4 a1a4:r").ends("1-0");
    chase("Ca1 ta3", "R").play("a3a4 a1a3:r").ends("0-1");
}

#[test]
fn police_with_only_useless_pawns_have_lost() {
    chase("Ca4 th3", "RPP").play("h3h4 a4a8:r").ends("0-1");
    chase("Ca4 th3", "RVV").play("h3h4 a4a1:r").ends("0-1");
}

#[test]
fn a_chase_is_never_drawn() {
    placed("thief-and-police", "Ca1 th8", "b - - 100 80 stock=K").claims(None);
}

#[test]
fn impossible_chases_are_refused() {
    for (discs, rest, reason) in [
        ("Ca1 ta2", "w - - 0 9 stock=K step=a1", "a free square"),
        ("Ca1 ta2", "w - - 0 9 stock=K", "White acts just after"),
        ("Ca1 ta2", "w - - 0 9 stock=V step=a3", "no move left"),
        ("Ca1 ta2", "b - - 0 9 stock=T", "chessmen"),
        ("Ca1 Cb1 ta2", "b - - 0 9 stock=K", "once each"),
    ] {
        refuses("thief-and-police", &format!("{} {rest}", rows(8, discs)), reason);
    }
}

const WHITE_WINS: &str = "card:13 card:13 card:1 card:1";
const BLACK_WINS: &str = "card:2 card:2 card:12 card:12";
const TIE: &str = "card:5 card:7 card:6 card:6";

fn teams(pieces: &str, rest: &str) -> Table {
    placed("team-tuitive", pieces, rest)
}

#[test]
fn the_fourth_card_shows_all_four() {
    let table = start("team-tuitive").seen("card:13", "card:13", "card:_").seen("card:2", "card:2", "card:_");
    let table = table.seen("card:7", "card:_", "card:7");
    let table = table.seen("card:9", "card:_:shows-13-2-7-9", "card:9:shows-13-2-7-9");
    table.forbids("e2e4 0000").tagged("e7e5", "").forbids("card:13").play("card:2").forbids("card:2");
}

#[test]
fn after_a_tie_the_last_mover_goes_second() {
    start("team-tuitive").play(TIE).play("e2e4 e7e5").allows("card:1");
    start("team-tuitive").play(WHITE_WINS).play("e2e4").play(TIE).play("e7e5 d2d4").allows("card:1");
}

#[test]
fn checks_are_answered_with_no_battle() {
    let table = teams("Ke2 Ra1 kh8", "w - -").play(WHITE_WINS).play("a1h1").forbids("card:2");
    table.play("h8g8").allows("card:2");
    let table = teams("Ke1 Ra1 kh8 re7 ne6", "w - -").play(WHITE_WINS).play("a1a8 e6f8").forbids("card:2");
    table.play("e1d1").allows("card:2");
}

#[test]
fn a_reply_to_check_is_the_second_move_of_a_tie() {
    teams("Ke1 Ra1 kh8", "w - -").play(TIE).play("a1a8 h8h7").allows("card:1");
}

#[test]
fn the_hands_are_full_again_after_the_last_cards() {
    let table = teams("Ke1 Ra1 kh8", "w - - 0 9 hearts=1 diamonds=2 spades=3 clubs=4").allows_only("card:1");
    assert_eq!(table.play("card:1 card:2 card:3 card:4 h8h7").0.actions().len(), 13);
}

#[test]
fn stalemate_waits_until_a_move_is_due() {
    let table = || teams("Kf7 Qg6 kh8", "b - -");
    table().play(BLACK_WINS).ends("1/2-1/2");
    table().play(TIE).ends("1/2-1/2");
    table().play(WHITE_WINS).play("g6g7").ends("1-0");
}

#[test]
fn en_passant_outlasts_a_battle_but_not_a_move() {
    let table = || teams("Ke1 Pe2 ke8 pd4", "w - - 0 9 due=1").play("e2e4");
    table().play(BLACK_WINS).allows("d4e3");
    table().play(WHITE_WINS).play("e1d1").play(BLACK_WINS).forbids("d4e3");
}

#[test]
fn the_count_is_of_moves_by_either_team() {
    let table = teams("Ke1 Ra1 kh8", "b - - 99 80").play(WHITE_WINS).claims(None);
    table.play("a1a2").claims(Some(Ending::FiftyMoves));
}

#[test]
fn a_repetition_needs_the_same_hands() {
    let (triangle, shuttle) = (["a1a2 h8h7", "a2a3 h7h6", "a3a1 h6h8"], ["a1a2 h8h7", "a2a1 h7h8"]);
    let (mut table, deck) = (teams("Kc1 Ra1 kf8 rh8", "w - -"), [&triangle[..], &shuttle.repeat(5)].concat());
    for (card, moves) in (1..=13).cycle().zip(deck.repeat(2)) {
        table = table.claims(None).play(&format!("card:{card} ").repeat(4)).play(moves);
    }
    table.claims(Some(Ending::Repetition));
}

#[test]
fn impossible_battles_are_refused() {
    for (pieces, fields, reason) in [
        ("Ke1 ke8", "hearts=1,2", "equally many"),
        ("Ke1 ke8", "hearts=14", "from 1 to 13"),
        ("Ke1 ke8", "bids=1,2,3,4", "up to three"),
        ("Ke1 ke8", "bids=1 due=1", "no move is due"),
        ("Ke1 ke8 ra1", "bids=1", "in check"),
        ("Ke1 ke8 ra1", "due=2", "in check"),
    ] {
        refuses("team-tuitive", &format!("{} w - - 0 9 {fields}", rows(8, pieces)), reason);
    }
}

#[test]
fn a_spear_slides_and_captures_forward_and_a_grand_master_jumps() {
    let table = placed("bizarro-solo", "Ch1 Ad2 Ga1 cb8 wd6 wg5 wb3", "w - -");
    table.allows("d2d5 d2g5 a1b3 a1c5 a1d7 a1g4").forbids("d2d6 d2e3 d2h6 d2d1");
}

#[test]
fn a_battler_in_check_steps_one_square_but_captures_at_any_distance() {
    placed("bizarro-solo", "Ca1 cb7 bh8", "w - -").in_check(true).allows_only("a1a2 a1h8");
    placed("bizarro-solo", "Ca1 cb8", "w - -").allows("a1c1").forbids("a1b1");
}

#[test]
fn pawns_and_spears_promote_to_the_pieces_of_both_armies() {
    let all = "e7e8q e7e8r e7e8b e7e8n e7e8m e7e8w e7e8f e7e8g";
    placed("bizarro-solo", "Ch1 Ae7 ca6", "w - -").allows(all).forbids("e7e8 e7e8c");
    placed("bizarro-vs-fide", "Kh1 Pe7 ca6", "w - -").allows(all).forbids("e7e8 e7e8k");
}

#[test]
fn a_spear_has_no_part_in_en_passant() {
    placed("bizarro-vs-fide", "Kh1 Pe2 cb8 ad4", "w - -").play("e2e4").forbids("d4e3");
    placed("bizarro-vs-fide", "Kh1 Pe5 cb6 ad7", "b - -").play("d7d5").forbids("e5d6");
}

#[test]
fn a_spear_restarts_the_count_and_only_bare_royals_are_dead() {
    placed("bizarro-solo", "Ch1 Ad2 cb8", "w - - 99 80").play("d2d5").claims(None);
    placed("bizarro-solo", "Ch1 Fd2 cb8", "w - -").claims(None);
    placed("bizarro-vs-fide", "Kh1 cb8", "w - -").claims(Some(Ending::DeadMaterial));
    round("Ke1 ke8", "Ch1 Fd2 cb8").claims(None);
    round("Ke1 ke8", "Ch1 cb8").claims(Some(Ending::DeadMaterial));
}

fn boards(a: &str, b: &str) -> String {
    format!("{}|{}", rows(8, a), rows(8, b))
}

/// A round in which White sits at A, after ten quiet ones.
fn round(a: &str, b: &str) -> Table {
    at("bizarro", &format!("{} w -|- -|- 20 11", boards(a, b)))
}

#[test]
fn blacks_order_shows_whites_and_the_players_change_places() {
    let table = start("bizarro").seen("Aa1~Bh1", "Aa1~Bh1", "_").tagged("Be7Be5", ":shows-Aa1~Bh1");
    table.forbids("Ae2Ae4").seen("Bb1Bd5", "Bb1Bd5", "_").forbids("Bd7Bd6").tagged("Ae7Ae5", ":shows-Bb1Bd5");
}

#[test]
fn a_bishop_and_a_ferz_are_exchanged_on_one_shade() {
    start("bizarro").allows("Ac1~Bf1 Af1~Bc1 Ab1~Bb1 Ab1~Bg1 Ae1~Be1").forbids("Ac1~Bc1 Aa1~Bb1");
}

#[test]
fn a_traveller_captures_the_captor_of_its_partner() {
    let table = round("Ke1 Ra1 ke8", "Ch1 Wd4 cb8 wd5").play("Aa1~Bd4 Bd5Bd4");
    table.shows(&boards("Ke1 ke8", "Ch1 Rd4 cb8")).shows(" 0 12");
}

#[test]
fn a_royal_captor_cancels_the_exchange() {
    let table = round("Ke1 Ra1 ke8", "Ch1 Wb4 cb8").play("Aa1~Bb4 Bb8Bb4");
    table.shows(&boards("Ke1 Ra1 ke8", "Ch1 cb4"));
}

#[test]
fn after_en_passant_a_traveller_captures_nothing() {
    let table = round("Ke1 Pe2 ke8 pd4", "Ch1 Ag2 cb8").play("Ae2Ae4 Bb8Bb6 Ae4~Bg2 Ad4Ae3");
    table.shows(&boards("Ke1 Ae4 ke8 pe3", "Ch1 cb6"));
}

#[test]
fn en_passant_is_open_to_a_pawn_that_has_just_arrived_for_one_order() {
    let table = round("Ke1 Pe2 ke8 ad4", "Ch1 cb8 pa7").play("Ae2Ae4 Ad4~Ba7 Bh1Bf1").allows("Ad4Ae3");
    table.play("Ae8Ad8 Ae1Ad1 Bb8Bc8 Bf1Bh1").forbids("Ad4Ae3");
}

#[test]
fn an_exchange_of_a_pawn_is_no_advance() {
    let table = round("Ke1 Pe2 ke8 pd4", "Ch1 Ae4 cb8").play("Ae2~Be4 Bb8Bb6");
    table.shows(" w -|- -|- 22 12");
}

#[test]
fn only_a_check_on_ones_own_board_bars_an_exchange() {
    round("Ke1 ke8 ra1", "Ch1 cb8").allows_only("Ae1Ad2 Ae1Ae2 Ae1Af2");
    let table = round("Ke1 ke8", "Ch1 cb8 wh2").allows("Ae1~Bh1").play("Ae1Ad1");
    table.forbids("Bh2Bh1").play("Bb8Bb6").in_check(true);
}

#[test]
fn a_player_with_no_order_is_mated_and_two_are_a_draw() {
    let (white, black) = ("Kh1 Pg2 Ph2 ra1 ke8", "ch8 ag7 ah7 wg8 Nf7 Cb2");
    round(white, "Ch1 cb8").ends("0-1");
    round("Ke1 ke8", black).ends("1-0");
    round(white, black).ends("1/2-1/2");
}

#[test]
fn a_player_with_no_move_exchanges_the_royal_pieces() {
    round("Kh1 kf2 qg3", "Ch1 cb8").allows_only("Ah1~Bh1");
}

#[test]
fn a_rook_that_has_changed_boards_does_not_castle() {
    let table = at("bizarro", &format!("{} w KQ|- -|- 0 1", boards("Ke1 Ra1 Rh1 ke8", "Ch1 Wd4 cb8")));
    table.allows("Ae1Ag1").play("Ah1~Bd4 Bb8Bc8 Ah1~Bd4 Ae8Ae7").forbids("Ae1Ag1").allows("Ae1Ac1");
}

#[test]
fn a_promoted_unit_is_exchanged_as_its_new_kind() {
    round("Ke1 Pa7 kh6", "Ch1 Nd2 cb8").play("Aa7Aa8g Bb8Bc8").allows("Aa8~Bd2");
}

#[test]
fn states_are_compared_at_the_start_of_a_round() {
    let orders = "Ah1~Bh1 Ab8~Bb8 ";
    let table = round("Kh1 Pa2 kb8", "Ch1 cb8").play(&orders.repeat(3)).claims(None);
    table.play(orders).claims(Some(Ending::Repetition)).play("Ah1~Bh1").claims(None);
}

#[test]
fn impossible_rounds_are_refused() {
    for (b, rest, reason) in [
        ("Ch1 cb8", "b -|- -|- 0 1", "sealed an order"),
        ("Ch1 cb8", "b -|- -|- 0 1 order=Bh1Bg1", "who sits at A"),
        ("Ch1 cb8", "b -|- -|- 0 1 order=_", "a legal order"),
        ("Kh1 cb8", "w -|- -|- 0 1", "counterparts"),
        ("Ke1 Rh1 cb8", "w -|K -|- 0 1", "castl"),
    ] {
        refuses("bizarro", &format!("{} {rest}", boards("Ke1 ke8", b)), reason);
    }
}
