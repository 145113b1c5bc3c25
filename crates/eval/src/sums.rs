//! What is summed over all pieces of a state, and so can follow each change.

use motley_game::{Bits, BySide, Change, Huge, PieceType, Side, Square};

use crate::Weights;
use crate::tapered::Tapered;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sums {
    pub(crate) score: Tapered,
    pub(crate) force: BySide<i32>,
    pub(crate) pawns: BySide<Huge>,
    /// A set, since a side can have two.
    kings: BySide<Huge>,
    /// How many pieces there are of each piece type, in four bits each.
    pieces: BySide<u128>,
    /// Hashes of the pawns, of the kings, and of each side's pieces.
    pub(crate) pawn_key: u64,
    pub(crate) king_key: u64,
    pub(crate) piece_keys: BySide<u64>,
}

impl Sums {
    #[inline]
    pub(crate) fn kings(&self) -> BySide<Option<Square>> {
        BySide(self.kings.0.map(|kings| kings.into_iter().next()))
    }

    /// The type of a side's piece, if it has just one.
    #[inline]
    pub(crate) fn only_piece(&self, side: Side) -> Option<PieceType> {
        let bit = self.pieces[side].trailing_zeros() as usize;
        (self.pieces[side].is_power_of_two() && bit.is_multiple_of(4)).then(|| PieceType::new(bit / 4))
    }

    #[inline]
    pub(crate) fn apply(&mut self, weights: &Weights, Change { piece, square, added }: Change) {
        let (feature, sign, side) =
            (weights.feature(piece, square), if added { 1 } else { -1 }, piece.side());
        let product = ((piece.index() << 8 | square.index()) as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let key = (product ^ product >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        self.score += feature.score * sign;
        if weights.pawns.contains(piece.piece_type()) {
            self.pawns[side] ^= Huge::of(square);
            self.pawn_key ^= key;
        } else if weights.kings.contains(piece.piece_type()) {
            self.kings[side] ^= Huge::of(square);
            self.king_key ^= key;
        } else {
            self.force[side] += feature.force * sign;
            self.pieces[side] =
                self.pieces[side].wrapping_add_signed(i128::from(sign) << (4 * piece.piece_type().index()));
            self.piece_keys[side] ^= key;
        }
    }
}
