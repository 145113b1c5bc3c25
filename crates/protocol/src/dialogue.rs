//! The loop that both protocols share: which command is obeyed when, while a job may be running.

use std::collections::VecDeque;
use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use motley_search::Report;

use crate::engine::Engine;
use crate::input::{self, Overlong};
use crate::job::{Answer, Job};

/// Scripts write `quit` straight after `go perft`, since other engines finish the count first.
const PERFT_GRACE: Duration = Duration::from_secs(1);

/// Something for the main thread to deal with.
pub(crate) enum Event {
    Line(Result<String, Overlong>),
    EndOfInput,
    Progress(Report),
    Finished(Answer),
}

/// How a command that arrives during a job is treated. No command overtakes another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Manner {
    /// It is obeyed while a search goes on.
    Alongside,
    /// It waits for a job with a limit, and is obeyed alongside one without.
    Observes,
    /// It waits for a job with a limit, and ends one without.
    Waits,
    /// It ends any job, even from behind commands that wait.
    Interrupts,
    /// It ends the program.
    Quits,
}

/// One protocol.
pub(crate) trait Adapter {
    fn engine(&mut self) -> &mut Engine;
    fn output(&mut self) -> &mut Output;
    fn manner(line: &str) -> Manner;
    fn obey(&mut self, line: &str);
    fn refuse(&mut self, line: Overlong);
    fn progress(&mut self, report: &Report);
    fn finished(&mut self, answer: Answer);

    /// Hears that the present job is being cut short for the sake of this command.
    fn interrupted_by(&mut self, _line: &str) {}

    /// May start a job, since there is nothing else to do.
    fn idle(&mut self) {}

    /// Hears that no further command will come.
    fn close(&mut self) {}
}

/// Lines for the other program. They are flushed before each wait, and the first failure is reported then.
pub(crate) struct Output {
    sink: BufWriter<Box<dyn Write>>,
    written: io::Result<()>,
}

impl Output {
    pub(crate) fn new(sink: impl Write + 'static) -> Output {
        Output { sink: BufWriter::new(Box::new(sink)), written: Ok(()) }
    }

    pub(crate) fn line(&mut self, line: impl Display) {
        log::debug!("> {line}");
        if self.written.is_ok() {
            self.written = writeln!(self.sink, "{line}");
        }
    }

    pub(crate) fn flush(&mut self) -> io::Result<()> {
        std::mem::replace(&mut self.written, Ok(())).and_then(|()| self.sink.flush())
    }
}

struct Dialogue<A> {
    adapter: A,
    waiting: VecDeque<(Manner, Result<String, Overlong>)>,
    /// The waiting commands that end any job.
    interruptions: VecDeque<String>,
    /// When a waiting `quit` will wait no longer.
    quit_by: Option<Instant>,
    has_input: bool,
    /// Tells the reader the size of each line that has stopped waiting.
    receipts: Sender<usize>,
}

/// Deals with `first` and then with each further event, until told to quit or out of commands.
pub(crate) fn conduct(
    adapter: impl Adapter,
    first: Event,
    events: &Receiver<Event>,
    receipts: Sender<usize>,
) -> io::Result<()> {
    let (waiting, interruptions) = (VecDeque::new(), VecDeque::new());
    let mut dialogue = Dialogue { adapter, waiting, interruptions, quit_by: None, has_input: true, receipts };
    let mut event = Some(first);
    loop {
        if let Some(event) = event {
            dialogue.note(event);
        }
        let goes_on = dialogue.advance()?;
        if !goes_on {
            dialogue.adapter.close();
        }
        dialogue.adapter.output().flush()?;
        if !goes_on {
            return Ok(());
        }
        let patience = dialogue.quit_by.and_then(|time| time.checked_duration_since(Instant::now()));
        event = match events.recv_timeout(patience.unwrap_or(Duration::MAX)) {
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
            received => received.ok(),
        };
    }
}

impl<A: Adapter> Dialogue<A> {
    fn note(&mut self, event: Event) {
        match event {
            Event::Line(_) if self.quit_by.is_some() => {}
            Event::Line(line) => {
                let manner = line.as_deref().map_or(Manner::Waits, A::manner);
                match (manner, &line) {
                    (Manner::Interrupts, Ok(line)) => self.interruptions.push_back(line.clone()),
                    (Manner::Quits, _) => self.quit_by = Some(Instant::now() + PERFT_GRACE),
                    _ => {}
                }
                self.waiting.push_back((manner, line));
            }
            Event::EndOfInput => self.has_input = false,
            Event::Progress(report) => self.adapter.progress(&report),
            Event::Finished(answer) => self.adapter.engine().deliver(answer),
        }
    }

    /// Does all that can be done without waiting. Returns whether there is anything left to wait for.
    fn advance(&mut self) -> io::Result<bool> {
        loop {
            self.cut_job_short();
            if let Some(answer) = self.adapter.engine().take_answer() {
                self.adapter.finished(answer);
            }
            let job = self.adapter.engine().job();
            let is_due =
                |&mut (manner, _): &mut (Manner, _)| job.is_none_or(|job| goes_alongside(manner, job));
            let Some((manner, line)) = self.waiting.pop_front_if(is_due) else { break };
            self.receipts.send(input::size(&line)).ok();
            match (manner, line) {
                (Manner::Quits, _) => return Ok(false),
                (_, Ok(line)) => self.adapter.obey(&line),
                (_, Err(line)) => self.adapter.refuse(line),
            }
            if manner == Manner::Interrupts {
                self.interruptions.pop_front();
            }
            self.adapter.output().flush()?;
        }
        if self.has_input && self.adapter.engine().job().is_none() {
            self.adapter.idle();
        }
        Ok(self.has_input || self.adapter.engine().job().is_some())
    }

    fn cut_job_short(&mut self) {
        let Some(job) = self.adapter.engine().job() else { return };
        let is_in_the_way = match self.waiting.front() {
            Some(&(manner, _)) => !goes_alongside(manner, job),
            None => !self.has_input,
        };
        let must_quit = self.quit_by.is_some_and(|time| !job.is_perft() || time <= Instant::now());
        if must_quit || !self.interruptions.is_empty() || is_in_the_way && job.is_endless() {
            job.stop();
        }
        if let Some(line) = self.interruptions.front() {
            self.adapter.interrupted_by(line);
        }
    }
}

fn goes_alongside(manner: Manner, job: &Job) -> bool {
    match manner {
        Manner::Alongside => !job.is_perft(),
        Manner::Observes => job.is_endless(),
        Manner::Waits | Manner::Interrupts | Manner::Quits => false,
    }
}
