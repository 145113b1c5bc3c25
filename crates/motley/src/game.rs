//! A game in progress.

use std::fmt;
use std::path::Path;

use motley_catalogue::Catalogue;
use motley_game::{Actor, MAX_PERFT_DEPTH, Side};

use crate::Error;

/// The names of the built-in games.
///
/// ```
/// assert!(motley::variants().any(|name| name == "cwda-rookies-nutters"));
/// ```
pub fn variants() -> impl Iterator<Item = &'static str> {
    Catalogue::built_in().list().map(|about| about.name.as_str())
}

/// Who acts, or how the game has ended. A draw that would have to be claimed does not end it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// White acts.
    White,
    /// Black acts.
    Black,
    /// Chance acts. See [`Game::roll`].
    Chance,
    /// The game is over, 1-0.
    WhiteHasWon,
    /// The game is over, 0-1.
    BlackHasWon,
    /// The game is over, 1/2-1/2.
    Drawn,
}

/// A game in progress. It displays as a diagram, with any secrets face up.
pub struct Game(pub(crate) Box<dyn motley_game::Game>);

impl Game {
    /// Starts one of the [`variants`].
    ///
    /// ```
    /// let refusal = motley::Game::new("zestt").unwrap_err();
    /// assert!(refusal.to_string().contains("the nearest name is 'zest'"));
    /// ```
    pub fn new(variant: &str) -> Result<Game, Error> {
        Game::start(Catalogue::built_in(), variant)
    }

    /// Starts a game from a file of definitions.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("mine.toml");
    /// std::fs::write(&path, "format = 1\n[games.camels]\nextends = 'chess'\npieces.N.moves = 'C'")?;
    /// assert!(motley::Game::load(&path, "camels")?.actions().contains(&"b1c4".to_owned()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn load(definitions: impl AsRef<Path>, variant: &str) -> Result<Game, Error> {
        let mut catalogue = Catalogue::built_in().clone();
        catalogue.load(definitions.as_ref()).map_err(Error::new)?;
        Game::start(&catalogue, variant)
    }

    fn start(catalogue: &Catalogue, variant: &str) -> Result<Game, Error> {
        Ok(Game(catalogue.variant(variant).map_err(Error::new)?.start()))
    }

    /// The whole state as text. It is FEN, with further fields where that is not enough.
    pub fn position(&self) -> String {
        self.0.text()
    }

    /// Starts again from such a text. If it is refused, the game stays as it was.
    ///
    /// ```
    /// let mut game = motley::Game::new("chess")?;
    /// game.set_position("7k/5Q2/6K1/8/8/8/8/8 b - - 0 1")?;
    /// assert_eq!(game.status(), motley::Status::Drawn);
    /// assert!(game.set_position("8/8").is_err() && game.position().starts_with("7k/"));
    /// # Ok::<(), motley::Error>(())
    /// ```
    pub fn set_position(&mut self, text: &str) -> Result<(), Error> {
        self.0 = self.0.variant().position(text).map_err(Error::new)?;
        Ok(())
    }

    /// Who acts, or how the game has ended.
    pub fn status(&self) -> Status {
        match self.0.status() {
            motley_game::Status::Acts(Actor::Player(Side::White)) => Status::White,
            motley_game::Status::Acts(Actor::Player(Side::Black)) => Status::Black,
            motley_game::Status::Acts(Actor::Chance) => Status::Chance,
            motley_game::Status::Over(outcome) => match outcome.winner {
                Some(Side::White) => Status::WhiteHasWon,
                Some(Side::Black) => Status::BlackHasWon,
                None => Status::Drawn,
            },
        }
    }

    /// The legal actions, in no promised order.
    pub fn actions(&self) -> Vec<String> {
        self.0.actions().into_iter().map(|action| self.0.spell(action)).collect()
    }

    /// Plays one of the legal actions.
    pub fn play(&mut self, action: &str) -> Result<(), Error> {
        let action = self.0.check_room().and_then(|()| self.0.parse(action));
        self.0.push(action.map_err(Error::new)?);
        Ok(())
    }

    /// Takes back the last action, if there is one.
    ///
    /// ```
    /// let mut game = motley::Game::new("chess")?;
    /// game.play("e2e4")?;
    /// game.undo();
    /// assert_eq!(game.position(), "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1");
    /// # Ok::<(), motley::Error>(())
    /// ```
    pub fn undo(&mut self) {
        self.0.pop();
    }

    /// Draws an outcome by its odds, if chance acts. It is not played.
    ///
    /// ```
    /// let mut game = motley::Game::new("dice")?;
    /// game.play(&game.roll().unwrap())?;
    /// assert!(game.play("e2e5").is_err() && motley::Game::new("chess")?.roll().is_none());
    /// # Ok::<(), motley::Error>(())
    /// ```
    pub fn roll(&self) -> Option<String> {
        self.0.roll(&mut rand::rng()).map(|action| self.0.spell(action))
    }

    /// Counts the sequences of so many legal actions, up to 64, on the caller's thread.
    ///
    /// ```
    /// let game = motley::Game::new("chess")?;
    /// assert_eq!(game.perft(4)?, 197_281);
    /// assert!(game.perft(65).is_err());
    /// # Ok::<(), motley::Error>(())
    /// ```
    pub fn perft(&self, depth: u32) -> Result<u64, Error> {
        match depth {
            0..=MAX_PERFT_DEPTH => Ok(self.0.perft(depth)),
            _ => Err(Error(format!("perft goes to a depth of at most {MAX_PERFT_DEPTH}"))),
        }
    }
}

impl Clone for Game {
    fn clone(&self) -> Game {
        Game(self.0.fork())
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}: {}", self.0.variant().name(), self.position())
    }
}

impl fmt::Display for Game {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.0.scene())
    }
}
