//! What a definition may say, but surely does not mean.

use motley_board::Side;
use motley_game::{Status, Variant};

use super::Catalogue;
use crate::CatalogueError;

impl Catalogue {
    /// What is odd about a game that compiles. Each is a sentence.
    pub fn warnings(&self, name: &str) -> Result<Vec<String>, CatalogueError> {
        let variant = self.variant(name)?;
        let at_start = match variant.start().status() {
            Status::Over(outcome) => Some(format!("the game is over at its start ({outcome})")),
            Status::Acts(_) => {
                variant.start().claim().map(|ending| format!("the game is drawn at its start, by {ending}"))
            }
        };
        Ok(at_start.into_iter().chain(self.misfit_castling(name, &variant)).collect())
    }

    /// A game that changes its board, but inherits castling that was made for another width.
    fn misfit_castling(&self, name: &str, variant: &Variant) -> Option<String> {
        let lineage = self.lineage(self.entry(name).ok()?).ok()?;
        let sets_wing =
            |entry: &&super::Entry| entry.rules.get("castling").is_some_and(|it| it.get("short").is_some());
        let board = lineage.iter().position(|entry| entry.rules.contains_key("board"))?;
        let is_inherited = board < lineage.iter().position(sets_wing)?;
        let (grid, castling) = (variant.grid(), variant.profile.castling);
        let short = castling.wings[Side::White][1];
        (is_inherited && !castling.rooks.is_empty() && grid.file(short.rook) != grid.files() - 1).then(|| {
            format!(
                "the board has {} files, but castling is inherited from a narrower one, so a king that castles short \
                 ends on {}; set castling.short and castling.long, or castling = false",
                grid.files(),
                grid.name(short.king_to)
            )
        })
    }
}
