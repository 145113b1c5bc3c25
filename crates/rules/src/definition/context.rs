//! Gives the words of a definition their meaning: letters, regions and movements.

use indexmap::IndexMap;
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

    /// The kind of each letter, in order.
    pub(crate) fn row(&self, key: &str, letters: &str) -> Result<Vec<Kind>, Fault> {
        letters
            .chars()
            .filter(|letter| !letter.is_whitespace())
            .map(|letter| self.kind(key, letter))
            .collect()
    }

    /// Letters, or `*` for all.
    pub(crate) fn kinds(&self, key: &str, letters: &str) -> Result<KindSet, Fault> {
        if letters == "*" { Ok(self.all_kinds()) } else { Ok(self.row(key, letters)?.into_iter().collect()) }
    }

    /// How often each kind's letter stands in `letters`.
    pub(crate) fn counts(&self, key: &str, letters: &str) -> Result<[u8; Kind::LIMIT], Fault> {
        let mut counts = [0_u8; Kind::LIMIT];
        self.row(key, letters)?
            .into_iter()
            .for_each(|kind| counts[kind.index()] = counts[kind.index()].saturating_add(1));
        Ok(counts)
    }

    /// Kinds that are no kings.
    pub(crate) fn commoners(&self, key: &str, letters: &str) -> Result<KindSet, Fault> {
        let kinds = self.kinds(key, letters)?;
        if kinds.meets(self.kinds_that(|info| info.royal)) {
            Err(Fault::new(key, "a king cannot be among these"))
        } else {
            Ok(kinds)
        }
    }

    /// Kinds that are no kings, and among which an action can choose by a letter.
    pub(crate) fn choices(&self, key: &str, letters: &str) -> Result<KindSet, Fault> {
        self.distinct(key, self.commoners(key, letters)?)
    }

    /// Refuses kinds that an action could not tell apart.
    pub(crate) fn distinct(&self, key: &str, kinds: KindSet) -> Result<KindSet, Fault> {
        let spelled = |kind: Kind| self.infos[kind.index()].spelled;
        match kinds
            .iter()
            .find(|&kind| kinds.iter().any(|other| other < kind && spelled(other) == spelled(kind)))
        {
            Some(kind) => {
                Err(Fault::new(key, format!("two of these kinds are both spelled {}", spelled(kind))))
            }
            None => Ok(kinds),
        }
    }

    /// Reads a table from letters to letters.
    pub(crate) fn kinds_by_kind(
        &self,
        key: &str,
        table: &IndexMap<String, String>,
    ) -> Result<[KindSet; Kind::LIMIT], Fault> {
        let mut sets = [KindSet::EMPTY; Kind::LIMIT];
        for (from, to) in table {
            let key = format!("{key}.{from}");
            let to = self.kinds(&key, to)?;
            self.kinds(&key, from)?.iter().for_each(|kind| sets[kind.index()] |= to);
        }
        Ok(sets)
    }

    /// The same where each kind leads to one at most, which is no king.
    pub(crate) fn kind_by_kind(
        &self,
        key: &str,
        table: &IndexMap<String, String>,
    ) -> Result<[Option<Kind>; Kind::LIMIT], Fault> {
        let (sets, kings) = (self.kinds_by_kind(key, table)?, self.kinds_that(|info| info.royal));
        if sets.iter().any(|set| set.iter().count() > 1 || set.meets(kings)) {
            return Err(Fault::new(key, "each kind leads to one other, which is no king"));
        }
        Ok(sets.map(|set| set.iter().next()))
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
