//! The accumulators of a line of play. Each is worked out only when a score needs it.

use motley_game::{BySide, Change, Feature, Game, Side};

use super::band::Band;
use super::inputs::Perspective;
use super::layer::Layer;
use super::refresh::Refresher;

#[derive(Clone, Copy, Default)]
struct Level {
    /// The perspective in which each player's accumulator has been worked out, if it has.
    perspectives: BySide<Option<Perspective>>,
    /// How many changes lead from the first state to this one.
    changes: usize,
}

/// One level for each state, and spare ones after those.
#[derive(Default)]
pub(crate) struct Stack {
    levels: Vec<Level>,
    /// By level, player and band.
    accumulators: Vec<Band>,
    changes: Vec<Change>,
    refresher: Refresher,
}

impl Stack {
    /// Notes that the state at `ply` follows from the one before it by some changes.
    #[inline(always)]
    pub(crate) fn enter(&mut self, layer: &Layer, ply: usize, changes: &[Change]) {
        self.changes.truncate(ply.checked_sub(1).map_or(0, |parent| self.levels[parent].changes));
        changes.iter().for_each(|&change| self.changes.push(change));
        if self.levels.len() == ply {
            self.levels.push(Level::default());
            self.accumulators.resize(self.levels.len() * 2 * layer.bands, Band::ZERO);
        }
        self.levels[ply] = Level { perspectives: BySide([None; 2]), changes: self.changes.len() };
    }

    /// Works out a player's accumulator at `ply`, where `game` stands: from the last one that is known if that is in the
    /// same perspective, and otherwise from all the pieces.
    #[inline(always)]
    pub(crate) fn catch_up(&mut self, layer: &Layer, perspective: Perspective, ply: usize, game: &dyn Game) {
        let (viewer, bands, levels) = (perspective.viewer, layer.bands, &mut self.levels[..=ply]);
        let start = |ply: usize| (2 * ply + viewer as usize) * bands;
        let last_known = levels.iter().rposition(|level| level.perspectives[viewer].is_some());
        match last_known.filter(|&known| levels[known].perspectives[viewer] == Some(perspective)) {
            Some(known) => {
                for next in known + 1..=ply {
                    let changes = &self.changes[levels[next - 1].changes..levels[next].changes];
                    let (earlier, after) = self.accumulators.split_at_mut(start(next));
                    layer.update(perspective, &earlier[start(next - 1)..][..bands], changes, after);
                    levels[next].perspectives[viewer] = Some(perspective);
                }
            }
            None => {
                self.refresher.refresh(
                    layer,
                    perspective,
                    &game.pieces(),
                    &mut self.accumulators[start(ply)..],
                );
                levels[ply].perspectives[viewer] = Some(perspective);
            }
        }
    }

    /// The centipawns for `mover` at a ply that both players have caught up with.
    #[inline(always)]
    pub(crate) fn score(
        &self,
        layer: &Layer,
        ply: usize,
        features: &[Feature],
        mover: Side,
        phase: i32,
    ) -> i32 {
        layer.score(&self.accumulators[2 * ply * layer.bands..], features, mover, phase)
    }
}
