//! `motley rules`

use std::io;
use std::io::Write;

use motley_catalogue::Catalogue;
use motley_game::Variant;

use super::naming::Named;

/// Print the rules of a game, or without a name the rules that all games share
#[derive(clap::Args)]
#[command(mut_arg("name", |name| name.help("The game")))]
pub(crate) struct Rules {
    #[command(flatten)]
    variant: Named,
}

impl Rules {
    pub(crate) fn run(self, catalogue: &Catalogue) -> anyhow::Result<()> {
        let mut out = io::stdout().lock();
        match self.variant.name() {
            Some(_) => describe(&mut out, &self.variant.compile(catalogue)?)?,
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
    for piece_type in variant.piece_types() {
        writeln!(out, "- {}: {}", piece_type.letter, piece_type.name)?;
    }
    writeln!(out, "\n`motley rules` prints the rules that all games share.")
}
