//! `dyad annotate`: finds the mistakes in games.

mod cards;
mod graph;
mod moves;
mod report;

use super::effort::Effort;
use super::games::GameFile;
use crate::{cli::print, files::Output, review};
use anyhow::Context;
use indicatif::{ProgressBar, ProgressStyle};
use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Mark the inaccuracies, mistakes and blunders in games, and give the better lines
#[derive(clap::Args)]
#[command(after_help = "Example:\n  dyad annotate game.pgn --time 500 --html report.html > annotated.pgn")]
pub struct Args {
    #[command(flatten)]
    games: GameFile,
    #[command(flatten)]
    effort: Effort,
    /// Also write a report with a graph and diagrams, as one HTML file
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
}

/// The report's sections go to an anonymous temporary file, which an interrupted run cannot leave behind.
struct PendingReport {
    output: Output,
    sections: File,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let mut pending =
            self.html.as_deref().map(|path| PendingReport::new(path, &self.games.file)).transpose()?;
        let (mut engine, limits) = (self.effort.engine()?, self.effort.limits());
        let (effort, mut number) = (self.effort.to_string(), 0);
        let style = ProgressStyle::with_template("game {msg} {bar:30} {pos}/{len}")?;
        let status = self.games.for_each(|mut record| {
            number += 1;
            let progress = ProgressBar::new(record.main_line.nodes.len() as u64);
            let progress = progress.with_style(style.clone()).with_message(number.to_string());
            let reviews = review::review(&record, &mut engine, &limits, |_| {
                progress.inc(1);
                true
            });
            progress.finish_and_clear();
            review::erase(&mut record);
            if let Some(pending) = &mut pending {
                let section = report::section(&record, &reviews, number).into_string();
                pending
                    .sections
                    .write_all(section.as_bytes())
                    .context("cannot write the report's temporary file")?;
            }
            review::annotate(&mut record, &reviews, &effort);
            print(format!("{record}\n"))
        })?;
        pending.map_or(Ok(()), |pending| pending.finish(&effort))?;
        Ok(status)
    }
}

impl PendingReport {
    fn new(path: &Path, games: &Path) -> anyhow::Result<PendingReport> {
        let output = Output::new(path, &[games])?;
        Ok(PendingReport { output, sections: tempfile::tempfile().context("cannot make a temporary file")? })
    }

    fn finish(mut self, effort: &str) -> anyhow::Result<()> {
        self.output.replace(|out| {
            out.write_all(report::head().into_string().as_bytes())?;
            self.sections.rewind()?;
            io::copy(&mut self.sections, out)?;
            Ok(out.write_all(report::foot(effort).into_string().as_bytes())?)
        })
    }
}
