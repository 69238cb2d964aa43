//! The commands that test and grade other people's engines.

mod check;
mod grade;
mod session;

use crate::remote::{EngineError, Halt};
use std::process::ExitCode;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

#[derive(clap::Subcommand)]
pub enum Command {
    Session(session::Args),
    Check(check::Args),
    Grade(Box<grade::Args>),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Command::Session(args) => args.run(),
            Command::Check(args) => args.run(),
            Command::Grade(args) => args.run(),
        }
    }
}

/// A command in one pair of quotes, as `match` and xboard take it, is split as they would.
fn engine_words(command: &[String]) -> Vec<String> {
    match command {
        [line] => crate::cli::engines::split_command(line).unwrap_or_else(|_| command.to_vec()),
        words => words.to_vec(),
    }
}

fn report_error(error: EngineError, command: &[String]) -> anyhow::Result<ExitCode> {
    anyhow::ensure!(error == EngineError::Halted, "the engine \"{}\" {error}", command.join(" "));
    Ok(Halt::EXIT_STATUS.into())
}

/// Maps `items` on several threads, and keeps their order. After an error, no further item is begun.
fn in_parallel<'a, T: Sync, R: Send, E: Send>(
    items: &'a [T],
    threads: u16,
    job: impl Fn(&'a T) -> Result<R, E> + Sync,
) -> Result<Vec<R>, E> {
    let next = AtomicUsize::new(0);
    let work = || -> Vec<(usize, Result<R, E>)> {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let stop = |_: &E| next.store(items.len(), Ordering::Relaxed);
        indices.map_while(|index| Some((index, job(items.get(index)?).inspect_err(stop)))).collect()
    };
    let mut results: Vec<_> = thread::scope(|scope| {
        let workers: Vec<_> = (0..threads).map(|_| scope.spawn(work)).collect();
        workers.into_iter().flat_map(|worker| worker.join().expect("a panic ends the program")).collect()
    });
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}
