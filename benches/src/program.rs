//! Drives a UCI program, and times it.

use std::io::{BufRead, BufReader, Lines, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

pub(crate) struct Program {
    child: Child,
    input: ChildStdin,
    output: Lines<BufReader<ChildStdout>>,
    /// Its answer to `uci`.
    greeting: Vec<String>,
}

/// A number of nodes, and the seconds that they took.
#[derive(Clone, Copy, Default)]
pub(crate) struct Work {
    pub(crate) nodes: f64,
    pub(crate) seconds: f64,
}

impl Work {
    pub(crate) fn and(self, other: Work) -> Work {
        Work { nodes: self.nodes + other.nodes, seconds: self.seconds + other.seconds }
    }

    /// Millions a second.
    pub(crate) fn rate(self) -> f64 {
        self.nodes / self.seconds / 1e6
    }
}

impl Program {
    /// Starts a program, and waits for its `uciok`.
    pub(crate) fn start(path: &Path) -> Result<Program> {
        let child = Command::new(path).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = child.with_context(|| format!("cannot start {}", path.display()))?;
        let (input, output) =
            child.stdin.take().zip(child.stdout.take()).context("the program has no pipes")?;
        let mut program =
            Program { child, input, output: BufReader::new(output).lines(), greeting: Vec::new() };
        program.greeting = program.ask("uci", "uciok")?;
        Ok(program)
    }

    pub(crate) fn plays(&self, variant: &str) -> bool {
        let mut options = self.greeting.iter().filter(|line| line.starts_with("option name UCI_Variant"));
        options.any(|line| line.split(" var ").any(|name| name == variant))
    }

    /// Returns the answer up to the line that starts with `last`.
    fn ask(&mut self, command: &str, last: &str) -> Result<Vec<String>> {
        self.input.write_all(format!("{command}\n").as_bytes())?;
        let mut lines: Vec<String> = Vec::new();
        while !lines.last().is_some_and(|line| line.starts_with(last)) {
            let line =
                self.output.next().with_context(|| format!("the program ended after '{command}'"))??;
            ensure!(!line.starts_with("info string error"), "{line}");
            lines.push(line);
        }
        Ok(lines)
    }

    pub(crate) fn set(&mut self, option: &str, value: &str) -> Result<()> {
        self.ask(&format!("setoption name {option} value {value}\nisready"), "readyok").map(drop)
    }

    pub(crate) fn perft(&mut self, position: &str, depth: u32) -> Result<Work> {
        self.time(
            &format!("position {position}"),
            &format!("go perft {depth}"),
            "Nodes searched",
            "searched:",
        )
    }

    /// Searches with an empty table.
    pub(crate) fn search(&mut self, position: &str, milliseconds: u32) -> Result<Work> {
        self.time(
            &format!("ucinewgame\nposition {position}"),
            &format!("go movetime {milliseconds}"),
            "bestmove",
            "nodes",
        )
    }

    /// The depth that it reaches with so many nodes and an empty table.
    pub(crate) fn depth(&mut self, position: &str, nodes: u64) -> Result<u32> {
        let answer =
            self.ask(&format!("ucinewgame\nposition {position}\ngo nodes {nodes}"), "bestmove")?.join(" ");
        let depth = answer.rsplit_once(" depth ").and_then(|(_, rest)| rest.split(' ').next()?.parse().ok());
        depth.context("the answer has no depth")
    }

    /// The score that it expects for White from the start, by the chances that it shows.
    pub(crate) fn expected_percent(&mut self) -> Result<f64> {
        self.set("UCI_ShowWDL", "true")?;
        let answer = self.ask("position startpos\ngo depth 8", "bestmove")?.join(" ");
        let chances = answer.rsplit_once(" wdl ").context("the answer has no chances")?.1.split(' ');
        let per_mille: Vec<f64> = chances.take(2).map(str::parse).collect::<Result<_, _>>()?;
        Ok((per_mille[0] + per_mille[1] / 2.0) / 10.0)
    }

    /// The seconds that it takes to find a mate in so many moves, if it does within the milliseconds given.
    pub(crate) fn mate(&mut self, position: &str, moves: u32, milliseconds: u32) -> Result<Option<f64>> {
        self.ask(&format!("ucinewgame\nposition fen {position}\nisready"), "readyok")?;
        let started = Instant::now();
        let lines = self.ask(&format!("go mate {moves} movetime {milliseconds}"), "bestmove")?;
        let is_found = lines.iter().any(|line| (1..=moves).any(|it| line.contains(&format!(" mate {it} "))));
        Ok(is_found.then(|| started.elapsed().as_secs_f64()))
    }

    /// Times `command`. Its nodes are the number after the last `key` of its answer.
    fn time(&mut self, preparation: &str, command: &str, last: &str, key: &str) -> Result<Work> {
        self.ask(&format!("{preparation}\nisready"), "readyok")?;
        let started = Instant::now();
        let answer = self.ask(command, last)?.join(" ");
        let seconds = started.elapsed().as_secs_f64();
        let count = answer.rsplit(' ').take_while(|&word| word != key).last();
        Ok(Work {
            nodes: count.and_then(|word| word.parse().ok()).context("the answer has no count")?,
            seconds,
        })
    }

    pub(crate) fn id(&self) -> u32 {
        self.child.id()
    }
}

/// The most memory that a process has held, in megabytes. Only Linux tells.
pub(crate) fn peak_megabytes(process: u32) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    Some(status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse::<f64>().ok()? / 1024.0)
}

impl Drop for Program {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}
