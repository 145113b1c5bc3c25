//! Seeded matches against weaker players. The ignored tests print the figures of `docs/performance.md`.

use std::cmp::Ordering;
use std::sync::{LazyLock, Mutex};

use motley_catalogue::Catalogue;
use motley_game::{Action, Game, Secrecy, Side, Status, Variant, digest};
use motley_search::{Score, Searcher};
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use rayon::prelude::*;

use crate::{each_variant, random, search, searcher, variant};

const NODES: u64 = 3200;
const LAST_MOVE: u32 = 300;
const MOST_PAIRS: usize = 150;
/// At these few nodes nearly every game of these is drawn, so no number of pairs tells two players apart.
const DRAWN: [&str; 3] = ["antiandernach", "misere", "superandernach"];

#[derive(Clone, Copy)]
enum Player {
    Random,
    /// Searches so many nodes.
    Searching(u64),
    /// The same, but each sealed choice is its favourite.
    Habitual(u64),
    /// The same, but it knows the opponent's favourite sealed choice and makes the best answer to that.
    Reading(u64),
    /// The same, but it takes one guess at what the fog hides for the truth.
    Careless(u64),
}

impl Player {
    fn choose(self, searcher: &mut Searcher, game: &dyn Game, rng: &mut impl Rng) -> Vec<Action> {
        let is_sealed = game.node().secrecy == Secrecy::Sealed;
        match self {
            Player::Random => vec![*game.actions().choose(rng).unwrap()],
            Player::Careless(nodes) => vec![as_if_seen(searcher, game, nodes, rng.random())],
            Player::Habitual(nodes) if is_sealed => favourite(game, nodes),
            Player::Reading(nodes) if is_sealed => best_answer(game, nodes),
            Player::Searching(nodes) | Player::Habitual(nodes) | Player::Reading(nodes) => {
                vec![search(searcher, game, nodes, rng.random()).lines[0].actions[0]]
            }
        }
    }
}

/// The best action if one guess were right and nothing were hidden.
fn as_if_seen(searcher: &mut Searcher, game: &dyn Game, nodes: u64, seed: u64) -> Action {
    static CLEAR: LazyLock<Variant> = LazyLock::new(|| {
        let (mut catalogue, text) = (
            Catalogue::built_in().clone(),
            "format = 1\n[games.clear]\nextends = 'fogofwar'\nsecrets = false",
        );
        catalogue.load_text("clear.toml".as_ref(), text).unwrap();
        catalogue.variant("clear").unwrap()
    });
    let guess = CLEAR.position(&game.view().sample(seed).text()).unwrap();
    let best = guess.spell(search(searcher, &*guess, nodes, seed).lines[0].actions[0]);
    game.actions().into_iter().find(|&action| game.spell(action) == best).unwrap()
}

/// Whether the player who has made these sealed choices has another to make.
fn goes_on(game: &dyn Game, way: &[Action]) -> bool {
    way.is_empty() || game.node().secrecy == Secrecy::Sealed && !game.node().turn_start
}

/// The sealed choices that the search makes most often.
fn favourite(game: &dyn Game, nodes: u64) -> Vec<Action> {
    let (mut game, mut way) = (game.fork(), Vec::new());
    while goes_on(&*game, &way) {
        let mixture = search(&mut searcher(), &*game, nodes, 0).mixture;
        let (action, _) = mixture.into_iter().max_by(|one, other| one.1.total_cmp(&other.1)).unwrap();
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

/// The first player's half points in one game, which starts with two random actions, and the game's length.
fn play(variant: &Variant, players: [Player; 2], seed: u64, first: Side) -> (usize, usize) {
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
    let winner = game.verdict().and_then(|outcome| outcome.winner);
    (winner.map_or(1, |winner| if winner == first { 2 } else { 0 }), game.history().len())
}

/// The first player's percentage, with both colours of each seed.
fn score(variant: &Variant, players: [Player; 2], seeds: u64) -> u64 {
    let pair =
        |seed| Side::BOTH.map(|side| play(variant, players, seed, side).0).iter().sum::<usize>() as u64;
    25 * (0..seeds).into_par_iter().map(pair).sum::<u64>() / seeds
}

/// How the first player did in a pair of games. Where each player won one, as in any lopsided game, the quicker win
/// counts for more.
fn pair(variant: &Variant, players: [Player; 2], seed: u64) -> Ordering {
    let games = Side::BOTH.map(|side| play(variant, players, seed, side));
    let length = |points: usize| games.iter().find(|game| game.0 == points).map(|game| game.1);
    (games[0].0 + games[1].0).cmp(&2).then(length(0).cmp(&length(2)))
}

/// A sequential test of whether the first player wins more pairs than it loses.
///
/// It adds up how much likelier the results are for a player who wins 70% or 95% of the pairs than for a coin. By
/// Ville's inequality, a coin ever gets twenty times likelier in only one test of twenty, however long it goes on.
fn is_shown_stronger(pairs: impl Iterator<Item = Ordering>) -> bool {
    const SHARES: [f64; 2] = [0.7, 0.95];
    let mut ratios = [1.0; 2];
    pairs.take(MOST_PAIRS).filter(|pair| pair.is_ne()).any(|pair| {
        for (ratio, share) in ratios.iter_mut().zip(SHARES) {
            *ratio *= 2.0 * if pair.is_gt() { share } else { 1.0 - share };
        }
        0.2 * ratios[0] + 0.8 * ratios[1] >= 20.0
    })
}

#[test]
fn a_coin_is_seldom_shown_stronger() {
    let mut rng = random(1);
    let mut toss = || if rng.random() { Ordering::Greater } else { Ordering::Less };
    let passes = (0..2000).filter(|_| is_shown_stronger(std::iter::repeat_with(&mut toss))).count();
    assert!(passes < 100, "{passes}");
}

/// Without `MOTLEY_ALL` in the environment, about one game in `sample` stands for them.
#[track_caller]
fn assert_stronger_in_every_game(players: [Player; 2], sample: u64) {
    // This game is decided before skill can tell: Black wins with its first move.
    const DECIDED: &str = "kamikaze-maharajah-strict";
    let (unproven, wants_all) = (Mutex::new(Vec::new()), std::env::var_os("MOTLEY_ALL").is_some());
    each_variant(|variant| {
        if (wants_all || digest(variant.name()).is_multiple_of(sample) || variant.name() == DECIDED)
            && !DRAWN.contains(&variant.name())
            && !is_shown_stronger((0..).map(|seed| pair(variant, players, seed)))
        {
            unproven.lock().unwrap().push(variant.name().to_owned());
        }
    });
    assert_eq!(unproven.into_inner().unwrap(), [DECIDED]);
}

#[test]
fn it_beats_a_random_player() {
    assert_stronger_in_every_game([Player::Searching(NODES / 8), Player::Random], 1);
}

#[test]
fn it_beats_itself_given_a_sixteenth_of_the_nodes() {
    assert_stronger_in_every_game([Player::Searching(NODES / 2), Player::Searching(NODES / 32)], 5);
}

#[test]
fn in_fog_it_beats_a_player_who_takes_a_guess_for_the_truth() {
    let (fog, players) = (variant("fogofwar"), [Player::Searching(2 * NODES), Player::Careless(2 * NODES)]);
    // Only the points count, since a careless player that wins at all does so quickly.
    let points = |seed| Side::BOTH.map(|side| play(&fog, players, seed, side).0).iter().sum::<usize>();
    assert!(is_shown_stronger((0..).map(|seed| points(seed).cmp(&2))));
}

#[test]
#[ignore = "takes minutes, and only reports"]
fn figures_in_fog() {
    for other in [Player::Careless(4 * NODES), Player::Searching(NODES / 4)] {
        println!("{}%", score(&variant("fogofwar"), [Player::Searching(4 * NODES), other], 50));
    }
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

/// Prints a reader's score in 100 games, at about the nodes that an action gets in a game of one second.
fn report_against_a_reader(name: &str) {
    let players = [Player::Reading(8 * NODES), Player::Searching(8 * NODES)];
    println!("{name}: {}%", score(&variant(name), players, 50));
}

#[test]
#[ignore = "takes minutes, and only reports"]
fn figures_against_a_reader_of_cards() {
    report_against_a_reader("team-tuitive");
}

#[test]
#[ignore = "takes minutes, and only reports"]
fn figures_against_a_reader_of_steps() {
    report_against_a_reader("thief-and-police");
}

#[test]
#[ignore = "takes minutes, and only reports"]
fn figures_against_a_reader_of_orders() {
    report_against_a_reader("bizarro");
}
