//! Compiles a whole definition, and picks the fastest rulebook that can play it.

use motley_board::{Bits, Grid, Kind, KindSet, Narrow, Square, Unit, Wide};

use toml::Table;

use super::{Check, Context, Definition, Fault, Piece, boards, masks, secrets, typed};
use crate::dead::Deadness;
use crate::masks::{Masks, Stalemate};
use crate::mechanics::{Mix, Traits, Workshop};
use crate::rulebook::{Mixed, Plain, Rulebook};
use crate::session::Rules;
use crate::text::read_placement;
use crate::variant::Profile;
use crate::{About, Assumptions, KindInfo, Variant};

pub(crate) fn compile(about: About, rules: &Table) -> Result<Variant, Fault> {
    let definition: &Definition = &typed(rules.clone())?;
    let (narrow, grid) = grid(&definition.board)?;
    let (pieces, kinds): (Vec<&Piece>, Vec<KindInfo>) = kinds(definition)?.into_iter().unzip();
    let (context, start) = (Context { grid, infos: &kinds }, &definition.start);
    if let Some(settings) = &definition.secrets {
        return secrets::compile(settings, about, definition, &context, &pieces).map_err(
            |fault| match &*fault.key {
                "" => fault.under("secrets"),
                _ => fault,
            },
        );
    }
    if let Some(settings) = &definition.mechanics.transfer {
        if !narrow {
            return Err(Fault::new("mechanics.transfer", "several boards can be at most 8x8"));
        }
        return boards::compile(settings, about, definition, &context, &pieces);
    }
    if !narrow {
        let (masks, mix, profile) = parts::<Wide>(about, definition, &context, &pieces)?;
        return finish(Mixed { masks, mix }, profile, start);
    }
    let (masks, mix, profile) = parts::<Narrow>(about, definition, &context, &pieces)?;
    match mix.mechanics.is_empty() && masks.suit_the_generator() {
        true if masks.are_plain() => finish(Plain::<true>(masks), profile, start),
        true => finish(Plain::<false>(masks), profile, start),
        false => finish(Mixed { masks, mix }, profile, start),
    }
}

pub(super) fn parts<B: Bits>(
    about: About,
    definition: &Definition,
    context: &Context<'_>,
    pieces: &[&Piece],
) -> Result<(Masks<B>, Mix<B>, Profile), Fault> {
    let mut start: Vec<(Square, Unit)> = Vec::new();
    for board in definition.start.split([' ', '[']).next().unwrap_or_default().split('|') {
        start.extend(
            read_placement(context.grid, context.infos, board).map_err(|error| Fault::new("start", error))?,
        );
    }
    let mut masks = masks::compile::<B>(definition, context, pieces, &start)?;
    let mix = definition.mechanics.build(Workshop::new(context, &masks, &start))?;
    let deadness = match definition.dead_material {
        Deadness::Mateless => Deadness::provable(&masks, mix.traits),
        _ if mix.traits.contains(Traits::ARMS_KINGS) => Deadness::Never,
        declared => declared,
    };
    masks::adapt(&mut masks, context, pieces, mix.traits, deadness);
    let (boards, is_race) = (
        definition.mechanics.transfer.as_ref().map_or(1, |transfer| transfer.boards),
        !masks.racers.is_empty(),
    );
    let assumptions = Assumptions {
        passing_is_safe: masks.stalemate != Stalemate::Loss && !is_race,
        exchanges_are_plain: !masks.has_limits && masks.units.iter().all(|unit| !unit.crowns),
        mate_needs_force: deadness == Deadness::Mateless
            && !masks.has_goal()
            && !masks.has_limits
            && mix.features.is_empty(),
        quiet_gains_little: !is_race,
        resting_is_free: true,
    };
    let profile = Profile {
        about,
        grid: context.grid,
        boards,
        kinds: masks.kinds.clone(),
        assumptions: mix.traits.weaken(assumptions),
        has_mechanics: boards > 1 || !mix.mechanics.is_empty(),
        is_conventional: definition.is_conventional(),
        has_plain_turns: definition.has_plain_turns(),
        features: mix.features.clone(),
        kings: masks.royal,
        kings_come_and_go: masks.units.iter().any(|unit| unit.crowns),
        castling: masks.castling,
        last_mover: |turn, _| if turn.moves == 0 { !turn.side } else { turn.side },
    };
    Ok((masks, mix, profile))
}

pub(super) fn finish(book: impl Rulebook, profile: Profile, start: &str) -> Result<Variant, Fault> {
    Rules::variant(book, profile, start).map_err(|error| Fault::new("start", error))
}

/// The board, and whether it fits narrow bitboards.
fn grid(text: &str) -> Result<(bool, Grid), Fault> {
    let read = || {
        let (files, ranks) = text.split_once(['x', 'X', '×'])?;
        let (files, ranks) =
            (files.trim().parse().ok()?, ranks.trim().parse().ok().filter(|&ranks| ranks >= 2)?);
        let narrow = Grid::new::<Narrow>(files, ranks);
        Some((narrow.is_some(), narrow.or(Grid::new::<Wide>(files, ranks))?))
    };
    read().ok_or_else(|| {
        Fault::new("board", format!("a board is FILESxRANKS, from 1x2 to {}x{}", Wide::FILES, Wide::RANKS))
    })
}

/// The pieces in the order of their kinds: pawns first and kings last.
pub(super) fn kinds(definition: &Definition) -> Result<Vec<(&Piece, KindInfo)>, Fault> {
    if !(1..=Kind::LIMIT).contains(&definition.pieces.len()) {
        return Err(Fault::new("pieces", format!("a game has from 1 to {} kinds of piece", Kind::LIMIT)));
    }
    let mut kinds = Vec::new();
    for (key, piece) in &definition.pieces {
        let capital = |letter: Option<char>, is_fit: fn(&char) -> bool, place: &str| {
            let letter = letter.filter(is_fit).map(|letter| letter.to_ascii_uppercase());
            letter.ok_or_else(|| {
                Fault::new(format!("pieces.{key}{place}"), "this should be one letter from A to Z")
            })
        };
        let letter = capital(key.parse().ok(), char::is_ascii_alphabetic, "")?;
        // A digit could be taken for a part of a square's name, except where only placements and changes use it.
        let is_spelling = if definition.secrets.is_some() {
            char::is_ascii_alphanumeric
        } else {
            char::is_ascii_alphabetic
        };
        let vital = &definition.goal.capture;
        let info = KindInfo {
            letter,
            spelled: capital(piece.spelled.or(Some(letter)), is_spelling, ".spelled")?,
            name: piece.name.clone().unwrap_or_else(|| format!("piece {letter}")),
            moves: piece.moves.clone(),
            pawn: piece.pawn,
            en_passant: piece.en_passant,
            royal: piece.royal,
            priceless: piece.royal && (definition.check == Check::Always || vital.eq_ignore_ascii_case(key)),
            vital: vital.to_ascii_uppercase().contains(letter),
            prey: KindSet::ALL,
        };
        kinds.push((piece, info));
    }
    kinds.sort_by_key(|(piece, _)| (!piece.pawn, piece.royal));
    Ok(kinds)
}
