//! Gives the words of a definition their meaning: letters, regions and movements.

use indexmap::IndexMap;
use motley_board::{Bits, BySide, Grid, Kind, KindSet, Movement, Side, Unit};
use motley_game::{KindInfo, Symbol};

use super::{Fault, region};

/// The board and the kinds of the game being compiled. Each method blames `key` for a fault.
pub struct Context<'a> {
    pub grid: Grid,
    pub infos: &'a [KindInfo],
}

impl Context<'_> {
    pub fn kind(&self, key: &str, letter: impl Into<Symbol>) -> Result<Kind, Fault> {
        let letter = letter.into();
        let index = self.infos.iter().position(|info| info.letter == letter.of(Side::White));
        index.map(Kind::new).ok_or_else(|| Fault::new(key, format!("no piece has the letter '{letter}'")))
    }

    /// The kind of each letter, in order.
    pub fn row(&self, key: &str, letters: &str) -> Result<Vec<Kind>, Fault> {
        Symbol::each(letters)
            .filter(|symbol| !symbol.letter.is_whitespace())
            .map(|letter| self.kind(key, letter))
            .collect()
    }

    /// Letters, or `*` for all.
    pub fn kinds(&self, key: &str, letters: &str) -> Result<KindSet, Fault> {
        if letters == "*" { Ok(self.all_kinds()) } else { Ok(self.row(key, letters)?.into_iter().collect()) }
    }

    /// How often each kind's letter stands in `letters`.
    pub fn counts(&self, key: &str, letters: &str) -> Result<[u8; Kind::LIMIT], Fault> {
        let mut counts = [0_u8; Kind::LIMIT];
        self.row(key, letters)?
            .into_iter()
            .for_each(|kind| counts[kind.index()] = counts[kind.index()].saturating_add(1));
        Ok(counts)
    }

    /// Kinds that are no kings.
    pub fn commoners(&self, key: &str, letters: &str) -> Result<KindSet, Fault> {
        let kinds = self.kinds(key, letters)?;
        if kinds.meets(self.kinds_that(|info| info.royal)) {
            Err(Fault::new(key, "a king cannot be among these"))
        } else {
            Ok(kinds)
        }
    }

    /// Kinds that are no kings, and among which an action can choose by a letter.
    pub fn choices(&self, key: &str, letters: &str) -> Result<KindSet, Fault> {
        self.distinct(key, self.commoners(key, letters)?)
    }

    /// Refuses kinds that an action could not tell apart.
    pub fn distinct(&self, key: &str, kinds: KindSet) -> Result<KindSet, Fault> {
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
    pub fn kinds_by_kind(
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
    pub fn kind_by_kind(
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

    pub fn kinds_that(&self, test: impl Fn(&KindInfo) -> bool) -> KindSet {
        self.infos
            .iter()
            .enumerate()
            .filter(|(_, info)| test(info))
            .map(|(index, _)| Kind::new(index))
            .collect()
    }

    pub fn all_kinds(&self) -> KindSet {
        self.kinds_that(|_| true)
    }

    pub fn region<B: Bits>(&self, key: &str, text: &str) -> Result<BySide<B>, Fault> {
        region::read(self.grid, text).map_err(|reason| Fault::new(key, reason))
    }

    /// Reads groups such as `NB` and `P on ranks 6-10`: for each unit, the squares on which it is meant.
    pub fn placed_units<B: Bits>(&self, key: &str, groups: &[String]) -> Result<Vec<B>, Fault> {
        let mut squares = vec![B::EMPTY; Unit::LIMIT];
        for group in groups.iter().map(|group| group.to_lowercase()) {
            let (letters, region) = group.split_once(" on ").unwrap_or((&group, "anywhere"));
            let region: BySide<B> = self.region(key, region)?;
            self.kinds(key, letters)?.units().for_each(|unit| squares[unit.index()] |= region[unit.side()]);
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
