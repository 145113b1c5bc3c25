//! `motley train`, and the options for weights and strength.

use std::fs;

use motley_rules::Catalogue;

use crate::harness::{Folder, MOTLEY, fails, field, pipe, run, windows};

const GAME: &str = "format = 1\n[games.ours]\nextends = 'quickchess'\n";

fn train(folder: &Folder, more: &str) -> String {
    let (file, data) = (folder.file("ours.toml", GAME), folder.path("data"));
    let flags =
        "--rounds 1 --games 120 --match-games 20 --nodes 100".split(' ').chain(more.split_whitespace());
    run(&["train", "ours", "--variants", &file, "--folder", &data]
        .into_iter()
        .chain(flags)
        .collect::<Vec<_>>())
}

#[test]
fn shards_and_interruptions_give_the_same_round() {
    let (whole, shared) = (Folder::new(), Folder::new());
    train(&whole, "--threads 1");
    train(&shared, "--shard 2/3");
    let path = shared.path("data/ours.1.2-of-3.games");
    let games = fs::read_to_string(&path).unwrap();
    assert_eq!(games.lines().count(), 1 + 40);
    fs::write(&path, &games[..games.len() / 2]).unwrap();
    train(&shared, "");
    let [first, second] =
        [whole, shared].map(|folder| fs::read_to_string(folder.path("data/ours.curve")).unwrap());
    assert!(first == second && first.contains("Elo: "), "{first} {second}");
}

#[test]
fn games_by_other_rules_are_refused() {
    let folder = Folder::new();
    train(&folder, "--shard 1/20");
    let file = folder.file("ours.toml", format!("{GAME}pieces.N.moves = 'NW'"));
    fails(&["train", "ours", "--variants", &file, "--folder", &folder.path("data")], "other rules");
}

#[test]
fn weights_are_used_unless_they_are_wrong_or_damaged() {
    let (folder, weights) = (Folder::new(), include_str!("samples/zest.weights"));
    let answer = |variant: &str, text: &str| {
        let path = folder.file("my.weights", text);
        pipe(format!("setoption name EvalFile value {path}\nsetoption name Game value {variant}\ngo depth 3"))
            .join("\n")
    };
    let score = |said: &str| field(said.lines().next().unwrap(), "cp").to_owned();
    assert_ne!(
        score(&answer("zest", &windows(weights))),
        score(&pipe("setoption name Game value zest\ngo depth 3").join("\n"))
    );
    for (variant, text, cause) in [
        ("chess", weights, "fitted to zest"),
        ("zest", &weights[..900], "damaged"),
        ("zest", "x", "begin with"),
    ] {
        let said = answer(variant, text);
        assert!(said.contains(cause) && said.ends_with("bestmove (none)"), "{said}");
    }
}

/// Weights that users have stored name the network of their day, so that has to stay built in.
#[test]
fn a_report_ranks_the_units_by_their_worth() {
    let folder = Folder::new();
    train(&folder, "--shard 1/1");
    let report = train(&folder, "--report");
    let [pawn, queen] = ["pawn", "queen"].map(|name| report.find(name).unwrap());
    assert!(
        report.contains("in 120 games") && report.contains("1.00 +/- 0.00  pawn") && pawn < queen,
        "{report}"
    );
}

#[test]
fn win_chances_follow_the_score() {
    let chances = |fen: &str| {
        let lines = pipe(format!("setoption name UCI_ShowWDL value true\nposition fen {fen}\ngo depth 4"));
        let words = lines[lines.len() - 2].split(' ').skip_while(|&word| word != "wdl");
        words.skip(1).take(3).map(|word| word.parse().unwrap()).collect::<Vec<u32>>()
    };
    assert_eq!(chances("6k1/5ppp/8/8/8/8/8/R3K3 w - -"), [1000, 0, 0]);
    let level = chances(&Catalogue::built_in().variant("chess").unwrap().start().text());
    assert!(level.iter().sum::<u32>() == 1000 && level[0].abs_diff(level[2]) < 250, "{level:?}");
    assert!(chances("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR w - -")[2] > 850);
}

#[test]
fn a_higher_skill_level_wins_in_both_protocols() {
    let engines = [
        "--engine",
        "name=a",
        "option.Skill Level=7",
        "--engine",
        "name=b",
        "option.Skill Level=0",
        "proto=xboard",
    ];
    let each = ["--games", "6", "--each", &format!("cmd={MOTLEY}"), "depth=20", "option.Seed=1"];
    let output = run(&[&["match"], &engines[..], &each].concat());
    assert_eq!(field(output.lines().find(|line| line.starts_with("Score")).unwrap(), "b:"), "6", "{output}");
}
