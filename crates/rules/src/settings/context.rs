//! Gives the words of a definition their meaning: letters, regions and movements.

use indexmap::IndexMap;
use motley_board::{Bits, BySide, Grid, Movement, Piece, PieceType, PieceTypes, Side};
use motley_game::{PieceTypeInfo, Symbol};

use super::{Fault, region};

/// The board and the piece types of the game being compiled. Each method blames `key` for a fault.
pub struct Context<'a> {
    pub grid: Grid,
    pub infos: &'a [PieceTypeInfo],
}

impl Context<'_> {
    pub fn piece_type(&self, key: &str, letter: impl Into<Symbol>) -> Result<PieceType, Fault> {
        let letter = letter.into();
        let index = self.infos.iter().position(|info| info.letter == letter.of(Side::White));
        index
            .map(PieceType::new)
            .ok_or_else(|| Fault::new(key, format!("no piece has the letter '{letter}'")))
    }

    /// The piece type of each letter, in order.
    pub fn row(&self, key: &str, letters: &str) -> Result<Vec<PieceType>, Fault> {
        Symbol::each(letters)
            .filter(|symbol| !symbol.letter.is_whitespace())
            .map(|letter| self.piece_type(key, letter))
            .collect()
    }

    /// Letters, or `*` for all.
    pub fn piece_types(&self, key: &str, letters: &str) -> Result<PieceTypes, Fault> {
        if letters == "*" {
            Ok(self.all_piece_types())
        } else {
            Ok(self.row(key, letters)?.into_iter().collect())
        }
    }

    /// How often each piece type's letter stands in `letters`.
    pub fn counts(&self, key: &str, letters: &str) -> Result<[u8; PieceType::LIMIT], Fault> {
        let mut counts = [0_u8; PieceType::LIMIT];
        self.row(key, letters)?
            .into_iter()
            .for_each(|piece_type| counts[piece_type.index()] = counts[piece_type.index()].saturating_add(1));
        Ok(counts)
    }

    /// Piece types that are no kings.
    pub fn commoners(&self, key: &str, letters: &str) -> Result<PieceTypes, Fault> {
        let piece_types = self.piece_types(key, letters)?;
        if piece_types.meets(self.piece_types_that(|info| info.royal)) {
            Err(Fault::new(key, "a king cannot be among these"))
        } else {
            Ok(piece_types)
        }
    }

    /// Piece types that are no kings, and among which an action can choose by a letter.
    pub fn choices(&self, key: &str, letters: &str) -> Result<PieceTypes, Fault> {
        self.distinct(key, self.commoners(key, letters)?)
    }

    /// Refuses piece types that an action could not tell apart.
    pub fn distinct(&self, key: &str, piece_types: PieceTypes) -> Result<PieceTypes, Fault> {
        let spelled = |piece_type: PieceType| self.infos[piece_type.index()].spelled;
        match piece_types.iter().find(|&piece_type| {
            piece_types.iter().any(|other| other < piece_type && spelled(other) == spelled(piece_type))
        }) {
            Some(piece_type) => Err(Fault::new(
                key,
                format!("two of these piece types are both spelled {}", spelled(piece_type)),
            )),
            None => Ok(piece_types),
        }
    }

    /// Reads a table from letters to letters.
    pub fn types_by_type(
        &self,
        key: &str,
        table: &IndexMap<String, String>,
    ) -> Result<[PieceTypes; PieceType::LIMIT], Fault> {
        let mut sets = [PieceTypes::EMPTY; PieceType::LIMIT];
        for (from, to) in table {
            let key = format!("{key}.{from}");
            let to = self.piece_types(&key, to)?;
            self.piece_types(&key, from)?.iter().for_each(|piece_type| sets[piece_type.index()] |= to);
        }
        Ok(sets)
    }

    /// The same where each piece type leads to one at most, which is no king.
    pub fn type_by_type(
        &self,
        key: &str,
        table: &IndexMap<String, String>,
    ) -> Result<[Option<PieceType>; PieceType::LIMIT], Fault> {
        let (sets, kings) = (self.types_by_type(key, table)?, self.piece_types_that(|info| info.royal));
        if sets.iter().any(|set| set.iter().count() > 1 || set.meets(kings)) {
            return Err(Fault::new(key, "each piece type leads to one other, which is no king"));
        }
        Ok(sets.map(|set| set.iter().next()))
    }

    pub fn piece_types_that(&self, test: impl Fn(&PieceTypeInfo) -> bool) -> PieceTypes {
        self.infos
            .iter()
            .enumerate()
            .filter(|(_, info)| test(info))
            .map(|(index, _)| PieceType::new(index))
            .collect()
    }

    pub fn all_piece_types(&self) -> PieceTypes {
        self.piece_types_that(|_| true)
    }

    pub fn region<B: Bits>(&self, key: &str, text: &str) -> Result<BySide<B>, Fault> {
        region::read(self.grid, text).map_err(|reason| Fault::new(key, reason))
    }

    /// Reads groups such as `NB` and `P on ranks 6-10`: for each piece, the squares on which it is meant.
    pub fn placed_pieces<B: Bits>(&self, key: &str, groups: &[String]) -> Result<Vec<B>, Fault> {
        let mut squares = vec![B::EMPTY; Piece::LIMIT];
        for group in groups.iter().map(|group| group.to_lowercase()) {
            let (letters, region) = group.split_once(" on ").unwrap_or((&group, "anywhere"));
            let region: BySide<B> = self.region(key, region)?;
            self.piece_types(key, letters)?
                .pieces()
                .for_each(|piece| squares[piece.index()] |= region[piece.side()]);
        }
        Ok(squares)
    }

    pub fn movement(&self, key: &str, betza: &str) -> Result<Movement, Fault> {
        let movement = self.own_movement(key, betza)?;
        if movement != movement.without_first_moves() {
            return Err(Fault::new(key, "'i' is for a piece's own moves only"));
        }
        Ok(movement)
    }

    /// The same for a piece's own moves, which may have first moves.
    pub fn own_movement(&self, key: &str, betza: &str) -> Result<Movement, Fault> {
        betza.parse().map_err(|error: motley_board::BetzaError| Fault::new(key, error))
    }
}
