//! Games with dice.

use motley_catalogue::Catalogue;
use motley_game::Ending;

use crate::table::{Table, at, refuses, start};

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

const EVERY_NUMBER: &str = "roll:1 roll:2 roll:3 roll:4 roll:5 roll:6";

#[test]
fn the_dice_of_diced_and_or_are_fair() {
    let or = ["", "roll:4", "roll:4 roll:4"].map(|rolled| start("or").play("dice:roll").play(rolled));
    for table in or.into_iter().chain([start("diced").play("e2e4")]) {
        let table = table.allows_only(EVERY_NUMBER);
        assert!(EVERY_NUMBER.split(' ').all(|roll| weight(&table, roll) == weight(&table, "roll:1")));
    }
}

#[test]
fn a_slide_is_the_last_chance_in_a_mate() {
    let mated = || at("diced", "R6k/8/6K1/8/8/8/8/8 b - -").allows_only(EVERY_NUMBER);
    mated().play("roll:4").in_check(true).allows_only("h8h4").play("h8h4").shows(" w - - 1 2");
    mated().play("roll:2").ends("1-0");
}

#[test]
fn with_no_slide_for_any_number_it_is_mate_at_once() {
    at("diced", "6rk/5Npp/8/8/8/8/8/6K1 b - -").ends("1-0");
    at("diced", "7k/5Q2/8/8/8/8/8/6K1 b - -").ends("1/2-1/2");
}

#[test]
fn a_slide_promotes_by_its_file_and_never_castles() {
    let table = at("diced", "1k6/8/4P3/8/8/8/P7/4K2R w K -").play("a2a3 roll:2").allows("e6e8m a3a1");
    table.play("e1g1").shows("/6KR b - -");
}

#[test]
fn only_a_double_step_that_the_slide_leaves_alone_is_taken_en_passant() {
    let after = |turn: &str| at("diced", "4k3/8/8/8/3p4/7R/4P3/4K3 w - -").play(turn);
    after("e2e4 roll:1 h3h4").allows("d4e3");
    after("e2e4 roll:1 e4e5").forbids("d4e3");
    after("e2e4 roll:3 h3e3").play("d4e3").shows("/4P3/4p3/");
    after("h3h4 roll:2 e2e4").forbids("d4e3");
}

#[test]
fn sliding_pawns_and_bishops_change_the_claims() {
    at("diced", "4k3/8/8/8/8/8/4P3/4K3 w - - 99 80")
        .play("e2e3 roll:1 0000")
        .claims(Some(Ending::FiftyMoves));
    at("diced", "4k3/8/8/8/8/8/8/2B1K3 w - -").claims(Some(Ending::DeadMaterial));
    at("diced", "4kb2/8/8/8/8/8/8/2B1K3 w - -").claims(None);
}

#[test]
fn a_die_can_castle_and_promote_for_the_enemy() {
    let rolled = |dice: &str| at("or", "4k2r/8/8/8/8/8/p7/5K2 w k -").play("dice:roll").play(dice);
    rolled("roll:2 roll:1 roll:2").allows_only("a2a1n a2a1b forfeit:white forfeit:red");
    rolled("roll:2 roll:6 roll:2").allows("e8d8").forbids("e8g8");
    let sheltered = at("or", "4k2r/8/8/8/8/8/8/4K3 w k -").play("dice:roll roll:2 roll:6 roll:2");
    sheltered.play("e8g8 forfeit:red").shows("5rk1/8/8/8/8/8/8/4K3 b - -");
}

#[test]
fn an_enemy_step_has_to_answer_the_first_dies_check() {
    let table = at("or", "4k3/8/n7/8/8/8/8/1K5R w - -").play("dice:roll roll:4 roll:2 roll:4 h1e1");
    table.allows_only("forfeit:black forfeit:red");
}

#[test]
fn a_roller_in_check_cannot_forfeit() {
    let mated = || at("or", "R6k/8/6K1/8/8/8/8/8 b - -").allows_only("dice:roll").play("dice:roll");
    mated().play("roll:4 roll:1 roll:1").allows("a8a1").forbids("a8b8 forfeit:black forfeit:red");
    mated().play("roll:6 roll:4 roll:4").ends("1-0");
}

#[test]
fn a_roll_is_a_way_out_of_stalemate_but_not_of_every_mate() {
    at("or", "7k/5Q2/8/8/8/8/8/6K1 b - -").allows_only("dice:roll");
    at("or", "6rk/5Npp/8/8/8/8/8/1B4KR b - -").allows_only("dice:roll");
    at("or", "6nk/5N1R/6K1/8/8/8/8/8 b - -").ends("1-0");
}

#[test]
fn en_passant_waits_for_the_next_move_on_the_board() {
    let rolled = |turn: &str| at("or", "4k3/3p4/8/4P3/1p6/8/P7/4K3 w - -").play("dice:roll").play(turn);
    rolled("roll:2 roll:1 roll:1 d7d5").shows("pushed=d7d5").play("e5d6").shows("/8/3P4/8/");
    rolled("roll:1 roll:2 roll:2 a2a4 forfeit:red")
        .play("dice:roll roll:2 roll:2 roll:1 forfeit:white")
        .allows("b4a3");
    rolled("roll:1 roll:6 roll:2 a2a4 e8d8").forbids("b4a3");
    rolled("roll:2 roll:1 roll:2 d7d5 forfeit:red dice:roll roll:2 roll:2 roll:2 forfeit:white forfeit:red")
        .forbids("e5d6");
}

#[test]
fn throws_that_allow_the_same_play_share_a_key() {
    let key = |pawn: &str, dice: &str| {
        at("or", &format!("7k/{pawn}/8/8/8/8/8/R3K3 w - - dice={dice}")).0.node().key
    };
    assert_eq!(key("8", "4,2,2"), key("8", "4,3,5"));
    assert_ne!(key("8", "4,2,2"), key("8", "6,2,2"));
    assert_ne!(key("P7", "1,2,2"), key("P7", "1,2,5"), "the red die may name what the pawn becomes");
}

#[test]
fn a_null_action_ends_the_turn_wherever_it_comes() {
    for (name, turn) in [("diced", "e2e4 roll:1"), ("or", "dice:roll roll:1 roll:1 roll:1 d7d5")] {
        let actions: Vec<&str> = turn.split(' ').collect();
        for length in 0..=actions.len() {
            let mut table = start(name).play(&actions[..length].join(" "));
            let node = table.0.push_null();
            assert!(node.turn_start && !node.chance, "{}", table.0.text());
            table.shows(" b KQkq ").allows("g8f6");
        }
    }
}

#[test]
fn dice_agree_with_the_turn() {
    let board = "4k3/8/8/3p4/8/8/8/R3K3 w - - 0 9";
    for (name, fields, reason) in [
        ("diced", "roll=3", "only a check"),
        ("diced", "roll=owed", "needs moved=1"),
        ("diced", "moved=1 roll=7", "a number on the die"),
        ("or", "dice=1,2 used=red", "after all three dice"),
        ("or", "dice=4,1,1 used=white", "cannot have been forfeited"),
        ("or", "moved=1 dice=4,1,1", "only the used die"),
        ("or", "moved=1 dice=4,1,1 used=white pushed=d7d5", "an enemy's double step"),
    ] {
        refuses(name, &format!("{board} {fields}"), reason);
    }
}

#[test]
fn dice_that_could_not_be_played_are_refused() {
    for (changes, refusal) in [
        ("mechanics.slide = { faces = 0, along = 'W' }", "slide.faces: a die has"),
        ("mechanics.slide = { faces = 6, along = 'N' }", "slide.along: the directions"),
        ("mechanics = { gamble.faces = ['P'], swap.times = 1 }", "brings things or steps of its own"),
        ("draw.pawn.none = {}", "draw: only a built-in game"),
    ] {
        let text = format!("format = 1\n[games.ours]\nextends = 'chess'\n{changes}");
        let error = Catalogue::built_in().clone().load_text("ours.toml".as_ref(), &text).unwrap_err();
        assert!(error.to_string().contains(refusal), "{error}");
    }
}
