//! UCI: options, positions and perft.

use crate::harness::{Engine, pipe, windows};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

#[test]
fn the_handshake_lists_every_option_and_variant() {
    let lines = pipe("uci").join("\n");
    for name in ["Hash", "Threads", "MultiPV", "Ponder", "Move Overhead", "UCI_Chess960", "Seed"] {
        assert!(lines.contains(&format!("option name {name} type")), "{name}");
    }
    let names: String =
        crate::harness::run(&["variants", "--names"]).lines().flat_map(|name| [" var ", name]).collect();
    for name in ["UCI_Variant", "Game"] {
        assert!(lines.contains(&format!("option name {name} type combo default chess{names}\n")));
    }
    assert!(lines.ends_with("uciok"));
}

#[test]
fn a_list_of_moves_may_be_long_or_empty() {
    let mut engine = Engine::start();
    let moves = format!("position startpos moves e2e4 e7e5 {}d2d4\nd", "g1f3 g8f6 f3g1 f6g8 ".repeat(500));
    assert_eq!(
        engine.answer(&moves, "Fen:"),
        "rnbqkbnr/pppp1ppp/8/4p3/3PP3/8/PPP2PPP/RNBQKBNR b KQkq - 0 1002"
    );
    assert_eq!(engine.answer("position startpos moves\nd", "Fen:"), START);
}

#[test]
fn a_line_past_the_limit_is_refused() {
    let lines = pipe(format!("position startpos moves {}\ngo depth 1", "a".repeat(5 << 20)));
    assert!(lines[0].contains("longer than the limit"));
    assert_eq!(lines.last().unwrap(), "bestmove (none)");
}

#[test]
fn option_names_have_any_case_and_spaces() {
    let script = "setoption name hAsH value 32\nsetoption name Move  Overhead value 50\nsetoption name Clear Hash\n\
                  setoption name uci_variant value QuickChess\ngo perft 1";
    let lines = pipe(script);
    assert!(lines.iter().all(|line| !line.contains("error")), "{lines:?}");
    assert_eq!(lines.last().unwrap(), "Nodes searched: 6");
}

#[test]
fn a_script_from_windows_is_obeyed() {
    let script = "uci\n\nposition startpos moves e2e4\ngo perft 2\nd\n";
    assert_eq!(pipe(windows(script)), pipe(script));
    assert_eq!(pipe(windows("xboard\nping 3\n")), ["pong 3"]);
}

#[test]
fn short_fens_and_epd_are_read() {
    let mut engine = Engine::start();
    let mut fen =
        |rest: &str| engine.answer(&format!("position fen 4k3/8/8/3pP3/8/8/8/4K3 w - d6{rest}\nd"), "Fen:");
    assert_eq!(fen(""), "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1");
    assert_eq!(fen(" moves e5d6"), "4k3/8/3P4/8/8/8/8/4K3 b - - 0 1");
    assert_eq!(fen(" hmvc 0; fmvn 4;"), "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 4");
}

#[test]
fn nothing_is_played_after_a_refusal() {
    for (command, cause) in [
        ("position fen 8/8/8/8/8/8/8/8 w - - 0 1", "no king"),
        ("position fen 4k3/8/8/8/8/8/8/4RK2 w - - 0 1", "Black is in check"),
        ("position startpos moves e2e4 e2e4", "'e2e4' is not a legal action"),
        ("position startpos e2e4", "'startpos' or 'fen FEN'"),
        ("position", "'startpos' or 'fen FEN'"),
        ("setoption name Game value zestt\nposition startpos", "nearest name is 'zest'"),
    ] {
        let mut engine = Engine::start();
        let lines = engine.ask(&format!("{command}\nisready"), "readyok");
        assert!(lines[0].starts_with("info string error: ") && lines[0].contains(cause), "{lines:?}");
        assert_eq!(engine.answer("go depth 1", "bestmove"), "(none)");
        assert_ne!(
            engine.answer("setoption name Game value chess\nposition startpos\ngo depth 1", "bestmove"),
            "(none)"
        );
    }
}

#[test]
fn bad_commands_name_their_cause_and_change_nothing() {
    for (command, cause) in [
        (&b"frobnicate"[..], "no command 'frobnicate'"),
        (b"\xff\xfe\x00\x01", "no command"),
        (b"setoption name Hash value 0", "from 1 to"),
        (b"setoption name Ponder value maybe", "true or false"),
        (b"setoption name Colour value red", "no option 'Colour'"),
        (b"go depth x", "'x' is not a possible value of depth"),
        (b"go movetime nan", "needs a number"),
        (b"go btime 100", "no time for White"),
        (b"go searchmoves e2e5", "'e2e5' is not a legal action"),
        (b"go perft 1000", "at most"),
    ] {
        let lines = pipe([command, b"\nstatus"].concat());
        assert!(lines[0].starts_with("info string error: ") && lines[0].contains(cause), "{lines:?}");
        assert_eq!(lines.last().unwrap(), "status white *");
    }
}

#[test]
fn unknown_words_are_passed_over() {
    assert_eq!(pipe("joho isready"), ["readyok"]);
    assert_eq!(pipe("go dept 2"), ["info string error: go has no argument 'dept'", "bestmove (none)"]);
    let lines = pipe("go byoyomi 100 depth 2");
    assert_eq!(lines[0], "info string ignored: byoyomi 100");
    assert!(lines[lines.len() - 2].starts_with("info depth 2 "), "{lines:?}");
}

/// The position with the most moves known in chess has 218.
#[test]
fn positions_with_very_many_moves_are_counted() {
    let mut engine = Engine::start();
    engine.send("position fen R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1");
    assert_eq!(engine.answer("go perft 1", "Nodes searched:"), "218");
    // Five king moves, and four piece types on 62 squares, less those from which knight, bishop, rook and queen would
    // check.
    engine.send("setoption name Game value chapter\nposition fen 4k3/8/8/8/8/8/8/4K3[HETL] w - - 0 1");
    assert_eq!(engine.answer("go perft 1", "Nodes searched:"), (5 + 4 * 62 - (4 + 7 + 13 + 20)).to_string());
    engine.send("setoption name Game value set-in");
    assert_eq!(engine.answer("go perft 1", "Nodes searched:"), "344");
    assert_ne!(engine.answer("go depth 2", "bestmove"), "(none)");
    engine.send("setoption name Game value chess");
    // Counted by python-chess.
    engine.send("position fen knQQQQQQ/ppQ4Q/QQ5Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w - - 0 1");
    assert_eq!(engine.answer("go perft 1", "Nodes searched:"), "263");
    assert!(engine.ask("go depth 3", "bestmove").iter().any(|line| line.contains("score mate 1")));
}

#[test]
fn an_unusable_en_passant_square_hides_no_repetition() {
    let mut engine = Engine::start();
    let shuffles = "g1f3 g8h8 f3g1 h8g8 g1f3 g8h8 f3g1 h8g8\nstatus";
    for start in
        ["4r1k1/3p4/8/4P3/8/8/8/4K1N1 b - - 0 1 moves d7d5", "4r1k1/8/8/3pP3/8/8/8/4K1N1 w - d6 0 2 moves"]
    {
        assert_eq!(
            engine.answer(&format!("position fen {start} {shuffles}"), "status"),
            "white * claim repetition"
        );
    }
}

#[test]
fn castling_and_a_king_step_differ() {
    let mut engine = Engine::start();
    for rights in ["H", "K"] {
        let mut after = |action| {
            engine.answer(
                &format!("position fen 4k3/8/8/8/8/8/8/5K1R w {rights} - 0 1 moves {action}\nd"),
                "Fen:",
            )
        };
        assert!(after("f1g1").contains("/6KR "));
        assert!(after("f1h1").contains("/5RK1 "));
    }
}

#[test]
fn chess960_spells_castling_king_to_rook() {
    let mut engine = Engine::start();
    engine.send("position fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1");
    for (value, spelling) in [("true", "e1h1: 1"), ("false", "e1g1: 1")] {
        let lines = engine.ask(&format!("setoption name UCI_Chess960 value {value}\ngo perft 1"), "Nodes");
        assert!(lines.iter().any(|line| line == spelling), "{lines:?}");
    }
}

#[test]
fn perft_is_the_same_on_several_threads() {
    let lines = pipe("setoption name Threads value 3\ngo perft 5");
    assert!(lines.contains(&"e2e4: 405385".to_owned()));
    assert_eq!(lines.last().unwrap(), "Nodes searched: 4865609");
}

#[test]
fn an_endless_perft_can_be_stopped_or_quit() {
    let mut engine = Engine::start();
    assert!(engine.answer("go perft 30\nstop", "info string error:").contains("stopped"));
    engine.send("go perft 30\nquit");
    engine.exit();
}

#[test]
fn chance_rolls_by_the_seed() {
    let rolls = |seed| {
        pipe(format!(
            "setoption name Game value chess36\nsetoption name Seed value {seed}\nstatus\n{}",
            "go\nstop\n".repeat(12)
        ))
    };
    assert_eq!(rolls(7)[0], "status chance *");
    assert!(rolls(7).last().unwrap().starts_with("bestmove roll:"));
    assert_eq!(rolls(7), rolls(7));
    assert_ne!(rolls(7), rolls(8));
    assert_ne!(rolls(0), rolls(0));
}

#[test]
fn silent_rolls_let_a_chess_interface_host_dice() {
    let settings = "setoption name Game value dice\nsetoption name Silent Rolls value true";
    let lines = pipe(format!("{settings}\nposition startpos moves g1f3 e7e5\ngo depth 1\nd"));
    assert!(lines[0].starts_with("info string roll:"), "{lines:?}");
    assert!(lines.iter().any(|line| line.starts_with("bestmove") && !line.contains("roll")));
    assert!(lines.iter().any(|line| line.contains("/4p3/8/5N2/")));
}

#[test]
fn dead_rights_are_dropped_with_a_note() {
    let with_passed_square = START.replace("- 0", "e6 0");
    for (given, kept) in [
        ("r3k3/8/8/8/8/8/5PPP/4K2R w KQkq - 0 1", "r3k3/8/8/8/8/8/5PPP/4K2R w Kq - 0 1"),
        (&with_passed_square, START),
    ] {
        let lines = pipe(format!("position fen {given}\nd"));
        assert!(
            lines[0].starts_with("info string note: ") && lines.contains(&format!("Fen: {kept}")),
            "{lines:?}"
        );
    }
}

#[test]
fn a_null_move_gives_the_turn_away() {
    assert_eq!(pipe("position startpos moves e2e4 0000 d2d4\nstatus"), ["status black *"]);
    assert!(pipe("position startpos moves e2e4 f7f6 d1h5 0000")[0].contains("'0000' is not a legal action"));
}
