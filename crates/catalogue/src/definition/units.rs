//! Compiles one piece of a definition to the masks of its two units.

use motley_board::{Bits, BySide, Grid, Kind, KindSet, Movement, Pattern, Side, Square, Unit};
use motley_rules::masks::{PawnMasks, Promotion, UnitMasks, ZoneRule};
use motley_rules::traits::Traits;

use super::{Arrival, Context, Fault, Irreversible, Piece, Zone};

/// The masks of a kind that the game does not have.
pub(super) fn absent<B: Bits>(grid: Grid) -> UnitMasks<B> {
    UnitMasks {
        pattern: Pattern::new(grid, Side::White, |_| None),
        later_pattern: None,
        zone_rules: Vec::new(),
        promoting: B::map(B::EMPTY),
        promotion_zone: B::EMPTY,
        promotions: B::map(Promotion::default()),
        promotes_to_lost: false,
        crowns: false,
        prey: B::ByKind::default(),
        en_passant: false,
        double_steps: B::map(B::EMPTY),
        irreversible: B::map(B::EMPTY),
        forbidden: B::EMPTY,
        outside: B::EMPTY,
        at_start: 0,
    }
}

/// `at_start` holds the squares on which such units start, on any board.
pub(super) fn compile<B: Bits>(
    context: &Context<'_>,
    piece: &Piece,
    unit: Unit,
    at_start: &[Square],
    shelter: BySide<B>,
    walls: B,
) -> Result<UnitMasks<B>, Fault> {
    let (grid, kind, side) = (context.grid, unit.kind(), unit.side());
    let zones = zones::<B>(context, piece, side, shelter[side].when(!piece.royal))?;
    let later: Vec<(B, Movement)> =
        zones.iter().map(|(region, moves)| (*region, moves.without_first_moves())).collect();
    let (double_from, double) = double_step::<B>(context, piece)?;
    let double_at = |from: Square| double_from[side].contains(from).then_some(&double);
    let within: B = piece
        .confined
        .as_ref()
        .map_or(Ok(B::ALL), |region| context.region("confined", region).map(|it| it[side]))?;
    // First moves are for the squares on which such units start.
    let pattern = |homes: &[Square]| {
        let moves_at = |from: Square| {
            let zones = if homes.contains(&from) { &zones } else { &later };
            zones.iter().rfind(|(region, _)| region.contains(from)).map(|(_, moves)| moves)
        };
        let mut pattern = Pattern::new(grid, side, |from| double_at(from).into_iter().chain(moves_at(from)));
        if walls.any() || piece.confined.is_some() {
            pattern.confine(grid, walls, |from| within.when(within.contains(from)));
        }
        pattern
    };
    let mut unit = UnitMasks::<B> {
        pattern: pattern(at_start),
        later_pattern: (later != zones).then(|| pattern(&[])),
        prey: prey(context, piece, !side, shelter[!side])?,
        promotes_to_lost: piece.promotes_to_lost,
        en_passant: piece.en_passant,
        at_start: at_start.len() as u32,
        ..absent(grid)
    };
    if piece.en_passant {
        let doubles = Pattern::<B>::new(grid, side, double_at);

        grid.squares().for_each(|from| unit.double_steps[from] = doubles.range(from).0);
    }
    if piece.royal && (piece.pawn || piece.en_passant || !piece.promotion.is_empty()) {
        return Err(Fault::new("royal", "a king cannot be a pawn, take en passant or promote"));
    }
    add_promotions(context, piece, kind, side, &mut unit)?;
    if piece.pawn {
        add_pawn_limits(grid, kind, side, at_start, &mut unit);
    }
    let may_change =
        |&to: &Square| [unit.promotions[to].by_step, unit.promotions[to].by_capture] != [kind.into(); 2];
    let by_arrival: B = unit.promotion_zone.into_iter().filter(may_change).collect();
    for from in grid.squares() {
        unit.promoting[from] = unit.zone_rules.iter().fold(by_arrival, |all, rule| all | rule.targets(from));
    }
    unit.outside = walls | !within;
    unit.forbidden |= unit.outside;
    Ok(unit)
}

/// Regions, each with the movement there. A later one overrules an earlier one.
fn zones<B: Bits>(
    context: &Context<'_>,
    piece: &Piece,
    side: Side,
    shelter: B,
) -> Result<Vec<(B, Movement)>, Fault> {
    let movement = |betza: &str| {
        context
            .own_movement("moves", betza)
            .map(|moves| moves.capturing_from(piece.least_capture_range.unwrap_or(1).into()))
    };
    let zone = |Zone { on, moves }: &Zone| Ok((context.region::<B>("on", on)?[side], movement(moves)?));
    let mut zones = vec![(B::ALL, movement(&piece.moves)?)];
    zones.extend(Fault::in_list(&piece.zones, zone).map_err(|fault| fault.under("zones"))?);
    let harmless = |(region, moves): &(B, Movement)| (*region & shelter, moves.capturing_from(i32::MAX));
    let sheltered: Vec<(B, Movement)> = zones.iter().map(harmless).collect();
    Ok([zones, sheltered].concat())
}

/// For each kind, the squares on which a unit of `enemy`'s may be captured.
fn prey<B: Bits>(context: &Context<'_>, piece: &Piece, enemy: Side, shelter: B) -> Result<B::ByKind, Fault> {
    let (mut prey, kings) = (B::ByKind::default(), context.kinds_that(|info| info.royal));
    for group in piece.takes.as_deref().unwrap_or(&["*".to_owned()]) {
        let group = group.to_lowercase();
        let (letters, region) = group.split_once(" on ").unwrap_or((&group, "anywhere"));
        let (kinds, squares) =
            (context.kinds("takes", letters)?, context.region::<B>("takes", region)?[enemy]);
        if kinds.meets(kings) && (region != "anywhere" || kings.meets(!kinds)) {
            return Err(Fault::new("takes", "a piece takes every kind of king everywhere, or none"));
        }
        kinds.iter().for_each(|kind| prey[kind.index()] |= squares & !shelter.when(!kings.contains(kind)));
    }
    Ok(prey)
}

fn double_step<B: Bits>(context: &Context<'_>, piece: &Piece) -> Result<(BySide<B>, Movement), Fault> {
    let Some(double) = &piece.double_step else { return Ok(Default::default()) };
    let movement = context.movement("double-step.along", &double.along)?.double_step();
    let movement = movement.ok_or_else(|| {
        Fault::new("double-step.along", "the directions are moves of one square, such as fW")
    })?;
    Ok((context.region("double-step.from", &double.from)?, movement))
}

fn add_promotions<B: Bits>(
    context: &Context<'_>,
    piece: &Piece,
    kind: Kind,
    side: Side,
    unit: &mut UnitMasks<B>,
) -> Result<(), Fault> {
    let stay = KindSet::from(kind);
    let mut compulsory = [B::EMPTY; 2];
    for (index, rule) in piece.promotion.iter().enumerate() {
        let key = |name: &str| format!("promotion[{index}].{name}");
        let usual = || Ok(context.kinds_that(|info| !info.pawn && !info.royal) & !stay);
        let choices = rule.to.as_ref().map_or_else(usual, |letters| context.kinds(&key("to"), letters))?;
        if choices.contains(kind) && rule.optional {
            return Err(Fault::new(
                key("to"),
                "a promotion that can be declined cannot be to the piece's own kind",
            ));
        }
        unit.crowns |= choices.meets(context.kinds_that(|info| info.royal));
        let zone: B = context.region(&key("on"), &rule.on)?[side];
        unit.promotion_zone |= zone;
        if !rule.when.is_empty() {
            let [by_step, by_capture] = [Arrival::Capture, Arrival::Step]
                .map(|other| if rule.by == other { KindSet::EMPTY } else { choices & !stay });
            let choices = Promotion { by_step, by_capture, names_itself: [false; 2] };
            unit.zone_rules.push(ZoneRule {
                zone,
                when: rule.when.clone(),
                choices,
                is_optional: rule.optional,
            });
            continue;
        }
        let (by_step, by_capture) =
            (zone.when(rule.by != Arrival::Capture), zone.when(rule.by != Arrival::Step));
        by_step.into_iter().for_each(|square| unit.promotions[square].by_step |= choices);
        by_capture.into_iter().for_each(|square| unit.promotions[square].by_capture |= choices);
        for (index, squares) in
            [by_step, by_capture].into_iter().enumerate().filter(|_| choices.contains(kind))
        {
            squares.into_iter().for_each(|square| unit.promotions[square].names_itself[index] = true);
        }
        compulsory[0] |= by_step.when(!rule.optional);
        compulsory[1] |= by_capture.when(!rule.optional);
    }
    let by_zone = unit
        .zone_rules
        .iter()
        .fold(KindSet::EMPTY, |all, rule| all | rule.choices.by_step | rule.choices.by_capture);
    context.distinct("promotion", by_zone)?;
    for Promotion { by_step, by_capture, .. } in
        unit.promotion_zone.into_iter().map(|square| unit.promotions[square])
    {
        context
            .distinct("promotion", by_step | by_zone)
            .and(context.distinct("promotion", by_capture | by_zone))?;
    }
    (unit.promotion_zone & !compulsory[0])
        .into_iter()
        .for_each(|square| unit.promotions[square].by_step |= stay);
    (unit.promotion_zone & !compulsory[1])
        .into_iter()
        .for_each(|square| unit.promotions[square].by_capture |= stay);
    Ok(())
}

/// The squares on which a unit promotes however it arrives.
fn must_promote<B: Bits>(kind: Kind, unit: &UnitMasks<B>) -> B {
    let cannot_stay = |&square: &Square| {
        let Promotion { by_step, by_capture, .. } = unit.promotions[square];
        !(by_step | by_capture).contains(kind)
    };
    unit.promotion_zone.into_iter().filter(cannot_stay).collect()
}

/// Works out which of a pawn's steps it can never undo, and where it can never stand.
fn add_pawn_limits<B: Bits>(
    grid: Grid,
    kind: Kind,
    side: Side,
    at_start: &[Square],
    unit: &mut UnitMasks<B>,
) {
    let promoted = must_promote(kind, unit);
    let mut reachable = B::map(B::EMPTY);
    grid.squares().for_each(|from| reachable[from] = unit.pattern.range(from).0 & !promoted);
    for via in grid.squares() {
        for from in grid.squares() {
            let onward = reachable[via].when(reachable[from].contains(via));
            reachable[from] |= onward;
        }
    }
    let mut visited: B = at_start.iter().copied().collect();
    for from in grid.squares() {
        let (steps, sees) = unit.pattern.range(from);
        unit.irreversible[from] = steps.into_iter().filter(|&to| !reachable[to].contains(from)).collect();
        visited |= (steps | sees) & !promoted;
    }
    let first_rank: B =
        grid.squares().filter(|&square| grid.rank_for(side, grid.rank(square)) == 0).collect();
    unit.forbidden = (promoted | first_rank) & !visited;
}

/// Allows for mechanics that take a pawn where its own moves do not, and for pieces that are demoted to it.
pub(super) fn adapt_pawn<B: Bits>(
    grid: Grid,
    piece: &Piece,
    pawn: Unit,
    traits: Traits,
    demotes: bool,
    unit: &mut UnitMasks<B>,
) {
    let outside = unit.outside;
    if traits.contains(Traits::STRANDS_PAWNS) {
        unit.forbidden &= outside;
    } else if demotes || traits.contains(Traits::FREES_PAWNS) {
        unit.forbidden &= must_promote(pawn.kind(), unit) | outside;
    }
    for from in grid.squares() {
        let gains_a_rank = |&to: &Square| (grid.rank(to) - grid.rank(from)) * pawn.side().forward() > 0;
        unit.irreversible[from] = match piece.irreversible {
            Irreversible::Derived => unit.irreversible[from].when(!traits.contains(Traits::FREES_PAWNS)),
            Irreversible::Advances => grid.squares().filter(gains_a_rank).collect(),
            Irreversible::None => B::EMPTY,
        };
    }
}

/// The masks for moving a kind as a set, if it moves and promotes like an orthodox pawn.
pub(super) fn as_orthodox_pawn<B: Bits>(grid: Grid, side: Side, unit: &UnitMasks<B>) -> Option<PawnMasks<B>> {
    let mut masks = PawnMasks { double_step_from: B::EMPTY, promote_from: B::EMPTY };
    for from in grid.squares() {
        let ahead = |files: i32, ranks: i32| {
            grid.offset(from, files, ranks * side.forward()).into_iter().collect::<B>()
        };
        let reach = unit.pattern.reach(from);
        let is_orthodox = unit.pattern.is_plain()
            && (reach.step_leaps, reach.capture_leaps) == (ahead(0, 1), ahead(-1, 1) | ahead(1, 1))
            && (reach.step_slides & !ahead(0, 2) | reach.capture_slides).is_empty()
            && (ahead(0, 1).any() || unit.forbidden.contains(from));
        if !is_orthodox {
            return None;
        }
        let (steps, sees) = unit.pattern.range(from);
        masks.double_step_from |= B::of(from).when(reach.step_slides.any());
        masks.promote_from |= B::of(from).when(((steps | sees) & unit.promoting[from]).any());
    }
    Some(masks)
}
