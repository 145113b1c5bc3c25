//! The calm states of one game's self-play, packed and shuffled into batches on the disk.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::Result;
use motley_arena::seed;
use motley_eval::network::{BAND, Groups, Inputs, Layout, Recipe, Subject};
use motley_eval::{Evaluator, TermName, Trace, WdlModel, Weights, is_typical};
use motley_game::{Game, PieceType, Side, Square, Variant};
use rand::seq::SliceRandom;

use crate::packed::{ABSENT, Count, Group, Head, Sample, Share};
use crate::play::{Played, WON};
use crate::spool::{Spool, Ticket};
use crate::targets::targets;

/// Every game with a number that this divides is kept out of the fit, to show whether the fit is real.
const HELD_OUT: u64 = 20;
/// The first samples of a game are cut into so many batches, unless these would be too large.
const FEWEST_BATCHES: usize = 24;
const LARGEST_BATCH: usize = 4096;
/// A game that draws its pieces by lot has no end of piece types. States with later ones are left out.
const MOST_PIECE_TYPES: usize = 256;

/// What the evaluation is to consist of.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    pub(crate) layout: Layout,
    /// The network's bands of neurons.
    pub(crate) bands: usize,
    /// Whether there are terms for what the pieces attack.
    pub(crate) counts_attacks: bool,
}

/// A piece on a square.
pub(crate) struct Place {
    /// Its place in [`Samples::piece_types`].
    pub(crate) piece_type: usize,
    pub(crate) owner: Side,
    pub(crate) square: Square,
    /// The terms that it counts for its owner.
    pub(crate) terms: Vec<u16>,
}

/// One of the piece types that have been met.
pub(crate) struct Met {
    /// The term that corrects its value in exchanges. A king has none.
    pub(crate) exchange_term: Option<usize>,
    /// The group of counts in which it stands.
    pub(crate) subject: Subject,
    first_place: usize,
}

/// Samples in a random order.
#[derive(Default)]
pub(crate) struct Batches {
    pub(crate) tickets: Vec<Ticket>,
    pub(crate) samples: usize,
    size: Option<usize>,
}

impl Batches {
    fn add(&mut self, mut samples: Vec<Box<[u16]>>, spool: &Spool) -> Result<()> {
        samples.shuffle(&mut seed::stream(0, "samples", self.samples as u64));
        self.samples += samples.len();
        let size = *self.size.get_or_insert((samples.len() / FEWEST_BATCHES).clamp(1, LARGEST_BATCH));
        for batch in samples.chunks(size) {
            self.tickets.push(spool.put(&batch.concat())?);
        }
        Ok(())
    }
}

pub(crate) struct Samples {
    /// The terms that the samples refer to.
    pub(crate) names: Vec<TermName>,
    pub(crate) piece_types: Vec<Met>,
    pub(crate) places: Vec<Place>,
    /// What the network sees, unless there is none that suits the game.
    pub(crate) inputs: Option<Inputs>,
    pub(crate) recipes: Vec<Recipe>,
    /// What its dense neurons see, unless attacks are left out too.
    pub(crate) groups: Option<Groups>,
    pub(crate) dense_recipes: Vec<Recipe>,
    pub(crate) fitted: Batches,
    pub(crate) unseen: Batches,
    pub(crate) wdl_model: WdlModel,
    pub(crate) variant: Variant,
    /// The terms that are to stay at zero.
    pub(crate) left_out: Vec<usize>,
    counts_attacks: bool,
    numbers_of_terms: HashMap<String, u16>,
    numbers_of_piece_types: HashMap<String, usize>,
    /// The place of each square among the game's squares.
    numbers_of_squares: [usize; 256],
}

/// The rules of some states, which a game may have drawn by lot, and the numbers of their terms and piece types.
struct Tracer {
    variant: Variant,
    evaluator: Evaluator,
    terms: Vec<u16>,
    piece_types: Vec<usize>,
    has_usual_features: bool,
}

impl Samples {
    /// None yet. The terms of the neurons come first, and the dense ones are the last of those.
    pub(crate) fn new(variant: &Variant, wdl_model: WdlModel, shape: Shape) -> Samples {
        let Shape { layout, bands, counts_attacks } = shape;
        let inputs = layout.suits(variant).then(|| Inputs::new(layout, variant));
        let groups = (inputs.is_some() && counts_attacks).then(|| Groups::new(variant));
        let mut numbers_of_squares = [0; 256];
        variant
            .squares()
            .enumerate()
            .for_each(|(number, square)| numbers_of_squares[square.index()] = number);
        let mut samples = Samples {
            names: Vec::new(),
            piece_types: Vec::new(),
            places: Vec::new(),
            recipes: inputs.iter().flat_map(|inputs| Recipe::of_the_rest(inputs, variant)).collect(),
            inputs,
            groups,
            dense_recipes: groups.map(|it| Recipe::of_other_counts(it, variant)).unwrap_or_default(),
            fitted: Batches::default(),
            unseen: Batches::default(),
            wdl_model,
            variant: variant.clone(),
            left_out: Vec::new(),
            counts_attacks,
            numbers_of_terms: HashMap::new(),
            numbers_of_piece_types: HashMap::new(),
            numbers_of_squares,
        };
        samples.number(TermName::of_neurons(bands * BAND), variant);
        let dense_neurons = samples.number(TermName::of_dense_neurons(), variant);
        samples.left_out.extend(dense_neurons.into_iter().map(usize::from).filter(|_| groups.is_none()));
        samples
    }

    fn has_native_network(&self) -> bool {
        self.inputs.as_ref().is_some_and(Inputs::is_native)
    }

    /// Adds the states of some games, shuffled among each other.
    pub(crate) fn add(&mut self, games: &[(u64, Played)], spool: &Spool) -> Result<()> {
        let (mut tracer, [mut fitted, mut unseen]) = (self.tracer(&self.variant.clone()), [vec![], vec![]]);
        let places_of_a_game = 2 * PieceType::LIMIT * self.variant.squares().count();
        for (number, played) in games {
            let list = if number.is_multiple_of(HELD_OUT) { &mut unseen } else { &mut fitted };
            let mut game = self.variant.start();
            for (&(action, score), target) in played.actions.iter().zip(targets(played, self.wdl_model)) {
                let is_calm = !action.is_noisy() && !game.node().in_check && !game.node().choosing;
                if is_calm && score.is_some_and(|score| score.abs() < WON) {
                    if !tracer.variant.is(game.variant()) {
                        let is_full = self.places.len() + places_of_a_game > usize::from(u16::MAX);
                        if is_full || self.piece_types.len() > MOST_PIECE_TYPES {
                            break;
                        }
                        tracer = self.tracer(game.variant());
                    }
                    list.push(self.pack(&mut tracer, &*game, target));
                }
                game.push(action);
            }
        }
        self.fitted.add(fitted, spool)?;
        self.unseen.add(unseen, spool)
    }

    /// The numbers of some terms, which are added if they are new.
    fn number(&mut self, names: impl IntoIterator<Item = TermName>, variant: &Variant) -> Vec<u16> {
        let shares = self.has_native_network() || is_typical(variant);
        let number = |name: TermName| {
            *self.numbers_of_terms.entry(name.own.clone()).or_insert_with(|| {
                self.names.push(if shares { name } else { TermName { shared: Vec::new(), ..name } });
                self.names.len() as u16 - 1
            })
        };
        names.into_iter().map(number).collect()
    }

    fn tracer(&mut self, variant: &Variant) -> Tracer {
        let weights = Weights::guessed(variant);
        let terms = self.number(weights.names(variant), variant);
        if !self.counts_attacks {
            self.left_out.extend(weights.attack_terms(variant).map(|term| usize::from(terms[term])));
        }
        let piece_types = (0..variant.piece_types().len()).map(PieceType::new);
        let piece_types =
            piece_types.map(|piece_type| self.meet(variant, piece_type, &weights, &terms)).collect();
        let [drawn, usual] = [variant, &self.variant].map(|it| it.features().iter().map(|info| info.name));
        Tracer {
            has_usual_features: drawn.eq(usual),
            variant: variant.clone(),
            evaluator: Evaluator::new(Arc::new(weights)),
            terms,
            piece_types,
        }
    }

    /// The number of a piece type, which is added if it is new.
    fn meet(&mut self, variant: &Variant, piece_type: PieceType, weights: &Weights, terms: &[u16]) -> usize {
        let (info, number) = (variant.piece_type(piece_type), self.piece_types.len());
        *self.numbers_of_piece_types.entry(format!("{} {}", info.letter, info.moves)).or_insert_with(|| {
            let term = terms[weights.exchange_term(piece_type)].into();
            let exchange_term = (!info.priceless && !info.royal).then_some(term);
            let subject = if info.pawn { Subject::Ground } else { Subject::Officers(number) };
            self.piece_types.push(Met { exchange_term, subject, first_place: self.places.len() });
            for (square, owner) in variant.squares().flat_map(|square| Side::BOTH.map(|side| (square, side)))
            {
                let terms = weights.placement(piece_type.of(owner), square).map(|term| terms[term]).collect();
                self.places.push(Place { piece_type: number, owner, square, terms });
            }
            let recipes = |inputs: &Inputs| Recipe::of_piece_type(inputs, variant, piece_type, number);
            self.recipes.extend(self.inputs.iter().flat_map(recipes));
            self.dense_recipes.extend(
                self.groups.iter().flat_map(|&it| Recipe::of_officers(it, variant, piece_type, number)),
            );
            number
        })
    }

    fn pack(&self, tracer: &mut Tracer, game: &dyn Game, target: f32) -> Box<[u16]> {
        let Trace { lead, phase, counts, shortages, pieces, kings, features, attacks } =
            tracer.evaluator.trace(game, self.counts_attacks);
        let (mover, none) = (game.node().side, Count { term: ABSENT, times: 0 });
        let count = |(term, times): (usize, i32)| Count { term: tracer.terms[term], times: times as i16 };
        let places = pieces.iter().map(|placed| {
            let first = self.piece_types[tracer.piece_types[placed.piece.piece_type().index()]].first_place;
            (first + 2 * self.numbers_of_squares[placed.square.index()] + placed.piece.side() as usize) as u16
        });
        // Rules that were drawn by lot can have features for which the game has no inputs.
        let features = if tracer.has_usual_features { features } else { Vec::new() };
        let mut groups = Vec::new();
        if let Some(numbers) = self.groups {
            numbers.each(
                (mover, &attacks, &features),
                |it| tracer.piece_types[it.index()],
                |number, counts| {
                    groups.push(Group { number: number as u16, counts: counts.map(|it| it.min(255) as u8) });
                },
            );
        }
        let features = features.iter().filter(|_| self.has_native_network());
        let features =
            features.map(|&feature| [mover, !mover].map(|it| Inputs::of_feature(it, feature) as u16));
        let head = Head {
            guess: lead.clamp(i16::MIN.into(), i16::MAX.into()) as i16,
            mover: mover.forward() as i16,
            phase: Share::new(phase),
            target: Share::new(target),
            shortages: shortages.0.map(|shortage| shortage.map_or(none, count)),
            kings: kings.0.map(|king| king.map_or(ABSENT, |king| king.index() as u16)),
        };
        let (places, features): (Vec<u16>, Vec<[u16; 2]>) = (places.collect(), features.collect());
        Sample {
            head,
            places: &places,
            counts: &merged(counts.into_iter().map(count).collect()),
            features: &features,
            groups: &groups,
        }
        .pack()
    }
}

/// Each term once, and none that cancels out.
fn merged(mut counts: Vec<Count>) -> Vec<Count> {
    counts.sort_unstable_by_key(|count| count.term);
    counts.dedup_by(|next, kept| {
        kept.times += if next.term == kept.term { next.times } else { 0 };
        next.term == kept.term
    });
    counts.retain(|count| count.times != 0);
    counts
}
