//! What `motley match` itself costs beside fastchess, in the same match of chess at one node a move. Linux only.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use crate::Arguments;

const BOOK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/cutechess/tabiya.epd");
const TICKS_PER_SECOND: f64 = 100.0;

/// A finished program's own use, without that of its children.
struct Usage {
    seconds: f64,
    cpu_seconds: f64,
    megabytes: f64,
}

fn measure(command: &mut Command) -> Result<Usage> {
    let started = Instant::now();
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    let mut megabytes = 0.0;
    // Its times can be read until it has been waited for.
    let ticks = loop {
        megabytes = crate::program::peak_megabytes(child.id()).unwrap_or(megabytes);
        let stat = fs::read_to_string(format!("/proc/{}/stat", child.id()))?;
        let fields: Vec<&str> = stat.rsplit_once(") ").context("an odd /proc")?.1.split(' ').collect();
        if fields[0] == "Z" {
            break fields[11].parse::<f64>()? + fields[12].parse::<f64>()?;
        }
        std::thread::sleep(Duration::from_millis(5));
    };
    let seconds = started.elapsed().as_secs_f64();
    ensure!(child.wait()?.success(), "{command:?} has failed");
    Ok(Usage { seconds, cpu_seconds: ticks / TICKS_PER_SECOND, megabytes })
}

fn play(mut arena: Command, motley: &Path, games: u32, more: &str, record: &Path) -> Result<Usage> {
    let flags = format!("-engine name=a -engine name=b -games 2 -rounds {} -repeat {more}", games / 2);
    arena.args(flags.split_whitespace()).args([
        "-each",
        &format!("cmd={}", motley.display()),
        "nodes=1",
        "option.Hash=1",
    ]);
    arena.args([
        "-openings",
        &format!("file={BOOK}"),
        "format=epd",
        "-pgnout",
        &format!("file={}", record.display()),
    ]);
    measure(arena.current_dir(record.parent().context("no folder")?))
}

pub(crate) fn print(arguments: &Arguments, fastchess: &Path) -> Result<()> {
    let (folder, motley) = (tempfile::tempdir()?, arguments.motley.canonicalize()?);
    let command = |verb: &str| {
        let mut command = Command::new(&motley);
        command.arg(verb);
        command
    };
    println!("| Arena | Own CPU, \u{b5}s a move | Whole match, \u{b5}s a move |\n| --- | ---: | ---: |");
    for (name, arena) in
        [("Motley", command("match")), ("fastchess", Command::new(fastchess.canonicalize()?))]
    {
        let record = folder.path().join(name);
        let usage = play(arena, &motley, 1000, "", &record)?;
        let moves = fs::read_to_string(record)?.matches('{').count() as f64;
        println!("| {name} | {:.0} | {:.0} |", 1e6 * usage.cpu_seconds / moves, 1e6 * usage.seconds / moves);
    }
    println!("\n| Games | Match, MB | `merge`, s | `replay`, s |\n| ---: | ---: | ---: | ---: |");
    for games in [10_000, 100_000] {
        let record = folder.path().join(games.to_string());
        let megabytes =
            play(command("match"), &motley, games, "-maxmoves 2 -concurrency 2", &record)?.megabytes;
        let merge = measure(command("merge").arg(&record).arg("--pgn").arg(record.with_extension("joined")))?;
        let replay = measure(command("replay").arg(&record).arg("--quiet"))?;
        println!("| {games} | {megabytes:.1} | {:.2} | {:.2} |", merge.seconds, replay.seconds);
    }
    Ok(())
}
