//! Tries each engine before the first game, so that a mistake in setting up a match is never scored as wins.
//!
//! An engine is refused only on evidence that it has misunderstood: it does not speak the protocol, disagrees about the
//! rules, or ignores its limit. Any other misbehaviour is its own, and is left for the games to punish.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::thread;
use std::time::Duration;

use motley_game::{Action, BySide, Form, Game, Side, Variant};
use rand::seq::IndexedRandom;

use crate::clock::Clock;
use crate::engine::GameName;
use crate::player::{Player, Trouble, difference};
use crate::seed::Random;
use crate::verdict::Verdict;
use crate::{ArenaError, Engine, Match, player, seed};

/// The engine and the rules are compared in at least so many random games, which are picked from so many.
const SAMPLE_GAMES: u64 = 3;
const CANDIDATE_GAMES: u64 = 30;
/// The most actions in each.
const SAMPLE_ACTIONS: usize = 120;
/// For so many actions of those, kings and their rooks stay at home, so that castling becomes possible.
const ACTIONS_AT_HOME: usize = 70;
/// How long an engine that failed in one protocol has to answer in the other.
const SECOND_PATIENCE: Duration = Duration::from_secs(3);
const TRIAL_OVER: Verdict = Verdict::Adjudication { winner: None, ground: "trial" };

/// Refuses the match if any engine is unfit for it. It returns at once when `stop` is set.
pub(crate) fn check(plan: &Match, concurrency: usize, stop: &Arc<AtomicBool>) -> Result<(), ArenaError> {
    let mut starts = Vec::new();
    for openings in &plan.openings {
        let games = openings.samples()?.into_iter().map(|opening| opening.game(openings.variant()));
        starts.push(games.map(|game| Ok(game?.rewound())).collect::<Result<Vec<_>, ArenaError>>()?);
    }
    for engine in &plan.engines {
        match try_engine(engine, &starts, concurrency, stop) {
            Ok(()) | Err(Trouble::Resigns) => {}
            Err(Trouble::Stopped) => break,
            Err(Trouble::Unfit(reason)) => return Err(engine.error(reason)),
            Err(Trouble::Forfeit(_, detail)) => {
                return Err(engine.error(format!(
                    "{detail} while it was being set up; check its options, and see the dialogue with --debug"
                )));
            }
        }
    }
    Ok(())
}

/// The positions to try in one variant, the most usual first.
type Starts = Vec<Box<dyn Game>>;

/// Shares the variants among so many processes of an engine, since each variant takes hundreds of questions.
fn try_engine(
    engine: &Engine,
    starts: &[Starts],
    processes: usize,
    stop: &Arc<AtomicBool>,
) -> Result<(), Trouble> {
    let variants: Vec<(&GameName, &Starts)> = engine.games.iter().zip(starts).collect();
    let mut shares = variants.chunks(variants.len().div_ceil(processes));
    let (first, trial) =
        (shares.next().expect("a match has a variant"), || Trial { engine, stop, player: None });
    thread::scope(|scope| {
        let others: Vec<_> = shares.map(|share| scope.spawn(move || trial().check_variants(share))).collect();
        let mut own = trial();
        own.check_variants(first)?;
        others.into_iter().try_for_each(|other| other.join().expect("a trial does not panic"))?;
        own.check_limits(&engine.games[0], &*starts[0][0])
    })
}

/// One process of an engine on trial.
struct Trial<'a> {
    engine: &'a Engine,
    stop: &'a Arc<AtomicBool>,
    /// Its process, if that can begin another game.
    player: Option<Box<dyn Player>>,
}

impl Trial<'_> {
    fn check_variants(&mut self, variants: &[(&GameName, &Starts)]) -> Result<(), Trouble> {
        let mut can_be_asked = true;
        for &(name, starts) in variants {
            // The engine of a game with secrets knows only its own view, and so cannot list the true actions.
            let is_compared = !name.is_chess() && !starts[0].variant().has_secrets();
            for sample in sample_games(&*starts[0]) {
                name.stand_in.iter().try_for_each(|rules| compare_stand_in(&*sample, rules))?;
                if is_compared && can_be_asked {
                    can_be_asked = self.compare_rules(name, &*sample)?;
                }
            }
            for start in starts {
                let player = self.begin(name, &**start)?;
                self.end(player);
            }
        }
        Ok(())
    }

    fn begin(&mut self, name: &GameName, start: &dyn Game) -> Result<Box<dyn Player>, Trouble> {
        let mut player = self.player.take().map_or_else(|| self.greet(), Ok)?;
        player.begin(name, start, start.node().side)?;
        Ok(player)
    }

    fn end(&mut self, mut player: Box<dyn Player>) {
        self.player = player.end(&TRIAL_OVER).then_some(player);
    }

    /// Starts the engine. If it does not answer, the other protocol is tried, to be sure of the advice.
    fn greet(&self) -> Result<Box<dyn Player>, Trouble> {
        let (protocol, other) = (self.engine.protocol, self.engine.protocol.other());
        let detail = match player::start(self.engine, self.stop) {
            Err(Trouble::Forfeit(_, detail)) => detail,
            started => return started,
        };
        let patience = self.engine.patience.min(SECOND_PATIENCE);
        let advice =
            match player::start(&Engine { protocol: other, patience, ..self.engine.clone() }, self.stop) {
                Err(Trouble::Stopped) => return Err(Trouble::Stopped),
                Err(Trouble::Forfeit(..)) => {
                    format!(
                        "Nor does proto={} work. Check cmd= and dir=, or give a slow engine more stall=",
                        other.key()
                    )
                }
                _ => format!("It speaks the other protocol, so give it proto={}", other.key()),
            };
        Err(Trouble::Unfit(format!("does not answer to proto={}: it {detail}. {advice}", protocol.key())))
    }

    /// Leads the engine through a game, and asks about each position. Returns false if it cannot be asked.
    fn compare_rules(&mut self, name: &GameName, sample: &dyn Game) -> Result<bool, Trouble> {
        let mut game = sample.rewound();
        let mut player = self.begin(name, &*game)?;
        for &action in sample.history() {
            player.observe(&*game, action);
            game.push(action);
            if !player.check_rules(&*game)? {
                return Ok(false);
            }
        }
        self.end(player);
        Ok(true)
    }

    /// Starts one search, if nodes or depth limit it. Time needs no trial, since the referee keeps it.
    fn check_limits(&mut self, name: &GameName, start: &dyn Game) -> Result<(), Trouble> {
        let limits = self.engine.limits;
        if limits.nodes.is_none() && limits.depth.is_none() || start.node().chance {
            return Ok(());
        }
        match self.begin(name, start)?.choose(start, &BySide([Clock::for_trial(limits); 2])) {
            Err(trouble @ (Trouble::Unfit(_) | Trouble::Stopped)) => Err(trouble),
            _ => Ok(()),
        }
    }
}

/// Refuses to have an engine play by `rules`, such as those of chess, if they differ anywhere in this game.
fn compare_stand_in(sample: &dyn Game, rules: &Variant) -> Result<(), Trouble> {
    let mut game = sample.fork();
    loop {
        let evidence = match rules.position(&game.text()) {
            Ok(mut twin) => {
                twin.spell_castling_king_to_rook(true);
                difference(&*game, &twin.actions().into_iter().map(|it| twin.spell(it)).collect::<Vec<_>>())
            }
            Err(error) => Some(format!("it cannot set up {}, since {error}", game.text())),
        };
        if let Some(evidence) = evidence {
            return Err(Trouble::other_rules(
                sample,
                &format!("it is told to play {}, and {evidence}", rules.name()),
            ));
        } else if game.history().is_empty() {
            return Ok(());
        }
        game.pop();
    }
}

/// A few random games, and each further one that has a way of castling which the earlier ones lack.
fn sample_games(start: &dyn Game) -> impl Iterator<Item = Box<dyn Game>> {
    // What rides on a move, such as the square of a duck, makes no new way of castling.
    let mut castlings: BTreeSet<(usize, usize)> = BTreeSet::new();
    (0..CANDIDATE_GAMES).filter_map(move |number| {
        let game = random_game(start, &mut seed::stream(0, "trial", number));
        let (known, played) =
            (castlings.len(), game.history().iter().filter(|action| action.is(Form::Castle)));
        castlings.extend(played.map(|action| (action.origin().index(), action.target().index())));
        (number < SAMPLE_GAMES || castlings.len() > known).then_some(game)
    })
}

/// A random game that favours the rare sorts of action, since those are what engines get wrong.
fn random_game(start: &dyn Game, random: &mut Random) -> Box<dyn Game> {
    let (mut game, variant) = (start.fork(), start.variant());
    let castlers = BySide::from_fn(|side: Side| [variant.king(side), variant.castling_partner(side)]);
    while game.history().len() < SAMPLE_ACTIONS && game.verdict().is_none() {
        let (mut actions, side) = (game.actions(), game.node().side);
        let leaves_home = |action: &Action| {
            action.is_move()
                && (castlers[side].contains(&Some(action.mover()))
                    || action.victim().is_some_and(|it| castlers[!side].contains(&Some(it))))
        };
        if game.history().len() < ACTIONS_AT_HOME && !actions.iter().all(leaves_home) {
            actions.retain(|action| !leaves_home(action));
        }
        let is_rare = |action: &Action| {
            action.promotion().is_some() || action.is(Form::Castle) || action.is(Form::EnPassant)
        };
        let weight = |action: &Action| if is_rare(action) { 50 } else { 1 };
        let Ok(&action) = actions.choose_weighted(random, weight) else { break };
        game.push(action);
    }
    game
}
