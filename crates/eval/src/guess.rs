//! The first guess at what a piece is worth and where it stands well, worked out from how it moves.

use motley_game::{Grid, Piece, PieceType, Side, Square, Variant};

use crate::activity::{Survey, centrality, inwardness, mean};
use crate::tapered::Tapered;

/// The chance that a square is empty: on average over a game, in a middlegame, and in an ending.
pub(crate) const OPEN: f64 = 0.76;
const OPEN_MIDDLE: f64 = 0.72;
const OPEN_END: f64 = 0.80;

/// A pawn is worth this share of what its moves suggest, plus a fixed part for its hope of promotion.
const PAWN_MOVES_SHARE: f64 = 0.45;
const PAWN_HOPE: (f64, f64) = (48.0, 72.0);
/// The share of the gain by promotion that a piece is worth 1, 2, 3 and 4 steps before it.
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

/// What a piece is worth beyond its moves if losing the last of its piece type loses the game, and a king if it can be
/// gained.
const VITAL: f64 = 450.0;
/// For a piece that wins the game 1, 2, 3... steps from here.
const RACE: [i32; 7] = [1100, 750, 500, 320, 190, 100, 40];
/// Of a piece's captures, this share counts even if it may take hardly anything, since a king is among that.
const LEAST_PREY: f64 = 0.15;
/// The value of any piece in a game that is won by losing pieces.
const BURDEN: f64 = -200.0;

pub(crate) fn promotes(variant: &Variant, piece_type: PieceType) -> bool {
    variant.grid().squares().any(|square| !variant.promotions(piece_type.of(Side::White), square).is_empty())
}

/// A piece type's value wherever it stands: with the given chance of empty squares, and in an ending.
pub(crate) fn base_value(variant: &Variant, piece_type: PieceType, survey: &Survey, open: f64) -> (f64, f64) {
    let info = variant.piece_type(piece_type);
    if let Some(value) = info.value {
        return (value.into(), value.into());
    } else if variant.rewards_losses() && !info.priceless {
        return (BURDEN, BURDEN);
    }
    // Where every piece type is vital, none stands out, and the bonus would only favour the army with more pieces.
    let stands_out = info.vital && !variant.piece_types().iter().all(|other| other.vital);
    let vital =
        if stands_out && !info.royal || info.royal && variant.kings_come_and_go() { VITAL } else { 0.0 };
    if info.pawn {
        let moves = PAWN_MOVES_SHARE * survey.value(OPEN, prey_share(variant, piece_type)) + vital;
        (moves + PAWN_HOPE.0, moves + PAWN_HOPE.1)
    } else {
        (
            survey.value(open, prey_share(variant, piece_type)) + vital,
            survey.value(OPEN_END, prey_share(variant, piece_type)) + vital,
        )
    }
}

/// How much of the opponent's army a piece type may capture.
fn prey_share(variant: &Variant, piece_type: PieceType) -> f64 {
    let (prey, pieces) = (variant.piece_type(piece_type).prey, variant.start().pieces());
    let share = pieces.iter().filter(|placed| prey.contains(placed.piece.piece_type())).count() as f64
        / pieces.len() as f64;
    if prey.is_empty() {
        0.0
    } else if pieces.is_empty() {
        1.0
    } else {
        share.max(LEAST_PREY)
    }
}

/// A piece's worth to its owner on each square.
pub(crate) fn placements(variant: &Variant, piece: Piece, survey: &Survey, values: &[f64]) -> Vec<Tapered> {
    let (grid, info) = (variant.grid(), variant.piece_type(piece.piece_type()));
    let (middle, end) = base_value(variant, piece.piece_type(), survey, OPEN_MIDDLE);
    // A king that can be elsewhere than on the board must count the same there as here.
    let is_constant = info.priceless && !variant.kings_come_and_go() && variant.features().is_empty();
    let base = if is_constant { Tapered::default() } else { Tapered::rounded(middle, end) };
    let to_go = survey.distances(|square| variant.is_finish(piece, square));
    let places = if to_go.iter().any(Option::is_some) {
        let lead = |steps: Option<u32>| {
            steps.and_then(|steps| RACE.get(steps.max(1) as usize - 1)).copied().unwrap_or(0)
        };
        to_go.into_iter().map(|steps| Tapered::new(lead(steps), lead(steps))).collect()
    } else if info.pawn {
        grid.squares().map(|square| pawn_place(grid, piece.side(), square)).collect()
    } else if info.priceless && survey.value(OPEN, 1.0) < LIGHT_PIECE * 2.0 {
        grid.squares().map(|square| king_place(grid, piece.side(), square)).collect()
    } else {
        piece_places(grid, piece.side(), survey, values[piece.piece_type().index()])
    };
    places
        .into_iter()
        .zip(prospects(variant, piece, survey, values))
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

/// What the nearness of its best promotion is worth to a piece on each square.
fn prospects(variant: &Variant, piece: Piece, survey: &Survey, values: &[f64]) -> Vec<Tapered> {
    let best_on = |square: Square| {
        variant
            .promotions(piece, square)
            .iter()
            .map(|piece_type| values[piece_type.index()])
            .fold(0.0, f64::max)
    };
    let best = variant.grid().squares().map(best_on).fold(0.0, f64::max);
    let gain = (best - values[piece.piece_type().index()]).max(0.0);
    let hope = |distance: Option<u32>| {
        let shares = distance.and_then(|steps| PROMOTION_SHARE.get(steps.max(1) as usize - 1));
        shares.map_or(Tapered::default(), |(middle, end)| Tapered::rounded(gain * middle, gain * end))
    };
    survey.distances(|square| best > 0.0 && best_on(square) > best / 2.0).into_iter().map(hope).collect()
}
