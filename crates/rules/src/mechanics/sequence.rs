//! Sequence: a turn has a second move, which only some units may make.

use motley_board::Bits;
use serde::Deserialize;

use super::{At, Mechanic, Needs, Step};
use crate::board::Board;
use crate::definition::{Context, Fault, any_case};
use crate::masks::Masks;
use crate::movegen::Powers;
use crate::text::Fields;
use crate::{Action, Assumptions, PositionError, Scene};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Settings {
    #[serde(deserialize_with = "any_case")]
    second: Second,
}

/// Who makes the second move.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Second {
    /// A unit in the half of the board in which the first move did not start.
    OtherHalf,
}

const HALVES: [&str; 2] = ["west", "east"];

pub(super) struct Sequence<B> {
    halves: [B; 2],
}

impl<B: Bits> Sequence<B> {
    pub(super) fn new(settings: &Settings, context: &Context<'_>, masks: &Masks<B>) -> Result<Self, Fault> {
        let (Second::OtherHalf, grid) = (settings.second, context.grid);
        if masks.check {
            return Err(Fault::new(
                "second",
                "a second move could take a king, so the game needs check = \"none\"",
            ));
        }
        let west: B = grid.squares().filter(|&square| grid.file(square) < grid.files() / 2).collect();
        Ok(Sequence { halves: [west, !west] })
    }
}

impl<B: Bits> Mechanic<B> for Sequence<B> {
    /// After a first move, the half from which the second must come. Otherwise zero.
    type State = u8;

    fn needs(&self) -> Needs {
        let assumptions = Assumptions::NONE;
        Needs { assumptions, shapes_turns: true, ..Needs::NOTHING }
    }

    fn owed(&self, at: At<'_, B>, _: &u8) -> Option<Step> {
        (at.moves_made() == 1).then_some(Step::Move)
    }

    fn powers(&self, at: At<'_, B>, &half: &u8, powers: &mut Powers<B>) {
        if at.moves_made() == 1 {
            let half = self.halves[usize::from(half)];
            powers.limit_to(half);
            powers.castlers &= B::ALL.when((at.masks().kings(at.board(), at.side()) & half).any());
        }
    }

    fn edit(&self, _: At<'_, B>, action: Action, half: &mut u8, _: &mut Board<B>) {
        *half = u8::from(self.halves[0].contains(action.origin()));
    }

    fn end_turn(&self, half: &mut u8) {
        *half = 0;
    }

    fn read(&self, at: At<'_, B>, fields: &mut Fields, half: &mut u8) -> Result<(), PositionError> {
        let named =
            fields.take("half", "west or east", |text| HALVES.iter().position(|&name| name == text))?;
        if named.is_some() != (at.moves_made() > 0) {
            return Err(PositionError::new("moved=1 goes together with half=west or half=east"));
        }
        *half = named.unwrap_or(0) as u8;
        Ok(())
    }

    fn write(&self, at: At<'_, B>, &half: &u8, fields: &mut Fields) {
        if at.moves_made() == 1 {
            fields.add("half", HALVES[usize::from(half)]);
        }
    }

    fn decorate(&self, at: At<'_, B>, &half: &u8, scene: &mut Scene) {
        if at.moves_made() == 1 {
            scene.prompt = format!("{} to move again, from the {}", at.side(), HALVES[usize::from(half)]);
        }
    }
}
