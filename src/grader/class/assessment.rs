//! Takes one team from its submission to its row and its report.

use super::build::{Build, build};
use super::opponent::{Opponent, Series};
use super::roster::Team;
use super::sandbox::Sandbox;
use super::state::Row;
use super::unpack::Unpacker;
use super::{Quota, makefile, watchdog};
use crate::grader::candidate::{Candidate, Settings};
use crate::grader::marking::{Selection, grade};
use crate::grader::report::{Grade, Report, stage_summary};
use crate::grader::syllabus::LAST_STAGE;
use crate::remote::{Fault, Halt, Launch, Pace};
use anyhow::Context;
use std::fs;
use std::path::Path;

/// A team's folder may grow to so many times the size that its submission may have.
const ROOM_TO_GROW: u64 = 4;
/// The share of the games' points that completes the last stage.
const PASS_MARK: f64 = 0.5;

/// What every team is asked, and on what settings.
pub struct Assignment {
    pub settings: Settings,
    pub selection: Selection,
    pub quota: Quota,
    pub sandbox: Sandbox,
    /// `None` if there are no games.
    pub opponent: Option<Opponent>,
}

#[derive(Default)]
pub struct Assessment {
    pub row: Row,
    /// The parts of the report that follow its heading.
    paragraphs: Vec<String>,
    pub pgn: Option<String>,
    /// The command line that starts the engine, if it gets far enough to play a game.
    pub player: Option<Vec<String>>,
}

impl Assignment {
    /// All that a grade depends on, but the submission.
    pub fn fingerprint(&self) -> String {
        let Assignment { settings, selection, quota, sandbox, opponent } = self;
        format!(
            "{} {settings:?} {selection:?} {quota:?} {opponent:?} {}",
            env!("CARGO_PKG_VERSION"),
            sandbox.confines()
        )
    }

    /// Grades a team in the empty folder `work`. An error is never the team's fault, and ends the run.
    pub fn assess(&self, team: &Team, work: &Path, halt: &Halt) -> anyhow::Result<Assessment> {
        let mut assessment = Assessment::default();
        assessment.row.team = team.name.clone();
        let mut unpacker = Unpacker::new(self.quota);
        let project = makefile::prepare(&mut unpacker, &team.submission, work);
        assessment.paragraphs.push(unpacker.notes.join("\n"));
        let project = match project {
            Ok(project) => project,
            Err(error) => {
                let _ = fs::remove_dir_all(work);
                return Ok(assessment.failed(format!("The submission cannot be unpacked: {error:#}.")));
            }
        };
        let max_bytes = ROOM_TO_GROW * self.quota.size;
        let examined = watchdog::guard(halt, work, max_bytes, |halt| {
            let make = |rule: &str| {
                let words = self.sandbox.make(rule, work, &project);
                Launch { words, folder: None, keeps_transcript: true, halt: halt.clone() }
            };
            self.examine(make, &mut assessment)
        });
        match examined {
            Err(error) if error.downcast_ref() == Some(&Fault::Halted) && !halt.is_raised() => {
                let _ = fs::remove_dir_all(work);
                assessment.player = None;
                Ok(assessment
                    .failed(format!("It was stopped for writing more than {} MiB.", max_bytes >> 20)))
            }
            examined => examined.map(|()| assessment),
        }
    }

    fn examine(&self, make: impl Fn(&str) -> Launch, assessment: &mut Assessment) -> anyhow::Result<()> {
        match build(&make, self.quota.build_time).context("make")? {
            Build::Done => {}
            Build::DoneByDefaultRule => assessment
                .paragraphs
                .push("The Makefile has no rule `build`, so plain `make` was run.".into()),
            Build::Failed { why, log } => {
                assessment.row.problem = format!("{why}.");
                assessment.paragraphs.push(format!("{why}:\n\n{}", log.join("\n")));
                return Ok(());
            }
        }
        assessment.row.built = true;
        let candidate = Candidate::probe(make("run"), self.settings)?;
        let report = grade(&candidate, &["make".into(), "run".into()], &self.selection, |_| Ok(()))?;
        let grades: String = report.grades.iter().map(Grade::to_string).collect();
        assessment.paragraphs.extend([candidate.heading(), grades, report.summary()]);
        // An engine that overlooks check, or never moves, would only forfeit.
        let knows_check =
            report.grades.iter().find(|grade| grade.name == "check").map(|grade| grade.cause().is_none());
        let can_play =
            knows_check.unwrap_or(report.has_passed()) && candidate.features.plays(candidate.variant);
        assessment.player = can_play.then(|| candidate.launch.words.clone());
        let games = match &self.opponent {
            Some(opponent) if can_play => match opponent.play(&assessment.row.team, &candidate) {
                // The team has chosen a game other than the class's.
                Err(fault @ Fault::Unable(_)) => {
                    assessment.paragraphs.push(format!("No games were played: the opponent {fault}."));
                    Some(0.0)
                }
                series => {
                    let series = series.context("the opponent")?;
                    assessment.add_games(opponent, &series);
                    Some(series.score())
                }
            },
            Some(_) => {
                assessment.paragraphs.push("No games were played: the engine would forfeit them.".into());
                Some(0.0)
            }
            None => None,
        };
        assessment.add_marks(&report, self.selection.stage, games);
        Ok(())
    }
}

impl Assessment {
    fn failed(mut self, problem: String) -> Assessment {
        self.paragraphs.push(problem.clone());
        self.row.problem = problem;
        self
    }

    fn add_games(&mut self, opponent: &Opponent, series: &Series) {
        let [losses, draws, wins] = [0, 1, 2].map(|half_points| series.count(half_points));
        (self.row.wins, self.row.draws, self.row.losses) = (Some(wins), Some(draws), Some(losses));
        let (name, pace) = (&opponent.name, Pace::Clock(opponent.control));
        let mut lines = vec![format!("Against {name}, at {pace} seconds: +{wins} ={draws} -{losses}.")];
        lines.extend(series.played.iter().map(|game| game.headline(&series.entrants)));
        self.paragraphs.push(lines.join("\n"));
        self.pgn = Some(series.pgn());
    }

    /// Each stage is worth the same. `games` is the share of their points, and makes half of the last stage.
    fn add_marks(&mut self, report: &Report, last_stage: u8, games: Option<f64>) {
        let share = |stage| {
            let (passed, asked) = report.tally(|own| own == stage);
            let checks = if asked == 0 { 1.0 } else { passed as f64 / asked as f64 };
            games.filter(|_| stage == LAST_STAGE).map_or(checks, |games| (checks + games) / 2.0)
        };
        let ((passed, asked), row) = (report.tally(|_| true), &mut self.row);
        row.points =
            (100.0 * (1..=last_stage).map(share).sum::<f64>() / f64::from(last_stage)).round() as u32;
        row.stage = report.stage().unwrap_or_default();
        (row.variant, row.checks_passed, row.checks_asked) =
            (Some(report.variant.to_string()), Some(passed), Some(asked));
        if let Some(failure) = report.failures().next() {
            row.problem = format!("{}: {}", failure.name, failure.reason);
        } else if games.is_some_and(|score| score < PASS_MARK) {
            row.stage = LAST_STAGE - 1;
            row.problem = "games: The engine scores less than half of the points.".to_string();
        }
    }

    /// The text for the team.
    pub fn report(&self) -> String {
        let Row { team, stage, points, .. } = &self.row;
        let heading = format!("{team}\n{} {points} of 100 points.", stage_summary(*stage));
        let paragraphs = [&heading].into_iter().chain(&self.paragraphs).map(|paragraph| paragraph.trim_end());
        paragraphs.filter(|paragraph| !paragraph.is_empty()).collect::<Vec<_>>().join("\n\n") + "\n"
    }
}
