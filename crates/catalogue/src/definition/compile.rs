//! Compiles a whole definition, and picks the fastest rulebook that can play it.

use motley_board::{Bits, Grid, Huge, Kind, KindSet, Narrow, Square, Unit, Wide};
use motley_game::{About, Assumptions, KindInfo, Profile, Symbol, Variant};
use motley_rules::fen::read_placement;
use motley_rules::masks::{Deadness, Masks, Royalty};
use motley_rules::movegen::{Mix, Mixed};
use motley_rules::rulebook::{Plain, Rulebook};
use motley_rules::session::Rules;
use motley_rules::traits::Traits;
use motley_rules::workshop::Workshop;
use toml::Table;

use super::{Context, Definition, Fault, Piece, boards, masks, secrets, typed};

/// Which bitboards a game is played on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Size {
    Narrow,
    Wide,
    Huge,
}

pub(crate) fn compile(about: About, rules: &Table) -> Result<Variant, Fault> {
    let mut definition: Definition = typed(rules.clone())?;
    // A pawn never comes back to where it started, so there the square says enough.
    let returners = definition.pieces.iter().filter(|(_, piece)| !piece.pawn && piece.moves.contains('i'));
    let returners: String = returners.map(|(letter, _)| letter.as_str()).collect();
    if !returners.is_empty() {
        definition.mechanics.remember_first_moves(returners)?;
    }
    let definition = &definition;
    let (size, grid) = grid(definition)?;
    let (pieces, kinds): (Vec<&Piece>, Vec<KindInfo>) = kinds(definition)?.into_iter().unzip();
    let source = Source { about, definition, context: &Context { grid, infos: &kinds }, pieces: &pieces };
    match (&definition.secrets, &definition.mechanics.transfer, size) {
        (Some(settings), ..) => secrets::compile(settings, source, size).map_err(|fault| match &*fault.key {
            "" => fault.under("secrets"),
            _ => fault,
        }),
        (None, Some(settings), Size::Narrow) => boards::compile::<Narrow>(settings, source),
        (None, Some(settings), Size::Wide) if settings.boards <= 2 => {
            boards::compile::<Wide>(settings, source)
        }
        (None, Some(_), _) => Err(Fault::new(
            "mechanics.transfer",
            "three boards can be at most 8x8, and two at most 12x10, with at most 16 kinds of piece",
        )),
        (None, None, Size::Narrow) => one_board::<Narrow>(source),
        (None, None, Size::Wide) => one_board::<Wide>(source),
        (None, None, Size::Huge) => {
            let (masks, mix, profile) = parts::<Huge>(source)?;
            finish(Mixed { masks, mix }, profile, &definition.start)
        }
    }
}

/// A definition with what has been read from it so far.
#[derive(Clone)]
pub(super) struct Source<'a> {
    pub(super) about: About,
    pub(super) definition: &'a Definition,
    pub(super) context: &'a Context<'a>,
    /// In the order of their kinds.
    pub(super) pieces: &'a [&'a Piece],
}

fn one_board<B: Bits>(source: Source<'_>) -> Result<Variant, Fault> {
    let start = &source.definition.start;
    let (masks, mix, profile) = parts::<B>(source)?;
    match mix.mechanics.is_empty() && masks.suit_the_generator() {
        true if masks.are_plain() => finish(Plain::<B, true>(masks), profile, start),
        true => finish(Plain::<B, false>(masks), profile, start),
        false => finish(Mixed { masks, mix }, profile, start),
    }
}

pub(super) fn parts<B: Bits>(source: Source<'_>) -> Result<(Masks<B>, Mix<B>, Profile), Fault> {
    let Source { about, definition, context, pieces } = source;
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
        masks.endings.has_race(),
    );
    let assumptions = Assumptions {
        passing_is_safe: !masks.endings.reward_being_stuck() && !is_race,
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
    };
    Ok((masks, mix, profile))
}

pub(super) fn finish(book: impl Rulebook, profile: Profile, start: &str) -> Result<Variant, Fault> {
    Rules::variant(book, profile, start).map_err(|error| Fault::new("start", error))
}

/// The board, on the smallest bitboards that hold it and its kinds.
fn grid(definition: &Definition) -> Result<(Size, Grid), Fault> {
    fn fit<B: Bits>(files: i32, ranks: i32, kinds: usize) -> Option<Grid> {
        Grid::new::<B>(files, ranks).filter(|_| kinds <= B::KINDS)
    }
    let read = || {
        let (files, ranks) = definition.board.split_once(['x', 'X', '×'])?;
        let (files, ranks) =
            (files.trim().parse().ok()?, ranks.trim().parse().ok().filter(|&ranks| ranks >= 2)?);
        let kinds = definition.pieces.len();
        // Each size of board under each wrapper would take long to build, so the wrappers of secrets skip the middle one.
        let wide = fit::<Wide>(files, ranks, kinds)
            .filter(|_| !definition.secrets.as_ref().is_some_and(secrets::Settings::wraps));
        let sizes = [
            (Size::Narrow, fit::<Narrow>(files, ranks, kinds)),
            (Size::Wide, wide),
            (Size::Huge, Grid::new::<Huge>(files, ranks)),
        ];
        sizes.into_iter().find_map(|(size, grid)| Some((size, grid?)))
    };
    read().ok_or_else(|| {
        Fault::new("board", format!("a board is FILESxRANKS, from 1x2 to {}x{}", Huge::FILES, Huge::RANKS))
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
                Fault::new(
                    format!("pieces.{key}{place}"),
                    "this should be one letter from A to Z, which for a piece may follow a +",
                )
            })
        };
        let bare = key.strip_prefix('+');
        let letter = capital(bare.unwrap_or(key).parse().ok(), char::is_ascii_alphabetic, "")?;
        let symbol = Symbol { has_plus: bare.is_some(), letter };
        // A digit could be taken for a part of a square's name, except where only placements and changes use it.
        let is_spelling = if definition.secrets.is_some() {
            char::is_ascii_alphanumeric
        } else {
            char::is_ascii_alphabetic
        };
        let vital = &definition.goal.capture;
        let info = KindInfo {
            letter: symbol,
            spelled: match piece.spelled {
                None if symbol.has_plus => '+',
                spelled => capital(spelled.or(Some(letter)), is_spelling, ".spelled")?,
            },
            name: piece.name.clone().unwrap_or_else(|| format!("piece {symbol}")),
            moves: piece.moves.clone(),
            pawn: piece.pawn,
            en_passant: piece.en_passant,
            royal: piece.royal,
            priceless: piece.royal
                && (definition.check.0.0 != [Royalty::None; 2] || vital.eq_ignore_ascii_case(key)),
            vital: false,
            prey: KindSet::ALL,
        };
        kinds.push((piece, info));
    }
    kinds.sort_by_key(|(piece, _)| (!piece.pawn, piece.royal));
    Ok(kinds)
}
