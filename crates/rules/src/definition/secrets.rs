//! Compiles a game with secrets. Each sort of secret is a rulebook of its own.

use motley_board::{Narrow, Wide};
use serde::Deserialize;

use super::compile::{finish, parts};
use super::{Context, Definition, Fault, Piece};
use crate::rulebook::Plain;
use crate::secrets::{
    Cards, Chase, Disguise, Mines, MusterSettings, Orders, OrdersSettings, Strikes, StrikesSettings,
};
use crate::{About, Variant};

/// The `secrets` table of a definition, which has one key.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) enum Settings {
    Mines {},
    Cards {},
    Chase {},
    Disguise(MusterSettings),
    Orders(OrdersSettings),
    Strikes(StrikesSettings),
}

pub(super) fn compile(
    settings: &Settings,
    about: About,
    definition: &Definition,
    context: &Context<'_>,
    pieces: &[&Piece],
) -> Result<Variant, Fault> {
    let (start, wraps_chess) =
        (&definition.start, matches!(settings, Settings::Mines {} | Settings::Cards {}));
    if !wraps_chess && about.file.is_some() {
        return Err(Fault::new(
            "",
            "these secrets belong to their built-in game; only mines and cards go with others",
        ));
    }
    if !definition.mechanics.is_empty() {
        return Err(Fault::new("", "secrets work with no mechanic"));
    }
    if let Settings::Strikes(settings) = settings {
        let (masks, _, mut profile) = parts::<Wide>(about, definition, context, pieces)?;
        profile.has_mechanics = true;
        return finish(Strikes::new(settings, masks, context, &mut profile)?, profile, start);
    }
    if context.grid.files() > 8 || context.grid.ranks() > 8 {
        return Err(Fault::new("", "these secrets need a board of at most 8x8"));
    }
    let (masks, _, mut profile) = parts::<Narrow>(about, definition, context, pieces)?;
    if wraps_chess && !(masks.suit_the_generator() && masks.are_plain()) {
        let reason =
            "these secrets need orthodox pawns, pieces that only leap and slide, and one king a side to mate";
        return Err(Fault::new("", reason));
    }
    profile.has_mechanics = true;
    match settings {
        Settings::Mines {} => finish(Mines::new(Plain(masks), &mut profile), profile, start),
        Settings::Cards {} => finish(Cards::new(Plain(masks), &mut profile), profile, start),
        Settings::Chase {} => finish(Chase::new(masks, context, &mut profile)?, profile, start),
        Settings::Disguise(settings) => {
            finish(Disguise::new(settings, masks, context, &mut profile)?, profile, start)
        }
        Settings::Orders(settings) => {
            finish(Orders::new(settings, masks, context, &mut profile)?, profile, start)
        }
        Settings::Strikes(_) => unreachable!("it has been compiled on a wide board"),
    }
}
