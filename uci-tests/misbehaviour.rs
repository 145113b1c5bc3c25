//! `motley match`, with engines that misbehave or misunderstand. They are shell scripts, or Motley behind a filter.

use std::fs;
use std::process::{Command, Output, Stdio};

use crate::harness::{Folder, MOTLEY, run};
use crate::matches::{play, tags, words};

const STUB: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../uci-tests/stub.sh");

fn wait_until(what: &str, test: impl Fn() -> bool) {
    let is_met = (0..6000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        test()
    });
    assert!(is_met, "{what}");
}

fn assert_none_is_left(folder: &Folder) {
    let is_gone =
        |id: &str| fs::read_to_string(format!("/proc/{id}/stat")).map_or(true, |stat| stat.contains(") Z"));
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
fn each_offence_forfeits_and_is_told_apart() {
    for (fault, limits, termination) in [
        ("crash", "nodes=1", "crashed"),
        ("mute", "nodes=1 stall=1", "stalled"),
        ("illegal", "nodes=1", "illegal move"),
        ("claim", "nodes=1", "false claim"),
        ("late", "tc=0.1", "time forfeit"),
    ] {
        let folder = Folder::new();
        let output = against_stub(&folder, fault, limits).stdout(Stdio::piped()).output().unwrap();
        let warning = format!("Warning: sh forfeited 2 of its 2 games ({termination})");
        assert!(output.status.success() && String::from_utf8_lossy(&output.stdout).contains(&warning));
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
    assert!(!against_stub(&folder, "cancelled", "nodes=1").stderr(Stdio::null()).status().unwrap().success());
    assert_eq!(fs::read_to_string(folder.path("games.pgn")).unwrap(), "");
}

#[test]
fn a_killed_match_leaves_no_process() {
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
    assert!(String::from_utf8_lossy(&full.stderr).contains("cannot save a game") && !full.status.success());
    let mut arena =
        Command::new(MOTLEY).args(words(&folder, "a b", flags)).stdout(Stdio::null()).spawn().unwrap();
    wait_until("no games", || fs::metadata(folder.path("games.pgn")).unwrap().len() > 20_000);
    arena.kill().and_then(|()| arena.wait()).unwrap();
    let (_, record) = play(&folder, "a b", flags);
    let mut numbers: Vec<u32> = tags(&record, "MotleyGame").iter().map(|it| it.parse().unwrap()).collect();
    numbers.sort_unstable();
    assert_eq!(numbers, (1..=30).collect::<Vec<_>>());
    run(&["replay", "--quiet", &folder.path("games.pgn")]);
}

#[test]
fn a_player_is_sent_only_what_it_may_see() {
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

/// The moves of the one game of a match against a pipeline.
fn moves(folder: &Folder) -> String {
    fs::read_to_string(folder.path("games.pgn")).unwrap().split("\n\n").nth(1).unwrap().replace('\n', " ")
}

/// Checks that a match stops before it has scored any game, with advice.
#[track_caller]
fn assert_stops(pipeline: &str, settings: &[&str], advice: &str) {
    let folder = Folder::new();
    let output = against_pipeline(&folder, pipeline, settings);
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(!output.status.success() && message.contains(advice), "{message}");
    assert_eq!(fs::read_to_string(folder.path("games.pgn")).unwrap(), "");
}

#[test]
fn an_engine_of_the_other_protocol_stops_the_match_at_the_handshake() {
    let only_xboard = "sed -u 's/^uci$/xboard\\nuci/' | \"$0\"";
    assert_stops(only_xboard, &["depth=1"], "give it proto=xboard");
    assert_stops(
        "sed -u 's/^xboard$/isready/' | \"$0\"",
        &["depth=1", "proto=xboard", "stall=3"],
        "give it proto=uci",
    );
    assert_stops("cat >/dev/null", &["depth=1", "stall=0.2"], "Check cmd=");
    assert_stops("exit 3", &["depth=1"], "crashed");
    assert_stops("sed -u /^isready/d | \"$0\"", &["depth=1", "stall=3"], "no answer to 'isready'");
}

#[test]
fn an_engine_that_would_not_obey_its_limit_stops_the_match() {
    assert_stops(
        "\"$0\" | sed -u 's/ nps=1//'",
        &["proto=xboard", "nodes=1000"],
        "lacks XBoard's feature nps",
    );
    assert_stops("sed -u '/^nps/d' | \"$0\"", &["proto=xboard", "nodes=1000"], "ignores nodes=1000");
    assert_stops("sed -u 's/^go .*/go infinite/' | \"$0\"", &["depth=2"], "ignores depth=2");
}

#[test]
fn a_fraction_of_a_second_is_given_in_a_way_that_xboard_engines_read() {
    let (folder, pipeline) = (Folder::new(), "tee \"$1\" | \"$0\" | sed -u s/Motley/Other/");
    against_pipeline(&folder, pipeline, &["proto=xboard", "st=0.2"]);
    let sent = fs::read_to_string(folder.path("sent")).unwrap();
    assert!(
        sent.contains("level 1 0:01 0\n") && sent.contains("time 20\n") && !sent.contains("\nst "),
        "{sent}"
    );
}

#[test]
fn an_engine_with_other_rules_or_letters_stops_the_match() {
    let armies = ["depth=1", "--variant", "cwda-clobberers-nutters"];
    assert_stops("\"$0\" | sed -u 's/^e8c8: 1/e8b8: 1/'", &armies, "it allows e8b8");
    assert_stops("\"$0\" | sed -u '/^e1b1: 1/d'", &armies, "it lacks e1b1");
    let by_xboard = [&["proto=xboard"][..], &armies].concat();
    assert_stops("\"$0\" | sed -u 's/giuokuig/thuckuht/'", &by_xboard, "other pieces or letters");
    assert_stops("sed -u 's/^usermove e8c8/usermove e8b8/' | \"$0\"", &by_xboard, "Illegal move");
    assert_stops(
        "\"$0\"",
        &["depth=1", "variant=chess", "--variant", "big-fish"],
        "it is told to play chess",
    );
}

#[test]
fn uci_chess960_follows_the_position() {
    let folder = Folder::new();
    let book = folder.file("book.epd", "4k3/8/8/8/8/8/8/1R3K1R w HB - moves f1h1");
    for settings in [["depth=1", "--openings", &book], ["depth=1", "variant=chess", "--variant=chess36"]] {
        let folder = Folder::new();
        against_pipeline(&folder, "tee \"$1\" | \"$0\"", &settings);
        assert!(fs::read_to_string(folder.path("sent")).unwrap().contains("name UCI_Chess960 value true"));
        assert_stops("\"$0\" | sed -u /UCI_Chess960/d", &settings, "does not offer Chess960");
    }
    let by_xboard = ["proto=xboard", "depth=1", "--openings", &book];
    against_pipeline(&folder, "tee \"$1\" | \"$0\"", &by_xboard);
    assert!(fs::read_to_string(folder.path("sent")).unwrap().contains("variant fischerandom"));
    assert!(moves(&folder).contains("move limit"), "{}", moves(&folder));
}

#[test]
fn an_engine_without_setboard_is_not_given_rights_that_it_would_misread() {
    let folder = Folder::new();
    let book = folder.file("book.epd", "startpos\nr3k3/8/8/8/8/8/8/4K2R w K -");
    let settings = ["proto=xboard", "depth=1", "--openings", &book];
    assert_stops("\"$0\" | sed -u s/setboard=1/setboard=0/", &settings, "lacks setboard");
}

#[test]
fn overstepping_the_time_is_a_draw_if_the_opponent_cannot_win() {
    for (position, result) in
        [("r3k3/8/8/8/8/8/8/4K3 b - -", "1/2-1/2"), ("r3k3/8/8/8/8/8/P7/4K3 b - -", "1-0")]
    {
        let folder = Folder::new();
        let settings = ["tc=0.05", "--openings", &folder.file("book.epd", position)];
        against_pipeline(&folder, "sed -u 's/^go .*/go infinite/' | \"$0\"", &settings);
        let record = fs::read_to_string(folder.path("games.pgn")).unwrap();
        assert_eq!([tags(&record, "Result"), tags(&record, "Termination")], [[result], ["time forfeit"]]);
    }
}

#[test]
fn a_bound_is_not_a_score() {
    for (score, ending) in
        [("-9000", "decisive score"), ("-9000 lowerbound", "move limit"), ("-9000 upperbound", "move limit")]
    {
        let pipeline = format!("\"$0\" | sed -u 's/^bestmove/info depth 1 score cp {score}\\n&/'");
        let (folder, settings) = (Folder::new(), ["depth=1", "--resign", "movecount=1", "score=8000"]);
        against_pipeline(&folder, &pipeline, &settings);
        assert!(moves(&folder).contains(ending), "{}", moves(&folder));
    }
}

#[test]
fn an_engine_ponders_on_its_opponents_time() {
    for (protocol, lines) in
        [("proto=uci", ["go ponder", "ponderhit"]), ("proto=xboard", ["hard", "\nusermove"])]
    {
        let folder = Folder::new();
        // Black mates in two by Kg3, and White's one move in between is forced.
        let book = folder.file("book.epd", "r7/8/8/8/5k2/8/8/7K b - -");
        let settings = [protocol, "ponder", "tc=60", "depth=4", "--maxmoves", "9", "--openings", &book];
        against_pipeline(&folder, "tee \"$1\" | \"$0\"", &settings);
        let sent = fs::read_to_string(folder.path("sent")).unwrap();
        assert!(lines.iter().all(|line| sent.contains(line)), "{sent}");
        assert!(moves(&folder).contains("checkmate"), "{}", moves(&folder));
    }
}

#[test]
fn restart_starts_an_engine_anew_for_each_game() {
    let starts = ["off", "on"].map(|restart| {
        let (folder, restart) = (Folder::new(), format!("restart={restart}"));
        against_pipeline(&folder, "echo >>\"$1\"; exec \"$0\"", &["depth=1", &restart, "--games", "3"]);
        fs::read_to_string(folder.path("sent")).unwrap().len()
    });
    assert_eq!(starts[1] - starts[0], 2);
}
