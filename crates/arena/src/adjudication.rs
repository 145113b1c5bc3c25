//! Ends games early, by the engines' scores or by length.

use motley_game::{BySide, Side};
use motley_search::Score;

use crate::verdict::Verdict;
use crate::{ArenaError, Settings};

const MAX_MOVES: u32 = 1_000_000;
const MAX_SCORE: i32 = 1_000_000;

/// A game is drawn when both engines have scored it near zero for some moves running.
#[derive(Clone, Copy, Debug)]
pub struct DrawRule {
    /// How many moves must have been played, those of a book included.
    after: u32,
    moves: u32,
    score: i32,
}

impl DrawRule {
    /// Reads `movenumber=`, `movecount=` and `score=`.
    pub fn read(mut settings: Settings) -> Result<DrawRule, ArenaError> {
        let rule = DrawRule {
            after: settings.number("movenumber", 0..=MAX_MOVES)?.unwrap_or(0),
            moves: settings.number("movecount", 1..=MAX_MOVES)?.unwrap_or(1),
            score: settings.number("score", 0..=MAX_SCORE)?.unwrap_or(0),
        };
        settings.finish().map(|()| rule)
    }
}

/// An engine loses when it has scored its own game as lost for some moves running.
#[derive(Clone, Copy, Debug)]
pub struct ResignRule {
    moves: u32,
    score: i32,
    /// Whether its opponent has to agree.
    two_sided: bool,
}

impl ResignRule {
    /// Reads `movecount=`, `score=` and `twosided=`.
    pub fn read(mut settings: Settings) -> Result<ResignRule, ArenaError> {
        let rule = ResignRule {
            moves: settings.number("movecount", 1..=MAX_MOVES)?.unwrap_or(1),
            score: settings.number("score", 0..=MAX_SCORE)?.unwrap_or(0),
            two_sided: settings.switch("twosided")?,
        };
        settings.finish().map(|()| rule)
    }
}

/// The rules by which a match ends games early. A move is one turn by each player.
#[derive(Clone, Copy, Debug, Default)]
pub struct Adjudication {
    /// When a game is drawn by its scores.
    pub draw: Option<DrawRule>,
    /// When a game is lost by its scores.
    pub resign: Option<ResignRule>,
    /// After how many moves since the opening a game is drawn.
    pub max_moves: Option<u32>,
}

impl Adjudication {
    /// The rules as text, for telling one match from another.
    pub(crate) fn identity(&self) -> String {
        let rules = [
            self.draw.map(|rule| format!("draw {} {} {}", rule.after, rule.moves, rule.score)),
            self.resign.map(|rule| format!("resign {} {} {}", rule.moves, rule.score, rule.two_sided)),
            self.max_moves.map(|moves| format!("maxmoves {moves}")),
        ];
        rules.into_iter().flatten().collect::<Vec<_>>().join("\n")
    }
}

/// For how many turns running a player's score has been of each sort.
#[derive(Clone, Copy, Default)]
struct Streaks {
    level: u32,
    losing: u32,
    winning: u32,
}

/// Applies the rules to one game.
pub(crate) struct Adjudicator {
    rules: Adjudication,
    streaks: BySide<Streaks>,
    /// The turns that came from a book, and those that the engines have played.
    book_turns: u32,
    turns: u32,
}

impl Adjudicator {
    pub(crate) fn new(rules: Adjudication) -> Adjudicator {
        Adjudicator { rules, streaks: BySide::from_fn(|_| Streaks::default()), book_turns: 0, turns: 0 }
    }

    pub(crate) fn note_book_turn(&mut self) {
        self.book_turns += 1;
    }

    /// Notes a finished turn with its player's last score. A turn without one breaks every streak.
    ///
    /// An irreversible turn, such as a capture or a pawn's move, is the first of a new streak of level scores.
    pub(crate) fn note_turn(&mut self, side: Side, score: Option<Score>, is_irreversible: bool) {
        if is_irreversible {
            self.streaks.0.iter_mut().for_each(|streaks| streaks.level = 0);
        }
        let score = score.map(|score| match score {
            Score::Centipawns(centipawns) => centipawns,
            Score::Mate(turns) if turns > 0 => i32::MAX,
            Score::Mate(_) => i32::MIN,
        });
        let (draw, resign) = (score.zip(self.rules.draw), score.zip(self.rules.resign));
        let extend = |streak: u32, holds: bool| if holds { streak + 1 } else { 0 };
        let Streaks { level, losing, winning } = self.streaks[side];
        self.streaks[side] = Streaks {
            level: extend(level, draw.is_some_and(|(score, rule)| score.saturating_abs() <= rule.score)),
            losing: extend(losing, resign.is_some_and(|(score, rule)| score <= -rule.score)),
            winning: extend(winning, resign.is_some_and(|(score, rule)| score >= rule.score)),
        };
        self.turns += 1;
    }

    pub(crate) fn verdict(&self) -> Option<Verdict> {
        let moves = self.turns / 2;
        let has_lost = |side: Side, rule: ResignRule| {
            self.streaks[side].losing >= rule.moves
                && (!rule.two_sided || self.streaks[!side].winning >= rule.moves)
        };
        let is_level = |rule: DrawRule| {
            (self.book_turns + self.turns) / 2 >= rule.after
                && Side::BOTH.iter().all(|&side| self.streaks[side].level >= rule.moves)
        };
        let loser =
            self.rules.resign.and_then(|rule| Side::BOTH.into_iter().find(|&side| has_lost(side, rule)));
        let (winner, ground) = match loser {
            Some(loser) => (Some(!loser), "decisive score"),
            None if self.rules.draw.is_some_and(is_level) => (None, "level scores"),
            None if self.rules.max_moves.is_some_and(|most| moves >= most) => (None, "move limit"),
            None => return None,
        };
        Some(Verdict::Adjudication { winner, ground })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The turn, counted from 1, after which the game ends, and its winner. White has the first score.
    fn end(rules: Adjudication, scores: &[i32]) -> Option<(usize, Option<Side>)> {
        let mut adjudicator = Adjudicator::new(rules);
        scores.iter().enumerate().find_map(|(turn, &score)| {
            adjudicator.note_turn(Side::BOTH[turn % 2], Some(Score::Centipawns(score)), false);
            adjudicator.verdict().map(|verdict| (turn + 1, verdict.winner()))
        })
    }

    #[test]
    fn a_loss_needs_an_unbroken_streak_and_may_need_agreement() {
        let rules = |two_sided| Adjudication {
            resign: Some(ResignRule { moves: 2, score: 500, two_sided }),
            ..Adjudication::default()
        };
        let scores = [0, -600, 0, -499, 0, -500, 700, -900, 700];
        assert_eq!(end(rules(false), &scores), Some((8, Some(Side::White))));
        assert_eq!(end(rules(true), &scores), Some((9, Some(Side::White))));
    }

    /// Cute Chess draws this game after eleven plies.
    #[test]
    fn a_capture_or_a_pawn_move_restarts_the_streak_for_a_draw() {
        let rule = DrawRule { after: 1, moves: 3, score: 500 };
        let mut adjudicator = Adjudicator::new(Adjudication { draw: Some(rule), ..Default::default() });
        let ends = |ply: &usize| {
            adjudicator.note_turn(
                Side::BOTH[1 - ply % 2],
                Some(Score::Centipawns(0)),
                [1, 2, 6].contains(ply),
            );
            adjudicator.verdict().is_some()
        };
        assert_eq!((1..20).find(ends), Some(11));
    }

    #[test]
    fn a_draw_needs_both_engines_and_enough_moves() {
        let rules =
            Adjudication { draw: Some(DrawRule { after: 3, moves: 2, score: 10 }), ..Default::default() };
        assert_eq!(end(rules, &[0; 8]), Some((6, None)));
        assert_eq!(end(rules, &[0, 11, 0, -11, 0, 11, 0, 0]), None);
    }
}
