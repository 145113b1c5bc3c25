//! A running engine, whichever protocol it speaks.

mod process;
mod uci;
mod watchdog;
mod xboard;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use motley_rules::{Action, BySide, Game, Side};
use motley_search::Score;

use self::process::Process;
use crate::Engine;
use crate::clock::Clock;
use crate::engine::{GameName, Protocol};
use crate::error::excerpt;
use crate::verdict::{Offence, Verdict};

/// With no clock, an engine that keeps talking has this many times its patience to find an action.
const SILENCES_PER_SEARCH: u32 = 100;

/// Why an engine did not do what it was asked.
#[derive(Debug)]
pub(crate) enum Trouble {
    /// It loses this game. The text says what it did, as the rest of a sentence.
    Forfeit(Offence, String),
    /// It gives this game up.
    Resigns,
    /// It cannot play this match at all. The text says why, as the rest of a sentence.
    Unfit(String),
    /// The match has been stopped.
    Stopped,
}

impl Trouble {
    fn stall(what: &str, waited: Duration) -> Trouble {
        Trouble::Forfeit(Offence::Stall, format!("stalled ({what} in {} s)", waited.as_secs_f64()))
    }

    fn illegal(text: &str) -> Trouble {
        Trouble::Forfeit(Offence::IllegalMove, format!("made an illegal move ({})", excerpt(text)))
    }

    fn false_claim(text: &str) -> Trouble {
        Trouble::Forfeit(Offence::FalseClaim, format!("made a false claim ({})", excerpt(text)))
    }

    fn no_option(name: &str, offered: &[String]) -> Trouble {
        let offered = if offered.is_empty() { "none".to_owned() } else { offered.join(", ") };
        Trouble::Unfit(format!("has no option '{name}'; it offers {offered}"))
    }

    fn no_variant(name: &str) -> Trouble {
        Trouble::Unfit(format!("does not offer the variant '{name}'; give its own name for it with variant="))
    }
}

/// What an engine thinks of its position.
#[derive(Clone, Copy)]
pub(crate) struct Opinion {
    pub(crate) score: Score,
    pub(crate) depth: u32,
}

/// An engine's decision.
pub(crate) struct Choice {
    pub(crate) action: Action,
    pub(crate) opinion: Option<Opinion>,
    pub(crate) time: Duration,
}

/// An engine at the board. All that it learns of a game comes through these calls, as its side observes it.
pub(crate) trait Player {
    /// Sets up a new game from its first position.
    fn begin(&mut self, name: &GameName, game: &dyn Game, side: Side) -> Result<(), Trouble>;

    /// Tells of an action that is about to be played, whoever chose it.
    fn observe(&mut self, game: &dyn Game, action: Action);

    /// Asks for a legal action, in time.
    fn choose(&mut self, game: &dyn Game, clocks: &BySide<Clock>) -> Result<Choice, Trouble>;

    /// Tells how the game ended, and returns whether the same process can play another.
    fn end(&mut self, verdict: &Verdict) -> bool;
}

/// Starts an engine and sets its options. Its waits end when `stop` is set.
pub(crate) fn start(engine: &Engine, stop: &Arc<AtomicBool>) -> Result<Box<dyn Player>, Trouble> {
    let process = Process::start(engine, Arc::clone(stop))?;
    Ok(match engine.protocol {
        Protocol::Uci => Box::new(uci::Uci::greet(process, engine)?),
        Protocol::XBoard => Box::new(xboard::XBoard::greet(process, engine)?),
    })
}

/// What a line means that comes while an engine thinks.
enum Heard {
    Nothing,
    Opinion(Opinion),
    Answer(Result<Action, Trouble>),
}

/// One request for an action.
struct Request<'a> {
    /// The lines that start the search.
    go: String,
    /// The line that demands an answer at once.
    hurry: &'static str,
    clock: &'a Clock,
    patience: Duration,
}

impl Request<'_> {
    /// Starts the search and waits for its end. `hear` interprets each line.
    fn run(self, process: &mut Process, hear: impl Fn(&str) -> Heard) -> Result<Choice, Trouble> {
        let allowance = self.clock.allowance();
        let longest = allowance.unwrap_or(self.patience * SILENCES_PER_SEARCH);
        let (started, mut opinion) = (Instant::now(), None);
        process.send(self.go.as_str());
        loop {
            let deadline =
                if allowance.is_some() { started + longest } else { Instant::now() + self.patience };
            let line = process.read(deadline)?;
            let heard = line.as_ref().map_or(Heard::Nothing, |line| hear(&line.text));
            let time = line.map(|line| line.arrived.saturating_duration_since(started));
            match (time.filter(|&time| time <= longest), heard) {
                (Some(time), Heard::Answer(action)) => return Ok(Choice { action: action?, opinion, time }),
                (Some(_), Heard::Opinion(latest)) => opinion = Some(latest),
                (Some(_), Heard::Nothing) => {}
                (None, Heard::Answer(_)) if allowance.is_some() => return Err(lost_on_time()),
                (None, _) if allowance.is_some() => return Err(self.late_or_stalled(process, hear)),
                (None, _) if time.is_some() => return Err(Trouble::stall("no move", longest)),
                (None, _) => return Err(Trouble::stall("no output", self.patience)),
            }
        }
    }

    /// The flag has fallen. An engine that still answers was only slow.
    fn late_or_stalled(&self, process: &mut Process, hear: impl Fn(&str) -> Heard) -> Trouble {
        let is_answer = |line: &str| Ok(matches!(hear(line), Heard::Answer(_)));
        process.ask(self.hurry, self.patience, is_answer).err().unwrap_or_else(lost_on_time)
    }
}

fn lost_on_time() -> Trouble {
    Trouble::Forfeit(Offence::Time, "lost on time".to_owned())
}

/// The one of `names` that is `name` in any letter case.
fn find<'a>(names: &'a [String], name: &str) -> Option<&'a String> {
    names.iter().find(|other| other.eq_ignore_ascii_case(name))
}
