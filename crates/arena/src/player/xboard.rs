//! Plays through version 2 of the XBoard protocol.
//!
//! The engine is kept in force mode and is told `go` for each move, so that it never starts to think by itself.

use std::time::{Duration, Instant};

use motley_record::san;
use motley_rules::{Action, BySide, Form, Game, Side, read_result, result_text};
use motley_search::Score;

use super::process::Process;
use super::{Choice, Heard, Opinion, Player, Request, Trouble, find};
use crate::Engine;
use crate::clock::{Clock, Limits};
use crate::engine::{GameName, ORTHODOX, SHUFFLED};
use crate::error::excerpt;
use crate::verdict::Verdict;

/// The features that the arena heeds, or that ask for nothing it would otherwise do.
const ACCEPTED: [&str; 16] = [
    "ping", "setboard", "usermove", "time", "reuse", "variants", "option", "memory", "smp", "nps", "done",
    "myname", "debug", "sigint", "sigterm", "colors",
];

/// A score of this plus N means mate in N moves.
const MATE: i32 = 100_000;

/// The seconds for each move of an engine that only depth limits. The protocol cannot say "no clock".
const AMPLE_SECONDS: u32 = 10_000;

/// What an engine has said of itself, in order.
#[derive(Default)]
struct Features(Vec<(String, String)>);

impl Features {
    /// Reads the `name=value` and `name="value"` pairs of one line.
    fn read(mut text: &str) -> Vec<(String, String)> {
        let mut pairs = Vec::new();
        while let Some((name, rest)) = text.split_once('=') {
            let (rest, end) = rest.strip_prefix('"').map_or((rest, ' '), |quoted| (quoted, '"'));
            let (value, rest) = rest.split_once(end).unwrap_or((rest, ""));
            pairs.push((name.trim().to_owned(), value.to_owned()));
            text = rest;
        }
        pairs
    }

    fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().rfind(|(other, _)| other == name).map(|(_, value)| value.as_str())
    }

    fn has(&self, name: &str) -> bool {
        self.get(name) == Some("1")
    }

    fn denies(&self, name: &str) -> bool {
        self.get(name) == Some("0")
    }

    fn options(&self) -> Vec<String> {
        let options = self.0.iter().filter(|(name, _)| name == "option");
        options.filter_map(|(_, option)| Some(option.split_once(" -")?.0.to_owned())).collect()
    }
}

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
                Some(line) => self.note_features(&line),
                // `done` is optional, unless the engine has promised it.
                None if !self.features.0.is_empty() && !self.features.denies("done") => break,
                None => return Err(Trouble::stall("no answer to 'protover 2'", self.patience)),
            }
        }
        Ok(())
    }

    fn note_features(&mut self, line: &str) {
        for (name, value) in line.strip_prefix("feature ").map(Features::read).unwrap_or_default() {
            let is_accepted = ACCEPTED.contains(&name.as_str()) || value == "0";
            self.process.send(format!("{} {name}", if is_accepted { "accepted" } else { "rejected" }));
            self.features.0.push((name, value));
        }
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

    fn select(&mut self, game: &GameName) -> Result<(), Trouble> {
        self.variant = game.xboard.clone().unwrap_or_else(|| game.name.clone());
        let variants = self.features.get("variants").unwrap_or(ORTHODOX);
        let variants: Vec<String> = variants.split(',').map(|name| name.trim().to_owned()).collect();
        match find(&variants, &self.variant) {
            Some(name) => self.variant = name.clone(),
            None if self.variant == ORTHODOX => {}
            // An option may have loaded it since the list was sent. Then only the answer to `variant` tells.
            None if self.has_options && self.confirms_variant()? => {}
            None => return Err(Trouble::no_variant(&self.variant)),
        }
        Ok(())
    }

    fn check_limits(&self) -> Result<(), Trouble> {
        let has_time = self.limits.control.is_some() || self.limits.fixed_time.is_some();
        if self.limits.nodes.is_some() && (has_time || self.features.denies("nps")) {
            let reason = "can obey nodes= only through XBoard's nps command, and then not beside tc= or st=";
            return Err(Trouble::Unfit(reason.to_owned()));
        }
        Ok(())
    }

    /// Whether the engine answers `variant` by describing a board.
    fn confirms_variant(&mut self) -> Result<bool, Trouble> {
        self.process.send(format!("new\nvariant {}\nforce", self.variant));
        Ok(self.synchronise()?.has_setup)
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
            (_, Some(time), _) => format!("st {}", time.as_secs_f64()),
            (_, _, Some(nodes)) => format!("nps {nodes}\nst 1"),
            _ => format!("st {AMPLE_SECONDS}"),
        };
        time + &depth.map(|depth| format!("\nsd {depth}")).unwrap_or_default()
    }
}

/// What an engine has said while it was being set up.
#[derive(Default)]
struct Remarks {
    has_setup: bool,
    refused_position: bool,
    /// Its answer to a limit on nodes or depth that it does not know.
    refused_limit: Option<String>,
}

impl Remarks {
    fn note(&mut self, line: &str) {
        self.has_setup |= line.starts_with("setup ");
        self.refused_position |= line.starts_with("tellusererror Illegal position");
        let command = line.split_once(": ").and_then(|(_, command)| command.split(' ').next());
        if (line.starts_with("Error") || is_illegal_move(line)) && matches!(command, Some("nps" | "sd")) {
            self.refused_limit = Some(excerpt(line));
        }
    }
}

impl Player for XBoard {
    fn begin(&mut self, name: &GameName, game: &dyn Game, side: Side) -> Result<(), Trouble> {
        self.select(name)?;
        // The protocol counts the ranks of a move from 0 on a board of exactly ten.
        self.rank_offset = (name.has_plain_turns && game.variant().grid().ranks() == 10).into();
        (self.side, self.has_moved) = (side, false);
        self.process.send("new");
        if self.variant != ORTHODOX {
            self.process.send(format!("variant {}", self.variant));
        }
        self.process.send(format!("force\neasy\npost\n{}", self.limit_commands()));
        if self.features.has("setboard") {
            self.process.send(format!("setboard {}", game.text_for(side)));
        } else if name.name != game.variant().name() || game.text() != game.variant().start().text() {
            self.process.send(edit(game, self.move_prefix()));
        }
        let remarks = self.synchronise()?;
        if remarks.refused_position {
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
        self.process.send(format!("{}{text}", self.move_prefix()));
    }

    fn choose(&mut self, game: &dyn Game, clocks: &BySide<Clock>) -> Result<Choice, Trouble> {
        let side = game.node().side;
        let go = match clocks[side].remaining().filter(|_| !self.features.denies("time")) {
            Some(own) => {
                let [own, other] =
                    [own, clocks[!side].remaining().unwrap_or(own)].map(|it| it.as_millis() / 10);
                format!("time {}\notim {}\ngo", own.max(1), other.max(1))
            }
            None => "go".to_owned(),
        };
        let request = Request { go, hurry: "?", clock: &clocks[side], patience: self.patience };
        let choice = request.run(&mut self.process, |line| hear(game, line, self.rank_offset))?;
        self.process.send("force");
        self.has_moved = true;
        Ok(choice)
    }

    fn end(&mut self, verdict: &Verdict) -> bool {
        self.process.send(format!("result {} {{{}}}", result_text(verdict.winner()), verdict.termination()));
        // Without `ping`, the last words about this game could be taken for the first about the next.
        self.features.has("ping") && !self.features.denies("reuse")
    }
}

/// The older way to set up a position, which has no rights to castle or to take en passant.
fn edit(game: &dyn Game, move_prefix: &str) -> String {
    let scene = game.scene();
    let [white, black] = Side::BOTH.map(|side| {
        let own = scene.figures.iter().filter(|figure| figure.side == side);
        own.map(|it| format!("{}{}\n", it.letter.to_ascii_uppercase(), scene.grid.name(it.square)))
            .collect::<String>()
    });
    // Only a move can give Black the turn.
    let turn = if game.node().side == Side::Black { format!("{move_prefix}a2a3\n") } else { String::new() };
    format!("{turn}edit\n#\n{white}c\n{black}.")
}

/// Renumbers the ranks in a move.
fn shift_ranks(text: &str, by: i64) -> String {
    if by == 0 {
        return text.to_owned();
    }
    let shift = |run: &[u8]| {
        let run = String::from_utf8_lossy(run);
        run.parse::<u8>().map_or_else(|_| run.to_string(), |rank| (i64::from(rank) + by).to_string())
    };
    text.as_bytes().chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit()).map(shift).collect()
}

fn read_move(game: &dyn Game, text: &str, rank_offset: i64) -> Result<Action, Trouble> {
    let spelling = if text.starts_with("0-0") { text.to_owned() } else { shift_ranks(text, rank_offset) };
    san::read(game, &spelling).map_err(|_| Trouble::illegal(text))
}

fn is_illegal_move(line: &str) -> bool {
    line.starts_with("Illegal move") || line.starts_with("illegal move")
}

fn hear(game: &dyn Game, line: &str, rank_offset: i64) -> Heard {
    let false_claim = || Heard::Answer(Err(Trouble::false_claim(line)));
    match line.split_whitespace().take(4).collect::<Vec<_>>()[..] {
        ["move", text, ..] => Heard::Answer(read_move(game, text, rank_offset)),
        ["resign", ..] => Heard::Answer(Err(Trouble::Resigns)),
        // These two are older ways to move and to resign.
        [number, "...", text, ..] if number.trim_end_matches('.').parse::<u32>().is_ok() => {
            Heard::Answer(read_move(game, text, rank_offset))
        }
        [who, "resigns", ..] if who == "computer" || who == game.node().side.to_string() => {
            Heard::Answer(Err(Trouble::Resigns))
        }
        _ if is_illegal_move(line) => false_claim(),
        [first, ..] if let Some(winner) = read_result(first) => {
            // The referee has found that the game goes on, so an engine can only give it up.
            if winner == Some(!game.node().side) {
                Heard::Answer(Err(Trouble::Resigns))
            } else {
                false_claim()
            }
        }
        [depth, score, _time, _nodes] => read_opinion(depth, score).map_or(Heard::Nothing, Heard::Opinion),
        _ => Heard::Nothing,
    }
}

fn read_opinion(depth: &str, score: &str) -> Option<Opinion> {
    let score = match score.parse::<i32>().ok()? {
        score if score > MATE => Score::Mate(score - MATE),
        score if score < -MATE => Score::Mate(score + MATE),
        score => Score::Centipawns(score),
    };
    Some(Opinion { score, depth: depth.trim_end_matches(['.', '&', '+']).parse().ok()? })
}
