//! Perft for each legal action, in parallel.

use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;

use crate::{Action, Game};

/// The greatest depth that commands accept. Only a game with hardly any choice could finish a deeper count.
pub const MAX_PERFT_DEPTH: u32 = 64;

/// Subtrees of this depth are counted in one piece, by one thread that does not look at the stop flag.
const SMALL_DEPTH: u32 = 3;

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
