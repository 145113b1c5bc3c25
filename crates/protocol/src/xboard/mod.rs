//! The Chess Engine Communication Protocol, version 2, as XBoard and WinBoard speak it.

mod clock;
mod features;
mod moves;
mod play;
mod setup;
mod start;

use motley_rules::{Action, Side, Square, shortened};
use motley_search::Report;

use self::clock::TimeControl;
use self::play::Purpose;
use self::start::Start;
use crate::dialogue::{Adapter, Manner, Output};
use crate::engine::Engine;
use crate::input::{Overlong, duration, first_word, number};
use crate::job::Answer;

const CENTISECOND: f64 = 0.01;

/// Commands that tell the engine something that it has no use for.
const IGNORED: [&str; 11] =
    ["xboard", "accepted", "rejected", "random", "computer", "name", "rating", "ics", "otim", "hover", "?"];

/// Whether a dialogue that starts with this line is in this protocol.
pub(crate) fn opens_with(line: &str) -> bool {
    ["xboard", "protover"].iter().any(|command| first_word(line).0.eq_ignore_ascii_case(command))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mode {
    /// XBoard's force mode.
    Watching,
    Playing(Side),
    Analysing,
}

pub(crate) struct XBoard {
    engine: Engine,
    output: Output,
    mode: Mode,
    clock: TimeControl,
    purpose: Purpose,
    /// The present search's last report.
    latest: Report,
    /// The opponent's best reply to the engine's last move.
    expected: Option<Action>,
    /// The actions that analysis is to leave out.
    excluded: Vec<Action>,
    /// The square of the piece that a person holds.
    lifted: Option<Square>,
    start: Start,
    posts: bool,
    ponders: bool,
}

impl XBoard {
    pub(crate) fn new(engine: Engine, output: Output) -> XBoard {
        XBoard {
            start: Start::new(engine.catalogue().default_name()),
            engine,
            output,
            mode: Mode::Playing(Side::Black),
            clock: TimeControl::default(),
            purpose: Purpose::Nothing,
            latest: Report::default(),
            expected: None,
            excluded: Vec::new(),
            lifted: None,

            posts: false,
            ponders: false,
        }
    }

    fn run(&mut self, line: &str) -> Result<(), String> {
        let (word, argument) = first_word(line);
        match word.to_ascii_lowercase().as_str() {
            "protover" => {
                features::lines(self.engine.catalogue()).iter().for_each(|line| self.output.line(line))
            }
            "ping" => self.ping(argument),
            "new" => self.new_game()?,
            "variant" => self.variant(argument),
            "setboard" => self.set_board(argument).unwrap_or_else(|cause| {
                self.output.line(format_args!("tellusererror Illegal position: {cause}"));
            }),
            "usermove" => self.user_move(argument),
            "undo" => self.take_back(1)?,
            "remove" => self.take_back(2)?,
            "force" | "result" | "exit" => self.mode = Mode::Watching,
            "analyze" => self.mode = Mode::Analysing,
            "playother" => self.mode = Mode::Playing(!self.engine.game()?.node().side),
            "go" => {
                self.mode = Mode::Playing(self.engine.game()?.node().side);
                self.move_if_due();
            }
            "level" => self.clock.level(argument)?,
            "st" => self.clock.seconds_per_move(argument)?,
            "sd" => self.clock.depth = Some(number(word, argument)?),
            "nps" => self.clock.node_rate = Some(number(word, argument)?).filter(|&rate| rate > 0),
            "time" => self.clock.remaining = duration(word, argument, CENTISECOND)?,
            command @ ("post" | "nopost") => self.posts = command == "post",
            command @ ("hard" | "easy") => self.ponders = command == "hard",
            "memory" => self.engine.set_option("Hash", argument)?,
            "cores" => self.engine.set_option("Threads", argument)?,
            "option" => self.set_option(argument)?,
            command @ ("exclude" | "include") => self.exclude(argument, command == "exclude")?,
            "draw" => self.consider_draw(),
            "hint" => self.hint()?,
            "bk" => self.output.line("\tMotley has no opening book.\n"),
            "." => self.show_status()?,
            "lift" => self.lift(argument)?,
            "put" => self.put(argument)?,
            command if IGNORED.contains(&command) => {}
            // An interface that has refused `usermove` sends bare moves.
            _ if argument.is_empty() && word.contains(|c: char| c.is_ascii_digit() || c == '-') => {
                self.user_move(word)
            }
            _ => return Err("unknown command".to_owned()),
        }
        Ok(())
    }

    /// Forgets what was true only of the last position.
    fn leave_position(&mut self) {
        (self.expected, self.lifted) = (None, None);
        self.excluded.clear();
    }

    fn new_game(&mut self) -> Result<(), String> {
        self.leave_position();
        self.clock.new_game();
        self.engine.new_game();
        if self.mode != Mode::Analysing {
            self.mode = Mode::Playing(Side::Black);
        }
        self.engine.set_variant(self.engine.catalogue().default_name())
    }

    fn user_move(&mut self, text: &str) {
        let game = self.engine.game_mut().map_err(|_| "no legal position is set up");
        match game.and_then(|game| moves::read(game, text).map(|action| game.push(action))) {
            Ok(_) => {
                self.start.dealt = None;
                self.leave_position();
                self.move_if_due();
            }
            Err(reason) => self.output.line(format_args!("Illegal move ({reason}): {}", shortened(text))),
        }
    }

    fn take_back(&mut self, moves: usize) -> Result<(), String> {
        self.leave_position();
        let game = self.engine.game_mut()?;
        if game.history().len() < moves {
            return Err("command not legal now".to_owned());
        }
        (0..moves).for_each(|_| game.pop());
        Ok(())
    }

    fn set_option(&mut self, argument: &str) -> Result<(), String> {
        let (name, value) = argument.split_once('=').unwrap_or((argument, ""));
        // The choice waits for the next game, and is checked then, since its file may be yet to come.
        if name.trim().eq_ignore_ascii_case("Game") {
            value.trim().clone_into(&mut self.start.chosen);
            return Ok(());
        }
        if let Err(cause) = self.engine.set_option(name, value.trim()) {
            let cause = cause.replace('\n', "; ");
            self.output.line(format_args!("tellusererror {cause}"));
            return Err("bad option".to_owned());
        }
        if name.trim().eq_ignore_ascii_case("VariantPath") {
            self.output.line(features::variants(self.engine.catalogue()));
        }
        Ok(())
    }

    fn exclude(&mut self, text: &str, excludes: bool) -> Result<(), String> {
        let game = self.engine.game()?;
        let actions = if text == "all" { game.actions() } else { vec![moves::read(game, text)?] };
        self.excluded.retain(|action| !actions.contains(action));
        self.excluded.extend(actions.into_iter().filter(|_| excludes));
        Ok(())
    }

    fn hint(&mut self) -> Result<(), String> {
        let analysed = self.latest.lines.first().filter(|_| self.mode == Mode::Analysing);
        if let Some(action) = analysed.and_then(|line| line.actions.first().copied()).or(self.expected) {
            self.output.line(format_args!("Hint: {}", moves::spell(self.engine.game()?, action)));
        }
        Ok(())
    }

    fn show_status(&mut self) -> Result<(), String> {
        let Report { elapsed, nodes, depth, .. } = &self.latest;
        let moves = self.engine.game()?.actions().len();
        self.output.line(format_args!("stat01: {} {nodes} {depth} 0 {moves}", elapsed.as_millis() / 10));
        Ok(())
    }

    fn lift(&mut self, square: &str) -> Result<(), String> {
        let game = self.engine.game()?;
        self.lifted = moves::read_square(game.variant().grid(), square);
        self.lifted.into_iter().for_each(|from| self.output.line(moves::highlight(game, from)));
        Ok(())
    }

    fn put(&mut self, square: &str) -> Result<(), String> {
        let game = self.engine.game()?;
        let squares = self.lifted.zip(moves::read_square(game.variant().grid(), square));
        squares
            .and_then(|(from, to)| moves::choice(game, from, to))
            .into_iter()
            .for_each(|line| self.output.line(line));
        Ok(())
    }
}

impl Adapter for XBoard {
    fn engine(&mut self) -> &mut Engine {
        &mut self.engine
    }

    fn output(&mut self) -> &mut Output {
        &mut self.output
    }

    fn manner(line: &str) -> Manner {
        match first_word(line).0.to_ascii_lowercase().as_str() {
            "quit" => Manner::Quits,
            "?" | "force" | "new" | "result" | "exit" => Manner::Interrupts,
            // A ping is answered after the move that is being thought about.
            "ping" | "hint" => Manner::Observes,
            "time" | "post" | "nopost" | "draw" | "bk" | "." | "lift" | "put" => Manner::Alongside,
            command if IGNORED.contains(&command) => Manner::Alongside,
            _ => Manner::Waits,
        }
    }

    fn obey(&mut self, line: &str) {
        if let Err(cause) = self.run(line) {
            self.output.line(format_args!("Error ({cause}): {}", shortened(line)));
        }
    }

    fn refuse(&mut self, Overlong { command, reason }: Overlong) {
        self.output.line(format_args!("Error ({reason}): {command}"));
        if command == "setboard" {
            self.engine.refuse_position(reason);
        }
    }

    fn progress(&mut self, report: &Report) {
        self.show_thinking(report);
        self.latest = report.clone();
    }

    fn finished(&mut self, answer: Answer) {
        if let (Answer::Searched(report), Purpose::Move) = (answer, &self.purpose) {
            self.show_thinking(&report);
            self.make_move(&report);
        }
    }

    fn interrupted_by(&mut self, line: &str) {
        if line != "?" {
            self.purpose = Purpose::Nothing;
        }
    }

    fn idle(&mut self) {
        self.think_ahead();
    }
}
