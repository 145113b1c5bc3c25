//! Compel: a player who can make certain captures has to make one of them.

use indexmap::IndexMap;
use motley_board::{Bits, PieceType, PieceTypes, Square};
use motley_game::Action;
use motley_rules::builder::Builder;
use motley_rules::movegen::{Mechanic, Moves};
use motley_rules::settings::Fault;
use motley_rules::traits::Traits;
use serde::Deserialize;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    /// The letters of captors, each with those of the victims that they must take.
    captures: IndexMap<String, String>,
    /// Whether a capture en passant counts too.
    #[serde(default)]
    en_passant: bool,
}

pub struct Compel {
    victims: [PieceTypes; PieceType::LIMIT],
    en_passant: bool,
}

impl Compel {
    pub fn new<B: Bits>(settings: &Settings, builder: &mut Builder<'_, B>) -> Result<Self, Fault> {
        Ok(Compel {
            victims: builder.types_by_type("captures", &settings.captures)?,
            en_passant: settings.en_passant,
        })
    }
}

impl<B: Bits> Mechanic<B> for Compel {
    fn traits(&self) -> Traits {
        Traits::DICTATES | Traits::COMPELS | Traits::BREAKS_SEE | Traits::KEEPS_MATES
    }

    fn narrow(&self, moves: &mut Moves<'_, '_, B>) {
        let at = moves.at;
        let victims =
            |from: Square| at.pieces(self.victims[at.board.piece(from).piece_type().index()], !at.side());
        let is_bound = |&from: &Square| {
            (moves.steps[from] & at.theirs()).any() && (moves.steps[from] & victims(from)).any()
        };
        let bound: B = moves.movers.into_iter().filter(is_bound).collect();
        let is_owed = |capture: Action| {
            capture.victim().is_some_and(|victim| self.victims[capture.mover().index()].contains(victim))
        };
        let captures_en_passant = self.en_passant
            && at.board.has_ep_targets()
            && moves.en_passant_captures().into_iter().any(is_owed);
        if bound.any() || captures_en_passant {
            moves.compel(bound);
            moves.en_passant = captures_en_passant;
            bound.into_iter().for_each(|from| moves.steps[from] &= victims(from));
        }
    }
}
