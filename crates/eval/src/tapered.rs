//! A value for the middlegame and one for the ending.

use std::ops::{Add, AddAssign, Mul};

/// Centipawns with all the pieces on the board, and with none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tapered {
    pub(crate) middle: i32,
    pub(crate) end: i32,
}

impl Tapered {
    /// The phase of the starting position.
    pub(crate) const FULL_PHASE: i32 = 256;

    pub(crate) const fn new(middle: i32, end: i32) -> Tapered {
        Tapered { middle, end }
    }

    pub(crate) fn rounded(middle: f64, end: f64) -> Tapered {
        Tapered::new(middle.round() as i32, end.round() as i32)
    }

    #[inline]
    pub(crate) fn at(self, phase: i32) -> i32 {
        (self.middle * phase + self.end * (Tapered::FULL_PHASE - phase)) / Tapered::FULL_PHASE
    }
}

impl Add for Tapered {
    type Output = Tapered;

    #[inline]
    fn add(self, other: Tapered) -> Tapered {
        Tapered::new(self.middle + other.middle, self.end + other.end)
    }
}

impl AddAssign for Tapered {
    #[inline]
    fn add_assign(&mut self, other: Tapered) {
        *self = *self + other;
    }
}

impl Mul<i32> for Tapered {
    type Output = Tapered;

    #[inline]
    fn mul(self, factor: i32) -> Tapered {
        Tapered::new(self.middle * factor, self.end * factor)
    }
}
