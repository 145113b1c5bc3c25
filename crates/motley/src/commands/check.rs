//! `motley check`

use std::io;
use std::io::Write;
use std::path::PathBuf;

use motley_catalogue::Catalogue;

/// Check files of definitions, and name the line, the key and the reason of each fault
#[derive(clap::Args)]
pub(crate) struct Check {
    /// The files. A later one may extend the games of an earlier one
    #[arg(required = true)]
    files: Vec<PathBuf>,
}

impl Check {
    pub(crate) fn run(self, catalogue: &Catalogue) -> anyhow::Result<()> {
        let mut catalogue = catalogue.clone();
        for path in &self.files {
            let names = catalogue.load(path)?;
            let mut warnings = Vec::new();
            for name in &names {
                warnings
                    .extend(catalogue.warnings(name)?.iter().map(|it| format!("warning: {name}: {it}\n")));
            }
            let verdict = if warnings.is_empty() { "is in order" } else { "loads, but see the warnings" };
            writeln!(
                io::stdout(),
                "{}{} {verdict}. It defines {}.",
                warnings.concat(),
                path.display(),
                names.join(", ")
            )?;
        }
        Ok(())
    }
}
