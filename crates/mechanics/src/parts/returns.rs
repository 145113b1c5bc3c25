//! Captured pieces that come back: as what, to whom, and where they may be placed.
//!
//! When they come back is for the rule that uses this to say: `hand` lets them wait, and `revive` and the `returns` of
//! several boards have them placed at once.

use indexmap::IndexMap;
use motley_board::{Bits, Piece, PieceType, PieceTypes, Side};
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
    gives: [Option<PieceType>; PieceType::LIMIT],
    to: Party,
    /// All that can come back.
    pub(crate) piece_types: PieceTypes,
    pub(crate) placing: Placing<B>,
}

impl<B: Bits> Returns<B> {
    pub(crate) fn new(keys: &ReturnKeys<'_>, context: &Context<'_>, masks: &Masks<B>) -> Result<Self, Fault> {
        let mortal = context.piece_types_that(|info| !info.priceless);
        let gives = match keys.gives {
            Some(gives) => context.type_by_type("gives", gives)?,
            None => std::array::from_fn(|index| {
                Some(PieceType::new(index)).filter(|&piece_type| mortal.contains(piece_type))
            }),
        };
        let placing = Placing::new(keys.on, keys.may_not_see, context, masks)?;
        Ok(Returns { gives, to: keys.to, piece_types: gives.into_iter().flatten().collect(), placing })
    }

    /// The piece that the capture of a `victim` by `captor` brings, if it brings one.
    #[inline(always)]
    pub(crate) fn piece(&self, captor: Side, victim: Option<PieceType>) -> Option<Piece> {
        Some(self.gives[victim?.index()]?.of(self.to.side(captor)))
    }

    /// Whether a piece that has come back can do so again, so that a state can repeat across captures.
    pub(crate) fn may_repeat(&self) -> bool {
        self.piece_types.iter().any(|piece_type| self.gives[piece_type.index()].is_some())
    }
}
