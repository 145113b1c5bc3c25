//! Checks the counts of every suite in `suites`.

use std::fs;

use motley_catalogue::{Case, Catalogue, read_suite};
use rayon::prelude::*;

/// Larger counts are left to `motley perft --suite`.
const LARGEST: u64 = 35_000_000;

fn cases() -> Vec<Case> {
    let mut catalogue = Catalogue::built_in().clone();
    for example in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples")).unwrap() {
        let path = example.unwrap().path();
        if path.is_file() {
            catalogue.load(&path).unwrap();
        }
    }
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../perft/suites")).unwrap();
    let read = |text: String| {
        read_suite(&text, &catalogue, catalogue.variant("chess").unwrap())
            .map(Result::unwrap)
            .collect::<Vec<_>>()
    };
    files.flat_map(|file| read(fs::read_to_string(file.unwrap().path()).unwrap())).collect()
}

#[test]
fn every_count_is_right() {
    cases().par_iter().for_each(|Case { line, game, counts }| {
        for &(depth, count) in counts.iter().filter(|&&(_, count)| count <= LARGEST) {
            assert_eq!(game.perft(depth), count, "{:?}, line {line}, depth {depth}", game.variant());
        }
    });
}

#[test]
fn every_game_has_counts_past_its_start() {
    let cases = cases();
    for about in Catalogue::built_in().list() {
        let is_later =
            |case: &Case| case.game.variant().name() == about.name && case.game.node().move_number > 1;
        assert!(cases.iter().any(is_later), "{} has no middlegame", about.name);
    }
}
