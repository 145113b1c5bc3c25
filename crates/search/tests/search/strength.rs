//! Seeded matches against weaker players. The ignored tests print the figures of `docs/performance.md`.

use motley_rules::{Action, Game, Secrecy, Side, Status, Variant};
use motley_search::{Score, Searcher};
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use rayon::prelude::*;

use crate::{each_variant, random, search, searcher, variant};

const NODES: u64 = 3200;
const LAST_MOVE: u32 = 300;

#[derive(Clone, Copy)]
enum Player {
    Random,
    /// Searches so many nodes.
    Searching(u64),
    /// The same, but each sealed choice is its favourite.
    Habitual(u64),
    /// The same, but it knows the opponent's favourite sealed choice and makes the best answer to that.
    Reading(u64),
}

impl Player {
    fn choose(self, searcher: &mut Searcher, game: &dyn Game, rng: &mut impl Rng) -> Vec<Action> {
        let is_sealed = game.node().secrecy == Secrecy::Sealed;
        match self {
            Player::Random => vec![*game.actions().choose(rng).unwrap()],
            Player::Habitual(nodes) if is_sealed => favourite(game, nodes),
            Player::Reading(nodes) if is_sealed => best_answer(game, nodes),
            Player::Searching(nodes) | Player::Habitual(nodes) | Player::Reading(nodes) => {
                vec![search(searcher, game, nodes, rng.random()).lines[0].actions[0]]
            }
        }
    }
}

/// Whether the player who has made these sealed choices has another to make.
fn goes_on(game: &dyn Game, way: &[Action]) -> bool {
    way.is_empty() || game.node().secrecy == Secrecy::Sealed && !game.node().turn_start
}

/// The sealed choices that the search makes most often.
fn favourite(game: &dyn Game, nodes: u64) -> Vec<Action> {
    let (mut game, mut way) = (game.fork(), Vec::new());
    while goes_on(&*game, &way) {
        let mut searcher = searcher();
        let mut draw = |luck| {
            searcher.clear();
            search(&mut searcher, &*game, nodes, luck).lines[0].actions[0]
        };
        let drawn: Vec<Action> = (0..12).map(&mut draw).collect();
        let action =
            *drawn.iter().max_by_key(|&one| drawn.iter().filter(|&other| other == one).count()).unwrap();
        game.push(action);
        way.push(action);
    }
    way
}

fn ways(game: &mut dyn Game, way: &[Action]) -> Vec<Vec<Action>> {
    if !goes_on(game, way) {
        return vec![way.to_vec()];
    }
    let actions = game.actions();
    let continuations = |action| {
        game.push(action);
        let ways = ways(game, &[way, &[action]].concat());
        game.pop();
        ways
    };
    actions.into_iter().flat_map(continuations).collect()
}

fn after(game: &dyn Game, way: &[Action]) -> Box<dyn Game> {
    let mut game = game.fork();
    for &action in way {
        game.push(action);
    }
    game
}

fn best_answer(game: &dyn Game, nodes: u64) -> Vec<Action> {
    // A sample stands before both players' sealed choices.
    let (side, start) = (game.node().side, game.view().sample(0));
    let (own, is_first) = (ways(&mut *game.fork(), &[]), start.node().side == side);
    let mut start = game.fork();
    while !is_first && (start.node().side == side || !start.node().turn_start) {
        start.pop();
    }
    let theirs = favourite(&*after(&*start, if is_first { &own[0] } else { &[] }), nodes);
    // It spends as many nodes on its answer as its opponent does on the choice.
    let (mut searcher, choices) = (searcher(), own.len() as u64);
    let mut worth = |way: &Vec<Action>| {
        let game = after(&*start, &if is_first { [&way[..], &theirs] } else { [&theirs[..], way] }.concat());
        let (ahead, lead) = match game.status() {
            Status::Over(outcome) => (outcome.winner.unwrap_or(side), outcome.winner.map_or(0, |_| 99_999)),
            Status::Acts(_) => {
                match search(&mut searcher, &*game, (nodes / choices).max(1), 0).lines[0].score {
                    Score::Centipawns(centipawns) => (game.node().side, centipawns),
                    Score::Mate(turns) => (game.node().side, 50_000 * turns.signum()),
                }
            }
        };
        if ahead == side { lead } else { -lead }
    };
    own.into_iter().max_by_key(|way| worth(way)).unwrap()
}

/// The first player's half points in one game, which starts with two random actions.
fn play(variant: &Variant, players: [Player; 2], seed: u64, first: Side) -> usize {
    let (mut rng, mut game, mut searchers) = (random(seed), variant.start(), [searcher(), searcher()]);
    while game.verdict().is_none() && game.node().move_number < LAST_MOVE {
        let seat = usize::from(game.node().side != first);
        let is_opening = game.history().len() < 2 && !variant.has_secrets();
        let player = if is_opening { Player::Random } else { players[seat] };
        let roll = game.roll(&mut rng).map(|roll| vec![roll]);
        for action in roll.unwrap_or_else(|| player.choose(&mut searchers[seat], &*game, &mut rng)) {
            game.push(action);
        }
    }
    game.verdict().and_then(|outcome| outcome.winner).map_or(1, |winner| if winner == first { 2 } else { 0 })
}

/// The first player's percentage, with both colours of each seed.
fn score(variant: &Variant, players: [Player; 2], seeds: u64) -> u64 {
    let pair = |seed| Side::BOTH.map(|side| play(variant, players, seed, side)).iter().sum::<usize>() as u64;
    25 * (0..seeds).into_par_iter().map(pair).sum::<u64>() / seeds
}

/// The first are lopsided, the next are mostly luck, and the armies have the same search as chess.
fn is_exempt(variant: &Variant) -> bool {
    ["maharajah", "vs-fide", "dice-", "thief", "cwda"].iter().any(|part| variant.name().contains(part))
        || variant.name() == "dice"
}

#[test]
fn it_beats_a_random_player() {
    each_variant(|variant| {
        let score = || score(variant, [Player::Searching(NODES), Player::Random], 2);
        assert!(is_exempt(variant) || score() >= 75, "{variant:?}");
    });
}

#[test]
fn it_beats_itself_given_a_sixteenth_of_the_nodes() {
    each_variant(|variant| {
        // A game that stays level gets more nodes in its later rounds.
        let mut leads = (0..6).scan(0, |lead, seed| {
            let players = [1, 16].map(|share| Player::Searching((NODES << (seed / 2)) / share));
            *lead += Side::BOTH.map(|side| play(variant, players, seed, side) as i32 - 1).iter().sum::<i32>();
            Some(*lead)
        });
        assert!(is_exempt(variant) || leads.any(|lead| lead >= 2), "{variant:?}");
    });
}

#[test]
fn knowing_its_favourite_step_gains_little() {
    let (chase, reader) = (variant("thief-and-police"), Player::Reading(400));
    let [habitual, mixed] =
        [Player::Habitual(400), Player::Searching(400)].map(|it| score(&chase, [reader, it], 30));
    assert!(habitual >= 85 && mixed <= 65, "{habitual} {mixed}");
}

#[test]
#[ignore = "takes minutes, and only reports"]
fn figures() {
    let games = "rabbit-hole rabbit-hole-worlds afterton alice-esque bizarro bizarro-solo bizarro-vs-fide dice \
        dice-single dice-two diced or spliced mine blind thief-and-police team-tuitive chesstego";
    for variant in games.split_whitespace().map(variant) {
        let against = |other| score(&variant, [Player::Searching(4 * NODES), other], 20);
        println!("{variant:?}: {}% {}%", against(Player::Random), against(Player::Searching(NODES / 4)));
    }
}

#[test]
#[ignore = "takes minutes, and only reports"]
fn figures_against_a_reader() {
    for (name, seeds, nodes) in
        [("thief-and-police", 100, NODES), ("bizarro", 6, 2 * NODES), ("team-tuitive", 4, 4 * NODES)]
    {
        let against = |other| score(&variant(name), [Player::Reading(nodes), other], seeds);
        println!("{name}: {}% {}%", against(Player::Habitual(nodes)), against(Player::Searching(nodes)));
    }
}
