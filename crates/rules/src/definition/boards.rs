//! Compiles a game whose units transfer between several boards.

use motley_board::{Bits, KindSet, Narrow, Side, Square, Unit};
use toml::{Table, Value};

use super::compile::{finish, kinds, parts};
use super::{Context, Definition, Fault, Piece, typed};
use crate::masks::{Masks, Stalemate};
use crate::mechanics::Traits;
use crate::rulebook::{Mixed, Transfer, TransferSettings};
use crate::text::read_placement;
use crate::{About, KindInfo, Variant};

const KEY: &str = "mechanics.transfer";

pub(super) fn compile(
    settings: &TransferSettings,
    about: About,
    definition: &Definition,
    context: &Context<'_>,
    pieces: &[&Piece],
) -> Result<Variant, Fault> {
    settings.check().map_err(|fault| fault.under(KEY))?;
    let (mut masks, mix, mut profile) = parts::<Narrow>(about, definition, context, pieces)?;
    if !mix.mechanics.is_empty() {
        return Err(Fault::new(KEY, "transfers work with no other mechanic"));
    }
    check_rules(&masks, settings)?;
    divide_into_classes(&mut masks, &settings.classes, context).map_err(|fault| fault.under(KEY))?;

    let assumptions = &mut profile.assumptions;
    assumptions.mate_needs_force = false;
    assumptions.exchanges_are_plain &=
        !masks.has_limits && !settings.after_captures && settings.returns.is_none();
    let mut worlds = Vec::new();
    for (letter, changes) in &settings.worlds {
        let key = format!("{KEY}.worlds.{letter}");
        let board = settings.board(&key, letter)?;
        let changed = changed(definition, context, &changes.moves, &changes.mechanics);
        let world = changed.and_then(|changed| world(&changed, &masks)).map_err(|fault| fault.under(&key))?;
        *assumptions = world.mix.traits.weaken(*assumptions);
        worlds.push((board, world));
    }
    profile.kinds.clone_from(&masks.kinds);

    let placements = definition.start.split([' ', '[']).next().unwrap_or_default().split('|');
    let start: Result<Vec<_>, _> =
        placements.map(|text| read_placement(context.grid, context.infos, text)).collect();
    let start = start.map_err(|error| Fault::new("start", error))?;
    let book = Transfer::new(masks, settings, context, worlds, &start).map_err(|fault| fault.under(KEY))?;
    profile.features = book.feature_infos();
    finish(book, profile, &definition.start)
}

/// Refuses the rules that have no meaning on several boards.
fn check_rules(masks: &Masks<Narrow>, settings: &TransferSettings) -> Result<(), Fault> {
    let counts = Side::BOTH.map(|side| masks.king_counts[side].clone());
    let has_several_kings = masks.may_have_several_kings();
    let refusals = [
        (!masks.check, "check", "a game with transfers is won by mate, so it needs check"),
        (masks.has_goal(), "goal", "a game with transfers is won by mate alone"),
        (masks.stalemate == Stalemate::Pass, "stalemate", "a player cannot pass in a game with transfers"),
        (counts.iter().any(|count| *count.start() == 0), "start", "with transfers, each side needs a king"),
        (masks.units.iter().any(|unit| unit.crowns), KEY, "with transfers, nothing can promote to a king"),
        (
            masks.units.iter().any(|unit| unit.promotes_to_lost),
            KEY,
            "promotes-to-lost counts the units on one board, so it cannot work with transfers",
        ),
        (
            has_several_kings && masks.castling.shuffled,
            "castling.shuffled",
            "this must be false if a side has several kings, or a right to castle would not say whose it is",
        ),
        (
            has_several_kings && !settings.worlds.is_empty(),
            "mechanics.transfer.worlds",
            "with worlds, each side has just one king",
        ),
    ];
    refusals
        .into_iter()
        .find(|&(holds, ..)| holds)
        .map_or(Ok(()), |(_, key, reason)| Err(Fault::new(key, reason)))
}

/// Lets each unit capture only the kinds of its own class.
fn divide_into_classes(
    masks: &mut Masks<Narrow>,
    classes: &[String],
    context: &Context<'_>,
) -> Result<(), Fault> {
    if classes.is_empty() {
        return Ok(());
    }
    let classes: Vec<KindSet> =
        classes.iter().map(|class| context.kinds("classes", class)).collect::<Result<_, _>>()?;
    for kind in context.all_kinds().iter() {
        let info = &mut masks.kinds[kind.index()];
        let [&class] = classes.iter().filter(|class| class.contains(kind)).collect::<Vec<_>>()[..] else {
            return Err(Fault::new("classes", format!("{} has to be in exactly one class", info.letter)));
        };
        info.prey = info.prey & class;
        for side in Side::BOTH {
            let prey = &mut masks.units[kind.of(side).index()].prey;
            (!class).iter().for_each(|other| prey[other.index()] = Narrow::EMPTY);
        }
    }
    masks.has_limits = true;
    Ok(())
}

/// The definition of a world: the game's own with other moves and mechanics.
fn changed<'a>(
    definition: &Definition,
    context: &Context<'_>,
    moves: impl IntoIterator<Item = (&'a String, &'a String)>,
    mechanics: &Table,
) -> Result<Definition, Fault> {
    let mut changed = definition.clone();
    for (letters, betza) in moves {
        let key = format!("moves.{letters}");
        context.movement(&key, betza)?;
        for kind in context.kinds(&key, letters)?.iter() {
            let letter = context.infos[kind.index()].letter.to_ascii_lowercase().to_string();
            changed.pieces[&letter].moves.clone_from(betza);
        }
    }
    changed.mechanics = typed(mechanics.clone()).map_err(|fault| fault.under("mechanics"))?;
    check_world_mechanics(mechanics)?;
    Ok(changed)
}

/// A world's mechanics may have no state, and their checks may not depend on what arrives or leaves.
fn check_world_mechanics(mechanics: &Table) -> Result<(), Fault> {
    let lends_captures = |rule: &Value| rule.get("captures").and_then(Value::as_bool) == Some(true);
    for (name, settings) in mechanics {
        let reason = match name.as_str() {
            "lend" if settings.as_array().is_some_and(|rules| rules.iter().any(lends_captures)) => {
                "a world lends steps, and no captures"
            }
            "remove" if settings.get("shoot-at").or(settings.get("butt-at")).is_some() => {
                "a world cannot count captures, since units also leave it by transfers"
            }
            "lend" | "remove" => continue,
            _ => "a world can have the mechanics lend and remove, and no other",
        };
        return Err(Fault::new(format!("mechanics.{name}"), reason));
    }
    Ok(())
}

fn world(definition: &Definition, usual: &Masks<Narrow>) -> Result<Mixed<Narrow>, Fault> {
    let (pieces, infos): (Vec<&Piece>, Vec<KindInfo>) = kinds(definition)?.into_iter().unzip();
    let context = Context { grid: usual.grid, infos: &infos };
    let (masks, mix, _) = parts::<Narrow>(About::default(), definition, &context, &pieces)?;
    let strays = |pawn: Unit| {
        let (powers, forbidden) = (masks.of(pawn), usual.of(pawn).forbidden);
        let reach = |from: Square| powers.pattern.range(from).0 | powers.pattern.range(from).1;
        let lent = Narrow::ALL.when(mix.traits.contains(Traits::FREES_PAWNS));
        let reached = (masks.squares & !forbidden).into_iter().fold(lent, |all, from| all | reach(from));
        (reached & forbidden & !powers.promotion_zone).any()
    };
    if context.kinds_that(|info| info.pawn).units().any(strays) {
        return Err(Fault::new(
            "moves",
            "a pawn could get to a rank on which it cannot stand in the rest of the game",
        ));
    }
    Ok(Mixed { masks, mix })
}
