//! `motley check`

use std::io::{self, Write};
use std::path::PathBuf;

use motley_rules::Catalogue;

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
            writeln!(io::stdout(), "{} is in order. It defines {}.", path.display(), names.join(", "))?;
        }
        Ok(())
    }
}
