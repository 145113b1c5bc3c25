//! The weights of one game: the first guess, plus what has been learned.

use motley_game::{
    Action, Attacks, BySide, Forces, Grid, Piece, PieceType, PieceTypes, Side, Square, Variant,
};

use crate::activity::{Survey, mean};
use crate::ending::{DRAWISH, MATING_LEAD, SHORTAGES};
use crate::guess::{OPEN, base_value, placements, promotes};
use crate::network::{BAND, Dense, Layer};
use crate::pawns::Structure;
use crate::tapered::Tapered;
use crate::terms::{ATTACK_TERMS, ENDINGS, FEATURES, TEMPO, TermName, Terms, is_typical};
use crate::theory::Theory;
use crate::{Model, WdlModel, pawns};

/// The first guess at the worth of being the side to move.
const FIRST_TEMPO: Tapered = Tapered::new(14, 14);
/// With half of the squares taken to be full, a piece has about as many moves as it has safe ones in play.
const CROWDED: f64 = 0.5;
/// Armies that start with less force than this are in an ending already.
const LEAST_FORCE: i32 = 500;

/// A greater lead at the start adds no more doubt.
const LARGEST_DOUBTED_LEAD: i32 = 1200;

/// A piece that needs so many steps to win a race is no urgent threat.
pub(crate) const FAR_FROM_FINISH: u8 = 3;

/// The guessed values at which the tiers above the lowest begin. In chess they part minor pieces, rooks and queens.
const TIERS: [f64; Forces::TIERS - 1] = [230.0, 420.0, 720.0];

/// In exchanges, a piece that must not be lost outweighs any army.
const PRICELESS: i32 = 30_000;

/// What one piece on one square adds to a position.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Feature {
    /// For White.
    pub(crate) score: Tapered,
    /// Its value if it is a piece, and zero if it is a pawn or a king.
    pub(crate) force: i32,
    /// Its part of a partial key.
    pub(crate) key: u64,
    /// Where the square is on its board.
    pub(crate) file: u8,
    pub(crate) rank: u8,
    /// How far it is from a square on which it would win, at most `FAR_FROM_FINISH`.
    pub(crate) steps_to_finish: u8,
}

/// The weights of one game.
pub struct Weights {
    /// By piece type, side and square.
    features: Vec<BySide<[Feature; 256]>>,
    values: [i32; PieceType::LIMIT],
    pub(crate) terms: Terms,
    /// The weight of each term. Those of placement are in the features too.
    pub(crate) by_term: Vec<Tapered>,
    pub(crate) has_extras: bool,
    /// For each piece, what each of its first counts of [`Attacks`] is worth to White in a middlegame and in an ending.
    /// It is absent if nothing needs the attacks, which saves working them out.
    pub(crate) by_attack: Option<Box<[[[i32; 8]; 2]; Piece::LIMIT]>>,
    /// In 4096ths. The force of both armies at the start makes the full phase.
    pub(crate) phase_per_force: i32,
    pub(crate) pawns: PieceTypes,
    pub(crate) kings: PieceTypes,
    pub(crate) grid: Grid,
    /// Present on one board with pawns that keep to their files.
    pub(crate) structure: Option<Structure>,
    /// Whether the game is won by mate alone, so that a small lead without pawns seldom wins.
    pub(crate) needs_mating_force: bool,
    /// Present in such a game if its powers are fixed.
    pub(crate) theory: Option<Theory>,
    pub(crate) layer: Option<Layer>,
    pub(crate) dense: Option<Dense>,
    /// What a survey of attacks is told, while no player has a piece in hand.
    pub(crate) forces: Forces,
    /// For each of the game's features, the piece type that it holds in hand, if any.
    pub(crate) held: Vec<PieceTypes>,
    has_race: bool,
    wdl_model: WdlModel,
}

impl Weights {
    /// The weights of any game, by `model`, or else by the one that ships for it, or else by what all games share.
    pub fn new(variant: &Variant, model: Option<&Model>) -> Weights {
        let embedded = Some(variant.name()).filter(|_| model.is_none()).and_then(Model::embedded);
        let (mut weights, model) = (Weights::guessed(variant), model.or(embedded.as_ref()));
        let is_typical = is_typical(variant);
        let learn = |name: TermName| {
            let shared = || if is_typical { Model::shared().sum(&name) } else { [0; 2] };
            let [middle, end] = model.and_then(|model| model.own(&name)).unwrap_or_else(shared);
            Tapered::new(middle, end)
        };
        let learned: Vec<Tapered> = weights.names(variant).into_iter().map(learn).collect();
        weights.add(variant, &learned);
        let is_used = |weight: &Tapered| *weight != Tapered::default();
        let counts_attacks = weights.terms.of_attacks(variant).any(|term| is_used(&learned[term]));
        let network = model.unwrap_or_else(|| Model::shared()).network.as_ref();
        let network = network.filter(|network| network.layout().suits(variant));
        let dense = network.filter(|network| !network.dense_blocks().is_empty()).and_then(|network| {
            let neurons: Vec<Tapered> = TermName::of_dense_neurons().map(learn).collect();
            neurons.iter().any(is_used).then(|| Dense::new(network, variant, &neurons))
        });
        let layer = network.and_then(|network| {
            let neurons: Vec<Tapered> = TermName::of_neurons(network.bands() * BAND).map(learn).collect();
            neurons.iter().any(is_used).then(|| Layer::new(network, variant, &neurons))
        });
        Weights {
            wdl_model: model.map_or_else(|| weights.doubtful_wdl_model(variant), |model| model.wdl_model),
            by_attack: (counts_attacks || dense.is_some()).then(|| weights.attack_weights(variant)),
            layer,
            dense,
            ..weights
        }
    }

    /// Adds what has been learned for each term.
    fn add(&mut self, variant: &Variant, learned: &[Tapered]) {
        self.by_term.iter_mut().zip(learned).for_each(|(weight, &learned)| *weight += learned);
        for piece_type in (0..variant.piece_types().len()).map(PieceType::new) {
            self.values[piece_type.index()] += learned[self.terms.exchange(piece_type)].middle();
            for (side, square) in variant.squares().flat_map(|square| Side::BOTH.map(|side| (side, square))) {
                let terms = self.terms.placement(piece_type.of(side), square);
                self.features[piece_type.index()][side][square.index()].score +=
                    terms.fold(Tapered::default(), |sum, term| sum + learned[term]) * side.forward();
            }
        }
    }

    /// Where nothing has been learned, a lead that one army has from the start rests on guessed values alone. Self-play
    /// bears out only a part of it, so such a game's scores promise less.
    fn doubtful_wdl_model(&self, variant: &Variant) -> WdlModel {
        let (usual, pieces) = (Model::shared().wdl_model, variant.start().pieces());
        let lead: i32 = pieces.iter().map(|it| self.feature(it.piece, it.square).score.middle()).sum();
        WdlModel { scale: usual.scale + lead.abs().min(LARGEST_DOUBTED_LEAD) / 4, ..usual }
    }

    /// The terms for attacks, laid out so that one vector product weighs all pieces of a type.
    fn attack_weights(&self, variant: &Variant) -> Box<[[[i32; 8]; 2]; Piece::LIMIT]> {
        let mut table = Box::new([[[0; 8]; 2]; Piece::LIMIT]);
        for piece in (0..variant.piece_types().len()).map(PieceType::new).collect::<PieceTypes>().pieces() {
            let terms = &self.by_term[self.terms.first_of_attacks(piece.piece_type())..][..ATTACK_TERMS];
            let usual = terms[Attacks::MOVES] * -self.terms.usual_moves[piece.piece_type().index()];
            for (index, &term) in terms.iter().chain([&usual]).enumerate() {
                let ([middle, end], term) = (&mut table[piece.index()], term * piece.side().forward());
                (middle[index], end[index]) = (term.middle(), term.end());
            }
        }
        table
    }

    /// The first guess alone.
    pub fn guessed(variant: &Variant) -> Weights {
        let piece_types = || (0..variant.piece_types().len()).map(PieceType::new);
        let surveys: Vec<BySide<Survey>> = piece_types()
            .map(|piece_type| BySide::from_fn(|side| Survey::new(variant, piece_type.of(side))))
            .collect();
        let survey = |piece_type: PieceType| &surveys[piece_type.index()][Side::White];
        let values: Vec<f64> = piece_types()
            .map(|piece_type| base_value(variant, piece_type, survey(piece_type), OPEN).0)
            .collect();
        let pawns: PieceTypes =
            piece_types().filter(|&piece_type| variant.piece_type(piece_type).pawn).collect();
        let keeps_file =
            |piece_type: PieceType| survey(piece_type).keeps_its_file() && promotes(variant, piece_type);
        let usual_moves = |piece_type: usize| {
            surveys.get(piece_type).map_or(0.0, |it| mean(&it[Side::White].activity(CROWDED, |_, _| 1.0)))
        };
        let mut weights = Weights {
            features: vec![BySide([[Feature::default(); 256]; 2]); variant.piece_types().len()],
            values: [0; PieceType::LIMIT],
            terms: Terms::new(variant, std::array::from_fn(|piece_type| usual_moves(piece_type) as i32)),
            by_term: pawns::guesses().collect(),
            has_extras: !variant.features().is_empty(),
            by_attack: None,
            phase_per_force: 0,
            pawns,
            kings: piece_types().filter(|&piece_type| variant.piece_type(piece_type).royal).collect(),
            grid: variant.grid(),
            structure: (variant.boards() == 1 && pawns.iter().all(keeps_file))
                .then(|| Structure::new(variant.grid())),
            needs_mating_force: variant.assumptions().mate_needs_force,
            theory: None,
            layer: None,
            dense: None,
            forces: Forces {
                tiers: std::array::from_fn(|index| values.get(index).map_or(0, |&value| tier(value))),
                are_a_burden: variant.rewards_losses(),
                ..Forces::default()
            },
            held: variant.features().iter().map(|info| info.piece_type.into_iter().collect()).collect(),
            has_race: false,
            wdl_model: WdlModel::default(),
        };
        weights.guess_terms(variant, &values);
        for piece_type in piece_types() {
            weights.guess_piece_type(variant, piece_type, &surveys[piece_type.index()], &values);
        }
        let has_theory = weights.needs_mating_force && variant.has_fixed_powers();
        weights.theory = has_theory.then(|| Theory::new(variant, &weights.values));
        weights.phase_per_force =
            (Tapered::FULL_PHASE << 12) / starting_force(variant, &weights).max(LEAST_FORCE) + 1;
        weights
    }

    /// Guesses at the terms that belong to no piece type. `values` are those of the piece types.
    fn guess_terms(&mut self, variant: &Variant, values: &[f64]) {
        self.by_term.resize(self.terms.count(variant), Tapered::default());
        self.by_term[TEMPO] = FIRST_TEMPO;
        for (weight, (_, guess)) in self.by_term[ENDINGS..].iter_mut().zip(SHORTAGES) {
            *weight = Tapered::new(0, guess);
        }
        for (weight, info) in self.by_term[FEATURES..].iter_mut().zip(variant.features()) {
            let share = info
                .piece_type
                .map_or(0, |piece_type| values[piece_type.index()] as i32 * info.percent / 100);
            *weight = Tapered::new(info.centipawns + share, info.centipawns + share);
        }
    }

    /// Guesses at a piece type's worth in exchanges, as the only piece, and on each square.
    fn guess_piece_type(
        &mut self,
        variant: &Variant,
        piece_type: PieceType,
        surveys: &BySide<Survey>,
        values: &[f64],
    ) {
        let (info, value) = (variant.piece_type(piece_type), values[piece_type.index()].round() as i32);
        let force = if info.pawn || info.royal { 0 } else { value.abs() };
        self.values[piece_type.index()] = if info.priceless { PRICELESS } else { value };
        self.by_term[self.terms.alone(piece_type)] =
            Tapered::new(0, if value < MATING_LEAD { DRAWISH } else { 0 });
        for side in Side::BOTH {
            let scores = placements(variant, piece_type.of(side), &surveys[side], values);
            let to_go = surveys[side].distances(|square| variant.is_finish(piece_type.of(side), square));
            self.has_race |= to_go.iter().any(Option::is_some);
            for ((square, score), to_go) in variant.grid().squares().zip(scores).zip(to_go) {
                let steps_to_finish = to_go.map_or(FAR_FROM_FINISH, |steps| FAR_FROM_FINISH.min(steps as u8));
                let (file, rank) = (self.grid.file(square) as u8, self.grid.rank(square) as u8);
                for square in (0..variant.boards()).map(|board| self.grid.on_board(square, board)) {
                    let product = ((piece_type.of(side).index() << 8 | square.index()) as u64 + 1)
                        .wrapping_mul(0x9e37_79b9_7f4a_7c15);
                    let key = (product ^ product >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9);
                    self.features[piece_type.index()][side][square.index()] =
                        Feature { score: score * side.forward(), force, key, file, rank, steps_to_finish };
                }
            }
        }
    }

    /// The names of the terms that a [`crate::Trace`] counts.
    pub fn names(&self, variant: &Variant) -> Vec<TermName> {
        self.terms.names(variant)
    }

    /// What its scores mean.
    pub fn wdl_model(&self) -> WdlModel {
        self.wdl_model
    }

    /// The value of each piece type in centipawns, for judging exchanges.
    pub fn values(&self) -> &[i32; PieceType::LIMIT] {
        &self.values
    }

    /// The terms that a piece has by standing on a square. They count for its owner.
    pub fn placement(&self, piece: Piece, square: Square) -> impl Iterator<Item = usize> + use<> {
        self.terms.placement(piece, square)
    }

    /// The terms for what the pieces attack. While all are zero, no attacks are worked out.
    pub fn attack_terms(&self, variant: &Variant) -> impl Iterator<Item = usize> {
        self.terms.of_attacks(variant)
    }

    /// The term that corrects a piece type's value in [`Weights::values`].
    pub fn exchange_term(&self, piece_type: PieceType) -> usize {
        self.terms.exchange(piece_type)
    }

    /// Whether a side's move brings a piece nearer to a square on which it would win, and within a few steps of it.
    #[inline]
    pub fn nears_finish(&self, side: Side, action: Action) -> bool {
        let to_go = |square: Square| self.feature(action.mover().of(side), square).steps_to_finish;
        self.has_race
            && action.is_move()
            && to_go(action.target()) < to_go(action.origin()).min(FAR_FROM_FINISH)
    }

    /// Whether any piece wins by getting somewhere.
    #[inline]
    pub fn has_race(&self) -> bool {
        self.has_race
    }

    #[inline]
    pub(crate) fn feature(&self, piece: Piece, square: Square) -> &Feature {
        &self.features[piece.piece_type().index()][piece.side()][square.index()]
    }
}

fn tier(value: f64) -> u8 {
    TIERS.partition_point(|&least| least <= value.abs()) as u8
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
    let force = |piece_type: PieceType| weights.feature(piece_type.of(Side::White), Square::new(0)).force;
    let held =
        extras.iter().map(|extra| variant.features()[extra.index].piece_type.map_or(0, force) * extra.count);
    held.chain(game.pieces().iter().map(|placed| force(placed.piece.piece_type()))).sum()
}

#[cfg(test)]
mod tests {
    use motley_catalogue::Catalogue;

    use super::*;

    #[test]
    fn only_steps_toward_a_near_finish_are_urgent() {
        let variant = Catalogue::built_in().variant("kingofthehill").unwrap();
        let (weights, game) =
            (Weights::guessed(&variant), variant.position("k7/8/8/8/8/8/1K5R/8 w - -").unwrap());
        let urgent = game.actions().into_iter().filter(|&action| weights.nears_finish(Side::White, action));
        assert_eq!(urgent.map(|action| game.spell(action)).collect::<Vec<_>>(), ["b2c3"]);
    }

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
                let value = weights.values()[variant
                    .piece_types()
                    .iter()
                    .position(|piece_type| piece_type.letter == letter)
                    .unwrap()];
                assert!((value - expected).abs() < expected / 8, "{letter}: {value} against {expected}");
            }
        }
    }
}
