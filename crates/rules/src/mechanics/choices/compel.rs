//! Compel: a player who can make certain captures has to make one of them.

use indexmap::IndexMap;
use motley_board::{Bits, Kind, KindSet, Square};
use serde::Deserialize;

use crate::definition::Fault;
use crate::mechanics::{Mechanic, Traits, Workshop};
use crate::table::Moves;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Settings {
    /// The letters of captors, each with those of the victims that they must take.
    captures: IndexMap<String, String>,
}

pub(crate) struct Compel {
    victims: [KindSet; Kind::LIMIT],
}

impl Compel {
    pub(crate) fn new<B: Bits>(settings: &Settings, shop: &mut Workshop<'_, B>) -> Result<Self, Fault> {
        Ok(Compel { victims: shop.kinds_by_kind("captures", &settings.captures)? })
    }
}

impl<B: Bits> Mechanic<B> for Compel {
    fn traits(&self) -> Traits {
        Traits::DICTATES | Traits::COMPELS | Traits::ODD_EXCHANGES | Traits::KEEPS_MATES
    }

    fn narrow(&self, moves: &mut Moves<'_, '_, B>) {
        let at = moves.at;
        let victims = |from: Square| at.units(self.victims[at.board.unit(from).kind().index()], !at.side());
        let is_bound = |&from: &Square| {
            (moves.steps[from] & at.theirs()).any() && (moves.steps[from] & victims(from)).any()
        };
        let bound: B = moves.movers.into_iter().filter(is_bound).collect();
        if bound.any() {
            moves.compel(bound);
            bound.into_iter().for_each(|from| moves.steps[from] &= victims(from));
        }
    }
}
