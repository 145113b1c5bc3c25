//! `motley variants`

use std::io::{self, Write};

use motley_rules::Catalogue;

/// List the games that Motley plays
#[derive(clap::Args)]
pub(crate) struct Variants {
    /// Print only the names, one to a line
    #[arg(long)]
    names: bool,
}

impl Variants {
    pub(crate) fn run(self, catalogue: &Catalogue) -> anyhow::Result<()> {
        let width = catalogue.list().map(|about| about.name.len()).max().unwrap_or(0);
        let mut out = io::stdout().lock();
        for about in catalogue.list() {
            if self.names {
                writeln!(out, "{}", about.name)?;
            } else {
                writeln!(out, "{:width$}  {}", about.name, about.summary)?;
            }
        }
        Ok(())
    }
}
