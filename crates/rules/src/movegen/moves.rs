//! The generator: how a game with any mechanics finds its legal actions.
//!
//! It starts from each piece's pseudo-legal targets by its own moves. Mechanics amend those, and offer further
//! actions. Then the check and pin masks decide most moves, and the rest are made and tested.

use motley_board::{Bits, Lines, PieceType, PieceTypes, Rays, Square};
use motley_game::{Action, Stage};

use crate::movegen::{At, CheckInfo, Out, move_to};
use crate::traits::Traits;

/// The moves of one side in one position.
pub struct Moves<'a, 'o, B: Bits> {
    pub at: At<'a, B>,
    /// The checks and pins as they would be without mechanics.
    pub check_info: CheckInfo<B>,
    /// Whether the mover is in check by the game's own rules.
    pub in_check: bool,
    /// Where each piece could step, were the square vacant. Once the table is settled: all its legal targets.
    pub steps: &'a mut B::Map<B>,
    /// Where each piece could capture, were an enemy there.
    pub attacks: &'a mut B::Map<B>,
    /// The targets of each piece that the check and pin masks cannot decide.
    pub needs_test: &'a mut B::Map<B>,
    /// The squares of which it cannot decide whether they may be left. Actions that are offered may not touch them at
    /// all.
    pub leaving_needs_test: B,
    /// The pieces that may act.
    pub movers: B,
    /// The pieces that capture by displacement.
    pub captors: B,
    /// Where a step may end.
    pub vacant: B,
    /// The enemies that may be captured.
    pub prey: B,
    /// The kings and rooks that may castle.
    pub castlers: B,
    /// Whether the board's en passant targets may be taken.
    pub en_passant: bool,
    /// If set, only a piece whose own capture pattern covers the en passant square may capture there. Borrowed moves do
    /// not count.
    pub en_passant_by_own_pattern: bool,
    /// A piece type whose promotions are limited for now, with what it may promote to.
    pub promotion_limit: Option<(PieceType, PieceTypes)>,
    /// The piece types that may be dropped, where they may be, and where a drop has to be made and tested.
    pub droppable: PieceTypes,
    pub drop_zone: B,
    pub drops_to_test: B,
    /// Whether the mover's king has to be safe after the action.
    pub(super) minds_check: bool,
    pub out: &'a mut Out<'o, B>,
}

for_each_cpu! {
    /// Finds the actions of a step in which the player moves.
    pub fn generate<B: Bits>(at: At<'_, B>, check_info: &CheckInfo<B>, in_check: bool, out: &mut Out<'_, B>) {
        // The maps are borrowed, since moving them into the table would copy them.
        let (mut steps, mut attacks, mut needs_test) = (B::map(B::EMPTY), B::map(B::EMPTY), B::map(B::EMPTY));
        let mut moves = Moves::new(at, check_info, in_check, [&mut steps, &mut attacks, &mut needs_test], out);
        moves.fill_in();
        at.rules.mechanics().for_each(|mechanic| mechanic.amend(&mut moves));
        at.rules.mechanics().for_each(|mechanic| mechanic.offer(&mut moves));
        let en_passant_captors = moves.en_passant_captors();
        moves.emit_unpinned();
        moves.settle();
        if at.rules.has(Traits::DICTATES) {
at.rules.mechanics().for_each(|mechanic| mechanic.narrow(&mut moves));
}
if at.rules.has(Traits::DROPS) {
at.rules.mechanics().for_each(|mechanic| mechanic.offer_drops(&mut moves));
}
        moves.emit();
        moves.add_en_passant(en_passant_captors);
        moves.castle();
    }
}

for_each_cpu! {
    /// Finds the actions of a mechanic's own step. `fill` writes them into an empty table, which no hook amends.
    pub fn generate_own<B: Bits>(
        at: At<'_, B>,
        check_info: &CheckInfo<B>,
        in_check: bool,
        out: &mut Out<'_, B>,
        fill: &dyn Fn(&mut Moves<'_, '_, B>),
    ) {
        let (mut steps, mut attacks, mut needs_test) = (B::map(B::EMPTY), B::map(B::EMPTY), B::map(B::EMPTY));
        let mut moves = Moves::new(at, check_info, in_check, [&mut steps, &mut attacks, &mut needs_test], out);
        fill(&mut moves);
        let en_passant_captors = moves.en_passant_captors();
        moves.emit_unpinned();
        moves.settle();
        moves.emit();
        moves.add_en_passant(en_passant_captors);
        moves.castle();
    }
}

for_each_cpu! {
    fn is_legal<B: Bits>(before: At<'_, B>, action: Action, minds_check: bool) -> bool {
        let mut position = *before.position;
        before.perform(action, &mut position);
        let after = before.rules.at(&position);
        !(minds_check && after.is_in_check(before.side()))
            && before.rules.mechanics().all(|mechanic| mechanic.admits(before, action, after))
    }
}

impl<'a, 'o, B: Bits> Moves<'a, 'o, B> {
    #[inline(always)]
    fn new(
        at: At<'a, B>,
        check_info: &CheckInfo<B>,
        in_check: bool,
        [steps, attacks, needs_test]: [&'a mut B::Map<B>; 3],
        out: &'a mut Out<'o, B>,
    ) -> Self {
        // A single action is cheap to test. That also gives the masks a plain twin to be compared with.
        let tests_all = matches!(out.stage, Stage::Like(_)) && !at.rules.has(Traits::DICTATES);
        let royalty_shifts =
            at.masks().royalty[at.side()].shifts() && at.masks().kings(&at.board, at.side()).several();
        Moves {
            at,
            check_info: *check_info,
            in_check,
            steps,
            attacks,
            needs_test,
            leaving_needs_test: B::ALL
                .when(tests_all || royalty_shifts || in_check && at.rules.has(Traits::ADDS_CHECKS)),
            movers: at.ours(),
            captors: B::ALL,
            vacant: at.empty(),
            prey: at.theirs() & !at.masks().guarded(&at.board, !at.side()),
            castlers: at.board.castlers() & at.ours(),
            en_passant: at.turn.moves == 0,
            en_passant_by_own_pattern: false,
            promotion_limit: None,
            droppable: PieceTypes::ALL,
            drop_zone: B::ALL,
            drops_to_test: B::EMPTY,
            minds_check: true,
            out,
        }
    }

    /// Writes down what each mover can do by its own moves.
    #[inline(always)]
    pub fn fill_in(&mut self) {
        let (masks, occupied) = (self.at.masks(), self.at.occupied());
        let mut left = self.movers;
        while left.any() {
            let piece = self.at.board.piece(left.first());
            let (pattern, pieces) =
                (&masks.of(piece).pattern, left & self.at.board.piece_type(piece.piece_type()));
            pattern.each_targets(masks.lines, pieces, occupied, |from, steps, attacks| {
                (self.steps[from], self.attacks[from]) = (steps, attacks)
            });
            left ^= pieces;
        }
    }

    /// Makes every action legal that the table allows, whatever becomes of the king.
    pub fn ignore_check(&mut self) {
        (self.check_info, self.minds_check) = (CheckInfo::NONE, false);
    }

    /// Leaves only the moves from square to square of these pieces, and rules out standing pat.
    pub fn compel(&mut self, movers: B) {
        (self.movers, self.castlers, self.en_passant, self.out.is_compelled) =
            (movers, B::EMPTY, false, true);
    }

    /// Has each move and drop tested that could give check, for a mechanic that bans or limits checks.
    pub fn test_checks(&mut self) {
        for king in self.at.masks().guarded(&self.at.board, !self.at.side()) {
            self.test_checks_on(king);
        }
    }

    fn test_checks_on(&mut self, king: Square) {
        let (at, masks) = (self.at, self.at.masks());
        let aiming = &masks.checking[at.side()][king];
        let mut lines = B::ALL.when(!masks.is_straight || at.rules.alters_check());
        for from in at.board.standing_on(aiming) & at.ours() {
            let line = masks.lines.between(from, king) & at.occupied();
            lines |= line.when(!line.several());
        }
        // A straight attack that is no leap needs a clear line, which only the mover itself can have blocked.
        let open = masks.lines.slides(Rays::All, king, at.occupied() & !at.ours());
        for from in self.movers {
            let piece = at.board.piece(from);
            let reach = |to: &Square| {
                open.contains(*to) || masks.of(piece).pattern.reach(*to).capture_leaps.contains(king)
            };
            let near: B = (aiming[piece.piece_type().index()] & (self.steps[from] | self.attacks[from]))
                .into_iter()
                .filter(reach)
                .collect();
            self.needs_test[from] |=
                near | masks.of(piece).promoting[from] | B::ALL.when(lines.contains(from));
        }
        self.drops_to_test = B::ALL;
    }

    /// The enemies that the piece on `from` attacks.
    #[inline(always)]
    pub fn victims(&self, from: Square) -> B {
        let seen = self.attacks[from] & self.prey;
        if self.at.masks().has_limits && seen.any() {
            seen & self.at.masks().prey(&self.at.board, self.at.board.piece(from))
        } else {
            seen
        }
    }

    /// Makes an action, and tests the position after it.
    #[inline]
    pub fn is_legal(&self, action: Action) -> bool {
        is_legal(self.at, action, self.minds_check)
    }

    /// The squares whose change could leave the king in check. If it may be in check already, that is all of them.
    #[inline(always)]
    pub fn squares_to_test(&self) -> B {
        self.leaving_needs_test
            | self.check_info.king
            | self.check_info.lines
            | B::ALL.when(self.check_info.checkers.any())
    }

    /// Adds an action that changes only the squares in `touched`, if it is legal.
    #[inline(always)]
    pub fn offer(&mut self, action: Action, touched: B) {
        if self.out.wants(action) && ((touched & self.squares_to_test()).is_empty() || self.is_legal(action))
        {
            self.out.one(action);
        }
    }

    /// Adds an action with each target that makes it legal. It changes only its target and the squares in `touched`.
    #[inline(always)]
    pub fn offer_each(&mut self, action: Action, targets: B, touched: B) {
        let targets = self.out.wanted(action, targets);
        let mut to_test =
            targets & if (touched & self.squares_to_test()).any() { B::ALL } else { self.squares_to_test() };
        // Where no mechanic alters check, only a change on the line of the check can end it.
        let is_hopeless =
            self.in_check && !self.at.rules.alters_check() && (touched & self.check_info.king).is_empty();
        let mut legal = targets & !to_test;
        if is_hopeless && (touched & self.check_info.lines).is_empty() {
            to_test &= self.check_info.lines | self.check_info.checkers;
        }
        for target in to_test {
            legal |= B::of(target).when(self.is_legal(action.to(target)));
        }
        self.out.each(action, legal);
    }

    /// The same for a move that may promote on some of its targets.
    pub fn offer_moves(&mut self, action: Action, targets: B, touched: B) {
        let zone = self.at.masks().of(action.mover().of(self.at.side())).promoting[action.origin()];
        self.offer_each(action, targets & !zone, touched);
        (targets & zone).into_iter().for_each(|to| self.offer_move(action.to(to), touched | B::of(to)));
    }

    /// Like [`Moves::offer`], for a move that may promote.
    pub fn offer_move(&mut self, action: Action, touched: B) {
        self.outcomes(action).iter().for_each(|piece_type| self.offer(action.becoming(piece_type), touched));
    }

    /// What the mover can be after a move.
    #[inline(always)]
    pub fn outcomes(&self, action: Action) -> PieceTypes {
        let printed = self.at.masks().outcomes(&self.at.board, self.at.side(), action);
        match self.promotion_limit {
            Some((piece_type, allowed)) if piece_type == action.mover() => {
                printed & (allowed | piece_type.into())
            }
            _ => printed,
        }
    }

    /// The targets for which the stage has a use. A mechanic with the last word has to see them all.
    #[inline(always)]
    fn wanted(&self, from: Square, promotion_zone: B) -> B {
        match self.out.stage {
            Stage::All => B::ALL,
            Stage::Noisy => self.at.theirs() | promotion_zone,
            Stage::Quiet => !self.at.theirs(),
            Stage::Like(action) => B::of(action.target()).when(action.origin() == from),
        }
    }

    /// Most pieces need no more than the check and pin masks. Their moves go out at once, and they leave the table.
    #[inline(always)]
    fn emit_unpinned(&mut self) {
        let (at, masks) = (self.at, self.at.masks());
        if at.rules.has(Traits::DICTATES)
            || at.rules.has(Traits::SOFTENS_CHECKS) && self.check_info.check_mask != B::ALL
        {
            return;
        }
        let (vacant, prey) = match self.out.stage {
            Stage::All => (self.vacant, B::ALL),
            Stage::Noisy => (B::EMPTY, B::ALL),
            Stage::Quiet => (self.vacant, B::EMPTY),
            Stage::Like(action) => return self.movers &= B::of(action.origin()),
        };
        for from in self.movers & !(self.leaving_needs_test | self.check_info.pinned | self.check_info.king) {
            let (steps, captures) = (self.steps[from], self.victims(from).when(self.captors.contains(from)));
            if ((steps | captures) & (self.needs_test[from] | masks.of(at.board.piece(from)).promoting[from]))
                .is_empty()
            {
                let targets = (steps & vacant | captures & prey) & self.check_info.check_mask;
                self.out.made(targets, |to| move_to(&at.board, from, to));
                self.out.actors |= B::of(from).when(targets.any());
                self.movers ^= B::of(from);
            }
        }
    }

    /// Leaves only the legal targets of each mover.
    #[inline(always)]
    fn settle(&mut self) {
        let (at, masks) = (self.at, self.at.masks());
        let (softens, sees_all) = (at.rules.has(Traits::SOFTENS_CHECKS), at.rules.has(Traits::DICTATES));
        for from in self.movers {
            let piece = masks.of(at.board.piece(from));
            let mut targets =
                self.steps[from] & self.vacant | self.victims(from).when(self.captors.contains(from));
            targets &= if sees_all { B::ALL } else { self.wanted(from, piece.promoting[from]) };
            self.steps[from] = targets;
            if targets.is_empty() {
                continue;
            }
            let mut safe = self.check_info.allows::<false>(masks, &at.board, at.occupied(), from);
            if self.check_info.king.contains(from) {
                safe &= !masks.danger::<false>(&at.board, at.occupied(), from, targets);
            }
            let leaving_needs_test = B::ALL.when(self.leaving_needs_test.contains(from));
            let promoting = piece.promoting[from].when(piece.crowns || sees_all);
            self.needs_test[from] |= leaving_needs_test | promoting | (!safe).when(softens);
            self.steps[from] &= safe & !self.needs_test[from];
            for to in targets & self.needs_test[from] {
                let action = move_to(&at.board, from, to);
                let is_legal =
                    self.outcomes(action).iter().any(|piece_type| self.is_legal(action.becoming(piece_type)));
                self.steps[from] |= B::of(to).when(is_legal);
            }
        }
    }

    #[inline(always)]
    fn emit(&mut self) {
        let (board, masks) = (&self.at.position.board, self.at.masks());
        for from in self.movers {
            let zone = masks.of(board.piece(from)).promoting[from];
            let (targets, count) = (self.steps[from] & self.wanted(from, zone), self.out.count);
            let plain =
                (targets & !zone) & if self.out.stage == Stage::Noisy { self.at.theirs() } else { B::ALL };
            self.out.made(plain, |to| move_to(board, from, to));
            for to in targets & zone {
                let (action, is_to_test) = (move_to(board, from, to), self.needs_test[from].contains(to));
                for action in self.outcomes(action).iter().map(|piece_type| action.becoming(piece_type)) {
                    if self.out.wants(action) && (!is_to_test || self.is_legal(action)) {
                        self.out.one(action);
                    }
                }
            }
            self.out.actors |= B::of(from).when(self.out.count > count);
        }
    }
}
