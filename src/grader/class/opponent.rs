//! The last stage's games against the opponent that the teacher has set.

use super::machine::MachineError;
use crate::contest::openings::Openings;
use crate::contest::{Adjudication, EngineFiles, Entrant, Played, Protocol, Referee};
use crate::grader::candidate::Candidate;
use crate::remote::{EngineError, Halt, Launch, Limits, Pace, TimeControl};
use logic::variants::Variant;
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
    pub name: String,
    pub words: Vec<String>,
    pub protocol: Protocol,
    pub depth: Option<u32>,
    pub options: Vec<(String, String)>,
    pub control: TimeControl,
    pub games: usize,
    /// Its program, scripts and networks, as they were when the run began.
    pub files: EngineFiles,
}

/// Games in which the team's engine is the first.
pub struct Series {
    pub played: Vec<Played>,
    pub entrants: [Entrant; 2],
}

impl Opponent {
    /// All that the games depend on, but the opponent's files.
    pub fn settings(&self) -> String {
        let Opponent { name, options, control, games, .. } = self;
        format!("{name} {options:?} {} {games}", Pace::Clock(*control))
    }

    pub fn version(&self) -> String {
        self.files.unchanged()
    }

    pub fn has_version(&self, version: &str) -> bool {
        self.files.changed_since(version).next().is_none()
    }

    pub fn entrant(&self, variant: Variant, timeout: Duration, halt: &Halt) -> Entrant {
        let launch =
            Launch { words: self.words.clone(), folder: None, keeps_transcript: false, halt: halt.clone() };
        let pace = Pace::Clock(self.control);
        let limits = Limits { variant, pace, depth: self.depth, nodes: None, ponder: false, timeout };
        let entrant = Entrant::new(self.name.clone(), launch, self.protocol, limits);
        Entrant { options: self.options.clone(), ..entrant }
    }

    /// What goes wrong with the opponent is a `MachineError`, and gives the team neither wins nor losses.
    pub fn play(&self, team: &str, candidate: &Candidate, progress: &dyn Fn(&str)) -> anyhow::Result<Series> {
        let (variant, settings, launch) = (candidate.variant, candidate.settings, &candidate.engine.launch);
        let opponent = self.entrant(variant, settings.timeout, &launch.halt);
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
        let played = (0..self.games).map(play).collect::<Result<_, _>>().map_err(opponent_error)?;
        let program = EngineFiles::of(&self.words[..1], None, &[]).unchanged();
        anyhow::ensure!(
            self.has_version(&program),
            "the opponent's program has changed; run again, and all teams play the new one"
        );
        Ok(Series { played, entrants: referee.entrants })
    }
}

impl Series {
    /// How many games gave the team this many half-points.
    pub fn count(&self, half_points: usize) -> usize {
        self.played.iter().filter(|game| game.half_points() == half_points).count()
    }

    /// The team's share of the points, from 0 to 1.
    pub fn score(&self) -> f64 {
        self.played.iter().map(Played::half_points).sum::<usize>() as f64 / (2 * self.played.len()) as f64
    }

    pub fn pgn(&self) -> String {
        self.played.iter().map(|game| format!("{}\n", game.record(&self.entrants))).collect()
    }
}
