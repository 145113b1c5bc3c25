//! Finished games: in memory, as PGN, and in files that survive interruptions.

mod half_written;
mod journal;
mod merge;
mod pgn;
mod saved;

use std::fmt;

use motley_game::{BySide, Game, Side, result_text};

use crate::Match;
use crate::plan::Fixture;
use crate::verdict::{Offence, Verdict};

pub(crate) use self::journal::Journal;
pub use self::merge::{Merged, merge};
pub(crate) use self::pgn::{BOOK, PgnWriter, remark};

/// A finished game.
pub(crate) struct Record {
    pub(crate) fixture: Fixture,
    /// The name of its opening.
    pub(crate) opening: Option<String>,
    pub(crate) game: Box<dyn Game>,
    /// What the players thought of their turns, each after so many actions.
    pub(crate) remarks: Vec<(usize, String)>,
    pub(crate) verdict: Verdict,
}

/// As much of a game as the standings need.
#[derive(Clone, Debug)]
pub(crate) struct GameResult {
    pub(crate) number: u64,
    /// The players' places among the engines.
    pub(crate) seats: BySide<usize>,
    pub(crate) names: BySide<String>,
    pub(crate) variant: String,
    pub(crate) winner: Option<Side>,
    /// How the loser forfeited, if it did.
    pub(crate) offence: Option<Offence>,
}

/// A finished game in one line.
pub struct Summary {
    pub(crate) result: GameResult,
    verdict: Verdict,
    /// The text of its last position.
    pub position: String,
}

impl Record {
    pub(crate) fn summary(&self, plan: &Match) -> Summary {
        let Fixture { number, seats, .. } = self.fixture;
        let result = GameResult {
            number,
            seats,
            names: BySide::from_fn(|side| plan.name(seats[side])),
            variant: self.game.variant().name().to_owned(),
            winner: self.verdict.winner(),
            offence: self.verdict.offence(),
        };
        Summary { result, verdict: self.verdict.clone(), position: self.game.text() }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Summary {
            result: GameResult { number, names: BySide([white, black]), winner, .. }, verdict, ..
        } = self;
        write!(out, "Finished game {number} ({white} vs {black}): {} {{{verdict}}}", result_text(*winner))
    }
}
