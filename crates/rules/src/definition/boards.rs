//! Compiles a game whose units transfer between several boards.

use motley_board::Narrow;

use super::compile::{finish, parts};
use super::{Context, Definition, Fault, Piece};
use crate::rulebook::{Transfer, TransferSettings};
use crate::{About, Variant};

pub(super) fn compile(
    settings: &TransferSettings,
    about: About,
    definition: &Definition,
    context: &Context<'_>,
    pieces: &[&Piece],
) -> Result<Variant, Fault> {
    let (masks, mix, profile) = parts::<Narrow>(about, definition, context, pieces)?;
    let refusal = |reason: &str| Fault::new("mechanics.transfer", reason);
    if !mix.mechanics.is_empty() {
        return Err(refusal("transfers work with no other mechanic"));
    }
    finish(Transfer::new(masks, *settings).map_err(|reason| refusal(&reason))?, profile, &definition.start)
}
