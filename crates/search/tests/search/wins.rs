//! The search finds wins that turn on a game's own rule. Brute force says whether it is right.

use motley_game::{Game, Side};
use motley_search::{Control, Limits, Score, Searcher};
use rayon::prelude::*;

/// Whether `side` can force a win before it has begun more than so many further turns.
fn wins(game: &mut dyn Game, side: Side, turns: u32) -> bool {
    let (node, actions) = (game.node(), game.actions());
    if actions.is_empty() {
        return game.final_outcome().winner == Some(side);
    }
    if node.turn_start && node.side == side && turns == 0 {
        return false;
    }
    let turns = turns - u32::from(node.turn_start && node.side == side);
    let wins_after = |action| {
        game.push(action);
        let wins = wins(game, side, turns);
        game.pop();
        wins
    };
    if node.side == side { actions.into_iter().any(wins_after) } else { actions.into_iter().all(wins_after) }
}

#[test]
fn wins_in_two_turns() {
    let lines: Vec<&str> = include_str!("wins.txt").lines().filter(|line| !line.starts_with('#')).collect();
    lines.par_iter().for_each(|line| {
        let (name, position) = line.split_once(' ').unwrap();
        let mut game = crate::variant(name).position(position).unwrap();
        let side = game.node().side;
        assert!(!wins(&mut *game, side, 1), "{line} is won sooner");
        let limits = Limits { mate: Some(2), nodes: Some(4_000_000), ..Limits::default() };
        let best = Searcher::new(1, 4)
            .unwrap()
            .search(&game.view(), &limits, &Control::new(), &|_| {})
            .lines
            .remove(0);
        assert_eq!(best.score, Score::Mate(2), "{line}");
        game.push(best.actions[0]);
        assert!(wins(&mut *game, side, 1), "{line}");
    });
}
