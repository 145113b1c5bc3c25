//! Armies: sets of pieces, any two of which can meet in a game that asks for `armies`.

use serde::Deserialize;
use toml::{Table, Value};

use super::{Fault, merge, size};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Army {
    pub(crate) title: String,
    /// The letters of its first rank, from the a-file.
    rank: String,
    /// Its pieces, as in a game.
    pieces: Table,
    /// Its `long` or `short` castling, where that differs from the game's.
    #[serde(default)]
    castling: Table,
    /// What Fairy-Max calls it, and the letters that it gives its first rank.
    #[serde(rename = "fairy-max")]
    pub(crate) fairy_max: Option<(String, String)>,
}

impl Army {
    pub(crate) fn has_piece(&self, letter: &str) -> bool {
        self.pieces.contains_key(letter)
    }

    /// About the bytes that it adds to each of its games.
    pub(crate) fn size(&self) -> usize {
        let fairy_max = self.fairy_max.as_ref().map_or(0, |(name, rank)| name.len() + rank.len());
        self.title.len() + self.rank.len() + size(&self.pieces) + size(&self.castling) + fairy_max
    }
}

/// Completes a game's definition with an army for each side. The king castles with the pieces in the corners.
pub(crate) fn pairing(mut game: Table, white: &Army, black: &Army) -> Result<Table, Fault> {
    let differs =
        |&letter: &&String| black.pieces.get(letter).is_some_and(|piece| *piece != white.pieces[letter]);
    if let Some(letter) = white.pieces.keys().find(differs) {
        let (white, black) = (&white.title, &black.title);
        return Err(Fault::new(
            format!("pieces.{letter}"),
            format!("the {white} and the {black} give this letter to different pieces"),
        ));
    }
    let mut castling = Table::new();
    let mut corners = String::new();
    for (side, army) in [("white", white), ("black", black)] {
        merge(&mut game, &Table::from_iter([("pieces".to_owned(), Value::Table(army.pieces.clone()))]));
        castling.insert(side.to_owned(), Value::Table(army.castling.clone()));
        corners.extend(army.rank.chars().take(1).chain(army.rank.chars().last()));
    }
    castling.insert("with".to_owned(), corners.into());
    if let Some(Value::Table(own)) = game.get_mut("castling") {
        merge(own, &castling);
    }
    let start = game
        .get("start")
        .and_then(Value::as_str)
        .ok_or_else(|| Fault::new("start", "the start is missing"))?;
    let start =
        start.replace("{white}", &white.rank.to_uppercase()).replace("{black}", &black.rank.to_lowercase());
    game.insert("start".to_owned(), start.into());
    Ok(game)
}
