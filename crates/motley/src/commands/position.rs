//! The flags by which several commands name games and positions.

use anyhow::Context;
use motley_rules::{Catalogue, Game, Variant};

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
        Ok(catalogue.variant_or_default(self.variant.as_deref())?)
    }

    pub(super) fn game(&self, catalogue: &Catalogue) -> anyhow::Result<Box<dyn Game>> {
        let mut game = start(&self.variant(catalogue)?, self.position.as_deref())?;
        for text in self.moves.iter().flat_map(|words| words.split_whitespace()) {
            game.play(text)?;
        }
        Ok(game)
    }
}

/// A game from the text of `--position`, or from the start.
pub(super) fn start(variant: &Variant, text: Option<&str>) -> anyhow::Result<Box<dyn Game>> {
    match text {
        Some(text) => {
            variant.position(text).with_context(|| format!("that is no position of {}", variant.name()))
        }
        None => Ok(variant.start()),
    }
}

/// The games with these names, or all, or the usual one.
pub(super) fn variants(names: &[String], catalogue: &Catalogue) -> anyhow::Result<Vec<Variant>> {
    let names: Vec<&str> = match names {
        [] => vec![catalogue.default_name()],
        [all] if all == "all" => catalogue.list().map(|about| about.name.as_str()).collect(),
        names => names.iter().map(String::as_str).collect(),
    };
    let variants: Vec<Variant> =
        names.into_iter().map(|name| catalogue.variant(name)).collect::<Result<_, _>>()?;
    for (index, variant) in variants.iter().enumerate() {
        let is_repeated = variants[..index].iter().any(|other| other.name() == variant.name());
        anyhow::ensure!(!is_repeated, "{} is named twice", variant.name());
    }
    Ok(variants)
}
