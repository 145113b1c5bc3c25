//! What a match consists of.

use motley_rules::{BySide, Side, Variant};

use crate::seed::{self, Random};
use crate::{Adjudication, Engine, Openings, Sprt};

/// A match between two engines.
#[derive(Clone)]
pub struct Match {
    /// The game that they play.
    pub variant: Variant,
    /// The engines. Results are given for the first.
    pub engines: [Engine; 2],
    /// The number of games, or the most if there is a test.
    pub games: u64,
    /// Where the games start.
    pub openings: Openings,
    /// Decides the dice.
    pub seed: u64,
    /// When games end early.
    pub adjudication: Adjudication,
    /// The test that may end the match early.
    pub sprt: Option<Sprt>,
    /// The PGN `Event` tag.
    pub event: String,
    /// The PGN `Site` tag.
    pub site: String,
}

impl Match {
    /// The most games that a match may have.
    pub const MAX_GAMES: u64 = 100_000_000;

    /// The engines' names, made to differ.
    pub(crate) fn names(&self) -> [String; 2] {
        let [first, second] = self.engines.each_ref().map(|engine| engine.name.clone());
        let second = if first == second { format!("{second} (2)") } else { second };
        [first, second]
    }

    /// A hash of all that decides how each game goes. The number of games is left out, so a match can be extended.
    pub(crate) fn identity(&self) -> String {
        let parts = [
            self.variant.name(),
            &self.engines[0].identity(),
            &self.engines[1].identity(),
            &self.openings.identity(),
            &self.seed.to_string(),
            &self.adjudication.identity(),
        ];
        format!("{:016x}", seed::digest(&parts.join("\n\n")))
    }
}

/// A game's place in its match, counted from 0. Games 0 and 1 are the first pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fixture(pub(crate) u64);

impl Fixture {
    /// Its number as people count.
    pub(crate) fn number(self) -> u64 {
        self.0 + 1
    }

    pub(crate) fn pair(self) -> u64 {
        self.0 / 2
    }

    /// The index of the engine that plays a side.
    pub(crate) fn engine(self, side: Side) -> usize {
        (self.0 % 2) as usize ^ usize::from(side == Side::Black)
    }

    /// The dice of each colour. Both games of a pair get the same, however differently they go.
    pub(crate) fn dice(self, seed: u64) -> BySide<Random> {
        BySide(["white dice", "black dice"].map(|purpose| seed::stream(seed, purpose, self.pair())))
    }
}
