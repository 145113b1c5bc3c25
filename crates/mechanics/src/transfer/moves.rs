//! The actions that open a turn. Each board's own rules find them, and a step then needs a board to transfer to.

use motley_board::{Bits, Square};
use motley_game::{Action, Form, Stage};
use motley_rules::board::Board;
use motley_rules::movegen::{Generator, Out, Sink, move_to};

use super::MOST_BOARDS;
use super::crossing::Crossing;
use super::world::World;

/// Takes the moves that are legal on one board, and passes on those that are legal on all.
struct Transfers<'a, 'o, B: Bits> {
    crossing: &'a Crossing<'a, B>,
    from: usize,
    /// On each board, where a piece from this one may arrive.
    gates: [B; MOST_BOARDS],
    /// Where a capture can be legal: anywhere, unless a king on another board is in check.
    victims: B,
    out: &'a mut Out<'o, B>,
}

impl<B: Bits> Sink<B> for Transfers<'_, '_, B> {
    /// Promotions, castling and en passant are rare, so they are made and tested.
    #[inline(always)]
    fn action(&mut self, action: Action) {
        self.crossing.try_move(self.from, action, self.out);
    }

    #[inline(always)]
    fn moves(&mut self, board: &Board<B>, origin: Square, mut targets: B) {
        if targets.is_empty() {
            return;
        }
        let Transfers { crossing, from, .. } = *self;
        let (check_info, may_leave) = (&crossing.state.guards[from], crossing.may_leave(from, origin));
        let action = |target: Square, to: usize| move_to(board, origin, target).across::<B>(from, to);
        let captures = targets & board.occupied();
        if crossing.rules.after_captures {
            // A capture that transfers empties its target too, which the check and pin masks does not foresee.
            let to_test = captures & (check_info.lines | B::ALL.when(!may_leave));
            to_test.into_iter().for_each(|target| self.action(move_to(board, origin, target)));
            targets ^= to_test;
        } else {
            self.out.made(captures & self.victims, |target| action(target, from));
            targets ^= captures;
        }
        for (to, &gate) in self.gates.iter().enumerate() {
            let mut open = (targets & gate).when(may_leave);
            if check_info.king.contains(origin) {
                open = crossing.havens(to, board.piece(origin), open);
            }
            self.out.made(open, |target| action(target, to));
        }
    }

    /// These pawns are not pinned, so all may leave the board unless a king on it is in check.
    #[inline(always)]
    fn pawns(&mut self, board: &Board<B>, delta: i32, targets: B) {
        let from = self.from;
        if (targets & board.occupied()).any() || self.crossing.state.is_in_check_on(from) {
            return targets
                .into_iter()
                .for_each(|target| self.moves(board, target.plus(-delta), B::of(target)));
        }
        for (to, &gate) in self.gates.iter().enumerate() {
            self.out.made(targets & gate, |target| {
                move_to(board, target.plus(-delta), target).across::<B>(from, to)
            });
        }
    }
}

impl<B: Bits> Crossing<'_, B> {
    #[inline(always)]
    pub(super) fn moves(&self, out: &mut Out<'_, B>, scratch: &mut Vec<Action>) {
        for (from, board) in self.state.boards.iter().enumerate().take(self.rules.boards) {
            let stage = match out.stage {
                Stage::Like(like) if B::board_of(like.origin()) != from => continue,
                Stage::Like(like) => Stage::Like(like.across::<B>(0, 0)),
                stage => stage,
            };
            match &self.rules.worlds[from] {
                _ if board.side(self.side).is_empty() && self.rules.shared.is_none() => {}
                Some(world) => self.moves_in_world(from, world, stage, out, scratch),
                None => {
                    let generator = Generator::<B, false> {
                        masks: &self.rules.masks,
                        board,
                        side: self.side,
                        check_info: &self.state.guards[from],
                    };
                    let victims = B::ALL.when(self.state.is_calm_beyond(from, from));
                    generator.run(
                        stage,
                        &mut Transfers { crossing: self, from, gates: self.gates(from), victims, out },
                    );
                }
            }
        }
    }

    /// Only a step and a castling transfer. A capture, a drop or any other action stays on its board.
    #[inline(always)]
    fn moves_in_world(
        &self,
        from: usize,
        world: &World<B>,
        stage: Stage,
        out: &mut Out<'_, B>,
        scratch: &mut Vec<Action>,
    ) {
        let (board, check_info, gates) =
            (&self.state.boards[from], &self.state.guards[from], self.gates(from));
        let start = scratch.len();
        world.list(&self.state.position(from), check_info, self.state.is_in_check_on(from), stage, scratch);
        let moves = &scratch[start..];
        let steppers = moves.iter().filter(|action| action.is(Form::Step)).map(|action| action.origin());
        let leavers = self.leavers(from, steppers.collect());
        for &action in moves {
            let (origin, target) = (action.origin(), B::of(action.target()));
            if action.is(Form::Step) {
                for (to, &gate) in
                    gates.iter().enumerate().take(self.rules.boards).filter(|&(to, _)| to != from)
                {
                    let mut open = (target & gate).when(leavers.contains(origin));
                    if check_info.king.contains(origin) {
                        open = self.havens(to, board.piece(origin), open);
                    }
                    out.made(open, |_| action.across::<B>(from, to));
                }
            } else if action.is(Form::Castle) {
                self.try_move(from, action, out);
            } else if self.state.is_calm_beyond(from, from) {
                out.one(action.across::<B>(from, from));
            }
        }
        scratch.truncate(start);
    }
}
