//! What the search must do in every game of the catalogue.

use motley_rules::{Action, Catalogue, Game, Variant};
use motley_search::{Control, Limits, Report, Searcher};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rayon::prelude::*;

fn each_variant(test: impl Fn(&Variant) + Sync) {
    let catalogue = Catalogue::built_in();
    catalogue
        .list()
        .collect::<Vec<_>>()
        .par_iter()
        .for_each(|about| test(&catalogue.variant(&about.name).unwrap()));
}

fn search(searcher: &mut Searcher, game: &dyn Game, nodes: u64) -> Report {
    searcher.search(game, &Limits { nodes: Some(nodes), ..Limits::default() }, &Control::new(), &|_| {})
}

fn assert_is_legal(game: &dyn Game, line: &[Action]) {
    let mut game = game.fork();
    for action in line {
        assert!(game.actions().contains(action), "{action:?} in {:?}: {}", game.variant(), game.text());
        game.push(*action);
    }
}

#[test]
fn the_search_answers_with_a_legal_line() {
    each_variant(|variant| {
        let (mut rng, mut game) = (Xoshiro256PlusPlus::seed_from_u64(1), variant.start());
        let mut searcher = Searcher::new(1, 1).unwrap();
        for nodes in [0, 1, 50, 2000].into_iter().cycle().take(100) {
            let Some(&action) = game.actions().choose(&mut rng) else { break };
            let line = search(&mut searcher, &*game, nodes).lines.remove(0).actions;
            assert_eq!(line.is_empty(), game.node().chance, "{variant:?}: {}", game.text());
            assert_is_legal(&*game, &line);
            game.push(action);
        }
    });
}

#[test]
fn one_thread_with_a_node_limit_repeats_itself() {
    each_variant(|variant| {
        let [first, second] =
            [(); 2].map(|()| search(&mut Searcher::new(1, 1).unwrap(), &*variant.start(), 5000));
        assert_eq!((first.lines, first.nodes), (second.lines, second.nodes), "{variant:?}");
    });
}
