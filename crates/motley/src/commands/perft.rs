//! `motley perft`

use std::io;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use anyhow::{Context, ensure};
use motley_catalogue::{Catalogue, read_suite};
use motley_files::read_text_file;
use motley_game::{Action, Game, MAX_PERFT_DEPTH, Variant, divide, shortened};

use super::position::Position;
use super::{naming, progress, threads};

const DEFAULT_DEPTH: u32 = 5;
const LARGEST_SUITE: u64 = 16 << 20;

/// Count the sequences of legal actions of some length
#[derive(clap::Args)]
pub(crate) struct Perft {
    /// The game and the length, in either order. With --suite, the length is the greatest depth to check [default: the
    /// first of `motley variants`; 5, or all of a suite]
    #[arg(value_name = "NAME|DEPTH", num_args = ..=2)]
    words: Vec<String>,
    /// The game, as a flag
    #[arg(short, long, value_name = "NAME")]
    variant: Option<String>,
    /// The length, as a flag
    #[arg(short, long, value_name = "N")]
    depth: Option<String>,
    #[command(flatten)]
    position: Position,
    /// Print the count after each first action
    #[arg(long)]
    divide: bool,
    /// How many threads count
    #[arg(short, long, value_name = "N", default_value_t = 1, value_parser = threads::parser())]
    threads: u16,
    /// Check the counts in a file whose lines are like `FEN ;D1 20 ;D2 400`
    #[arg(long, value_name = "FILE", conflicts_with_all = ["position", "moves", "divide"])]
    suite: Option<PathBuf>,
}

impl Perft {
    pub(crate) fn run(self, catalogue: &Catalogue) -> anyhow::Result<()> {
        let (depths, names): (Vec<&String>, Vec<&String>) =
            self.words.iter().partition(|word| word.bytes().all(|byte| byte.is_ascii_digit()));
        let variant = naming::variant(only("game", names, self.variant.as_ref())?, catalogue)?;
        let depth = only("depth", depths, self.depth.as_ref())?.map(|text| {
            let depth = text.parse().ok().filter(|&depth| depth <= MAX_PERFT_DEPTH);
            depth.with_context(|| format!("the depth '{}' is not in 0..={MAX_PERFT_DEPTH}", shortened(text)))
        });
        let depth: Option<u32> = depth.transpose()?;
        threads::pool(Some(self.threads))?.install(|| match &self.suite {
            Some(path) => Perft::check(path, catalogue, &variant, depth.unwrap_or(MAX_PERFT_DEPTH)),
            None => self.count(&*self.position.game(&variant)?, depth.unwrap_or(DEFAULT_DEPTH)),
        })
    }

    fn count(&self, game: &dyn Game, depth: u32) -> anyhow::Result<()> {
        let (bar, started) = (progress::bar(game.actions().len())?, Instant::now());
        let (total, parts) = count(game, depth, &|| bar.inc(1));
        let seconds = started.elapsed().as_secs_f64();
        drop(bar);
        let mut out = io::stdout().lock();
        for (action, count) in parts.into_iter().filter(|_| self.divide) {
            writeln!(out, "{}: {count}", game.spell(action))?;
        }
        writeln!(out, "Nodes searched: {total}")?;
        writeln!(
            out,
            "Time: {seconds:.3} s, {:.1} million a second",
            total as f64 / seconds.max(1e-9) / 1e6
        )?;
        Ok(())
    }

    fn check(path: &Path, catalogue: &Catalogue, usual: &Variant, deepest: u32) -> anyhow::Result<()> {
        let text = read_text_file(path, LARGEST_SUITE)?;
        let cases = || read_suite(&text, catalogue, usual.clone());
        // A faulty line is told before any long count starts.
        let total = cases().try_fold(0_usize, |total, case| case.map(|_| total + 1));
        let total = total.with_context(|| path.display().to_string())?;
        let (bar, mut right, mut wrong) = (progress::bar(total)?, 0, 0);
        for case in bar.wrap_iter(cases()) {
            let case = case?;
            for &(depth, expected) in case.counts.iter().filter(|&&(depth, _)| depth <= deepest) {
                let (found, _) = count(&*case.game, depth, &|| {});
                if found == expected {
                    right += 1;
                } else {
                    wrong += 1;
                    let line = case.line;
                    bar.suspend(|| {
                        writeln!(io::stdout(), "line {line}: depth {depth} gives {found}, not {expected}")
                    })?;
                }
            }
        }
        ensure!(right + wrong > 0, "{} has no count to check", path.display());
        writeln!(io::stdout(), "{right} passed, {wrong} failed")?;
        ensure!(wrong == 0, "some counts differ from those in {}", path.display());
        Ok(())
    }
}

/// The value that a bare word or a flag gives, if just one does.
fn only<'a>(what: &str, words: Vec<&'a String>, flag: Option<&'a String>) -> anyhow::Result<Option<&'a str>> {
    let mut given = words.into_iter().chain(flag);
    let first = given.next();
    ensure!(given.next().is_none(), "the {what} is given twice");
    Ok(first.map(String::as_str))
}

/// The total, and the count after each first action.
fn count(game: &dyn Game, depth: u32, step: &(dyn Fn() + Sync)) -> (u64, Vec<(Action, u64)>) {
    let parts = divide(game, depth, &AtomicBool::new(false), &|_, _| step()).unwrap_or_default();
    (if depth == 0 { 1 } else { parts.iter().map(|&(_, count)| count).sum() }, parts)
}
