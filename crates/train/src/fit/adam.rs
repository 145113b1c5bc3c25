//! Adam (Kingma and Ba): each weight steps by its recent slopes, measured against their usual size.

const MOMENTUM: f32 = 0.9;
const MEMORY: f32 = 0.99;

/// Some weights that always step together.
#[derive(Clone)]
#[repr(C, align(64))]
pub(super) struct Adam<const N: usize> {
    pub(super) weights: [f32; N],
    momentum: [f32; N],
    energy: [f32; N],
    /// What is left of the zeros with which those two began.
    left: [f32; 2],
}

impl<const N: usize> Adam<N> {
    pub(super) fn new(weights: [f32; N]) -> Adam<N> {
        Adam { weights, momentum: [0.0; N], energy: [0.0; N], left: [1.0; 2] }
    }

    /// A steady slope moves a weight by `rate`.
    #[inline(always)]
    pub(super) fn step(&mut self, slopes: &[f32; N], rate: f32) {
        self.left = [self.left[0] * MOMENTUM, self.left[1] * MEMORY].map(flushed);
        let rate = rate * (1.0 - self.left[1]).sqrt() / (1.0 - self.left[0]);
        for (index, slope) in slopes.iter().enumerate() {
            self.momentum[index] = flushed(MOMENTUM * self.momentum[index] + (1.0 - MOMENTUM) * slope);
            self.energy[index] = flushed(MEMORY * self.energy[index] + (1.0 - MEMORY) * slope * slope);
            self.weights[index] -= rate * self.momentum[index] / (self.energy[index].sqrt() + 1e-7);
        }
    }
}

/// Numbers that fade for ever would become subnormal, which is slow.
#[inline(always)]
fn flushed(number: f32) -> f32 {
    if number.abs() < 1e-24 { 0.0 } else { number }
}
