//! The letters by which XBoard knows the piece types. They are the game's own, unless it is played under Fairy-Max's
//! name.

use motley_game::{About, BySide, Piece, PieceType, Side, Symbol, Variant};

/// Fairy-Max's name for a game, if it has one.
pub(super) fn fairy_name(about: &About) -> Option<String> {
    about.fairy_max.as_ref().map(|[(white, _), (black, _)]| format!("{white}-{black}"))
}

/// Each side's capital letter for each piece type. Under Fairy-Max's name a side has only the piece types of its own
/// army.
#[derive(Default)]
pub(super) struct Letters(Option<BySide<Vec<Option<char>>>>);

impl Letters {
    pub(super) fn fairy_max(variant: &Variant) -> Letters {
        let (grid, pieces) = (variant.grid(), variant.start().pieces());
        Letters(variant.about().fairy_max.as_ref().map(|armies| {
            BySide::from_fn(|side| {
                let mut letters = vec![None; PieceType::LIMIT];
                for placed in pieces.iter().filter(|placed| placed.piece.side() == side) {
                    let (piece_type, rank) = (placed.piece.piece_type(), &armies[side as usize].1);
                    letters[piece_type.index()] = match variant.piece_type(piece_type).pawn {
                        true => Some(variant.piece_type(piece_type).letter.letter),
                        false => rank.chars().nth(grid.file(placed.square) as usize),
                    };
                }
                letters
            })
        }))
    }

    pub(super) fn capital(&self, variant: &Variant, piece: Piece) -> Option<char> {
        let own = Some(variant.piece_type(piece.piece_type()).letter.letter);
        self.0.as_ref().map_or(own, |letters| letters[piece.side()][piece.piece_type().index()])
    }

    /// Each piece's letter in a FEN of the game's own, and in one of XBoard's.
    pub(super) fn pairs(&self, variant: &Variant) -> Vec<(Piece, [char; 2])> {
        let pieces = (0..variant.piece_types().len())
            .flat_map(|piece_type| Side::BOTH.map(|side| PieceType::new(piece_type).of(side)));
        let pair = |piece: Piece| {
            let capitals =
                [variant.piece_type(piece.piece_type()).letter.letter, self.capital(variant, piece)?];
            Some((piece, capitals.map(|it| Symbol::from(it).of(piece.side()).letter)))
        };
        pieces.filter_map(pair).collect()
    }

    pub(super) fn to_xboard(&self, variant: &Variant, fen: &str) -> String {
        self.translate(variant, fen, 0)
    }

    pub(super) fn to_game(&self, variant: &Variant, fen: &str) -> String {
        self.translate(variant, fen, 1)
    }

    fn translate(&self, variant: &Variant, fen: &str, from: usize) -> String {
        let (pairs, (placement, rest)) =
            (self.pairs(variant), fen.split_at(fen.find(' ').unwrap_or(fen.len())));
        let other = |letter| {
            pairs.iter().find(|(_, pair)| pair[from] == letter).map_or(letter, |(_, pair)| pair[1 - from])
        };
        placement.chars().map(other).chain(rest.chars()).collect()
    }
}
