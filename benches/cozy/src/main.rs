//! Perft by the cozy-chess crate, behind just enough UCI for the comparison to drive it like any engine.

use std::error::Error;
use std::io::{self, Write};
use std::time::Instant;

use cozy_chess::Board;

/// Shown in the engine's name, so that a build without the fast instructions cannot pass for one with them.
const SLIDERS: &str = if cfg!(target_feature = "bmi2") { "PEXT" } else { "magics" };

/// The last level is counted by the size of each target set, as in the crate's own perft example.
fn perft(board: &Board, depth: u32) -> u64 {
    let mut total = 0;
    match depth {
        0 => return 1,
        1 => board.generate_moves(|moves| {
            total += moves.len() as u64;
            false
        }),
        _ => board.generate_moves(|moves| {
            for chosen in moves {
                let mut next = board.clone();
                next.play_unchecked(chosen);
                total += perft(&next, depth - 1);
            }
            false
        }),
    };
    total
}

fn main() -> Result<(), Box<dyn Error>> {
    let (mut board, mut out) = (Board::default(), io::stdout());
    for line in io::stdin().lines() {
        let line = line?;
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["uci"] => writeln!(out, "id name cozy-chess 0.3.4 ({SLIDERS})\nuciok")?,
            ["isready"] => writeln!(out, "readyok")?,
            ["position", "startpos"] => board = Board::default(),
            ["position", "fen", ref fen @ ..] => {
                board = fen.join(" ").parse().map_err(|error| format!("{error}"))?
            }
            ["go", "perft", depth] => {
                let started = Instant::now();
                let total = perft(&board, depth.parse()?);
                let rate = total as f64 / started.elapsed().as_secs_f64();
                writeln!(out, "info nodes {total} nps {rate:.0}\nNodes searched: {total}")?;
            }
            ["quit"] => break,
            [] | ["setoption" | "ucinewgame", ..] => {}
            _ => return Err(format!("unknown command '{line}'").into()),
        }
    }
    Ok(())
}
