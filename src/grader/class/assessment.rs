//! Takes one team from its submission to its row and its report.

use super::build::Workspace;
use super::gradebook::clear;
use super::machine::{self, MachineError};
use super::opponent::{Opponent, Series};
use super::roster::Team;
use super::sandbox::Sandbox;
use super::table::Row;
use super::unpack::Unpacker;
use super::{Quota, makefile, watchdog};
use crate::contest::{Entrant, Tally};
use crate::grader::candidate::{Candidate, Settings};
use crate::grader::grading::{Selection, grade};
use crate::grader::report::{Reproduction, Results, stage_summary};
use crate::grader::syllabus::LAST_STAGE;
use crate::remote::{EngineError, Halt};
use std::path::{Path, PathBuf};

/// The share of the games' points that completes the last stage.
const PASS_MARK: f64 = 0.5;

/// What every team is asked, and under what limits.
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
    /// The report's paragraphs before the checks, and after them.
    notes: Vec<String>,
    appendix: Vec<String>,
    results: Option<Results>,
    pub pgn: Option<String>,
    /// Where the Makefile is in the team's folder, if the engine gets far enough to play a game.
    pub player: Option<PathBuf>,
}

impl Assignment {
    /// What the machine lacks for this team, as far as that shows without a build.
    pub fn preflight(&self, team: &Team, work: &Path, halt: &Halt) -> anyhow::Result<Vec<MachineError>> {
        let Ok(project) = makefile::prepare(&mut Unpacker::new(self.quota), &team.submission, work) else {
            clear(work)?;
            return Ok(Vec::new());
        };
        let errors = watchdog::guard(halt, work, self.quota.folder_size(), |halt| {
            Workspace { sandbox: &self.sandbox, work, project: &project, halt }.preflight()
        });
        // An error's fix may name a file of the team's.
        if !errors.as_ref().is_ok_and(|errors| !errors.is_empty()) {
            clear(work)?;
        }
        Ok(errors.unwrap_or_default())
    }

    /// Grades a team in the empty folder `work`. An error ends the run.
    pub fn assess(
        &self,
        team: &Team,
        work: &Path,
        halt: &Halt,
        progress: &dyn Fn(&str),
    ) -> anyhow::Result<Assessment> {
        let row = Row {
            team: team.name.clone(),
            built: Some(false),
            stage: Some(0),
            points: Some(0),
            ..Row::default()
        };
        let mut assessment = Assessment { row, ..Assessment::default() };
        let result = self.unpack_and_examine(team, work, halt, progress, &mut assessment).and_then(|()| {
            // Whatever has cost points may have been the machine's doing.
            if assessment.row.points < Some(100) {
                machine::check_space(work.parent().unwrap_or(work))?;
                self.sandbox.test().map_err(|error| MachineError(error.to_string()))?;
            }
            Ok(())
        });
        let Err(error) = result else { return Ok(assessment) };
        let error: MachineError = error.downcast()?;
        if machine::check_space(work.parent().unwrap_or(work)).is_err() {
            clear(work)?;
        }
        Ok(Assessment {
            row: Row::ungraded(&team.name, error),
            appendix: assessment.appendix,
            ..Assessment::default()
        })
    }

    fn unpack_and_examine(
        &self,
        team: &Team,
        work: &Path,
        halt: &Halt,
        progress: &dyn Fn(&str),
        assessment: &mut Assessment,
    ) -> anyhow::Result<()> {
        let mut unpacker = Unpacker::new(self.quota);
        let project = makefile::prepare(&mut unpacker, &team.submission, work);
        assessment.notes.push(unpacker.notes.join("\n"));
        let problem = match project {
            Ok(project) => {
                let examined = watchdog::guard(halt, work, self.quota.folder_size(), |halt| {
                    let workspace = Workspace { sandbox: &self.sandbox, work, project: &project, halt };
                    self.examine(workspace, progress, assessment)
                });
                match examined {
                    Err(error) if error.downcast_ref() == Some(&EngineError::Halted) && !halt.is_raised() => {
                    }
                    examined => return examined,
                }
                format!("It was stopped for writing more than {} MiB.", self.quota.folder_size() >> 20)
            }
            Err(error) => {
                machine::check_unpacking(&error).inspect_err(|_| _ = clear(work))?;
                format!("The submission cannot be unpacked: {error:#}.")
            }
        };
        assessment.player = None;
        assessment.fail(problem);
        Ok(clear(work)?)
    }

    fn examine(
        &self,
        workspace: Workspace,
        progress: &dyn Fn(&str),
        assessment: &mut Assessment,
    ) -> anyhow::Result<()> {
        progress("building");
        let build = workspace.build(self.quota.build_time)?;
        assessment.notes.extend(build.note.map(String::from));
        assessment
            .appendix
            .extend((!build.log.is_empty()).then(|| format!("The build's output:\n\n{}", build.output())));
        if let Some(error) = build.error {
            workspace.check_log(&build.log, self.quota)?;
            assessment.fail(format!("{error}."));
            return Ok(());
        }
        assessment.row.built = Some(true);
        let candidate = Candidate::probe(workspace.make("run"), self.settings)?;
        if candidate.is_unresponsive {
            workspace.check_log(&[&build.log[..], &candidate.startup_errors].concat(), self.quota)?;
        }
        let results = grade(&candidate, &self.selection, progress)?;
        assessment.notes.push(candidate.heading());
        // An engine that overlooks check, or never moves, would only forfeit.
        let knows_check =
            results.grades.iter().find(|grade| grade.name == "check").map(|grade| grade.cause().is_none());
        let can_play =
            knows_check.unwrap_or(results.has_passed()) && candidate.features.plays(candidate.variant);
        assessment.player =
            workspace.project.strip_prefix(workspace.work).ok().filter(|_| can_play).map(PathBuf::from);
        let games = match &self.opponent {
            Some(opponent) if can_play => {
                let series = opponent.play(&assessment.row.team, &candidate, progress)?;
                Some(assessment.add_games(&opponent.entrant, series))
            }
            Some(_) => {
                assessment.appendix.insert(0, "No games were played: the engine would forfeit them.".into());
                Some(0.0)
            }
            None => None,
        };
        assessment.add_marks(results, self.selection.stage, games);
        if let Some(note) = build.note.filter(|_| candidate.is_unresponsive) {
            assessment.row.problem = format!("{note} {}", assessment.row.problem);
        }
        Ok(())
    }
}

impl Assessment {
    fn fail(&mut self, problem: String) {
        self.notes.push(problem.clone());
        self.row.problem = problem;
    }

    /// Returns the team's share of the points.
    fn add_games(&mut self, opponent: &Entrant, Series { tally, headlines, pgn }: Series) -> f64 {
        let (Tally { wins, losses, draws, .. }, name, pace) = (&tally, &opponent.name, opponent.limits.pace);
        (self.row.wins, self.row.draws, self.row.losses) = (Some(*wins), Some(*draws), Some(*losses));
        self.appendix
            .insert(0, format!("Against {name}, at {pace} seconds: +{wins} ={draws} -{losses}.{headlines}"));
        self.appendix.push(format!("The games:\n\n{}", self.pgn.insert(pgn)));
        tally.score()
    }

    /// Each stage is worth the same. `games` is the share of their points, and makes half of the last stage.
    fn add_marks(&mut self, results: Results, last_stage: u8, games: Option<f64>) {
        let share = |stage| {
            let (passed, asked) = results.tally(|own| own == stage);
            let checks = if asked == 0 { 1.0 } else { passed as f64 / asked as f64 };
            games.filter(|_| stage == LAST_STAGE).map_or(checks, |games| (checks + games) / 2.0)
        };
        let ((passed, asked), row) = (results.tally(|_| true), &mut self.row);
        row.points =
            Some((100.0 * (1..=last_stage).map(share).sum::<f64>() / f64::from(last_stage)).round() as u32);
        row.stage = results.stage();
        (row.variant, row.checks_passed, row.checks_asked) =
            (Some(results.variant.to_string()), Some(passed), Some(asked));
        if let Some(failure) = results.failures().next() {
            let cause = failure
                .finding()
                .and_then(|finding| finding.launch_advice)
                .map_or(String::new(), |cause| format!(" {cause}"));
            row.problem = format!("{}: {}{cause}", failure.name, failure.reason);
        } else if games.is_some_and(|score| score < PASS_MARK) {
            row.stage = Some(LAST_STAGE - 1);
            row.problem = "games: The engine scores less than half of the points.".to_string();
        }
        self.results = Some(results);
    }

    /// The text for the team. The sessions of its findings are saved in `sessions`.
    pub fn report(&self, sessions: &Path) -> anyhow::Result<String> {
        let Row { team, stage, points, problem, .. } = &self.row;
        let heading = match stage.zip(*points) {
            Some((stage, points)) => format!(
                "{team}\n{points} of 100 points. {}\nThe points are the grade, and count every check that passed. A stage is \
                 complete only if all of its checks, and all earlier ones, passed.",
                stage_summary(stage)
            ),
            None => format!("{team}\n{problem}\nThat is not the team's fault, and the next run tries again."),
        };
        let mut paragraphs = [&[heading][..], &self.notes].concat();
        if let Some(results) = &self.results {
            let saved = results.save(sessions)?.into_iter();
            let files =
                saved.map(|(check, path)| (check, path.file_name().unwrap_or_default().into())).collect();
            let how =
                Reproduction { program: "dyad".into(), engine: vec!["make".into(), "run".into()], files };
            paragraphs.extend([results.text(&how), results.summary()]);
        }
        let paragraphs = paragraphs.iter().chain(&self.appendix).map(|paragraph| paragraph.trim_end());
        Ok(paragraphs.filter(|paragraph| !paragraph.is_empty()).collect::<Vec<_>>().join("\n\n") + "\n")
    }
}
