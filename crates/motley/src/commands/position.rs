//! The flags by which several commands name a position.

use anyhow::Context;
use clap::value_parser;
use motley_rules::{Catalogue, Game, Variant};
use motley_search::MAX_THREADS;

#[derive(clap::Args)]
pub(super) struct Position {
    /// The game [default: the first of `motley variants`]
    #[arg(short, long, value_name = "NAME")]
    variant: Option<String>,
    /// The position, as FEN or EPD [default: the start]
    #[arg(short, long, visible_alias = "fen", value_name = "TEXT")]
    position: Option<String>,
    /// Actions to play first
    #[arg(short, long, value_name = "ACTION", num_args = 1..)]
    moves: Vec<String>,
}

impl Position {
    pub(super) fn variant(&self, catalogue: &Catalogue) -> anyhow::Result<Variant> {
        Ok(catalogue.variant(self.variant.as_deref().unwrap_or(catalogue.default_name()))?)
    }

    pub(super) fn game(&self, catalogue: &Catalogue) -> anyhow::Result<Box<dyn Game>> {
        let variant = self.variant(catalogue)?;
        let mut game = match self.position.as_deref().filter(|text| !text.eq_ignore_ascii_case("startpos")) {
            Some(text) => variant
                .position(text)
                .with_context(|| format!("that is no position of {}", variant.name()))?,
            None => variant.start(),
        };
        for text in self.moves.iter().flat_map(|words| words.split_whitespace()) {
            game.play(text)?;
        }
        Ok(game)
    }
}

/// Reads `--threads`.
pub(super) fn threads() -> impl clap::builder::TypedValueParser<Value = u16> {
    value_parser!(u16).range(1..=MAX_THREADS as i64)
}
