//! The running totals of a match.

use std::collections::{BTreeMap, HashMap};
use std::fmt;

use super::elo::Estimate;
use super::{Hypothesis, Pentanomial, Sprt};
use crate::record::GameResult;
use crate::verdict::Offence;

/// The results of one pairing, for its first engine. They do not depend on the order of the games.
#[derive(Clone, Debug)]
pub struct Standings {
    names: [String; 2],
    sprt: Option<Sprt>,
    /// Losses, draws and wins: the games by their half points.
    games: [u64; 3],
    pairs: Pentanomial,
    /// The half points from each pair of which only one game has ended.
    open_pairs: HashMap<u64, usize>,
    /// By the index of the engine that forfeited.
    forfeits: BTreeMap<(usize, Offence), u64>,
}

impl Standings {
    pub(crate) fn new(names: [String; 2], sprt: Option<Sprt>) -> Standings {
        let (open_pairs, forfeits) = Default::default();
        Standings { names, sprt, games: [0; 3], pairs: [0; 5], open_pairs, forfeits }
    }

    pub(crate) fn add(&mut self, GameResult { fixture, winner, offence }: GameResult) {
        let half_points = winner.map_or(1, |side| if fixture.engine(side) == 0 { 2 } else { 0 });
        self.games[half_points] += 1;
        match self.open_pairs.remove(&fixture.pair()) {
            Some(earlier) => self.pairs[earlier + half_points] += 1,
            None => drop(self.open_pairs.insert(fixture.pair(), half_points)),
        }
        if let Some((winner, offence)) = winner.zip(offence) {
            *self.forfeits.entry((fixture.engine(!winner), offence)).or_default() += 1;
        }
    }

    /// The number of finished games.
    pub fn games(&self) -> u64 {
        self.games.iter().sum()
    }

    /// What the test has decided, if there is one and it has.
    pub fn accepted(&self) -> Option<Hypothesis> {
        self.sprt?.accepted(self.pairs)
    }

    /// The standings in one short line.
    pub fn brief(&self) -> String {
        let [losses, draws, wins] = self.games;
        let test = self.sprt.map(|sprt| format!(", {}", sprt.progress(self.pairs))).unwrap_or_default();
        format!("+{wins} -{losses} ={draws}, {}{test}", Estimate::new(self.pairs).brief())
    }
}

/// Several lines, of which the first is worded as Cute Chess has it.
impl fmt::Display for Standings {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([first, second], [losses, draws, wins], games) = (&self.names, self.games, self.games());
        let score = (wins as f64 + draws as f64 / 2.0) / games.max(1) as f64;
        writeln!(out, "Score of {first} vs {second}: {wins} - {losses} - {draws}  [{score:.3}] {games}")?;
        write!(out, "{}\nPtnml(0-2): {:?}", Estimate::new(self.pairs), self.pairs)?;
        for (&(engine, offence), count) in &self.forfeits {
            write!(out, "\nForfeits by {}: {count} {}", self.names[engine], offence.termination())?;
        }
        if let Some(sprt) = self.sprt {
            let state = self.accepted().map_or("undecided".to_owned(), |it| format!("{it:?} accepted"));
            write!(out, "\n{}\nSPRT: {state}", sprt.progress(self.pairs))?;
        }
        Ok(())
    }
}
