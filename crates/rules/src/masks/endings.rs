//! Endings and draws, as data.

use std::cmp::Ordering;

use motley_board::{Bits, BySide, Piece, PieceType, PieceTypes, Side, Square};
use motley_game::{Ending, Outcome};
use serde::Deserialize;

use super::Masks;
use crate::board::Board;

/// The result for the player whom a rule is about.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    #[default]
    Loss,
    Draw,
    Win,
}

impl Verdict {
    pub fn for_side(self, side: Side, ending: Ending) -> Outcome {
        match self {
            Verdict::Loss => Outcome::win(!side, ending),
            Verdict::Draw => Outcome::draw(ending),
            Verdict::Win => Outcome::win(side, ending),
        }
    }
}

/// What it means to have no legal action without being in check.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "kebab-case")]
pub enum Stalemate {
    #[default]
    Draw,
    Loss,
    Win,
    /// The player who has fewer pieces wins.
    FewerWins,
    /// The player passes, unless the opponent would have no action either.
    Pass,
}

/// Something that can be true of one player's pieces.
#[derive(Clone, Copy, Debug)]
pub enum Test<B> {
    /// It has no piece of these piece types.
    AllGone(PieceTypes),
    /// It has no piece of one of these piece types.
    AnyGone(PieceTypes),
    /// It has at most so many pieces of these piece types.
    AtMost(PieceTypes, u32),
    /// It has only one piece.
    Bare,
    /// It has a piece of these piece types in its region.
    Reached(PieceTypes, BySide<B>),
    /// So many of its pieces of these piece types stand in an unbroken row, which may be diagonal if the flag is set.
    Row(PieceTypes, u32, bool),
}

/// An end of the game that the board shows at once.
#[derive(Clone, Copy, Debug)]
pub struct Condition<B> {
    pub test: Test<B>,
    /// The players whom it is about.
    pub sides: BySide<bool>,
    pub verdict: Verdict,
    /// Whether a last move may level the game: by baring the other king too, or by Black's reaching the goal just after
    /// White.
    pub last_move: bool,
    /// Whether a piece in its region wins only while the opponent cannot capture it. With `last_move` it has to outlast
    /// the opponent's move instead.
    pub if_safe: bool,
    /// How many pieces have to be in the region.
    pub count: u32,
    /// How many pieces the opponent has to have for it to hold.
    pub against: u32,
}

/// How a game can end.
#[derive(Clone, Debug)]
pub struct Endings<B> {
    pub mate: BySide<Verdict>,
    pub stalemate: BySide<Stalemate>,
    /// The first that holds decides.
    pub conditions: Vec<Condition<B>>,
}

/// The results that rest on the history.
#[derive(Clone, Debug)]
pub struct Draws<B> {
    /// So many turns without an irreversible action draw.
    pub quiet_turns: u16,
    /// How often a state has to stand.
    pub repetitions: usize,
    /// For the player whose move has repeated it.
    pub repetition: BySide<Verdict>,
    /// For a player who has given check with each move since it first stood.
    pub perpetual_check: BySide<Verdict>,
    pub chase: Option<Chase<B>>,
    /// The piece types that may not go to one square for a third time by moving to and fro.
    pub shuttlers: PieceTypes,
    pub points: Option<Points>,
}

/// What decides a game that would otherwise be drawn. Each number is doubled, so that half a point can break ties.
#[derive(Clone, Debug)]
pub struct Points {
    pub by_piece_type: [i32; PieceType::LIMIT],
    /// What Black gets besides.
    pub komi: i32,
}

impl<B: Bits> Draws<B> {
    /// The result of a game that ends in a way that draws, unless points decide it.
    pub fn result(&self, boards: &[Board<B>], ending: Ending) -> Outcome {
        let lead = self.points.as_ref().map_or(0, |points| {
            let pieces =
                boards.iter().flat_map(|board| board.occupied().into_iter().map(|it| board.piece(it)));
            pieces.map(|it| points.by_piece_type[it.piece_type().index()] * it.side().forward()).sum::<i32>()
                - points.komi
        });
        Outcome { winner: (lead != 0).then_some(if lead > 0 { Side::White } else { Side::Black }), ending }
    }
}

/// A player loses by repeating a state with moves that each threaten anew to win the same piece, as in xiangqi.
#[derive(Clone, Debug)]
pub struct Chase<B> {
    /// The piece types that may not chase.
    pub chasers: PieceTypes,
    /// For each piece, the squares on which it may not be chased.
    pub victims: Vec<B>,
    /// To take a piece of a higher rank is a threat even if it is protected.
    pub ranks: [usize; PieceType::LIMIT],
}

impl<B: Bits> Endings<B> {
    /// Whether mate loses and stalemate draws, for both sides.
    pub fn are_orthodox(&self) -> bool {
        self.mate.0 == [Verdict::Loss; 2] && self.stalemate.0 == [Stalemate::Draw; 2]
    }

    pub fn has_passes(&self) -> bool {
        self.stalemate.0.contains(&Stalemate::Pass)
    }

    /// Whether a player can win without giving mate, by having no action or by leaving the opponent none.
    pub fn reward_being_stuck(&self) -> bool {
        self.mate.0.contains(&Verdict::Win)
            || self.stalemate.0.iter().any(|rule| !matches!(rule, Stalemate::Draw | Stalemate::Pass))
    }

    /// Whether it can be the player who has no action that wins.
    pub fn reward_having_no_action(&self) -> bool {
        self.mate.0.contains(&Verdict::Win)
            || self.stalemate.0.iter().any(|rule| matches!(rule, Stalemate::Win | Stalemate::FewerWins))
    }

    /// Whether pieces win by standing in a row.
    pub fn reward_rows(&self) -> bool {
        self.conditions.iter().any(|condition| matches!(condition.test, Test::Row(..)))
    }

    /// Whether a player wins by losing pieces.
    pub fn reward_losses(&self) -> bool {
        self.conditions
            .iter()
            .any(|it| it.verdict == Verdict::Win && !matches!(it.test, Test::Reached(..) | Test::Row(..)))
    }

    /// Whether pieces win by getting somewhere.
    pub fn has_race(&self) -> bool {
        self.conditions.iter().any(|condition| matches!(condition.test, Test::Reached(..) | Test::Row(..)))
    }

    /// Whether a piece wins by standing on a square.
    pub fn is_finish(&self, piece: Piece, on: Square) -> bool {
        let wins = self.conditions.iter().filter(|it| it.verdict == Verdict::Win && it.sides[piece.side()]);
        wins.into_iter().any(|it| matches!(it.test, Test::Reached(piece_types, region) if piece_types.contains(piece.piece_type()) && region[piece.side()].contains(on)))
    }

    /// Whether there is a race that any one piece wins by arriving, unless the opponent's next move prevents that.
    pub fn finish_needs_answer(&self) -> bool {
        let is_race = |it: &&Condition<B>| it.verdict == Verdict::Win && matches!(it.test, Test::Reached(..));
        let mut races = self.conditions.iter().filter(is_race).peekable();
        races.peek().is_some() && races.all(|it| it.last_move && it.count == 1 && it.against == 0)
    }

    /// The result for a player who has no action.
    pub fn when_stuck(&self, boards: &[Board<B>], side: Side, in_check: bool) -> Outcome {
        if in_check {
            return self.mate[side].for_side(side, Ending::Checkmate);
        }
        let count = |side: Side| boards.iter().map(|board| board.side(side).count()).sum::<u32>();
        let verdict = match (self.stalemate[side], count(side).cmp(&count(!side))) {
            (Stalemate::Win, _) | (Stalemate::FewerWins, Ordering::Less) => Verdict::Win,
            (Stalemate::Loss, _) | (Stalemate::FewerWins, Ordering::Greater) => Verdict::Loss,
            _ => Verdict::Draw,
        };
        verdict.for_side(side, Ending::Stalemate)
    }
}

#[inline(never)]
fn has_row<B: Bits>(pieces: B, length: u32, diagonal: bool) -> bool {
    // No row goes on past the edge of the bitboard, from where a shift would come round.
    let below_top = B::below(Square::new((B::FILES * (B::RANKS - 1)) as usize));
    let directions = [
        (1, !B::LAST_FILE),
        (B::FILES, below_top),
        (B::FILES + 1, below_top & !B::LAST_FILE),
        (B::FILES - 1, below_top & !B::FIRST_FILE),
    ];
    let mut directions = directions.into_iter().take(if diagonal { 4 } else { 2 });
    directions.any(|(delta, inside)| {
        (1..length).fold(pieces, |ends, _| (ends & inside).shift(delta) & pieces).any()
    })
}

impl<B: Bits> Test<B> {
    #[inline(always)]
    fn holds(&self, board: &Board<B>, side: Side) -> bool {
        let own = board.side(side);
        match *self {
            Test::AllGone(piece_types) => (board.piece_types(piece_types) & own).is_empty(),
            Test::AnyGone(piece_types) => {
                piece_types.iter().any(|piece_type| (board.piece_type(piece_type) & own).is_empty())
            }
            Test::AtMost(piece_types, most) => (board.piece_types(piece_types) & own).count() <= most,
            Test::Bare => !own.several(),
            Test::Row(piece_types, length, diagonal) => {
                has_row(board.piece_types(piece_types) & own, length, diagonal)
            }
            Test::Reached(piece_types, region) => (board.piece_types(piece_types) & own & region[side]).any(),
        }
    }
}

impl<B: Bits> Masks<B> {
    /// Whether the game can end otherwise than by a player having no action.
    #[inline(always)]
    pub fn has_goal(&self) -> bool {
        !self.endings.conditions.is_empty()
    }

    /// The result, if a condition holds while `next` is the next to move.
    #[inline(always)]
    pub fn goal(&self, board: &Board<B>, next: Side) -> Option<Outcome> {
        for condition in &self.endings.conditions {
            for side in [!next, next] {
                if condition.sides[side]
                    && condition.test.holds(board, side)
                    && let Some(outcome) = self.judge(condition, board, side, next)
                {
                    return Some(outcome);
                }
            }
        }
        None
    }

    /// The result of a condition that holds for `side`, unless a last move is still to come.
    #[cold]
    fn judge(&self, condition: &Condition<B>, board: &Board<B>, side: Side, next: Side) -> Option<Outcome> {
        let ending = match (condition.test, condition.verdict) {
            (Test::Bare, _) => Ending::BareKing,
            (Test::AllGone(_) | Test::AnyGone(_) | Test::AtMost(..), Verdict::Loss) => Ending::Capture,
            _ => Ending::Goal,
        };
        let outcome = condition.verdict.for_side(side, ending);
        match condition.test {
            _ if board.side(!side).count() < condition.against => None,
            Test::Reached(piece_types, region)
                if (board.piece_types(piece_types) & board.side(side) & region[side]).count()
                    < condition.count =>
            {
                None
            }
            Test::Reached(..) if condition.if_safe && condition.last_move => {
                (side == next).then_some(outcome)
            }
            Test::Reached(piece_types, region) if condition.if_safe => {
                let has_safe_piece = |side: Side| {
                    let arrived = board.piece_types(piece_types) & board.side(side) & region[side];
                    // One capture can take only one of them.
                    let is_safe =
                        |square: Square| self.attackers(board, square, !side, board.occupied()).is_empty();
                    arrived.count() > condition.count
                        || arrived.count() == condition.count && arrived.into_iter().all(is_safe)
                };
                has_safe_piece(side)
                    .then(|| if has_safe_piece(!side) { Outcome::draw(ending) } else { outcome })
            }
            _ if !condition.last_move => Some(outcome),
            Test::Reached(..) if condition.test.holds(board, !side) => Some(Outcome::draw(ending)),
            Test::Reached(piece_types, region) if side == Side::White && next == Side::Black => {
                (!self.can_reach(board, piece_types, next, region[next])).then_some(outcome)
            }
            // A bare king that is to move may yet take the opponent's last piece. Two bare kings are dead material.
            Test::Bare => (board.side(!side).count() >= 2 + u32::from(side == next)).then_some(outcome),
            _ => Some(outcome),
        }
    }

    /// Whether a piece of some piece types has a move into a region, which for a king must be a safe one.
    fn can_reach(&self, board: &Board<B>, piece_types: PieceTypes, side: Side, region: B) -> bool {
        let (occupied, guarded) = (board.occupied(), self.guarded(board, side));
        (board.piece_types(piece_types) & board.side(side)).into_iter().any(|from| {
            let piece = board.piece(from);
            let (steps, attacks) = self.of(piece).pattern.targets::<false>(self.lines, from, occupied);
            let is_safe = |to: Square| {
                !guarded.contains(from) || self.is_safe::<false>(board, piece, to, occupied ^ B::of(from))
            };
            ((steps & !occupied | attacks & board.side(!side)) & region).into_iter().any(is_safe)
        })
    }
}
