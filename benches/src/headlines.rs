//! Chess, Different Armies and Cohen's Error beside cozy-chess and Fairy-Stockfish; threads; start-up.

use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result};

use crate::program::{Program, peak_megabytes};
use crate::{Arguments, alternate};

const START: &str = "startpos";
const KIWIPETE: &str = "fen r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
const ARMIES: &str = "cwda-rookies-nutters";
const FAIRY_DEFINITIONS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/peers/variants.ini");
const SEARCH_MS: u32 = 1000;

/// A program, its game, and its number of threads.
type Entrant<'a> = (&'a Path, &'a str, u32);

#[derive(Clone, Copy)]
enum Task {
    Perft(&'static str, u32),
    Search,
}

pub(crate) fn print(arguments: &Arguments) -> Result<()> {
    let (motley, fairy) = (arguments.motley.as_path(), arguments.fairy.as_path());
    let cozy = arguments.cozy.as_deref().context("--cozy is missing")?;
    let (chess, armies) = ((motley, "chess", 1), (motley, ARMIES, 1));
    let [five, six] = [5, 6].map(|depth| Task::Perft(START, depth));
    let rows: [(&str, Task, Entrant<'_>, Entrant<'_>); 9] = [
        ("chess perft, start; cozy-chess", six, chess, (cozy, "chess", 1)),
        ("chess perft, Kiwipete; cozy-chess", Task::Perft(KIWIPETE, 5), chess, (cozy, "chess", 1)),
        ("Different Armies perft; Motley's chess", six, armies, chess),
        ("Different Armies perft; Fairy-Stockfish", five, armies, (fairy, ARMIES, 1)),
        (
            "Cohen's Error perft; Fairy-Stockfish",
            five,
            (motley, "cohens-error", 1),
            (fairy, "cohens-error", 1),
        ),
        ("chess search; Fairy-Stockfish", Task::Search, chess, (fairy, "chess", 1)),
        ("Different Armies search; Fairy-Stockfish", Task::Search, armies, (fairy, ARMIES, 1)),
        ("chess search, two threads; one thread", Task::Search, (motley, "chess", 2), chess),
        ("chess perft, two threads; one thread", six, (motley, "chess", 2), chess),
    ];
    println!("| Measure; yardstick | Motley, M/s | Yardstick, M/s | Ratio |\n| --- | ---: | ---: | ---: |");
    for (title, task, ours, theirs) in rows {
        let mut programs = [enter(ours, fairy)?, enter(theirs, fairy)?];
        let [ours, theirs, ratio] = alternate(arguments.rounds, || {
            let [ours, theirs] = &mut programs;
            Ok([rate(ours, task)?, rate(theirs, task)?])
        })?;
        println!("| {title} | {ours:.2} | {theirs:.2} | {ratio:.2} |");
    }
    let [ours, theirs, _] = alternate(4 * arguments.rounds, || Ok([start_up(motley)?, start_up(fairy)?]))?;
    println!("\nStart to `uciok`: {ours:.1} ms (Fairy-Stockfish: {theirs:.1} ms).");
    let mut program = enter(armies, fairy)?;
    program.set("Hash", "1")?;
    program.search(START, SEARCH_MS)?;
    if let Some(megabytes) = peak_megabytes(program.id()) {
        println!("Peak memory in a Different Armies search with a 1 MB table: {megabytes:.1} MB.");
    }
    Ok(())
}

fn enter((path, game, threads): Entrant<'_>, fairy: &Path) -> Result<Program> {
    let mut program = Program::start(path)?;
    if path == fairy {
        program.set("VariantPath", FAIRY_DEFINITIONS)?;
    }
    program.set("UCI_Variant", game)?;
    program.set("Threads", &threads.to_string())?;
    Ok(program)
}

fn rate(program: &mut Program, task: Task) -> Result<f64> {
    Ok(match task {
        Task::Perft(position, depth) => program.perft(position, depth)?.rate(),
        Task::Search => program.search(START, SEARCH_MS)?.rate(),
    })
}

/// In milliseconds.
fn start_up(path: &Path) -> Result<f64> {
    let started = Instant::now();
    let _running = Program::start(path)?;
    Ok(1000.0 * started.elapsed().as_secs_f64())
}
