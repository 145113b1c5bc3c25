//! What is summed over all pieces of a state, and so can follow each change.

use motley_game::{Bits, BySide, Change, Huge, PieceType, Side, Square};

use crate::Weights;
use crate::pawns::Files;
use crate::tapered::Tapered;
use crate::weights::FAR_FROM_FINISH;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sums {
    pub(crate) score: Tapered,
    pub(crate) force: BySide<i32>,
    pub(crate) pawns: BySide<Files>,
    pub(crate) pawn_counts: BySide<i32>,
    /// How many pieces of either side are near to a square on which they would win.
    pub(crate) finishers: i32,
    /// How many of each side's pieces stand on one.
    pub(crate) on_finish: BySide<i16>,
    /// A set, since a side can have two.
    all_kings: BySide<Huge>,
    /// The first of those.
    pub(crate) kings: BySide<Option<Square>>,
    /// How many pieces there are, and the exclusive or of the numbers of their piece types.
    pieces: BySide<(i32, u8)>,
    /// Hashes of the pawns, of the kings, and of each side's pieces.
    pub(crate) pawn_key: u64,
    pub(crate) king_key: u64,
    pub(crate) piece_keys: BySide<u64>,
}

impl Sums {
    /// The type of a side's piece, if it has just one.
    #[inline]
    pub(crate) fn only_piece(&self, side: Side) -> Option<PieceType> {
        let (count, piece_type) = self.pieces[side];
        (count == 1).then(|| PieceType::new(piece_type.into()))
    }

    /// Whether there are so few men that theory may know the ending.
    #[inline]
    pub(crate) fn is_sparse(&self, leader: Side) -> bool {
        self.pieces[leader].0 + self.pieces[!leader].0 <= 2
            && self.pawn_counts[leader] <= 2
            && self.pawn_counts[!leader] <= 1
    }

    #[inline(always)]
    pub(crate) fn apply(&mut self, weights: &Weights, Change { piece, square, added }: Change) {
        let (feature, sign, side) =
            (weights.feature(piece, square), if added { 1 } else { -1 }, piece.side());
        let key = feature.key;
        self.score += feature.score * sign;
        self.finishers += sign * i32::from(feature.steps_to_finish < FAR_FROM_FINISH);
        self.on_finish[side] += sign as i16 * i16::from(feature.steps_to_finish == 0);
        if weights.pawns.contains(piece.piece_type()) {
            self.pawns[side][usize::from(feature.file) % 16] ^= 1 << (feature.rank % 16);
            self.pawn_counts[side] += sign;
            self.pawn_key ^= key;
        } else if weights.kings.contains(piece.piece_type()) {
            self.all_kings[side] ^= Huge::of(square);
            self.kings[side] = self.all_kings[side].into_iter().next();
            self.king_key ^= key;
        } else {
            self.force[side] += feature.force * sign;
            let (count, piece_types) = self.pieces[side];
            self.pieces[side] = (count + sign, piece_types ^ piece.piece_type().index() as u8);
            self.piece_keys[side] ^= key;
        }
    }
}
