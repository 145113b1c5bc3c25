//! UCI: searching, and commands that arrive meanwhile.

use motley_catalogue::Catalogue;
use motley_game::{Game, Status};

use crate::harness::{Engine, field, pipe};

fn chess() -> Box<dyn Game> {
    Catalogue::built_in().variant("chess").unwrap().start()
}

#[track_caller]
fn assert_opens_legally(line: &str) {
    chess().play(field(line, "bestmove")).unwrap();
}

#[test]
fn no_command_is_lost_around_a_search() {
    let lines = pipe("position startpos\ngo ponder wtime 1000 btime 1000\nstop\n".repeat(1000));
    let answers: Vec<_> = lines.iter().filter(|line| line.starts_with("bestmove")).collect();
    assert_eq!(answers.len(), 1000);
    answers.iter().for_each(|line| assert_opens_legally(line));
}

#[test]
fn the_search_goes_on_after_isready() {
    let mut engine = Engine::start();
    let lines =
        [engine.ask("go infinite\nisready\nnonsense\nstatus", "status"), engine.until("info depth 12")]
            .concat();
    assert!(lines.contains(&"readyok".to_owned()) && !lines.iter().any(|line| line.starts_with("bestmove")));
    assert_opens_legally(engine.ask("stop", "bestmove").last().unwrap());
}

#[test]
fn an_empty_clock_is_a_limit() {
    let mut engine = Engine::start();
    for limits in
        ["movetime 0", "wtime 0 btime 0", "wtime -40 btime 5000 winc 100 binc 100", "nodes 0", "depth 0"]
    {
        assert_opens_legally(engine.ask(&format!("go {limits}"), "bestmove").last().unwrap());
    }
}

#[test]
fn the_end_of_input_ends_only_a_search_without_a_limit() {
    let lines = pipe("position startpos\ngo depth 6\ngo depth 9");
    let depths: Vec<_> = lines
        .windows(2)
        .filter(|pair| pair[1].starts_with("bestmove"))
        .map(|pair| field(&pair[0], "depth"))
        .collect();
    assert_eq!(depths, ["6", "9"]);
    for endless in ["go infinite", "go", "go ponder depth 100", "go ponder\nponderhit"] {
        assert_opens_legally(pipe(endless).last().unwrap());
    }
    let mut engine = Engine::start();
    engine.send("go depth 100\nposition startpos\ngo depth 100\nquit");
    engine.exit();
}

#[test]
fn a_pondering_search_answers_only_after_ponderhit() {
    let mut engine = Engine::start();
    engine.ask("go ponder depth 3", "info depth 3");
    assert_eq!(engine.ask("isready", "readyok"), ["readyok"]);
    assert_opens_legally(engine.ask("ponderhit", "bestmove").last().unwrap());
}

#[test]
fn limits_and_several_lines() {
    for nodes in (5000..15_000).step_by(500) {
        let lines = pipe(format!("go nodes {nodes}"));
        assert_eq!(field(&lines[lines.len() - 2], "nodes"), nodes.to_string());
    }
    assert!(
        ["a2a3", "h2h3"]
            .contains(&field(pipe("go searchmoves a2a3 h2h3 depth 5").last().unwrap(), "bestmove"))
    );
    let lines = pipe("position fen 7k/8/8/8/8/8/R7/1R2K3 w - - 0 1\ngo mate 2");
    assert_eq!(field(&lines[lines.len() - 2], "mate"), "2");
    let lines = pipe("setoption name MultiPV value 3\ngo depth 5");
    let firsts: std::collections::HashSet<_> =
        lines.iter().rev().skip(1).take(3).map(|line| field(line, "pv")).collect();
    assert_eq!(firsts.len(), 3);
}

#[test]
fn a_search_of_a_board_full_of_queens_stops_on_time() {
    let mut engine = Engine::start();
    engine.send("position fen rnbqkbnr/qqqqqqqq/8/8/8/8/QQQQQQQQ/RNBQKBNR w KQkq - 0 1");
    assert_ne!(engine.answer("go movetime 100", "bestmove"), "(none)");
    assert_ne!(engine.answer("go infinite\nstop", "bestmove"), "(none)");
}

#[test]
fn every_line_is_legal_and_fits_its_score() {
    for name in ["chess", "cwda-nutters-clobberers", "cohens-error", "maharajah"] {
        let mut engine = Engine::start();
        engine.send(format!(
            "setoption name Hash value 1\nsetoption name Threads value 3\nsetoption name Game value {name}"
        ));
        let (mut game, mut played) = (Catalogue::built_in().variant(name).unwrap().start(), String::new());
        for nodes in [12_000, 700].into_iter().cycle().take(200) {
            if game.actions().is_empty() || game.claim().is_some() {
                break;
            }
            let mut lines =
                engine.ask(&format!("position startpos moves{played}\ngo nodes {nodes}"), "bestmove");
            let best = field(&lines.pop().unwrap(), "bestmove").to_owned();
            lines.iter().for_each(|line| check_line(&*game, line));
            assert_eq!(field(lines.last().unwrap(), "pv"), best);
            game.play(&best).unwrap();
            played += &format!(" {best}");
        }
    }
}

fn check_line(game: &dyn Game, line: &str) {
    let (mut end, actions) = (game.fork(), line.split_once(" pv ").unwrap().1.split(' '));
    for action in actions.clone() {
        assert_eq!(end.claim(), None, "{line} goes past a draw from {}", game.text());
        end.play(action).unwrap();
    }
    if field(line, "score") == "mate" {
        let turns: i32 = field(line, "mate").parse().unwrap();
        assert_eq!(
            actions.count() as i32,
            if turns > 0 { 2 * turns - 1 } else { -2 * turns },
            "{line} in {}",
            game.text()
        );
        assert!(matches!(end.status(), Status::Over(outcome) if outcome.winner.is_some()), "{line}");
    }
}

#[test]
fn a_finished_game_has_no_best_move() {
    for (fen, status) in
        [("7k/6Q1/6K1/8/8/8/8/8 b - - 0 1", "1-0"), ("7k/5Q2/6K1/8/8/8/8/8 b - - 0 1", "1/2-1/2")]
    {
        let lines = pipe(format!("position fen {fen}\ngo depth 5\nstatus"));
        assert_eq!(lines[1..], ["bestmove (none)".to_owned(), format!("status none {status}")]);
    }
    let pass = pipe("setoption name Game value dice-two\nposition startpos moves roll:35\ngo depth 3");
    assert_eq!(field(pass.last().unwrap(), "bestmove"), "0000");
    let stuck = pipe(
        "setoption name Game value tetrarchs\nposition fen t7/8/8/8/8/8/8/T7 w - - 0 1\ngo depth 3\nstatus",
    );
    assert_eq!(stuck[1..], ["bestmove (none)", "status none 1/2-1/2"]);
    let claimable = pipe("position fen 4k3/8/8/8/8/8/8/4K3 w - - 0 1\ngo depth 3");
    assert_ne!(field(claimable.last().unwrap(), "bestmove"), "(none)");
}

#[test]
fn a_turn_is_thought_out_once() {
    let mut engine = Engine::start();
    let lines = engine.ask("setoption name Game value toggles\ngo depth 5", "bestmove");
    let (first, second) = (field(lines.last().unwrap(), "bestmove"), field(lines.last().unwrap(), "ponder"));
    let lines =
        engine.ask(&format!("position startpos moves {first}\ngo wtime 600000 btime 600000"), "bestmove");
    assert_eq!((field(&lines[0], "nodes"), field(&lines[1], "bestmove")), ("0", second));
}

#[test]
fn set_ups_vary_with_the_seed() {
    let first_action = |seed: u32| {
        let lines = pipe(format!(
            "setoption name Game value gnats-and-camels\nsetoption name Seed value {seed}\ngo nodes 2000"
        ));
        field(lines.last().unwrap(), "bestmove").to_owned()
    };
    assert!((2..9).any(|seed| first_action(seed) != first_action(1)));
    assert_eq!((first_action(0), first_action(1)), (first_action(0), first_action(1)));
}

#[test]
fn every_game_answers_a_short_search_with_a_legal_action() {
    let mut engine = Engine::start();
    for about in motley_catalogue::Catalogue::built_in().list() {
        engine.send(format!("setoption name UCI_Variant value {}", about.name));
        let mut moves = String::new();
        for _ in 0..3 {
            let legal = engine.ask(&format!("position startpos moves {moves}\ngo perft 1"), "Nodes searched");
            if legal.last().unwrap() == "Nodes searched: 0" {
                break;
            }
            let answer = engine.answer("go movetime 30", "bestmove");
            let action = answer.split(' ').next().unwrap();
            assert!(legal.contains(&format!("{action}: 1")), "{}: {action} after {moves}", about.name);
            moves += &format!(" {action}");
        }
    }
}

#[test]
fn no_line_of_output_tells_a_secret() {
    let output = |variant: &str, moves: &str| {
        let setting = format!("setoption name UCI_Variant value {variant}\nsetoption name Seed value 5");
        let lines = pipe(format!("{setting}\nposition startpos moves {moves}\ngo nodes 5000"));
        assert!(
            lines.last().unwrap().starts_with("bestmove") && !lines.concat().contains("error"),
            "{lines:?}"
        );
        let timeless = |line: &String| {
            let words: Vec<&str> = line.split(' ').collect();
            let kept = words.windows(2).filter(|pair| !["nps", "time"].contains(&pair[0]));
            kept.map(|pair| pair[1]).collect::<Vec<_>>().join(" ")
        };
        lines.iter().map(timeless).collect::<Vec<_>>()
    };
    for (variant, start, secrets, end) in [
        ("mine", "mine:a3", ["mine:d5", "mine:h8", "mine:_"], "e2e4 d7d5"),
        ("thief-and-police", "@e5 @g7", ["e5f5", "e5d4", "e5_"], ""),
        ("team-tuitive", "", ["card:1 card:2", "card:13 card:12", "card:_ card:_"], ""),
    ] {
        let [first, second, observed] =
            secrets.map(|secret| output(variant, &format!("{start} {secret} {end}")));
        assert!(first == second && first == observed, "{first:?} {second:?} {observed:?}");
    }
}

#[test]
fn with_no_time_left_it_still_looks_before_it_moves() {
    let position = "position fen rnbqkb1r/ppp2ppp/3p1n2/4p2Q/4P3/2N5/PPPP1PPP/R1B1KBNR w KQkq - 0 4";
    for go in ["go wtime 1 btime 60000 winc 2000 binc 2000", "go movetime 0", "go infinite\nstop"] {
        let lines = Engine::start().ask(&format!("{position}\n{go}"), "bestmove");
        let (nodes, best) =
            (field(&lines[lines.len() - 2], "nodes"), field(&lines[lines.len() - 1], "bestmove"));
        let saves_the_queen = ["h5d1", "h5e2", "h5f3", "h5h4", "h5g5", "f1b5"].contains(&best);
        assert!(nodes.parse::<u64>().unwrap() >= 300 && saves_the_queen, "{lines:?}");
    }
}

#[test]
fn more_lines_never_lose_a_mate_that_one_finds() {
    let script = "setoption name MultiPV value 2\nposition fen kbK5/pp6/1P6/8/8/8/8/R7 w - -\ngo depth 14";
    let lines = pipe(script);
    let [first, second, best] = &lines[lines.len() - 3..] else { panic!() };
    assert!(
        field(first, "mate") == "2" && field(second, "pv") != "a1a6" && field(best, "bestmove") == "a1a6"
    );
}

#[test]
fn the_lines_of_a_search_that_is_cut_short_are_those_of_one_depth() {
    for nodes in (3000..9000).step_by(700) {
        let lines = pipe(format!("setoption name MultiPV value 4\ngo nodes {nodes}"));
        let shown = |lines: &[String]| -> Vec<[String; 3]> {
            lines.iter().map(|line| ["depth", "cp", "pv"].map(|key| field(line, key).to_owned())).collect()
        };
        let [finished, last] = [9, 5].map(|back| shown(&lines[lines.len() - back..][..4]));
        assert_eq!(finished, last);
        assert!(last.is_sorted_by_key(|[_, score, _]| -score.parse::<i32>().unwrap()), "{last:?}");
    }
}

#[test]
fn a_search_for_a_mate_ends_when_there_is_none() {
    for script in ["go mate 1", "go mate 2", "setoption name MultiPV value 3\ngo mate 1"] {
        assert_opens_legally(pipe(script).last().unwrap());
    }
}

#[test]
fn an_illegal_move_among_searchmoves_is_passed_over_with_a_note() {
    let lines = pipe("go depth 5 searchmoves a2a3 e2e5");
    assert!(lines[0].contains("'e2e5'") && field(lines.last().unwrap(), "bestmove") == "a2a3", "{lines:?}");
}

#[test]
fn quiescence_ends_on_a_board_full_of_queens() {
    let queens = "qqqqkqqq/qqqqqqqq/qqqqqqqq/8/8/QQQQQQQQ/QQQQQQQQ/QQQQKQQQ w - -";
    let lines = pipe(format!("position fen {queens}\ngo depth 1 nodes 3000000"));
    assert_eq!(field(&lines[0], "depth"), "1", "{lines:?}");
}
