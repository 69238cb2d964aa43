//! The last stage's games against the opponent that the teacher has set.

use crate::contest::openings::Openings;
use crate::contest::{Adjudication, Entrant, Played, Protocol, Referee};
use crate::grader::candidate::Candidate;
use crate::remote::{Fault, Halt, Launch, Limits, Pace, TimeControl};
use logic::variants::Variant;
use std::time::Duration;

/// Ends a game between two engines that cannot finish each other off.
const MAX_MOVES: u32 = 200;
/// One random move by each side, so that two engines without chance do not repeat one game.
const OPENING_PLIES: usize = 2;
/// A flag does not fall for the time that a busy machine takes to pass a move on.
const MARGIN: Duration = Duration::from_millis(200);

#[derive(Debug)]
pub struct Opponent {
    pub name: String,
    pub words: Vec<String>,
    pub protocol: Protocol,
    pub depth: Option<u32>,
    pub options: Vec<(String, String)>,
    pub control: TimeControl,
    pub games: usize,
}

/// Games in which the team's engine is the first.
pub struct Series {
    pub played: Vec<Played>,
    pub entrants: [Entrant; 2],
}

impl Opponent {
    pub fn entrant(&self, variant: Variant, timeout: Duration, halt: &Halt) -> Entrant {
        let launch =
            Launch { words: self.words.clone(), folder: None, keeps_transcript: false, halt: halt.clone() };
        let pace = Pace::Clock(self.control);
        let limits =
            Limits { variant, pace, depth: self.depth, nodes: None, ponder: false, patience: timeout };
        Entrant {
            name: self.name.clone(),
            launch,
            protocol: self.protocol,
            limits,
            options: self.options.clone(),
        }
    }

    pub fn play(&self, team: &str, candidate: &Candidate) -> Result<Series, Fault> {
        let (variant, settings) = (candidate.variant, candidate.settings);
        let opponent = self.entrant(variant, settings.timeout, &candidate.launch.halt);
        // Whether it plays this team's variant shows only now. If not, that must not become four wins.
        drop(opponent.start()?);
        let student = Entrant {
            name: team.to_string(),
            launch: Launch { keeps_transcript: false, ..candidate.launch.clone() },
            protocol: Protocol::Cecp,
            limits: Limits { depth: None, ..opponent.limits },
            options: Vec::new(),
        };
        let adjudication = Adjudication { max_moves: Some(MAX_MOVES), ..Adjudication::default() };
        let referee = Referee { entrants: [student, opponent], adjudication, margin: MARGIN };
        let openings = Openings::Random { variant, plies: OPENING_PLIES, seed: settings.seed };
        // Fresh processes for each game, as under xboard's `-reuseFirst false`.
        let play = |index| referee.play(index, &openings.of_pair(index / 2), &mut Default::default());
        let played = (0..self.games).map(play).collect::<Option<_>>().ok_or(Fault::Halted)?;
        Ok(Series { played, entrants: referee.entrants })
    }
}

impl Series {
    /// How many games gave the team so many half-points.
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
