//! What a mechanic needs to read its own settings: letters, regions, movements and keywords, and a fault for each.

mod context;
mod fault;
mod region;
mod sided;

use motley_board::{BySide, Side};
use serde::de::IntoDeserializer;
use serde::{Deserialize, Deserializer};

pub use self::context::Context;
pub use self::fault::Fault;
pub use self::sided::Sided;

/// Reads a keyword in any letter case.
pub fn any_case<'de, D: Deserializer<'de>, T: Deserialize<'de>>(input: D) -> Result<T, D::Error> {
    T::deserialize(String::deserialize(input)?.to_lowercase().into_deserializer())
}

/// The same for a list of keywords.
pub fn each_in_any_case<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    input: D,
) -> Result<Vec<T>, D::Error> {
    Vec::<String>::deserialize(input)?.into_iter().map(|word| any_case(word.into_deserializer())).collect()
}

/// A side, as a definition names it.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Player {
    #[serde(alias = "White", alias = "WHITE")]
    White,
    #[serde(alias = "Black", alias = "BLACK")]
    Black,
}

impl From<Player> for Side {
    fn from(player: Player) -> Side {
        Side::BOTH[player as usize]
    }
}

impl Player {
    /// For each side, whether a rule applies to it. A rule that names no player is for both.
    pub fn sides(only: Option<Player>) -> BySide<bool> {
        BySide::from_fn(|side| only.is_none_or(|only| Side::from(only) == side))
    }
}
