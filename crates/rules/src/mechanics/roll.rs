//! Roll: before each move, dice say which kinds of unit may make it.

use bytemuck::{Pod, Zeroable};
use motley_board::{Bits, Kind, KindSet};
use serde::Deserialize;

use super::{At, Mechanic, Needs, Step};
use crate::board::Board;
use crate::definition::{Context, Fault, any_case};
use crate::masks::Masks;
use crate::movegen::{Powers, move_to};
use crate::text::Fields;
use crate::{Action, Assumptions, Form, PositionError, Scene};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Settings {
    /// One, or two. Two dice name the kinds of both numbers and of their sum, and a double names every kind.
    dice: u16,
    /// The letters of the kinds that each number names, or `*` for all.
    faces: Vec<String>,
    #[serde(deserialize_with = "any_case")]
    unusable: Unusable,
}

/// What happens to a roll that suits no legal move.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "kebab-case")]
enum Unusable {
    Reroll,
    AnyMove,
    /// The player passes, even in check, and the king can then be captured.
    Pass,
}

/// One outcome of the dice.
struct Throw {
    roll: Action,
    weight: u32,
    suits: KindSet,
}

pub(super) struct Roll {
    throws: Vec<Throw>,
    unusable: Unusable,
}

/// All zeros until the dice are rolled.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Rolled {
    number: u16,
    /// The kinds that may move and have a move. Castling is a move of the rook.
    movers: KindSet,
}

impl Roll {
    pub(super) fn new<B: Bits>(
        settings: &Settings,
        context: &Context<'_>,
        masks: &Masks<B>,
    ) -> Result<Roll, Fault> {
        let face = |letters: &String| {
            if letters == "*" { Ok(KindSet::ALL) } else { context.kinds("faces", letters) }
        };
        let faces: Vec<KindSet> = settings.faces.iter().map(face).collect::<Result<_, _>>()?;
        if !(1..=9).contains(&faces.len()) {
            return Err(Fault::new("faces", "a die has from 1 to 9 faces"));
        }
        let names = |number: u16| faces.get(usize::from(number) - 1).copied().unwrap_or_default();
        let throw =
            |number: u16, weight: u32, suits: KindSet| Throw { roll: Action::roll(number), weight, suits };
        let pair = |(low, high): (u16, u16)| match low == high {
            true => throw(11 * low, 1, KindSet::ALL),
            false => throw(10 * low + high, 2, names(low) | names(high) | names(low + high)),
        };
        let numbers = 1..=faces.len() as u16;
        let throws: Vec<Throw> = match settings.dice {
            1 => numbers.map(|number| throw(number, 1, names(number))).collect(),
            2 => numbers.flat_map(|high| (1..=high).map(move |low| (low, high))).map(pair).collect(),
            _ => return Err(Fault::new("dice", "there can be 1 or 2 dice")),
        };
        let named = throws.iter().fold(KindSet::EMPTY, |named, throw| named | throw.suits);
        if settings.unusable == Unusable::Reroll && !(context.all_kinds() & !named).is_empty() {
            return Err(Fault::new("faces", "every kind needs a face, or the rolling might never end"));
        }
        let is_vital = |royal: &Option<Kind>| royal.is_none_or(|king| masks.vital == king.into());
        if settings.unusable == Unusable::Pass && masks.check && !masks.royal.0.iter().all(is_vital) {
            return Err(Fault::new(
                "unusable",
                "a pass can leave a king in check, so goal.capture must be the king",
            ));
        }
        Ok(Roll { throws, unusable: settings.unusable })
    }

    /// Captures of a king that a pass has left in check. They win, so even a pinned unit may make them.
    fn each_king_capture<B: Bits>(&self, at: At<'_, B>, found: &mut dyn FnMut(Action)) {
        let (masks, board, side) = (at.masks(), at.board(), at.side());
        for king in masks.kings(board, !side).when(self.unusable == Unusable::Pass && masks.check) {
            for from in masks.attackers::<false>(board, king, side, board.occupied()) {
                masks.each_promotion(board, side, move_to(board, from, king), &mut *found);
            }
        }
    }

    /// The kinds that have a legal move. The dice must not have been rolled yet.
    fn movable<B: Bits>(&self, at: At<'_, B>) -> KindSet {
        let mut kinds = KindSet::EMPTY;
        let mut note = |action: Action| {
            let actor = if action.form() == Form::Castle { action.target() } else { action.origin() };
            kinds |= at.board().unit(actor).kind().into();
        };
        at.each_move(&mut note);
        self.each_king_capture(at, &mut note);
        kinds
    }

    /// What a throw allows, or `None` if it cannot be the outcome.
    fn resolve(&self, throw: &Throw, movable: KindSet) -> Option<Rolled> {
        let movers = match (throw.suits & movable, self.unusable) {
            _ if movable.is_empty() => return None,
            (KindSet::EMPTY, Unusable::Reroll) => return None,
            (KindSet::EMPTY, Unusable::AnyMove) => movable,
            (suited, _) => suited,
        };
        Some(Rolled { number: throw.roll.number(), movers })
    }

    fn rolled<B: Bits>(&self, at: At<'_, B>, roll: Action) -> Option<Rolled> {
        self.resolve(self.throws.iter().find(|throw| throw.roll == roll)?, self.movable(at))
    }

    /// Whether the next action is this mechanic's roll.
    fn is_due<B: Bits>(at: At<'_, B>, state: &Rolled) -> bool {
        state.number == 0 && at.moves_made() == 0 && !at.rules.mix.is_setting_up(at)
    }
}

impl<B: Bits> Mechanic<B> for Roll {
    type State = Rolled;

    fn needs(&self) -> Needs {
        let assumptions = Assumptions::NONE;
        Needs { assumptions, shapes_turns: true, exposes_kings: self.unusable == Unusable::Pass }
    }

    fn owed(&self, at: At<'_, B>, state: &Rolled) -> Option<Step> {
        Roll::is_due(at, state).then_some(Step::Roll)
    }

    fn powers(&self, at: At<'_, B>, state: &Rolled, powers: &mut Powers<B>) {
        if state.number != 0 {
            let movers = at.board().kinds(state.movers);
            powers.limit_to(movers);
            powers.castlers &= movers;
        }
    }

    fn offer(&self, at: At<'_, B>, state: &Rolled, found: &mut dyn FnMut(Action)) {
        if Roll::is_due(at, state) {
            let movable = self.movable(at);
            self.throws
                .iter()
                .filter(|throw| self.resolve(throw, movable).is_some())
                .for_each(|throw| found(throw.roll));
        } else if state.number != 0 && state.movers.is_empty() {
            found(Action::PASS);
        } else {
            self.each_king_capture(at, &mut |action| {
                if state.movers.contains(action.mover()) {
                    found(action);
                }
            });
        }
    }

    fn weight(&self, at: At<'_, B>, state: &Rolled, outcome: Action) -> Option<u32> {
        self.throws
            .iter()
            .find(|throw| throw.roll == outcome && Roll::is_due(at, state))
            .map(|throw| throw.weight)
    }

    fn edit(&self, at: At<'_, B>, action: Action, state: &mut Rolled, _: &mut Board<B>) {
        if Roll::is_due(at, state) {
            *state = self.rolled(at, action).unwrap_or(*state);
        }
    }

    fn end_turn(&self, state: &mut Rolled) {
        *state = Rolled::zeroed();
    }

    fn has_begun_turn(&self, state: &Rolled) -> bool {
        state.number != 0
    }

    fn read(&self, at: At<'_, B>, fields: &mut Fields, state: &mut Rolled) -> Result<(), PositionError> {
        let rolled = |text: &str| self.rolled(at, Action::roll(text.parse().ok()?));
        *state = fields
            .take("roll", "an outcome that the dice can have in this position", rolled)?
            .unwrap_or(*state);
        Ok(())
    }

    fn write(&self, _: At<'_, B>, state: &Rolled, fields: &mut Fields) {
        if state.number != 0 {
            fields.add("roll", state.number);
        }
    }

    fn decorate(&self, at: At<'_, B>, state: &Rolled, scene: &mut Scene) {
        if Roll::is_due(at, state) {
            scene.prompt = format!("{} to roll", at.side());
        } else if state.number != 0 {
            let dice: Vec<String> = state.number.to_string().chars().map(String::from).collect();
            scene.notes.push(("Roll".to_owned(), dice.join(" and ")));
            if state.movers.is_empty() {
                scene.prompt = format!("{} must pass", at.side());
            }
        }
    }
}
