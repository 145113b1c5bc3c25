//! How near a game is to chess, which decides what an interface that knows only chess can do with it.

use super::{Arrival, Check, Definition, Piece};

impl Definition {
    /// Whether every turn is one unit's move from square to square, once the array has been dealt.
    pub(crate) fn has_plain_turns(&self) -> bool {
        self.mechanics.has_plain_turns()
    }

    /// See [`crate::Variant::is_conventional`].
    pub(super) fn is_conventional(&self) -> bool {
        let mates = self.check == Check::Always && self.goal.capture.is_empty();
        mates && self.has_plain_turns() && self.pieces.values().all(Piece::is_conventional)
    }
}

impl Piece {
    fn is_conventional(&self) -> bool {
        let is = |text: &str, usual: &str| text.trim().eq_ignore_ascii_case(usual);
        if !self.pawn {
            let is_plain_betza = !self.moves.contains('(') && !self.moves.contains("pp");
            return is_plain_betza
                && self.promotion.is_empty()
                && self.double_step.is_none()
                && !self.en_passant;
        }
        let promotes_as_usual = matches!(&self.promotion[..], [rule]
            if is(&rule.on, "last rank") && !rule.optional && rule.by == Arrival::Any);
        let doubles_as_usual = self.double_step.as_ref().map_or(!self.en_passant, |double| {
            self.en_passant && is(&double.from, "rank 2") && double.along == "fW"
        });
        self.moves == "mfWcfF" && promotes_as_usual && doubles_as_usual && !self.promotes_to_lost
    }
}
