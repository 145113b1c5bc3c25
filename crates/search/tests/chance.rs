//! The search weighs chance by its odds. Brute force says what the odds are.

use motley_rules::{Catalogue, Game, Side, Variant};
use motley_search::{Control, Limits, Score, Searcher};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

fn variant(name: &str) -> Variant {
    Catalogue::built_in().variant(name).unwrap()
}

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
    match Searcher::new(1, 4).unwrap().search(game, &limits, &Control::new(), &|_| {}).lines[0].score {
        Score::Centipawns(centipawns) => 1.0 / (1.0 + (-f64::from(centipawns) / 400.0).exp()),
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

/// The stronger player's wins, draws and losses with both colours of each seed. With no nodes, the weaker plays at random.
fn play_match(name: &str, seeds: u64, stronger_nodes: u64, weaker_nodes: u64) -> [u64; 3] {
    let (variant, mut results) = (variant(name), [0; 3]);
    for (seed, stronger) in (0..seeds).flat_map(|seed| Side::BOTH.map(|side| (seed, side))) {
        let (mut rng, mut game) = (Xoshiro256PlusPlus::seed_from_u64(seed), variant.start());
        let mut searchers = [(); 2].map(|()| Searcher::new(1, 1).unwrap());
        while game.claim().is_none() && game.perft(1) > 0 {
            let side = game.node().side;
            let nodes = if side == stronger { stronger_nodes } else { weaker_nodes };
            let limits = Limits { nodes: Some(nodes), ..Limits::default() };
            let action = game.roll(&mut rng).unwrap_or_else(|| match nodes {
                0 => *game.actions().choose(&mut rng).unwrap(),
                _ => searchers[side as usize].search(&*game, &limits, &Control::new(), &|_| {}).lines[0].actions[0],
            });
            game.push(action);
        }
        let winner = (game.perft(1) == 0).then(|| game.final_outcome().winner).flatten();
        results[winner.map_or(1, |winner| if winner == stronger { 0 } else { 2 })] += 1;
    }
    println!("{name}, {stronger_nodes} nodes against {weaker_nodes}: {results:?}");
    results
}

/// `SEEDS=50 NODES=32000` in the environment plays longer matches, and `--nocapture` shows their results.
#[test]
fn more_search_beats_luck() {
    let setting = |name: &str, usual: u64| std::env::var(name).map_or(usual, |text| text.parse().unwrap());
    let (seeds, nodes) = (setting("SEEDS", 5), setting("NODES", 8000));
    let matches = ["diced", "or", "spliced"]
        .map(|name| (name, [0, nodes / 16].map(|weaker| play_match(name, seeds, nodes, weaker))));
    for (name, [[beats_random, ..], [wins, _, losses]]) in matches {
        assert!(10 * beats_random >= 9 * 2 * seeds && wins > losses, "{name}");
    }
}
