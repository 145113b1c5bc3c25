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
fn a_book_of_epd_from_windows_is_read() {
    let (folder, command) = (Folder::new(), format!("cmd={MOTLEY}"));
    let book = folder.file("book.epd", windows("4k3/8/8/3pP3/8/8/8/4K3 w - d6 hmvc 0; fmvn 4;\n"));
    run(&arguments(&command, &["--openings", &book, "--pgn", &folder.path("games.pgn")]));
    let record = fs::read_to_string(folder.path("games.pgn")).unwrap();
    assert!(record.contains("[FEN \"4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 4\"]"), "{record}");
}

#[test]
fn a_book_that_is_not_text_is_refused() {
    let (folder, command) = (Folder::new(), format!("cmd={MOTLEY}"));
    fails(&arguments(&command, &["--openings", &folder.file("book.epd", b"\x1f\x8b\x08\0")]), "gzip");
}

pub(crate) fn tags<'a>(record: &'a str, name: &str) -> Vec<&'a str> {
    let value =
        |line: &'a str| line.strip_prefix('[')?.strip_prefix(name)?.strip_prefix(" \"")?.strip_suffix("\"]");
    record.lines().filter_map(value).collect()
}

/// Plays a quick match of Motleys with these names, and returns its output and its record.
pub(crate) fn play(folder: &Folder, names: &str, flags: &str) -> (String, String) {
    let words = words(folder, names, flags);
    let output = run(&words.iter().map(String::as_str).collect::<Vec<_>>());
    (output, fs::read_to_string(folder.path("games.pgn")).unwrap())
}

pub(crate) fn words(folder: &Folder, names: &str, flags: &str) -> Vec<String> {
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

/// Without `MOTLEY_ALL` in the environment, every fourth stands for them.
#[test]
fn every_variant_is_played_in_both_protocols() {
    let (folder, stride) = (Folder::new(), if std::env::var_os("MOTLEY_ALL").is_some() { 1 } else { 4 });
    let names = run(&["variants", "--names"]).lines().step_by(stride).collect::<Vec<_>>().join(",");
    let engines = ["--engine", "name=a", "--engine", "name=b", "proto=xboard", "--each", "depth=1"];
    let flags =
        ["--variant", &names, "--maxmoves", "12", "--concurrency", "2", "--pgn", &folder.path("all.pgn")];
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
fn a_book_of_games_gives_their_first_plies() {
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

#[test]
fn a_mate_in_a_comment_is_counted_in_plies() {
    let folder = Folder::new();
    let book = folder.file("book.epd", "kbK5/pp6/1P6/8/8/8/8/R7 w - -");
    let (command, pgn) = (format!("cmd={MOTLEY}"), folder.path("games.pgn"));
    let engines = ["match", "--engine", "name=a", "--engine", "name=b", "--each", &command, "depth=6"];
    run(&[&engines[..], &["--games", "1", "--openings", &book, "--pgn", &pgn]].concat());
    let record = fs::read_to_string(pgn).unwrap();
    assert!(["{+M3/", "{-M2/", "{+M1/"].iter().all(|mate| record.contains(mate)), "{record}");
}

#[test]
fn command_lines_for_cute_chess_and_fastchess_work_as_they_are() {
    let folder = Folder::new();
    let list = format!(r#"[{{"name": "listed", "command": {MOTLEY:?}, "protocol": "uci", "options": []}}]"#);
    folder.file("engines.json", list);
    let arena = |flags: &str| {
        let flags = flags.split_whitespace().map(|word| word.replace("MOTLEY", MOTLEY));
        let output =
            std::process::Command::new(MOTLEY).arg("match").args(flags).current_dir(folder.path("")).output();
        let output = output.unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    let said = arena(
        "-engine conf=listed ponder -engine cmd=MOTLEY whitepov restart=on -each proto=uci tc=inf depth=2 tscale=2 \
         -variant standard -games 2 -repeat -noswap -wait 1 -debug -maxmoves 3 -recover -outcomeinterval 5 \
         -openings plies=2 policy=round -pgnout cute.pgn min fi -epdout ends.epd -tournament pyramid",
    );
    let record = fs::read_to_string(folder.path("cute.pgn")).unwrap();
    assert!(said.contains(">listed: uci\n") && said.contains("<listed: uciok\n"), "{said}");
    assert!(tags(&record, "White") == ["listed"; 2] && !record.contains("s}"), "{record}");
    assert_eq!(fs::read_to_string(folder.path("ends.epd")).unwrap().lines().count(), 2);
    arena(
        "-engine cmd=MOTLEY name=a -engine cmd=MOTLEY name=b -each plies=2 restart=off -rounds 1 -games 2 -reverse \
         -output format=cutechess -report penta=false -draw score=5 -maxmoves 3 -use-affinity 0-1 -testEnv \
         -pgnout notation=san file=fast.pgn nodes=true -log file=fast.log level=info engine=true",
    );
    assert_eq!(tags(&fs::read_to_string(folder.path("fast.pgn")).unwrap(), "White"), ["b", "a"]);
    assert!(fs::read_to_string(folder.path("fast.log")).unwrap().contains(">a: go depth 2"));
}

#[test]
fn other_rules_are_found_in_any_variant_however_the_trial_is_shared() {
    let folder = Folder::new();
    let theirs = folder.file("theirs.toml", "format = 1\n[games.atomic]\nextends = 'chess'\n");
    let engines =
        format!("--each cmd={MOTLEY} nodes=50 --engine name=a --engine name=b option.VariantPath={theirs}");
    for (variants, concurrency) in
        [("chess,horde,atomic", "1"), ("chess,horde,atomic", "2"), ("atomic,chess", "3")]
    {
        let flags = ["match", "--variant", variants, "--concurrency", concurrency];
        let output =
            std::process::Command::new(MOTLEY).args(flags).args(engines.split(' ')).output().unwrap();
        let complaint = String::from_utf8(output.stderr).unwrap();
        assert!(complaint.contains("does not play atomic by Motley's rules"), "{complaint}");
        assert!(!output.status.success() && !output.stdout.starts_with(b"Finished"));
    }
}

/// Fairy-Stockfish lists a pawn drop that mates, and lets it lose.
#[test]
fn an_engine_that_lists_a_forbidden_mate_by_a_drop_is_admitted() {
    let folder = Folder::new();
    let game =
        "format = 1\n[games.ours]\nextends = 'shogi'\nstart = 'k8/2S6/1G7/9/9/p8/9/9/4K4[P] b - - 0 1'\n";
    let (strict, book) = (folder.file("strict.toml", game), folder.file("book.epd", "startpos"));
    let play = |change: &str| {
        let theirs = format!("option.VariantPath={}", folder.file("theirs.toml", format!("{game}{change}")));
        let engines = [
            "--engine",
            "name=a",
            &theirs,
            "--engine",
            "name=b",
            "--each",
            &format!("cmd={MOTLEY}"),
            "nodes=50",
        ];
        let flags = ["match", "ours", "--variants", &strict, "--openings", &book, "--maxmoves", "1"];
        std::process::Command::new(MOTLEY).args(flags).args(engines).output().unwrap().status.success()
    };
    assert!(play("mechanics.hand.may-not-mate = ''"));
    assert!(!play("mechanics.hand.on.PL = 'anywhere'\npieces.P.stands-on = 'anywhere'"));
}
