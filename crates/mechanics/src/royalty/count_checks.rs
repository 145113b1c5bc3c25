//! Count checks: a player wins by giving check so many times, as in three-check.

use motley_board::{Bits, BySide, Side};
use motley_game::{Ending, Feature, FeatureId, Outcome, PositionError, Scene};
use motley_rules::builder::Builder;
use motley_rules::fen::Fields;
use motley_rules::movegen::{At, Mechanic, Mixed};
use motley_rules::position::{Position, Store};
use motley_rules::settings::{Fault, Sided};
use motley_rules::traits::Traits;
use serde::Deserialize;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    to_win: Sided<u8>,
}

pub struct CountChecks {
    to_win: BySide<u8>,
    /// The checks that each side has yet to give.
    left: Store<[u8; 2]>,
    /// For being one check, and two checks, from the win.
    features: [FeatureId; 2],
    given: FeatureId,
}

impl CountChecks {
    pub fn new<B: Bits>(settings: &Settings, builder: &mut Builder<'_, B>) -> Result<Self, Fault> {
        if !builder.masks.check || settings.to_win.0.0.contains(&0) {
            return Err(Fault::new("to-win", "it takes at least one check to win, in a game that has check"));
        }
        let features = [builder.feature("one check to go", 500), builder.feature("two checks to go", 120)];
        Ok(CountChecks {
            to_win: settings.to_win.0,
            left: builder.store(),
            features,
            given: builder.feature("checks given", 80),
        })
    }

    /// Reads the checks that are left, `3+2`, or those that have been given, `+0+1`.
    fn read_left(&self, text: &str) -> Option<[u8; 2]> {
        let (white, black) = text.strip_prefix('+').unwrap_or(text).split_once('+')?;
        let numbers: [u8; 2] = [white.parse().ok()?, black.parse().ok()?];
        let left = |side: Side| self.to_win[side].checked_sub(numbers[side as usize]);
        if text.starts_with('+') { Some([left(Side::White)?, left(Side::Black)?]) } else { Some(numbers) }
            .filter(|&left| left != [0, 0])
    }
}

impl<B: Bits> Mechanic<B> for CountChecks {
    fn traits(&self) -> Traits {
        Traits::COUNTS | Traits::COUNTS_CHECKS
    }

    /// A turn counts once, however many of its moves give check.
    fn start_turn(&self, rules: &Mixed<B>, position: &mut Position<B>) {
        let side = position.turn.side;
        if rules.at(position).is_in_check(side) {
            let left = &mut self.left.get_mut(position)[!side as usize];
            *left = left.saturating_sub(1);
        }
    }

    fn result(&self, at: At<'_, B>) -> Option<Outcome> {
        let winner = Side::BOTH.into_iter().find(|&side| self.left.get(&at)[side as usize] == 0)?;
        Some(Outcome::win(winner, Ending::Checks))
    }

    fn features(&self, at: At<'_, B>, side: Side, features: &mut Vec<Feature>) {
        let left = self.left.get(&at)[side as usize];
        self.given.report(side, self.to_win[side].saturating_sub(left).into(), features);
        (1..)
            .zip(self.features)
            .for_each(|(to_go, feature)| feature.report(side, (left == to_go).into(), features));
    }

    fn read(
        &self,
        _: &Mixed<B>,
        fields: &mut Fields,
        position: &mut Position<B>,
    ) -> Result<(), PositionError> {
        let expected = "the checks that each side has yet to give, such as 3+2, or has given, such as +0+1";
        self.left.set(
            position,
            fields.take("checks", expected, |text| self.read_left(text))?.unwrap_or(self.to_win.0),
        );
        Ok(())
    }

    fn write(&self, at: At<'_, B>, fields: &mut Fields) {
        fields.inline.checks = Some(*self.left.get(&at));
    }

    fn decorate(&self, at: At<'_, B>, scene: &mut Scene) {
        scene.count("Checks still to give", *self.left.get(&at));
    }
}
