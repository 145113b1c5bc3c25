//! Captured units that come back. The owner places one at once, which closes the captor's turn.

use motley_board::{Bits, Kind, KindSet, Narrow, Square, Unit};

use super::settings::ReturnSettings;
use super::{Transfer, TransferState};
use crate::definition::{Context, Fault};
use crate::masks::Masks;
use crate::table::Out;
use crate::{Action, Feature, FeatureInfo, Form, Stage};

pub(super) struct Returns {
    pub(super) board: usize,
    /// What each kind comes back as.
    pub(super) gives: [Option<Kind>; Kind::LIMIT],
    zones: [Narrow; Unit::LIMIT],
}

impl Returns {
    pub(super) fn new(
        settings: &ReturnSettings,
        board: usize,
        context: &Context<'_>,
        masks: &Masks<Narrow>,
    ) -> Result<Returns, Fault> {
        let mut zones = [masks.squares; Unit::LIMIT];
        for (letters, region) in &settings.on {
            let key = format!("on.{letters}");
            let region = context.region::<Narrow>(&key, region)?;
            context.kinds(&key, letters)?.units().for_each(|unit| zones[unit.index()] = region[unit.side()]);
        }
        KindSet::ALL.units().for_each(|unit| zones[unit.index()] &= !masks.of(unit).forbidden);
        Ok(Returns { board, gives: context.kind_by_kind("gives", &settings.gives)?, zones })
    }

    /// Whether a unit that has come back can do so again, so that a state can repeat across captures.
    pub(super) fn may_repeat(&self) -> bool {
        self.gives.iter().flatten().any(|kind| self.gives[kind.index()].is_some())
    }

    /// A unit that is about to be placed is worth as much as on a board.
    pub(super) fn feature_infos(masks: &Masks<Narrow>) -> impl Iterator<Item = FeatureInfo> + use<> {
        let info = |kind| FeatureInfo { name: "to be placed", kind: Some(kind), percent: 100, centipawns: 0 };
        (0..masks.kinds.len()).map(Kind::new).map(info)
    }

    pub(super) fn feature(unit: Unit) -> Feature {
        Feature { index: unit.kind().index(), side: unit.side(), count: 1 }
    }

    /// The owner moves next, so the placement may not put the captor in check, not even as a screen.
    pub(super) fn placements(
        &self,
        rules: &Transfer,
        state: &TransferState,
        kind: Kind,
        out: &mut Out<'_, Narrow>,
    ) {
        let (board, guard) = (&state.boards[self.board], &state.guards[self.board]);
        let unit = kind.of(!state.turn.side);
        let kings = guard.king & rules.masks.prey(board, unit);
        let is_peaceful = |&square: &Square| {
            (rules.masks.of(unit).pattern.sees(square, board.occupied()) & kings).is_empty()
        };
        let squares =
            (self.zones[unit.index()] & !board.occupied() & guard.free).when(out.stage != Stage::Forcing);
        out.made(squares.into_iter().filter(is_peaceful).collect::<Narrow>(), |square| {
            Action::of(Form::Drop, kind).to(square.on_board(self.board))
        });
    }
}
