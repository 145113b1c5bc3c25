//! Weaker play. Like a person, a low level looks only a little way ahead and misjudges what it sees, so it picks a
//! plausible action that happens to be bad, and never one at random.

use std::ops::RangeInclusive;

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

/// Some levels, each with its rating in chess. docs/training.md says how they were measured.
const RATED: [(f64, u32); 8] =
    [(3.0, 610), (4.0, 910), (5.0, 1160), (6.0, 1510), (8.0, 1730), (11.0, 2010), (14.0, 2120), (17.0, 2190)];
/// The ratings at which Motley can play.
pub const RATINGS: RangeInclusive<u32> = RATED[0].1..=RATED[RATED.len() - 1].1;

/// A strength below the full one: a level, or a mixture of two that are neighbours.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Skill(f64);

impl Skill {
    /// That of a level, unless it is [`FULL_SKILL`].
    pub fn level(level: u32) -> Option<Skill> {
        (level < FULL_SKILL).then_some(Skill(level.into()))
    }

    /// That of a player with this rating in chess, or the nearest to it.
    pub fn rated(rating: u32) -> Skill {
        let above = RATED.partition_point(|&(_, own)| own < rating).clamp(1, RATED.len() - 1);
        let [(lower, least), (higher, most)] = [RATED[above - 1], RATED[above]];
        let share = f64::from(rating.clamp(least, most) - least) / f64::from(most - least);
        Skill(lower + share * (higher - lower))
    }

    /// The level of one search. Between two levels, the seed picks the nearer one more often.
    pub(crate) fn draw(self, seed: u64) -> Level {
        Level((self.0 + Xoshiro256PlusPlus::seed_from_u64(!seed).random::<f64>()) as u32)
    }
}

/// The whole level at which one search plays.
#[derive(Clone, Copy)]
pub(crate) struct Level(u32);

impl Level {
    /// The limits, narrowed to what a player of this level sees, and with the several lines that it chooses among.
    pub(crate) fn weaken(self, limits: &Limits) -> Limits {
        let Level(level) = self;
        let (depth, nodes) = (1 + level * 2 / 3, (FEWEST_NODES * GROWTH.powi(level as i32)) as u64);
        Limits {
            depth: Some(limits.depth.map_or(depth, |asked| asked.min(depth))),
            nodes: Some(limits.nodes.map_or(nodes, |asked| asked.min(nodes))),
            lines: limits.lines.max(3 + 24 / (level as usize + 1)),
            ..limits.clone()
        }
    }

    /// Brings the line that looks best to a player of this level to the front.
    pub(crate) fn err(self, lines: &mut [Line], seed: u64) {
        let (error, mut random) =
            (LARGEST_ERROR * DECAY.powi(self.0 as i32), Xoshiro256PlusPlus::seed_from_u64(seed));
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
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rating_between_two_levels_mixes_them_by_its_nearness() {
        assert!(RATED.is_sorted_by(|lower, higher| lower.0 < higher.0 && lower.1 < higher.1));
        let mean_level = |rating: u32| {
            let levels = (0..2000).map(|seed| Skill::rated(rating).draw(seed).0);
            f64::from(levels.sum::<u32>()) / 2000.0
        };
        let [first, second, .., last] = RATED;
        assert_eq!([0, first.1, second.1, 9999].map(mean_level), [first.0, first.0, second.0, last.0]);
        let an_eighth = first.1 + (second.1 - first.1) / 8;
        assert!((mean_level(an_eighth) - (7.0 * first.0 + second.0) / 8.0).abs() < 0.04);
    }
}
