//! The letters of units, in both directions.

use motley_board::{Bits, Kind, KindSet, Side, Unit};

use crate::KindInfo;
use crate::masks::Masks;
use crate::scene::unit_letter;

/// The unit that has this letter: a capital for White.
pub(super) fn read_unit(kinds: &[KindInfo], letter: char) -> Option<Unit> {
    let index = kinds.iter().position(|kind| kind.letter == letter.to_ascii_uppercase())?;
    Some(Kind::new(index).of(if letter.is_ascii_uppercase() { Side::White } else { Side::Black }))
}

impl<B: Bits> Masks<B> {
    pub(crate) fn letter(&self, unit: Unit) -> char {
        unit_letter(self.kinds[unit.kind().index()].letter, unit.side())
    }

    pub(crate) fn unit(&self, letter: char) -> Option<Unit> {
        read_unit(&self.kinds, letter)
    }

    pub(crate) fn letters(&self, kinds: KindSet) -> String {
        kinds.iter().map(|kind| self.kinds[kind.index()].letter).collect()
    }

    pub(crate) fn kinds(&self, letters: &str) -> Option<KindSet> {
        letters.chars().map(|letter| self.unit(letter).map(Unit::kind)).collect()
    }

    /// The letter with which a promotion to a kind ends.
    pub(crate) fn spelled(&self, kind: Kind) -> char {
        self.kinds[kind.index()].spelled.to_ascii_lowercase()
    }
}
