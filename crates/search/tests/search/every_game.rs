//! What the search must do in every game of the catalogue.

use motley_game::{Action, Game};
use rand::seq::IndexedRandom;

use crate::{each_variant, random, search, searcher};

fn assert_is_legal(game: &dyn Game, line: &[Action]) {
    let mut game = game.fork();
    for action in line {
        assert!(
            game.actions().iter().any(|legal| legal.veiled() == action.veiled()),
            "{action:?} in {:?}: {}",
            game.variant(),
            game.text()
        );
        game.push(*action);
    }
}

#[test]
fn the_search_answers_with_a_legal_line() {
    each_variant(|variant| {
        let (mut rng, mut game) = (random(1), variant.start());
        let mut searcher = searcher();
        for nodes in [0, 1, 50, 2000].into_iter().cycle().take(100) {
            let Some(&action) = game.actions().choose(&mut rng) else { break };
            let line =
                search(&mut searcher, &*game, nodes, game.history().len() as u64).lines.remove(0).actions;
            assert_eq!(line.is_empty(), game.node().chance, "{variant:?}: {}", game.text());
            assert_is_legal(&*game, &line);
            game.push(action);
        }
    });
}

#[test]
fn one_thread_with_a_node_limit_repeats_itself() {
    each_variant(|variant| {
        let [first, second] = [(); 2].map(|()| search(&mut searcher(), &*variant.start(), 5000, 1));
        assert_eq!((first.lines, first.nodes), (second.lines, second.nodes), "{variant:?}");
    });
}
