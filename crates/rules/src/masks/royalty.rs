//! Royalty: which kings must be kept out of check, and what attacks them.

use motley_board::{Bits, Lines, Piece, Side, Square};
use motley_game::{Action, Form};
use serde::Deserialize;

use super::{Masks, PAWN, pawn_attacks};
use crate::board::Board;

/// Which of a side's kings may not be left attacked.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "kebab-case")]
pub enum Royalty {
    /// Its only king. While it has several, they can be captured like any piece.
    #[default]
    #[serde(alias = "always")]
    Last,
    /// There is no check.
    None,
    /// Each of its kings.
    All,
    /// Any one will do: it is in check when all its kings are attacked at once.
    Any,
    /// The king that is nearest to the a-file, and of two on one file the one nearer to its own first rank.
    Leftmost,
    /// The same, but of two on one file the one that is further from its own first rank.
    LeftmostAdvanced,
}

impl Royalty {
    /// Whether a move by one king can change which kings have to be safe, so that check and pin masks cannot decide it.
    pub fn shifts(self) -> bool {
        matches!(self, Royalty::Any | Royalty::Leftmost | Royalty::LeftmostAdvanced)
    }
}

impl<B: Bits> Masks<B> {
    #[inline(always)]
    pub fn kings(&self, board: &Board<B>, side: Side) -> B {
        board.piece_types(self.royals[side]) & board.side(side)
    }

    pub fn may_have_several_kings(&self) -> bool {
        self.king_counts.0.iter().any(|counts| *counts.end() > 1)
            || self.pieces.iter().any(|piece| piece.crowns)
    }

    /// The kings of a side that may not be left attacked.
    #[inline(always)]
    pub fn guarded(&self, board: &Board<B>, side: Side) -> B {
        let kings = self.kings(board, side);
        match self.royalty[side] {
            Royalty::Last => kings.when(!kings.several()),
            Royalty::None => B::EMPTY,
            Royalty::Any | Royalty::Leftmost | Royalty::LeftmostAdvanced if kings.several() => {
                self.guarded_among(kings, board, side)
            }
            Royalty::All | Royalty::Any | Royalty::Leftmost | Royalty::LeftmostAdvanced => kings,
        }
    }

    #[inline(never)]
    fn guarded_among(&self, kings: B, board: &Board<B>, side: Side) -> B {
        if self.royalty[side] == Royalty::Any {
            let is_attacked =
                |king: Square| self.checkers::<false>(board, king, !side, board.occupied()).any();
            return kings.when(kings.into_iter().all(is_attacked));
        }
        let home = if self.royalty[side] == Royalty::Leftmost { side } else { !side };
        let place = |&king: &Square| (self.grid.file(king), self.grid.rank_for(home, self.grid.rank(king)));
        kings.into_iter().min_by_key(place).into_iter().collect()
    }

    /// The squares of the pieces that can check such a king, if they are its enemies.
    #[inline(always)]
    pub fn hunters<const PLAIN: bool>(&self, board: &Board<B>, king: Piece) -> B {
        match &self.hunters {
            Some(hunters) if !PLAIN => board.piece_types(hunters[king.index()]),
            _ => B::ALL,
        }
    }

    /// Whether a king would be safe on a square, if only the squares in `occupied` were filled.
    #[inline(always)]
    pub fn is_safe<const PLAIN: bool>(
        &self,
        board: &Board<B>,
        king: Piece,
        square: Square,
        occupied: B,
    ) -> bool {
        (self.checkers::<PLAIN>(board, square, !king.side(), occupied) & self.hunters::<PLAIN>(board, king))
            .is_empty()
    }

    /// The squares on which a king would be attacked, among its `targets`. Others may be included.
    #[inline(always)]
    pub fn danger<const PLAIN: bool>(&self, board: &Board<B>, occupied: B, king: Square, targets: B) -> B {
        // The king does not shield the squares behind it.
        let (enemy, occupied) = (!board.piece(king).side(), occupied ^ B::of(king));
        let king_attackers = if PLAIN || (targets & !self.king_range[!enemy][king]).is_empty() {
            board.standing_on(&self.besieging[enemy][king])
        } else {
            let stranded =
                self.pawns.as_ref().map_or(B::EMPTY, |it| it[enemy].last_rank & board.piece_type(PAWN));
            board.piece_types(self.checking_piece_types[enemy]) & !stranded
        };
        let (mut king_attackers, mut danger) =
            (king_attackers & board.side(enemy) & self.hunters::<PLAIN>(board, board.piece(king)), B::EMPTY);
        if PLAIN || self.pawns.is_some() {
            danger = pawn_attacks(king_attackers & board.piece_type(PAWN), enemy);
            king_attackers &= !board.piece_type(PAWN);
        }
        for from in king_attackers {
            let pattern = &self.of(board.piece(from)).pattern;
            if !PLAIN && !pattern.is_plain() {
                danger |= pattern.attacks(from, occupied);
                continue;
            }
            // A slider seldom aims at more than one target, and to look at that line is faster than a lookup.
            danger |= pattern.reach(from).capture_leaps;
            for to in pattern.reach(from).capture_slides & targets {
                danger |= B::of(to).when((self.lines.between(from, to) & occupied).is_empty());
            }
        }
        danger
    }

    /// Drops the moves that surely give no check in a game without mechanics.
    pub fn keep_checks(&self, board: &Board<B>, side: Side, actions: &mut Vec<Action>) {
        let (kings, occupied) = (self.kings(board, !side), board.occupied());
        if kings.count() != 1 {
            return;
        }
        // The squares that a piece has to leave, or to go to, if another is to give check.
        let (king, mut exits, mut screens) = (kings.first(), B::EMPTY, B::EMPTY);
        for from in self.aiming_at(board, king, side) {
            self.of(board.piece(from)).pattern.each_attack::<false>(from, king, |barrier| {
                let is_hop = barrier.screens > 0 || barrier.hurdles.any();
                exits |= barrier.path.when(is_hop || !(barrier.path & occupied).several());
                screens |= barrier.path.when(is_hop);
            });
        }
        actions.retain(|action| {
            let (from, to, pattern) =
                (action.origin(), action.target(), &self.of(action.becomes().of(side)).pattern);
            !action.is(Form::Step) && !action.is(Form::Capture)
                || exits.contains(from)
                || screens.contains(to)
                || pattern.attacks_square::<false>(to, king, occupied ^ B::of(from) | B::of(to))
        });
    }

    /// See [`motley_game::Game::checks_directly`].
    #[inline]
    pub fn checks_directly(&self, board: &Board<B>, side: Side, action: Action) -> bool {
        let (kings, to) = (self.kings(board, !side), B::on_board(action.target(), 0));
        let occupied = board.occupied() & !action.vacated::<B>();
        let pattern = &self.of(action.becomes().of(side)).pattern;
        action.lands()
            && kings.any()
            && pattern.attacks_square::<false>(to, kings.first(), occupied | B::of(to))
    }

    /// Whether a side would be in check in a game without mechanics.
    pub fn is_in_check(&self, board: &Board<B>, side: Side) -> bool {
        let is_safe = |king: Square| self.is_safe::<false>(board, board.piece(king), king, board.occupied());
        !self.guarded(board, side).into_iter().all(is_safe)
    }
}
