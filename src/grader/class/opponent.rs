//! The last stage's games against the opponent that the teacher has set.

use super::machine::MachineError;
use crate::contest::openings::Openings;
use crate::contest::{Adjudication, EngineFiles, Entrant, Protocol, Referee, Tally};
use crate::grader::candidate::Candidate;
use crate::remote::{EngineError, Launch, Limits};
use std::time::Duration;

/// Ends a game between two engines that cannot finish each other off.
const MAX_MOVES: u32 = 200;
/// One random move by each side, so that two deterministic engines do not repeat one game.
const OPENING_PLIES: usize = 2;
/// A flag does not fall for the time that a busy machine takes to pass a move on.
const MARGIN: Duration = Duration::from_millis(200);
/// How often a game is begun if the opponent crashes in it.
const ATTEMPTS: usize = 3;

pub struct Opponent {
    pub entrant: Entrant,
    pub games: usize,
    /// Its program, scripts and networks, as they were when the run began.
    pub files: EngineFiles,
}

/// A team's games against the opponent.
#[derive(Default)]
pub struct Series {
    pub tally: Tally,
    pub headlines: String,
    pub pgn: String,
}

impl Opponent {
    /// All that the games depend on, but the opponent's files.
    pub fn settings(&self) -> String {
        let Entrant { name, options, limits, .. } = &self.entrant;
        format!("{name} {options:?} {} {}", limits.pace, self.games)
    }

    pub fn has_version(&self, version: &str) -> bool {
        self.files.changed_since(version).next().is_none()
    }

    /// What goes wrong with the opponent is a `MachineError`, and gives the team neither wins nor losses.
    pub fn play(&self, team: &str, candidate: &Candidate, progress: &dyn Fn(&str)) -> anyhow::Result<Series> {
        let (variant, settings, launch) = (candidate.variant, candidate.settings, &candidate.engine.launch);
        let mut opponent = self.entrant.clone();
        (opponent.limits.variant, opponent.launch.halt) = (variant, launch.halt.clone());
        let opponent_error = |error: EngineError| match error {
            EngineError::Halted => anyhow::Error::from(error),
            EngineError::Unsupported(_) => {
                MachineError(format!("the opponent {error}; choose another, or give --variant")).into()
            }
            _ => MachineError(format!("the opponent {error}")).into(),
        };
        // Whether it plays this team's variant shows only now.
        drop(opponent.start().map_err(opponent_error)?);
        let launch = Launch { keeps_transcript: false, ..launch.clone() };
        let student =
            Entrant::new(team.to_string(), launch, Protocol::Cecp, Limits { depth: None, ..opponent.limits });
        let adjudication = Adjudication { max_moves: Some(MAX_MOVES), ..Adjudication::default() };
        let referee = Referee { entrants: [student, opponent], adjudication, margin: MARGIN };
        let openings = Openings::Random { variant, plies: OPENING_PLIES, seed: settings.seed };
        let play = |index: usize| {
            progress(&format!("game {} of {}", index + 1, self.games));
            let mut last_error = EngineError::Halted;
            for _ in 0..ATTEMPTS {
                // Fresh processes for each game, as under xboard's `-reuseFirst false`.
                let played = referee
                    .play(index, &openings.of_pair(index / 2), &mut Default::default())
                    .ok_or(EngineError::Halted)?;
                match played.forfeit() {
                    Some((1, error)) => last_error = error.clone(),
                    _ => return Ok(played),
                }
            }
            Err(last_error)
        };
        let mut series = Series::default();
        for index in 0..self.games {
            let played = play(index).map_err(opponent_error)?;
            series.tally.add(index, played.half_points());
            series.headlines += &format!("\n{}", played.headline(&referee.entrants));
            series.pgn += &format!("{}\n", played.record(&referee.entrants));
        }
        let mut program = Entrant { options: Vec::new(), ..self.entrant.clone() };
        program.launch.words.truncate(1);
        anyhow::ensure!(
            self.has_version(&EngineFiles::of(&program).unchanged()),
            "the opponent's program has changed; run again, and all teams play the new one"
        );
        Ok(series)
    }
}
