//! The calm states of one game's self-play, reduced to what a fit needs.

use std::collections::HashMap;
use std::sync::Arc;

use motley_arena::seed;
use motley_eval::network::{INPUTS_PER_PIECE_TYPE, Recipe};
use motley_eval::{Evaluator, TermName, Trace, WdlModel, Weights};
use motley_game::{BySide, Game, PieceType, Variant};
use rand::seq::SliceRandom;

use crate::play::{Played, WON};
use crate::targets::{calibrated, targets};

/// Every game with a number that this divides is kept out of the fit, to show whether the fit is real.
const HELD_OUT: u64 = 20;
/// A game that draws its pieces by lot has no end of piece types. States with later ones are left out.
const MOST_PIECE_TYPES: usize = 256;

/// A [`Trace`] by the first guess, with what it should have scored. Everything is for White.
pub(crate) struct Sample {
    pub(crate) guess: f32,
    pub(crate) phase: f32,
    /// 1 if White is to move, and -1 if Black is.
    pub(crate) mover: f32,
    pub(crate) target: f32,
    pub(crate) counts: Box<[(u16, i16)]>,
    pub(crate) shortages: BySide<Option<(u16, i16)>>,
    pub(crate) inputs: Box<[[u16; 2]]>,
}

#[derive(Default)]
pub(crate) struct Samples {
    /// The terms that the counts refer to.
    pub(crate) names: Vec<TermName>,
    /// The recipes of each piece type that the inputs refer to.
    pub(crate) piece_types: Vec<Vec<Recipe>>,
    /// In a random order.
    pub(crate) fitted: Vec<Sample>,
    pub(crate) unseen: Vec<Sample>,
    pub(crate) wdl_model: WdlModel,
    pub(crate) has_mechanics: bool,
    /// The network sees one board.
    pub(crate) suit_the_network: bool,
    term_places: HashMap<String, u16>,
    piece_type_places: HashMap<String, u16>,
}

/// The rules of some states, which a game may have drawn by lot, and the places of their terms and piece types.
struct Tracer {
    variant: Variant,
    evaluator: Evaluator,
    terms: Vec<u16>,
    piece_types: Vec<u16>,
}

impl Samples {
    pub(crate) fn new(variant: &Variant, games: &[(u64, Played)]) -> Samples {
        let mut samples = Samples {
            wdl_model: calibrated(&games.iter().map(|(_, played)| played).collect::<Vec<_>>()),
            has_mechanics: variant.has_mechanics(),
            suit_the_network: variant.boards() == 1,
            ..Samples::default()
        };
        let mut tracer = samples.tracer(variant);
        for (number, played) in games {
            let mut game = variant.start();
            for (&(action, score), target) in played.actions.iter().zip(targets(played, samples.wdl_model)) {
                let is_calm = !action.is_noisy() && !game.node().in_check && !game.node().choosing;
                if is_calm && score.is_some_and(|score| score.abs() < WON) {
                    if !tracer.variant.is(game.variant()) {
                        if samples.piece_types.len() > MOST_PIECE_TYPES {
                            break;
                        }
                        tracer = samples.tracer(game.variant());
                    }
                    let list = if number.is_multiple_of(HELD_OUT) {
                        &mut samples.unseen
                    } else {
                        &mut samples.fitted
                    };
                    list.push(tracer.sample(&*game, target));
                }
                game.push(action);
            }
        }
        samples.fitted.shuffle(&mut seed::stream(0, "samples", 0));
        samples
    }

    fn tracer(&mut self, variant: &Variant) -> Tracer {
        let weights = Weights::guessed(variant);
        let term = |name: TermName| {
            *self.term_places.entry(name.own.clone()).or_insert_with(|| {
                self.names.push(name);
                self.names.len() as u16 - 1
            })
        };
        let terms = weights.names(variant).into_iter().map(term).collect();
        let piece_types = variant.piece_types().iter().enumerate().map(|(piece_type, info)| {
            *self.piece_type_places.entry(format!("{} {}", info.letter, info.moves)).or_insert_with(|| {
                self.piece_types.push(Recipe::all(variant, PieceType::new(piece_type)));
                self.piece_types.len() as u16 - 1
            })
        });
        Tracer {
            variant: variant.clone(),
            evaluator: Evaluator::new(Arc::new(weights)),
            terms,
            piece_types: piece_types.collect(),
        }
    }
}

impl Tracer {
    fn sample(&mut self, game: &dyn Game, target: f32) -> Sample {
        let Trace { lead, phase, counts, shortages, inputs } = self.evaluator.trace(game);
        let term = |(term, count): (usize, i32)| (self.terms[term], count as i16);
        let input = |input: usize| {
            self.piece_types[input / INPUTS_PER_PIECE_TYPE] * INPUTS_PER_PIECE_TYPE as u16
                + (input % INPUTS_PER_PIECE_TYPE) as u16
        };
        Sample {
            guess: lead as f32,
            phase,
            mover: game.node().side.forward() as f32,
            target,
            counts: merged(counts.into_iter().map(term).collect()),
            shortages: BySide(shortages.0.map(|shortage| shortage.map(term))),
            inputs: inputs.into_iter().map(|views| views.map(input)).collect(),
        }
    }
}

/// Each term once, and none that cancels out.
fn merged(mut counts: Vec<(u16, i16)>) -> Box<[(u16, i16)]> {
    counts.sort_unstable_by_key(|&(term, _)| term);
    counts.dedup_by(|next, kept| {
        kept.1 += if next.0 == kept.0 { next.1 } else { 0 };
        next.0 == kept.0
    });
    counts.retain(|&(_, count)| count != 0);
    counts.as_slice().into()
}
