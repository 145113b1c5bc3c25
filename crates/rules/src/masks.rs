//! Rule masks: a game's fixed powers, compiled to bitboards by unit and square.

use std::ops::RangeInclusive;

use motley_board::{Bits, BySide, Grid, Kind, KindSet, Lines, Pattern, Side, Square, Unit};

use serde::Deserialize;

use crate::board::{Board, Passer};
use crate::dead::DeadMaterial;

use crate::{Action, Ending, Form, KindInfo, Outcome, Route};

/// The kind that is moved as a set, if it is an orthodox pawn.
pub(crate) const PAWN: Kind = Kind::new(0);

/// What orthodox pawns see. On a small board that includes squares beyond its edge.
#[inline(always)]
pub(crate) fn pawn_sight<B: Bits>(pawns: B, side: Side) -> B {
    let up = side.forward() * B::FILES;
    (pawns & !B::FIRST_FILE).shift(up - 1) | (pawns & !B::LAST_FILE).shift(up + 1)
}

/// What a unit can be after arriving on a square. Its own kind is listed if it may stay as it is.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Promotion {
    pub(crate) by_step: KindSet,
    pub(crate) by_capture: KindSet,
    /// Whether staying as it is counts as a promotion, by a step and by a capture. Then it has its letter.
    pub(crate) names_itself: [bool; 2],
}

/// The rules of one kind for one side.
pub(crate) struct UnitMasks<B: Bits> {
    pub(crate) pattern: Pattern<B>,
    /// The squares on which `promotions` applies.
    pub(crate) promotion_zone: B,
    pub(crate) promotions: B::Map<Promotion>,
    /// Whether it promotes only to kinds that are off the board.
    pub(crate) promotes_to_lost: bool,
    /// Whether it can promote to a king.
    pub(crate) crowns: bool,
    /// For each kind, the squares on which it may capture an enemy of that kind.
    pub(crate) prey: [B; Kind::LIMIT],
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

/// What it means to have no legal action without being in check.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Stalemate {
    #[default]
    Draw,
    Loss,
    /// The player passes, unless the opponent would have no action either.
    Pass,
}

/// For each square, and each kind of one side, a set of squares.
pub(crate) type Reversed<B> = Box<<B as Bits>::Map<[B; Kind::LIMIT]>>;

/// Everything about a game that one generator can read from tables.
pub(crate) struct Masks<B: Bits> {
    pub(crate) grid: Grid,
    /// All the squares of the board.
    pub(crate) squares: B,
    pub(crate) lines: &'static B::Lines,
    pub(crate) kinds: Vec<KindInfo>,
    pub(crate) units: Box<[UnitMasks<B>; Unit::LIMIT]>,
    /// Present if the kind [`PAWN`] moves as in orthodox chess.
    pub(crate) pawns: Option<BySide<PawnMasks<B>>>,
    /// The kinds other than kings and [`PAWN`], by the [`motley_board::Rays`] that serve both sides' units.
    pub(crate) pieces: [KindSet; 4],
    /// The kinds that each side's king can have.
    pub(crate) royals: BySide<KindSet>,
    /// The one that it starts with.
    pub(crate) royal: BySide<Option<Kind>>,
    /// How many kings a side can have on the board.
    pub(crate) king_counts: BySide<RangeInclusive<u32>>,
    /// Whether a side's only king may not be left attacked.
    pub(crate) check: bool,
    /// A player loses with the last unit of these kinds.
    pub(crate) vital: KindSet,
    /// A player wins by having a unit of these kinds on their own `finish`.
    pub(crate) racers: KindSet,
    pub(crate) finish: BySide<B>,
    pub(crate) stalemate: Stalemate,
    pub(crate) castling: Castling,
    pub(crate) dead: DeadMaterial,
    /// Whether every unit only leaps and slides.
    pub(crate) is_straight: bool,
    /// Whether some unit may not capture some enemy that it sees.
    pub(crate) has_limits: bool,
    /// Whether a position can come back after a capture or a pawn's advance.
    pub(crate) recycles: bool,
    /// The squares from which a kind sees a square in some position. Powers need not be symmetric.
    pub(crate) aiming: BySide<Reversed<B>>,
    /// The kinds that may capture a king.
    pub(crate) checking_kinds: BySide<KindSet>,
    /// Like `aiming`, for those kinds alone.
    pub(crate) checking: BySide<Reversed<B>>,
    /// The squares to which a king can move by its printed powers, or across which it could castle.
    pub(crate) king_range: BySide<B::Map<B>>,
    /// Like `checking`, for any square in the enemy king's range.
    pub(crate) besieging: BySide<Reversed<B>>,
}

impl<B: Bits> Masks<B> {
    #[inline(always)]
    pub(crate) fn of(&self, unit: Unit) -> &UnitMasks<B> {
        &self.units[unit.index()]
    }

    pub(crate) fn is_royal(&self, kind: Kind) -> bool {
        self.kinds[kind.index()].royal
    }

    #[inline(always)]
    pub(crate) fn kings(&self, board: &Board<B>, side: Side) -> B {
        board.kinds(self.royals[side]) & board.side(side)
    }

    /// The king to which the rule of check applies, if a side has one.
    #[inline(always)]
    pub(crate) fn guarded(&self, board: &Board<B>, side: Side) -> B {
        let kings = self.kings(board, side);
        kings.when(self.check && !kings.several())
    }

    /// The squares on which a unit may capture what stands there, if that is an enemy.
    #[inline(always)]
    pub(crate) fn prey(&self, board: &Board<B>, captor: Unit) -> B {
        if self.has_limits { board.standing_on(&self.of(captor).prey) } else { B::ALL }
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
    pub(crate) fn attackers(&self, board: &Board<B>, square: Square, side: Side, occupied: B) -> B {
        self.seeing::<false>(board, self.aiming_at(board, square, side), square, occupied)
    }

    /// Those of them that could capture a king there.
    #[inline(always)]
    pub(crate) fn checkers<const PLAIN: bool>(
        &self,
        board: &Board<B>,
        square: Square,
        side: Side,
        occupied: B,
    ) -> B {
        self.seeing::<PLAIN>(
            board,
            board.standing_on(&self.checking[side][square]) & board.side(side),
            square,
            occupied,
        )
    }

    #[inline(always)]
    fn seeing<const PLAIN: bool>(&self, board: &Board<B>, aiming: B, square: Square, occupied: B) -> B {
        let mut seeing = B::EMPTY;
        for from in aiming & occupied {
            seeing |=
                B::of(from).when(self.of(board.unit(from)).pattern.attacks::<PLAIN>(from, square, occupied));
        }
        seeing
    }

    /// The squares on which a king would be attacked, among its `targets` and those that it could castle across.
    #[inline(always)]
    pub(crate) fn danger<const PLAIN: bool>(
        &self,
        board: &Board<B>,
        occupied: B,
        king: Square,
        targets: B,
    ) -> B {
        // The king does not shield the squares behind it.
        let (enemy, occupied) = (!board.unit(king).side(), occupied ^ B::of(king));
        let besiegers = if PLAIN || (targets & !self.king_range[!enemy][king]).is_empty() {
            board.standing_on(&self.besieging[enemy][king])
        } else {
            board.kinds(self.checking_kinds[enemy])
        };
        let (mut besiegers, mut danger) = (besiegers & board.side(enemy), B::EMPTY);
        if PLAIN {
            danger = pawn_sight(besiegers & board.kind(PAWN), enemy);
            besiegers &= !board.kind(PAWN);
        }
        for from in besiegers {
            danger |= self.of(board.unit(from)).pattern.targets::<PLAIN>(self.lines, from, occupied).1;
        }
        danger
    }

    /// Whether a side is in check by printed powers.
    pub(crate) fn is_in_check(&self, board: &Board<B>, side: Side) -> bool {
        let attacked = |king: Square| self.checkers::<false>(board, king, !side, board.occupied()).any();
        self.guarded(board, side).into_iter().any(attacked)
    }

    /// What the mover can be after a move: itself, its promotions, or nothing if it has nothing to promote to.
    #[inline(always)]
    pub(crate) fn outcomes(&self, board: &Board<B>, side: Side, action: Action) -> KindSet {
        let unit = self.of(action.mover().of(side));
        if !unit.promotion_zone.contains(action.target()) {
            return action.mover().into();
        }
        let promotion = unit.promotions[action.target()];
        let captures = action.victim().is_some() || action.is(Form::Enter);
        let kinds = if captures { promotion.by_capture } else { promotion.by_step };
        let is_lost = |kind: Kind| board.like(kind.of(side)).count() < self.of(kind.of(side)).at_start;
        if unit.promotes_to_lost {
            kinds.iter().filter(|&kind| kind == action.mover() || is_lost(kind)).collect()
        } else {
            kinds
        }
    }

    /// The other kinds that a unit can become on arriving at a square.
    pub(crate) fn promotions(&self, unit: Unit, on: Square) -> KindSet {
        let promotion = self.of(unit).promotions[on];
        (promotion.by_step | promotion.by_capture) & !KindSet::from(unit.kind())
    }

    pub(crate) fn may_have_several_kings(&self) -> bool {
        self.king_counts.0.iter().any(|counts| *counts.end() > 1) || self.units.iter().any(|unit| unit.crowns)
    }

    /// Whether nothing promotes but pawns, which have to, and none to a king.
    pub(crate) fn promotes_only_pawns(&self) -> bool {
        self.units.iter().all(|unit| (unit.promotion_zone & !unit.forbidden).is_empty() && !unit.crowns)
    }

    /// The chance to take en passant that a move by `side` gives, whether or not anyone can use it.
    #[inline(always)]
    pub(crate) fn passer(&self, occupied: B, side: Side, action: Action) -> Option<Passer> {
        let (origin, target) = (action.origin(), action.target());
        let is_double = self.of(action.mover().of(side)).double_steps[origin].contains(target);
        if !is_double || !action.is(Form::Step) || action.promotion().is_some() {
            return None;
        }
        let passed = self.lines.between(origin, target);
        (passed & occupied)
            .is_empty()
            .then(|| Passer { passed: passed.first(), stands: B::of(target).first() })
    }

    #[inline(always)]
    pub(crate) fn is_irreversible(&self, side: Side, action: Action) -> bool {
        let steps = self.of(action.mover().of(side)).irreversible[action.origin()];
        action.is_forcing() | action.is(Form::Step) & steps.contains(action.target())
    }

    /// Whether the game can be won otherwise than by leaving the opponent without an action.
    #[inline(always)]
    pub(crate) fn has_goal(&self) -> bool {
        !(self.vital | self.racers).is_empty()
    }

    /// The result, if a player has reached the finish, or has lost the last of their vital units.
    #[inline(always)]
    pub(crate) fn goal(&self, board: &Board<B>) -> Option<Outcome> {
        if !self.has_goal() {
            return None;
        }
        let (vital, racers) = (board.kinds(self.vital), board.kinds(self.racers));
        Side::BOTH.into_iter().find_map(|side| {
            if (racers & board.side(side) & self.finish[side]).any() {
                return Some(Outcome::win(side, Ending::Goal));
            }
            (!self.vital.is_empty() && (vital & board.side(!side)).is_empty())
                .then_some(Outcome::win(side, Ending::Capture))
        })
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
