//! Plays through version 2 of the XBoard protocol.
//!
//! The engine is kept in force mode and is told `go` for each move, so that it never starts to think by itself. Only
//! one that ponders stays in play, and then its opponent's move is held back until its own clock starts.

mod features;
mod output;

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use motley_game::{Action, BySide, Form, Game, Side, result_text};
use motley_record::san;

use self::features::Features;
use self::output::{Remarks, hear, shift_ranks};
use super::process::Process;
use super::{Choice, Player, Request, Trouble, find};
use crate::Engine;
use crate::clock::{Clock, Limits};
use crate::engine::{GameName, ORTHODOX, SHUFFLED};
use crate::openings::has_only_evident_rights;
use crate::verdict::Verdict;

/// The seconds for each move of an engine that only depth limits. The protocol cannot say "no clock".
const AMPLE_SECONDS: u32 = 10_000;

pub(super) struct XBoard {
    process: Process,
    features: Features,
    patience: Duration,
    limits: Limits,
    variant: String,
    /// What has to be added to its numbers of ranks.
    rank_offset: i64,
    side: Side,
    has_options: bool,
    pings: u32,
    /// Whether the action that comes next is the engine's own, which it has played already.
    has_moved: bool,
    ponders: bool,
    /// While it is out of force mode, the moves that it has yet to be told of.
    held_back: Option<Vec<String>>,
}

impl XBoard {
    pub(super) fn greet(process: Process, engine: &Engine) -> Result<XBoard, Trouble> {
        let mut xboard = XBoard {
            process,
            features: Features::default(),
            patience: engine.patience,
            limits: engine.limits,
            variant: String::new(),
            rank_offset: 0,
            side: Side::White,
            has_options: !engine.options.is_empty(),
            pings: 0,
            has_moved: false,
            ponders: engine.ponders,
            held_back: None,
        };
        xboard.process.send("xboard\nprotover 2");
        xboard.negotiate()?;
        for (name, value) in &engine.options {
            xboard.set(name, value)?;
        }
        xboard.synchronise()?;
        xboard.check_limits()?;
        Ok(xboard)
    }

    fn negotiate(&mut self) -> Result<(), Trouble> {
        let deadline = Instant::now() + self.patience;
        while !self.features.has("done") {
            match self.process.read_in_time(deadline)? {
                Some(line)
                    if let Some(it) = Trouble::complaint(&line).filter(|_| line.contains("protover")) =>
                {
                    return Err(it);
                }
                Some(line) => {
                    self.features.note(&line).into_iter().for_each(|answer| self.process.send(answer))
                }
                // `done` is optional, unless the engine has promised it.
                None if !self.features.is_empty() && !self.features.denies("done") => break,
                None => return Err(Trouble::stall("no answer to 'protover 2'", self.patience)),
            }
        }
        Ok(())
    }

    /// Sets an option. `Hash` and `Threads` stand for the protocol's own commands, so that `--each` can set them.
    fn set(&self, name: &str, value: &str) -> Result<(), Trouble> {
        let (options, is) = (self.features.options(), |other: &str| name.eq_ignore_ascii_case(other));
        let value = match value {
            "true" => "1",
            "false" => "0",
            other => other,
        };
        self.process.send(match find(&options, name) {
            Some(name) if value.is_empty() => format!("option {name}"),
            Some(name) => format!("option {name}={value}"),
            None if is("Hash") && self.features.has("memory") => format!("memory {value}"),
            None if is("Threads") && self.features.has("smp") => format!("cores {value}"),
            None if is("Threads") && value == "1" => return Ok(()),
            None => return Err(Trouble::no_option(name, &options)),
        });
        Ok(())
    }

    fn select(&mut self, game: &GameName, start: &dyn Game) -> Result<(), Trouble> {
        self.variant = match &game.xboard {
            Some(_) if game.is_chess() && game.needs_chess960(start) => SHUFFLED.to_owned(),
            name => name.clone().unwrap_or_else(|| game.name.clone()),
        };
        let variants = self.features.get("variants").unwrap_or(ORTHODOX);
        let variants: Vec<String> = variants.split(',').map(|name| name.trim().to_owned()).collect();
        match find(&variants, &self.variant) {
            Some(name) => self.variant = name.clone(),
            None if self.variant == ORTHODOX => {}
            None if self.variant == SHUFFLED => return Err(Trouble::no_chess960(start)),
            // An option may have loaded it since the list was sent. Then only the answer to `variant` tells.
            None if self.has_options && self.confirms_variant()? => {}
            None => return Err(Trouble::no_variant(&self.variant)),
        }
        Ok(())
    }

    fn check_limits(&self) -> Result<(), Trouble> {
        let has_time = self.limits.control.is_some() || self.limits.fixed_time.is_some();
        if self.fractional_time().is_some() && self.features.denies("time") {
            return Err(Trouble::Unfit("can be given st= only in whole seconds, such as st=1".to_owned()));
        }
        let reason = match self.limits.nodes {
            Some(_) if !self.features.has("nps") => "cannot obey nodes=, since it lacks XBoard's feature nps",
            Some(_) if has_time => "can obey nodes= only through XBoard's nps, which replaces the clock",
            _ => return Ok(()),
        };
        Err(Trouble::Unfit(format!("{reason}; give it only tc=, st= or depth=")))
    }

    /// The time for each move, if XBoard's `st` cannot give it: that has whole seconds, though Motley reads fractions.
    /// It is then given as a period of one move, with that much on the clock.
    fn fractional_time(&self) -> Option<Duration> {
        let reads_fractions = self.features.get("myname").is_some_and(|name| name.starts_with("Motley "));
        self.limits.fixed_time.filter(|time| time.subsec_nanos() > 0 && !reads_fractions)
    }

    /// Puts the engine back into force mode, and tells it of the moves that were held back.
    fn force(&mut self) {
        self.process.send("force");
        self.held_back.take().into_iter().flatten().for_each(|line| self.process.send(line));
    }

    /// Whether the engine answers `variant` by describing a board.
    fn confirms_variant(&mut self) -> Result<bool, Trouble> {
        self.process.send(format!("new\nvariant {}\nforce", self.variant));
        Ok(self.synchronise()?.array.is_some())
    }

    /// Waits until the engine has dealt with all that was sent, if it can say so.
    fn synchronise(&mut self) -> Result<Remarks, Trouble> {
        let mut remarks = Remarks::default();
        if self.features.has("ping") {
            self.pings += 1;
            let pong = format!("pong {}", self.pings);
            self.process.ask(&format!("ping {}", self.pings), self.patience, |line| {
                remarks.note(line);
                Ok(line == pong)
            })?;
        }
        Ok(remarks)
    }

    /// What goes before each move that is sent.
    fn move_prefix(&self) -> &'static str {
        if self.features.has("usermove") { "usermove " } else { "" }
    }

    fn limit_commands(&self) -> String {
        let Limits { control, fixed_time, depth, nodes, .. } = self.limits;
        let time = match (control, fixed_time, nodes) {
            (Some(control), ..) => {
                // `level` has only whole seconds. `time` gives the true figure before each move.
                let (base, increment) = (control.base.as_secs().max(1), control.increment.as_secs_f64());
                format!("level {} {}:{:02} {increment}", control.turns.unwrap_or(0), base / 60, base % 60)
            }
            _ if let Some(time) = self.fractional_time() => {
                let seconds = time.as_secs() + 1;
                format!("level 1 {}:{:02} 0", seconds / 60, seconds % 60)
            }
            (_, Some(time), _) => format!("st {}", time.as_secs_f64()),
            (_, _, Some(nodes)) => format!("nps {nodes}\nst 1"),
            _ => format!("st {AMPLE_SECONDS}"),
        };
        time + &depth.map(|depth| format!("\nsd {depth}")).unwrap_or_default()
    }
}

impl Player for XBoard {
    fn begin(&mut self, name: &GameName, game: &dyn Game, side: Side) -> Result<(), Trouble> {
        self.select(name, game)?;
        // The protocol counts the ranks of a move from 0 on a board of exactly ten.
        self.rank_offset = (game.variant().has_plain_turns() && game.variant().grid().ranks() == 10).into();
        (self.side, self.has_moved) = (side, false);
        self.process.send("new");
        if self.variant != ORTHODOX {
            self.process.send(format!("variant {}", self.variant));
        }
        // Without plain turns, the engine could not tell when to stop pondering and move.
        self.ponders &= game.variant().has_plain_turns();
        let pondering = if self.ponders { "hard" } else { "easy" };
        self.process.send(format!("force\n{pondering}\npost\n{}", self.limit_commands()));
        if self.features.has("setboard") {
            self.process.send(format!("setboard {}", game.text_for(side)));
        } else if name.name != game.variant().name() || game.text() != game.variant().start().text() {
            self.process.send(edit(game, self.move_prefix())?);
        }
        let remarks = self.synchronise()?;
        if let Some(array) = remarks.array.filter(|array| !has_same_letters(array, game)) {
            return Err(Trouble::other_rules(
                game,
                &format!("it has other pieces or letters, and starts from {array}"),
            ));
        } else if remarks.refused_position {
            return Err(Trouble::Unfit(format!("refuses the position {}", game.text())));
        } else if let Some(answer) = remarks.refused_limit {
            return Err(Trouble::Unfit(format!("refuses its limit on nodes or depth: {answer}")));
        }
        Ok(())
    }

    fn observe(&mut self, game: &dyn Game, action: Action) {
        if std::mem::take(&mut self.has_moved) {
            if !game.variant().has_secrets() {
                return;
            }
            // The engine has played its action without knowing what that would reveal.
            self.process.send("undo");
        }
        let text = match action.form() {
            Form::Castle if self.variant == SHUFFLED => san::castling(action).to_owned(),
            _ if action == Action::PASS => "@@@@".to_owned(),
            _ => shift_ranks(&game.observe(action, self.side), -self.rank_offset),
        };
        let line = format!("{}{text}", self.move_prefix());
        match &mut self.held_back {
            Some(lines) => lines.push(line),
            None => self.process.send(line),
        }
    }

    fn choose(&mut self, game: &dyn Game, clocks: &BySide<Clock>) -> Result<Choice, Trouble> {
        let side = game.node().side;
        let start = match self.held_back.take_if(|lines| lines.len() == 1) {
            Some(reply) => reply.concat(),
            None => "go".to_owned(),
        };
        if self.held_back.is_some() {
            self.force();
        }
        let own = clocks[side].remaining().or(self.fractional_time());
        let go = match own.filter(|_| !self.features.denies("time")) {
            Some(own) => {
                let [own, other] =
                    [own, clocks[!side].remaining().unwrap_or(own)].map(|it| it.as_millis() / 10);
                format!("time {}\notim {}\n{start}", own.max(1), other.max(1))
            }
            None => start,
        };
        let request = Request { go, hurry: "?", clock: &clocks[side], patience: self.patience };
        let choice = request.run(&mut self.process, |line| hear(game, line, self.rank_offset))?;
        if self.ponders {
            self.held_back = Some(Vec::new());
        } else {
            self.force();
        }
        self.has_moved = true;
        Ok(choice)
    }

    /// An engine that is in play ponders by itself.
    fn ponder(&mut self, _game: &dyn Game, _clocks: &BySide<Clock>) {}

    fn check_rules(&mut self, game: &dyn Game) -> Result<bool, Trouble> {
        match self.synchronise()?.refused_move {
            Some(answer) => {
                let evidence = format!("it answers '{answer}' to the move that leads to {}", game.text());
                Err(Trouble::other_rules(game, &evidence))
            }
            None => Ok(self.features.has("ping")),
        }
    }

    fn end(&mut self, verdict: &Verdict) -> bool {
        if self.held_back.is_some() {
            self.force();
        }
        self.process.send(format!("result {} {{{}}}", result_text(verdict.winner()), verdict.termination()));
        // Without `ping`, the last words about this game could be taken for the first about the next.
        self.features.has("ping") && !self.features.denies("reuse")
    }
}

/// Whether the array with which an engine describes a game has the same letters as the game's own.
fn has_same_letters(array: &str, game: &dyn Game) -> bool {
    let letters = |array: &str| array.chars().filter(char::is_ascii_alphabetic).collect::<BTreeSet<char>>();
    let start = game.variant().start();
    start.node().chance || letters(array) == letters(start.text().split(' ').next().unwrap_or_default())
}

/// The older way to set up a position, which has no rights to castle or to take en passant.
fn edit(game: &dyn Game, move_prefix: &str) -> Result<String, Trouble> {
    if !has_only_evident_rights(game) {
        return Err(Trouble::Unfit(format!(
            "lacks setboard, so it cannot be told the rights to castle or to take en passant in {}; give the openings \
             as moves, in a book of PGN",
            game.text()
        )));
    }
    let scene = game.scene();
    let [white, black] = Side::BOTH.map(|side| {
        let own = scene.figures.iter().filter(|figure| figure.side == side);
        own.map(|it| format!("{}{}\n", it.letter.of(Side::White), scene.grid.name(it.square)))
            .collect::<String>()
    });
    // Only a move can give Black the turn.
    let turn = if game.node().side == Side::Black { format!("{move_prefix}a2a3\n") } else { String::new() };
    Ok(format!("{turn}edit\n#\n{white}c\n{black}."))
}
