//! `motley train`, and the options for weights and strength.

use std::fs;
use std::process::{Command, Stdio};

use motley_catalogue::Catalogue;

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
fn a_family_gets_a_network_that_another_game_can_start_from() {
    // Weights are kept only if they win. The shared ones know nothing of explosions, and so are easy to beat.
    const GAMES: &str = "format = 1\n[games.one]\nextends = 'atomic'\n[games.two]\nextends = 'nocheckatomic'\n\
        [games.three]\nextends = 'atomic'\n";
    let folder = Folder::new();
    let (file, data) = (folder.file("explosions.toml", GAMES), folder.path("data"));
    let train = |flags: &str| {
        let usual = "--rounds 1 --games 400 --match-games 60 --nodes 30".split(' ');
        run(&["train", "--variants", &file, "--folder", &data]
            .into_iter()
            .chain(usual)
            .chain(flags.split(' '))
            .collect::<Vec<_>>())
    };
    let line_of = |game: &str, key: &str| {
        let weights = fs::read_to_string(folder.path(&format!("data/{game}.weights"))).unwrap();
        weights.lines().find(|line| line.contains(key)).map(str::to_owned)
    };
    train("one two --network family");
    let network = line_of("one", "network ").unwrap();
    let bytes = fs::read(folder.path(&format!("data/{}.network", field(&network, "network")))).unwrap();
    assert!(bytes.starts_with(b"motley-network 3\n8 8 1 256\n"));
    train("three --like one --without-attacks");
    assert_eq!(
        [line_of("two", "network "), line_of("three", "network ")],
        [Some(network.clone()), Some(network)]
    );
    assert!(line_of("one", ": threats").is_some() && line_of("three", ": threats").is_none());
    assert!(line_of("one", "dense neuron").is_some() && line_of("three", "dense neuron").is_none());
}

#[test]
fn a_network_that_the_games_cannot_have_is_refused_before_any_is_played() {
    let folder = Folder::new();
    for (flags, cause) in [
        ("chess gardner --network family", "for one board of 8x8, but gardner has one board of 5x5"),
        ("alice --like shogi", "for one board of 9x9, but alice has 2 boards of 8x8"),
        ("chess --like thief-and-police", "thief-and-police has no network of its own family"),
        ("checkshogi --like shogi --network learn", "--like needs --network keep or --network family"),
    ] {
        let data = folder.path("data");
        fails(&["train", "--folder", &data].into_iter().chain(flags.split(' ')).collect::<Vec<_>>(), cause);
        assert!(fs::read_dir(data).unwrap().all(|file| file.unwrap().path().extension().unwrap() == "lock"));
    }
}

const CHANGES_OF_RULES: [&str; 5] = [
    "pieces.N.moves = 'NW'",
    "stalemate = 'loss'",
    "goal.reach = { with = 'K', on = 'last rank' }",
    "dead-material = 'never'",
    "pieces.P.promotion = [{ on = 'last rank', to = 'Q' }]",
];

#[test]
fn any_change_of_rules_is_noticed_but_no_rewording() {
    let folder = Folder::new();
    train(&folder, "--shard 1/20");
    let (data, rules) =
        (folder.path("data"), |change: &str| folder.file("ours.toml", format!("{GAME}{change}")));
    let report =
        |file: &str| ["train", "ours", "--report", "--variants", file, "--folder", &data].map(String::from);
    for change in CHANGES_OF_RULES {
        fails(&report(&rules(change)).each_ref().map(String::as_str), "other rules");
    }
    let reworded =
        rules("title = 'Ours'\npieces.N.name = 'horse'\nstalemate = 'Draw'\npieces.R.royal = false");
    assert!(run(&report(&reworded).each_ref().map(String::as_str)).contains("in 6 games"));

    let (stored, weights) =
        (include_str!("samples/definitions.toml"), include_str!("samples/rifle-juice.weights"));
    let script = format!(
        "setoption name VariantPath value {}\nsetoption name EvalFile value {}\nsetoption name Game value rifle-juice\ngo depth 1",
        folder.file("changed.toml", format!("{stored}stalemate = 'loss'")),
        folder.file("old.weights", weights)
    );
    assert!(pipe(script)[0].contains("fitted to other rules"));
}

#[test]
fn a_second_run_in_one_folder_is_refused() {
    let folder = Folder::new();
    let (data, games) = (folder.path("data"), folder.path("data/quickchess.1.1-of-1.games"));
    let flags = ["train", "quickchess", "--games", "1000000", "--threads", "1", "--folder", &data];
    let mut first = Command::new(MOTLEY).args(flags).stdout(Stdio::null()).spawn().unwrap();
    while !std::path::Path::new(&games).exists() && first.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    let second = [&[][..], &["--shard", "1/2"]]
        .map(|more| Command::new(MOTLEY).args(flags).args(more).output().unwrap());
    first.kill().and_then(|()| first.wait()).unwrap();
    assert!(
        second
            .iter()
            .all(|output| String::from_utf8_lossy(&output.stderr).contains("another `motley train`"))
    );
}

#[test]
fn a_damaged_file_of_games_is_told_with_its_line_and_the_remedy() {
    let (folder, stored) = (Folder::new(), include_str!("samples/quickchess.1.1-of-1.games"));
    let report = ["train", "quickchess", "--report", "--folder", &folder.path("")];
    for damage in ["rubbish", "13 2 a2a3 a3a4"] {
        folder.file("quickchess.1.1-of-1.games", format!("{stored}{damage}\n"));
        fails(&report, "1-of-1.games, line 14: ");
        fails(&report, "delete that line");
    }
    folder.file("quickchess.1.1-of-1.games", stored.repeat(2));
    assert!(run(&report).contains("in 12 games"));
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

#[test]
fn a_report_ranks_the_pieces_by_their_worth() {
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

#[test]
fn a_limited_strength_goes_by_the_rating_and_not_by_the_level() {
    let limited = "option.UCI_LimitStrength=true";
    let strong = ["--engine", "name=a", limited, "option.UCI_Elo=1900", "option.Skill Level=0"];
    let weak = ["--engine", "name=b", limited, "option.UCI_Elo=830"];
    let each = ["--games", "6", "--each", &format!("cmd={MOTLEY}"), "depth=20", "option.Seed=1"];
    let output = run(&[&["match"], &strong[..], &weak, &each].concat());
    assert_eq!(field(output.lines().find(|line| line.starts_with("Score")).unwrap(), "b:"), "6", "{output}");
}

#[test]
fn commands_judge_by_the_weights_that_they_are_given() {
    let weights = concat!(env!("CARGO_MANIFEST_DIR"), "/../../uci-tests/samples/zest.weights");
    let best = |more: &[&str]| {
        let said = run(&[&["analyze", "zest", "--depth", "5"], more].concat());
        said.lines().last().unwrap().split(" at ").next().unwrap().to_owned()
    };
    assert_ne!(best(&[]), best(&["--weights", weights]));
    assert!(
        run(&["gui", "zest", "--weights", weights, "--dry-run", "--program", "xboard"]).contains("EvalFile=")
    );
    for command in ["analyze", "study", "play"] {
        fails(&[command, "chess", "--weights", weights], "fitted to zest, not to chess");
    }
    let empty = Folder::new();
    fails(&["serve", "--weights", &empty.path(""), "--folder", &empty.path("")], "has no weights");
}
