//! `motley gui`

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, bail, ensure};
use motley_rules::{Catalogue, Variant};

const PROGRAMS: [&str; 2] = ["xboard", "winboard"];
/// Where they are installed when that is not on the path.
const FOLDERS: [&str; 5] = [
    "/usr/games",
    "/Applications/XBoard.app/Contents/MacOS",
    r"C:\WinBoard-4.9.1\WinBoard",
    r"C:\WinBoard-4.9.0\WinBoard",
    r"C:\WinBoard\WinBoard",
];
const HOW_TO_GET: &str = "neither XBoard nor WinBoard was found. Install XBoard (on Debian or Ubuntu: sudo apt install \
    xboard; on macOS: brew install xboard) or WinBoard 4.9 (see https://www.gnu.org/software/xboard/), or name the \
    program with --program";

/// Motley referees, so XBoard must neither test moves nor judge by what it sees. The settings are for this run only.
const FLAGS: &str = "-xlegal -testClaims false -ruleMoves 0 -repeatsToDraw 0 -showTargetSquares true \
    -highlightDragging true -sweepPromotions true -showCoords true -hideThinkingFromHuman false -engineOutputUp true \
    -size 72 -animateMoving false -saveSettingsOnExit false";

/// Play a game in XBoard or WinBoard
#[derive(clap::Args)]
pub(crate) struct Gui {
    /// The game [default: the first of `motley variants`]
    name: Option<String>,
    /// Play Black
    #[arg(long, conflicts_with = "watch")]
    black: bool,
    /// Watch Motley play against itself
    #[arg(long)]
    watch: bool,
    /// Add each game to this file, as Motley's PGN
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// XBoard or WinBoard [default: the first that is found]
    #[arg(long, value_name = "PATH")]
    program: Option<PathBuf>,
    /// Print the command's words, one to a line, and start nothing
    #[arg(long)]
    dry_run: bool,
    /// Further flags for the interface, such as `-- -tc 10 -inc 2`
    #[arg(last = true)]
    flags: Vec<String>,
}

impl Gui {
    pub(crate) fn run(self, catalogue: &Catalogue) -> anyhow::Result<()> {
        let variant = catalogue.variant_or_default(self.name.as_deref())?;
        let program = self.program.clone().or_else(find).context(HOW_TO_GET)?;
        let arguments = self.arguments(&variant, catalogue)?;
        if self.dry_run {
            return Ok(writeln!(io::stdout(), "{}\n{}", program.display(), arguments.join("\n"))?);
        }
        let status = Command::new(&program).args(arguments).status();
        let status = status.with_context(|| format!("cannot start {}", program.display()))?;
        ensure!(status.success(), "{} has failed ({status})", program.display());
        Ok(())
    }

    fn arguments(&self, variant: &Variant, catalogue: &Catalogue) -> anyhow::Result<Vec<String>> {
        let mut engine = quoted(&std::env::current_exe().context("cannot find Motley's own file")?)?;
        for file in catalogue.files() {
            engine += &format!(" --variants {}", quoted(file)?);
        }
        // XBoard takes any name that is like one of its own for that game, so the others go by the umbrella.
        let about = variant.about();
        let (name, mut options) = match (&about.xboard, &about.file) {
            (Some(name), _) => (name.as_str(), Vec::new()),
            (None, None) => (variant.name(), Vec::new()),
            (None, Some(_)) => ("other", vec![format!("Game={}", about.name)]),
        };
        let second_options = options.join(",");
        if let Some(path) = &self.pgn {
            let path = quoted(path)?.replace('"', "");
            ensure!(!path.contains(','), "XBoard cannot pass on a path with a comma: {path}");
            options.push(format!("Save games to={path}"));
        }
        // After a last word in quotes, XBoard would add an empty one.
        let engine = format!("{{{engine} --}}");
        let mut words = vec!["-cp", "-fcp", &engine, "-scp", &engine, "-variant", name];
        words.extend(FLAGS.split(' '));
        let first_options = options.join(",");
        for (flag, options) in [("-firstOptions", &first_options), ("-secondOptions", &second_options)] {
            words.extend([flag, options].into_iter().filter(|_| !options.is_empty()));
        }
        words.extend(["-mode", "MachineWhite"].into_iter().filter(|_| self.black));
        words.extend(["-mode", "TwoMachines"].into_iter().filter(|_| self.watch));
        Ok(words.into_iter().map(String::from).chain(self.flags.clone()).collect())
    }
}

fn find() -> Option<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let folders: Vec<PathBuf> = std::env::split_paths(&path).chain(FOLDERS.map(PathBuf::from)).collect();
    let files = PROGRAMS.map(|program| format!("{program}{}", std::env::consts::EXE_SUFFIX));
    folders.iter().flat_map(|folder| files.iter().map(|file| folder.join(file))).find(|file| file.is_file())
}

/// A path as one word of an engine's command. XBoard splits that by itself, and has no way to escape a quote.
fn quoted(path: &Path) -> anyhow::Result<String> {
    match std::path::absolute(path)?.to_str() {
        Some(text) if !text.contains(|c: char| c.is_control() || "\"{}".contains(c)) => {
            Ok(format!("\"{text}\""))
        }
        _ => bail!(
            "XBoard cannot pass on a path with a quote, a brace or a control character: {}",
            path.display()
        ),
    }
}
