//! A board on which pieces have other powers. It plays by a rulebook of its own, which attacks that board alone.

use motley_board::{Bits, Piece, PieceTypes, Side, Square};
use motley_game::{Action, Stage};
use motley_rules::board::Board;
use motley_rules::masks::Masks;
use motley_rules::movegen::{CheckInfo, Mixed, Out, generate};
use motley_rules::position::Position;
use motley_rules::turn::Turn;

/// Its mechanics keep nothing about squares, and whether they give check depends only on which squares are filled.
pub(super) struct World<B: Bits> {
    rules: Mixed<B>,
    /// Whether some piece needs a screen, so that an arrival can expose a king.
    has_hoppers: bool,
}

#[inline(always)]
fn position<B: Bits>(board: &Board<B>, side: Side) -> Position<B> {
    Position::new(*board, Turn { side, moves: 0, quiet: 0, number: 1 })
}

impl<B: Bits> World<B> {
    pub(super) fn new(rules: Mixed<B>) -> World<B> {
        let masks = &rules.masks;
        let mut routes = PieceTypes::ALL
            .pieces()
            .flat_map(|piece| masks.grid.squares().flat_map(move |from| masks.routes(piece, from)));
        let has_hoppers = routes.any(|route| route.screens > 0);
        drop(routes);
        World { rules, has_hoppers }
    }

    #[inline(always)]
    pub(super) fn masks(&self) -> &Masks<B> {
        &self.rules.masks
    }

    #[inline(always)]
    pub(super) fn threats(&self, board: &Board<B>, side: Side) -> (CheckInfo<B>, bool) {
        if self.masks().kings(board, side).is_empty() {
            return (CheckInfo::NONE, false);
        }
        self.rules.at(&position(board, side)).threats()
    }

    /// Appends the actions that would be legal if there were no other board.
    #[inline(always)]
    pub(super) fn list(
        &self,
        position: &Position<B>,
        check_info: &CheckInfo<B>,
        in_check: bool,
        stage: Stage,
        actions: &mut Vec<Action>,
    ) {
        actions.reserve(64);
        generate(self.rules.at(position), check_info, in_check, &mut Out::listing(stage, actions));
    }

    /// The position after one of those.
    pub(super) fn after(&self, position: &Position<B>, action: Action) -> Position<B> {
        self.rules.at(position).after(action)
    }

    /// Those of the `empty` squares on which an arrival leaves the king safe.
    #[inline(always)]
    pub(super) fn openings(&self, board: &Board<B>, side: Side, empty: B, in_check: bool) -> B {
        if !in_check && !self.has_hoppers {
            return empty;
        }
        let mut trial = position(board, side);
        let is_safe = |&square: &Square| {
            trial.walls = B::of(square);
            !self.rules.at(&trial).is_in_check(side)
        };
        empty.into_iter().filter(is_safe).collect()
    }

    /// Those of some empty squares on which an arriving king would not be in check.
    #[inline(always)]
    pub(super) fn havens(&self, board: &Board<B>, king: Piece, squares: B) -> B {
        let (mut trial, mut havens) = (position(board, king.side()), B::EMPTY);
        for square in squares {
            trial.board.put(square, king);
            havens |= B::of(square).when(!self.rules.at(&trial).is_in_check(king.side()));
            trial.board.lift(square);
        }
        havens
    }

    /// Those of `pieces` that can leave with no check on a king that stays.
    #[inline(always)]
    pub(super) fn leavers(
        &self,
        board: &Board<B>,
        side: Side,
        check_info: &CheckInfo<B>,
        pieces: B,
        in_check: bool,
    ) -> B {
        let to_test = pieces
            & !check_info.king.when(!check_info.king.several())
            & (check_info.pinned | B::ALL.when(in_check || self.rules.alters_check()));
        if check_info.king.is_empty() || to_test.is_empty() {
            return pieces;
        }
        let (mut trial, mut leavers) = (position(board, side), pieces);
        for square in to_test {
            let piece = trial.board.lift(square);
            leavers ^= B::of(square).when(self.rules.at(&trial).is_in_check(side));
            trial.board.put(square, piece);
        }
        leavers
    }
}
