//! What the engine thinks of a state, for hints, the evaluation bar and the graph.

use std::time::Duration;

use anyhow::{Result, ensure};
use motley_game::{Game, Side};
use motley_play::Sitting;
use motley_record::san;
use motley_search::{Limits, Line, Report};
use serde::{Deserialize, Serialize};

use crate::picture::Colour;
use crate::snapshot::Legal;

const MOST_MILLISECONDS: u64 = 10_000;
const MOST_LINES: usize = 5;
const LONGEST_LINE: usize = 12;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Question {
    ply: usize,
    viewer: Option<Colour>,
    milliseconds: u64,
    lines: usize,
}

#[derive(Serialize)]
pub(crate) struct Analysis {
    depth: u32,
    /// The best first. A finished game has one, without actions.
    lines: Vec<Forecast>,
}

#[derive(Serialize)]
struct Forecast {
    /// For White: as people write it, and as an expected result from 0 to 1.
    score: String,
    expectation: f64,
    first: Option<Legal>,
    actions: Vec<String>,
}

impl Question {
    /// The state that is meant, and how to search it.
    pub(crate) fn posed(&self, sitting: &Sitting) -> Result<(Box<dyn Game>, Limits)> {
        ensure!(
            self.milliseconds <= MOST_MILLISECONDS,
            "a search takes at most {MOST_MILLISECONDS} milliseconds"
        );
        ensure!((1..=MOST_LINES).contains(&self.lines), "a search gives from 1 to {MOST_LINES} lines");
        let (game, viewer) = (sitting.game_at(self.ply)?, sitting.viewer(self.viewer.map(Side::from))?);
        // A search knows what the player who acts knows.
        ensure!(
            viewer.is_none_or(|it| it == game.node().side),
            "the opponent's turn cannot be analysed while it has secrets"
        );
        let move_time = Some(Duration::from_millis(self.milliseconds));
        Ok((game, Limits { move_time, lines: self.lines, seed: rand::random(), ..Limits::default() }))
    }
}

impl Analysis {
    pub(crate) fn new(game: &dyn Game, report: &Report) -> Analysis {
        if let Some(outcome) = game.verdict() {
            let expectation = outcome.winner.map_or(0.5, |winner| f64::from(winner == Side::White));
            let end =
                Forecast { score: outcome.score().to_owned(), expectation, first: None, actions: Vec::new() };
            return Analysis { depth: 0, lines: vec![end] };
        }
        Analysis {
            depth: report.depth,
            lines: report.lines.iter().map(|line| forecast(game, report, line)).collect(),
        }
    }
}

fn forecast(game: &dyn Game, report: &Report, line: &Line) -> Forecast {
    let (sign, [win, _, loss]) = (game.node().side.forward(), report.chances(line.score));
    let score = line.score.for_white(game.node().side);
    let first = line.actions.first().and_then(|&action| Sitting::unveiled(game, action));
    // Past its first action, a line in a game with secrets is about a guess.
    let actions = if game.variant().has_secrets() {
        first.iter().map(|&action| game.spell(action)).collect()
    } else {
        let mut game = game.fork();
        line.actions.iter().take(LONGEST_LINE).map(|&action| san::play(&mut *game, action)).collect()
    };
    Forecast {
        score: score.to_string(),
        expectation: 0.5 + f64::from(sign) * (f64::from(win) - f64::from(loss)) / 2000.0,
        first: first.map(|action| Legal::new(game, action)),
        actions,
    }
}
