//! Measures Motley beside other programs. They take turns within one run, so that the machine's moods hit all alike.

mod arena;
mod armies;
mod catalogue;
mod chances;
mod depths;
mod headlines;
mod mates;
mod plot;
mod program;
mod table;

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
    /// Its build for large boards and all variants, which plays the games that the other lacks
    #[arg(long, value_name = "PATH")]
    fairy_large: Option<PathBuf>,
    /// The program in benches/cozy
    #[arg(long, value_name = "PATH", required_unless_present_any = ["games", "fastchess", "table", "armies", "mates", "depths", "chances"])]
    cozy: Option<PathBuf>,
    /// Measure the arena beside this fastchess, instead of the headline figures
    #[arg(long, value_name = "PATH")]
    fastchess: Option<PathBuf>,
    /// Measure these games, or all of them, instead of the headline figures
    #[arg(long, value_name = "NAME", num_args = 0..)]
    games: Option<Vec<String>>,
    /// Draw the figures of those games into this SVG file
    #[arg(long, value_name = "FILE", requires = "games")]
    plot: Option<PathBuf>,
    /// Measure what a table gains in chess's perft of this depth, instead of the headline figures
    #[arg(long, value_name = "DEPTH")]
    table: Option<u32>,
    /// Measure how well untrained games are judged, with armies drawn from this seed, instead of the headline figures
    #[arg(long, value_name = "SEED")]
    armies: Option<u64>,
    /// Measure `go mate` over the mates in two to five of this EPD file, instead of the headline figures
    #[arg(long, value_name = "FILE")]
    mates: Option<PathBuf>,
    /// The Stockfish beside which that is measured
    #[arg(long, value_name = "PATH", default_value = "stockfish")]
    stockfish: PathBuf,
    /// List the depth that each game reaches with so many nodes, instead of the headline figures
    #[arg(long, value_name = "NODES")]
    depths: Option<u64>,
    /// Compare the win chances with the results of this record of timed games, instead of the headline figures
    #[arg(long, value_name = "FILE")]
    chances: Option<PathBuf>,
    /// How often each figure is measured. The median is shown
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    match (&arguments.fastchess, &arguments.games, arguments.table) {
        (Some(fastchess), ..) => arena::print(&arguments, fastchess),
        (_, Some(names), _) => catalogue::print(&arguments, names),
        (.., Some(depth)) => table::print(&arguments, depth),
        _ if let Some(seed) = arguments.armies => armies::print(&arguments, seed),
        _ if let Some(file) = &arguments.mates => mates::print(&arguments, file),
        _ if let Some(nodes) = arguments.depths => depths::print(&arguments, nodes),
        _ if let Some(record) = &arguments.chances => chances::print(record),
        (None, None, None) => headlines::print(&arguments),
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
