//! Perft: counting sequences of legal actions.

use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;

use crate::rulebook::Rulebook;
use crate::{Action, Game, Stage};

/// The greatest depth that commands accept. Only a game with hardly any choice could finish a deeper count.
pub const MAX_PERFT_DEPTH: u32 = 64;

/// Subtrees of this depth are counted in one piece, by one thread that does not look at the stop flag.
const SMALL_DEPTH: u32 = 3;

for_each_cpu! {
    /// Counts from one state to a `depth` of 2 or more. The last level is counted without being played.
    fn count<R: Rulebook>(rules: &R, state: &R::State, depth: u32, actions: &mut Vec<Action>) -> u64 {
        let start = actions.len();
        rules.list(state, Stage::All, actions);
        let (mut total, mut next) = (0, *state);
        for index in start..actions.len() {
            rules.play(state, actions[index], &mut next);
            total += if depth == 2 { rules.count(&next, actions) as u64 } else { count(rules, &next, depth - 1, actions) };
        }
        actions.truncate(start);
        total
    }
}

pub(crate) fn perft<R: Rulebook>(rules: &R, state: &R::State, depth: u32) -> u64 {
    let mut actions = Vec::with_capacity(256);
    match depth {
        0 => 1,
        1 => {
            rules.list(state, Stage::All, &mut actions);
            actions.len() as u64
        }
        _ => count(rules, state, depth, &mut actions),
    }
}

/// Counts to `depth` after each legal action, which is the first of the `depth`, on the current rayon pool.
///
/// `finished` hears of each action's count as it becomes known. The result is `None` if `stop` was set.
pub fn divide(
    game: &dyn Game,
    depth: u32,
    stop: &AtomicBool,
    finished: &(dyn Fn(Action, u64) + Sync),
) -> Option<Vec<(Action, u64)>> {
    let count_after = |action: Action| {
        let mut next = game.fork();
        next.push(action);
        let count = if depth <= SMALL_DEPTH + 1 {
            next.perft(depth - 1)
        } else {
            divide(&*next, depth - 1, stop, &|_, _| {})?.iter().map(|&(_, count)| count).sum()
        };
        finished(action, count);
        (!stop.load(Ordering::Relaxed)).then_some((action, count))
    };
    let actions = if depth == 0 { Vec::new() } else { game.actions() };
    actions.into_par_iter().map(count_after).collect()
}
