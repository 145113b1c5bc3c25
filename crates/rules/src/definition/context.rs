//! Gives the words of a definition their meaning: letters, regions and movements.

use motley_board::{Bits, BySide, Grid, Kind, KindSet, Movement};

use super::{Fault, region};
use crate::KindInfo;

/// The board and the kinds of the game being compiled. Each method blames `key` for a fault.
pub(crate) struct Context<'a> {
    pub(crate) grid: Grid,
    pub(crate) infos: &'a [KindInfo],
}

impl Context<'_> {
    pub(crate) fn kind(&self, key: &str, letter: char) -> Result<Kind, Fault> {
        let index = self.infos.iter().position(|info| info.letter == letter.to_ascii_uppercase());
        index.map(Kind::new).ok_or_else(|| Fault::new(key, format!("no piece has the letter {letter:?}")))
    }

    pub(crate) fn kinds(&self, key: &str, letters: &str) -> Result<KindSet, Fault> {
        letters
            .chars()
            .filter(|letter| !letter.is_whitespace())
            .map(|letter| self.kind(key, letter))
            .collect()
    }

    pub(crate) fn kinds_that(&self, test: impl Fn(&KindInfo) -> bool) -> KindSet {
        self.infos
            .iter()
            .enumerate()
            .filter(|(_, info)| test(info))
            .map(|(index, _)| Kind::new(index))
            .collect()
    }

    pub(crate) fn all_kinds(&self) -> KindSet {
        self.kinds_that(|_| true)
    }

    pub(crate) fn region<B: Bits>(&self, key: &str, text: &str) -> Result<BySide<B>, Fault> {
        region::read(self.grid, text).map_err(|reason| Fault::new(key, reason))
    }

    pub(crate) fn movement(&self, key: &str, betza: &str) -> Result<Movement, Fault> {
        betza.parse().map_err(|error: motley_board::BetzaError| Fault::new(key, error))
    }
}
