//! The moves that open a turn, each with its transfer.

use motley_board::{Bits, Lines, Narrow, Square};

use super::MOST_BOARDS;
use super::crossing::Crossing;
use super::world::World;
use crate::movegen::move_to;
use crate::table::Out;
use crate::{Action, Form, Stage};

impl Crossing<'_> {
    #[inline(always)]
    pub(super) fn moves(&self, out: &mut Out<'_, Narrow>, scratch: &mut Vec<Action>) {
        for (from, board) in self.state.boards.iter().enumerate().take(self.rules.boards) {
            let movers = board.side(self.side)
                & match out.stage {
                    Stage::Like(like) => Narrow::of(like.origin()).when(like.origin().board() == from),
                    _ => Narrow::ALL,
                };
            match &self.rules.worlds[from] {
                _ if movers.is_empty() => {}
                Some(world) => self.moves_in_world(from, world, out, scratch),
                None => self.usual_moves(from, movers, out),
            }
        }
    }

    #[inline(always)]
    fn usual_moves(&self, from: usize, movers: Narrow, out: &mut Out<'_, Narrow>) {
        let (masks, board, gates) = (&self.rules.masks, &self.state.boards[from], self.gates(from));
        let (occupied, theirs) = (board.occupied(), board.side(!self.side));
        let (watchers, passed) =
            if board.has_passers() { self.en_passant(from, movers, out) } else { Default::default() };
        let mut left = movers;
        while left.any() {
            let unit = board.unit(left.first());
            let (alike, powers) = (left & board.kind(unit.kind()), masks.of(unit));
            let prey = theirs & masks.prey(board, unit);
            let wanted = match out.stage {
                Stage::All => Narrow::ALL,
                Stage::Forcing => theirs | powers.promotion_zone,
                Stage::Quiet => !theirs,
                Stage::Like(like) => Narrow::of(like.target()),
            };
            for origin in alike {
                let pattern = &powers.pattern;
                let (steps, sees) =
                    pattern.targets_along::<false>(pattern.rays(), masks.lines, origin, occupied);
                let steps = steps & !occupied & !passed.when(watchers.contains(origin));
                let targets = (steps | sees & prey) & wanted;
                if targets.any() {
                    self.unit_moves(from, origin, targets, &gates, out);
                }
            }
            left ^= alike;
        }
        if (board.castlers() & self.state.guards[from].king & movers).any() && out.stage != Stage::Forcing {
            self.castle(from, out);
        }
    }

    /// Adds the legal moves of one unit to some of its targets.
    #[inline(always)]
    fn unit_moves(
        &self,
        from: usize,
        origin: Square,
        targets: Narrow,
        gates: &[Narrow; MOST_BOARDS],
        out: &mut Out<'_, Narrow>,
    ) {
        let (board, guard, mover) = (&self.state.boards[from], &self.state.guards[from], Narrow::of(origin));
        let (unit, is_king) = (board.unit(origin), guard.king.contains(origin));
        let (mut targets, may_leave) = if (guard.bound | guard.king).contains(origin) {
            let others = self.kings(from).guard_without(mover);
            (targets & others.free, others.checkers.is_empty())
        } else {
            (targets & guard.free, guard.checkers.is_empty())
        };
        if is_king {
            targets = self.kings(from).safe_among(unit, targets, board.occupied() ^ mover);
        }
        let captures = targets & board.occupied();
        if self.rules.after_captures {
            // A capture that transfers empties its target too, which the guard does not foresee.
            let doubtful = captures & (guard.lines | Narrow::ALL.when(!may_leave));
            doubtful.into_iter().for_each(|to| self.try_move(from, move_to(board, origin, to), out));
            targets ^= doubtful;
        } else if captures.any() {
            self.hand_out_each(from, from, origin, captures.when(self.state.is_calm_beyond(from, from)), out);
            targets ^= captures;
        }
        for (to, &gate) in gates.iter().enumerate() {
            let open = (targets & gate).when(may_leave);
            self.hand_out_each(
                from,
                to,
                origin,
                if is_king { self.havens(to, unit, open) } else { open },
                out,
            );
        }
    }

    #[inline(always)]
    fn hand_out_each(
        &self,
        from: usize,
        to: usize,
        origin: Square,
        targets: Narrow,
        out: &mut Out<'_, Narrow>,
    ) {
        let board = &self.state.boards[from];
        let zone = self.rules.masks.of(board.unit(origin)).promotion_zone;
        let action = |target: Square| move_to(board, origin, target).across(from, to);
        out.made(targets & !zone, action);
        for target in targets & zone {
            self.hand_out(action(target), out);
        }
    }

    /// Adds the captures en passant. Returns the units that can get to the passed square only so, and that square.
    fn en_passant(&self, from: usize, movers: Narrow, out: &mut Out<'_, Narrow>) -> (Narrow, Narrow) {
        let (masks, board) = (&self.rules.masks, &self.state.boards[from]);
        let (mut watchers, mut passed) = (Narrow::EMPTY, Narrow::EMPTY);
        for passer in board.passers() {
            passed = Narrow::of(passer.passed);
            for origin in masks.attackers(board, passer.passed, self.side, board.occupied()) & movers {
                let (unit, victim) = (board.unit(origin), board.unit(passer.stands).kind());
                if masks.of(unit).en_passant && masks.prey(board, unit).contains(passer.stands) {
                    watchers |= Narrow::of(origin);
                    let capture =
                        Action::capture(Form::EnPassant, origin, passer.passed, unit.kind(), victim);
                    self.try_move(from, capture, out);
                }
            }
        }
        (watchers, passed)
    }

    /// The path has to be safe for the castling king alone.
    #[inline(always)]
    fn castle(&self, from: usize, out: &mut Out<'_, Narrow>) {
        let (masks, board) = (&self.rules.masks, &self.state.boards[from]);
        let castlers = board.castlers() & board.side(self.side);
        let king = (castlers & self.state.guards[from].king).first();
        let (unit, others) = (board.unit(king), board.occupied() ^ Narrow::of(king));
        for rook in castlers ^ Narrow::of(king) {
            let wing = masks.wing(self.side, king, rook);
            let path =
                |from: Square, to: Square| masks.lines.between(from, to) | Narrow::of(from) | Narrow::of(to);
            let king_path = path(king, wing.king_to);
            let needed = king_path | path(rook, wing.rook_to) | path(king, rook);
            if needed & others == Narrow::of(rook)
                && self.kings(from).safe_among(unit, king_path, others) == king_path
            {
                self.try_move(from, Action::new(Form::Castle, king, rook, unit.kind()), out);
            }
        }
    }

    /// The world says which moves are legal before the transfer.
    #[inline(always)]
    fn moves_in_world(
        &self,
        from: usize,
        world: &World,
        out: &mut Out<'_, Narrow>,
        scratch: &mut Vec<Action>,
    ) {
        let (board, guard, gates) = (&self.state.boards[from], &self.state.guards[from], self.gates(from));
        let stage = match out.stage {
            Stage::Like(like) => Stage::Like(like.across(0, 0)),
            stage => stage,
        };
        let start = scratch.len();
        world.list(board, self.side, guard, self.state.is_in_check_on(from), stage, scratch);
        let moves = &scratch[start..];
        let steppers = moves.iter().filter(|action| action.victim().is_none()).map(|action| action.origin());
        let leavers = self.leavers(from, steppers.collect());
        for &action in moves {
            let (origin, target) = (action.origin(), Narrow::of(action.target()));
            if action.victim().is_some() {
                if self.state.is_calm_beyond(from, from) {
                    out.one(action.across(from, from));
                }
                continue;
            }
            for (to, &gate) in gates.iter().enumerate().take(self.rules.boards).filter(|&(to, _)| to != from)
            {
                let mut open = (target & gate).when(leavers.contains(origin));
                if guard.king.contains(origin) {
                    open = self.havens(to, board.unit(origin), open);
                }
                out.made(open, |_| action.across(from, to));
            }
        }
        scratch.truncate(start);
    }
}
