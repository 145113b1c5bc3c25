//! A state in brief: who acts, how, and which of the legal actions are wanted.

use motley_board::{Piece, Side, Square};

use crate::{Action, Outcome};

/// Who makes the next decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Actor {
    /// One of the players.
    Player(Side),
    /// A die.
    Chance,
}

/// Whether a game goes on. Draws that have to be claimed do not end it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// This actor has at least one legal action.
    Acts(Actor),
    /// The game is over.
    Over(Outcome),
}

/// What the opponent learns of a player's next choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Secrecy {
    /// It is played on the table.
    Open,
    /// Both players choose unseen, one after the other, and then all is shown. Neither's choices depend on the other's.
    Sealed,
    /// It is part of a set-up, and stays hidden. [`Game::weight`] says how often it is worth making.
    Hidden,
}

/// What is known about a state without generating its actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node {
    /// A hash of everything that affects play.
    pub key: u64,
    /// The player who acts, or for whom chance acts.
    pub side: Side,
    /// Whether chance acts.
    pub chance: bool,
    /// Whether the step is no move but a choice, such as where to place a piece. At a turn's start it is part of a
    /// set-up.
    pub choosing: bool,
    /// What the opponent learns of the choice.
    pub secrecy: Secrecy,
    /// Whether `side` is in check.
    pub in_check: bool,
    /// Whether nothing has yet happened in this turn.
    pub turn_start: bool,
    /// The turns since the last irreversible action.
    pub quiet_turns: u16,
    /// The number of the move, which counts from 1 and goes up after Black's turn.
    pub move_number: u32,
    /// The result, if a goal has been reached. Mate and stalemate show only as a lack of actions.
    pub outcome: Option<Outcome>,
}

/// Which of the legal actions to generate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// All of them.
    All,
    /// Those that are [`Action::is_noisy`].
    Noisy,
    /// Those that are not.
    Quiet,
    /// A few, among which is the legal action that [`Action::is_like`] this one, if there is one. Any bits may be
    /// passed.
    Like(Action),
}

impl Stage {
    /// Whether a legal action belongs to this stage.
    #[inline(always)]
    pub fn admits(self, action: Action) -> bool {
        match self {
            Stage::All => true,
            Stage::Noisy => action.is_noisy(),
            Stage::Quiet => !action.is_noisy(),
            Stage::Like(_) => true,
        }
    }
}

/// A piece that has appeared on a square or left it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Change {
    /// The piece.
    pub piece: Piece,
    /// The square.
    pub square: Square,
    /// Whether it has appeared.
    pub added: bool,
}
