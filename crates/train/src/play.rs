//! Games between two sets of weights, in one process.

use std::sync::Arc;

use anyhow::Result;
use motley_arena::seed::Random;
use motley_eval::Model;
use motley_game::{Action, Secrecy, Side, Variant};
use motley_search::{Control, Limits, Score, Searcher};
use rand::RngExt;
use rand::seq::IndexedRandom;

/// A game starts with so many open actions at random, or one more.
const RANDOM_ACTIONS: usize = 6;
/// A game that has more actions is a draw.
const MOST_ACTIONS: usize = 400;
/// A game is decided once the same side has led by so many centipawns for so many actions.
const HOPELESS: i32 = 1000;
const HOPELESS_ACTIONS: i32 = 8;
/// A game is drawn once the score has been within so many centipawns of zero for so many actions, if it has had enough
/// of those to show that this is not how it starts.
const LEVEL: i32 = 8;
const LEVEL_ACTIONS: u32 = 16;
const FEWEST_ACTIONS: usize = 80;
/// One in so many games is played to its end, whatever the scores say.
const GAMES_PER_PLAYED_OUT: u32 = 16;
/// A search starts no further iteration after this percentage of its nodes, and stops in one only after so many times
/// those. So it spends about as many as it is given, and wastes none on an unfinished iteration.
const LAST_START: u64 = 70;
const OVERRUN: u64 = 6;
/// A first score above this is what the armies are worth, and does not count as a lead.
const LOPSIDED: i32 = 2000;
/// What a forced win is noted as.
pub(crate) const WON: i32 = 10_000;

/// A finished game.
pub(crate) struct Played {
    /// Each action, with White's score before it if it was searched.
    pub(crate) actions: Vec<(Action, Option<i32>)>,
    /// White's half points.
    pub(crate) half_points: u8,
}

/// A searcher for each of two players.
pub(crate) struct Players {
    searchers: [Searcher; 2],
    /// Players with the same weights share a searcher, and so its table, unless that could hold a secret.
    are_alike: bool,
}

impl Players {
    pub(crate) fn new(models: [Option<&Arc<Model>>; 2]) -> Result<Players> {
        let mut searchers = [Searcher::new(1, 1)?, Searcher::new(1, 1)?];
        searchers.iter_mut().zip(models).for_each(|(searcher, model)| searcher.set_model(model.cloned()));
        Ok(Players { searchers, are_alike: models[0] == models[1] })
    }

    /// The first player has the side `first`. The same `random` gives the same opening and dice.
    pub(crate) fn play(&mut self, variant: &Variant, first: Side, nodes: u64, mut random: Random) -> Played {
        self.searchers.iter_mut().for_each(Searcher::clear);
        let are_apart = !self.are_alike || variant.has_secrets();
        let (mut game, mut actions, mut judge) = (variant.start(), Vec::new(), Judge::default());
        let mut unsearched = RANDOM_ACTIONS + usize::from(random.random::<bool>());
        // To call a lead a win would let the evaluation confirm its own mistakes. Where pieces are a burden it makes many.
        let is_played_out = variant.rewards_losses() || random.random_ratio(1, GAMES_PER_PLAYED_OUT);
        while game.verdict().is_none() && !judge.has_heard_enough(actions.len()) {
            let (node, mut score) = (game.node(), None);
            let action = game.roll(&mut random).or_else(|| {
                if unsearched > 0 && node.secrecy != Secrecy::Hidden {
                    unsearched -= 1;
                    return game.actions().choose(&mut random).copied();
                }
                let limits = Limits {
                    nodes: Some(nodes * OVERRUN),
                    soft_nodes: Some(nodes * LAST_START / 100),
                    seed: random.random(),
                    ..Limits::default()
                };
                let searcher = &mut self.searchers[usize::from(are_apart && node.side != first)];
                let line =
                    searcher.search(&game.view(), &limits, &Control::new(), &|_| {}).lines.swap_remove(0);
                score = Some(node.side.forward() * centipawns(line.score));
                line.actions.first().copied()
            });
            let Some(action) = action else { break };
            score.filter(|_| !is_played_out).into_iter().for_each(|score| judge.hear(score));
            actions.push((action, score));
            game.push(action);
        }
        let lead = game.verdict().map_or(judge.lead(), |outcome| outcome.winner.map_or(0, Side::forward));
        Played { actions, half_points: (1 + lead) as u8 }
    }
}

fn centipawns(score: Score) -> i32 {
    match score {
        Score::Centipawns(centipawns) => centipawns,
        Score::Mate(1..) => WON,
        Score::Mate(_) => -WON,
    }
}

/// Ends a game that is not worth playing out. Everything is for White.
#[derive(Default)]
struct Judge {
    head_start: Option<i32>,
    /// For how many actions the lead has been hopeless.
    streak: i32,
    /// For how many the score has been level.
    level_streak: u32,
}

impl Judge {
    fn hear(&mut self, score: i32) {
        let start =
            *self.head_start.get_or_insert(if (LOPSIDED..WON).contains(&score.abs()) { score } else { 0 });
        self.streak = match score {
            _ if score >= HOPELESS + start.max(0) => self.streak.max(0) + 1,
            _ if score <= -HOPELESS + start.min(0) => self.streak.min(0) - 1,
            _ => 0,
        };
        self.level_streak = if score.abs() <= LEVEL { self.level_streak + 1 } else { 0 };
    }

    fn has_heard_enough(&self, actions: usize) -> bool {
        self.lead() != 0
            || actions >= MOST_ACTIONS
            || actions >= FEWEST_ACTIONS && self.level_streak >= LEVEL_ACTIONS
    }

    /// 1 or -1 once the game is decided.
    fn lead(&self) -> i32 {
        self.streak / HOPELESS_ACTIONS
    }
}
