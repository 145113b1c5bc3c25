//! `motley match`, with Motley on both sides.

use std::fs;

use crate::harness::{Folder, MOTLEY, fails, run, windows};

fn arguments<'a>(command: &'a str, more: &[&'a str]) -> Vec<&'a str> {
    let engines = [
        "match",
        "--each",
        command,
        "--engine",
        "name=deep",
        "nodes=4000",
        "--engine",
        "name=blind",
        "nodes=1",
    ];
    [&engines, more].concat()
}

#[test]
fn the_deeper_engine_wins_a_pair_of_games() {
    let (folder, command) = (Folder::new(), format!("cmd={MOTLEY}"));
    for variant in ["cwda-nutters-nutters", "east-west", "rabbit-hole-light"] {
        let pgn = folder.path(variant);
        run(&arguments(&command, &["--variant", variant, "--games", "2", "--pgn", &pgn]));
        let record = fs::read_to_string(pgn).unwrap();
        let results: Vec<&str> = record.lines().filter(|line| line.starts_with("[Result")).collect();
        assert_eq!(results, ["[Result \"1-0\"]", "[Result \"0-1\"]"], "{record}");
    }
}

#[test]
fn cases_7_and_8_a_book_from_windows() {
    let (folder, command) = (Folder::new(), format!("cmd={MOTLEY}"));
    let book = folder.file("book.epd", windows("4k3/8/8/3pP3/8/8/8/4K3 w - d6 hmvc 0; fmvn 4;\n"));
    run(&arguments(&command, &["--openings", &book, "--pgn", &folder.path("games.pgn")]));
    let record = fs::read_to_string(folder.path("games.pgn")).unwrap();
    assert!(record.contains("[FEN \"4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 4\"]"), "{record}");
}

#[test]
fn case_9_a_book_that_is_not_text() {
    let (folder, command) = (Folder::new(), format!("cmd={MOTLEY}"));
    fails(&arguments(&command, &["--openings", &folder.file("book.epd", b"\x1f\x8b\x08\0")]), "gzip");
}
