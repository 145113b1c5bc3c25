//! The letters of units, in both directions.

use motley_board::{Bits, Kind, KindSet, Side, Unit};
use motley_game::{KindInfo, Symbol};

use crate::masks::Masks;

/// The unit that has this letter: a capital for White.
pub(super) fn read_unit(kinds: &[KindInfo], letter: Symbol) -> Option<Unit> {
    let index = kinds.iter().position(|kind| kind.letter == letter.of(Side::White))?;
    Some(Kind::new(index).of(letter.side()))
}

impl<B: Bits> Masks<B> {
    pub fn letter(&self, unit: Unit) -> Symbol {
        self.kinds[unit.kind().index()].letter.of(unit.side())
    }

    pub fn unit(&self, letter: Symbol) -> Option<Unit> {
        read_unit(&self.kinds, letter)
    }

    pub fn letters(&self, kinds: KindSet) -> String {
        kinds.iter().map(|kind| self.kinds[kind.index()].letter).collect()
    }

    pub fn kinds(&self, letters: &str) -> Option<KindSet> {
        Symbol::each(letters).map(|letter| self.unit(letter).map(Unit::kind)).collect()
    }

    /// The letter with which a promotion to a kind ends.
    pub fn spelled(&self, kind: Kind) -> char {
        self.kinds[kind.index()].spelled.to_ascii_lowercase()
    }
}
