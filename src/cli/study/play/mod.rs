//! `dyad play`: a game in the terminal.

mod board;
mod session;

use crate::cli::position::PositionArgs;
use crate::cli::{print, warn};
use crate::human::FULL_STRENGTH;
use crate::pgn::{Lines, Problem};
use crate::remote::Halt;
use anyhow::Context;
use logic::engine::Engine;
use logic::models::Color;
use logic::settings::Setting;
use logic::variants::AnyPosition;
use session::{Opponent, Session};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

/// Play a game against the engine in the terminal
#[derive(clap::Args)]
#[command(after_help = "Example:\n  dyad play --variant octad --level 5 --color black --pgn game.pgn")]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// The engine's strength, from 0 (random moves) to 10
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u32).range(0..=i64::from(FULL_STRENGTH)))]
    level: u32,
    /// Your side
    #[arg(long, alias = "colour", value_name = "C", default_value = "white", ignore_case = true)]
    color: Side,
    /// Time limit per move
    #[arg(long, value_name = "MS", default_value_t = 1000, value_parser = super::milliseconds())]
    time: u64,
    /// Random seed
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(i32::MAX)))]
    seed: Option<u32>,
    /// Add the game to this file, move by move [default: print it at the end]
    #[arg(long, value_name = "OUT")]
    pgn: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Side {
    #[value(alias = "w")]
    White,
    #[value(alias = "b")]
    Black,
    Random,
    Both,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let mut session = self.start()?;
        let unsaved = print_on_ctrl_c()?;
        let played = self.read_commands(&mut session, &unsaved);
        let mut unsaved = unsaved.lock().unwrap_or_else(PoisonError::into_inner);
        unsaved.clear();
        // Whatever went wrong, the game is kept.
        let saved = self.file().map_or(Ok(()), |path| session.save(path));
        if self.file().is_none() || saved.is_err() {
            print(format!("\n{}", session.record()))?;
        }
        played.and(saved)
    }

    fn file(&self) -> Option<&Path> {
        self.pgn.as_deref().filter(|path| *path != Path::new("-"))
    }

    fn start(&self) -> anyhow::Result<Session> {
        let mut random =
            self.seed.map_or_else(fastrand::Rng::new, |seed| fastrand::Rng::with_seed(seed.into()));
        let start = match self.position.fen {
            None if self.position.variant.is_shuffled() => {
                AnyPosition::numbered_start(self.position.variant, random.u32(..960))
            }
            _ => self.position.position()?,
        };
        let engine_side = match self.color {
            Side::White => Some(Color::Black),
            Side::Black => Some(Color::White),
            Side::Random => random.choice(Color::ALL),
            Side::Both => None,
        };
        let mut engine = Engine::new();
        engine.set(Setting::MoveOverhead(Duration::ZERO))?;
        engine.set(Setting::Seed(self.seed.unwrap_or(0).into()))?;
        let opponent = Opponent { engine_side, level: self.level, time: Duration::from_millis(self.time) };
        Ok(Session::new(start, opponent, engine))
    }

    fn read_commands(&self, session: &mut Session, unsaved: &Mutex<String>) -> anyhow::Result<()> {
        let is_typed = io::stdin().is_terminal();
        let mut lines = Lines::new(io::stdin());
        let mut file = self.file();
        let mut output = session.greeting();
        loop {
            let mut unsaved = unsaved.lock().unwrap_or_else(PoisonError::into_inner);
            let saved = file.map_or(Ok(false), |path| session.save_progress(path));
            if let Err(error) = &saved {
                warn(format!("{error:#}"));
                file = None;
            }
            *unsaved =
                if matches!(saved, Ok(true)) { "\n".into() } else { format!("\n{}", session.record()) };
            drop(unsaved);
            print(&output)?;
            let is_open = !session.is_over() || is_typed;
            output = if session.is_engines_turn() {
                session.let_engine_move()?
            } else if session.has_quit || !is_open {
                return Ok(());
            } else {
                print(session.prompt())?;
                let line = lines.next();
                print(if is_typed && line.is_some() { "" } else { "\n" })?;
                match line {
                    None => return Ok(()),
                    Some(Ok((_, text))) => session.command(&text),
                    Some(Err(error)) if matches!(error.problem, Problem::Io(_)) => {
                        return Err(error).context("cannot read stdin");
                    }
                    Some(Err(error)) => format!("Skipped: {}.\n", error.problem),
                }
            };
        }
    }
}

/// Ctrl-C prints the returned text and exits, even during a search or a read. It waits while the text is locked.
fn print_on_ctrl_c() -> io::Result<Arc<Mutex<String>>> {
    let (halt, text) = (Halt::on_signals()?, Arc::new(Mutex::new(String::new())));
    let shared = text.clone();
    std::thread::Builder::new().spawn(move || {
        while !halt.is_raised() {
            std::thread::sleep(Halt::TICK);
        }
        let text = shared.lock().unwrap_or_else(PoisonError::into_inner);
        let _ = print(&text);
        std::process::exit(Halt::EXIT_STATUS.into())
    })?;
    Ok(text)
}
