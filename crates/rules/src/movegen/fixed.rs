//! The generator's specialisation for fixed powers. It reads a game's rule masks, and produces legal moves as a set of
//! targets for each unit.
//!
//! The parameter `PLAIN` further promises leapers, sliders and orthodox pawns, with a king for each side on the
//! board, so that the compiler can drop the tests for everything else.

use motley_board::{Bits, Rays, Side, Square, Unit};
use motley_game::{Action, Stage};

use super::sink::{Count, Each, Sink, move_to};
use super::{Guard, castling, en_passant};
use crate::board::{Board, Passer};
use crate::masks::{Masks, PAWN, PawnMasks};

/// Generates the legal moves of one side on one board.
#[derive(Clone, Copy)]
pub struct Generator<'a, B: Bits, const PLAIN: bool> {
    pub masks: &'a Masks<B>,
    pub board: &'a Board<B>,
    pub side: Side,
    pub guard: &'a Guard<B>,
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
    pub fn list(&self, stage: Stage, actions: &mut Vec<Action>) {
        list(self, stage, actions);
    }

    /// Calls `found` with each move of `stage`.
    #[inline(always)]
    pub fn each(&self, stage: Stage, found: &mut dyn FnMut(Action)) {
        each(self, stage, found);
    }

    /// The number of moves, found by counting bits.
    #[inline(always)]
    pub fn count(&self) -> u32 {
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

    /// Hands the moves of `stage` to `sink`.
    #[inline(always)]
    pub fn run(&self, stage: Stage, sink: &mut impl Sink<B>) {
        let scope = self.scope(stage);
        let units = scope.movers & !self.guard.king;
        // Most units need no more than the check mask, and go by kinds. The slow path, one unit at a time, is for pinned
        // units, for those that may promote, and for hoppers, riders and unorthodox pawns.
        let mut slow = units & self.guard.bound;
        let mut simple = units & !slow;
        if let Some(pawn_masks) = self.masks.pawns.as_ref().filter(|_| PLAIN || !self.masks.has_limits) {
            let pawns = simple & self.board.kind(PAWN);
            simple &= !pawns;
            slow |= pawns & pawn_masks[self.side].promote_from;
            self.pawn_set(&scope, pawns & !slow, &pawn_masks[self.side], sink);
        }
        let moved = self.simple_moves(&scope, Rays::None, simple, sink)
            | self.simple_moves(&scope, Rays::Orthogonal, simple, sink)
            | self.simple_moves(&scope, Rays::Diagonal, simple, sink)
            | self.simple_moves(&scope, Rays::All, simple, sink);
        for from in slow | (simple & !moved).when(!PLAIN) {
            let allowed = self.guard.allows::<PLAIN>(self.masks, self.board, scope.occupied, from);
            self.promoting_moves(&scope, from, self.targets(&scope, from) & allowed, sink);
        }
        self.king_moves(&scope, sink);
        if stage != Stage::Quiet && self.board.has_passers() {
            self.en_passant_captures(&scope, sink);
        }
    }

    /// The moves of those `units` that slide along just these rays, and so need no other lookups. Returns those units.
    #[inline(always)]
    fn simple_moves(&self, scope: &Scope<B>, rays: Rays, units: B, sink: &mut impl Sink<B>) -> B {
        let (allowed, mut moved) = (self.guard.free & scope.wanted, B::EMPTY);
        let (empty, prey) = (!scope.occupied & allowed, scope.prey & allowed);
        for kind in self.masks.pieces[rays as usize].iter() {
            let (pattern, alike) =
                (&self.masks.of(kind.of(self.side)).pattern, units & self.board.kind(kind));
            for from in alike {
                let (steps, sees) =
                    pattern.targets_along::<true>(rays, self.masks.lines, from, scope.occupied);
                sink.moves(self.board, from, steps & empty | self.limited(sees & prey, kind.of(self.side)));
            }
            moved |= alike;
        }
        moved
    }

    /// Those of some enemies that a unit may capture.
    #[inline(always)]
    fn limited(&self, enemies: B, captor: Unit) -> B {
        if !PLAIN && self.masks.has_limits && enemies.any() {
            enemies & self.masks.prey(self.board, captor)
        } else {
            enemies
        }
    }

    /// Where the unit on `from` could go if its king's safety did not matter.
    #[inline(always)]
    fn targets(&self, scope: &Scope<B>, from: Square) -> B {
        let unit = self.masks.of(self.board.unit(from));
        let (mut steps, sees) = unit.pattern.targets::<PLAIN>(self.masks.lines, from, scope.occupied);
        if !PLAIN && self.board.has_passers() && unit.en_passant {
            // A unit that sees a passed square goes there only to capture.
            let passers = self.board.passers().filter(|&passer| self.watchers(scope, passer).contains(from));
            steps &= !passers.map(|passer| passer.passed).collect::<B>();
        }
        steps & !scope.occupied | self.limited(sees & scope.prey, self.board.unit(from))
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
        let zone = self.masks.of(self.board.unit(from)).promoting[from];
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

    /// The moves of the kings that may not be left attacked, and castling.
    #[inline(always)]
    fn king_moves(&self, scope: &Scope<B>, sink: &mut impl Sink<B>) {
        let may_castle = scope.stage != Stage::Forcing && self.guard.checkers.is_empty();
        let castlers = self.board.castlers() & (scope.movers | !self.board.castling_king(self.side));
        let rooks = castling::open_rooks(
            self.masks,
            self.board,
            self.side,
            castlers.when(may_castle),
            scope.occupied,
        );
        let kings = scope.movers & self.guard.king;
        if PLAIN {
            if kings.any() {
                self.moves_of_king(scope, kings.first(), rooks, sink);
            }
            return;
        }
        let castler = self.board.castling_king(self.side);
        for king in kings {
            self.moves_of_king(scope, king, rooks.when(castler.contains(king)), sink);
        }
        for rook in rooks.when((castler & kings).is_empty()) {
            self.castle(scope, rook, B::EMPTY, sink);
        }
    }

    #[inline(always)]
    fn moves_of_king(&self, scope: &Scope<B>, king: Square, rooks: B, sink: &mut impl Sink<B>) {
        let mut targets = self.targets(scope, king) & scope.wanted;
        if (targets | rooks).is_empty() {
            return;
        }
        if !PLAIN && self.guard.king.several() {
            targets &= self.guard.allows::<false>(self.masks, self.board, scope.occupied, king);
        }
        let danger = self.masks.danger::<PLAIN>(self.board, scope.occupied, king, targets);
        sink.moves(self.board, king, targets & !danger);
        for rook in rooks {
            self.castle(scope, rook, danger, sink);
        }
    }

    #[inline(always)]
    fn castle(&self, scope: &Scope<B>, rook: Square, danger: B, sink: &mut impl Sink<B>) {
        let Some(castle) = castling::with(self.masks, self.board, self.side, rook, scope.occupied) else {
            return;
        };
        let (king, wing) = (castle.action.origin(), castle.wing);
        // A rook in the corner shields nothing, and only a cannon can use it where it arrives.
        let is_harmless = PLAIN && (B::of(rook) & (B::FIRST_FILE | B::LAST_FILE)).any();
        let occupied = scope.occupied ^ B::of(king) ^ B::of(rook) | B::of(wing.rook_to) | B::of(wing.king_to);
        let arrival = |square: Square| if square == king { wing.king_to } else { square };
        if (castle.king_path & danger).is_empty() && (is_harmless || self.are_safe(occupied, arrival)) {
            sink.action(castle.action);
        }
    }

    /// Whether the kings are safe once each has gone to its `arrival`, and only the squares in `occupied` are filled.
    #[inline(always)]
    fn are_safe(&self, occupied: B, arrival: impl Fn(Square) -> Square) -> bool {
        self.guard.king.into_iter().all(|king| {
            self.masks.is_safe::<PLAIN>(self.board, self.board.unit(king), arrival(king), occupied)
        })
    }

    #[inline(always)]
    fn en_passant_captures(&self, scope: &Scope<B>, sink: &mut impl Sink<B>) {
        for passer in self.board.passers() {
            for from in self.safe_captors(scope, passer) {
                let action = en_passant::capture(self.board, passer, from);
                self.masks
                    .outcomes(self.board, self.side, action)
                    .iter()
                    .for_each(|kind| sink.action(action.becoming(kind)));
            }
        }
    }

    /// The movers that could take a unit en passant if their kings' safety did not matter.
    #[inline(always)]
    fn watchers(&self, scope: &Scope<B>, passer: Passer) -> B {
        let aiming = self.masks.aiming_at(self.board, passer.passed, self.side) & scope.movers;
        let sees = |from: Square| {
            self.masks.of(self.board.unit(from)).pattern.attacks::<PLAIN>(from, passer.passed, scope.occupied)
        };
        en_passant::captors(self.masks, self.board, passer, aiming, sees)
    }

    #[inline(always)]
    fn safe_captors(&self, scope: &Scope<B>, passer: Passer) -> B {
        let mut captors = self.watchers(scope, passer);
        for from in captors {
            let occupied = scope.occupied ^ B::of(from) ^ B::of(passer.stands) | B::of(passer.passed);
            captors ^= B::of(from).when(!self.are_safe(occupied, |king| king));
        }
        captors
    }

    /// Whether a passer makes any difference to the legal moves. One that does not must stay out of the key, or it would
    /// hide a repetition.
    pub fn is_affected_by(&self, passer: Passer) -> bool {
        let scope = self.scope(Stage::All);
        let stands_open = self.board.side(!self.side).contains(passer.stands)
            && self.masks.of(self.board.unit(passer.stands)).en_passant
            && !scope.occupied.contains(passer.passed);
        let loses_a_step = |from: Square| {
            let steps = self.masks.of(self.board.unit(from)).pattern.steps(from, scope.occupied);
            (steps & self.guard.allows::<PLAIN>(self.masks, self.board, scope.occupied, from))
                .contains(passer.passed)
        };
        stands_open
            && (self.safe_captors(&scope, passer).any()
                || !PLAIN && self.watchers(&scope, passer).into_iter().any(loses_a_step))
    }
}
