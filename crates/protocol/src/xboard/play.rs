//! What the engine does of its own accord: moving, pondering, analysing and announcing results.

use motley_rules::{Action, Ending, Game, Outcome, Status};
use motley_search::{Limits, Report, Score};

use super::{Mode, XBoard, moves};
use crate::job::Until;

/// XBoard shows this, plus the number of moves, as a mate.
const MATE: i32 = 100_000;

/// Why a search runs.
pub(super) enum Purpose {
    Move,
    Analysis,
    /// To fill the table for the position after the opponent's expected reply.
    Pondering(Action),
    /// It has been overtaken by a command.
    Nothing,
}

impl XBoard {
    /// Starts to think, if it is the engine's turn in a game that goes on.
    pub(super) fn move_if_due(&mut self) {
        let Ok(game) = self.engine.game() else { return };
        if self.mode == Mode::Playing(game.node().side) {
            let (game, limits) = (game.fork(), self.clock.limits(move_number(game)));
            if !self.announce_result() {
                self.purpose = Purpose::Move;
                self.engine.search(&*game, limits, Until::Limit);
            }
        }
    }

    /// Starts to analyse or to ponder, if either is called for.
    pub(super) fn think_ahead(&mut self) {
        let Ok(mut game) = self.engine.game().map(Game::fork) else { return };
        let mut limits = Limits::default();
        match (self.mode, self.expected) {
            (Mode::Analysing, _) => {
                limits.only =
                    game.actions().into_iter().filter(|action| !self.excluded.contains(action)).collect();
                self.purpose = Purpose::Analysis;
            }
            (Mode::Playing(_), Some(reply)) if self.ponders => {
                game.push(reply);
                self.purpose = Purpose::Pondering(reply);
            }
            _ => return,
        }
        self.latest = Report::default();
        self.engine.search(&*game, limits, Until::Stopped);
    }

    pub(super) fn make_move(&mut self, report: &Report) {
        let (Ok(game), Some(best)) = (self.engine.game_mut(), report.lines.first()) else { return };
        let text = moves::spell(game, best.actions[0]);
        self.clock.spend(report.elapsed, move_number(game));
        game.push(best.actions[0]);
        (self.expected, self.start.dealt) = (best.actions.get(1).copied(), None);
        // XBoard takes an offer that comes before the move as a claim, if there is one to make.
        if matches!(game.status(), Status::Acts(_)) && game.claim().is_some() {
            self.output.line("offer draw");
        }
        self.output.line(format_args!("move {text}"));
        self.announce_result();
    }

    /// Says how the game has ended, if it has, and stops playing.
    fn announce_result(&mut self) -> bool {
        let Ok(game) = self.engine.game() else { return false };
        let outcome = match (game.status(), game.claim()) {
            (Status::Over(outcome), _) => outcome,
            (_, Some(ending)) if is_believed(game, ending) => Outcome::draw(ending),
            _ => return false,
        };
        self.output.line(format_args!("{} {{{outcome}}}", outcome.score()));
        self.mode = Mode::Watching;
        true
    }

    /// Accepts a draw that could be claimed anyway.
    pub(super) fn consider_draw(&mut self) {
        if self.engine.game().is_ok_and(|game| game.claim().is_some()) {
            self.output.line("offer draw");
        }
    }

    pub(super) fn show_thinking(&mut self, report: &Report) {
        let (Ok(game), false) = (self.engine.game(), matches!(self.purpose, Purpose::Nothing)) else {
            return;
        };
        let Report { depth, nodes, .. } = report;
        // XBoard lists the latest line on top.
        for line in report.lines.iter().rev().filter(|_| self.posts || self.mode == Mode::Analysing) {
            let score = match line.score {
                Score::Centipawns(centipawns) => centipawns,
                Score::Mate(turns @ 1..) => MATE + turns,
                Score::Mate(turns) => -MATE + turns,
            };
            let actions = match self.purpose {
                Purpose::Pondering(reply) => [&[reply], &line.actions[..]].concat(),
                _ => line.actions.clone(),
            };
            let (time, line) = (report.elapsed.as_millis() / 10, moves::spell_line(game, &actions));
            self.output.line(format_args!("{depth} {score} {time} {nodes} {line}"));
        }
    }
}

/// XBoard forfeits a claim that it cannot confirm, and it judges a stranger's material by the pictures.
fn is_believed(game: &dyn Game, claim: Ending) -> bool {
    let variant = game.variant();
    claim != Ending::DeadMaterial || variant.about().xboard.is_some() || !variant.is_conventional()
}

/// Counts from the position that was set up, as XBoard's time controls do.
fn move_number(game: &dyn Game) -> u32 {
    game.history().len() as u32 / 2 + 1
}
