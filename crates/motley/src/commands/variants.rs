//! `motley variants`

use std::io;
use std::io::Write;

use motley_catalogue::Catalogue;

/// List the games that Motley plays
#[derive(clap::Args)]
pub(crate) struct Variants {
    /// Print only the names, one to a line
    #[arg(long)]
    names: bool,
    /// Print a Markdown table, with each game's inventor
    #[arg(long, conflicts_with = "names")]
    markdown: bool,
}

impl Variants {
    pub(crate) fn run(self, catalogue: &Catalogue) -> anyhow::Result<()> {
        if self.markdown {
            return Ok(write_table(catalogue, &mut io::stdout().lock())?);
        }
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

fn write_table(catalogue: &Catalogue, out: &mut impl Write) -> io::Result<()> {
    let as_text = |text: &str| -> String {
        text.chars().flat_map(|c| "\\|<>[]*_`&".contains(c).then_some('\\').into_iter().chain([c])).collect()
    };
    writeln!(
        out,
        "# Games\n\n`motley rules NAME` prints a game's rules, and `motley variants --markdown` this page.\n"
    )?;
    writeln!(out, "| Game | Name | What is special | Inventor or source |\n| --- | --- | --- | --- |")?;
    catalogue.list().try_for_each(|about| {
        let [title, summary, inventor] =
            [&about.title, &about.summary, &about.inventor].map(|text| as_text(text));
        writeln!(out, "| {title} | `{}` | {summary} | {inventor} |", about.name)
    })
}
