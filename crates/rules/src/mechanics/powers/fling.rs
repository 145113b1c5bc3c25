//! Fling: the two units of different kinds that are furthest apart can go to the squares to which the other steps.

use motley_board::{Bits, Square};

use crate::definition::Fault;
use crate::mechanics::settings::Nothing;
use crate::mechanics::{Mechanic, Traits, Workshop};
use crate::table::Moves;

/// More than the files and ranks between any two squares.
const FARTHEST: usize = 22;

pub(crate) struct Fling<B: Bits> {
    /// For each distance in files plus ranks, and each square, the squares that are at least so far away.
    beyond: Vec<Box<B::Map<B>>>,
}

impl<B: Bits> Fling<B> {
    pub(crate) fn new(_: &Nothing, shop: &mut Workshop<'_, B>) -> Result<Self, Fault> {
        let beyond = |distance: i32| shop.by_offset(|files, ranks| files.abs() + ranks.abs() >= distance);
        Ok(Fling { beyond: (0..=FARTHEST as i32).map(beyond).collect() })
    }
}

impl<B: Bits> Mechanic<B> for Fling<B> {
    fn traits(&self) -> Traits {
        Traits::FREES_PAWNS | Traits::RUNS_KINGS
    }

    fn amend(&self, moves: &mut Moves<'_, '_, B>) {
        let at = moves.at;
        let unlike = |from: Square| at.ours() & !at.board.kind(at.board.unit(from).kind());
        let mut distance = 1;
        for from in at.ours() {
            while (self.beyond[distance + 1][from] & unlike(from)).any() {
                distance += 1;
            }
        }
        for from in at.ours() {
            for antipode in self.beyond[distance][from] & unlike(from) {
                moves.steps[from] |=
                    at.masks().of(at.board.unit(antipode)).pattern.steps(antipode, at.occupied());
            }
        }
    }
}
