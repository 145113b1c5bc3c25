//! Compiles a whole definition, and picks the fastest rulebook that can play it.

use motley_board::{Bits, BySide, Grid, Kind, KindSet, Lines, Narrow, Side, Square, Unit, Wide};

use super::{Check, Context, Definition, Fault, Piece, units};
use crate::dead::{DeadMaterial, Deadness};
use crate::masks::{Castling, Masks, PAWN, Reversed, UnitMasks, Wing};
use crate::rulebook::{Mixed, Plain, Rulebook, Transfer};
use crate::session::Rules;
use crate::text::read_placement;
use crate::variant::Profile;
use crate::{About, Assumptions, KindInfo, Variant};

pub(crate) fn compile(about: About, definition: &Definition) -> Result<Variant, Fault> {
    let (narrow, grid) = grid(&definition.board)?;
    let (pieces, kinds): (Vec<&Piece>, Vec<KindInfo>) = kinds(definition)?.into_iter().unzip();
    let context = Context { grid, infos: &kinds };
    let boards = definition.mechanics.transfer.map_or(1, |transfer| transfer.boards);
    let assumptions =
        Assumptions { mate_needs_force: definition.dead_material == Deadness::Mateless, ..Assumptions::ALL };
    let profile = Profile {
        about,
        grid,
        boards,
        kinds: kinds.clone(),
        assumptions,
        has_mechanics: boards > 1,
        is_conventional: definition.is_conventional(),
        kings: BySide::default(),
        castling: Castling::default(),
    };
    if !narrow {
        if boards != 1 {
            return Err(Fault::new("mechanics.transfer", "several boards can be at most 8x8"));
        }
        return mixed(definition, &context, masks::<Wide>(definition, &context, &pieces)?, profile);
    }
    let masks = masks::<Narrow>(definition, &context, &pieces)?;
    let has_hooks = !definition.mechanics.build(&context, &masks)?.is_empty();
    match definition.mechanics.transfer {
        Some(_) if has_hooks => {
            Err(Fault::new("mechanics.transfer", "transfers work with no other mechanic"))
        }
        Some(settings) => {
            let book =
                Transfer::new(masks, settings).map_err(|reason| Fault::new("mechanics.transfer", reason))?;
            finish(definition, book, profile)
        }
        None if !has_hooks && Plain::suits(&masks) => finish(definition, Plain::new(masks), profile),
        None => mixed(definition, &context, masks, profile),
    }
}

fn mixed<B: Bits>(
    definition: &Definition,
    context: &Context<'_>,
    masks: Masks<B>,
    profile: Profile,
) -> Result<Variant, Fault> {
    let mix = definition.mechanics.build(context, &masks)?;
    let profile = Profile {
        assumptions: profile.assumptions.and(mix.needs().assumptions),
        has_mechanics: !mix.is_empty(),
        ..profile
    };
    finish(definition, Mixed { masks, mix }, profile)
}

fn finish(definition: &Definition, book: impl Rulebook, profile: Profile) -> Result<Variant, Fault> {
    Rules::variant(book, profile, &definition.start).map_err(|error| Fault::new("start", error))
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
fn kinds(definition: &Definition) -> Result<Vec<(&Piece, KindInfo)>, Fault> {
    if !(1..=Kind::LIMIT).contains(&definition.pieces.len()) {
        return Err(Fault::new("pieces", format!("a game has from 1 to {} kinds of piece", Kind::LIMIT)));
    }
    let mut kinds = Vec::new();
    for (key, piece) in &definition.pieces {
        let letter = key
            .parse::<char>()
            .ok()
            .filter(char::is_ascii_alphabetic)
            .map(|letter| letter.to_ascii_uppercase());
        let letter = letter
            .ok_or_else(|| Fault::new(format!("pieces.{key}"), "a piece's key is one letter from A to Z"))?;
        let is_the_goal = definition.goal.capture.trim().eq_ignore_ascii_case(key);
        let priceless = piece.royal && (definition.check == Check::Always || is_the_goal);
        let (name, moves) = (piece.name.clone(), piece.moves.clone());
        kinds.push((
            piece,
            KindInfo {
                letter,
                name,
                moves,
                pawn: piece.pawn,
                en_passant: piece.en_passant,
                royal: piece.royal,
                priceless,
            },
        ));
    }
    kinds.sort_by_key(|(piece, _)| (!piece.pawn, piece.royal));
    Ok(kinds)
}

fn masks<B: Bits>(
    definition: &Definition,
    context: &Context<'_>,
    pieces: &[&Piece],
) -> Result<Masks<B>, Fault> {
    let grid = context.grid;
    let mut start: Vec<(Square, Unit)> = Vec::new();
    for board in definition.start.split_whitespace().next().unwrap_or_default().split('|') {
        start.extend(read_placement(grid, context.infos, board).map_err(|error| Fault::new("start", error))?);
    }
    let royal = BySide([royal(context, &start, Side::White)?, royal(context, &start, Side::Black)?]);
    let mut units: Vec<UnitMasks<B>> = (0..Unit::LIMIT).map(|_| units::absent(grid)).collect();
    for (kind, piece) in context.all_kinds().iter().zip(pieces) {
        let key = format!("pieces.{}", context.infos[kind.index()].letter.to_ascii_lowercase());
        for unit in Side::BOTH.map(|side| kind.of(side)) {
            let squares: Vec<Square> =
                start.iter().filter(|&&(_, other)| other == unit).map(|&(square, _)| square).collect();
            let compiled = &mut units[unit.index()];
            *compiled = units::compile(context, piece, kind, unit.side(), &squares)
                .map_err(|fault| fault.under(&key))?;
            compiled.forbidden |= B::ALL.when(piece.royal && royal[unit.side()] != Some(kind));
        }
    }
    let pawns = BySide::from_fn(|side| units::as_orthodox_pawn(grid, side, &units[PAWN.of(side).index()]));
    let castling = definition.castling.as_ref().map(|settings| castling(settings, context)).transpose();
    let castling = castling.map_err(|fault| fault.under("castling"))?.unwrap_or_default();
    let aiming = BySide::from_fn(|side| aiming(grid, side, &units));
    let besieging = BySide::from_fn(|side| {
        let king = royal[!side].map(|kind| &units[kind.of(!side).index()]);
        besieging(grid, &aiming[side], king, |from| castling.king_paths(grid, !side, from))
    });
    let mut masks = Masks {
        grid,
        lines: B::Lines::shared(),
        units: units.into_boxed_slice().try_into().map_err(|_| Fault::new("pieces", "there are too many"))?,
        pawns: pawns[Side::White].zip(pawns[Side::Black]).map(|(white, black)| BySide([white, black])),
        pieces: BySide([context.kinds_that(|info| !info.royal) & !KindSet::from(PAWN); 2]),
        royal,
        check: definition.check == Check::Always,
        vital: context.kinds("goal.capture", &definition.goal.capture)?,
        castling,
        dead: DeadMaterial::default(),
        aiming,
        besieging,
    };
    masks.dead = DeadMaterial::new(&masks, context.all_kinds(), definition.dead_material);
    Ok(masks)
}

/// The kind of a side's king: the royal kind that it starts with, or the only one if the board is set up later.
fn royal(context: &Context<'_>, start: &[(Square, Unit)], side: Side) -> Result<Option<Kind>, Fault> {
    let royals = context.kinds_that(|info| info.royal);
    let present = |of: &dyn Fn(Side) -> bool| -> KindSet {
        royals & start.iter().filter(|(_, unit)| of(unit.side())).map(|(_, unit)| unit.kind()).collect()
    };
    let kinds = if present(&|_| true).is_empty() { royals } else { present(&|owner| owner == side) };
    match kinds.iter().count() {
        0 | 1 => Ok(kinds.iter().next()),
        _ => Err(Fault::new("start", format!("{side} must start with one kind of king"))),
    }
}

fn aiming<B: Bits>(grid: Grid, side: Side, units: &[UnitMasks<B>]) -> Reversed<B> {
    let mut aiming: Reversed<B> = Box::new(B::map([B::EMPTY; Kind::LIMIT]));
    for kind in KindSet::ALL.iter() {
        for from in grid.squares() {
            for to in units[kind.of(side).index()].pattern.range(from).1 {
                aiming[to][kind.index()] |= B::of(from);
            }
        }
    }
    aiming
}

fn besieging<B: Bits>(
    grid: Grid,
    aiming: &Reversed<B>,
    king: Option<&UnitMasks<B>>,
    castling_paths: impl Fn(Square) -> B,
) -> Reversed<B> {
    let mut besieging: Reversed<B> = Box::new(B::map([B::EMPTY; Kind::LIMIT]));
    for from in grid.squares() {
        let (steps, sees) = king.map(|king| king.pattern.range(from)).unwrap_or_default();
        for to in steps | sees | castling_paths(from) {
            besieging[from].iter_mut().zip(aiming[to]).for_each(|(all, these)| *all |= these);
        }
    }
    besieging
}

fn castling(settings: &super::Castling, context: &Context<'_>) -> Result<Castling, Fault> {
    let rooks = context.kinds("with", &settings.with)?;
    if !(rooks & context.kinds_that(|info| info.royal || info.pawn)).is_empty() {
        return Err(Fault::new("with", "a king cannot castle with a king or a pawn"));
    }
    let wings = |side: Side, own: &super::Wings| {
        let long = wing(context.grid, side, "long", own.long.as_ref().unwrap_or(&settings.long))?;
        let short = wing(context.grid, side, "short", own.short.as_ref().unwrap_or(&settings.short))?;
        if long.king != short.king || long.rook >= long.king || short.rook <= short.king {
            return Err(Fault::new(
                "long",
                "the king starts on one file, between its long and its short rook",
            ));
        }
        Ok([long, short])
    };
    let wings = BySide([wings(Side::White, &settings.white)?, wings(Side::Black, &settings.black)?]);
    Ok(Castling { rooks, wings, shuffled: settings.shuffled, king_to_rook: settings.king_to_rook })
}

fn wing(grid: Grid, side: Side, key: &str, files: &super::Wing) -> Result<Wing, Fault> {
    let squares = |letters: &str| {
        let square = |letter: char| {
            grid.square(letter.to_ascii_lowercase() as i32 - 'a' as i32, grid.rank_for(side, 0))
        };
        match letters.chars().map(square).collect::<Vec<_>>()[..] {
            [Some(from), Some(to)] => Ok((from, to)),
            _ => Err(Fault::new(key, format!("'{letters}' should be two files of this board, from and to"))),
        }
    };
    let ((king, king_to), (rook, rook_to)) = (squares(&files.king)?, squares(&files.rook)?);
    if king_to == rook_to {
        return Err(Fault::new(key, "king and rook cannot end on one square"));
    }
    Ok(Wing { king, rook, king_to, rook_to })
}
