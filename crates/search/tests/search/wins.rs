//! The search finds wins that turn on a game's own rule. Brute force says whether it is right.

use std::time::Duration;

use motley_catalogue::Catalogue;
use motley_search::solver::Aim;
use motley_search::{Clock, Control, Limits, Score, Searcher};
use rayon::prelude::*;

use crate::solver::reaches;

#[test]
fn wins_in_two_turns() {
    let lines: Vec<&str> = include_str!("wins.txt").lines().filter(|line| !line.starts_with('#')).collect();
    lines.par_iter().for_each(|line| {
        let (name, position) = line.split_once(' ').unwrap();
        let mut game = crate::variant(name).position(position).unwrap();
        let side = game.node().side;
        assert!(!reaches(&mut *game, Aim::Win, side, 1), "{line} is won sooner");
        let limits = Limits { mate: Some(2), nodes: Some(4_000_000), ..Limits::default() };
        let best = Searcher::new(1, 4)
            .unwrap()
            .search(&game.view(), &limits, &Control::new(), &|_| {})
            .lines
            .remove(0);
        assert_eq!(best.score, Score::Mate(2), "{line}");
        game.push(best.actions[0]);
        assert!(reaches(&mut *game, Aim::Win, side, 1), "{line}");
    });
}

/// A well-known test of null moves. After `Rf1`, Black loses only by having to move.
#[test]
fn a_win_by_zugzwang_is_found() {
    let game = crate::variant("chess").position("8/8/p1p5/1p5p/1P5p/8/PPP2K1p/4R1rk w - - 0 1").unwrap();
    let best = crate::search(&mut Searcher::new(1, 16).unwrap(), &*game, 1_500_000, 0).lines.remove(0);
    assert_eq!(game.spell(best.actions[0]), "e1f1");
    assert!(matches!(best.score, Score::Mate(1..) | Score::Centipawns(300..)), "{best:?}");
}

/// Black has two knights that reach the centre, and White only one to capture there. A piece on a finish needs an answer
/// as a check does, so the search follows that exchange past its horizon.
#[test]
fn a_piece_on_a_finish_is_answered_past_the_horizon() {
    let position = "nn1nn2nn/9/3n2n2/6n2/9/9/4NN3/3NN4/N2N2NNN b - - 11 6";
    let mut game = crate::variant("jesonmor").position(position).unwrap();
    let (side, limits) = (game.node().side, Limits { depth: Some(1), ..Limits::default() });
    let best = crate::searcher().search(&game.view(), &limits, &Control::new(), &|_| {}).lines.remove(0);
    assert_eq!(best.score, Score::Mate(2));
    game.push(best.actions[0]);
    assert!(reaches(&mut *game, Aim::Win, side, 1));
}

/// One pawn of the three that would win has arrived, and may stay there for the rest of the game. Black can rest after any
/// move of White's, so no answer is searched past the horizon.
#[test]
fn a_piece_on_a_finish_that_takes_several_needs_no_answer() {
    let text = "format = 1\n[games.three-home]\nextends = 'chess'\n\
        endings = [{ reach = 'rank 5', with = 'P', count = 3, result = 'win' }]";
    let mut catalogue = Catalogue::built_in().clone();
    catalogue.load_text("three-home.toml".as_ref(), text).unwrap();
    let game = catalogue.variant("three-home").unwrap().position("k7/p7/8/7P/8/8/PP6/K7 w - - 0 1").unwrap();
    let limits = Limits { depth: Some(1), ..Limits::default() };
    let best = crate::searcher().search(&game.view(), &limits, &Control::new(), &|_| {}).lines.remove(0);
    assert_eq!(best.actions.len(), 1, "{best:?}");
}

#[test]
fn an_only_action_is_played_after_a_glance_that_sees_the_mate_to_come() {
    let game = crate::variant("chess").position("7k/R7/8/8/8/8/8/1R4K1 b - - 0 1").unwrap();
    let clock = Clock { remaining: Duration::from_secs(600), ..Clock::default() };
    let limits = Limits { clock: Some(clock), ..Limits::default() };
    let report = crate::searcher().search(&game.view(), &limits, &Control::new(), &|_| {});
    assert_eq!(report.lines[0].score, Score::Mate(-1));
    assert!(report.nodes < 10_000, "{} nodes", report.nodes);
}
