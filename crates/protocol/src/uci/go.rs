//! The arguments of `go`.

use motley_rules::{BySide, Game, MAX_PERFT_DEPTH, Side, shortened};
use motley_search::{Clock, Limits};

use crate::input::{duration, number};
use crate::job::Until;

const MILLISECOND: f64 = 0.001;

const KEYWORDS: [&str; 13] = [
    "searchmoves",
    "ponder",
    "wtime",
    "btime",
    "winc",
    "binc",
    "movestogo",
    "depth",
    "nodes",
    "mate",
    "movetime",
    "infinite",
    "perft",
];

pub(super) enum Go {
    Search(Limits, Until),
    Perft(u32),
}

impl Go {
    /// Unknown words are passed over, and added to `ignored`.
    pub(super) fn read(text: &str, game: &dyn Game, ignored: &mut Vec<String>) -> Result<Go, String> {
        let text = text.to_ascii_lowercase();
        let mut words = text.split_whitespace().peekable();
        let (mut limits, mut until) = (Limits::default(), Until::Limit);
        let (mut clocks, mut has_clock) = (BySide([Clock::default(); 2]), BySide([false; 2]));
        let mut moves_to_go = None;
        while let Some(name) = words.next() {
            let mut value = || words.next().unwrap_or_default();
            let side = if name.starts_with('w') { Side::White } else { Side::Black };
            match name {
                "wtime" | "btime" => {
                    (clocks[side].remaining, has_clock[side]) = (duration(name, value(), MILLISECOND)?, true);
                }
                "winc" | "binc" => clocks[side].increment = duration(name, value(), MILLISECOND)?,
                "movestogo" => moves_to_go = Some(number(name, value())?).filter(|&turns| turns > 0),
                "movetime" => limits.move_time = Some(duration(name, value(), MILLISECOND)?),
                "depth" => limits.depth = Some(number(name, value())?),
                "nodes" => limits.nodes = Some(number(name, value())?),
                "mate" => limits.mate = Some(number(name, value())?),
                "infinite" => until = Until::Stopped,
                "ponder" => until = Until::PonderHit,
                "perft" => return perft(number(name, value())?),
                "searchmoves" => {
                    while let Some(text) = words.next_if(|word| !KEYWORDS.contains(word)) {
                        limits.only.push(game.parse(text).map_err(|error| error.to_string())?);
                    }
                }
                _ => ignored.push(name.to_owned()),
            }
        }
        let side = game.node().side;
        if game.viewer() == Some(!side) && game.hides_from(!side) && !game.actions().is_empty() {
            return Err(format!("{side} is to act, but the position was given as {} sees it", !side));
        }
        if has_clock[!side] && !has_clock[side] && !limits.is_bounded() {
            return Err(format!("go gives no time for {side}, who is to move"));
        }
        limits.clock = has_clock[side].then_some(Clock { moves_to_go, ..clocks[side] });
        // A misspelled limit must not start an endless search.
        if until == Until::Limit && !limits.is_bounded() && !ignored.is_empty() {
            return Err(format!("go has no argument '{}'", shortened(&std::mem::take(ignored)[0])));
        }
        let until = if limits.is_bounded() { until } else { Until::Stopped };
        Ok(Go::Search(limits, until))
    }
}

fn perft(depth: u32) -> Result<Go, String> {
    match depth {
        0..=MAX_PERFT_DEPTH => Ok(Go::Perft(depth)),
        _ => Err(format!("perft goes to a depth of at most {MAX_PERFT_DEPTH}")),
    }
}
