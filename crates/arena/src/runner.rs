//! Plays the games of a match, several at a time, and saves each as it ends.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use bitvec::vec::BitVec;

use crate::plan::Fixture;
use crate::record::{Journal, PgnWriter, Record};
use crate::referee::Referee;
use crate::{ArenaError, Dealer, Match, Standings, Summary, preflight};

/// The fixtures that nobody has begun.
type Queue<'a> = Mutex<dyn Iterator<Item = Fixture> + Send + 'a>;

/// A match that is ready to be played, or to be played on.
pub struct Runner<'a> {
    plan: &'a Match,
    writer: PgnWriter<'a>,
    journal: Option<Journal>,
    /// Which games were in the file already.
    played: BitVec,
    standings: Standings,
    /// How many games there are to play, those included.
    share: u64,
}

impl<'a> Runner<'a> {
    /// Prepares a match whose games are not saved.
    pub fn new(plan: &'a Match) -> Runner<'a> {
        let (standings, share) = (Standings::new(plan.sprt), plan.share());
        Runner { plan, writer: PgnWriter::new(plan), journal: None, played: BitVec::new(), standings, share }
    }

    /// Prepares a match whose games go to a file. Unless `resume` is set, the file must be new or empty.
    pub fn saving(plan: &'a Match, path: &Path, resume: bool) -> Result<Runner<'a>, ArenaError> {
        let mut runner = Runner::new(plan);
        let mut journal = Journal::open(path)?;
        if resume {
            runner.played = journal.recover(plan, |score| runner.standings.add(score))?;
        } else {
            journal.require_empty()?;
        }
        Ok(Runner { journal: Some(journal), ..runner })
    }

    /// The results so far.
    pub fn standings(&self) -> &Standings {
        &self.standings
    }

    /// Whether every game has been played, or the test has ended.
    pub fn is_complete(&self) -> bool {
        self.standings.games() == self.share || self.standings.accepted().is_some()
    }

    /// Tries the engines, plays until the match is complete or `stop` is set, and calls `report` after saving each
    /// game.
    ///
    /// It sets `stop` itself when it ends. Games that are then unfinished are dropped, and no engine is left running.
    pub fn play(
        &mut self,
        concurrency: usize,
        stop: &Arc<AtomicBool>,
        mut report: impl FnMut(&Summary, &Standings),
    ) -> Result<(), ArenaError> {
        if self.is_complete() {
            return Ok(());
        }
        preflight::check(self.plan, concurrency, stop)?;
        let (plan, played) = (self.plan, self.played.clone());
        let is_open = move |fixture: &Fixture| !played.get(fixture.number as usize).is_some_and(|bit| *bit);
        let queue: &Queue<'_> = &Mutex::new(plan.fixtures().filter(is_open));
        let (sender, finished) = mpsc::sync_channel(1);
        thread::scope(|scope| {
            for sender in vec![sender; concurrency] {
                scope.spawn(move || {
                    if let Err(error) = work(plan, queue, stop, &sender) {
                        sender.send(Err(error)).ok();
                    }
                });
            }
            let outcome = self.collect(finished.into_iter(), &mut report);
            stop.store(true, Ordering::Relaxed);
            outcome
        })
    }

    fn collect(
        &mut self,
        finished: impl Iterator<Item = Result<Record, ArenaError>>,
        report: &mut impl FnMut(&Summary, &Standings),
    ) -> Result<(), ArenaError> {
        for record in finished {
            let record = record?;
            let summary = record.summary(self.plan);
            if let Some(journal) = &mut self.journal {
                journal.append(&self.writer.write(record))?;
            }
            self.standings.add(&summary.result);
            report(&summary, &self.standings);
            if self.is_complete() {
                break;
            }
        }
        Ok(())
    }
}

/// Plays one game after another, until none is left or wanted.
fn work(
    plan: &Match,
    queue: &Queue<'_>,
    stop: &Arc<AtomicBool>,
    finished: &SyncSender<Result<Record, ArenaError>>,
) -> Result<(), ArenaError> {
    let (mut referee, mut openings) = (Referee::new(plan, stop), Dealer::default());
    let next = || queue.lock().ok()?.next().filter(|_| !stop.load(Ordering::Relaxed));
    while let Some(fixture) = next() {
        let opening = openings.get(&plan.openings[fixture.variant], fixture.opening)?;
        let Some(record) = referee.conduct(fixture, opening)? else { break };
        if finished.send(Ok(record)).is_err() {
            break;
        }
        let ended = Instant::now();
        while ended.elapsed() < plan.wait && !stop.load(Ordering::Relaxed) {
            thread::sleep(plan.wait.min(Duration::from_millis(10)));
        }
    }
    Ok(())
}
