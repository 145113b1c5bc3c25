//! The two moves that change more than two squares: castling and en passant.

use motley_board::{Bits, Lines, Square};

use super::sink::Sink;
use super::{Generator, Scope};
use crate::board::Passer;
use crate::{Action, Form, Stage};

impl<B: Bits, const PLAIN: bool> Generator<'_, B, PLAIN> {
    #[inline(always)]
    fn is_safe(&self, king: Square, occupied: B) -> bool {
        self.masks.checkers::<PLAIN>(self.board, king, !self.side, occupied).is_empty()
    }

    /// The rooks that have the right to castle, and nothing between them and the king.
    #[inline(always)]
    pub(super) fn castling_rooks(&self, scope: &Scope<B>) -> B {
        let castlers = self.board.castlers() & self.board.side(self.side);
        let king = castlers & self.guard.king;
        let mut rooks = B::EMPTY;
        if (king & scope.movers).any() && scope.stage != Stage::Forcing && self.guard.checkers.is_empty() {
            for rook in castlers & !king {
                rooks |= B::of(rook)
                    .when((self.masks.lines.between(king.first(), rook) & scope.occupied).is_empty());
            }
        }
        rooks
    }

    #[inline(always)]
    pub(super) fn castle(&self, scope: &Scope<B>, rook: Square, danger: B, sink: &mut impl Sink<B>) {
        let king = self.guard.king.first();
        let (wing, lines) = (self.masks.wing(self.side, king, rook), self.masks.lines);
        let king_path = lines.between(king, wing.king_to) | B::of(wing.king_to);
        let rook_path = lines.between(rook, wing.rook_to) | B::of(wing.rook_to);
        let others = scope.occupied ^ B::of(king) ^ B::of(rook);
        if ((king_path | rook_path) & others | king_path & danger).any() {
            return;
        }
        // A rook in the corner shields nothing, and only a cannon can use it where it arrives.
        let rook_is_harmless = PLAIN && (B::of(rook) & (B::FIRST_FILE | B::LAST_FILE)).any();
        if rook_is_harmless || self.is_safe(wing.king_to, others | B::of(wing.rook_to)) {
            sink.action(Action::new(Form::Castle, king, rook, self.board.unit(king).kind()));
        }
    }

    #[inline(always)]
    pub(super) fn en_passant_captures(&self, scope: &Scope<B>, sink: &mut impl Sink<B>) {
        for passer in self.board.passers() {
            let victim = self.board.unit(passer.stands).kind();
            for from in self.en_passant_captors(scope, passer) {
                let action = Action::capture(
                    Form::EnPassant,
                    from,
                    passer.passed,
                    self.board.unit(from).kind(),
                    victim,
                );
                self.masks
                    .outcomes(self.board, self.side, action)
                    .iter()
                    .for_each(|kind| sink.action(action.becoming(kind)));
            }
        }
    }

    /// The units that can take and be taken en passant, and see the square that was passed.
    #[inline(always)]
    fn watchers(&self, scope: &Scope<B>, passer: Passer) -> B {
        let mut watchers = B::EMPTY;
        for from in self.masks.aiming_at(self.board, passer.passed, self.side) & scope.movers {
            let unit = self.masks.of(self.board.unit(from));
            let watches =
                unit.en_passant && unit.pattern.attacks::<PLAIN>(from, passer.passed, scope.occupied);
            watchers |= B::of(from).when(watches);
        }
        watchers
    }

    #[inline(always)]
    fn en_passant_captors(&self, scope: &Scope<B>, passer: Passer) -> B {
        let mut captors = self.watchers(scope, passer);
        for from in captors.when(self.guard.king.any()) {
            let occupied = scope.occupied ^ B::of(from) ^ B::of(passer.stands) | B::of(passer.passed);
            captors ^= B::of(from).when(!self.is_safe(self.guard.king.first(), occupied));
        }
        captors
    }

    /// Whether a passer makes any difference to the legal moves. One that does not must stay out of the key,
    /// or it would hide a repetition.
    pub(crate) fn is_affected_by(&self, passer: Passer) -> bool {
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
            && (self.en_passant_captors(&scope, passer).any()
                || !PLAIN && self.watchers(&scope, passer).into_iter().any(loses_a_step))
    }
}
