//! Motley as a library: load a game, list and play its actions, count them, and search.
//!
//! An action is one decision, spelled as `motley rules` says. A turn may take several, and a roll of the dice is one.
//!
//! ```
//! use motley::{Engine, Game, Limit, Status};
//!
//! let mut game = Game::new("chess")?;
//! for action in ["f2f3", "e7e5", "g2g4"] {
//!     game.play(action)?;
//! }
//! let choice = Engine::new(1, 16)?.search(&game, Limit::Depth(4)).unwrap();
//! assert_eq!(choice.action, "d8h4");
//! game.play(&choice.action)?;
//! assert_eq!(game.status(), Status::BlackHasWon);
//! # Ok::<(), motley::Error>(())
//! ```
//!
//! All of this keeps working in later releases. The crates named `motley-*` are its internals, and promise nothing.

mod engine;
mod game;

pub use engine::{Choice, Engine, Limit, Score};
pub use game::{Game, Status, variants};

/// A refusal, which displays its cause.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    fn new(cause: impl ToString) -> Error {
        Error(cause.to_string())
    }
}
