//! Deal: before the game, chance picks the array from a table.

use indexmap::IndexMap;
use motley_board::{Bits, Kind, Side};
use serde::Deserialize;

use super::{At, Mechanic, Needs, Step};
use crate::board::Board;
use crate::definition::{Context, Fault};
use crate::text::Fields;
use crate::{Action, PositionError, Scene};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Settings {
    /// For each roll, the pieces of the first rank from the a-file. Both players get the same.
    arrays: IndexMap<String, String>,
}

pub(super) struct Deal {
    arrays: Vec<(Action, Vec<Kind>)>,
}

impl Deal {
    pub(super) fn new(settings: &Settings, context: &Context<'_>) -> Result<Deal, Fault> {
        let mut arrays = Vec::new();
        for (roll, letters) in &settings.arrays {
            let key = format!("arrays.{roll}");
            let number = roll.parse().ok().filter(|number: &u16| number.to_string() == *roll);
            let number = number.ok_or_else(|| Fault::new(&key, "a roll is a number up to 65535"))?;
            let array: Vec<Kind> =
                letters.chars().map(|letter| context.kind(&key, letter)).collect::<Result<_, _>>()?;
            if array.len() != context.grid.files() as usize {
                return Err(Fault::new(key, "an array needs one letter for each file"));
            }
            arrays.push((Action::roll(number), array));
        }
        if arrays.is_empty() {
            return Err(Fault::new("arrays", "there is no array to deal"));
        }
        Ok(Deal { arrays })
    }
}

impl<B: Bits> Mechanic<B> for Deal {
    /// 1 while the deal is owed.
    type State = u8;

    fn needs(&self) -> Needs {
        Needs::NOTHING
    }

    fn owed(&self, _: At<'_, B>, &owed: &u8) -> Option<Step> {
        (owed == 1).then_some(Step::Roll)
    }

    fn offer(&self, _: At<'_, B>, &owed: &u8, found: &mut dyn FnMut(Action)) {
        if owed == 1 {
            self.arrays.iter().for_each(|&(roll, _)| found(roll));
        }
    }

    fn edit(&self, at: At<'_, B>, action: Action, owed: &mut u8, board: &mut Board<B>) {
        if std::mem::take(owed) == 0 {
            return;
        }
        let (masks, grid) = (at.masks(), at.masks().grid);
        for (_, array) in self.arrays.iter().filter(|&&(roll, _)| roll == action) {
            for side in Side::BOTH {
                let first_rank = grid.squares().filter(|&square| grid.rank_for(side, grid.rank(square)) == 0);
                for (square, kind) in first_rank.zip(array) {
                    if board.occupied().contains(square) {
                        board.lift(square, masks);
                    }
                    board.put(square, kind.of(side));
                }
            }
        }
        board.set_castlers(masks.all_castlers(board));
    }

    fn is_setting_up(&self, &owed: &u8) -> bool {
        owed == 1
    }

    fn read(&self, at: At<'_, B>, fields: &mut Fields, owed: &mut u8) -> Result<(), PositionError> {
        let is_owed = |text: &str| (text == "owed" && at.moves_made() == 0).then_some(1);
        *owed = fields.take("deal", "'owed', before any move", is_owed)?.unwrap_or(0);
        Ok(())
    }

    fn write(&self, _: At<'_, B>, &owed: &u8, fields: &mut Fields) {
        if owed == 1 {
            fields.add("deal", "owed");
        }
    }

    fn decorate(&self, _: At<'_, B>, &owed: &u8, scene: &mut Scene) {
        if owed == 1 {
            scene.prompt = "The dice choose the array".to_owned();
        }
    }
}
