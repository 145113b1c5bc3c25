//! The evaluation in floating point: forward to a score, and back to the slope of its error for each weight.

use motley_eval::network::NEURONS;
use motley_eval::{FIRST_NEURON, WdlModel};
use motley_game::Side;
use multiversion::multiversion;

use crate::samples::Sample;

/// For the middlegame and for the ending.
pub(super) type Pair = [f32; 2];
pub(super) type Row = [f32; NEURONS];

/// Sums are added in so many lanes, in the same order on every CPU.
const LANES: usize = 16;

/// The slopes of half the squared error of a batch.
pub(super) struct Slopes {
    pub(super) samples: usize,
    pub(super) terms: Vec<Pair>,
    pub(super) rows: Vec<Row>,
}

/// One game's weights as they are now.
pub(super) struct Pass {
    wdl_model: WdlModel,
    terms: Vec<Pair>,
    /// By input. There are none without a network.
    rows: Vec<Row>,
    /// The terms of the neurons again, by view and by phase.
    output_weights: [[Row; 2]; 2],
}

/// What the way back needs of the way forward.
struct Forward {
    /// By view, from 0 to 1.
    accumulator: [Row; 2],
    /// What the square of each is worth to White in this phase.
    output_weights: [Row; 2],
    lead: f32,
    /// The term that scales the lead, and the factor.
    shortage: Option<usize>,
    factor: f32,
}

impl Pass {
    pub(super) fn new(wdl_model: WdlModel, terms: Vec<Pair>, rows: Vec<Row>) -> Pass {
        let output_weights = [0, NEURONS].map(|view| {
            [0, 1].map(|phase| std::array::from_fn(|neuron| terms[FIRST_NEURON + view + neuron][phase]))
        });
        Pass { wdl_model, terms, rows, output_weights }
    }

    #[inline(always)]
    fn forward(&self, sample: &Sample) -> Forward {
        let (mut sum, mut lanes) = ([0.0; 2], [0.0; LANES]);
        for &(term, count) in &sample.counts {
            add_scaled(&mut sum, &self.terms[usize::from(term)], count.into());
        }
        let (mut accumulator, mut output_weights) = ([[0.0; NEURONS]; 2], [[0.0; NEURONS]; 2]);
        for view in 0..self.views() {
            let mut sums = [0.0; NEURONS];
            for inputs in &sample.inputs {
                add_scaled(&mut sums, &self.rows[usize::from(inputs[view])], 1.0);
            }
            add_scaled(&mut output_weights[view], &self.output_weights[view][0], sample.mover * sample.phase);
            add_scaled(
                &mut output_weights[view],
                &self.output_weights[view][1],
                sample.mover * (1.0 - sample.phase),
            );
            for neuron in 0..NEURONS {
                accumulator[view][neuron] = sums[neuron].clamp(0.0, 1.0);
                sums[neuron] =
                    accumulator[view][neuron] * accumulator[view][neuron] * output_weights[view][neuron];
            }
            for products in sums.as_chunks().0 {
                add_scaled(&mut lanes, products, 1.0);
            }
        }
        let lead =
            sample.guess + sum[0] * sample.phase + sum[1] * (1.0 - sample.phase) + lanes.iter().sum::<f32>();
        let shortage = sample.shortages[if lead > 0.0 { Side::White } else { Side::Black }];
        let percent =
            shortage.map_or(0.0, |(term, guess)| f32::from(guess) + self.terms[usize::from(term)][1]);
        let shortage = shortage.map(|(term, _)| usize::from(term));
        Forward { accumulator, output_weights, lead, shortage, factor: (1.0 + percent / 100.0).max(0.02) }
    }

    #[inline(always)]
    fn views(&self) -> usize {
        if self.rows.is_empty() { 0 } else { 2 }
    }

    pub(super) fn squared_error(&self, samples: &[Sample]) -> f64 {
        let error = |sample: &Sample| {
            let Forward { lead, factor, .. } = self.forward(sample);
            self.wdl_model.expectation((lead * factor).into()).0 - f64::from(sample.target)
        };
        samples.iter().map(|sample| error(sample).powi(2)).sum()
    }

    pub(super) fn slopes(&self, batch: &[Sample], of_rows: bool) -> Slopes {
        let rows = vec![[0.0; NEURONS]; if of_rows { self.rows.len() } else { 0 }];
        let mut slopes = Slopes { samples: batch.len(), terms: vec![[0.0; 2]; self.terms.len()], rows };
        backward(self, batch, &mut slopes);
        slopes
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn backward(pass: &Pass, batch: &[Sample], slopes: &mut Slopes) {
    let mut of_worths = [[[0.0; NEURONS]; 2]; 2];
    for sample in batch {
        let Forward { accumulator, output_weights, lead, shortage, factor } = pass.forward(sample);
        let (expected, steepness) = pass.wdl_model.expectation((lead * factor).into());
        let of_score = (expected as f32 - sample.target) * steepness.max(1e-9) as f32;
        let (of_lead, phases) = (of_score * factor, [sample.phase, 1.0 - sample.phase]);
        if let Some(term) = shortage {
            slopes.terms[term][1] += of_score * lead / 100.0;
        }
        for &(term, count) in &sample.counts {
            add_scaled(&mut slopes.terms[usize::from(term)], &phases, of_lead * f32::from(count));
        }
        for view in 0..pass.views() {
            let (mut activities, mut of_sums) = ([0.0; NEURONS], [0.0; NEURONS]);
            for (neuron, &sum_in) in accumulator[view].iter().enumerate() {
                activities[neuron] = sum_in * sum_in;
                of_sums[neuron] =
                    if sum_in < 1.0 { 2.0 * of_lead * sum_in * output_weights[view][neuron] } else { 0.0 };
            }
            for (of_worths, share) in of_worths[view].iter_mut().zip(phases) {
                add_scaled(of_worths, &activities, of_lead * sample.mover * share);
            }
            for inputs in if slopes.rows.is_empty() { &[][..] } else { &sample.inputs } {
                add_scaled(&mut slopes.rows[usize::from(inputs[view])], &of_sums, 1.0);
            }
        }
    }
    for (neuron, slope) in slopes.terms[FIRST_NEURON..][..2 * NEURONS].iter_mut().enumerate() {
        *slope = [0, 1].map(|phase| of_worths[neuron / NEURONS][phase][neuron % NEURONS]);
    }
}

#[inline(always)]
pub(super) fn add_scaled<const N: usize>(sums: &mut [f32; N], row: &[f32; N], factor: f32) {
    for (sum, number) in sums.iter_mut().zip(row) {
        *sum += factor * number;
    }
}

#[cfg(test)]
mod tests {
    use motley_arena::seed;
    use motley_game::BySide;
    use rand::RngExt;

    use super::*;

    type Nudge<'a> = dyn Fn(&mut [Pair], &mut [Row], f32) + 'a;

    /// The expected slopes come from nudging each weight, and so owe nothing to the way back.
    #[test]
    fn the_slopes_are_those_of_the_error() {
        let (mut random, shortage) = (seed::stream(1, "slopes", 0), (FIRST_NEURON + 2 * NEURONS) as u16);
        let terms: Vec<Pair> =
            (0..=shortage).map(|_| [0; 2].map(|_| random.random_range(-9.0..9.0))).collect();
        let rows: Vec<Row> = (0..3).map(|_| [0; NEURONS].map(|_| random.random_range(-0.3..0.7))).collect();
        let sample = |mover: f32, target: f32| Sample {
            guess: 150.0,
            phase: 0.3,
            mover,
            target,
            counts: [(0, 2), (1, -3)].into(),
            shortages: BySide([Some((shortage, -40)), None]),
            inputs: [[0, 1], [2, 0]].into(),
        };
        let batch = [sample(1.0, 0.1), sample(-1.0, 0.2)];
        let slopes = Pass::new(WdlModel::default(), terms.clone(), rows.clone()).slopes(&batch, true);
        let assert_slope = |slope: f32, step: f32, nudge: &Nudge<'_>| {
            let [above, below] = [step, -step].map(|by| {
                let (mut terms, mut rows) = (terms.clone(), rows.clone());
                nudge(&mut terms, &mut rows, by);
                Pass::new(WdlModel::default(), terms, rows).squared_error(&batch) / 2.0
            });
            let expected = (above - below) / f64::from(2.0 * step);
            assert!(
                (f64::from(slope) - expected).abs() <= 0.03 * expected.abs() + 1e-6,
                "{slope} {expected}"
            );
            expected.abs() > 1e-5
        };
        let mut telling = 0;
        for (term, phase) in (0..terms.len()).flat_map(|term| [(term, 0), (term, 1)]) {
            telling += u32::from(assert_slope(slopes.terms[term][phase], 1.0, &|terms, _, by| {
                terms[term][phase] += by
            }));
        }
        for (row, neuron) in (0..rows.len()).flat_map(|row| (0..NEURONS).step_by(9).map(move |it| (row, it)))
        {
            telling += u32::from(assert_slope(slopes.rows[row][neuron], 0.003, &|_, rows, by| {
                rows[row][neuron] += by
            }));
        }
        assert!(telling > 50, "{telling}");
    }
}
