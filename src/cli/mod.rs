//! The command line. Each group of subcommands has a folder, with a file per subcommand.

mod books;
mod contest;
mod course;
pub mod engine;
mod engines;
mod install;
mod language;
mod octad;
mod perft;
pub mod position;
mod study;
mod teaching;

use anyhow::Context;
use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

/// A chess engine for XBoard and UCI. Without a command, it speaks the protocol on stdin and stdout.
#[derive(clap::Parser)]
#[command(name = "dyad", version, args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    engine: engine::Args,
}

#[derive(clap::Subcommand)]
enum Command {
    Bench(engine::bench::Args),
    Play(study::play::Args),
    Serve(study::serve::Args),
    Annotate(study::annotate::Args),
    Pgn(study::pgn::Args),
    Svg(study::svg::Args),
    Suite(study::suite::Args),
    Perft(perft::Perft),
    Match(Box<contest::Args>),
    #[command(flatten)]
    Course(course::Command),
    Tree(teaching::tree::Args),
    Eval(teaching::eval::Args),
    Bitboard(teaching::bitboard::Args),
    Solve(octad::solve::Args),
    Verify(octad::verify::Args),
    Book(books::book::Book),
    Syzygy(books::syzygy::Syzygy),
    Man(install::man::Man),
    Completions(install::completions::Completions),
}

impl Cli {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let Some(command) = self.command else { return self.engine.run() };
        let done = |()| ExitCode::SUCCESS;
        match command {
            Command::Bench(args) => engine::bench::run(&args),
            Command::Play(args) => args.run().map(done),
            Command::Serve(args) => args.run().map(done),
            Command::Annotate(args) => args.run(),
            Command::Pgn(args) => args.run(),
            Command::Svg(args) => args.run().map(done),
            Command::Suite(args) => args.run(),
            Command::Perft(args) => args.run(),
            Command::Match(args) => args.run(),
            Command::Course(command) => command.run(),
            Command::Tree(args) => args.run().map(done),
            Command::Eval(args) => args.run().map(done),
            Command::Bitboard(args) => args.run().map(done),
            Command::Solve(args) => octad::solve::run(&args).map(done),
            Command::Verify(args) => octad::verify::run(&args).map(done),
            Command::Book(args) => args.run(),
            Command::Syzygy(args) => args.run(),
            Command::Man(args) => args.run().map(done),
            Command::Completions(args) => args.run().map(done),
        }
    }
}

/// Writes to stdout at once. Unlike `print!`, it does not panic if stdout is closed or full.
pub fn print(text: impl Display) -> anyhow::Result<()> {
    let mut out = io::stdout();
    out.write_all(text.to_string().as_bytes()).and_then(|()| out.flush()).context("cannot write to stdout")
}

/// Writes a line to stderr. A closed or full stderr is no reason to stop.
pub fn note(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Writes a warning or an error to stderr.
pub fn warn(message: impl Display) {
    note(format_args!("dyad: {message}"));
}
