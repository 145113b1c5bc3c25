//! Promotion: what a unit can be after a move.

use motley_board::{Bits, Kind, KindSet, Side, Square, Unit};
use motley_game::{Action, Form};
use serde::Deserialize;

use super::Masks;
use crate::board::Board;

/// What a unit can be after arriving on a square. Its own kind is listed if it may stay as it is.
#[derive(Clone, Copy, Debug, Default)]
pub struct Promotion {
    pub by_step: KindSet,
    pub by_capture: KindSet,
    /// Whether staying as it is counts as a promotion, by a step and by a capture. Then it has its letter.
    pub names_itself: [bool; 2],
}

/// How a move lies to a promotion zone.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "kebab-case")]
pub enum Crossing {
    Entering,
    Inside,
    Leaving,
}

/// A promotion that depends on where the move starts, as in shogi.
#[derive(Clone, Debug)]
pub struct ZoneRule<B> {
    pub zone: B,
    pub when: Vec<Crossing>,
    pub choices: Promotion,
    pub is_optional: bool,
}

impl<B: Bits> ZoneRule<B> {
    /// The targets of the moves from a square to which it applies.
    pub fn targets(&self, from: Square) -> B {
        let applies = |crossing: Crossing| self.when.contains(&crossing);
        match self.zone.contains(from) {
            true => self.zone.when(applies(Crossing::Inside)) | (!self.zone).when(applies(Crossing::Leaving)),
            false => self.zone.when(applies(Crossing::Entering)),
        }
    }
}

impl Promotion {
    #[inline(always)]
    fn by(self, action: Action) -> KindSet {
        if action.victim().is_some() || action.is(Form::Enter) { self.by_capture } else { self.by_step }
    }
}

impl<B: Bits> Masks<B> {
    /// What the mover can be after a move: itself, its promotions, or nothing if it has nothing to promote to.
    #[inline(always)]
    pub fn outcomes(&self, board: &Board<B>, side: Side, action: Action) -> KindSet {
        let (unit, stay) = (self.of(action.mover().of(side)), KindSet::from(action.mover()));
        let mut kinds = if unit.promotion_zone.contains(action.target()) {
            unit.promotions[action.target()].by(action)
        } else {
            stay
        };
        for rule in &unit.zone_rules {
            let choices = rule.choices.by(action);
            if !choices.is_empty() && rule.targets(action.origin()).contains(action.target()) {
                kinds = choices | if rule.is_optional { kinds } else { kinds & !stay };
            }
        }
        let is_lost = |kind: Kind| board.like(kind.of(side)).count() < self.of(kind.of(side)).at_start;
        if unit.promotes_to_lost {
            kinds.iter().filter(|&kind| kind == action.mover() || is_lost(kind)).collect()
        } else {
            kinds
        }
    }

    /// The other kinds that a unit can become on arriving at a square.
    pub fn promotions(&self, unit: Unit, on: Square) -> KindSet {
        let by_zone =
            self.of(unit).zone_rules.iter().filter(|rule| rule.zone.contains(on)).map(|rule| rule.choices);
        let all = by_zone
            .chain([self.of(unit).promotions[on]])
            .fold(KindSet::EMPTY, |all, it| all | it.by_step | it.by_capture);
        all & !KindSet::from(unit.kind())
    }

    /// Whether nothing promotes but pawns, which have to, and none to a king.
    pub fn promotes_only_pawns(&self) -> bool {
        self.units.iter().all(|unit| {
            (unit.promotion_zone & !unit.forbidden).is_empty() && !unit.crowns && unit.zone_rules.is_empty()
        })
    }
}
