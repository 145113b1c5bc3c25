//! The calm states of one game's self-play, reduced to what a fit needs.

use std::collections::HashMap;
use std::sync::Arc;

use motley_eval::{Evaluator, Outlook, TermName, Trace, Weights};
use motley_rules::Variant;

use crate::play::{Played, WON};

/// How much of a state's target is the game's result. The rest is what the search thought, which is less noisy.
const RESULT_SHARE: f64 = 0.6;
/// Every game with a number that this divides is kept out of the fit, to show whether the fit is real.
pub(crate) const HELD_OUT: u64 = 10;

pub(crate) struct Sample {
    /// The score of the first guess.
    pub(crate) guess: f32,
    pub(crate) phase: f32,
    pub(crate) counts: Box<[(u16, i16)]>,
    searched: i32,
    half_points: u8,
    /// What the expected result should be.
    pub(crate) target: f32,
    pub(crate) is_held_out: bool,
}

#[derive(Default)]
pub(crate) struct Samples {
    /// The terms that the counts refer to.
    pub(crate) names: Vec<TermName>,
    pub(crate) all: Vec<Sample>,
    pub(crate) outlook: Outlook,
    places: HashMap<String, u16>,
    /// The rules of the last state, which a game may have drawn by lot, and the place of each of their terms.
    tracer: Option<(Variant, Evaluator, Vec<u16>)>,
}

impl Samples {
    pub(crate) fn add(&mut self, variant: &Variant, number: u64, played: &Played) {
        let mut game = variant.start();
        for &(action, score) in &played.actions {
            let is_calm = !action.is_forcing() && !game.node().in_check && !game.node().choosing;
            if let Some(searched) = score.filter(|score| is_calm && score.abs() < WON) {
                let (evaluator, places) = self.tracer(game.variant());
                if let Some(Trace { score, phase, counts }) = evaluator.trace(&*game) {
                    let counts = merged(
                        counts.into_iter().map(|(term, count)| (places[term], count as i16)).collect(),
                    );
                    let (half_points, is_held_out) = (played.half_points, number.is_multiple_of(HELD_OUT));
                    self.all.push(Sample {
                        guess: score as f32,
                        phase,
                        counts,
                        searched,
                        half_points,
                        target: 0.0,
                        is_held_out,
                    });
                }
            }
            game.push(action);
        }
    }

    fn tracer(&mut self, variant: &Variant) -> (&mut Evaluator, &[u16]) {
        self.tracer.take_if(|(known, ..)| !known.is(variant));
        let (_, evaluator, places) = self.tracer.get_or_insert_with(|| {
            let weights = Weights::guessed(variant);
            let place = |name: TermName| {
                *self.places.entry(name.own.clone()).or_insert_with(|| {
                    self.names.push(name);
                    self.names.len() as u16 - 1
                })
            };
            let places = weights.names(variant).into_iter().map(place).collect();
            (variant.clone(), Evaluator::new(Arc::new(weights)), places)
        });
        (evaluator, places)
    }

    /// Finds the outlook under which the search's scores make the results likeliest, and sets the targets by it.
    pub(crate) fn calibrate(&mut self) {
        let some: Vec<&Sample> = self.all.iter().step_by(self.all.len() / 4000 + 1).collect();
        let surprise = |outlook: Outlook| -> f64 {
            let chance = |it: &&Sample| outlook.chances(it.searched.into())[2 - usize::from(it.half_points)];
            some.iter().map(|sample| -(chance(sample) + 1e-3).ln()).sum()
        };
        let scales = (0..12).map(|step| (70.0 * 1.25_f64.powi(step)) as i32);
        let outlooks = scales
            .flat_map(|scale| [0, 1, 2, 3, 5, 7, 10, 14].map(|it| Outlook { margin: scale * it / 5, scale }));
        let best = outlooks.map(|it| (surprise(it), it)).min_by(|one, other| one.0.total_cmp(&other.0));
        self.outlook = best.filter(|_| !some.is_empty()).map(|(_, outlook)| outlook).unwrap_or_default();
        for sample in &mut self.all {
            let (result, thought) =
                (f64::from(sample.half_points) / 2.0, self.outlook.expectation(sample.searched.into()).0);
            sample.target = (RESULT_SHARE * result + (1.0 - RESULT_SHARE) * thought) as f32;
        }
    }
}

/// Each term once, and none that cancels out.
fn merged(mut counts: Vec<(u16, i16)>) -> Box<[(u16, i16)]> {
    counts.sort_unstable();
    let sums =
        counts.chunk_by(|one, next| one.0 == next.0).map(|run| (run[0].0, run.iter().map(|it| it.1).sum()));
    sums.filter(|&(_, count)| count != 0).collect()
}
