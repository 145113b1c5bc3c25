//! How a game of a match ended.

use std::fmt;

use motley_game::{Outcome, Side};

/// A way for an engine to forfeit a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Offence {
    Crash,
    Stall,
    IllegalMove,
    FalseClaim,
    Time,
}

impl Offence {
    const ALL: [Offence; 5] =
        [Offence::Crash, Offence::Stall, Offence::IllegalMove, Offence::FalseClaim, Offence::Time];

    /// The value of PGN's `Termination` tag, which is also its name in the standings.
    pub(crate) fn termination(self) -> &'static str {
        match self {
            Offence::Crash => "crashed",
            Offence::Stall => "stalled",
            Offence::IllegalMove => "illegal move",
            Offence::FalseClaim => "false claim",
            Offence::Time => "time forfeit",
        }
    }

    /// What to look into when an engine forfeits like this again and again.
    pub(crate) fn likely_cause(self) -> &'static str {
        match self {
            Offence::Crash => "it may not cope with the game or its options; stderr=FILE keeps its messages",
            Offence::Stall => {
                "it may need a longer stall=, or be waiting for something; --debug shows the dialogue"
            }
            Offence::IllegalMove | Offence::FalseClaim => {
                "it may play by other rules, or use other letters; --debug shows the dialogue"
            }
            Offence::Time => "it may need timemargin=, a longer time, or less --concurrency",
        }
    }

    pub(crate) fn from_termination(text: &str) -> Option<Offence> {
        Offence::ALL.into_iter().find(|offence| offence.termination() == text)
    }
}

/// The end of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// By the game's own rules. The referee claims every draw that can be claimed.
    Rules(Outcome),
    Resignation {
        loser: Side,
    },
    Adjudication {
        winner: Option<Side>,
        ground: &'static str,
    },
    /// A player has overstepped the time limit, but the opponent could not have won.
    TimeoutDraw {
        late: Side,
    },
    /// `detail` says what the engine did, as the rest of a sentence.
    Forfeit {
        loser: Side,
        offence: Offence,
        detail: String,
    },
}

impl Verdict {
    pub(crate) fn winner(&self) -> Option<Side> {
        match *self {
            Verdict::Rules(Outcome { winner, .. }) | Verdict::Adjudication { winner, .. } => winner,
            Verdict::Resignation { loser } | Verdict::Forfeit { loser, .. } => Some(!loser),
            Verdict::TimeoutDraw { .. } => None,
        }
    }

    pub(crate) fn offence(&self) -> Option<Offence> {
        if let Verdict::Forfeit { offence, .. } = *self { Some(offence) } else { None }
    }

    /// The value of PGN's `Termination` tag.
    pub(crate) fn termination(&self) -> &'static str {
        match self {
            Verdict::Rules(_) | Verdict::Resignation { .. } => "normal",
            Verdict::Adjudication { .. } => "adjudication",
            Verdict::TimeoutDraw { .. } => Offence::Time.termination(),
            Verdict::Forfeit { offence, .. } => offence.termination(),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Verdict::Rules(outcome) => write!(out, "{outcome}"),
            Verdict::Resignation { loser } => write!(out, "{loser} resigns"),
            Verdict::Adjudication { winner: Some(side), ground } => {
                write!(out, "{side} wins by adjudication: {ground}")
            }
            Verdict::Adjudication { winner: None, ground } => write!(out, "Draw by adjudication: {ground}"),
            Verdict::TimeoutDraw { late } => {
                write!(out, "Draw by timeout: {late} is late, but {} cannot win", !*late)
            }
            Verdict::Forfeit { loser, detail, .. } => write!(out, "{loser} {detail}"),
        }
    }
}
