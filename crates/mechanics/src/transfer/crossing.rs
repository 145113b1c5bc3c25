//! Which pieces may leave their board, and where they may arrive on another.

use motley_board::{Bits, Piece, Side, Square};
use motley_game::Action;
use motley_rules::movegen::{CheckInfo, Out};

use super::{MOST_BOARDS, Transfer, TransferState};

/// A state, as the player whose turn it is can cross it.
pub(super) struct Crossing<'a, B: Bits> {
    pub(super) rules: &'a Transfer<B>,
    pub(super) state: &'a TransferState<B>,
    pub(super) side: Side,
    /// On each board, the empty squares on which an arrival leaves the kings that are there safe.
    openings: [B; MOST_BOARDS],
}

impl<B: Bits> Transfer<B> {
    #[inline(always)]
    pub(super) fn crossing<'a>(&'a self, state: &'a TransferState<B>) -> Crossing<'a, B> {
        let (side, mut openings) = (state.turn.side, [B::EMPTY; MOST_BOARDS]);
        for (index, board) in state.boards.iter().enumerate().take(self.boards) {
            let empty = self.masks.squares & !board.occupied();
            openings[index] = match &self.worlds[index] {
                Some(world) => world.openings(board, side, empty, state.is_in_check_on(index)),
                None => empty & state.guards[index].check_mask,
            };
        }
        Crossing { rules: self, state, side, openings }
    }
}

impl<B: Bits> TransferState<B> {
    #[inline(always)]
    pub(super) fn is_in_check_on(&self, board: usize) -> bool {
        self.checks & 1 << board != 0
    }

    /// Whether there is no check but on these two boards, which may be the same.
    #[inline(always)]
    pub(super) fn is_calm_beyond(&self, one: usize, other: usize) -> bool {
        self.checks & !(1 << one | 1 << other) == 0
    }
}

impl<B: Bits> Crossing<'_, B> {
    /// Whether the kings that stay on a board of the usual powers are safe once the piece on `square` has left it.
    #[inline(always)]
    pub(super) fn may_leave(&self, from: usize, square: Square) -> bool {
        let (board, check_info, gone) = (&self.state.boards[from], &self.state.guards[from], B::of(square));
        if (gone & (check_info.pinned | check_info.king.when(check_info.checkers.any()))).is_empty() {
            return check_info.checkers.is_empty();
        }
        CheckInfo::of::<false>(
            &self.rules.masks,
            board,
            board.occupied() ^ gone,
            self.side,
            check_info.king & !gone,
        )
        .checkers
        .is_empty()
    }

    /// On each board, where a piece from the board `from` may arrive. A king also needs [`Crossing::havens`].
    #[inline(always)]
    pub(super) fn gates(&self, from: usize) -> [B; MOST_BOARDS] {
        std::array::from_fn(|to| self.openings[to].when(to != from && self.state.is_calm_beyond(from, to)))
    }

    /// Those of some empty squares on which an arriving king would not be in check.
    #[inline(always)]
    pub(super) fn havens(&self, to: usize, king: Piece, squares: B) -> B {
        let board = &self.state.boards[to];
        match &self.rules.worlds[to] {
            _ if squares.is_empty() => squares,
            Some(world) => world.havens(board, king, squares),
            None => {
                let mut havens = squares;
                for square in squares {
                    havens ^= B::of(square).when(!self.rules.masks.is_safe::<false>(
                        board,
                        king,
                        square,
                        board.occupied(),
                    ));
                }
                havens
            }
        }
    }

    /// Those of `pieces` that can leave a board with no check on the kings that stay.
    #[inline(always)]
    pub(super) fn leavers(&self, from: usize, pieces: B) -> B {
        let (check_info, in_check) = (&self.state.guards[from], self.state.is_in_check_on(from));
        if let Some(world) = &self.rules.worlds[from] {
            return world.leavers(&self.state.boards[from], self.side, check_info, pieces, in_check);
        }
        let to_test = pieces & (check_info.pinned | check_info.king.when(in_check));
        let is_free = |&piece: &Square| self.may_leave(from, piece);
        (pieces & !to_test).when(!in_check) | to_test.into_iter().filter(is_free).collect()
    }

    /// Adds a move for each board on which it can legally end, by making and testing it.
    pub(super) fn try_move(&self, from: usize, action: Action, out: &mut Out<'_, B>) {
        let (rules, side) = (self.rules, self.side);
        let mut moved = self.state.boards[from];
        rules.masks.make(&mut moved, side, action);
        if rules.is_in_check(from, &moved, side) {
            return;
        }
        if action.victim().is_some() && !rules.after_captures {
            if self.state.is_calm_beyond(from, from) {
                out.one(action.across::<B>(from, from));
            }
            return;
        }
        let landing = rules.landing(side, action);
        for (to, entered) in self.state.boards.iter().enumerate().take(rules.boards) {
            if to != from && self.state.is_calm_beyond(from, to) && (landing & entered.occupied()).is_empty()
            {
                let (mut left, mut entered) = (moved, *entered);
                landing.into_iter().for_each(|square| entered.put(square, left.lift(square)));
                if !rules.is_in_check(from, &left, side) && !rules.is_in_check(to, &entered, side) {
                    out.one(action.across::<B>(from, to));
                }
            }
        }
    }
}
