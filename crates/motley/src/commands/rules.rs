//! `motley rules`

use std::io::{self, Write};

use motley_rules::{Catalogue, Variant};

/// Print the rules of a game
#[derive(clap::Args)]
pub(crate) struct Rules {
    /// The game. Without one, print the rules that all games share
    name: Option<String>,
}

impl Rules {
    pub(crate) fn run(self, catalogue: &Catalogue) -> anyhow::Result<()> {
        let mut out = io::stdout().lock();
        match self.name {
            Some(name) => describe(&mut out, &catalogue.variant(&name)?)?,
            None => write!(out, "{}", Catalogue::common_rules())?,
        }
        Ok(())
    }
}

/// A page may serve several variants, so the credit and the array of this one follow it.
pub(super) fn describe(out: &mut impl Write, variant: &Variant) -> io::Result<()> {
    let about = variant.about();
    if let Some(page) = about.page {
        writeln!(out, "{page}")?;
    }
    writeln!(out, "## {} (`{}`)\n\n{}\n", about.title, about.name, about.summary)?;
    if !about.inventor.is_empty() {
        writeln!(out, "Credit: {}\n", about.inventor)?;
    }
    writeln!(out, "```\n{}\n```\n", variant.start().scene())?;
    writeln!(out, "The letters of a position:\n")?;
    for kind in variant.kinds() {
        writeln!(out, "- {}: {}", kind.letter, kind.name)?;
    }
    writeln!(out, "\n`motley rules` prints the rules that all games share.")
}
