//! Rule masks: a game's fixed powers, compiled to bitboards by unit and square.

use motley_board::{Bits, BySide, Grid, Kind, KindSet, Lines, Pattern, Side, Square, Unit};

use crate::board::{Board, Passer};
use crate::dead::DeadMaterial;
use crate::{Action, Ending, Form, Outcome, Route};

/// The kind that is moved as a set, if it is an orthodox pawn.
pub(crate) const PAWN: Kind = Kind::new(0);

/// What a unit can be after arriving on a square. Its own kind is listed if it may stay as it is.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Promotion {
    pub(crate) by_step: KindSet,
    pub(crate) by_capture: KindSet,
}

/// The rules of one kind for one side.
pub(crate) struct UnitMasks<B: Bits> {
    pub(crate) pattern: Pattern<B>,
    /// The squares on which `promotions` applies.
    pub(crate) promotion_zone: B,
    pub(crate) promotions: B::Map<Promotion>,
    /// Whether it promotes only to kinds that are off the board.
    pub(crate) promotes_to_lost: bool,
    /// Whether it takes and is taken en passant.
    pub(crate) en_passant: bool,
    /// From each square, the steps after which it can be taken en passant.
    pub(crate) double_steps: B::Map<B>,
    /// From each square, the steps that reset the fifty-move count.
    pub(crate) irreversible: B::Map<B>,
    /// The squares on which it can never stand.
    pub(crate) forbidden: B,
    /// How many the army starts with.
    pub(crate) at_start: u32,
}

/// Where the orthodox pawns of one side need more than a shift.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PawnMasks<B> {
    pub(crate) double_step_from: B,
    pub(crate) promote_from: B,
}

/// Where king and rook start in the usual array, and where they end up, when they castle on one wing.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Wing {
    pub(crate) king: Square,
    pub(crate) rook: Square,
    pub(crate) king_to: Square,
    pub(crate) rook_to: Square,
}

/// The rules of castling.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Castling {
    /// The kinds with which a king castles: none if there is no castling.
    pub(crate) rooks: KindSet,
    /// Toward the a-file, and away from it.
    pub(crate) wings: BySide<[Wing; 2]>,
    /// Whether king and rook may start on other squares of the first rank, as in Chess960.
    pub(crate) shuffled: bool,
    /// Whether it is always spelled as the king taking its rook.
    pub(crate) king_to_rook: bool,
}

impl Castling {
    /// The squares that a king on `from` could cross or reach in castling.
    pub(crate) fn king_paths<B: Bits>(&self, grid: Grid, side: Side, from: Square) -> B {
        let can_start =
            |wing: &&Wing| from == wing.king || self.shuffled && grid.rank(from) == grid.rank(wing.king);
        let path = |wing: &Wing| B::Lines::shared().between(from, wing.king_to) | B::of(wing.king_to);
        self.wings[side].iter().filter(can_start).map(path).fold(B::EMPTY, |all, path| all | path)
    }
}

/// For each square, and each kind of one side, a set of squares.
pub(crate) type Reversed<B> = Box<<B as Bits>::Map<[B; Kind::LIMIT]>>;

/// Everything about a game that one generator can read from tables.
pub(crate) struct Masks<B: Bits> {
    pub(crate) grid: Grid,
    pub(crate) lines: &'static B::Lines,
    pub(crate) units: Box<[UnitMasks<B>; Unit::LIMIT]>,
    /// Present if the kind [`PAWN`] moves as in orthodox chess.
    pub(crate) pawns: Option<BySide<PawnMasks<B>>>,
    /// The kinds other than kings and orthodox pawns.
    pub(crate) pieces: BySide<KindSet>,
    pub(crate) royal: BySide<Option<Kind>>,
    /// Whether a king may not be left attacked.
    pub(crate) check: bool,
    /// A player loses with the last unit of these kinds.
    pub(crate) vital: KindSet,
    pub(crate) castling: Castling,
    pub(crate) dead: DeadMaterial,
    /// The squares from which a kind sees a square in some position. Powers need not be symmetric.
    pub(crate) aiming: BySide<Reversed<B>>,
    /// The same for any square to which the enemy king could move, or across which it could castle.
    pub(crate) besieging: BySide<Reversed<B>>,
}

impl<B: Bits> Masks<B> {
    #[inline(always)]
    pub(crate) fn of(&self, unit: Unit) -> &UnitMasks<B> {
        &self.units[unit.index()]
    }

    #[inline(always)]
    pub(crate) fn kings(&self, board: &Board<B>, side: Side) -> B {
        self.royal[side].map_or(B::EMPTY, |kind| board.kind(kind) & board.side(side))
    }

    /// The wing on which a king castles with a rook.
    #[inline(always)]
    pub(crate) fn wing(&self, side: Side, king: Square, rook: Square) -> Wing {
        self.castling.wings[side][usize::from(B::below(rook).contains(king))]
    }

    /// The units of `side` that would see `square` if the squares between were suitably filled.
    #[inline(always)]
    pub(crate) fn aiming_at(&self, board: &Board<B>, square: Square, side: Side) -> B {
        board.standing_on(&self.aiming[side][square]) & board.side(side)
    }

    /// The units of `side` that see `square`, if only the squares in `occupied` were filled.
    #[inline(always)]
    pub(crate) fn attackers<const PLAIN: bool>(
        &self,
        board: &Board<B>,
        square: Square,
        side: Side,
        occupied: B,
    ) -> B {
        let mut attackers = B::EMPTY;
        for from in self.aiming_at(board, square, side) & occupied {
            let pattern = &self.of(board.unit(from)).pattern;
            attackers |= B::of(from).when(pattern.attacks::<PLAIN>(from, square, occupied));
        }
        attackers
    }

    /// Whether the rule of check applies, and a king of `side` is attacked.
    pub(crate) fn is_in_check(&self, board: &Board<B>, side: Side) -> bool {
        let attacked = |king: Square| self.attackers::<false>(board, king, !side, board.occupied()).any();
        self.check && self.kings(board, side).into_iter().any(attacked)
    }

    /// Calls `found` with each action that a move stands for: itself, its promotions, or none if it has nothing
    /// to promote to.
    #[inline(always)]
    pub(crate) fn each_promotion(
        &self,
        board: &Board<B>,
        side: Side,
        action: Action,
        mut found: impl FnMut(Action),
    ) {
        let unit = self.of(action.mover().of(side));
        if !unit.promotion_zone.contains(action.target()) {
            return found(action);
        }
        let promotion = unit.promotions[action.target()];
        for kind in if action.victim().is_some() { promotion.by_capture } else { promotion.by_step }.iter() {
            let is_lost = || (board.kind(kind) & board.side(side)).count() < self.of(kind.of(side)).at_start;
            if !unit.promotes_to_lost || kind == action.mover() || is_lost() {
                found(action.becoming(kind));
            }
        }
    }

    /// The chance to take en passant that a move by `side` gives, whether or not anyone can use it.
    #[inline(always)]
    pub(crate) fn passer(&self, board: &Board<B>, side: Side, action: Action) -> Option<Passer> {
        let (origin, target) = (action.origin(), action.target());
        let is_double = self.of(action.mover().of(side)).double_steps[origin].contains(target);
        if !is_double || action.form() != Form::Step || action.promotion().is_some() {
            return None;
        }
        let passed = self.lines.between(origin, target);
        (passed & board.occupied())
            .is_empty()
            .then(|| Passer { passed: passed.first(), stands: B::of(target).first() })
    }

    #[inline(always)]
    pub(crate) fn is_irreversible(&self, side: Side, action: Action) -> bool {
        let steps = self.of(action.mover().of(side)).irreversible[action.origin()];
        action.is_forcing() | action.is(Form::Step) & steps.contains(action.target())
    }

    /// The result, if a player has lost the last of their vital units.
    #[inline(always)]
    pub(crate) fn goal(&self, board: &Board<B>) -> Option<Outcome> {
        if self.vital.is_empty() {
            return None;
        }
        let vital = board.kinds(self.vital);
        let loser = Side::BOTH.into_iter().find(|&side| (vital & board.side(side)).is_empty());
        loser.map(|loser| Outcome::win(!loser, Ending::Capture))
    }

    /// The ways in which a unit on `from` can move.
    pub(crate) fn routes(&self, unit: Unit, from: Square) -> Vec<Route> {
        let pattern = &self.of(unit).pattern;
        let (steps, sees) = pattern.range(from);
        let mut routes = Vec::new();
        let mut add = |target: Square, captures: bool, barrier: motley_board::Barrier<B>| {
            routes.push(Route {
                target,
                captures,
                crossings: barrier.path.count(),
                screens: barrier.screens,
            });
        };
        for target in steps {
            pattern.step_barriers(from, target).into_iter().for_each(|barrier| add(target, false, barrier));
        }
        for target in sees {
            pattern.each_attack::<false>(from, target, |barrier| add(target, true, barrier));
        }
        routes
    }
}
