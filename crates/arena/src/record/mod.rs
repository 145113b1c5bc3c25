//! Finished games: in memory, as PGN, and in a file that survives interruptions.

mod journal;
mod pgn;

use std::fmt;
use std::time::Duration;

use motley_rules::{Action, Side};

pub(crate) use self::journal::Journal;
pub(crate) use self::pgn::PgnWriter;
use crate::plan::Fixture;
use crate::player::Opinion;
use crate::verdict::{Offence, Verdict, result_text};
use crate::{Match, Opening};

/// One player's turn, with its rolls.
pub(crate) struct Turn {
    pub(crate) side: Side,
    pub(crate) actions: Vec<Action>,
    /// What the player thought of its last action.
    pub(crate) opinion: Option<Opinion>,
    /// How long the player thought, if it was asked at all.
    pub(crate) time: Option<Duration>,
}

impl Turn {
    pub(crate) fn new(side: Side) -> Turn {
        Turn { side, actions: Vec::new(), opinion: None, time: None }
    }
}

/// A finished game.
pub(crate) struct Record {
    pub(crate) fixture: Fixture,
    pub(crate) opening: Opening,
    pub(crate) turns: Vec<Turn>,
    pub(crate) verdict: Verdict,
}

/// As much of a game as the standings need.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GameResult {
    pub(crate) fixture: Fixture,
    pub(crate) winner: Option<Side>,
    /// How the loser forfeited, if it did.
    pub(crate) offence: Option<Offence>,
}

impl Record {
    pub(crate) fn result(&self) -> GameResult {
        GameResult { fixture: self.fixture, winner: self.verdict.winner(), offence: self.verdict.offence() }
    }

    pub(crate) fn summary(&self, plan: &Match) -> Summary {
        let names = plan.names();
        let players = Side::BOTH.map(|side| names[self.fixture.engine(side)].clone());
        Summary { number: self.fixture.number(), players, verdict: self.verdict.clone() }
    }
}

/// A finished game in one line.
pub struct Summary {
    number: u64,
    players: [String; 2],
    verdict: Verdict,
}

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Summary { number, players: [white, black], verdict } = self;
        write!(
            out,
            "Finished game {number} ({white} vs {black}): {} {{{verdict}}}",
            result_text(verdict.winner())
        )
    }
}
