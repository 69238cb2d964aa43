//! `check`: grades a CECP engine by stage.

use super::{engine_words, report_error};
use crate::cli::print;
use crate::grader::{self, Candidate, Reproduction, Selection, Settings, stage_summary};
use crate::remote::{Halt, Launch};
use anyhow::Context;
use indicatif::ProgressBar;
use std::path::PathBuf;
use std::process::ExitCode;

/// Grade a student's CECP (xboard) engine
///
/// Stage 1 is the protocol and a pawn, stage 2 every legal move, and stage 3 a search. Each failure comes
/// with a session that shows it, for `dyad session`.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  \
    dyad check --stage 2 --save failures -- make run\n  \
    dyad check --only pins -- python3 engine.py")]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    settings: Settings,
    /// Run only the check with this name; may be given several times
    #[arg(long, value_name = "NAME", conflicts_with = "stage", hide_possible_values = true)]
    #[arg(value_parser = grader::check_name_parser())]
    only: Vec<&'static str>,
    /// Write each failure to DIR as a session file
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
    /// The engine's command line
    #[arg(value_name = "CMD", required = true, trailing_var_arg = true)]
    command: Vec<String>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        if let Some(folder) = &self.save {
            let probe = std::fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder));
            probe.with_context(|| format!("cannot write in {}", folder.display()))?;
        }
        let words = engine_words(&self.command);
        let launch =
            Launch { words: words.clone(), folder: None, keeps_transcript: true, halt: Halt::on_signals()? };
        let selection = Selection { only: self.only, ..self.selection };
        let spinner = ProgressBar::new_spinner().with_message("starting the engine");
        spinner.enable_steady_tick(4 * Halt::TICK);
        let graded = Candidate::probe(launch, self.settings).and_then(|candidate| {
            let results =
                grader::grade(&candidate, &selection, |text| spinner.set_message(text.to_string()))?;
            Ok((candidate, results))
        });
        spinner.finish_and_clear();
        let (candidate, results) = match graded {
            Ok(graded) => graded,
            Err(error) => return report_error(error, &self.command),
        };
        let files = self.save.as_ref().map_or(Ok(Vec::new()), |folder| results.save(folder))?;
        let program =
            std::env::args_os().next().map_or("dyad".into(), |name| name.to_string_lossy().into_owned());
        let how = Reproduction { program, engine: words, files };
        let text = if self.json {
            results.json(&how).to_string()
        } else {
            let stage = results.stage().map_or(String::new(), |stage| format!(" {}", stage_summary(stage)));
            format!("{}\n\n{}\n{}{stage}", candidate.heading(), results.text(&how), results.summary())
        };
        print(text + "\n")?;
        Ok(if results.has_passed() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}
