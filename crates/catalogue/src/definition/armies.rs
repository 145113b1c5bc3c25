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

    /// The same army, with a free letter for each piece whose own the `other` army gives to a different piece. Pawns
    /// promote to the pieces of both, so a game needs a letter for each. The first that neither army nor the game has
    /// is taken.
    fn relettered(&self, other: &Army, common: Option<&Table>) -> Result<Army, Fault> {
        let is_taken = |letter: &str| {
            self.has_piece(letter)
                || other.has_piece(letter)
                || common.is_some_and(|it| it.contains_key(letter))
        };
        let mut free = ('a'..='z').filter(|letter| !is_taken(&letter.to_string()));
        let mut changes: Vec<(char, char)> = Vec::new();
        for (key, _) in
            self.pieces.iter().filter(|&(key, piece)| other.pieces.get(key).is_some_and(|it| it != piece))
        {
            let refusal = || {
                Fault::new(
                    format!("pieces.{key}"),
                    format!(
                        "the {} and the {} have more pieces than there are letters",
                        other.title, self.title
                    ),
                )
            };
            changes.push(key.parse().ok().zip(free.next()).ok_or_else(refusal)?);
        }
        let changed = |letters: &str| -> String {
            let new = |letter: char| {
                changes
                    .iter()
                    .find(|(old, _)| old.eq_ignore_ascii_case(&letter))
                    .map_or(letter, |&(_, new)| new)
            };
            let end = letters.to_ascii_lowercase().find(" on ").unwrap_or(letters.len());
            letters[..end].chars().map(new).chain(letters[end..].chars()).collect()
        };
        let mut pieces = Table::new();
        for (key, piece) in &self.pieces {
            let mut piece = piece.clone();
            letters_within(&mut piece).for_each(|letters| *letters = changed(letters));
            pieces.insert(changed(key), piece);
        }
        Ok(Army { rank: changed(&self.rank), pieces, ..self.clone() })
    }

    /// About the bytes that it adds to each of its games.
    pub(crate) fn size(&self) -> usize {
        let fairy_max = self.fairy_max.as_ref().map_or(0, |(name, rank)| name.len() + rank.len());
        self.title.len() + self.rank.len() + size(&self.pieces) + size(&self.castling) + fairy_max
    }
}

/// Completes a game's definition with an army for each side. The king castles with the pieces in the corners.
pub(crate) fn pairing(mut game: Table, white: &Army, black: &Army) -> Result<Table, Fault> {
    let black = &black.relettered(white, game.get("pieces").and_then(Value::as_table))?;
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

/// The texts of a piece's table that name pieces: what it takes, and what it promotes to.
fn letters_within(piece: &mut Value) -> impl Iterator<Item = &mut String> {
    let lists = piece
        .as_table_mut()
        .into_iter()
        .flatten()
        .filter(|(key, _)| ["takes", "promotion"].contains(&key.as_str()));
    let items = lists.filter_map(|(_, list)| list.as_array_mut()).flatten();
    items.filter_map(|item| match if item.is_table() { item.get_mut("to")? } else { item } {
        Value::String(letters) => Some(letters),
        _ => None,
    })
}
