//! The move generator for games of fixed powers that are won by mate. It reads a game's rule masks, and produces
//! legal moves as a set of targets for each unit. Games with mechanics use [`crate::table`] instead.
//!
//! The parameter `PLAIN` further promises leapers, sliders and orthodox pawns, with a king for each side on the
//! board, so that the compiler can drop the tests for everything else.

mod guard;
mod sink;
mod special;

pub(crate) use guard::Guard;
use motley_board::{Bits, Rays, Side, Square};
pub(crate) use sink::move_to;
use sink::{Count, Each, Sink};

use crate::board::Board;
use crate::masks::{Masks, PAWN, PawnMasks};
use crate::{Action, Stage};

/// Generates the legal moves of one side on one board.
#[derive(Clone, Copy)]
pub(crate) struct Generator<'a, B: Bits, const PLAIN: bool> {
    pub(crate) masks: &'a Masks<B>,
    pub(crate) board: &'a Board<B>,
    pub(crate) side: Side,
    pub(crate) guard: &'a Guard<B>,
}

/// A stage, and the sets that every part of the generator needs.
#[derive(Clone, Copy)]
struct Scope<B> {
    stage: Stage,
    occupied: B,
    /// The mover's units whose moves are wanted.
    movers: B,
    /// The enemy units that may be captured.
    prey: B,
    /// The targets of the stage's moves, other than promotions.
    wanted: B,
}

for_each_cpu! {
    fn list<B: Bits, const PLAIN: bool>(generator: &Generator<'_, B, PLAIN>, stage: Stage, actions: &mut Vec<Action>) {
        // Each stage gets a copy of the generator in which what it does not need is compiled away.
        match stage {
            Stage::Forcing => generator.run(Stage::Forcing, actions),
            Stage::Quiet => generator.run(Stage::Quiet, actions),
            _ => generator.run(stage, actions),
        }
    }
}

for_each_cpu! {
    fn each<B: Bits, const PLAIN: bool>(generator: &Generator<'_, B, PLAIN>, stage: Stage, found: &mut dyn FnMut(Action)) {
        generator.run(stage, &mut Each(found));
    }
}

impl<B: Bits, const PLAIN: bool> Generator<'_, B, PLAIN> {
    /// Appends the moves of `stage`.
    #[inline(always)]
    pub(crate) fn list(&self, stage: Stage, actions: &mut Vec<Action>) {
        list(self, stage, actions);
    }

    /// Calls `found` with each move of `stage`.
    #[inline(always)]
    pub(crate) fn each(&self, stage: Stage, found: &mut dyn FnMut(Action)) {
        each(self, stage, found);
    }

    /// The number of moves, found by counting bits.
    #[inline(always)]
    pub(crate) fn count(&self) -> u32 {
        let mut count = Count(0);
        self.run(Stage::All, &mut count);
        count.0
    }

    #[inline(always)]
    fn scope(&self, stage: Stage) -> Scope<B> {
        let (ours, theirs) = (self.board.side(self.side), self.board.side(!self.side));
        let (movers, wanted) = match stage {
            Stage::All => (ours, B::ALL),
            Stage::Forcing => (ours, theirs),
            Stage::Quiet => (ours, !theirs),
            Stage::Like(action) => (ours & B::of(action.origin()), B::of(action.target())),
        };
        Scope { stage, occupied: ours | theirs, movers, prey: theirs, wanted }
    }

    #[inline(always)]
    fn run(&self, stage: Stage, sink: &mut impl Sink<B>) {
        let scope = self.scope(stage);
        let units = scope.movers & !self.guard.king;
        // Most units need no more than the guard's common mask. The rest are fussy, and take the slower way.
        let mut fussy = units & self.guard.bound;
        let mut simple = units & !fussy;
        if let Some(pawn_masks) = &self.masks.pawns {
            let pawns = simple & self.board.kind(PAWN);
            simple &= !pawns;
            fussy |= pawns & pawn_masks[self.side].promote_from;
            self.pawn_set(&scope, pawns & !fussy, &pawn_masks[self.side], sink);
        }
        if PLAIN {
            self.simple_moves(&scope, Rays::None, simple, sink);
            self.simple_moves(&scope, Rays::Orthogonal, simple, sink);
            self.simple_moves(&scope, Rays::Diagonal, simple, sink);
            self.simple_moves(&scope, Rays::All, simple, sink);
        } else {
            fussy |= simple;
        }
        for from in fussy {
            let allowed = self.guard.allows::<PLAIN>(self.masks, self.board, scope.occupied, from);
            self.promoting_moves(&scope, from, self.targets(&scope, from) & allowed, sink);
        }
        self.king_moves(&scope, sink);
        if stage != Stage::Quiet && self.board.has_passers() {
            self.en_passant_captures(&scope, sink);
        }
    }

    /// The moves of those `units` that slide along just these rays, and so need no other lookups.
    #[inline(always)]
    fn simple_moves(&self, scope: &Scope<B>, rays: Rays, units: B, sink: &mut impl Sink<B>) {
        let allowed = self.guard.free & scope.wanted;
        let (empty, prey) = (!scope.occupied & allowed, scope.prey & allowed);
        for kind in self.masks.pieces[rays as usize].iter() {
            let pattern = &self.masks.of(kind.of(self.side)).pattern;
            for from in units & self.board.kind(kind) {
                let (steps, sees) =
                    pattern.targets_along::<PLAIN>(rays, self.masks.lines, from, scope.occupied);
                sink.moves(self.board, from, steps & empty | sees & prey);
            }
        }
    }

    /// Where the unit on `from` could go if its king's safety did not matter.
    #[inline(always)]
    fn targets(&self, scope: &Scope<B>, from: Square) -> B {
        let unit = self.masks.of(self.board.unit(from));
        let (mut steps, sees) = unit.pattern.targets::<PLAIN>(self.masks.lines, from, scope.occupied);
        if !PLAIN && self.board.has_passers() && unit.en_passant {
            // A unit that sees a passed square goes there only to capture.
            steps &= !(sees & self.board.passers().map(|passer| passer.passed).collect());
        }
        steps & !scope.occupied | sees & scope.prey
    }

    #[inline(always)]
    fn pawn_set(&self, scope: &Scope<B>, pawns: B, masks: &PawnMasks<B>, sink: &mut impl Sink<B>) {
        let allowed = self.guard.free & scope.wanted;
        let up = self.side.forward() * B::FILES;
        let single = pawns.shift(up) & !scope.occupied;
        let double = (single & masks.double_step_from.shift(up)).shift(up) & !scope.occupied;
        if scope.stage != Stage::Quiet {
            sink.pawns(self.board, up - 1, (pawns & !B::FIRST_FILE).shift(up - 1) & scope.prey & allowed);
            sink.pawns(self.board, up + 1, (pawns & !B::LAST_FILE).shift(up + 1) & scope.prey & allowed);
        }
        if scope.stage != Stage::Forcing {
            sink.pawns(self.board, up, single & allowed);
            sink.pawns(self.board, 2 * up, double & allowed);
        }
    }

    /// Passes on the moves of a unit that may promote on some of its targets.
    #[inline(always)]
    fn promoting_moves(&self, scope: &Scope<B>, from: Square, targets: B, sink: &mut impl Sink<B>) {
        let zone = self.masks.of(self.board.unit(from)).promotion_zone;
        sink.moves(self.board, from, targets & !zone & scope.wanted);
        for to in targets & zone {
            let action = move_to(self.board, from, to);
            for action in
                self.masks.outcomes(self.board, self.side, action).iter().map(|kind| action.becoming(kind))
            {
                if scope.stage.admits(action) {
                    sink.action(action);
                }
            }
        }
    }

    /// The moves of a king that needs guarding, and castling.
    #[inline(always)]
    fn king_moves(&self, scope: &Scope<B>, sink: &mut impl Sink<B>) {
        let king = scope.movers & self.guard.king;
        let targets = if king.any() { self.targets(scope, king.first()) & scope.wanted } else { B::EMPTY };
        let rooks = self.castling_rooks(scope);
        if (targets | rooks).is_empty() {
            return;
        }
        let danger = self.masks.danger::<PLAIN>(self.board, scope.occupied, king.first(), targets);
        sink.moves(self.board, king.first(), targets & !danger);
        for rook in rooks {
            self.castle(scope, rook, danger, sink);
        }
    }
}
