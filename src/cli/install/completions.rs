//! `completions`: a shell's completion script, generated from the command-line definition.

use clap::CommandFactory;
use std::io::{self, Write};

/// Print the completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  dyad completions fish > ~/.config/fish/completions/dyad.fish")]
pub struct Completions {
    /// The shell
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self) -> anyhow::Result<()> {
        // The generator would panic on a failed write.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut crate::cli::Cli::command(), "dyad", &mut script);
        Ok(io::stdout().write_all(&script)?)
    }
}
