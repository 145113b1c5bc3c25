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

/// A searcher for each of two players. Neither's table may hold the other's secrets.
pub(crate) struct Players([Searcher; 2]);

impl Players {
    pub(crate) fn new(models: [Option<&Arc<Model>>; 2]) -> Result<Players> {
        let mut searchers = [Searcher::new(1, 1)?, Searcher::new(1, 1)?];
        searchers.iter_mut().zip(models).for_each(|(searcher, model)| searcher.set_model(model.cloned()));
        Ok(Players(searchers))
    }

    /// The first player has the side `first`. The same `random` gives the same opening and dice.
    pub(crate) fn play(&mut self, variant: &Variant, first: Side, nodes: u64, mut random: Random) -> Played {
        self.0.iter_mut().for_each(Searcher::clear);
        let (mut game, mut actions, mut judge) = (variant.start(), Vec::new(), Judge::default());
        let mut unsearched = RANDOM_ACTIONS + usize::from(random.random::<bool>());
        while game.verdict().is_none() && actions.len() < MOST_ACTIONS && judge.lead() == 0 {
            let (node, mut score) = (game.node(), None);
            let action = game.roll(&mut random).or_else(|| {
                if unsearched > 0 && node.secrecy != Secrecy::Hidden {
                    unsearched -= 1;
                    return game.actions().choose(&mut random).copied();
                }
                let limits = Limits { nodes: Some(nodes), seed: random.random(), ..Limits::default() };
                let searcher = &mut self.0[usize::from(node.side != first)];
                let line =
                    searcher.search(&game.view(), &limits, &Control::new(), &|_| {}).lines.swap_remove(0);
                score = Some(node.side.forward() * centipawns(line.score));
                line.actions.first().copied()
            });
            let Some(action) = action else { break };
            score.into_iter().for_each(|score| judge.hear(score));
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
    }

    /// 1 or -1 once the game is decided.
    fn lead(&self) -> i32 {
        self.streak / HOPELESS_ACTIONS
    }
}
