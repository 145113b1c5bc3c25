//! The commands for the terminal.

use motley_rules::Catalogue;

use crate::harness::{Folder, fails, run, windows};

#[test]
fn perft_counts_and_divides() {
    assert!(run(&["perft", "4", "--threads", "2"]).contains("Nodes searched: 197281\n"));
    assert!(
        run(&["perft", "--depth", "3", "--variant", "CWDA-Rookies-Nutters"])
            .contains("Nodes searched: 16974\n")
    );
    assert!(run(&["perft", "2", "--moves", "e2e4", "--divide"]).contains("d7d5: 31\n"));
    assert!(run(&["perft", "0"]).contains("Nodes searched: 1\n"));
}

#[test]
fn case_7_a_suite_from_windows() {
    let (folder, suite) = (Folder::new(), "VARIANT zest\n\nStartpos ;d1 24 ;D2 557 # a comment\n");
    assert_eq!(run(&["perft", "--suite", &folder.file("suite.epd", windows(suite))]), "2 passed, 0 failed\n");
}

#[test]
fn a_faulty_suite_fails() {
    let folder = Folder::new();
    for (content, cause) in [
        (&b"startpos ;D1 21"[..], "counts differ"),
        (b"\nstartpos ;D1 many", "line 2"),
        (b"format 2", "format 1"),
        (b"", "no count"),
        (b"\x1f\x8b\x08\0", "gzip"),
    ] {
        fails(&["perft", "--suite", &folder.file("suite.epd", content)], cause);
    }
}

#[test]
fn mistakes_are_named() {
    fails(&["rules", "ninrider"], "nearest name is 'ninerider'");
    fails(&["perft", "--moves", "e2e5"], "'e2e5' is not a legal action");
    fails(&["analyze", "--fen", "8/8 w"], "has 2 ranks");
}

#[test]
fn rules_credit_the_inventor() {
    assert!(run(&["rules", "Cohens-Error"]).contains("Philip M. Cohen"));
}

#[test]
fn analyze_finds_a_mate() {
    assert!(
        run(&["analyze", "--fen", "6k1/5ppp/8/8/8/8/8/R3K3 w - -", "--depth", "3"])
            .contains("Best: a1a8 (#1)")
    );
}

#[test]
fn the_bench_repeats_its_node_count() {
    let nodes = || run(&["bench", "--depth", "6"]).split(' ').next().unwrap().parse::<u64>().unwrap();
    assert_eq!(nodes(), nodes());
}

#[test]
fn the_tabiyas_are_fifty_playable_positions() {
    let (book, variant) = (run(&["book", "tabiya"]), Catalogue::built_in().variant("tabiya").unwrap());
    let keys: std::collections::HashSet<u64> =
        book.lines().map(|line| variant.position(line).unwrap().node().key).collect();
    assert!(keys.len() >= 50);
}

#[test]
fn the_manual_lists_every_game() {
    let page = include_str!("../docs/games.md");
    assert!(run(&["variants", "--markdown"]) == page, "run `motley variants --markdown > docs/games.md`");
    assert!(Catalogue::built_in().list().all(|about| page.contains(&format!("| `{}` |", about.name))));
}
