//! Weaker play. Like a person, a low level looks only a little way ahead and misjudges what it sees, so it picks a
//! plausible action that happens to be bad, and never one at random.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::score::LARGEST;
use crate::{Limits, Line, Score};

/// The level at which nothing is held back.
pub const FULL_SKILL: u32 = 20;

/// The nodes of level 0, and how many times as many each further level has.
const FEWEST_NODES: f64 = 400.0;
const GROWTH: f64 = 1.45;
/// How far level 0 misjudges an action, in centipawns, and what share of that is left at each further level.
const LARGEST_ERROR: f64 = 260.0;
const DECAY: f64 = 0.76;
/// What a win is taken to be worth.
const WIN: f64 = LARGEST as f64;

pub(crate) fn weakened(limits: &Limits) -> Limits {
    let Some(level) = limits.skill else { return limits.clone() };
    let (depth, nodes) = (1 + level * 2 / 3, (FEWEST_NODES * GROWTH.powi(level as i32)) as u64);
    Limits {
        depth: Some(limits.depth.map_or(depth, |asked| asked.min(depth))),
        nodes: Some(limits.nodes.map_or(nodes, |asked| asked.min(nodes))),
        lines: limits.lines.max(3 + 24 / (level as usize + 1)),
        ..limits.clone()
    }
}

/// Brings the line that looks best to a player of this level to the front.
pub(crate) fn err(lines: &mut [Line], limits: &Limits) {
    let Some(level) = limits.skill else { return };
    let (error, mut random) =
        (LARGEST_ERROR * DECAY.powi(level as i32), Xoshiro256PlusPlus::seed_from_u64(limits.seed));
    lines.sort_by_cached_key(|line| {
        let worth = match line.score {
            Score::Centipawns(centipawns) => f64::from(centipawns),
            Score::Mate(turns) => {
                WIN * (if turns > 0 { 1.0 } else { -1.0 }) * (1.0 + 1.0 / f64::from(turns.abs() + 1))
            }
        };
        // Gumbel's distribution makes an action's odds fall by e for each `error` that it loses.
        let noise = -(-random.random::<f64>().ln()).ln();
        -(worth + error * noise) as i64
    });
}
