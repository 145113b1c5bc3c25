//! Where a unit may be placed.

use indexmap::IndexMap;
use motley_board::{Bits, KindSet, Side, Square, Unit};
use motley_rules::masks::Masks;
use motley_rules::movegen::At;
use motley_rules::settings::{Context, Fault};
use serde::Deserialize;

/// A region for some kinds, by their letters, or with `*` for all.
pub(crate) type Zones = IndexMap<String, String>;

/// What a unit may not see from where it is placed.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Ban {
    #[default]
    Nothing,
    King,
    Enemies,
}

pub(crate) struct Placing<B> {
    zones: [B; Unit::LIMIT],
    ban: Ban,
}

impl<B: Bits> Placing<B> {
    /// No unit is ever placed where it cannot stand, or would have to promote.
    pub(crate) fn new(on: &Zones, ban: Ban, context: &Context<'_>, masks: &Masks<B>) -> Result<Self, Fault> {
        let mut zones = [masks.squares; Unit::LIMIT];
        for (letters, region) in on {
            let key = format!("on.{letters}");
            let (kinds, region) = (context.kinds(&key, letters)?, context.region::<B>(&key, region)?);
            for unit in kinds.units() {
                zones[unit.index()] = region[unit.side()];
            }
        }
        for unit in KindSet::ALL.units() {
            zones[unit.index()] &= !masks.of(unit).forbidden;
        }
        Ok(Placing { zones, ban })
    }

    /// The squares on which a unit may ever be placed.
    pub(crate) fn zone(&self, unit: Unit) -> B {
        self.zones[unit.index()]
    }

    /// The empty squares on which a unit may be placed, whatever becomes of its own king.
    #[inline]
    pub(crate) fn squares(&self, at: At<'_, B>, unit: Unit) -> B {
        let squares = self.zones[unit.index()] & at.empty();
        match self.ban {
            Ban::Nothing => squares,
            Ban::King => squares & !checking(at, unit, squares),
            Ban::Enemies => {
                let (pattern, enemies) = (&at.masks().of(unit).pattern, at.board.side(!unit.side()));
                squares
                    .into_iter()
                    .filter(|&from| (pattern.sees(from, at.occupied()) & enemies).is_empty())
                    .collect()
            }
        }
    }

    /// The same after the turn's move. A placement then may not put the mover in check, whose king could be taken.
    pub(crate) fn squares_after_move(&self, at: At<'_, B>, unit: Unit) -> B {
        let (squares, mover): (B, Side) = (self.squares(at, unit), at.side());
        if at.masks().is_straight && !at.rules.alters_check() {
            let may_check = unit.side() != mover && self.ban == Ban::Nothing;
            return squares & !checking(at, unit, squares.when(may_check));
        }
        let is_safe =
            |&square: &Square| !at.would_be_in_check(mover, |position| position.board.put(square, unit));
        if at.is_in_check(mover) { squares } else { squares.into_iter().filter(is_safe).collect() }
    }
}

/// Those of `squares` from which a unit would check the enemy king by its printed powers.
#[inline]
fn checking<B: Bits>(at: At<'_, B>, unit: Unit, squares: B) -> B {
    let (masks, mut checking) = (at.masks(), B::EMPTY);
    for king in masks.guarded(&at.board, !unit.side()) {
        for from in squares & masks.checking[unit.side()][king][unit.kind().index()] {
            checking |= B::of(from).when(masks.of(unit).pattern.attacks::<false>(from, king, at.occupied()));
        }
    }
    checking
}
