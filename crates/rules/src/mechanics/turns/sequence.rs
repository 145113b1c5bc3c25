//! Sequence: a turn has a second move, which only some units may make.

use motley_board::{Bits, Lines, Square};
use serde::Deserialize;

use crate::definition::{Fault, any_case};
use crate::mechanics::{At, Mechanic, Step, Traits, Workshop};
use crate::position::{Position, Store};
use crate::rulebook::Mixed;
use crate::table::Moves;
use crate::text::Fields;
use crate::{Action, Form, PositionError, Scene};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Settings {
    #[serde(deserialize_with = "any_case")]
    second: Second,
    /// Whether the first move may not give check.
    #[serde(default)]
    no_early_check: bool,
}

/// Who makes the second move.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "kebab-case")]
enum Second {
    /// A unit in the half of the board in which the first move did not start.
    OtherHalf,
    /// A unit that took no part in the first move.
    OtherUnit,
    /// A unit that sees the one that has moved.
    Protector,
}

pub(crate) struct Sequence<B> {
    settings: Settings,
    west: B,
    /// After a first move, the units that may make the second.
    next: Store<B>,
}

impl<B: Bits> Sequence<B> {
    pub(crate) fn new(settings: &Settings, shop: &mut Workshop<'_, B>) -> Result<Self, Fault> {
        let grid = shop.grid;
        let west: B = grid.squares().filter(|&square| grid.file(square) < grid.files() / 2).collect();
        Ok(Sequence { settings: settings.clone(), west, next: shop.store() })
    }

    /// Doubts each move that could give check.
    fn doubt_checks(moves: &mut Moves<'_, '_, B>, king: Square) {
        let (at, masks) = (moves.at, moves.at.masks());
        let aiming = &masks.checking[at.side()][king];
        let mut lines = B::ALL.when(!masks.is_straight || at.rules.alters_check());
        for from in at.board.standing_on(aiming) & at.ours() {
            let line = masks.lines.between(from, king) & at.occupied();
            lines |= line.when(!line.several());
        }
        // A straight attack that is no leap needs a clear line, which only the mover itself can have blocked.
        let open = masks.lines.slides(motley_board::Rays::All, king, at.occupied() & !at.ours());
        for from in moves.movers {
            let unit = at.board.unit(from);
            let reach = |to: &Square| {
                open.contains(*to) || masks.of(unit).pattern.reach(*to).capture_leaps.contains(king)
            };
            let near: B = (aiming[unit.kind().index()] & (moves.steps[from] | moves.sees[from]))
                .into_iter()
                .filter(reach)
                .collect();
            moves.doubts[from] |= near | masks.of(unit).promotion_zone | B::ALL.when(lines.contains(from));
        }
    }
}

impl<B: Bits> Mechanic<B> for Sequence<B> {
    fn traits(&self) -> Traits {
        let odd = Traits::ZUGZWANG | Traits::ODD_EXCHANGES | Traits::SHARP_QUIETS;
        Traits::SHAPES_TURNS | Traits::PICKS_MOVERS | Traits::TRACKS_UNITS | odd
    }

    fn owed(&self, at: At<'_, B>) -> Option<Step> {
        self.next.get(&at).any().then_some(Step::Move)
    }

    fn amend(&self, moves: &mut Moves<'_, '_, B>) {
        let at = moves.at;
        if at.turn.moves > 0 {
            moves.movers &= *self.next.get(&at);
            // Castling is the king's move, but a rook that has just arrived has no right anyway.
            moves.castlers &= *self.next.get(&at) | !at.masks().kings(&at.board, at.side());
        } else if self.settings.no_early_check {
            at.masks()
                .guarded(&at.board, !at.side())
                .into_iter()
                .for_each(|king| Sequence::doubt_checks(moves, king));
        }
    }

    fn admits(&self, before: At<'_, B>, _: Action, after: At<'_, B>) -> bool {
        !(self.settings.no_early_check && before.turn.moves == 0 && after.is_in_check(!before.side()))
    }

    fn edit(&self, before: At<'_, B>, action: Action, after: &mut Position<B>) {
        let mut arrivals = before.journeys(action).into_iter().flatten().map(|(_, to)| to);
        let next = match self.settings.second {
            _ if before.turn.moves > 0 || action.is(Form::Pass) => B::EMPTY,
            Second::OtherHalf if self.west.contains(action.origin()) => !self.west,
            Second::OtherHalf => self.west,
            Second::OtherUnit => !arrivals.collect::<B>(),
            Second::Protector => arrivals.next().map_or(B::EMPTY, |arrival| {
                before.masks().attackers(&after.board, arrival, before.side(), after.occupied())
            }),
        };
        self.next.set(after, next & after.board.side(before.side()));
    }

    fn end_turn(&self, position: &mut Position<B>) {
        self.next.set(position, B::EMPTY);
    }

    fn read(
        &self,
        rules: &Mixed<B>,
        fields: &mut Fields,
        position: &mut Position<B>,
    ) -> Result<(), PositionError> {
        let allowed = position.board.side(position.turn.side).when(position.turn.moves == 1);
        let next =
            fields.take_squares("next", "the mover's units, after moved=1", rules.masks.grid, allowed)?;
        self.next.set(position, next);
        if self.settings.no_early_check
            && position.turn.moves == 1
            && rules.at(position).is_in_check(!position.turn.side)
        {
            return Err(PositionError::new("the first move of a turn cannot have given check"));
        }
        Ok(())
    }

    fn write(&self, at: At<'_, B>, fields: &mut Fields) {
        fields.add_squares("next", at.masks().grid, *self.next.get(&at));
    }

    fn decorate(&self, at: At<'_, B>, scene: &mut Scene) {
        if at.turn.moves == 1 {
            scene.prompt = format!("{} to move again", at.side());
        }
    }
}
