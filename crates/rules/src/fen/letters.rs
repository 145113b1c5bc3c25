//! The letters of pieces, in both directions.

use motley_board::{Bits, Piece, PieceType, PieceTypes, Side};
use motley_game::{PieceTypeInfo, Symbol};

use crate::masks::Masks;

/// The piece that has this letter: a capital for White.
pub(super) fn read_piece(piece_types: &[PieceTypeInfo], letter: Symbol) -> Option<Piece> {
    let capital = letter.of(Side::White);
    let by_synonym = || piece_types.iter().position(|piece_type| piece_type.synonym == Some(capital));
    let index = piece_types.iter().position(|piece_type| piece_type.letter == capital).or_else(by_synonym)?;
    Some(PieceType::new(index).of(letter.side()))
}

impl<B: Bits> Masks<B> {
    pub fn letter(&self, piece: Piece) -> Symbol {
        self.piece_types[piece.piece_type().index()].letter.of(piece.side())
    }

    pub fn piece(&self, letter: Symbol) -> Option<Piece> {
        read_piece(&self.piece_types, letter)
    }

    pub fn letters(&self, piece_types: PieceTypes) -> String {
        piece_types.iter().map(|piece_type| self.piece_types[piece_type.index()].letter).collect()
    }

    pub fn piece_types(&self, letters: &str) -> Option<PieceTypes> {
        Symbol::each(letters).map(|letter| self.piece(letter).map(Piece::piece_type)).collect()
    }

    /// The letter with which a promotion to a piece type ends.
    pub fn spelled(&self, piece_type: PieceType) -> char {
        self.piece_types[piece_type.index()].spelled.to_ascii_lowercase()
    }
}
