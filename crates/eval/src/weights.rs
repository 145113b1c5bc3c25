//! The weights of one game, worked out from its rules.

use motley_rules::{BySide, FeatureInfo, Grid, Kind, KindSet, Side, Square, Unit, Variant};

use crate::activity::{Survey, centrality, inwardness, mean};
use crate::pawns::Structure;
use crate::tapered::Tapered;

/// The chance that a square is empty: on average over a game, in a middlegame, and in an ending.
const OPEN: f64 = 0.76;
const OPEN_MIDDLE: f64 = 0.72;
const OPEN_END: f64 = 0.80;

/// A pawn is worth this share of what its moves suggest, plus a fixed part for its hope of promotion.
const PAWN_MOVES_SHARE: f64 = 0.45;
const PAWN_HOPE: (f64, f64) = (48.0, 72.0);
/// The share of the gain by promotion that a unit is worth 1, 2, 3 and 4 steps before it.
const PROMOTION_SHARE: [(f64, f64); 4] = [(0.05, 0.09), (0.02, 0.035), (0.006, 0.012), (0.0, 0.002)];
/// For a pawn on a middle file that has reached the middle of the board.
const CENTRE_PAWN: f64 = 32.0;

/// For a piece that does twice as much on its square as on an average one.
const ACTIVITY: (f64, f64) = (62.0, 48.0);
/// Above this value a piece is easily chased, and gains less from being in the thick of things.
const LIGHT_PIECE: f64 = 400.0;
/// For a light piece that is still on its first rank.
const UNDEVELOPED: f64 = -12.0;

/// In a middlegame a king wants its first rank and a wing. In an ending it wants the centre.
const KING_ADVANCE: f64 = -32.0;
const KING_INWARD: f64 = -48.0;
const KING_IN_CORNER: f64 = -24.0;
const KING_CENTRE: f64 = 84.0;

/// What a unit is worth beyond its moves if losing the last of its kind loses the game, and a king if it can be gained.
const VITAL: f64 = 450.0;
/// For a unit that wins the game 1, 2, 3... steps from here.
const RACE: [i32; 7] = [1100, 750, 500, 320, 190, 100, 40];
/// Of a unit's captures, this share counts even if it may take hardly anything, since a king is among that.
const LEAST_PREY: f64 = 0.15;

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
    /// The worth of each of the game's own features.
    pub(crate) extras: Vec<i32>,
    /// In 4096ths. The force of both armies at the start makes the full phase.
    pub(crate) phase_per_force: i32,
    pub(crate) pawns: KindSet,
    pub(crate) kings: KindSet,
    pub(crate) grid: Grid,
    /// Present on one board with pawns that keep to their files.
    pub(crate) structure: Option<Structure>,
    /// Whether the game is won by mate alone, so that a small lead without pawns seldom wins.
    pub(crate) needs_mating_force: bool,
}

impl Weights {
    /// Works out the weights of any game.
    pub fn new(variant: &Variant) -> Weights {
        let kinds = || (0..variant.kinds().len()).map(Kind::new);
        let surveys: Vec<BySide<Survey>> =
            kinds().map(|kind| BySide::from_fn(|side| Survey::new(variant, kind.of(side)))).collect();
        let survey = |unit: Unit| &surveys[unit.kind().index()][unit.side()];
        let values: Vec<f64> =
            kinds().map(|kind| base_value(variant, kind, survey(kind.of(Side::White)), OPEN).0).collect();
        let pawns: KindSet = kinds().filter(|&kind| variant.kind(kind).pawn).collect();
        let has_files = variant.boards() == 1
            && pawns
                .iter()
                .all(|kind| survey(kind.of(Side::White)).keeps_its_file() && promotes(variant, kind));
        let extra = |info: &FeatureInfo| {
            info.centipawns + info.kind.map_or(0, |kind| values[kind.index()] as i32 * info.percent / 100)
        };
        let mut weights = Weights {
            features: vec![[Feature::default(); 256]; Unit::LIMIT],
            values: [0; Kind::LIMIT],
            extras: variant.features().iter().map(extra).collect(),
            phase_per_force: 0,
            pawns,
            kings: kinds().filter(|&kind| variant.kind(kind).royal).collect(),
            grid: variant.grid(),
            structure: has_files.then(|| Structure::new(variant.grid())),
            needs_mating_force: variant.assumptions().mate_needs_force,
        };
        for kind in kinds() {
            let (info, value) = (variant.kind(kind), values[kind.index()].round() as i32);
            weights.values[kind.index()] = if info.priceless { PRICELESS } else { value };
            for unit in Side::BOTH.map(|side| kind.of(side)) {
                let force = if info.pawn || info.royal { 0 } else { value };
                for (square, score) in
                    variant.grid().squares().zip(placements(variant, unit, survey(unit), &values))
                {
                    for board in 0..variant.boards() {
                        let feature = Feature { score: score * unit.side().forward(), force };
                        weights.features[unit.index()][square.index() + 64 * board] = feature;
                    }
                }
            }
        }
        weights.phase_per_force =
            (Tapered::FULL_PHASE << 12) / starting_force(variant, &weights).max(LEAST_FORCE) + 1;
        weights
    }

    /// The value of each kind in centipawns, for judging exchanges.
    pub fn values(&self) -> &[i32; Kind::LIMIT] {
        &self.values
    }

    #[inline]
    pub(crate) fn feature(&self, unit: Unit, square: Square) -> Feature {
        self.features[unit.index()][square.index()]
    }
}

fn promotes(variant: &Variant, kind: Kind) -> bool {
    variant.grid().squares().any(|square| !variant.promotions(kind.of(Side::White), square).is_empty())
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

/// A kind's value wherever it stands: with the given chance of empty squares, and in an ending.
fn base_value(variant: &Variant, kind: Kind, survey: &Survey, open: f64) -> (f64, f64) {
    let info = variant.kind(kind);
    let vital =
        if info.vital && !info.royal || info.royal && variant.kings_come_and_go() { VITAL } else { 0.0 };
    if info.pawn {
        let moves = PAWN_MOVES_SHARE * survey.value(OPEN, prey_share(variant, kind)) + vital;
        (moves + PAWN_HOPE.0, moves + PAWN_HOPE.1)
    } else {
        (
            survey.value(open, prey_share(variant, kind)) + vital,
            survey.value(OPEN_END, prey_share(variant, kind)) + vital,
        )
    }
}

/// How much of the opponent's army a kind may capture.
fn prey_share(variant: &Variant, kind: Kind) -> f64 {
    let (prey, units) = (variant.kind(kind).prey, variant.start().units());
    let share =
        units.iter().filter(|placed| prey.contains(placed.unit.kind())).count() as f64 / units.len() as f64;
    if prey.is_empty() {
        0.0
    } else if units.is_empty() {
        1.0
    } else {
        share.max(LEAST_PREY)
    }
}

/// A unit's worth to its owner on each square.
fn placements(variant: &Variant, unit: Unit, survey: &Survey, values: &[f64]) -> Vec<Tapered> {
    let (grid, info) = (variant.grid(), variant.kind(unit.kind()));
    let (middle, end) = base_value(variant, unit.kind(), survey, OPEN_MIDDLE);
    // A king that can be elsewhere than on the board must count the same there as here.
    let is_constant = info.priceless && !variant.kings_come_and_go() && variant.features().is_empty();
    let base = if is_constant { Tapered::default() } else { Tapered::rounded(middle, end) };
    let to_go = survey.distances(|square| variant.is_finish(unit, square));
    let places = if to_go.iter().any(Option::is_some) {
        let lead = |steps: Option<u32>| {
            steps.and_then(|steps| RACE.get(steps.max(1) as usize - 1)).copied().unwrap_or(0)
        };
        to_go.into_iter().map(|steps| Tapered::new(lead(steps), lead(steps))).collect()
    } else if info.pawn {
        grid.squares().map(|square| pawn_place(grid, unit.side(), square)).collect()
    } else if info.priceless && survey.value(OPEN, 1.0) < LIGHT_PIECE * 2.0 {
        grid.squares().map(|square| king_place(grid, unit.side(), square)).collect()
    } else {
        piece_places(grid, unit.side(), survey, values[unit.kind().index()])
    };
    places
        .into_iter()
        .zip(prospects(variant, unit, survey, values))
        .map(|(place, hope)| base + place + hope)
        .collect()
}

fn pawn_place(grid: Grid, side: Side, square: Square) -> Tapered {
    let rank = grid.rank_for(side, grid.rank(square));
    let advance = (f64::from(rank - 1) / f64::from((grid.ranks() / 2 - 2).max(1))).clamp(0.0, 1.0);
    Tapered::rounded(CENTRE_PAWN * inwardness(grid.file(square), grid.files()).powi(2) * (advance - 0.3), 0.0)
}

fn king_place(grid: Grid, side: Side, square: Square) -> Tapered {
    let rank = f64::from(grid.rank_for(side, grid.rank(square)).min(4));
    let inward = inwardness(grid.file(square), grid.files());
    let shelter =
        KING_ADVANCE * rank + KING_INWARD * inward + if inward == 0.0 { KING_IN_CORNER } else { 0.0 };
    Tapered::rounded(shelter, KING_CENTRE * (centrality(grid, square).sqrt() - 0.7))
}

/// A piece is well placed where it reaches many squares, and above all central ones in the enemy's half.
fn piece_places(grid: Grid, side: Side, survey: &Survey, value: f64) -> Vec<Tapered> {
    let ahead = |square: Square| f64::from(grid.rank_for(side, grid.rank(square))) / f64::from(grid.ranks());
    let middle = survey.activity(OPEN_MIDDLE, |_, to| 0.4 + centrality(grid, to) + 0.6 * ahead(to));
    let end = survey.activity(OPEN_END, |_, to| 1.0 + 0.5 * centrality(grid, to) + 0.4 * ahead(to));
    let (middle_mean, end_mean) = (mean(&middle), mean(&end));
    if middle_mean == 0.0 {
        return vec![Tapered::default(); middle.len()];
    }
    let lightness = (LIGHT_PIECE / value.max(1.0)).min(1.0).powi(2);
    let place = |(square, (middle, end)): (Square, (&f64, &f64))| {
        let undeveloped = if ahead(square) == 0.0 && value < LIGHT_PIECE { UNDEVELOPED } else { 0.0 };
        let middle = ACTIVITY.0 * lightness * (middle / middle_mean - 1.0) + undeveloped;
        Tapered::rounded(middle, ACTIVITY.1 * (end / end_mean - 1.0))
    };
    grid.squares().zip(middle.iter().zip(&end)).map(place).collect()
}

/// What the nearness of its best promotion is worth to a unit on each square.
fn prospects(variant: &Variant, unit: Unit, survey: &Survey, values: &[f64]) -> Vec<Tapered> {
    let best_on = |square: Square| {
        variant.promotions(unit, square).iter().map(|kind| values[kind.index()]).fold(0.0, f64::max)
    };
    let best = variant.grid().squares().map(best_on).fold(0.0, f64::max);
    let gain = (best - values[unit.kind().index()]).max(0.0);
    let hope = |distance: Option<u32>| {
        let shares = distance.and_then(|steps| PROMOTION_SHARE.get(steps.max(1) as usize - 1));
        shares.map_or(Tapered::default(), |(middle, end)| Tapered::rounded(gain * middle, gain * end))
    };
    survey.distances(|square| best > 0.0 && best_on(square) > best / 2.0).into_iter().map(hope).collect()
}

#[cfg(test)]
mod tests {
    use motley_rules::Catalogue;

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
            let weights = Weights::new(&variant);
            for (letter, expected) in pieces {
                let value =
                    weights.values()[variant.kinds().iter().position(|kind| kind.letter == letter).unwrap()];
                assert!((value - expected).abs() < expected / 8, "{letter}: {value} against {expected}");
            }
        }
    }
}
