//! The arguments of `go`.

use motley_game::{BySide, Game, MAX_PERFT_DEPTH, Side, shortened};
use motley_search::{Clock, Limits};

use crate::input::{duration, number};
use crate::job::Until;

const MILLISECOND: f64 = 0.001;
/// So many illegal `searchmoves` are named.
const MOST_NOTES: usize = 10;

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
    /// Unknown words and illegal `searchmoves` are passed over, with a note on each.
    pub(super) fn read(text: &str, game: &dyn Game, notes: &mut Vec<String>) -> Result<Go, String> {
        let text = text.to_ascii_lowercase();
        let mut words = text.split_whitespace().peekable();
        let (mut limits, mut until) = (Limits::default(), Until::Limit);
        let (mut clocks, mut has_clock) = (BySide([Clock::default(); 2]), BySide([false; 2]));
        let (mut moves_to_go, mut ignored, mut illegal) = (None, Vec::new(), Vec::new());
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
                        match game.parse(text) {
                            Ok(action) => limits.only.push(action),
                            Err(error) => illegal.push(error),
                        }
                    }
                }
                _ => ignored.push(name),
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
            return Err(format!("go has no argument '{}'", shortened(ignored[0])));
        }
        if let Some(error) = illegal.first().filter(|_| limits.only.is_empty()) {
            return Err(error.to_string());
        }
        notes.extend((!ignored.is_empty()).then(|| shortened(&ignored.join(" "))));
        notes.extend(illegal.iter().take(MOST_NOTES).map(ToString::to_string));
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
