//! `man`: the manual page, generated from the command-line definition.

use clap::CommandFactory;
use std::io::{self, Write};

const ENDING: &str = "\
.SH EXIT STATUS
0 when done, 1 if a check failed or the input was refused, 2 for wrong usage.
.SH SEE ALSO
.BR xboard (6)
";

/// Print the manual page
#[derive(clap::Args)]
#[command(after_help = "Example:\n  dyad man | man -l -")]
pub struct Man {}

impl Man {
    pub fn run(self) -> anyhow::Result<()> {
        let mut dyad = crate::cli::Cli::command().disable_help_subcommand(true);
        dyad.build();
        let mut stdout = io::stdout().lock();
        let page = render(&dyad)?;
        let mut sections = sections(&page).filter(|(title, _)| !matches!(*title, "SUBCOMMANDS" | "VERSION"));
        write!(stdout, "{}", page.split(".SH ").next().unwrap_or_default())?;
        sections.try_for_each(|(title, text)| {
            writeln!(stdout, ".SH {}\n{text}", title.replace("EXTRA", "NOTES"))
        })?;
        writeln!(stdout, ".SH COMMANDS")?;
        for command in dyad.get_subcommands().filter(|command| !command.is_hide_set()) {
            write_command(&mut stdout, command)?;
        }
        Ok(write!(stdout, "{ENDING}")?)
    }
}

/// clap_mangen gives each command a page. Here it becomes a subsection, so that there is only one.
fn write_command(out: &mut impl Write, command: &clap::Command) -> io::Result<()> {
    writeln!(out, ".SS {}", command.get_name())?;
    let page = render(&command.clone().mut_arg("help", |help| help.hide(true)))?;
    for (index, (_, text)) in sections(&page).filter(|&(title, _)| title != "NAME").enumerate() {
        let starts_paragraph = index == 0 || text.starts_with(".TP");
        writeln!(out, "{}{text}", if starts_paragraph { "" } else { ".PP\n" })?;
    }
    Ok(())
}

fn render(command: &clap::Command) -> io::Result<String> {
    let mut page = Vec::new();
    clap_mangen::Man::new(command.clone()).section("6").render(&mut page)?;
    String::from_utf8(page).map_err(io::Error::other)
}

/// A page's titles, each with its text.
fn sections(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.trim_end().split("\n.SH ").skip(1).filter_map(|section| section.split_once('\n'))
}
