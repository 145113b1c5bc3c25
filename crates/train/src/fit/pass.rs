//! The evaluation in floating point: forward to a score, and back to the slope of its error for each weight.

use motley_eval::network::{BAND, BIAS, DENSE, MOST_BANDS};
use motley_game::Side;
use multiversion::multiversion;

use super::dense;
use super::neurons::{Band, Pair, Response, add_scaled};
use crate::packed::{ABSENT, Count, Group, Sample};
use crate::samples::Samples;

/// A number for each input and neuron. A sort of neuron that a game does without has none.
#[derive(Clone, Default)]
pub(super) struct Rows {
    /// By input and band.
    pub(super) sparse: Vec<Band>,
    pub(super) dense: Vec<Band<DENSE>>,
}

/// Sums are added in so many lanes, in the same order on every CPU.
const LANES: usize = 16;
/// So many sums fit into the vector registers.
const PART: usize = 64;

/// The slopes of half the squared error of a batch.
pub(super) struct Slopes {
    pub(super) samples: usize,
    pub(super) terms: Vec<Pair>,
    pub(super) rows: Rows,
}

/// One game's weights as they are now.
pub(super) struct Pass<'a> {
    game: &'a Samples,
    terms: Vec<Pair>,
    /// What the terms of each place come to, for White.
    places: Vec<Pair>,
    /// There are none without a network.
    bands: usize,
    /// By input and band.
    rows: Vec<Band>,
    /// The terms of the neurons again: for the mover's bands and then the opponent's, in each phase.
    output_weights: Vec<[Band; 2]>,
    dense: dense::Layer,
    /// Where the terms of the dense neurons start.
    first_dense_term: usize,
}

/// What the way back needs of the way forward.
struct Forward {
    /// For the mover's view and for the opponent's, where the rows of the active inputs start.
    active: [Vec<usize>; 2],
    /// By view and band.
    responses: [Response; 2 * MOST_BANDS],
    dense: dense::Neurons,
    lead: f32,
    /// The term that scales the lead, and the factor.
    shortage: Option<usize>,
    factor: f32,
}

impl Forward {
    fn new() -> Forward {
        Forward {
            active: [Vec::new(), Vec::new()],
            responses: [Response::ZERO; 2 * MOST_BANDS],
            dense: dense::Neurons::ZERO,
            lead: 0.0,
            shortage: None,
            factor: 1.0,
        }
    }
}

impl<'a> Pass<'a> {
    pub(super) fn new(game: &'a Samples, terms: Vec<Pair>, bands: usize, rows: Rows) -> Pass<'a> {
        let (Rows { sparse: rows, dense }, first_dense_term) = (rows, 2 * bands * BAND);
        let (bands, dense) =
            (if rows.is_empty() { 0 } else { bands }, dense::Layer::new(dense, &terms[first_dense_term..]));
        let output_weights = terms.chunks(BAND).take(2 * bands).map(Band::by_phase);
        let places = game.places.iter().map(|place| {
            let (mut sum, sign) = ([0.0; 2], place.owner.forward() as f32);
            place.terms.iter().for_each(|&term| add_scaled(&mut sum, &terms[usize::from(term)], sign));
            sum
        });
        Pass {
            game,
            places: places.collect(),
            output_weights: output_weights.collect(),
            terms,
            bands,
            rows,
            dense,
            first_dense_term,
        }
    }

    #[inline(always)]
    fn list_inputs(&self, sample: &Sample<'_>, active: &mut [Vec<usize>; 2]) {
        let Some(inputs) = self.game.inputs.as_ref().filter(|_| self.bands > 0) else { return };
        for (view, viewer) in [sample.head.mover(), !sample.head.mover()].into_iter().enumerate() {
            let (perspective, active) =
                (inputs.perspective(viewer, sample.head.king(viewer)), &mut active[view]);
            active.clear();
            active.push(BIAS);
            for place in sample.places.iter().map(|&place| &self.game.places[usize::from(place)]) {
                let (cell, around) =
                    inputs.of_piece(perspective, place.piece_type, place.owner, place.square);
                // A branch here could not be predicted.
                active.extend([cell, around.unwrap_or(0)]);
                active.truncate(active.len() - usize::from(around.is_none()));
            }
            active.extend(sample.features.iter().map(|views| usize::from(views[view])));
            active.iter_mut().for_each(|input| *input *= self.bands);
        }
    }

    #[inline(always)]
    fn forward(&self, sample: &Sample<'_>, forward: &mut Forward) {
        let (head, mut sum, mut lanes) = (sample.head, [0.0; 2], [0.0; LANES]);
        let (phase, mover) = (head.phase.get(), f32::from(head.mover));
        for &place in sample.places {
            add_scaled(&mut sum, &self.places[usize::from(place)], 1.0);
        }
        for &Count { term, times } in sample.counts {
            add_scaled(&mut sum, &self.terms[usize::from(term)], times.into());
        }
        self.list_inputs(sample, &mut forward.active);
        for (index, worths) in self.output_weights.iter().enumerate() {
            let view = usize::from(index >= self.bands);
            let sums = total(&self.rows[index - view * self.bands..], &forward.active[view]);
            for centipawns in forward.responses[index].forward(&sums, worths, phase).as_chunks().0 {
                add_scaled(&mut lanes, centipawns, mover);
            }
        }
        lanes[0] += mover * self.dense.forward(sample.groups, phase, &mut forward.dense);
        forward.lead =
            f32::from(head.guess) + sum[0] * phase + sum[1] * (1.0 - phase) + lanes.iter().sum::<f32>();
        let shortage = head.shortages[if forward.lead > 0.0 { Side::White } else { Side::Black } as usize];
        forward.shortage = (shortage.term != ABSENT).then_some(shortage.term.into());
        let percent = forward.shortage.map_or(0.0, |term| f32::from(shortage.times) + self.terms[term][1]);
        forward.factor = (1.0 + percent / 100.0).max(0.02);
    }

    pub(super) fn squared_error(&self, batch: &[u16]) -> f64 {
        let mut forward = Forward::new();
        let error = |sample: Sample<'_>| {
            self::forward(self, &sample, &mut forward);
            let expected = self.game.wdl_model.expectation((forward.lead * forward.factor).into()).0;
            (expected - f64::from(sample.head.target.get())).powi(2)
        };
        Sample::unpack(batch).map(error).sum()
    }

    /// For each piece type, how much more than the first guess the loss of such a piece costs on average in some
    /// states, if they have one.
    pub(super) fn surpluses(&self, batch: &[u16]) -> Vec<Option<f32>> {
        let (mut forward, mut sums) = (Forward::new(), vec![(0.0, 0); self.game.piece_types.len()]);
        let mut lead = |sample: Sample<'_>| {
            self::forward(self, &sample, &mut forward);
            forward.lead
        };
        for sample in Sample::unpack(batch) {
            let whole = lead(sample);
            for (index, &place) in sample.places.iter().enumerate() {
                let others = [&sample.places[..index], &sample.places[index + 1..]].concat();
                let place = &self.game.places[usize::from(place)];
                let (subject, is_opponents) =
                    (self.game.piece_types[place.piece_type].subject, place.owner != sample.head.mover());
                let number = self.game.groups.map(|groups| groups.number(subject, is_opponents) as u16);
                let fewer = |&group: &Group| {
                    if Some(group.number) == number { group.less_one_piece() } else { group }
                };
                let groups: Vec<Group> = sample.groups.iter().map(fewer).collect();
                let loss = (whole - lead(Sample { places: &others, groups: &groups, ..sample }))
                    * place.owner.forward() as f32;
                let (sum, count) = &mut sums[place.piece_type];
                (*sum, *count) = (*sum + loss, *count + 1);
            }
        }
        sums.into_iter().map(|(sum, count)| (count > 0).then(|| sum / count as f32)).collect()
    }

    pub(super) fn slopes(&self, batch: &[u16], of_rows: bool) -> Slopes {
        let zeros = || Rows {
            sparse: vec![Band::ZERO; self.rows.len()],
            dense: vec![Band::ZERO; self.dense.inputs()],
        };
        let rows = of_rows.then(zeros).unwrap_or_default();
        let mut slopes = Slopes { samples: 0, terms: vec![[0.0; 2]; self.terms.len()], rows };
        let mut of_places = vec![[0.0; 2]; self.places.len()];
        let mut of_worths = vec![[Band::ZERO; 2]; self.output_weights.len()];
        let mut of_dense_worths = [Band::ZERO; 2];
        backward(self, batch, &mut slopes, &mut of_places, &mut of_worths, &mut of_dense_worths);
        for (place, slope) in self.game.places.iter().zip(&of_places) {
            let sign = place.owner.forward() as f32;
            place
                .terms
                .iter()
                .for_each(|&term| add_scaled(&mut slopes.terms[usize::from(term)], slope, sign));
        }
        for (terms, of_worths) in slopes.terms.chunks_mut(BAND).zip(&of_worths) {
            Band::write_terms(of_worths, terms);
        }
        Band::write_terms(&of_dense_worths, &mut slopes.terms[self.first_dense_term..]);
        slopes
    }
}

/// The sum of some rows. It is taken in parts that are small enough to stay in the CPU's registers.
#[inline(always)]
fn total(rows: &[Band], indices: &[usize]) -> Band {
    let mut total = Band::ZERO;
    for (part, total) in total.0.as_chunks_mut::<PART>().0.iter_mut().enumerate() {
        let mut sums = [0.0; PART];
        for &index in indices {
            let row = rows[index].0.as_chunks::<PART>().0[part];
            sums = std::array::from_fn(|neuron| sums[neuron] + row[neuron]);
        }
        *total = sums;
    }
    total
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn forward(pass: &Pass<'_>, sample: &Sample<'_>, forward: &mut Forward) {
    pass.forward(sample, forward);
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn backward(
    pass: &Pass<'_>,
    batch: &[u16],
    slopes: &mut Slopes,
    of_places: &mut [Pair],
    of_worths: &mut [[Band; 2]],
    of_dense_worths: &mut [Band<DENSE>; 2],
) {
    let mut forward = Forward::new();
    for sample in Sample::unpack(batch) {
        pass.forward(&sample, &mut forward);
        let (Forward { active, responses, dense, lead, shortage, factor }, head) = (&forward, sample.head);
        let (expected, steepness) = pass.game.wdl_model.expectation((lead * factor).into());
        let of_score = (expected as f32 - head.target.get()) * steepness.max(1e-9) as f32;
        let (of_lead, phases) = (of_score * factor, [head.phase.get(), 1.0 - head.phase.get()]);
        slopes.samples += 1;
        if let Some(term) = *shortage {
            slopes.terms[term][1] += of_score * lead / 100.0;
        }
        for &place in sample.places {
            add_scaled(&mut of_places[usize::from(place)], &phases, of_lead);
        }
        for &Count { term, times } in sample.counts {
            add_scaled(&mut slopes.terms[usize::from(term)], &phases, of_lead * f32::from(times));
        }
        let of_movers_lead = of_lead * f32::from(head.mover);
        dense.backward(of_movers_lead, phases, of_dense_worths, &mut slopes.rows.dense);
        for (index, (response, of_worths)) in responses.iter().zip(&mut *of_worths).enumerate() {
            let of_sums = response.backward(of_movers_lead, phases, of_worths);
            let view = usize::from(index >= pass.bands);
            for &first in if slopes.rows.sparse.is_empty() { &[][..] } else { &active[view] } {
                add_scaled(&mut slopes.rows.sparse[first + index - view * pass.bands].0, &of_sums, 1.0);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use motley_arena::seed;
    use motley_catalogue::Catalogue;
    use motley_eval::WdlModel;
    use motley_eval::network::Layout;
    use rand::RngExt;

    use super::*;
    use crate::play::Players;
    use crate::samples::Shape;
    use crate::spool::Spool;

    type Nudge<'a> = dyn Fn(&mut [Pair], &mut Rows, f32) + 'a;

    /// The expected slopes come from nudging each weight, and so owe nothing to the way back.
    #[test]
    fn the_slopes_are_those_of_the_error() {
        for name in ["gardner", "minishogi"] {
            let (variant, spool) = (Catalogue::built_in().variant(name).unwrap(), Spool::new().unwrap());
            let shape = Shape { layout: Layout::native(&variant), bands: 2, counts_attacks: true };
            let mut game = Samples::new(&variant, WdlModel::default(), shape);
            let mut players = Players::new([None; 2]).unwrap();
            let play =
                |number| (number, players.play(&variant, Side::White, 50, seed::stream(1, name, number)));
            game.add(&(1..=12).map(play).collect::<Vec<_>>(), &spool).unwrap();
            let batch: Vec<u16> = spool.get(game.fitted.tickets[0]).unwrap();
            check_slopes(&game, &batch);
        }
    }

    fn check_slopes(game: &Samples, batch: &[u16]) {
        let (mut random, inputs) = (seed::stream(1, "slopes", 0), game.inputs.as_ref().unwrap());
        let terms: Vec<Pair> =
            game.names.iter().map(|_| [0; 2].map(|_| random.random_range(-30.0..30.0))).collect();
        let sparse: Vec<Band> = (0..2 * inputs.count(game.piece_types.len()))
            .map(|_| Band([0; BAND].map(|_| random.random_range(-0.1..0.13))))
            .collect();
        let dense: Vec<Band<DENSE>> = (0..game.groups.unwrap().inputs(game.piece_types.len()))
            .map(|_| Band([0; DENSE].map(|_| random.random_range(-0.02..0.03))))
            .collect();
        let rows = Rows { sparse, dense };
        let slopes = Pass::new(game, terms.clone(), 2, rows.clone()).slopes(batch, true);
        let assert_slope = |slope: f32, step: f32, nudge: &Nudge<'_>| {
            let [above, below] = [step, -step].map(|by| {
                let (mut terms, mut rows) = (terms.clone(), rows.clone());
                nudge(&mut terms, &mut rows, by);
                Pass::new(game, terms, 2, rows).squared_error(batch) / 2.0
            });
            let expected = (above - below) / f64::from(2.0 * step);
            let leeway = 0.03 * expected.abs() + 5e-7 / f64::from(step);
            assert!((f64::from(slope) - expected).abs() <= leeway, "{slope} {expected}");
            usize::from(expected.abs() > 5.0 * leeway)
        };
        let of_term = |term: usize| {
            assert_slope(slopes.terms[term][term % 2], 0.5, &|terms, _, by| terms[term][term % 2] += by)
        };
        let of_row = |row: usize| {
            assert_slope(slopes.rows.sparse[row].0[row % BAND], 0.003, &|_, rows, by| {
                rows.sparse[row].0[row % BAND] += by
            })
        };
        let of_dense_row = |row: usize| {
            let nudge = |_: &mut [Pair], rows: &mut Rows, by: f32| rows.dense[row].0[row % DENSE] += by;
            assert_slope(slopes.rows.dense[row].0[row % DENSE], 0.003, &nudge)
        };
        let telling: [usize; 3] = [
            (0..terms.len()).step_by(3).map(of_term).sum(),
            (0..rows.sparse.len()).step_by(7).map(of_row).sum(),
            (0..rows.dense.len()).step_by(3).map(of_dense_row).sum(),
        ];
        assert!(telling[0] > 20 && telling[1] > 3 && telling[2] > 3, "{telling:?}");
    }
}
