//! The output folder: the grades, each team's report and games, and what a stopped run needs to resume.

use super::assessment::{Assessment, Assignment};
use super::roster::Team;
use super::state::State;
use super::table::{Row, write_table};
use super::tournament::{write_engine_script, write_tournament_script};
use super::{machine, write};
use crate::remote::Halt;
use anyhow::{Context, bail, ensure};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

const GRADES: &str = "grades.csv";
const TOURNAMENT: &str = "tournament.sh";
const FOLDERS: [&str; 7] = ["reports", "sessions", "games", "engines", "earlier", "work", "state"];
/// Marks a folder as one that `grade` has made, and is locked while it runs.
pub const LOCK: &str = ".dyad-grade";

pub struct Gradebook<'a> {
    folder: PathBuf,
    assignment: &'a Assignment,
    /// By team: its row, and whether it has an engine that can play.
    rows: Mutex<BTreeMap<String, (Row, bool)>>,
    /// Tells the teacher something.
    warn: fn(&str),
    _lock: File,
}

impl<'a> Gradebook<'a> {
    /// Takes a new folder, or one that an earlier run has left. No file of the user's is ever replaced.
    pub fn open(
        folder: &Path,
        class: &Path,
        assignment: &'a Assignment,
        warn: fn(&str),
    ) -> anyhow::Result<Gradebook<'a>> {
        let (folder, class) = (folder.canonicalize()?, class.canonicalize()?);
        let is_among_ours = FOLDERS.iter().any(|name| class.starts_with(folder.join(name)));
        let lies_in_a_team = folder.starts_with(&class) && folder.parent() != Some(&class);
        ensure!(
            !is_among_ours && !lies_in_a_team,
            "--out must be a folder of its own, apart from the submissions"
        );
        let mut names = FOLDERS.iter().chain(&[GRADES, TOURNAMENT]);
        if !folder.join(LOCK).exists() {
            if let Some(name) = names.find(|name| folder.join(name).symlink_metadata().is_ok()) {
                bail!("{} was not written by `grade`: choose another --out", folder.join(name).display());
            }
            let is_a_team = folder.parent() == Some(&class) && fs::read_dir(&folder)?.next().is_some();
            ensure!(!is_a_team, "{} is a submission: choose another --out", folder.display());
        }
        let lock = File::create(folder.join(LOCK))
            .with_context(|| format!("cannot write in {}", folder.display()))?;
        if let Err(fs::TryLockError::WouldBlock) = lock.try_lock() {
            bail!("another `grade` is writing to {}", folder.display());
        }
        machine::check_space(&folder)?;
        FOLDERS.iter().try_for_each(|name| fs::create_dir_all(folder.join(name)))?;
        Ok(Gradebook { folder, assignment, rows: Mutex::default(), warn, _lock: lock })
    }

    fn path(&self, folder: &str, team: &str, extension: &str) -> PathBuf {
        self.folder.join(folder).join(format!("{team}{extension}"))
    }

    fn rows(&self) -> MutexGuard<'_, BTreeMap<String, (Row, bool)>> {
        self.rows.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes over the grades of earlier runs that still hold, and returns the other teams.
    pub fn resume<'t>(&self, teams: &'t [Team]) -> anyhow::Result<Vec<&'t Team>> {
        let load = |team: &Team| State::load(&self.path("state", &team.name, ".json"), team, self.assignment);
        let states = teams.iter().map(load).collect::<anyhow::Result<Vec<_>>>()?;
        // An earlier run's scripts may have a weaker sandbox, or none.
        for script in fs::read_dir(self.folder.join("engines"))?.flatten() {
            if self.path("state", &script.file_name().to_string_lossy(), ".json").exists() {
                fs::remove_file(script.path())?;
            }
        }
        let (mut waiting, mut migrated) = (Vec::new(), 0);
        for (team, state) in teams.iter().zip(states) {
            match state.filter(|_| self.path("reports", &team.name, ".txt").exists()) {
                Some(state) => {
                    migrated += usize::from(state.is_migrated());
                    self.enter(state.row, state.player.as_deref())?;
                }
                None => {
                    self.enter(Row::ungraded(&team.name, "the run has not reached it yet"), None)?;
                    waiting.push(team);
                }
            }
        }
        if migrated > 0 {
            (self.warn)(&format!(
                "{migrated} grade(s) of an older Dyad are kept; delete a team's report to check it again"
            ));
        }
        // Until this run has a grade of its own, the last run's table stays.
        if self.folder.join(GRADES).exists() {
            self.write_tournament(&self.rows())?
        } else {
            self.write_tables()?
        }
        Ok(waiting)
    }

    /// Says what the machine lacks for these teams, before any of them is graded.
    pub fn preflight(&self, teams: &[&Team], halt: &Halt) -> anyhow::Result<()> {
        let mut errors: BTreeMap<String, Vec<&str>> = BTreeMap::new();
        let scratch = self.folder.join("state").join("preflight");
        clear(&scratch)?;
        for team in teams.iter().take_while(|_| !halt.is_raised()) {
            for error in self.assignment.preflight(team, &scratch.join(&team.name), halt)? {
                errors.entry(error.0).or_default().push(&team.name);
            }
        }
        for (error, teams) in errors {
            (self.warn)(&format!("{error} (for {})", teams.join(", ")));
        }
        Ok(())
    }

    /// Grades a team from scratch, and writes its files. The stored grade comes last, so a run that is
    /// killed before that grades the team again.
    pub fn grade(&self, team: &Team, halt: &Halt, progress: &dyn Fn(&str)) -> anyhow::Result<Row> {
        let (name, submission) = (&team.name, team.fingerprint());
        let (state, work) = (self.path("state", name, ".json"), self.path("work", name, ""));
        let _ = fs::remove_file(&state);
        clear(&work).with_context(|| format!("cannot empty {}", work.display()))?;
        let assessment = self.assignment.assess(team, &work, halt, progress)?;
        self.move_aside(name)?;
        let report = assessment.report(&self.path("sessions", name, ""))?;
        let Assessment { row, pgn, player, .. } = assessment;
        pgn.iter().try_for_each(|pgn| write(&self.path("games", name, ".pgn"), pgn.as_bytes()))?;
        write(&self.path("reports", name, ".txt"), report.as_bytes())?;
        if row.points.is_some() {
            State::new(submission, self.assignment, row.clone(), player.clone()).save(&state)?;
        }
        self.enter(row.clone(), player.as_deref())?;
        self.write_tables()?;
        Ok(row)
    }

    /// Keeps what an earlier run wrote for the team, which may have been handed out or written in.
    fn move_aside(&self, team: &str) -> std::io::Result<()> {
        let mut folders = (1..).map(|number| self.path("earlier", team, &format!("-{number}")));
        let folder = folders.find(|folder| !folder.exists()).expect("the numbers do not run out");
        for (kind, extension, name) in
            [("reports", ".txt", "report.txt"), ("games", ".pgn", "games.pgn"), ("sessions", "", "sessions")]
        {
            if self.path(kind, team, extension).exists() {
                fs::create_dir_all(&folder)?;
                fs::rename(self.path(kind, team, extension), folder.join(name))?;
            }
        }
        Ok(())
    }

    fn enter(&self, row: Row, player: Option<&Path>) -> anyhow::Result<()> {
        let (sandbox, work) = (&self.assignment.sandbox, self.path("work", &row.team, ""));
        if let Some(project) = player {
            let words = sandbox.make("run", &work, &work.join(project));
            write_engine_script(&self.path("engines", &row.team, ""), sandbox, &words)?;
        }
        self.rows().insert(row.team.clone(), (row, player.is_some()));
        Ok(())
    }

    /// Writes the grades so far, and the script that plays a tournament of the engines that can.
    pub fn write_tables(&self) -> anyhow::Result<()> {
        let (rows, ours) = (self.rows(), self.folder.join("state").join(GRADES));
        if let Some(copy) = write_table(&self.folder.join(GRADES), &ours, rows.values().map(|(row, _)| row))?
        {
            (self.warn)(&format!("the old {GRADES} is kept as {}", copy.display()));
        }
        self.write_tournament(&rows)
    }

    fn write_tournament(&self, rows: &BTreeMap<String, (Row, bool)>) -> anyhow::Result<()> {
        let players = rows.values().filter(|(_, can_play)| *can_play);
        let players: Vec<_> = players.map(|(row, _)| (row, self.path("engines", &row.team, ""))).collect();
        write_tournament_script(&self.folder.join(TOURNAMENT), &self.assignment.sandbox, &players)
    }
}

/// Removes a folder in which a student's code has run, and may have taken our rights away.
pub fn clear(folder: &Path) -> std::io::Result<()> {
    match fs::remove_dir_all(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        Err(error) if error.kind() == ErrorKind::PermissionDenied => {
            std::process::Command::new("chmod").args(["-R", "u+rwx"]).arg(folder).status()?;
            fs::remove_dir_all(folder)
        }
        removed => removed,
    }
}
