//! A band of neurons in floating point, of either sort: forward to its score, and back to its slopes.

use motley_eval::network::BAND;

/// For the middlegame and for the ending.
pub(super) type Pair = [f32; 2];

/// A number for each neuron of a band.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Band<const N: usize = BAND>(pub(super) [f32; N]);

impl<const N: usize> Band<N> {
    pub(super) const ZERO: Self = Band([0.0; N]);

    /// The terms of a band of neurons, for the middlegame and for the ending.
    pub(super) fn by_phase(terms: &[Pair]) -> [Self; 2] {
        [0, 1].map(|phase| Band(std::array::from_fn(|neuron| terms[neuron][phase])))
    }

    /// The reverse of that.
    pub(super) fn write_terms([middle, end]: &[Self; 2], terms: &mut [Pair]) {
        (0..N).for_each(|neuron| terms[neuron] = [middle.0[neuron], end.0[neuron]]);
    }
}

/// What a band of neurons makes of one state. The way back needs it of the way forward.
#[derive(Clone, Copy)]
pub(super) struct Response<const N: usize = BAND> {
    /// Each neuron's sum, from 0 to 1. Its activity is the square of that.
    sums: Band<N>,
    /// What each activity is worth to the mover, in the state's phase.
    worths: Band<N>,
}

impl<const N: usize> Response<N> {
    pub(super) const ZERO: Self = Response { sums: Band::ZERO, worths: Band::ZERO };

    /// Returns the centipawns that each neuron gives the mover.
    #[inline(always)]
    pub(super) fn forward(&mut self, sums: &Band<N>, [middle, end]: &[Band<N>; 2], phase: f32) -> [f32; N] {
        let mut centipawns = [0.0; N];
        for (neuron, centipawns) in centipawns.iter_mut().enumerate() {
            let sum = sums.0[neuron].clamp(0.0, 1.0);
            let worth = middle.0[neuron] * phase + end.0[neuron] * (1.0 - phase);
            (self.sums.0[neuron], self.worths.0[neuron], *centipawns) = (sum, worth, sum * sum * worth);
        }
        centipawns
    }

    /// Given the slope of the mover's centipawns, adds to the slopes of the worths, and returns those of the sums.
    #[inline(always)]
    pub(super) fn backward(&self, slope: f32, phases: Pair, of_worths: &mut [Band<N>; 2]) -> [f32; N] {
        let (mut activities, mut of_sums) = ([0.0; N], [0.0; N]);
        for (neuron, &sum) in self.sums.0.iter().enumerate() {
            activities[neuron] = sum * sum;
            of_sums[neuron] = if sum < 1.0 { 2.0 * slope * sum * self.worths.0[neuron] } else { 0.0 };
        }
        for (Band(of_worths), share) in of_worths.iter_mut().zip(phases) {
            add_scaled(of_worths, &activities, slope * share);
        }
        of_sums
    }
}

#[inline(always)]
pub(super) fn add_scaled<const N: usize>(sums: &mut [f32; N], row: &[f32; N], factor: f32) {
    for (sum, number) in sums.iter_mut().zip(row) {
        *sum += factor * number;
    }
}
