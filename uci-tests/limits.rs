//! What happens past the limits of `docs/limits.md`.

use crate::harness::{Folder, MOTLEY, fails, pipe, run};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const GAME: &str = "[games.ours]\nextends = 'chess'\n";

#[track_caller]
fn is_refused(definitions: &str, cause: &str) {
    let folder = Folder::new();
    fails(&["check", &folder.file("ours.toml", format!("format = 1\n{definitions}"))], cause);
}

fn heirs(count: usize, base: &str) -> String {
    (0..count).map(|number| format!("[games.heir-{number}]\nextends = '{base}'\n")).collect()
}

fn armies(count: usize) -> String {
    let army = "title = 'a'\nrank = 'RNBQKBNR'\npieces = {}\n";
    (0..count).map(|number| format!("[armies.army-{number}]\n{army}")).collect()
}

#[test]
fn definitions_are_limited_in_size_and_number() {
    is_refused(&"#".repeat(1 << 20), "limit of 1048576 bytes");
    is_refused(&heirs(2001, "chess"), "at most 2000 games");
    is_refused(&armies(25), "at most 24 armies");
    is_refused(&format!("[games.{}]", "a".repeat(61)), "up to 60 letters");
    is_refused(&format!("{GAME}pieces.N.moves = '{}'", "N".repeat(201)), "at most 200 characters");
}

#[test]
fn definitions_are_limited_in_depth() {
    let link = |number: usize| format!("[games.link-{}]\nextends = 'link-{number}'\n", number + 1);
    let chain: String = (1..16).map(link).collect();
    is_refused(&format!("[games.link-1]\nextends = 'chess'\n{chain}"), "more than 16 deep");
    is_refused("[games.ours]\nextends = 'ours'", "in a circle");
    is_refused(&format!("a = {}{}", "[".repeat(10_000), "]".repeat(10_000)), "recursion");
}

#[test]
fn a_large_game_cannot_be_handed_down_to_many() {
    let (shelter, zones) = ("d4,".repeat(20_000), "{ on = 'd4', moves = 'Q' },".repeat(5000));
    is_refused(&format!("{GAME}shelter = '{shelter}d4'\n{}", heirs(1000, "ours")), "what it inherits");
    is_refused(&format!("{}{GAME}armies = true\npieces.N.zones = [{zones}]", armies(19)), "what it inherits");
}

#[test]
fn files_are_limited_in_size() {
    let folder = Folder::new();
    let path = folder.file("large", " ".repeat((16 << 20) + 1));
    fails(&["perft", "--suite", &path], "limit of 16777216 bytes");
    fails(&["replay", &path], "at most 4194304 bytes");
    fails(&["merge", &path], "at most 4194304 bytes");
    assert!(pipe(format!("setoption name EvalFile value {path}"))[0].contains("limit of 16777216 bytes"));
}

#[test]
fn a_game_is_limited_in_length() {
    let (folder, cause) = (Folder::new(), "a game has at most 100000 actions");
    let actions = "g1f3 g8f6 f3g1 f6g8 ".repeat(25_000) + "e2e4";
    let lines = pipe(format!("position startpos moves {actions}\ngo depth 1"));
    assert!(lines[0].contains(cause) && lines.last().unwrap() == "bestmove (none)", "{lines:?}");

    let record = folder.file("long.pgn", &actions);
    fails(&["replay", &record], cause);
    fails(&["play", "--load", &record], "at most 4000 actions");

    let book = folder.file("long.epd", format!("{START} moves {actions}"));
    let command = format!("cmd={MOTLEY}");
    fails(
        &[
            "match",
            "--each",
            &command,
            "depth=1",
            "--engine",
            "name=a",
            "--engine",
            "name=b",
            "--openings",
            &book,
        ],
        cause,
    );
}

#[test]
fn a_suite_may_name_its_game_before_every_position() {
    let folder = Folder::new();
    let cases = "variant zest\nstartpos ;D1 24\nvariant Chess\nstartpos ;D1 20\n".repeat(500);
    assert_eq!(run(&["perft", "--suite", &folder.file("suite.epd", cases)]), "1000 passed, 0 failed\n");
}

#[test]
fn more_commands_than_can_wait_are_all_obeyed() {
    let flood = format!("position startpos{}moves e2e4\nisready\n", " ".repeat(1 << 20)).repeat(34);
    let lines = pipe(format!("go movetime 300\n{flood}"));
    assert_eq!(lines.iter().filter(|&line| line == "readyok").count(), 34);
}

#[test]
fn numbers_are_limited() {
    for (command, cause) in [
        ("setoption name Hash value 65537", "from 1 to 65536"),
        ("setoption name Threads value 257", "from 1 to 256"),
        ("setoption name MultiPV value 501", "from 1 to 500"),
        ("go perft 65", "at most 64"),
    ] {
        assert!(pipe(command)[0].contains(cause), "{command}");
    }
    fails(&["perft", "65"], "0..=64");
    fails(&["analyze", "--depth", "121"], "1..=120");
    fails(&["analyze", "--threads", "257"], "1..=256");
}
