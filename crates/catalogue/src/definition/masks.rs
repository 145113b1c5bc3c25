//! Compiles the rule masks of a whole game.

use std::ops::RangeInclusive;

use motley_board::{Bits, BySide, Grid, Kind, KindSet, Lines, Rays, Side, Square, Unit};
use motley_game::{Castling, KindInfo, Wing};
use motley_rules::masks::{DeadMaterial, Deadness, Masks, PAWN, Reversed, Royalty, UnitMasks};
use motley_rules::traits::Traits;

use super::{Context, Definition, Fault, Piece, castling, endings, units};

/// The masks as they would be without mechanics. [`adapt`] completes them.
pub(super) fn compile<B: Bits>(
    definition: &Definition,
    context: &Context<'_>,
    pieces: &[&Piece],
    start: &[(Square, Unit)],
) -> Result<Masks<B>, Fault> {
    let (grid, royalty) = (context.grid, definition.royalty());
    let walls: B = definition
        .walls
        .as_ref()
        .map(|region| context.region("walls", region))
        .transpose()?
        .unwrap_or_default()[Side::White];
    let royals = BySide::from_fn(|side| royals(context, start, side));
    let units = all_units::<B>(definition, context, pieces, start, royals, walls)?;
    let pawns = BySide::from_fn(|side| units::as_orthodox_pawn(grid, side, &units[PAWN.of(side).index()]));
    let castling =
        definition.castling.as_ref().map(|settings| castling::compile(settings, context)).transpose();
    let castling = castling.map_err(|fault| fault.under("castling"))?.unwrap_or_default();
    let prey = |unit: Unit| {
        context
            .all_kinds()
            .iter()
            .filter(|kind| units[unit.index()].prey[kind.index()].any())
            .collect::<KindSet>()
    };
    let checking_kinds = BySide::from_fn(|side| {
        context.all_kinds().iter().filter(|kind| prey(kind.of(side)).meets(royals[!side])).collect()
    });
    let checking = BySide::from_fn(|side| aiming(grid, side, checking_kinds[side], &*units));
    let king_range = BySide::from_fn(|side| king_range(grid, side, royals[side], &castling, &*units));
    let endings = endings::endings(definition, context)?;
    let vital = endings::vital(&endings);
    let completed = |(kind, info): (Kind, &KindInfo)| KindInfo {
        prey: prey(kind.of(Side::White)),
        vital: vital.contains(kind),
        ..info.clone()
    };
    // Of several kings, the one that can castle goes first.
    let starts_with = |side: Side| {
        let kings =
            start.iter().filter(|(_, unit)| unit.side() == side && royals[side].contains(unit.kind()));
        kings.min_by_key(|&&(square, _)| square != castling.wings[side][0].king).map(|&(_, unit)| unit)
    };
    let is_simple = |&kind: &Kind| {
        let of_side = |side: Side| &units[kind.of(side).index()];
        Side::BOTH
            .map(of_side)
            .iter()
            .all(|unit| unit.pattern.is_plain() && unit.promotion_zone.is_empty() && !unit.en_passant)
    };
    Ok(Masks {
        grid,
        squares: grid.squares().collect::<B>() & !walls,
        lines: B::Lines::shared(),
        kinds: context.all_kinds().iter().zip(context.infos).map(completed).collect(),
        pawns: pawns[Side::White].zip(pawns[Side::Black]).map(|(white, black)| BySide([white, black])),
        pieces: by_rays(
            (context.kinds_that(|info| !info.royal) & !KindSet::from(PAWN))
                .iter()
                .filter(is_simple)
                .collect(),
            &*units,
        ),
        royals,
        royal: BySide::from_fn(|side| starts_with(side).map(Unit::kind).or(royals[side].iter().next())),
        king_counts: BySide::from_fn(|side| {
            king_counts(
                side,
                royals[side],
                royalty[side] != Royalty::None && !vital.meets(royals[side]),
                &*units,
            )
        }),
        royalty,
        check: royalty.0 != [Royalty::None; 2],
        hunters: None,
        draws: endings::draws(&definition.draws, context).map_err(|fault| fault.under("draws"))?,
        endings,
        vital,
        has_gates: definition.mechanics.has("gate"),
        castling,
        dead: DeadMaterial::default(),
        is_straight: units.iter().all(|unit| unit.pattern.is_plain()),
        has_limits: definition.shelter.is_some() || pieces.iter().any(|piece| piece.takes.is_some()),
        recycles: false,
        aiming: BySide::from_fn(|side| aiming(grid, side, context.all_kinds(), &*units)),
        besieging: BySide::from_fn(|side| besieging::<B>(grid, &checking[side], &king_range[!side])),
        checking_kinds,
        checking,
        king_range,
        units,
    })
}

/// Allows for what the mechanics do.
pub(super) fn adapt<B: Bits>(
    masks: &mut Masks<B>,
    context: &Context<'_>,
    pieces: &[&Piece],
    traits: Traits,
    deadness: Deadness,
) {
    let pawns = context.kinds_that(|info| info.pawn);
    let demotes = context
        .all_kinds()
        .units()
        .any(|unit| context.grid.squares().any(|on| masks.promotions(unit, on).meets(pawns)));
    for unit in pawns.units() {
        let (piece, compiled) = (pieces[unit.kind().index()], &mut masks.units[unit.index()]);
        units::adapt_pawn(context.grid, piece, unit, traits, demotes, compiled);
    }
    for side in Side::BOTH {
        if traits.contains(Traits::HIDES_KINGS) {
            masks.king_counts[side] = 0..=*masks.king_counts[side].end();
        }
        // Where a king can also step to the square on which it castles, the two need different spellings.
        let can_step = |wing: &Wing| {
            let has_step =
                |king: Kind| masks.of(king.of(side)).pattern.range(wing.king).0.contains(wing.king_to);
            traits.contains(Traits::RUNS_KINGS)
                || wing.king == wing.king_to
                || masks.royal[side].is_some_and(has_step)
        };
        let has_rooks = masks.castling.rooks.iter().any(|rook| masks.of(rook.of(side)).at_start > 0);
        masks.castling.king_to_rook |= has_rooks && masks.castling.wings[side].iter().any(can_step);
    }
    masks.recycles = traits.contains(Traits::RECYCLES);
    masks.dead = dead_material(masks, context.all_kinds(), traits, deadness);
}

/// Dead material is worked out from the units' patterns. If a mechanic takes units to the other colour, they are
/// given a step along the file meanwhile.
fn dead_material<B: Bits>(
    masks: &mut Masks<B>,
    kinds: KindSet,
    traits: Traits,
    deadness: Deadness,
) -> DeadMaterial {
    let (grid, mut printed) = (masks.grid, Vec::new());
    for unit in kinds.units().filter(|_| traits.contains(Traits::CHANGES_SHADES)) {
        let pattern = &mut masks.units[unit.index()].pattern;
        let roaming = pattern.with_step(grid, 0, 1);
        printed.push((unit, std::mem::replace(pattern, roaming)));
    }
    let dead = DeadMaterial::new(masks, kinds, deadness, traits);
    printed.into_iter().for_each(|(unit, pattern)| masks.units[unit.index()].pattern = pattern);
    dead
}

fn all_units<B: Bits>(
    definition: &Definition,
    context: &Context<'_>,
    pieces: &[&Piece],
    start: &[(Square, Unit)],
    royals: BySide<KindSet>,
    walls: B,
) -> Result<Box<[UnitMasks<B>; Unit::LIMIT]>, Fault> {
    let shelter = definition
        .shelter
        .as_ref()
        .map(|region| context.region::<B>("shelter", region))
        .transpose()?
        .unwrap_or_default();
    let compile = |unit: Unit| {
        let Some(piece) = pieces.get(unit.kind().index()) else { return Ok(units::absent(context.grid)) };
        let key = format!("pieces.{}", context.infos[unit.kind().index()].letter.of(Side::Black));
        let squares: Vec<Square> =
            start.iter().filter(|&&(_, other)| other == unit).map(|&(square, _)| square).collect();
        let mut compiled = units::compile(context, piece, unit, &squares, shelter, walls)
            .map_err(|fault| fault.under(&key))?;
        compiled.forbidden |= B::ALL.when(piece.royal && !royals[unit.side()].contains(unit.kind()));
        Ok(compiled)
    };
    let units: Box<[UnitMasks<B>]> =
        (0..Unit::LIMIT).map(Unit::new).map(compile).collect::<Result<_, Fault>>()?;
    units.try_into().map_err(|_| Fault::new("pieces", "there are too many"))
}

/// The royal kinds, but for those with which only the opponent starts.
fn royals(context: &Context<'_>, start: &[(Square, Unit)], side: Side) -> KindSet {
    let kinds = |side: Side| {
        start.iter().filter(|(_, unit)| unit.side() == side).map(|(_, unit)| unit.kind()).collect::<KindSet>()
    };
    context.kinds_that(|info| info.royal) & (kinds(side) | !kinds(!side))
}

fn by_rays<B: Bits>(kinds: KindSet, units: &[UnitMasks<B>]) -> [KindSet; 4] {
    let mut sets = [KindSet::EMPTY; 4];
    for kind in kinds.iter() {
        let [white, black] = Side::BOTH.map(|side| units[kind.of(side).index()].pattern.rays());
        sets[if white == black { white } else { Rays::All } as usize] |= kind.into();
    }
    sets
}

fn king_counts<B: Bits>(
    side: Side,
    royals: KindSet,
    keeps_one: bool,
    units: &[UnitMasks<B>],
) -> RangeInclusive<u32> {
    let of = |kind: Kind| &units[kind.of(side).index()];
    let at_start: u32 = royals.iter().map(|kind| of(kind).at_start).sum();
    let heirs: u32 = KindSet::ALL.iter().filter(|&kind| of(kind).crowns).map(|kind| of(kind).at_start).sum();
    // A kind that crowns may itself come from a promotion or a hand, so there is no telling how many there will be.
    let may_grow = KindSet::ALL.iter().any(|kind| of(kind).crowns && of(kind).at_start == 0);
    at_start.min(keeps_one.into())..=if may_grow { u32::MAX } else { (at_start + heirs).max(1) }
}

fn aiming<B: Bits>(grid: Grid, side: Side, kinds: KindSet, units: &[UnitMasks<B>]) -> Reversed<B> {
    let mut aiming: Reversed<B> = Box::new(B::map(B::ByKind::default()));
    for kind in kinds.iter() {
        for from in grid.squares() {
            for to in units[kind.of(side).index()].pattern.range(from).1 {
                aiming[to][kind.index()] |= B::of(from);
            }
        }
    }
    aiming
}

fn king_range<B: Bits>(
    grid: Grid,
    side: Side,
    royals: KindSet,
    castling: &Castling,
    units: &[UnitMasks<B>],
) -> B::Map<B> {
    let mut range = B::map(B::EMPTY);
    for from in grid.squares() {
        let ranges = royals.iter().map(|kind| units[kind.of(side).index()].pattern.range(from));
        range[from] = ranges
            .fold(castling::king_paths(castling, grid, side, from), |all: B, (steps, sees)| {
                all | steps | sees
            });
    }
    range
}

fn besieging<B: Bits>(grid: Grid, checking: &Reversed<B>, king_range: &B::Map<B>) -> Reversed<B> {
    let mut besieging: Reversed<B> = Box::new(B::map(B::ByKind::default()));
    for from in grid.squares() {
        for to in king_range[from] {
            besieging[from]
                .as_mut()
                .iter_mut()
                .zip(checking[to].as_ref())
                .for_each(|(all, &these)| *all |= these);
        }
    }
    besieging
}
