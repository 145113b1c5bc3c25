//! A few further neurons that see counts instead of squares: what the pieces attack, and what the players have in hand.
//!
//! They learn what the linear terms cannot, such as that a safe check matters only if the king has no flight square. They
//! need far fewer games for that than the neurons that see squares, but are worked out afresh for each state.

use motley_game::{Attacks, Counts, Feature, PieceType, Side, Variant};
use multiversion::multiversion;

use super::band::Band;
use super::file::{Network, ONE};
use super::layer::{mix, phase_step, worths_by_phase};
use super::recipes::Recipe;
use crate::tapered::Tapered;

/// How many dense neurons there are.
pub const DENSE: usize = 32;
/// A neuron is fully active at a sum of two to this power.
const FULL_BITS: u32 = 11;
/// A feature's group tells whether its count reaches each of these.
const THRESHOLDS: [i32; Attacks::COUNTS] = [1, 2, 3, 4, 5, 6, 8, 12, 16, 32, 64, 128];

/// Numbers the groups of counts of one game. Each subject has two: the mover's, and then the opponent's.
#[derive(Clone, Copy, Debug)]
pub struct Groups {
    features: usize,
}

/// What a group of counts is about.
#[derive(Clone, Copy, Debug)]
pub enum Subject {
    /// The right to move. It serves as the neurons' bias.
    Tempo,
    /// See [`Attacks::siege`].
    Siege,
    /// See [`Attacks::ground`].
    Ground,
    /// See [`Attacks::offers`].
    Offers,
    /// One of the game's features, by its index.
    Feature(usize),
    /// The officers of one piece type, by its number.
    Officers(usize),
}

impl Groups {
    /// Those of a game.
    pub fn new(variant: &Variant) -> Groups {
        Groups { features: variant.features().len() }
    }

    /// The number of one group.
    #[inline(always)]
    pub fn number(self, subject: Subject, is_opponents: bool) -> usize {
        let pair = match subject {
            Subject::Tempo => 0,
            Subject::Siege => 1,
            Subject::Ground => 2,
            Subject::Offers => 3,
            Subject::Feature(index) => 4 + index,
            Subject::Officers(number) => 4 + self.features + number,
        };
        2 * pair + usize::from(is_opponents)
    }

    /// How many counts all groups have together, in a game with so many piece types.
    pub fn inputs(self, piece_types: usize) -> usize {
        self.number(Subject::Officers(piece_types), false) * Attacks::COUNTS
    }

    /// Calls `found` with the number and the counts of each group that a state has.
    #[inline(always)]
    pub fn each(
        self,
        (mover, attacks, features): (Side, &Attacks, &[Feature]),
        number_of: impl Fn(PieceType) -> usize,
        mut found: impl FnMut(usize, &Counts),
    ) {
        found(self.number(Subject::Tempo, false), &reached(1));
        for side in Side::BOTH {
            found(self.number(Subject::Siege, side != mover), &attacks.siege[side]);
            found(self.number(Subject::Ground, side != mover), &attacks.ground[side]);
            if let Some(offers) = &attacks.offers {
                found(self.number(Subject::Offers, side != mover), &offers[side]);
            }
        }
        for &Feature { index, side, count } in features {
            found(self.number(Subject::Feature(index), side != mover), &reached(count));
        }
        for (piece, counts) in &attacks.officers {
            found(
                self.number(Subject::Officers(number_of(piece.piece_type())), piece.side() != mover),
                counts,
            );
        }
    }
}

/// Which of the thresholds a count reaches.
#[inline(always)]
fn reached(count: i32) -> Counts {
    let mut counts = Counts::default();
    counts.iter_mut().zip(THRESHOLDS).for_each(|(reached, threshold)| *reached = (count >= threshold).into());
    counts
}

/// The dense neurons as one game plays by them, in integers.
pub(crate) struct Dense {
    groups: Groups,
    /// By group and count.
    rows: Vec<[Band<DENSE>; Attacks::COUNTS]>,
    /// The centipawns of each neuron, for each step of the phase.
    output_weights: Vec<Band<DENSE>>,
}

impl Dense {
    pub(crate) fn new(network: &Network, variant: &Variant, output_weights: &[Tapered]) -> Dense {
        let (groups, piece_types) = (Groups::new(variant), variant.piece_types().len());
        let of_pieces =
            (0..piece_types).flat_map(|it| Recipe::of_officers(groups, variant, PieceType::new(it), it));
        let recipes = of_pieces.chain(Recipe::of_other_counts(groups, variant));
        let rows = mix(recipes, network.dense_blocks(), 1, groups.inputs(piece_types));
        let rounded = |row: [f32; DENSE]| {
            Band(row.map(|sum| (sum * f32::from(1_i16 << FULL_BITS) / ONE).round() as i16))
        };
        Dense {
            groups,
            rows: rows.as_chunks().0.iter().map(|group| group.map(rounded)).collect(),
            output_weights: worths_by_phase(output_weights).map(Band).collect(),
        }
    }

    /// The centipawns for `mover`.
    #[inline(always)]
    pub(crate) fn score(&self, mover: Side, attacks: &Attacks, features: &[Feature], phase: i32) -> i32 {
        weigh(self, (mover, attacks, features), &self.output_weights[phase_step(phase)])
    }
}

#[multiversion(targets("x86_64+avx512f+avx512bw", "x86_64+avx2"))]
fn weigh(dense: &Dense, state: (Side, &Attacks, &[Feature]), worths: &Band<DENSE>) -> i32 {
    let mut sums = Band::ZERO;
    dense.groups.each(
        state,
        PieceType::index,
        #[inline(always)]
        |group, counts| {
            // Each group has a sum of its own, so that the CPU can work on several at once.
            let mut of_group = Band::ZERO;
            for (&count, row) in counts.iter().zip(&dense.rows[group]) {
                of_group.add(row, count as i16);
            }
            sums.add(&of_group, 1);
        },
    );
    let activity = |sum: i16| i32::from(sum.clamp(0, 1 << FULL_BITS)).pow(2) >> FULL_BITS;
    sums.0.into_iter().zip(worths.0).map(|(sum, worth)| activity(sum) * i32::from(worth)).sum::<i32>()
        >> FULL_BITS
}

#[cfg(test)]
mod tests {
    use std::hint::black_box;

    use motley_catalogue::Catalogue;
    use motley_game::Forces;

    use super::*;
    use crate::Model;

    /// One neuron at a time, in wide integers, and hidden from the vectoriser.
    fn scalar_score(dense: &Dense, state: (Side, &Attacks, &[Feature]), worths: &[Tapered]) -> i64 {
        let worth_of = |neuron: usize| {
            let mut sum = 0;
            dense.groups.each(state, PieceType::index, |group, counts| {
                for (&count, row) in counts.iter().zip(&dense.rows[group]) {
                    sum += i64::from(count) * i64::from(black_box(row.0[neuron]));
                }
            });
            sum.clamp(0, 2048).pow(2) / 2048 * i64::from(worths[neuron].end())
        };
        (0..DENSE).map(worth_of).sum::<i64>().div_euclid(2048)
    }

    #[test]
    fn the_vectors_give_the_numbers_of_their_scalar_twin() {
        for name in ["cwda-nutters-clobberers", "crazyhouse", "xiangqi", "shogi", "alice"] {
            let variant = Catalogue::built_in().variant(name).unwrap();
            let worths: Vec<_> = (0..DENSE as i32).map(|it| Tapered::new(0, it * 177 % 900 - 450)).collect();
            let dense = Dense::new(&Model::embedded(name).unwrap().network.unwrap(), &variant, &worths);
            let (mut game, mut attacks, mut scores) = (variant.start(), Attacks::default(), Vec::new());
            for turn in 0..100 {
                let (mover, actions, mut features) = (game.node().side, game.actions(), Vec::new());
                game.features(&mut features);
                game.survey(&Forces::default(), &mut attacks);
                let score = dense.score(mover, &attacks, &features, 0);
                let twin = scalar_score(&dense, (mover, &attacks, &features), &worths);
                assert_eq!(i64::from(score), twin, "{}", game.text());
                scores.push(score);
                let Some(&action) = actions.get(turn * 7 % actions.len().max(1)) else { break };
                game.push(action);
            }
            assert!(scores.iter().any(|&score| score != scores[0]), "{name}");
        }
    }
}
