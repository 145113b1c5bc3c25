//! Captured units that come back: as what, to whom, and where they may be placed.
//!
//! When they come back is for the rule that uses this to say: `hand` lets them wait, and `revive` and the `returns` of
//! several boards have them placed at once.

use indexmap::IndexMap;
use motley_board::{Bits, Kind, KindSet, Side, Unit};
use motley_rules::masks::Masks;
use motley_rules::settings::{Context, Fault};
use serde::Deserialize;

use super::{Ban, Placing, Zones};

/// One of the two players in a capture.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Party {
    #[default]
    Captor,
    Victim,
}

impl Party {
    pub(crate) fn side(self, captor: Side) -> Side {
        if self == Party::Captor { captor } else { !captor }
    }
}

/// The keys that all rules of returning share.
pub(crate) struct ReturnKeys<'a> {
    /// The letters of victims, each with the letter of what its capture brings. Without them, each brings itself.
    pub(crate) gives: Option<&'a IndexMap<String, String>>,
    pub(crate) to: Party,
    pub(crate) on: &'a Zones,
    pub(crate) may_not_see: Ban,
}

pub(crate) struct Returns<B> {
    gives: [Option<Kind>; Kind::LIMIT],
    to: Party,
    /// All that can come back.
    pub(crate) kinds: KindSet,
    pub(crate) placing: Placing<B>,
}

impl<B: Bits> Returns<B> {
    pub(crate) fn new(keys: &ReturnKeys<'_>, context: &Context<'_>, masks: &Masks<B>) -> Result<Self, Fault> {
        let mortal = context.kinds_that(|info| !info.priceless);
        let gives = match keys.gives {
            Some(gives) => context.kind_by_kind("gives", gives)?,
            None => std::array::from_fn(|index| Some(Kind::new(index)).filter(|&kind| mortal.contains(kind))),
        };
        let placing = Placing::new(keys.on, keys.may_not_see, context, masks)?;
        Ok(Returns { gives, to: keys.to, kinds: gives.into_iter().flatten().collect(), placing })
    }

    /// The unit that the capture of a `victim` by `captor` brings, if it brings one.
    #[inline(always)]
    pub(crate) fn unit(&self, captor: Side, victim: Option<Kind>) -> Option<Unit> {
        Some(self.gives[victim?.index()]?.of(self.to.side(captor)))
    }

    /// Whether a unit that has come back can do so again, so that a state can repeat across captures.
    pub(crate) fn may_repeat(&self) -> bool {
        self.kinds.iter().any(|kind| self.gives[kind.index()].is_some())
    }
}
