//! Measures Motley beside other programs. They take turns within one run, so that the machine's moods hit all alike.

mod arena;
mod catalogue;
mod headlines;
mod program;

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;

/// Prints a Markdown table of Motley's speed beside that of other programs
#[derive(Parser)]
struct Arguments {
    /// A release build of Motley
    #[arg(long, value_name = "PATH")]
    motley: PathBuf,
    /// Fairy-Stockfish
    #[arg(long, value_name = "PATH", default_value = "fairy-stockfish")]
    fairy: PathBuf,
    /// The program in benches/cozy
    #[arg(long, value_name = "PATH", required_unless_present_any = ["games", "fastchess"])]
    cozy: Option<PathBuf>,
    /// Measure the arena beside this fastchess, instead of the headline figures
    #[arg(long, value_name = "PATH")]
    fastchess: Option<PathBuf>,
    /// Measure these games, or all of them, instead of the headline figures
    #[arg(long, value_name = "NAME", num_args = 0..)]
    games: Option<Vec<String>>,
    /// How often each figure is measured. The median is shown
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    match (&arguments.fastchess, &arguments.games) {
        (Some(fastchess), _) => arena::print(&arguments, fastchess),
        (None, Some(names)) => catalogue::print(&arguments, names),
        (None, None) => headlines::print(&arguments),
    }
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(f64::NAN)
}

/// The medians of two figures that are measured in turn, and the ratio of those medians.
fn alternate(rounds: u32, mut measure: impl FnMut() -> Result<[f64; 2]>) -> Result<[f64; 3]> {
    let pairs: Vec<[f64; 2]> = (0..rounds).map(|_| measure()).collect::<Result<_>>()?;
    let [ours, theirs] = [0, 1].map(|column| median(pairs.iter().map(|pair| pair[column]).collect()));
    Ok([ours, theirs, ours / theirs])
}
