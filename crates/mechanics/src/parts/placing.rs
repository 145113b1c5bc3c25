//! Where a piece may be placed.

use indexmap::IndexMap;
use motley_board::{Bits, Piece, PieceTypes, Side, Square};
use motley_rules::masks::Masks;
use motley_rules::movegen::At;
use motley_rules::settings::{Context, Fault};
use serde::Deserialize;

/// A region for some piece types, by their letters, or with `*` for all.
pub(crate) type Zones = IndexMap<String, String>;

/// What a piece may not see from where it is placed.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Ban {
    #[default]
    Nothing,
    King,
    Enemies,
}

pub(crate) struct Placing<B> {
    zones: [B; Piece::LIMIT],
    ban: Ban,
}

impl<B: Bits> Placing<B> {
    /// No piece is ever placed where it cannot stand, or would have to promote.
    pub(crate) fn new(on: &Zones, ban: Ban, context: &Context<'_>, masks: &Masks<B>) -> Result<Self, Fault> {
        let mut zones = [masks.squares; Piece::LIMIT];
        for (letters, region) in on {
            let key = format!("on.{letters}");
            let (piece_types, region) =
                (context.piece_types(&key, letters)?, context.region::<B>(&key, region)?);
            for piece in piece_types.pieces() {
                zones[piece.index()] = region[piece.side()];
            }
        }
        for piece in PieceTypes::ALL.pieces() {
            zones[piece.index()] &= !masks.of(piece).forbidden;
        }
        Ok(Placing { zones, ban })
    }

    /// The squares on which a piece may ever be placed.
    pub(crate) fn zone(&self, piece: Piece) -> B {
        self.zones[piece.index()]
    }

    /// The empty squares on which a piece may be placed, whatever becomes of its own king.
    #[inline]
    pub(crate) fn squares(&self, at: At<'_, B>, piece: Piece) -> B {
        let squares = self.zones[piece.index()] & at.empty();
        match self.ban {
            Ban::Nothing => squares,
            Ban::King => squares & !checking(at, piece, squares),
            Ban::Enemies => {
                let (pattern, enemies) = (&at.masks().of(piece).pattern, at.board.side(!piece.side()));
                squares
                    .into_iter()
                    .filter(|&from| (pattern.attacks(from, at.occupied()) & enemies).is_empty())
                    .collect()
            }
        }
    }

    /// The same after the turn's move. A placement then may not put the mover in check, whose king could be taken.
    pub(crate) fn squares_after_move(&self, at: At<'_, B>, piece: Piece) -> B {
        let (squares, mover): (B, Side) = (self.squares(at, piece), at.side());
        if at.masks().is_straight && !at.rules.alters_check() {
            let may_check = piece.side() != mover && self.ban == Ban::Nothing;
            return squares & !checking(at, piece, squares.when(may_check));
        }
        let is_safe =
            |&square: &Square| !at.would_be_in_check(mover, |position| position.board.put(square, piece));
        if at.is_in_check(mover) { squares } else { squares.into_iter().filter(is_safe).collect() }
    }
}

/// Those of `squares` from which a piece would check the enemy king by its own moves.
#[inline]
fn checking<B: Bits>(at: At<'_, B>, piece: Piece, squares: B) -> B {
    let (masks, mut checking) = (at.masks(), B::EMPTY);
    for king in masks.guarded(&at.board, !piece.side()) {
        for from in squares & masks.checking[piece.side()][king][piece.piece_type().index()] {
            checking |=
                B::of(from).when(masks.of(piece).pattern.attacks_square::<false>(from, king, at.occupied()));
        }
    }
    checking
}
