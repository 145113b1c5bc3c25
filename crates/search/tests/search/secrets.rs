//! The search never cheats, reasons about what it cannot see, and cannot be read.

use std::collections::HashMap;
use std::sync::Mutex;

use motley_game::{Game, Secrecy, Side, Variant};
use motley_search::{Control, Limits, Searcher};
use rand::seq::IndexedRandom;

use crate::{each_variant, random, search, searcher, variant};

/// Everything that a player is told or shown during a search and after it.
fn output(searcher: &mut Searcher, game: &dyn Game) -> Vec<String> {
    let said = Mutex::new(Vec::new());
    let note = |report: &motley_search::Report| {
        let lines: Vec<_> =
            report.lines.iter().map(|line| (line.score, game.spell_line(&line.actions))).collect();
        said.lock().unwrap().push(format!("{} {} {} {lines:?}", report.depth, report.nodes, report.hashfull));
    };
    let limits = Limits { nodes: Some(1500), lines: 2, seed: 7, ..Limits::default() };
    note(&searcher.search(&game.view(), &limits, &Control::new(), &note));
    let side = game.node().side;
    let shown =
        [game.scene_for(side).to_string(), game.text_for(side), game.parse("a1a1").unwrap_err().to_string()];
    [said.into_inner().unwrap(), shown.into()].concat()
}

/// The same position with its guess at the secrets taken for the truth.
fn as_true(variant: &Variant, text: &str) -> Box<dyn Game> {
    let fields: Vec<&str> = text.split(' ').filter(|field| !field.starts_with("seen-by=")).collect();
    variant.position(&fields.join(" ")).unwrap()
}

/// One searcher follows the true game, and one a game made from the player's observations, whose secrets differ. Both
/// keep their tables and histories all game long. Two more are given pairs of true positions.
#[test]
fn states_that_look_alike_are_searched_alike() {
    each_variant(|variant| {
        let mut differences = 0;
        for (seed, viewer) in (0..4).zip(Side::BOTH.into_iter().cycle()).filter(|_| variant.has_secrets()) {
            let (mut rng, mut game, mut seen) = (random(seed), variant.start(), variant.start());
            let [mut first, mut second, mut third, mut fourth] = [(); 4].map(|()| searcher());
            for _ in 0..120 {
                let Some(&action) = game.actions().choose(&mut rng) else { break };
                if game.node().side == viewer && !game.node().chance {
                    assert_eq!(output(&mut first, &*game), output(&mut second, &*seen), "{}", game.text());
                    let [one, other] =
                        [game.text(), game.text_for(viewer)].map(|text| as_true(variant, &text));
                    assert_eq!(output(&mut third, &*one), output(&mut fourth, &*other), "{}", game.text());
                    differences += usize::from(one.text() != other.text());
                }
                seen.play(&game.observe(action, viewer)).unwrap();
                game.push(action);
            }
        }
        assert_eq!(differences > 10, variant.has_secrets(), "{variant:?}");
    });
}

/// Each sample shows the player what the true game does, and allows what it allows, however late in the game.
#[test]
fn samples_fit_what_has_been_seen() {
    for (name, seed) in ["mine", "blind", "chesstego"].into_iter().flat_map(|name| [(name, 1), (name, 2)]) {
        let (mut rng, mut game) = (random(seed), variant(name).start());
        while let Some(&action) = game.actions().choose(&mut rng).filter(|_| game.history().len() < 300) {
            let (view, side) = (game.view(), game.node().side);
            let spellings = |game: &dyn Game| {
                let mut texts: Vec<String> =
                    game.actions().iter().map(|&action| game.spell(action)).collect();
                texts.sort();
                texts
            };
            for sample in
                (0..3).filter(|_| game.node().secrecy == Secrecy::Open).map(|seed| view.sample(seed))
            {
                assert_eq!(sample.scene_for(side).figures, game.scene_for(side).figures, "{}", game.text());
                assert_eq!(spellings(&*sample), spellings(&*game), "{}", game.text());
            }
            game.push(action);
        }
    }
}

#[test]
fn a_disc_that_has_moved_like_a_knight_is_a_knight() {
    let (mut rng, mut game, mut leaps) = (random(3), variant("blind").start(), 0);
    while let Some(&action) = game.actions().choose(&mut rng).filter(|_| game.history().len() < 200) {
        let is_leap = action.is_displacement() && game.variant().piece_type(action.mover()).name == "knight";
        if game.push(action).side != game.node().side || !is_leap || game.actions().is_empty() {
            continue;
        }
        leaps += 1;
        for seed in 0..20 {
            let pieces = game.view().sample(seed).pieces();
            let piece = pieces.iter().find(|placed| placed.square == action.target()).unwrap().piece;
            assert_eq!(game.variant().piece_type(piece.piece_type()).name, "knight", "{}", game.text());
        }
    }
    assert!(leaps > 0);
}

/// How often the search makes its favourite choice.
fn favourites_share(game: &dyn Game) -> f64 {
    const DRAWS: u32 = 300;
    let (mut counts, mut searcher) = (HashMap::new(), searcher());
    for seed in 0..DRAWS {
        searcher.clear();
        *counts.entry(search(&mut searcher, game, 2000, seed.into()).lines[0].actions[0]).or_insert(0) += 1;
    }
    f64::from(counts.into_values().max().unwrap()) / f64::from(DRAWS)
}

/// The last chessman reaches all three of the thief's squares, so each player must pick among them evenly.
#[test]
fn a_cornered_thief_and_his_pursuers_mix_evenly() {
    let mut game = variant("thief-and-police").position("8/8/8/8/8/8/2C5/t7 b - - 0 25 stock=Q").unwrap();
    assert!(favourites_share(&*game) < 0.4);
    game.play("a1b2").unwrap();
    assert!(favourites_share(&*game) < 0.4);
}

#[test]
fn no_first_secret_is_predictable() {
    for (name, most) in [("mine", 0.2), ("blind", 0.5), ("chesstego", 0.5), ("team-tuitive", 0.5)] {
        let share = favourites_share(&*variant(name).start());
        assert!(share < most, "{name}: {share}");
    }
}
