//! The dense neurons' part of a [pass](super::pass).

use motley_eval::network::DENSE;
use motley_game::Attacks;

use super::neurons::{Band, Pair, Response, add_scaled};
use crate::packed::Group;

pub(super) struct Layer {
    /// By input. There are none if the game does without these neurons.
    rows: Vec<Band<DENSE>>,
    /// For the middlegame and for the ending.
    output_weights: [Band<DENSE>; 2],
}

/// What the way back needs of the way forward.
pub(super) struct Neurons {
    /// The inputs that are not zero, with their counts.
    active: Vec<(usize, f32)>,
    response: Response<DENSE>,
}

impl Layer {
    /// `terms` start with those of the neurons.
    pub(super) fn new(rows: Vec<Band<DENSE>>, terms: &[Pair]) -> Layer {
        Layer { rows, output_weights: Band::by_phase(terms) }
    }

    pub(super) fn inputs(&self) -> usize {
        self.rows.len()
    }

    /// The centipawns for the mover.
    #[inline(always)]
    pub(super) fn forward(&self, groups: &[Group], phase: f32, neurons: &mut Neurons) -> f32 {
        let mut sums = [0.0; DENSE];
        neurons.list_inputs(if self.rows.is_empty() { &[] } else { groups });
        for &(input, count) in &neurons.active {
            let Band(row) = self.rows[input];
            sums = std::array::from_fn(|neuron| sums[neuron] + count * row[neuron]);
        }
        neurons.response.forward(&Band(sums), &self.output_weights, phase).iter().sum()
    }
}

impl Neurons {
    pub(super) const ZERO: Neurons = Neurons { active: Vec::new(), response: Response::ZERO };

    /// Adds one state's slopes, given that of the mover's centipawns. `of_rows` is empty if the rows are not learned.
    #[inline(always)]
    pub(super) fn backward(
        &self,
        slope: f32,
        phases: Pair,
        of_worths: &mut [Band<DENSE>; 2],
        of_rows: &mut [Band<DENSE>],
    ) {
        let of_sums = self.response.backward(slope, phases, of_worths);
        for &(input, count) in if of_rows.is_empty() { &[][..] } else { &self.active } {
            add_scaled(&mut of_rows[input].0, &of_sums, count);
        }
    }

    #[inline(always)]
    fn list_inputs(&mut self, groups: &[Group]) {
        self.active.resize(groups.len() * Attacks::COUNTS, (0, 0.0));
        let mut length = 0;
        for group in groups {
            for (input, count) in (usize::from(group.number) * Attacks::COUNTS..).zip(group.counts) {
                // A branch here could not be predicted.
                self.active[length] = (input, count.into());
                length += usize::from(count != 0);
            }
        }
        self.active.truncate(length);
    }
}
