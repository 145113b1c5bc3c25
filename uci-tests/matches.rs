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

fn tags<'a>(record: &'a str, name: &str) -> Vec<&'a str> {
    let value =
        |line: &'a str| line.strip_prefix('[')?.strip_prefix(name)?.strip_prefix(" \"")?.strip_suffix("\"]");
    record.lines().filter_map(value).collect()
}

/// Plays a quick match of Motleys with these names, and returns its output and its record.
fn play(folder: &Folder, names: &str, flags: &str) -> (String, String) {
    let words = words(folder, names, flags);
    let output = run(&words.iter().map(String::as_str).collect::<Vec<_>>());
    (output, fs::read_to_string(folder.path("games.pgn")).unwrap())
}

fn words(folder: &Folder, names: &str, flags: &str) -> Vec<String> {
    let engines =
        (1..).zip(names.split(' ')).map(|(rank, name)| format!("-engine name={name} nodes={}", 50 * rank));
    let words = format!("match {} {flags} -ratinginterval 0", engines.collect::<Vec<_>>().join(" "));
    let paths = ["-each".to_owned(), format!("cmd={MOTLEY}"), "-pgnout".to_owned(), folder.path("games.pgn")];
    words.split_whitespace().map(String::from).chain(paths).collect()
}

fn standings(output: &str) -> &str {
    &output[output.find("Score of").unwrap()..]
}

/// A record without what differs from run to run.
fn timeless(record: &str) -> Vec<&str> {
    record.split_whitespace().filter(|word| !word.ends_with("s}") && word.matches('.').count() < 2).collect()
}

#[test]
fn a_round_robin_and_a_gauntlet_over_two_variants() {
    let (output, record) = play(&Folder::new(), "a b c", "-variant zest,east-west -games 4 -concurrency 2");
    let games =
        tags(&record, "White").into_iter().zip(tags(&record, "Black")).zip(tags(&record, "MotleyVariant"));
    assert_eq!(games.collect::<std::collections::HashSet<_>>().len(), 12);
    assert!(output.contains("Score of b vs c") && output.contains("a in zest: ") && output.contains("Rank"));
    let (output, record) = play(&Folder::new(), "a b c", "-tournament gauntlet -games 3");
    assert!(tags(&record, "White").len() == 6 && !output.contains("Score of b"));
}

#[test]
fn every_variant_is_played_in_both_protocols() {
    let folder = Folder::new();
    let engines = ["--engine", "name=a", "--engine", "name=b", "proto=xboard", "--each", "depth=1"];
    let flags =
        ["--variant", "all", "--maxmoves", "12", "--concurrency", "2", "--pgn", &folder.path("all.pgn")];
    let output = run(&[&["match"], &engines[..], &[&format!("cmd={MOTLEY}")], &flags].concat());
    assert!(!output.contains("Forfeits"), "{output}");
    run(&["replay", "--quiet", &folder.path("all.pgn")]);
}

#[test]
fn both_games_of_a_pair_have_the_same_luck() {
    let (_, record) = play(&Folder::new(), "a b", "-variant spliced -openings plies=0 -games 4 -maxmoves 4");
    let draws = record.lines().filter(|line| line.starts_with("1. pawn:"));
    let draws: Vec<Vec<&str>> =
        draws.map(|line| line.split([' ', ',']).filter(|it| it.contains(':')).take(6).collect()).collect();
    assert!(
        draws[0].len() == 6 && draws[0] == draws[1] && draws[2] == draws[3] && draws[0] != draws[2],
        "{draws:?}"
    );
}

#[test]
fn cases_7_and_10_a_book_of_games() {
    let folder = Folder::new();
    let book = folder
        .file("book", windows("[Opening \"Ruy\"]\n1.e4 {x} e5 2.Nf3 (2.f4) 2...Nc6 3.Bb5 *\n\n1. d4 *"));
    let (_, record) = play(&folder, "a b", &format!("-openings file={book} format=pgn plies=4 -games 4"));
    assert_eq!(
        [record.matches("1. e4 e5 2. Nf3 Nc6 {book}").count(), record.matches("1. d4 {book}").count()],
        [2, 2]
    );
    assert_eq!(tags(&record, "Opening"), ["Ruy", "Ruy"]);
}

#[test]
fn a_book_may_say_startpos_and_have_any_opcodes() {
    let folder = Folder::new();
    let lines = "startpos MOVES e2e4\n4k3/8/8/8/8/8/4P3/4K3 w - - Moves_left 9; c0 \"two moves win\"; noop;";
    let (_, record) = play(&folder, "a b", &format!("-openings {} -games 4", folder.file("book", lines)));
    assert_eq!(record.matches("1. e4 {book}").count(), 2, "{record}");
    assert_eq!(tags(&record, "FEN")[3], "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1");
}

#[test]
fn shards_merge_to_the_match_itself() {
    let (flags, folders) = ("-variant zest,dice -games 5 -maxmoves 30", [(); 4].map(|()| Folder::new()));
    let (whole, record) = play(&folders[0], "a b c", flags);
    (1..4).for_each(|shard| drop(play(&folders[shard], "a b c", &format!("{flags} --shard {shard}/3"))));
    let ([_, one, two, three], joined) =
        (folders.each_ref().map(|it| it.path("games.pgn")), folders[0].path("joined.pgn"));
    assert_eq!(run(&["merge", &three, &one, &two, &one, "--pgn", &joined]), standings(&whole));
    assert_eq!(timeless(&fs::read_to_string(&joined).unwrap()), timeless(&record));
    fails(&["merge", &one, "--pgn", &two], "not empty");
    let other = Folder::new();
    play(&other, "a b", "-maxmoves 2");
    fails(&["merge", &one, &other.path("games.pgn")], "different match");
    fails(&words(&other, "a b", "--shard 0/2").iter().map(String::as_str).collect::<Vec<_>>(), "from 1 to N");
}

#[test]
fn a_record_that_is_cut_off_anywhere_is_completed() {
    let (folder, flags) = (Folder::new(), "-games 4 -maxmoves 6 --resume");
    let (output, record) = play(&folder, "a b", flags);
    let second = record.match_indices("[Event").nth(1).unwrap().0;
    for length in (0..record.len()).step_by(211).chain(second - 7..second + 3) {
        folder.file("games.pgn", &record[..length]);
        let (again, mended) = play(&folder, "a b", flags);
        assert_eq!(
            (standings(&again), timeless(&mended)),
            (standings(&output), timeless(&record)),
            "{length}"
        );
    }
    for (names, flags, cause) in [("a c", flags, "different match"), ("a b", "-games 4", "not empty")] {
        let before = fs::read(folder.path("games.pgn")).unwrap();
        fails(&words(&folder, names, flags).iter().map(String::as_str).collect::<Vec<_>>(), cause);
        assert_eq!(fs::read(folder.path("games.pgn")).unwrap(), before);
    }
}

#[cfg(target_os = "linux")]
mod with_a_shell {
    use std::process::{Command, Output, Stdio};

    use super::*;

    const STUB: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../uci-tests/stub.sh");

    fn wait_until(what: &str, test: impl Fn() -> bool) {
        let is_met = (0..6000).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(10));
            test()
        });
        assert!(is_met, "{what}");
    }

    fn assert_none_is_left(folder: &Folder) {
        let is_gone = |id: &str| {
            fs::read_to_string(format!("/proc/{id}/stat")).map_or(true, |stat| stat.contains(") Z"))
        };
        let ids = fs::read_to_string(folder.path("ids")).unwrap();
        wait_until("a process is left", || ids.split_whitespace().all(is_gone));
    }

    fn against_stub(folder: &Folder, fault: &str, limits: &str) -> Command {
        let mut command = Command::new(MOTLEY);
        command.args([
            "match",
            "--engine",
            &format!("cmd={MOTLEY}"),
            "nodes=10",
            "--pgn",
            &folder.path("games.pgn"),
        ]);
        command
            .args(["--engine", "cmd=sh"])
            .args([STUB, fault, &folder.path("ids")].map(|it| format!("arg={it}")));
        command.args(limits.split(' ')).stdout(Stdio::null());
        command
    }

    /// One short game, in which Black is a shell's pipeline. There `$0` is Motley and `$1` the file `sent`.
    fn against_pipeline(folder: &Folder, pipeline: &str, settings: &[&str]) -> Output {
        let mut command = Command::new(MOTLEY);
        command.args(["match", "--games", "1", "--maxmoves", "2", "--pgn", &folder.path("games.pgn")]);
        command.args(["--engine", &format!("cmd={MOTLEY}"), "nodes=10", "--engine", "cmd=sh"]);
        command.args(["-c", pipeline, MOTLEY, &folder.path("sent")].map(|it| format!("arg={it}")));
        command.args(settings).output().unwrap()
    }

    #[test]
    fn turns_from_the_book_count_toward_the_period() {
        let folder = Folder::new();
        let book = folder.file("book.pgn", "1. e4 e5 2. Nf3 Nc6 *");
        against_pipeline(&folder, "tee \"$1\" | \"$0\"", &["tc=5/60", "depth=1", "--openings", &book]);
        let sent = fs::read_to_string(folder.path("sent")).unwrap();
        let go = sent.lines().find(|line| line.starts_with("go ")).unwrap();
        assert!(go.contains(" movestogo 3 "), "{go}");
    }

    #[test]
    fn an_xboard_engine_that_refuses_its_limit_cannot_play() {
        for limit in ["nodes=10", "depth=1"] {
            let pipeline = "sed -u 's/^nps .*/nps/; s/^sd .*/sd/' | \"$0\"";
            let output = against_pipeline(&Folder::new(), pipeline, &["proto=xboard", limit]);
            let message = String::from_utf8_lossy(&output.stderr);
            assert!(!output.status.success() && message.contains("refuses its limit"), "{message}");
        }
    }

    #[test]
    fn older_xboard_answers_are_understood() {
        for (answer, termination) in
            [("1. ... \\1", "adjudication"), ("Black resigns", "normal"), ("illegal move", "false claim")]
        {
            let (folder, pipeline) = (Folder::new(), format!("\"$0\" | sed -uE 's/^move (.*)/{answer}/'"));
            against_pipeline(&folder, &pipeline, &["proto=xboard", "depth=1"]);
            let record = fs::read_to_string(folder.path("games.pgn")).unwrap();
            assert_eq!(tags(&record, "Termination"), [termination], "{record}");
        }
    }

    #[test]
    fn the_move_before_edit_is_sent_like_any_other() {
        let folder = Folder::new();
        let book = folder.file("book.epd", "4k3/p7/8/8/8/8/P7/4K3 b - -");
        let pipeline = "tee \"$1\" | \"$0\" | sed -u s/setboard=1/setboard=0/";
        against_pipeline(&folder, pipeline, &["proto=xboard", "depth=1", "--openings", &book]);
        assert!(fs::read_to_string(folder.path("sent")).unwrap().contains("usermove a2a3\nedit\n"));
    }

    #[test]
    fn case_20_each_offence_forfeits_and_is_told_apart() {
        for (fault, limits, termination) in [
            ("crash", "nodes=1", "crashed"),
            ("stall", "nodes=1 stall=1", "stalled"),
            ("mute", "nodes=1 stall=1", "stalled"),
            ("illegal", "nodes=1", "illegal move"),
            ("claim", "nodes=1", "false claim"),
            ("late", "tc=0.1", "time forfeit"),
        ] {
            let folder = Folder::new();
            assert!(against_stub(&folder, fault, limits).status().unwrap().success());
            let record = fs::read_to_string(folder.path("games.pgn")).unwrap();
            assert_eq!(
                [tags(&record, "Termination"), tags(&record, "Result")],
                [[termination; 2], ["1-0", "0-1"]]
            );
            assert_none_is_left(&folder);
        }
    }

    #[test]
    fn an_engine_that_is_ended_with_the_whole_job_does_not_forfeit() {
        let folder = Folder::new();
        assert!(
            !against_stub(&folder, "cancelled", "nodes=1").stderr(Stdio::null()).status().unwrap().success()
        );
        assert_eq!(fs::read_to_string(folder.path("games.pgn")).unwrap(), "");
    }

    #[test]
    fn case_20_a_killed_match_leaves_no_process() {
        let folder = Folder::new();
        let mut arena = against_stub(&folder, "mute", "nodes=1 stall=600").spawn().unwrap();
        wait_until("no stub", || fs::read_to_string(folder.path("ids")).is_ok_and(|ids| ids.ends_with('\n')));
        arena.kill().and_then(|()| arena.wait()).unwrap();
        assert_none_is_left(&folder);
    }

    #[test]
    fn a_match_survives_a_full_disk_and_a_kill() {
        let (folder, flags) = (Folder::new(), "-games 30 -concurrency 2 --resume");
        let limited = ["-c", "trap '' XFSZ; ulimit -f 9; exec \"$@\"", "sh", MOTLEY];
        let full = Command::new("sh").args(limited).args(words(&folder, "a b", flags)).output().unwrap();
        assert!(
            String::from_utf8_lossy(&full.stderr).contains("cannot save a game") && !full.status.success()
        );
        let mut arena =
            Command::new(MOTLEY).args(words(&folder, "a b", flags)).stdout(Stdio::null()).spawn().unwrap();
        wait_until("no games", || fs::metadata(folder.path("games.pgn")).unwrap().len() > 20_000);
        arena.kill().and_then(|()| arena.wait()).unwrap();
        let (_, record) = play(&folder, "a b", flags);
        let mut numbers: Vec<u32> =
            tags(&record, "MotleyGame").iter().map(|it| it.parse().unwrap()).collect();
        numbers.sort_unstable();
        assert_eq!(numbers, (1..=30).collect::<Vec<_>>());
        run(&["replay", "--quiet", &folder.path("games.pgn")]);
    }

    #[test]
    fn case_16_a_player_is_sent_only_what_it_may_see() {
        let folder = Folder::new();
        let engine = |name: &str| {
            ["--engine", "cmd=sh", "arg=-c"]
                .map(String::from)
                .into_iter()
                .chain([format!("arg=tee '{}' | '{MOTLEY}'", folder.path(name))])
        };
        let flags = ["match", "--variant", "mine", "--games", "1", "--each", "nodes=10"];
        assert!(
            Command::new(MOTLEY)
                .args(flags)
                .args(engine("white"))
                .args(engine("black"))
                .output()
                .unwrap()
                .status
                .success()
        );
        for (name, hidden) in [("white", 1), ("black", 0)] {
            let sent = fs::read_to_string(folder.path(name)).unwrap();
            let mines: Vec<&str> = sent
                .lines()
                .rfind(|line| line.starts_with("position"))
                .unwrap()
                .split(" mine:")
                .skip(1)
                .collect();
            assert!(mines[hidden].starts_with('_') && !mines[1 - hidden].starts_with('_'), "{mines:?}");
        }
    }
}

#[test]
fn a_set_up_is_not_adjudicated_and_chess960_is_shuffled() {
    let (_, record) =
        play(&Folder::new(), "a b", "-variant blind -games 1 -draw movecount=4 score=10 -maxmoves 3");
    assert_eq!(record.matches('@').count(), 32, "{record}");
    let (_, record) = play(&Folder::new(), "a b", "-variant fischerandom -repeat 2 -maxmoves 1");
    assert!(tags(&record, "FEN").iter().all(|fen| fen.contains("/pppppppp/8/") && !fen.contains("RNBQKBNR")));
}

#[test]
fn resuming_keeps_a_note_after_the_last_result() {
    let folder = Folder::new();
    let (_, record) = play(&folder, "a b", "-maxmoves 2");
    for note in [" {my note}", " ; checked\n\n", "\n\n{on a line of its own}\n"] {
        let noted = format!("{}{note}", record.trim_end());
        folder.file("games.pgn", &noted);
        let (_, longer) = play(&folder, "a b", "-maxmoves 2 -games 4 --resume");
        assert!(longer.starts_with(&noted) && tags(&longer, "Result").len() == 4, "{longer}");
    }
}

#[test]
fn resuming_removes_nothing_that_a_person_wrote() {
    let (folder, flags) = (Folder::new(), "-maxmoves 2 --resume");
    let (_, record) = play(&folder, "a b", flags);
    let without_result = record.trim_end().trim_end_matches("1/2-1/2");
    for (edited, cause) in [
        (format!("{without_result}1-0\n"), "differs from the Result tag"),
        (format!("{without_result}\n"), "has changed nothing"),
        (format!("{without_result}{{was it a draw?}}"), "has changed nothing"),
        (format!("{record}{{my note"), "has changed nothing"),
        (format!("{record}[Event \"My analysis\"]\n"), "has changed nothing"),
        (format!("{record}[Event \"Motley match\"]\n[Site \"?\"]\n\n1. e4"), "not a record of"),
        (format!("{record}Remember the milk"), "not a record of"),
    ] {
        let path = folder.file("games.pgn", &edited);
        fails(&words(&folder, "a b", flags).iter().map(String::as_str).collect::<Vec<_>>(), cause);
        assert_eq!(fs::read_to_string(path).unwrap(), edited);
    }
}

#[test]
fn resuming_removes_the_zeros_that_a_power_cut_leaves() {
    let (folder, flags) = (Folder::new(), "-maxmoves 2 --resume");
    let (_, record) = play(&folder, "a b", flags);
    for kept in [record.len(), record.len() - 2, record.len() - 100] {
        folder.file("games.pgn", format!("{}\0\0\0\0\0", &record[..kept]));
        assert_eq!(timeless(&play(&folder, "a b", flags).1), timeless(&record));
    }
}

#[test]
fn notes_in_a_book_are_passed_over() {
    let (folder, position) = (Folder::new(), "4k3/8/8/8/8/8/4P3/4K3 w - -");
    for note in [" 0 1 ; White moves first", "; 3 men", " ; eval=+1", " ;hmvc is unknown", "; moves e2e4 win"]
    {
        let book = folder.file("book.epd", format!("; A heading\n{position}{note}\n"));
        let (_, record) = play(&Folder::new(), "a b", &format!("-openings {book} -games 1 -maxmoves 1"));
        assert!(record.contains(&format!("{position} 0 1")) && !record.contains("{book}"), "{record}");
    }
}
