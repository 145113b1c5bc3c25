//! Chess, Different Armies and Cohen's Error beside cozy-chess and Fairy-Stockfish; threads; start-up.

use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result};

use crate::program::{Program, peak_megabytes};
use crate::{Arguments, alternate, median};

const START: &str = "startpos";
const KIWIPETE: &str = "fen r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
const ARMIES: &str = "cwda-rookies-nutters";
const FAIRY_DEFINITIONS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/peers/variants.ini");
const SEARCH_MS: u32 = 1000;

/// A program, its game, and its number of threads.
type Entrant<'a> = (&'a Path, &'a str, u32);

#[derive(Clone, Copy, PartialEq)]
enum Task {
    Perft(&'static str, u32),
    Search,
}

pub(crate) fn print(arguments: &Arguments) -> Result<()> {
    let (motley, fairy) = (arguments.motley.as_path(), arguments.fairy.as_path());
    let cozy = arguments.cozy.as_deref().context("--cozy is missing")?;
    let (chess, armies) = ((motley, "chess", 1), (motley, ARMIES, 1));
    let [five, six] = [5, 6].map(|depth| Task::Perft(START, depth));
    let rows: [(&str, Task, Entrant<'_>, Entrant<'_>); 8] = [
        ("chess perft, start; cozy-chess", six, chess, (cozy, "chess", 1)),
        ("chess perft, Kiwipete; cozy-chess", Task::Perft(KIWIPETE, 5), chess, (cozy, "chess", 1)),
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
    // A measure that is in two rows is taken only once, so that it has one value.
    let mut measures: Vec<(Task, Entrant<'_>)> = Vec::new();
    for measure in rows.iter().flat_map(|&(_, task, ours, theirs)| [(task, ours), (task, theirs)]) {
        if !measures.contains(&measure) {
            measures.push(measure);
        }
    }
    let mut programs =
        measures.iter().map(|&(_, entrant)| enter(entrant, fairy)).collect::<Result<Vec<_>>>()?;
    let mut rates = vec![Vec::new(); measures.len()];
    for _ in 0..arguments.rounds {
        for ((program, &(task, _)), rates) in programs.iter_mut().zip(&measures).zip(&mut rates) {
            rates.push(rate(program, task)?);
        }
    }
    drop(programs);
    // The ratio is of the figures as they are printed, so that a reader can check it.
    let shown = |measure: (Task, Entrant<'_>)| {
        let index = measures.iter().position(|&it| it == measure).expect("every row's measures were listed");
        (100.0 * median(rates[index].clone())).round() / 100.0
    };
    println!("| Measure; yardstick | Motley, M/s | Yardstick, M/s | Ratio |\n| --- | ---: | ---: | ---: |");
    for (title, task, ours, theirs) in rows {
        let [ours, theirs] = [ours, theirs].map(|entrant| shown((task, entrant)));
        println!("| {title} | {ours:.2} | {theirs:.2} | {:.2} |", ours / theirs);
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
