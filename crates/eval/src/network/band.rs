//! The vector in which neurons are summed.

use super::file::BAND;

/// A number for each of so many neurons. Sums wrap, so the order in which rows are added never matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub(super) struct Band<const N: usize = BAND>(pub(super) [i16; N]);

impl<const N: usize> Band<N> {
    pub(super) const ZERO: Self = Band([0; N]);

    #[inline(always)]
    pub(super) fn add(&mut self, other: &Self, factor: i16) {
        for (sum, weight) in self.0.iter_mut().zip(&other.0) {
            *sum = sum.wrapping_add(weight.wrapping_mul(factor));
        }
    }
}
