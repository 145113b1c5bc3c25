//! Reads what an XBoard engine writes.

use motley_game::{Action, Game, read_result};
use motley_record::san;
use motley_search::Score;

use crate::error::excerpt;
use crate::player::{Heard, Opinion, Trouble};

/// A score of this plus N means mate in N moves.
const MATE: i32 = 100_000;

/// What an engine has said while it was being set up, or told of moves.
#[derive(Default)]
pub(super) struct Remarks {
    /// The first field of the FEN with which it has described the game.
    pub(super) array: Option<String>,
    pub(super) refused_position: bool,
    /// Its answer to a limit on nodes or depth that it does not know.
    pub(super) refused_limit: Option<String>,
    /// Its answer to a move that it takes for illegal.
    pub(super) refused_move: Option<String>,
}

impl Remarks {
    pub(super) fn note(&mut self, line: &str) {
        if let Some(setup) = line.strip_prefix("setup ") {
            let array = setup.split(' ').find(|word| word.contains('/') && !word.starts_with('('));
            self.array = array.and_then(|array| array.split('[').next()).map(str::to_owned);
        }
        self.refused_position |= line.starts_with("tellusererror Illegal position");
        let command = line.split_once(": ").and_then(|(_, command)| command.split(' ').next());
        if (line.starts_with("Error") || is_illegal_move(line)) && matches!(command, Some("nps" | "sd")) {
            self.refused_limit = Some(excerpt(line));
        } else if is_illegal_move(line) {
            self.refused_move.get_or_insert_with(|| excerpt(line));
        }
    }
}

/// Renumbers the ranks in a move.
pub(super) fn shift_ranks(text: &str, by: i64) -> String {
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
    // XBoard makes a queen of a pawn on the last rank unless it gets a letter, so one that stays a pawn has its own.
    let unpromoted = || {
        let (squares, letter) = spelling.split_at_checked(spelling.len().checked_sub(1)?)?;
        let action = game.parse(squares).ok().filter(|action| action.is_displacement())?;
        letter
            .eq_ignore_ascii_case(&game.variant().piece_type(action.mover()).letter.to_string())
            .then_some(action)
    };
    san::read(game, &spelling).ok().or_else(unpromoted).ok_or_else(|| Trouble::illegal(text))
}

fn is_illegal_move(line: &str) -> bool {
    line.starts_with("Illegal move") || line.starts_with("illegal move")
}

pub(super) fn hear(game: &dyn Game, line: &str, rank_offset: i64) -> Heard {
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
        // A line that ends so has failed high or low, and its score is only a bound.
        _ if line.ends_with(['!', '?']) => Heard::Nothing,
        [depth, score, _time, nodes] => {
            read_opinion(depth, score, nodes).map_or(Heard::Nothing, Heard::Opinion)
        }
        _ => Heard::Nothing,
    }
}

fn read_opinion(depth: &str, score: &str, nodes: &str) -> Option<Opinion> {
    let score = match score.parse::<i32>().ok()? {
        score if score > MATE => Score::Mate(score - MATE),
        score if score < -MATE => Score::Mate(score + MATE),
        score => Score::Centipawns(score),
    };
    let depth = depth.trim_end_matches(['.', '&', '+']).parse().ok()?;
    Some(Opinion { score, depth, nodes: nodes.parse().unwrap_or(0) })
}
