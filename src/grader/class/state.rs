//! What is stored for each graded team, so that a later run can keep its grade.

use super::assessment::Assignment;
use super::roster::Team;
use super::sandbox::MOUNT;
use super::table::Row;
use super::{Quota, write};
use crate::grader::Settings;
use anyhow::{Context, bail};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
pub struct State {
    version: u32,
    /// The submission, the release and the flags that the grade is for.
    fingerprint: String,
    /// What the sandbox let the team see.
    view: String,
    /// The checksums of the opponent's files, if games were played.
    opponent: Option<String>,
    pub row: Row,
    /// Where its Makefile is in its folder, if the engine gets far enough to play a game.
    pub player: Option<PathBuf>,
}

#[derive(Deserialize)]
struct Version1 {
    fingerprint: String,
    row: Row,
    /// The whole command line, which ends with the Makefile's folder.
    player: Option<Vec<String>>,
}

impl State {
    /// `submission` is the team's fingerprint from before it was unpacked.
    pub fn new(submission: u64, assignment: &Assignment, row: Row, player: Option<PathBuf>) -> State {
        let opponent = assignment
            .opponent
            .as_ref()
            .filter(|_| row.wins.is_some())
            .map(|opponent| opponent.files.unchanged());
        let (fingerprint, view) = (fingerprint(submission, assignment), assignment.sandbox.view());
        State { version: VERSION, fingerprint, view, opponent, row, player }
    }

    pub fn save(&self, path: &Path) -> anyhow::Result<()> {
        write(path, &serde_json::to_vec(self)?)
    }

    /// The stored grade, if it is the one that this run would give.
    pub fn load(path: &Path, team: &Team, assignment: &Assignment) -> anyhow::Result<Option<State>> {
        let Some(json) = std::fs::read(path)
            .ok()
            .and_then(|bytes| serde_json::from_slice::<serde_json::Value>(&bytes).ok())
        else {
            return Ok(None);
        };
        let read = || match json["version"].as_u64() {
            Some(1) => Ok(Version1::deserialize(&json)?.migrate(team, assignment)),
            Some(2) => Ok(Some(State::deserialize(&json)?)),
            _ => bail!("it has version {}, and this Dyad reads up to {VERSION}", json["version"]),
        };
        let state = read().with_context(|| format!("cannot read {}", path.display()))?;
        Ok(state.filter(|state| state.is_current(team, assignment)))
    }

    /// True for a grade that an older release's checks have given.
    pub fn is_migrated(&self) -> bool {
        self.version < VERSION
    }

    fn is_current(&self, team: &Team, assignment: &Assignment) -> bool {
        let opponents = assignment.opponent.as_ref().zip(self.opponent.as_ref());
        self.fingerprint == fingerprint(team.fingerprint(), assignment)
            && opponents.is_none_or(|(opponent, version)| opponent.has_version(version))
            // A team that has lost no points has nothing to gain from seeing more.
            && (self.view == assignment.sandbox.view() || self.row.points == Some(100))
    }
}

impl Version1 {
    /// It has no record of the opponent's version, so games are played again. And its 0 may be the machine's.
    fn migrate(self, team: &Team, assignment: &Assignment) -> Option<State> {
        let (Settings { variant, timeout, seed }, selection) = (assignment.settings, &assignment.selection);
        let Quota { size, files, build_time, memory } = assignment.quota;
        let (stage, skipped, required) = (selection.stage, &selection.skipped, &selection.required);
        let submission = team.fingerprint();
        let same = format!(
            "{submission:016x} 1.1.0 Terms {{ variant: {variant:?}, patience: {timeout:?}, seed: {seed} }} \
             Selection {{ stage: {stage}, only: [], skipped: {skipped:?}, required: {required:?} }} \
             Allowance {{ size: {size}, files: {files}, build_time: {build_time:?}, memory: {memory} }} None "
        );
        let was_confined = self.fingerprint.strip_prefix(&same)?;
        let in_team = |folder: &String| {
            let inside = folder
                .strip_prefix(MOUNT)
                .or(folder.split_once(&format!("/work/{}", team.name)).map(|parts| parts.1));
            Some(PathBuf::from(inside?.trim_start_matches('/')))
        };
        let player = self.player.and_then(|words| in_team(words.last()?));
        let is_kept = assignment.opponent.is_none() && self.row.points > Some(0);
        let state = State::new(submission, assignment, self.row, player);
        is_kept.then(|| State { version: 1, view: format!("{was_confined} []"), ..state })
    }
}

fn fingerprint(submission: u64, assignment: &Assignment) -> String {
    let Assignment { settings, selection, quota, opponent, .. } = assignment;
    let opponent = opponent.as_ref().map(|opponent| opponent.settings());
    format!(
        "{submission:016x} {} {settings:?} {selection:?} {quota:?} {opponent:?}",
        env!("CARGO_PKG_VERSION")
    )
}
