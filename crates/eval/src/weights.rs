//! The weights of one game: the first guess, plus what has been learned.

use motley_game::{BySide, Grid, Kind, KindSet, Side, Square, Unit, Variant};

use crate::activity::{Survey, mean};
use crate::ending::{DRAWISH, MATING_LEAD, SHORTAGES};
use crate::guess::{OPEN, base_value, placements, promotes};
use crate::network::{Layer, Lens};
use crate::pawns::Structure;
use crate::sums::Sums;
use crate::tapered::Tapered;
use crate::terms::{ENDINGS, FEATURES, FIRST_NEURON, TEMPO, TermName, Terms};
use crate::{Model, Outlook, pawns};

/// The first guess at the worth of being the side to move.
const FIRST_TEMPO: Tapered = Tapered::new(14, 14);
/// With half of the squares taken to be full, a piece has about as many moves as it has safe ones in play.
const CROWDED: f64 = 0.5;
/// Armies that start with less force than this are in an ending already.
const LEAST_FORCE: i32 = 500;

/// In exchanges, a unit that must not be lost outweighs any army.
const PRICELESS: i32 = 30_000;

/// What one unit on one square adds to a position.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Feature {
    /// For White.
    pub(crate) score: Tapered,
    /// Its value if it is a piece, and zero if it is a pawn or a king.
    pub(crate) force: i32,
}

/// The weights of one game.
pub struct Weights {
    features: Vec<[Feature; 256]>,
    values: [i32; Kind::LIMIT],
    pub(crate) terms: Terms,
    /// The weight of each term. Those of placement are in the features too.
    pub(crate) by_term: Vec<Tapered>,
    pub(crate) has_extras: bool,
    /// Whether anything that the pieces see has a weight.
    pub(crate) has_sights: bool,
    /// In 4096ths. The force of both armies at the start makes the full phase.
    pub(crate) phase_per_force: i32,
    pub(crate) pawns: KindSet,
    pub(crate) kings: KindSet,
    pub(crate) grid: Grid,
    /// Present on one board with pawns that keep to their files.
    pub(crate) structure: Option<Structure>,
    /// Whether the game is won by mate alone, so that a small lead without pawns seldom wins.
    pub(crate) needs_mating_force: bool,
    pub(crate) layer: Option<Layer>,
    /// For each player, the plain one and the mirrored one.
    lenses: BySide<[Lens; 2]>,
    outlook: Outlook,
}

impl Weights {
    /// The weights of any game, by `model`, or else by the one that ships for it, or else by what all games share.
    pub fn new(variant: &Variant, model: Option<&Model>) -> Weights {
        let embedded = Some(variant.name()).filter(|_| model.is_none()).and_then(Model::embedded);
        let (mut weights, model) = (Weights::guessed(variant), model.or(embedded.as_ref()));
        let learned = |name: &TermName| {
            let [middle, end] =
                model.and_then(|model| model.own(name)).unwrap_or_else(|| Model::shared().sum(name));
            Tapered::new(middle, end)
        };
        let learned: Vec<Tapered> = weights.names(variant).iter().map(learned).collect();
        weights.by_term.iter_mut().zip(&learned).for_each(|(weight, &learned)| *weight += learned);
        for (unit, square) in places(variant) {
            let sum = weights
                .terms
                .placement(unit, square)
                .fold(Tapered::default(), |sum, term| sum + learned[term]);
            weights.features[unit.index()][square.index()].score += sum * unit.side().forward();
        }
        let is_used = |weights: &[Tapered]| weights.iter().any(|&weight| weight != Tapered::default());
        let (model, neurons) = (model.unwrap_or(Model::shared()), &learned[FIRST_NEURON..FEATURES]);
        let network = model.network.as_ref().filter(|_| variant.boards() == 1 && is_used(neurons));
        let layer = network.map(|network| Layer::new(network, variant, neurons));
        Weights { outlook: model.outlook, has_sights: is_used(&learned), layer, ..weights }
    }

    /// The first guess alone.
    pub fn guessed(variant: &Variant) -> Weights {
        let kinds = || (0..variant.kinds().len()).map(Kind::new);
        let surveys: Vec<BySide<Survey>> =
            kinds().map(|kind| BySide::from_fn(|side| Survey::new(variant, kind.of(side)))).collect();
        let survey = |kind: Kind| &surveys[kind.index()][Side::White];
        let values: Vec<f64> = kinds().map(|kind| base_value(variant, kind, survey(kind), OPEN).0).collect();
        let pawns: KindSet = kinds().filter(|&kind| variant.kind(kind).pawn).collect();
        let keeps_file = |kind: Kind| survey(kind).keeps_its_file() && promotes(variant, kind);
        let usual_moves = |kind: usize| {
            surveys.get(kind).map_or(0.0, |it| mean(&it[Side::White].activity(CROWDED, |_, _| 1.0)))
        };
        let mut weights = Weights {
            features: vec![[Feature::default(); 256]; Unit::LIMIT],
            values: [0; Kind::LIMIT],
            terms: Terms::new(variant, std::array::from_fn(|kind| usual_moves(kind) as i32)),
            by_term: pawns::guesses().collect(),
            has_extras: !variant.features().is_empty(),
            has_sights: false,
            phase_per_force: 0,
            pawns,
            kings: kinds().filter(|&kind| variant.kind(kind).royal).collect(),
            grid: variant.grid(),
            structure: (variant.boards() == 1 && pawns.iter().all(keeps_file))
                .then(|| Structure::new(variant.grid())),
            needs_mating_force: variant.assumptions().mate_needs_force,
            layer: None,
            lenses: BySide::from_fn(|side| {
                [false, true].map(|mirrored| Lens::new(variant.grid(), side, mirrored))
            }),
            outlook: Outlook::default(),
        };
        weights.guess_terms(variant, &values);
        for kind in kinds() {
            weights.guess_kind(variant, kind, &surveys[kind.index()], &values);
        }
        weights.phase_per_force =
            (Tapered::FULL_PHASE << 12) / starting_force(variant, &weights).max(LEAST_FORCE) + 1;
        weights
    }

    /// Guesses at the terms that belong to no kind. `values` are those of the kinds.
    fn guess_terms(&mut self, variant: &Variant, values: &[f64]) {
        self.by_term.resize(self.terms.count(variant), Tapered::default());
        self.by_term[TEMPO] = FIRST_TEMPO;
        for (weight, (_, guess)) in self.by_term[ENDINGS..].iter_mut().zip(SHORTAGES) {
            *weight = Tapered::new(0, guess);
        }
        for (weight, info) in self.by_term[FEATURES..].iter_mut().zip(variant.features()) {
            let share = info.kind.map_or(0, |kind| values[kind.index()] as i32 * info.percent / 100);
            *weight = Tapered::new(info.centipawns + share, info.centipawns + share);
        }
    }

    /// Guesses at a kind's worth in exchanges, as the only piece, and on each square.
    fn guess_kind(&mut self, variant: &Variant, kind: Kind, surveys: &BySide<Survey>, values: &[f64]) {
        let (info, value) = (variant.kind(kind), values[kind.index()].round() as i32);
        let force = if info.pawn || info.royal { 0 } else { value };
        self.values[kind.index()] = if info.priceless { PRICELESS } else { value };
        self.by_term[self.terms.alone(kind)] = Tapered::new(0, if value < MATING_LEAD { DRAWISH } else { 0 });
        for side in Side::BOTH {
            let scores = placements(variant, kind.of(side), &surveys[side], values);
            for (square, score) in variant.grid().squares().zip(scores) {
                let feature = Feature { score: score * side.forward(), force };
                for board in 0..variant.boards() {
                    self.features[kind.of(side).index()][variant.grid().on_board(square, board).index()] =
                        feature;
                }
            }
        }
    }

    /// The names of the terms that a [`crate::Trace`] counts.
    pub fn names(&self, variant: &Variant) -> Vec<TermName> {
        self.terms.names(variant)
    }

    /// What its scores mean.
    pub fn outlook(&self) -> Outlook {
        self.outlook
    }

    /// The value of each kind in centipawns, for judging exchanges.
    pub fn values(&self) -> &[i32; Kind::LIMIT] {
        &self.values
    }

    /// Whether each player's neurons see a state mirrored.
    #[inline]
    pub(crate) fn mirrors(&self, sums: &Sums) -> [bool; 2] {
        sums.kings().0.map(|king| Lens::mirrors(self.grid, king))
    }

    #[inline]
    pub(crate) fn lenses(&self, mirrors: [bool; 2]) -> [&Lens; 2] {
        Side::BOTH.map(|side| &self.lenses[side][usize::from(mirrors[side as usize])])
    }

    #[inline]
    pub(crate) fn feature(&self, unit: Unit, square: Square) -> Feature {
        self.features[unit.index()][square.index()]
    }
}

/// Every unit on every square of every board.
fn places(variant: &Variant) -> impl Iterator<Item = (Unit, Square)> {
    let units = (0..variant.kinds().len()).flat_map(|kind| Side::BOTH.map(|side| Kind::new(kind).of(side)));
    let squares = move || {
        (0..variant.boards())
            .flat_map(move |board| variant.grid().squares().map(move |it| variant.grid().on_board(it, board)))
    };
    units.flat_map(move |unit| squares().map(move |square| (unit, square)))
}

/// The force of both armies once any set-up by chance is over, on the board or in hand.
fn starting_force(variant: &Variant, weights: &Weights) -> i32 {
    let mut game = variant.start();
    while game.node().chance
        && let Some(&roll) = game.actions().first()
    {
        game.push(roll);
    }
    let mut extras = Vec::new();
    game.features(&mut extras);
    let force = |kind: Kind| weights.feature(kind.of(Side::White), Square::new(0)).force;
    let held = extras.iter().map(|extra| variant.features()[extra.index].kind.map_or(0, force) * extra.count);
    held.chain(game.units().iter().map(|placed| force(placed.unit.kind()))).sum()
}

#[cfg(test)]
mod tests {
    use motley_catalogue::Catalogue;

    use super::*;

    /// The values that Fairy-Max gives these pieces.
    #[test]
    fn values_are_near_the_published_ones() {
        let published = [
            ("cwda-clobberers-rookies", [('L', 530), ('E', 320), ('X', 480), ('A', 875)]),
            ("cwda-clobberers-rookies", [('S', 400), ('W', 310), ('H', 480), ('C', 935)]),
            ("cwda-nutters-nutters", [('G', 485), ('I', 310), ('U', 400), ('O', 935)]),
        ];
        for (name, pieces) in published {
            let variant = Catalogue::built_in().variant(name).unwrap();
            let weights = Weights::guessed(&variant);
            for (letter, expected) in pieces {
                let value =
                    weights.values()[variant.kinds().iter().position(|kind| kind.letter == letter).unwrap()];
                assert!((value - expected).abs() < expected / 8, "{letter}: {value} against {expected}");
            }
        }
    }
}
