//! Scores. Inside the search they are integers: centipawns, or a win or loss so many turns from the root.

use motley_eval::WdlModel;

/// Above every score.
pub(crate) const INFINITE: i32 = 32_000;
/// A win at the root. A later win scores one less for each turn.
pub(crate) const WIN: i32 = 31_000;
/// The greatest score that is not a certain win.
pub(crate) const LARGEST: i32 = 12_000;

/// Whether a score is a certain win or loss.
#[inline]
pub(crate) const fn is_decisive(score: i32) -> bool {
    score.abs() > LARGEST
}

/// The expected result in a game with this model, from 0 for a loss to 1 for a win.
pub(crate) fn to_probability(wdl_model: WdlModel, score: i32) -> f64 {
    if is_decisive(score) { f64::from(score > 0) } else { wdl_model.expectation(score.into()).0 }
}

/// The inverse of [`to_probability`], before rounding. It is never decisive.
pub(crate) fn from_probability(wdl_model: WdlModel, probability: f64) -> f64 {
    wdl_model.centipawns(probability.clamp(0.0, 1.0)).clamp(f64::from(-LARGEST), f64::from(LARGEST))
}

/// What a state is worth to the player who acts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// An estimate, in hundredths of a pawn.
    Centipawns(i32),
    /// A forced win in so many of the player's own turns, or if it is not positive, a forced loss after so many.
    Mate(i32),
}

/// As people write it: `+0.35`, `#3`, `#-2`.
impl std::fmt::Display for Score {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.pad(&match *self {
            Score::Centipawns(centipawns) => format!("{:+.2}", f64::from(centipawns) / 100.0),
            Score::Mate(turns) => format!("#{turns}"),
        })
    }
}

impl Score {
    /// Turns the score of the player of `side` into White's, or White's into that player's.
    pub fn for_white(self, side: motley_game::Side) -> Score {
        match self {
            Score::Centipawns(centipawns) => Score::Centipawns(centipawns.saturating_mul(side.forward())),
            Score::Mate(turns) => Score::Mate(turns.saturating_mul(side.forward())),
        }
    }

    pub(crate) fn new(score: i32) -> Score {
        let turns = WIN - score.abs();
        match score {
            _ if !is_decisive(score) => Score::Centipawns(score),
            1.. => Score::Mate(((turns + 1) / 2).max(1)),
            _ => Score::Mate(-(turns / 2)),
        }
    }
}
