//! Each game's middlegames, beside Fairy-Stockfish playing the middlegames of plain chess.

use std::fs;

use anyhow::{Context, Result};
use motley_catalogue::{Case, Catalogue, read_suite};

use crate::program::{Program, Work};
use crate::{Arguments, alternate, median};

/// Read at run time, since it lies outside this package.
const SUITE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../perft/suites/referee.epd");
/// A perft goes deeper until it takes this long, in seconds, or is this deep.
const LEAST_TIME: f64 = 0.015;
const DEEPEST: u32 = 10;
const SEARCH_MS: u32 = 120;
const BRIEF_MS: u32 = 30;

pub(crate) fn print(arguments: &Arguments, names: &[String]) -> Result<()> {
    let catalogue = Catalogue::built_in();
    let suite = fs::read_to_string(SUITE).with_context(|| format!("cannot read {SUITE}"))?;
    let cases: Vec<Case> =
        read_suite(&suite, catalogue, catalogue.variant("chess")?).collect::<Result<_, _>>()?;
    let (mut motley, mut fairy) = (Program::start(&arguments.motley)?, Program::start(&arguments.fairy)?);
    let chess = middlegames(&cases, "chess");
    let (mut perft_ratios, mut slowest) = (Vec::new(), (0.0, ""));
    println!("| Game | Perft, M/s | Ratio | Search, M/s | Ratio |\n| --- | ---: | ---: | ---: | ---: |");
    for about in catalogue.list().filter(|about| names.is_empty() || names.contains(&about.name)) {
        let own = middlegames(&cases, &about.name);
        motley.set("UCI_Variant", &about.name)?;
        let mut compare = |measure: fn(&mut Program, &str) -> Result<Work>| {
            alternate(arguments.rounds, || {
                Ok([rate(&mut motley, &own, measure)?, rate(&mut fairy, &chess, measure)?])
            })
        };
        let [perft, _, perft_ratio] = compare(perft)?;
        let [search, _, search_ratio] = compare(|program, position| program.search(position, SEARCH_MS))?;
        println!("| `{}` | {perft:.0} | {perft_ratio:.1} | {search:.2} | {search_ratio:.1} |", about.name);
        perft_ratios.push(perft_ratio);
        for position in &own {
            let times = (0..arguments.rounds).map(|_| Ok(motley.search(position, BRIEF_MS)?.seconds));
            let seconds = median(times.collect::<Result<_>>()?);
            if seconds > slowest.0 {
                slowest = (seconds, &about.name);
            }
        }
    }
    println!("\nMedian perft ratio: {:.1}.", median(perft_ratios));
    println!("Latest answer to `go movetime {BRIEF_MS}`: {:.0} ms, in `{}`.", 1000.0 * slowest.0, slowest.1);
    Ok(())
}

/// As arguments of `position`. Chance would answer a search at once, so its first outcomes are played.
fn middlegames(cases: &[Case], name: &str) -> Vec<String> {
    let position = |case: &Case| {
        let mut game = case.game.fork();
        while let Some(&outcome) = game.actions().first().filter(|_| game.node().chance) {
            game.push(outcome);
        }
        format!("fen {}", game.text())
    };
    let is_wanted = |case: &&Case| case.game.variant().name() == name && case.game.node().move_number > 1;
    cases.iter().filter(is_wanted).map(position).collect()
}

fn rate(
    program: &mut Program,
    positions: &[String],
    measure: fn(&mut Program, &str) -> Result<Work>,
) -> Result<f64> {
    let add = |total: Work, position: &String| measure(program, position).map(|work| total.and(work));
    Ok(positions.iter().try_fold(Work::default(), add)?.rate())
}

fn perft(program: &mut Program, position: &str) -> Result<Work> {
    let mut work = Work::default();
    for depth in 2..=DEEPEST {
        work = program.perft(position, depth)?;
        if work.seconds >= LEAST_TIME {
            break;
        }
    }
    Ok(work)
}
