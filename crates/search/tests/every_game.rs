//! What the search must do in every game of the catalogue.

use motley_rules::{Action, Catalogue, Game, Side, Variant};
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
    let luck = game.history().len() as u64 + nodes;
    searcher.search(
        &game.view(),
        &Limits { nodes: Some(nodes), luck, ..Limits::default() },
        &Control::new(),
        &|_| {},
    )
}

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

/// Each variant plays both colours of some seeded openings against itself.
#[test]
fn it_beats_itself_given_a_sixteenth_of_the_nodes() {
    const NODES: u64 = 3200;
    let play = |variant: &Variant, seed: u64, stronger: Side| {
        let (mut rng, mut game) = (Xoshiro256PlusPlus::seed_from_u64(seed), variant.start());
        let mut searchers = [(); 2].map(|()| Searcher::new(1, 1).unwrap());
        while game.claim().is_none() && game.node().move_number < 200 {
            let (side, at_random) = (game.node().side, game.actions().choose(&mut rng).copied());
            let Some(at_random) = at_random else {
                return game
                    .final_outcome()
                    .winner
                    .map_or(0, |winner| if winner == stronger { 1 } else { -1 });
            };
            // A game that stays level gets more nodes in its later rounds.
            let nodes = (NODES << (seed / 2)) / if side == stronger { 1 } else { 16 };
            let action = game.roll(&mut rng).unwrap_or_else(|| match game.history().len() {
                0..2 => at_random,
                _ => search(&mut searchers[side as usize], &*game, nodes).lines[0].actions[0],
            });
            game.push(action);
        }
        0
    };
    // The first are lopsided, the second are mostly luck, and the armies have the same search as chess.
    let is_exempt = |name: &str| ["maharajah", "dice", "cwda"].iter().any(|part| name.contains(part));
    each_variant(|variant| {
        let mut leads = (0..6).scan(0, |lead, seed| {
            *lead += Side::BOTH.map(|side| play(variant, seed, side)).iter().sum::<i32>();
            Some(*lead)
        });
        assert!(is_exempt(variant.name()) || leads.any(|lead| lead >= 2), "{variant:?}");
    });
}
