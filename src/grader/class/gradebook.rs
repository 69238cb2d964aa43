//! The output folder: the grades, each team's report and games, and what a stopped run needs to go on.

use super::assessment::{Assessment, Assignment};
use super::roster::Team;
use super::state::{Entry, Row, VERSION};
use super::unpack::make_executable;
use crate::grader::script::quoted;
use crate::remote::Halt;
use anyhow::{Context, bail, ensure};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

const GRADES: &str = "grades.csv";
const TOURNAMENT: &str = "tournament.sh";
const FOLDERS: [&str; 5] = ["reports", "games", "engines", "work", "state"];
/// Marks a folder as one that `grade` has made, and is locked while it runs.
const LOCK: &str = ".dyad-grade";

pub struct Gradebook {
    folder: PathBuf,
    /// By team.
    entries: Mutex<BTreeMap<String, Entry>>,
    _lock: File,
}

impl Gradebook {
    /// Takes a new folder, or one that an earlier run has left. No file of the user's is ever replaced.
    pub fn open(folder: &Path, class: &Path) -> anyhow::Result<Gradebook> {
        fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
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
        FOLDERS.iter().try_for_each(|name| fs::create_dir_all(folder.join(name)))?;
        Ok(Gradebook { folder, entries: Mutex::default(), _lock: lock })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    fn path(&self, folder: &str, team: &Team, ending: &str) -> PathBuf {
        self.folder.join(folder).join(format!("{}{ending}", team.name))
    }

    /// Takes over an earlier run's grade, if the submission and the assignment are still the same.
    pub fn recall(&self, team: &Team, assignment: &Assignment) -> Option<Row> {
        let entry: Entry = serde_json::from_slice(&fs::read(self.path("state", team, ".json")).ok()?).ok()?;
        let is_current = entry.version == VERSION && entry.fingerprint == fingerprint(team, assignment);
        let row = (is_current && self.path("reports", team, ".txt").exists()).then(|| entry.row.clone())?;
        self.entries.lock().unwrap_or_else(PoisonError::into_inner).insert(team.name.clone(), entry);
        Some(row)
    }

    /// Grades a team afresh, and writes all that there is of it.
    pub fn grade(&self, team: &Team, assignment: &Assignment, halt: &Halt) -> anyhow::Result<Row> {
        let (work, fingerprint) = (self.path("work", team, ""), fingerprint(team, assignment));
        for (folder, ending) in [("state", ".json"), ("reports", ".txt"), ("games", ".pgn"), ("engines", "")]
        {
            let _ = fs::remove_file(self.path(folder, team, ending));
        }
        clear(&work).with_context(|| format!("cannot empty {}", work.display()))?;
        let assessment = assignment.assess(team, &work, halt)?;
        write(&self.path("reports", team, ".txt"), assessment.report().as_bytes())?;
        let Assessment { row, pgn, player, .. } = assessment;
        pgn.iter().try_for_each(|pgn| write(&self.path("games", team, ".pgn"), pgn.as_bytes()))?;
        if let Some(words) = &player {
            self.write_script(&self.path("engines", team, ""), &format!("exec {}", quoted(words)))?;
        }
        let entry = Entry { version: VERSION, fingerprint, row: row.clone(), player };
        write(&self.path("state", team, ".json"), &serde_json::to_vec(&entry)?)?;
        self.entries.lock().unwrap_or_else(PoisonError::into_inner).insert(team.name.clone(), entry);
        self.write_tables()?;
        Ok(row)
    }

    /// Writes the grades so far, and the script that plays a tournament of the engines that can.
    pub fn write_tables(&self) -> anyhow::Result<()> {
        let entries = self.entries.lock().unwrap_or_else(PoisonError::into_inner);
        let mut table = csv::Writer::from_writer(Vec::new());
        entries.values().try_for_each(|entry| table.serialize(entry.row.for_spreadsheets()))?;
        write(&self.folder.join(GRADES), &table.into_inner()?)?;
        let players = || entries.values().filter(|entry| entry.player.is_some()).map(|entry| &entry.row);
        let count =
            |variant: &Option<&str>| players().filter(|row| row.variant.as_deref() == *variant).count();
        let variant =
            players().map(|row| row.variant.as_deref()).max_by_key(count).flatten().unwrap_or("chess");
        let mut script =
            format!("exec {} match --variant {variant}", quoted(&[text(&std::env::current_exe()?)]));
        for (row, number) in players().filter(|row| row.variant.as_deref() == Some(variant)).zip(1..) {
            let engine = format!("cecp:{}", quoted(&[text(&self.folder.join("engines").join(&row.team))]));
            let words = [
                "--set".into(),
                format!("{number}"),
                format!("name={}", row.team),
                "--engine".into(),
                engine,
            ];
            script += &format!(" \\\n  {}", quoted(&words));
        }
        self.write_script(&self.folder.join(TOURNAMENT), &(script + " \\\n  \"$@\""))
    }

    fn write_script(&self, path: &Path, command: &str) -> anyhow::Result<()> {
        write(path, format!("#!/bin/sh\n{command}\n").as_bytes())?;
        Ok(make_executable(path)?)
    }
}

fn write(path: &Path, content: &[u8]) -> anyhow::Result<()> {
    crate::files::replace(path, |out| Ok(out.write_all(content)?))
}

fn fingerprint(team: &Team, assignment: &Assignment) -> String {
    format!("{:016x} {}", team.fingerprint(), assignment.fingerprint())
}

/// Removes a folder in which a student's code has run, and may have taken our rights away.
fn clear(folder: &Path) -> std::io::Result<()> {
    match fs::remove_dir_all(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        Err(error) if error.kind() == ErrorKind::PermissionDenied => {
            std::process::Command::new("chmod").args(["-R", "u+rwx"]).arg(folder).status()?;
            fs::remove_dir_all(folder)
        }
        removed => removed,
    }
}

fn text(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}
