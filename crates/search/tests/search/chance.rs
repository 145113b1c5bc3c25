//! The search weighs chance by its odds. Brute force says what the odds are.

use motley_game::{Game, Side};
use motley_search::{Control, Limits, Score, Searcher};

use crate::variant;

/// The least and the most that `side` can expect with best play, counting a win 1 and a draw 1/2, if nothing is
/// known of a game that is still open after so many more turns.
fn expectation(game: &mut dyn Game, side: Side, turns: u32) -> [f64; 2] {
    let (node, actions) = (game.node(), game.actions());
    if actions.is_empty() {
        return [game.final_outcome().winner.map_or(0.5, |winner| f64::from(winner == side)); 2];
    }
    if game.claim().is_some() {
        return [0.5; 2];
    }
    if node.turn_start && turns == 0 {
        return [0.0, 1.0];
    }
    let total: u32 = actions.iter().map(|&action| game.weight(action)).sum();
    let mut bounds = [f64::from(!node.chance && node.side != side); 2];
    for action in actions {
        let odds = f64::from(game.weight(action)) / f64::from(total);
        game.push(action);
        let after = expectation(game, side, turns - u32::from(node.turn_start));
        game.pop();
        for (bound, after) in bounds.iter_mut().zip(after) {
            *bound = match node.side == side {
                _ if node.chance => *bound + odds * after,
                true => bound.max(after),
                false => bound.min(after),
            };
        }
    }
    bounds
}

/// The search's expectation for the player who acts.
fn searched(game: &dyn Game, depth: u32) -> f64 {
    let limits = Limits { depth: Some(depth), ..Limits::default() };
    let report = Searcher::new(1, 4).unwrap().search(&game.view(), &limits, &Control::new(), &|_| {});
    match report.lines[0].score {
        Score::Centipawns(centipawns) => report.wdl_model.expectation(centipawns.into()).0,
        Score::Mate(turns) => f64::from(turns > 0),
    }
}

/// In each ending the fifty-move rule is so near that brute force sees every game to its end.
#[test]
fn a_small_ending_is_worth_its_expectation() {
    let endings = [
        ("diced", "R6k/8/6K1/8/8/8/8/8 b - - 99 80", 1),
        ("diced", "7k/8/6K1/8/8/8/8/R7 w - - 98 80", 2),
        ("or", "7k/8/6K1/8/8/8/8/R7 w - - 98 80", 2),
        ("or", "R6k/8/6K1/8/8/8/8/8 b - - 99 80 dice=owed", 0),
    ];
    for (name, position, turns) in endings {
        let mut game = variant(name).position(position).unwrap();
        let side = game.node().side;
        let [least, most] = expectation(&mut *game, side, turns);
        assert!(most - least < 1e-9 && (2.0 * least).fract() > 0.01, "{position} is worth {least} to {most}");
        let found = searched(&*game, 4);
        assert!((found - least).abs() < 0.002, "{name} {position}: {found} against {least}");
    }
}
