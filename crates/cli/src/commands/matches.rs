//! `motley match`: plays a match or a tournament.

mod flags;
mod foreign;
mod outputs;

use std::io;
use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, ensure};
use clap::CommandFactory;
use indicatif::{ProgressBar, ProgressStyle};
use motley_arena::{Match, Openings, Runner, Standings, Summary};
use motley_catalogue::Catalogue;

use self::flags::Flags;

pub(super) use self::flags::{MAX_CONCURRENCY, engine, optional};
pub(super) use self::foreign::with_configuration;

/// Play a match or a tournament between engines, and say which is stronger
#[derive(clap::Args)]
#[command(disable_help_flag = true, override_help = Flags::command().render_help())]
pub(crate) struct Matches {
    /// The flags as they were typed. They are parsed in a second step, since clap has no long flags with one dash.
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    words: Vec<String>,
}

impl Matches {
    /// The command with the flags that its words hold.
    pub(super) fn described() -> clap::Command {
        Flags::command().name("match")
    }

    pub(crate) fn run(self, catalogue: &Catalogue) -> anyhow::Result<()> {
        let flags = Flags::read(self.words)?;
        let pgn = flags.outputs.pgn()?;
        let (plan, path) = (flags.plan(catalogue, &pgn)?, pgn.path);
        let mut runner = match &path {
            Some(path) => Runner::saving(&plan, path, flags.resume)?,
            None => Runner::new(&plan),
        };
        warn_of_repeats(&plan);
        play(&mut runner, &plan, &flags).context("the match has stopped")?;
        let printed = writeln!(io::stdout(), "{}", runner.standings());
        let advice = if path.is_some() { "; add --resume to go on with it" } else { "" };
        ensure!(runner.is_complete(), "the match was interrupted{advice}");
        Ok(printed?)
    }
}

fn warn_of_repeats(plan: &Match) {
    let variants = plan.openings.len() as u64;
    let period = plan.openings.iter().filter_map(Openings::period).min().map(|period| period * variants);
    if let Some(period) = period.filter(|&period| 2 * period < plan.games) {
        let repeat = "engines that always play alike will then repeat their games";
        log::warn!("the openings start again after {} games; {repeat}", 2 * period);
    }
}

/// Plays until the match is complete or a signal interrupts it.
fn play(runner: &mut Runner<'_>, plan: &Match, flags: &Flags) -> anyhow::Result<()> {
    let stop = Arc::new(AtomicBool::new(false));
    let interrupt = Arc::clone(&stop);
    ctrlc::set_handler(move || interrupt.store(true, Ordering::Relaxed))?;
    if runner.standings().games() > 0 {
        writeln!(io::stdout(), "Resuming after {} games", runner.standings().games())?;
    }
    let share = plan.share();
    let bar = progress_bar(plan)?.with_position(runner.standings().games());
    bar.set_message("trying the engines");
    let (mut printed, mut end_positions) = (Ok(()), flags.outputs.end_positions()?);
    let played = runner.play(flags.concurrency.into(), &stop, |game, standings| {
        bar.set_position(standings.games());
        bar.set_message(standings.brief());
        let saved = end_positions.iter_mut().try_for_each(|file| writeln!(file, "{}", game.position));
        if let Err(error) = saved.and_then(|()| bar.suspend(|| report(game, standings, share, flags))) {
            printed = Err(error);
            stop.store(true, Ordering::Relaxed);
        }
    });
    bar.finish_and_clear();
    played?;
    printed.context("cannot write the results")
}

/// The live standings, which are drawn only on a terminal.
fn progress_bar(plan: &Match) -> anyhow::Result<ProgressBar> {
    let template = if plan.sprt.is_some() {
        "{pos} games, {wide_msg}"
    } else {
        "{bar:20} {pos}/{len}, {eta} left, {wide_msg}"
    };
    Ok(ProgressBar::new(plan.share()).with_style(ProgressStyle::with_template(template)?))
}

fn report(game: &Summary, standings: &Standings, share: u64, flags: &Flags) -> io::Result<()> {
    writeln!(io::stdout(), "{game}")?;
    let is_last = standings.games() == share || standings.accepted().is_some();
    if standings.games().is_multiple_of(flags.ratinginterval) && !is_last {
        writeln!(io::stdout(), "{standings}")?;
    }
    Ok(())
}
