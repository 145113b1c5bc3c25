//! The dense neurons' part of a [pass](super::pass).

use motley_eval::network::DENSE;
use motley_game::Attacks;

use super::pass::{Band, Pair, add_scaled};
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
    /// Each neuron's sum, from 0 to 1, and what its square is worth to the mover.
    sums: [f32; DENSE],
    worths: [f32; DENSE],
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
        let ([Band(middle), Band(end)], mut sums) = (&self.output_weights, [0.0; DENSE]);
        neurons.list_inputs(if self.rows.is_empty() { &[] } else { groups });
        for &(input, count) in &neurons.active {
            let Band(row) = self.rows[input];
            sums = std::array::from_fn(|neuron| sums[neuron] + count * row[neuron]);
        }
        neurons.sums = sums.map(|sum| sum.clamp(0.0, 1.0));
        neurons.worths = std::array::from_fn(|neuron| middle[neuron] * phase + end[neuron] * (1.0 - phase));
        neurons.sums.iter().zip(neurons.worths).map(|(sum, worth)| sum * sum * worth).sum()
    }
}

impl Neurons {
    pub(super) const ZERO: Neurons = Neurons { active: Vec::new(), sums: [0.0; DENSE], worths: [0.0; DENSE] };

    /// Adds one state's slopes, given that of the mover's centipawns. `of_rows` is empty if the rows are not learned.
    #[inline(always)]
    pub(super) fn backward(
        &self,
        slope: f32,
        phases: Pair,
        of_worths: &mut [Band<DENSE>; 2],
        of_rows: &mut [Band<DENSE>],
    ) {
        let (mut activities, mut of_sums) = ([0.0; DENSE], [0.0; DENSE]);
        for (neuron, &sum) in self.sums.iter().enumerate() {
            activities[neuron] = sum * sum;
            of_sums[neuron] = if sum < 1.0 { 2.0 * slope * sum * self.worths[neuron] } else { 0.0 };
        }
        for (Band(of_worths), share) in of_worths.iter_mut().zip(phases) {
            add_scaled(of_worths, &activities, slope * share);
        }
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
