//! The engine that a suite tests: ours, or another behind its protocol.

use super::task::Answer;
use crate::cli::contest::EngineCommand;
use crate::cli::study::effort::Effort;
use crate::contest::{Entrant, Protocol};
use crate::remote::{self, Clocks, Driver, Evaluation, Fault, Halt, Launch, Pace};
use anyhow::{anyhow, ensure};
use logic::engine::Engine;
use logic::game::Game;
use logic::search::Limits;
use logic::variants::{AnyPosition, Position, Variant};
use std::time::Duration;

/// How long another engine may take to answer, beyond the time for its search.
const PATIENCE: Duration = Duration::from_secs(30);
/// The time for a search that has only a depth or node limit.
const LONGEST_SEARCH: Duration = Duration::from_secs(3600);

pub enum Solver {
    Own(Box<Engine>, Limits),
    Other { driver: Box<dyn Driver>, variant: Variant, time: Duration },
}

impl Solver {
    pub fn new(command: Option<&EngineCommand>, effort: &Effort, variant: Variant) -> anyhow::Result<Solver> {
        let Some(command) = command else {
            return Ok(Solver::Own(Box::new(effort.engine()?), effort.limits()));
        };
        let launch = Launch {
            words: command.words.clone(),
            folder: None,
            keeps_transcript: false,
            halt: Halt::default(),
        };
        let pace = effort.time().map_or(Pace::Untimed, Pace::PerMove);
        let limits = remote::Limits {
            variant,
            pace,
            depth: effort.depth,
            nodes: effort.nodes,
            ponder: false,
            patience: PATIENCE,
        };
        let protocol =
            command.protocol.map_or_else(|| Protocol::detect(&launch, PATIENCE), Ok).map_err(blame)?;
        let driver = Entrant::new(String::new(), launch, protocol, limits).start().map_err(blame)?;
        Ok(Solver::Other { driver, variant, time: effort.time().unwrap_or(LONGEST_SEARCH) })
    }

    /// Each position is a new game, so that none profits from another.
    pub fn solve(&mut self, position: &AnyPosition) -> anyhow::Result<Answer> {
        let game = Game::from_position(position.clone());
        match self {
            Solver::Own(engine, limits) => {
                engine.new_game();
                let report = engine.search(&game, limits, &mut ());
                let mate = report.score().and_then(|score| score.moves_to_mate());
                Ok(Answer { mv: report.best_move(), mate })
            }
            Solver::Other { driver, variant, time } => {
                ensure!(position.variant() == *variant, "the engine needs --variant {}", position.variant());
                ask(driver.as_mut(), &game, *time).map_err(blame)
            }
        }
    }
}

fn ask(driver: &mut dyn Driver, game: &Game, time: Duration) -> Result<Answer, Fault> {
    let side = game.position().side_to_move();
    let clocks =
        Clocks { side, own: time, opponent: time, opponent_increment: Duration::ZERO, moves_to_go: None };
    driver.new_game(game)?;
    let reply = driver.think(game, &clocks, time + PATIENCE)?;
    driver.end_game("*", "the test is over");
    let mate = reply.thought.and_then(|thought| match thought.evaluation {
        Evaluation::Mate(moves) => Some(moves),
        Evaluation::Centipawns(_) => None,
    });
    Ok(Answer { mv: reply.mv, mate })
}

fn blame(fault: Fault) -> anyhow::Error {
    anyhow!("the engine {fault}")
}
