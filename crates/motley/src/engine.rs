//! The search.

use std::time::Duration;

use motley_search::{Control, Limits, Searcher};

use crate::{Error, Game};

/// When a search stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// At this depth, in turns.
    Depth(u32),
    /// After about so many actions have been tried.
    Nodes(u64),
    /// After this time.
    Time(Duration),
}

/// What a state is worth to the player who acts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// An estimate, in hundredths of a pawn.
    Centipawns(i32),
    /// A forced win in so many of the player's own turns, or if it is not positive, a forced loss after so many.
    Mate(i32),
}

/// What a search has found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The best action.
    pub action: String,
    /// What it is worth.
    pub score: Score,
    /// How many actions were tried.
    pub nodes: u64,
}

/// Searches any game. Each search learns from those before it.
pub struct Engine(Searcher);

impl Engine {
    /// An engine with 1 to 256 threads, and a table of 1 to 65,536 MB.
    pub fn new(threads: usize, table_mb: usize) -> Result<Engine, Error> {
        Searcher::new(threads, table_mb).map(Engine).map_err(Error::new)
    }

    /// Chooses for the player who acts, from what that player may know. There is no choice where chance acts or the
    /// game is over. Set-ups and secret choices vary from call to call.
    ///
    /// ```
    /// use motley::{Engine, Game, Limit};
    ///
    /// let mut engine = Engine::new(1, 1)?;
    /// for name in motley::variants() {
    ///     let mut game = Game::new(name)?;
    ///     for _ in 0..4 {
    ///         let action = game.roll().or_else(|| Some(engine.search(&game, Limit::Nodes(50))?.action));
    ///         action.map_or(Ok(()), |action| game.play(&action))?;
    ///     }
    /// }
    /// # Ok::<(), motley::Error>(())
    /// ```
    pub fn search(&mut self, game: &Game, limit: Limit) -> Option<Choice> {
        let (game, none) = (&*game.0, Limits::default());
        let limits = match limit {
            Limit::Depth(depth) => Limits { depth: Some(depth), ..none },
            Limit::Nodes(nodes) => Limits { nodes: Some(nodes), ..none },
            Limit::Time(time) => Limits { move_time: Some(time), ..none },
        };
        if game.node().chance {
            return None;
        }
        let limits = Limits { seed: rand::random(), ..limits };
        let report = self.0.search(&game.view(), &limits, &Control::new(), &|_| {});
        let action = game.spell(report.best_action()?);
        let score = match report.lines[0].score {
            motley_search::Score::Centipawns(centipawns) => Score::Centipawns(centipawns),
            motley_search::Score::Mate(turns) => Score::Mate(turns),
        };
        Some(Choice { action, score, nodes: report.nodes })
    }
}
