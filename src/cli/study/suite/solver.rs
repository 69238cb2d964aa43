//! The engine that a suite tests: Dyad, or an external one.

use super::task::Answer;
use crate::cli::contest::EngineCommand;
use crate::cli::study::effort::Effort;
use crate::remote::{self, Clock, Driver, EngineError, Evaluation, Halt, Pace};
use anyhow::{anyhow, ensure};
use logic::engine::Engine;
use logic::game::Game;
use logic::search::Limits;
use logic::variants::{AnyPosition, Position, Variant};
use std::time::Duration;

/// How long another engine may take to answer, beyond the time for its search.
const TIMEOUT: Duration = Duration::from_secs(30);
/// The time for a search that has only a depth or node limit.
const MAX_SEARCH_TIME: Duration = Duration::from_secs(3600);

pub enum Solver {
    BuiltIn(Box<Engine>, Limits),
    External(Box<dyn Driver>, remote::Limits),
}

impl Solver {
    pub fn new(command: Option<&EngineCommand>, effort: &Effort, variant: Variant) -> anyhow::Result<Solver> {
        let Some(command) = command else {
            return Ok(Solver::BuiltIn(Box::new(effort.engine()?), effort.limits()));
        };
        let pace = effort.time().map_or(Pace::Untimed, Pace::PerMove);
        let limits = remote::Limits {
            variant,
            pace,
            depth: effort.depth,
            nodes: effort.nodes,
            ponder: false,
            timeout: TIMEOUT,
        };
        let driver = command.entrant(limits, &Halt::default()).first_start().map_err(engine_error)?;
        Ok(Solver::External(driver, limits))
    }

    /// Each position is a new game, so that no search uses the hash entries of another.
    pub fn solve(&mut self, position: &AnyPosition) -> anyhow::Result<Answer> {
        let game = Game::from_position(position.clone());
        match self {
            Solver::BuiltIn(engine, limits) => {
                engine.new_game();
                let report = engine.search(&game, limits, &mut ());
                let mate = report.score().and_then(|score| score.moves_to_mate());
                Ok(Answer { mv: report.best_move(), mate })
            }
            Solver::External(driver, limits) => {
                ensure!(
                    position.variant() == limits.variant,
                    "the engine needs --variant {}",
                    position.variant()
                );
                ask(driver.as_mut(), &game, limits).map_err(engine_error)
            }
        }
    }
}

fn ask(driver: &mut dyn Driver, game: &Game, limits: &remote::Limits) -> Result<Answer, EngineError> {
    let time = if let Pace::PerMove(time) = limits.pace { time } else { MAX_SEARCH_TIME };
    driver.new_game(game, "test suite")?;
    let reply = driver.think(game, &[Clock::new(limits, 0); 2], time + TIMEOUT)?;
    driver.end_game("*", "the test is over");
    let mate = reply.info.and_then(|info| match info.evaluation {
        Evaluation::Mate(moves) => Some(moves),
        Evaluation::Centipawns(_) => None,
    });
    Ok(Answer { mv: reply.mv, mate })
}

fn engine_error(error: EngineError) -> anyhow::Error {
    anyhow!("the engine {error}")
}
