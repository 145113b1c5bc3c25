//! Games with a hidden set-up: Mine chess, Blind chess and Chesstego.

use motley_game::Ending;

use crate::table::{Table, at, refuses, rows, start};

fn mined(pieces: &str, rest: &str) -> Table {
    at("mine", &format!("{} {rest}", rows(8, pieces)))
}

fn blind(pieces: &str, rest: &str) -> Table {
    at("blind", &format!("{} {rest}", rows(8, pieces)))
}

/// Its pieces from 1 to 9 are `M G C J T E U`.
fn chesstego(pieces: &str, rest: &str) -> Table {
    at("chesstego", &format!("{} {rest}", rows(10, pieces)))
}

/// The placements of some letters on two ranks.
fn placements(letters: &str, files: usize, ranks: [u8; 2]) -> String {
    let squares = ranks.into_iter().flat_map(|rank| ('a'..).take(files).map(move |file| (file, rank)));
    letters.chars().zip(squares).map(|(letter, (file, rank))| format!("{letter}@{file}{rank} ")).collect()
}

#[test]
fn a_mine_is_laid_unseen_on_any_square() {
    let table = start("mine").seen("mine:e8", "mine:e8", "mine:_").seen("mine:e8", "mine:_", "mine:e8");
    table.tagged("e2e4", "");
}

#[test]
fn a_mine_takes_the_captor_once() {
    let table = start("mine").play("mine:a1 mine:d5 e2e4 d7d5 b1c3 a7a6").tagged("e4d5", ":mine");
    table.shows("/3p4/8/2N5/PPPP1PPP/R1BQKBNR b KQkq - 0 ").play("a6a5").tagged("c3d5", "").shows("/p2N4/");
}

#[test]
fn neither_a_step_nor_its_owner_sets_off_a_mine() {
    start("mine").play("mine:d5 mine:e4").tagged("e2e4", "").tagged("d7d5", "").tagged("e4d5", "");
}

#[test]
fn en_passant_a_mine_counts_under_the_victim() {
    mined("Ke1 Pe5 ke8 pd5", "w - d6 0 9 mines=a1,d5").tagged("e5d6", ":mine").shows(&rows(8, "Ke1 ke8 pd5"));
    mined("Ke1 Pe5 ke8 pd5", "w - d6 0 9 mines=a1,d6").tagged("e5d6", "").shows(&rows(8, "Ke1 ke8 Pd6"));
}

#[test]
fn a_mined_rook_keeps_its_right_and_the_pawn_does_not_promote() {
    let table = mined("Ke1 Pb7 ke8 ra8", "w q - 0 9 mines=a1,a8").allows("b7a8q b7a8r b7a8b b7a8n");
    table.tagged("b7a8q", ":mine").shows(&rows(8, "Ke1 ke8 ra8")).allows("e8c8");
}

#[test]
fn a_mine_that_takes_or_exposes_a_king_wins() {
    mined("Ke1 ke8 nd2", "w - - 0 9 mines=a1,d2").play("e1d2").ends("0-1");
    mined("Ke1 Re2 ka8 re7", "w - - 0 9 mines=a1,e7").play("e2e7").shows("mines=a1,spent").ends("0-1");
    mined("Ke1 Ra2 kh8 re2", "w - - 0 9 mines=a1,e2").play("a2e2").ends("0-1");
}

#[test]
fn an_exposed_king_loses_even_if_the_other_is_in_check() {
    mined("Ke1 Re4 Bb1 kh7 re7", "w - - 0 9 mines=a1,e7").play("e4e7").ends("0-1");
}

#[test]
fn the_loss_of_a_captor_can_uncover_mate() {
    mined("Ke1 Ra8 Nc8 kh8 pg7 ph7 pb6", "w - - 0 9 mines=a1,b6").play("c8b6").ends("1-0");
}

#[test]
fn a_king_on_its_own_mine_is_mated() {
    mined("Ke1 Ra1 kh8 pg7 ph7", "w - - 0 9 mines=a1,h8").play("a1a8").ends("1-0");
}

#[test]
fn while_a_mine_is_live_only_bare_kings_are_dead() {
    mined("Ke1 Nb1 ke8", "w - - 0 9 mines=d4,spent").claims(None);
    mined("Ke1 Nb1 ke8", "w - - 0 9 mines=spent,spent").claims(Some(Ending::DeadMaterial));
    mined("Ke1 ke8", "w - - 0 9 mines=d4,d5").claims(Some(Ending::DeadMaterial));
}

#[test]
fn impossible_mines_are_refused() {
    for fields in
        ["owed,d4", "spent,owed", "d4", "hidden,d4", "d4,owed white-clear=e4", "d4,d5 white-clear=d4"]
    {
        refuses("mine", &format!("4k3/8/8/8/8/8/8/4K3 w - - 0 1 mines={fields}"), "");
    }
    for rest in ["0 9", "0 9 mines=d4,spent", "3 9 mines=spent,d4"] {
        refuses("mine", &format!("4k3/8/8/8/8/8/8/K3R3 w - - {rest}"), "no mine has just gone off");
    }
}

#[test]
fn a_blind_army_is_placed_unseen() {
    let table = start("blind").seen("K@a1", "K@a1", "_@a1").allows_only("P@b1 N@b1 B@b1 R@b1 Q@b1");
    let table = table.play("Q@b1 R@c1 R@d1 B@e1 N@f1 B@g1 N@h1").play(&placements("PPPPPPP", 8, [2, 2]));
    table.allows_only("P@h2").play("P@h2").seen("P@a8", "_@a8", "P@a8");
}

#[test]
fn only_a_king_placed_at_home_castles_with_a_rook_in_a_corner() {
    let (white, black) =
        (placements("NPPPKNBRRQBPPPPP", 8, [1, 2]), placements("RNBKQBNRPPPPPPPP", 8, [8, 7]));
    start("blind").play(&white).play(&black).shows(" w K - 0 1");
}

#[test]
fn a_blind_king_castles_through_attack_and_is_seen_to() {
    blind("Ke1 Rh1 ka8 re8 rf8 qg8", "w K -").in_check(false).tagged("e1g1", ":castles").shows("/5RK1 b");
    blind("Ka1 Re1 ka8", "w - -").tagged("e1g1", "");
}

#[test]
fn a_blind_pawn_has_its_double_step_on_the_second_rank_and_no_en_passant() {
    let table = blind("Kh1 Pa1 kh8 pb4", "w - -").forbids("a1a3").play("a1a2 h8g8 a2a4");
    table.forbids("b4a3");
}

#[test]
fn a_capture_shows_the_victim_and_a_promotion_is_hidden() {
    let table = || blind("Ka1 Pe7 kd8 nf8", "w - -").forbids("e7e8 e7d8");
    table().seen("e7e8q", "e7e8q", "e7e8").tagged("d8e8", ":shows-q");
    table().seen("e7f8r", "e7f8r:shows-n", "e7f8:shows-n");
    table().seen("e7d8q", "e7d8q:shows-k", "e7d8:shows-k").ends("1-0");
}

#[test]
fn a_blind_player_with_no_move_is_stalemated() {
    blind("Kh8 Rg8 Pg7 Ph7 Bf8 Pe7 ke8", "w - -").ends("1/2-1/2");
}

#[test]
fn only_a_capture_restarts_the_blind_count_and_nothing_is_dead() {
    blind("Ka1 Pe2 kh8 nd3", "w - - 99 80").play("e2e3").claims(Some(Ending::FiftyMoves));
    blind("Ka1 Pe2 kh8 nd3", "w - - 99 80").play("e2d3").claims(None);
    blind("Ka1 kh8", "w - -").claims(None);
}

#[test]
fn any_disc_of_a_position_with_a_promotion_may_turn_out_to_be_promoted() {
    let table = blind("Ka1 Qb1 Qc1 kh8 rb8 rc8", "b - - 0 9 seen-by=black");
    table.play("b8b1:shows-q a1a2 c8c1:shows-q").shows(&rows(8, "Ka2 kh8 rb1 rc1"));
}

#[test]
fn impossible_blind_states_are_refused() {
    for (position, reason) in [
        ("8/8/8/8/8/8/8/8 b - - 0 1 setup=1", "nobody moves"),
        ("8/8/8/8/8/8/8/8 w - - 0 1 setup=33", "from 1 to 32"),
        ("8/8/8/8/8/8/8/KK6 w - - 0 1 setup=3", "2 placements"),
        ("8/8/8/8/8/8/8/RNBQK3 w Q - 0 1 setup=6", "rights to castle"),
        ("8/8/8/8/8/8/8/4K3 w - - 0 9", "without a king"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 9 white-discs=e1:N", "do not fit"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 9 white-lost=Q", "not one army"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 9 white-lost=PPPPPPPNNBBRRQ white-doubtful=K", "promotes"),
        ("4k3/8/8/8/8/8/8/4K2R w K - 0 9 stirred=h1", "cannot castle"),
    ] {
        refuses("blind", position, reason);
    }
}

/// Kings and flags that are out of the way.
const CHIEFS: &str = "Kf2 kh9 Fa1 fj10";

/// A position with those and these, and White to move.
fn skirmish(pieces: &str, fields: &str) -> Table {
    chesstego(&format!("{CHIEFS} {pieces}"), &format!("w - - 0 9 {fields}"))
}

#[test]
fn the_last_placement_shows_both_flags() {
    let table = start("chesstego").allows_only("1@a1 2@a1 3@a1 4@a1 5@a1 7@a1 9@a1 S@a1 F@a1");
    table.seen("5@a1", "5@a1", "_@a1");
    let table = start("chesstego").play(&placements("12F3344555777999999S", 10, [1, 3]));
    let table = table.play(&placements("1233445F55777S99999", 10, [10, 8]));
    table.seen("9@j8", "_@j8:shows-c1-h10", "9@j8:shows-c1-h10").tagged("a3a4", "");
}

#[test]
fn a_strike_shows_both_pieces_and_leaves_the_stronger_face_up() {
    for (pieces, tags, left) in [
        ("Ca5 ta6", ":shows-3-5", "Ca6"),
        ("Ta5 ca6", ":shows-5-3", "ca6"),
        ("Ta5 ta6", ":shows-5-5", ""),
        ("Sa5 ma6", ":shows-s-1", "Sa6"),
        ("Ma5 sa6", ":shows-1-s", "Ma6"),
        ("Sa5 ua6", ":shows-s-9", "ua6"),
    ] {
        let table = skirmish(pieces, "face-down=a5,a6").tagged("a5a6", tags);
        assert_eq!(table.0.text(), format!("{} b - - 0 9", rows(10, &format!("{CHIEFS} {left}"))));
    }
}

#[test]
fn a_sliding_nine_stays_face_down() {
    skirmish("Ub3 tb8", "face-down=b3").allows("b3b8").tagged("b3b7", "").shows("face-down=b7");
}

#[test]
fn the_two_games_only_block_each_other() {
    let table = skirmish("Rc5 tc7 Ud6 pd8 uf5 me3 sa2", "").in_check(false);
    table.allows("c5c6 d6d7 f2f3 a1b2").forbids("c5c7 c5c8 d6d8 d6d9 f2e3 a1a2");
}

const SHUTTLE: &str = "a3a4 h9h8 a4a3 h8h7 a3a4";

#[test]
fn a_piece_does_not_shuttle_a_fourth_time() {
    skirmish("Ta3", "").play(SHUTTLE).play("h7h6").forbids("a4a3").play("f2f3 h6h7").allows("a4a3");
    skirmish("Ta3 eb3", "").play(SHUTTLE).play("b3a3").allows("a4a3");
    skirmish("", "").play("a1b2 h9h8 b2a1 h8h7 a1b2 h7h6").forbids("b2a1");
}

#[test]
fn a_piece_that_has_become_a_rook_may_go_back() {
    let table = skirmish("Tb9", "").play("b9b10 0000 h9h8 b10b9 h8h7 b9b10 b10=r h7h6");
    table.allows("b10b9");
}

#[test]
fn a_strike_on_a_face_down_piece_must_be_safe_with_both_gone() {
    skirmish("Cf5 tf6 rf8", "face-down=f6").forbids("f5f6").allows("f5e5");
    skirmish("Cf5 tf6 rf8", "").allows("f5f6");
    skirmish("Ef5 tf6 rf8", "").allows("f5f6");
    skirmish("Tf5 tf6 rf8", "").forbids("f5f6");
}

#[test]
fn the_flag_is_not_taken_if_that_would_uncover_check() {
    skirmish("Uj5 Tf5 rf8", "").forbids("j5j10 f5e5").allows("f5f6");
    let table = skirmish("Uj5 Tf5 re8", "").tagged("j5j10", ":shows-9-f");
    table.shows(&format!("{} b - - 0 9 pieces=1-0", rows(10, "Kf2 kh9 re8")));
}

#[test]
fn chesstego_has_castling_and_en_passant_on_its_own_ranks() {
    let table = |more: &str| chesstego(&format!("{CHIEFS} Rb2 Ri2 Pa2 pb4 {more}"), "w KQ -");
    table("ug5").play("f2h2").shows("/PR4RK2/");
    table("").play("f2d2").shows("/P2KR3R1/");
    table("Tc2 rg5").forbids("f2d2 f2h2");
    table("").play("a2a4 b4a3").shows("/10/p9/1R3K2R1/");
}

#[test]
fn an_arrival_becomes_what_is_lost() {
    let arrived = |piece: &str| skirmish(&format!("Qd1 Mc1 Ge1 {piece}b9"), "").play("b9b10");
    let (chessmen, pieces) = ("b10=r b10=b b10=n", "b10=3 b10=4 b10=5 b10=7 b10=9 b10=s");
    arrived("P").allows_only(&format!("{chessmen} {pieces}")).tagged("b10=9", "");
    chesstego("Kf2 kh8 Fa1 fj10 Mc1 Ge1 Rb9", "w - -").play("b9b10").allows_only(&format!("{pieces} 0000"));
    arrived("T").allows_only(&format!("{chessmen} 0000")).tagged("b10=r", ":shows-5");
    arrived("T").tagged("0000", "").allows("h9h8");
}

#[test]
fn kings_flags_fallen_strikers_and_moves_along_the_rank_do_not_promote() {
    chesstego("Kb9 kh8 Fd9 fj10", "w - -").play("b9b10 h8h7 d9d10").allows("h7h6");
    skirmish("Tb9 cb10", "").play("b9b10").allows("h9h8");
    skirmish("Tb10", "").play("b10c10").allows("h9h8");
}

#[test]
fn a_pawn_with_nothing_to_become_stays_but_gives_check() {
    let pieces = "Kf2 Qa1 Rb1 Rc1 Bd1 Be1 Nf1 Ng1 Pi9 kj10";
    chesstego(pieces, "b - - 0 9 pieces=0-1").in_check(true).play("j10j9").forbids("i9i10");
}

#[test]
fn after_mate_the_same_player_moves_and_one_win_each_is_a_draw() {
    let table = || chesstego("Kc8 Qb5 ka10 Fa1 fj10 ua5 Uj2", "w - -").tagged("b5b9", ":mate");
    table().tagged("a5a1", ":shows-9-f").ends("1/2-1/2");
    table().play("a5a6 j2j10").ends("1-0");
}

#[test]
fn one_move_can_end_both_games() {
    chesstego("Kc8 Qb5 ka10 Fa1 fj10 Mi10 Gi9 Cj9", "w - -").tagged("b5b8", ":stalemate:stuck").ends("1-0");
    chesstego("Kb8 Rh10 ka10 te10 Fa1 fj6 Uj2", "w - -").tagged("j2j6", ":shows-9-f:mate").ends("1-0");
}

#[test]
fn a_claim_draws_only_the_game_that_is_still_on() {
    let table = chesstego("Fa1 fj10", "w - - 99 80 chess=0-1").claims(None).play("a1a2");
    assert_eq!(table.0.verdict().unwrap().score(), "0-1");
}

#[test]
fn impossible_chesstego_states_are_refused() {
    for (pieces, rest, reason) in [
        ("Kf2 kf9", "w - - 0 1 setup=1 pieces=1-0", "before the set-up is over"),
        ("Kf2 kf9", "b - - 0 1 setup=1", "nobody moves"),
        ("Kf2 kf9", "w - - 0 1 setup=1 white-shuttle=a3a4:1", "last step"),
        ("Kf2 kf9 Fa1", "w - - 0 9", "Black needs a king and a flag"),
        ("Kf2 kf9 Fa1 fj10 Mb1 Mc1", "w - - 0 9", "more pieces"),
        (CHIEFS, "w - - 0 9 face-down=a1", "other than flags"),
        (CHIEFS, "w - - 0 9 white-shuttle=c4a1:1", "last step"),
        (CHIEFS, "w - - 0 9 white-shuttle=a1a2:1", "last step"),
        (CHIEFS, "w - - 0 9 moved=1", "arrival="),
        ("Kf2 kf9 Fa1 fj10 Tb10 Pa4 pb4", "w - a3 0 9 moved=1 arrival=b10", "middle of a turn"),
    ] {
        refuses("chesstego", &format!("{} {rest}", rows(10, pieces)), reason);
    }
}
