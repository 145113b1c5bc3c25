//! A child process that is spoken to in lines, and that never outlives the arena.

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use motley_files::Lines;

use super::Trouble;
use super::watchdog::Watchdog;
use crate::Engine;
use crate::verdict::Offence;

/// The rest of a longer line is dropped, so that an engine cannot fill the memory.
const LONGEST_LINE: usize = 1 << 16;
const WAITING_LINES: usize = 256;
/// How often a wait looks whether the match has been stopped or the engine has exited.
const POLL: Duration = Duration::from_millis(50);
/// How long an engine has to exit by itself.
const GRACE: Duration = Duration::from_millis(500);

/// A line from the engine.
pub(super) struct Line {
    pub(super) text: String,
    /// When it was read, so that the engine is not charged for the time that it then lay waiting.
    pub(super) arrived: Instant,
}

/// A file or a stream to which the dialogues with all engines are copied.
#[derive(Clone)]
pub struct Log {
    sink: Arc<Mutex<dyn Write + Send>>,
    started: Instant,
}

impl Log {
    /// Each line that it gets starts with the milliseconds since now.
    pub fn new(sink: impl Write + Send + 'static) -> Log {
        Log { sink: Arc::new(Mutex::new(sink)), started: Instant::now() }
    }

    /// `direction` is `>` for lines to the engine and `<` for those from it, as in Cute Chess.
    fn note(&self, direction: char, name: &str, lines: &str) {
        let mut sink = self.sink.lock().unwrap_or_else(PoisonError::into_inner);
        for line in lines.lines() {
            // A log that cannot be written is no reason to end a match.
            writeln!(sink, "{} {direction}{name}: {line}", self.started.elapsed().as_millis()).ok();
        }
    }
}

/// A running engine. Its pipes have threads of their own, so no call here can block for good.
pub(super) struct Process {
    name: String,
    logs: Vec<Log>,
    child: Child,
    input: Sender<String>,
    output: Receiver<Line>,
    stop: Arc<AtomicBool>,
    _watchdog: Watchdog,
}

impl Process {
    pub(super) fn start(engine: &Engine, stop: Arc<AtomicBool>) -> Result<Process, Trouble> {
        Process::spawn(engine, stop).map_err(|error| {
            let place = engine.folder.as_ref().map(|folder| format!(" in {}", folder.display()));
            Trouble::Unfit(format!(
                "cannot be started: {}{}: {error}",
                engine.program,
                place.unwrap_or_default()
            ))
        })
    }

    fn spawn(engine: &Engine, stop: Arc<AtomicBool>) -> io::Result<Process> {
        let ((child_input, to_child), (from_child, child_output)) = (io::pipe()?, io::pipe()?);
        let mut command = Command::new(engine.executable());
        command.args(&engine.arguments).stdin(child_input).stdout(child_output).stderr(error_sink(engine)?);
        if let Some(folder) = &engine.folder {
            command.current_dir(folder);
        }
        let ((input, to_write), (read, output)) = (mpsc::channel(), mpsc::sync_channel(WAITING_LINES));
        thread::Builder::new().spawn(move || write_lines(&to_write, to_child))?;
        thread::Builder::new().spawn(move || read_lines(from_child, &read))?;
        let (child, _watchdog) = Watchdog::spawn(&mut command)?;
        let (name, logs) = (engine.name.clone(), engine.logs.clone());
        let process = Process { name, logs, child, input, output, stop, _watchdog };
        engine.first_lines.iter().for_each(|lines| process.send(lines));
        Ok(process)
    }

    /// Sends one line or several. If the engine has gone, the next read says so.
    pub(super) fn send(&self, lines: impl Into<String>) {
        let lines = lines.into();
        log::debug!("{} < {lines}", self.name);
        self.logs.iter().for_each(|log| log.note('>', &self.name, &lines));
        self.input.send(lines + "\n").ok();
    }

    /// The next line, or `None` if the deadline comes first.
    pub(super) fn read(&mut self, deadline: Instant) -> Result<Option<Line>, Trouble> {
        let mut has_exited = false;
        loop {
            if self.stop.load(Ordering::Relaxed) {
                return Err(Trouble::Stopped);
            }
            match self.output.recv_timeout(deadline.saturating_duration_since(Instant::now()).min(POLL)) {
                Ok(line) => {
                    log::debug!("{} > {}", self.name, line.text);
                    self.logs.iter().for_each(|log| log.note('<', &self.name, &line.text));
                    return Ok(Some(line));
                }
                Err(RecvTimeoutError::Disconnected) => return Err(self.crash()),
                // A child of the engine may hold the pipe open. The second wait lets last words arrive.
                Err(RecvTimeoutError::Timeout) if has_exited => return Err(self.crash()),
                Err(RecvTimeoutError::Timeout) => has_exited = matches!(self.child.try_wait(), Ok(Some(_))),
            }
            if !has_exited && Instant::now() >= deadline {
                return Ok(None);
            }
        }
    }

    /// The text of the next line, if it arrives by the deadline. Talking on does not put the deadline off.
    pub(super) fn read_in_time(&mut self, deadline: Instant) -> Result<Option<String>, Trouble> {
        Ok(self.read(deadline)?.filter(|line| line.arrived <= deadline).map(|line| line.text))
    }

    /// Sends `question`, and hands each line to `is_answer` until it says yes.
    pub(super) fn ask(
        &mut self,
        question: &str,
        patience: Duration,
        mut is_answer: impl FnMut(&str) -> Result<bool, Trouble>,
    ) -> Result<(), Trouble> {
        self.send(question);
        let deadline = Instant::now() + patience;
        while let Some(line) = self.read_in_time(deadline)? {
            if is_answer(&line)? {
                return Ok(());
            }
        }
        Err(Trouble::stall(&format!("no answer to '{question}'"), patience))
    }

    fn crash(&mut self) -> Trouble {
        let status = self.wait_briefly();
        // A scheduler that ends a job signals all its processes, and may come to the arena last.
        if status.is_some_and(|status| status.code().is_none()) {
            thread::sleep(GRACE);
        }
        if self.stop.load(Ordering::Relaxed) {
            return Trouble::Stopped;
        }
        let status = status.map_or("it closed its output".to_owned(), |status| status.to_string());
        Trouble::Forfeit(Offence::Crash, format!("crashed ({status})"))
    }

    fn wait_briefly(&mut self) -> Option<std::process::ExitStatus> {
        let deadline = Instant::now() + GRACE;
        loop {
            match self.child.try_wait() {
                Ok(None) if Instant::now() < deadline => thread::sleep(Duration::from_millis(1)),
                status => return status.ok().flatten(),
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Both protocols have this word.
        self.send("quit");
        if self.wait_briefly().is_none() && self.child.kill().is_ok() {
            self.child.wait().ok();
        }
    }
}

fn error_sink(engine: &Engine) -> io::Result<Stdio> {
    let Some(path) = &engine.error_file else { return Ok(Stdio::null()) };
    let named = |error| io::Error::other(format!("stderr={}: {error}", path.display()));
    File::options().create(true).append(true).open(path).map(Stdio::from).map_err(named)
}

fn write_lines(lines: &Receiver<String>, mut pipe: impl Write) -> io::Result<()> {
    lines.iter().try_for_each(|line| pipe.write_all(line.as_bytes()))
}

fn read_lines(pipe: impl Read, lines: &SyncSender<Line>) -> io::Result<()> {
    for line in Lines::new(BufReader::new(pipe), LONGEST_LINE) {
        if lines.send(Line { text: line?.text.trim().to_owned(), arrived: Instant::now() }).is_err() {
            break;
        }
    }
    Ok(())
}
