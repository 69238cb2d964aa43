//! The grades of one engine, as text and as JSON.

use super::evidence::Rate;
use super::finding::Finding;
use logic::variants::Variant;
use serde_json::{Value, json};
use std::fs;
use std::path::{Path, PathBuf};

/// A longer session is not shown in the text.
const MAX_SHOWN_LINES: usize = 30;

pub struct Results {
    pub variant: Variant,
    /// `None` if single checks were chosen, which complete no stage.
    pub last_stage: Option<u8>,
    pub grades: Vec<Grade>,
    /// Another variant that the engine's moves fit.
    pub better_variant: Option<Variant>,
}

pub struct Grade {
    pub stage: u8,
    pub name: &'static str,
    /// False for advice.
    pub counts: bool,
    pub mark: Mark,
    /// What was seen to work, what went wrong, or why nothing was asked.
    pub reason: String,
}

pub enum Mark {
    Passed,
    Failed(Box<Finding>),
    /// Not passed, because of the failure of the check with this name.
    Blocked(&'static str),
    /// The engine's features do not offer it.
    NotAsked,
}

/// How the student runs a finding's session.
pub struct Reproduction {
    /// How Dyad is called.
    pub program: String,
    pub engine: Vec<String>,
    /// The sessions that were saved, by check, under the paths that the student is to type.
    pub files: Vec<(&'static str, PathBuf)>,
}

impl Grade {
    /// The check whose failure this one shares, which may be itself.
    pub fn cause(&self) -> Option<&'static str> {
        match self.mark {
            Mark::Failed(_) => Some(self.name),
            Mark::Blocked(cause) => Some(cause),
            Mark::Passed | Mark::NotAsked => None,
        }
    }

    fn json(&self, how: &Reproduction) -> Value {
        let mut json = match &self.mark {
            Mark::Passed => json!({ "passed": true }),
            Mark::Failed(finding) => finding.json(how),
            Mark::Blocked(cause) => json!({ "cause": cause }),
            Mark::NotAsked => json!({}),
        };
        (json["stage"], json["name"], json["reason"]) =
            (json!(self.stage), json!(self.name), json!(self.reason));
        json
    }

    pub fn finding(&self) -> Option<&Finding> {
        if let Mark::Failed(finding) = &self.mark { Some(finding) } else { None }
    }

    /// Advice that has nothing to say has no line, and blocked checks are left to the summary.
    fn text(&self, how: &Reproduction) -> String {
        let word = match (&self.mark, self.counts) {
            (Mark::Passed, true) => "ok",
            (Mark::Failed(_), true) => "FAIL",
            (Mark::NotAsked, true) => "skip",
            (Mark::Failed(_), false) => "note",
            _ => return String::new(),
        };
        let details = self.finding().map_or(Vec::new(), |finding| finding.details(how));
        let details = details.iter().map(|line| format!("         {line}\n"));
        [format!("{word:4}  {}  {:22}  {}\n", self.stage, self.name, self.reason)]
            .into_iter()
            .chain(details)
            .collect()
    }
}

impl Finding {
    /// The session with all that is known of it, in comments.
    fn file(&self) -> String {
        let Rate { failures, runs } = self.rate;
        let mut text =
            format!("# {}\n# It failed in {failures} of {runs} runs.\n{}", self.reason, self.session);
        if !self.conversation.is_empty() {
            text += "\n# The whole conversation in which it first showed:\n";
            text.extend(self.conversation.iter().map(|line| format!("# {line}\n")));
        }
        text
    }

    fn details(&self, how: &Reproduction) -> Vec<String> {
        let Rate { failures, runs } = self.rate;
        let mut lines = vec![format!("What to do: {}", self.advice), format!("Position:   {}", self.fen)];
        lines.extend(how.file(self).map(|_| format!("To see it:  {}", how.command(self))));
        lines.push(format!("Session:    fails in {failures} of {runs} runs"));
        if self.session.lines().count() <= MAX_SHOWN_LINES {
            lines.extend(self.session.lines().map(|line| format!("    {line}")));
        } else if how.file(self).is_none() {
            lines.push("    It is too long to show. `check --save DIR` writes it to a file.".to_string());
        }
        lines
    }

    fn json(&self, how: &Reproduction) -> Value {
        json!({
            "passed": false,
            "advice": self.advice,
            "fen": self.fen,
            "session": self.session,
            "runs": self.rate.runs,
            "failed_runs": self.rate.failures,
            "conversation": self.conversation,
            "script": self.commands,
            "reproduce": how.command(self),
        })
    }
}

impl Reproduction {
    fn file(&self, finding: &Finding) -> Option<&Path> {
        self.files.iter().find(|(check, _)| *check == finding.check.name).map(|(_, path)| path.as_path())
    }

    /// A command line for the shell.
    fn command(&self, finding: &Finding) -> String {
        let file = self.file(finding).map(Path::to_string_lossy);
        let words = [&self.program[..], "session", file.as_deref().unwrap_or("-"), "--"];
        let command = quoted(words.into_iter().chain(self.engine.iter().map(String::as_str)));
        match file {
            Some(_) => command,
            None => format!("printf '%s\\n' {} | {command}", quoted(finding.session.lines())),
        }
    }
}

/// Words as a shell would read them back.
pub fn quoted<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    shlex::try_join(words).unwrap_or_default()
}

impl Results {
    fn counted(&self) -> impl Iterator<Item = &Grade> {
        self.grades.iter().filter(|grade| grade.counts)
    }

    /// The failures that count, each cause once.
    pub fn failures(&self) -> impl Iterator<Item = &Grade> {
        self.counted().filter(|grade| matches!(grade.mark, Mark::Failed(_)))
    }

    fn first_not_passed(&self) -> Option<&Grade> {
        self.counted().find(|grade| grade.cause().is_some())
    }

    /// False also if nothing was checked.
    pub fn has_passed(&self) -> bool {
        self.first_not_passed().is_none() && self.tally(|_| true).1 > 0
    }

    /// The last complete stage.
    pub fn stage(&self) -> Option<u8> {
        self.last_stage.map(|last| self.first_not_passed().map_or(last, |grade| grade.stage - 1))
    }

    /// How many checks were passed and asked, in the stages that `is_wanted`.
    pub fn tally(&self, is_wanted: impl Fn(u8) -> bool) -> (usize, usize) {
        let asked =
            || self.counted().filter(|grade| is_wanted(grade.stage) && !matches!(grade.mark, Mark::NotAsked));
        (asked().filter(|grade| grade.cause().is_none()).count(), asked().count())
    }

    /// Writes the session of each failure that counts. An existing file with other text is kept, and the new
    /// one gets a number.
    pub fn save(&self, folder: &Path) -> anyhow::Result<Vec<(&'static str, PathBuf)>> {
        let save = |finding: &Finding| {
            let (name, text) = (finding.check.name, finding.file());
            let stem = name.replace('\'', "").replace(' ', "-");
            let numbered = (2..).map(|number| format!("{stem}-{number}.cecp"));
            let mut paths =
                [format!("{stem}.cecp")].into_iter().chain(numbered).map(|name| folder.join(name));
            let is_free =
                |path: &PathBuf| !path.exists() || fs::read(path).is_ok_and(|old| old == text.as_bytes());
            let path = paths.find(is_free).expect("the numbers do not run out");
            fs::create_dir_all(folder)?;
            crate::files::replace(&path, |out| Ok(out.write_all(text.as_bytes())?))?;
            Ok((name, path))
        };
        self.failures().filter_map(Grade::finding).map(save).collect()
    }

    /// A line for each check, and the evidence of each failure.
    pub fn text(&self, how: &Reproduction) -> String {
        self.grades.iter().map(|grade| grade.text(how)).collect()
    }

    /// The lines that follow the grades.
    pub fn summary(&self) -> String {
        let mut lines = Vec::new();
        for failure in self.grades.iter().filter(|grade| matches!(grade.mark, Mark::Failed(_))) {
            let is_blocked =
                |grade: &&Grade| matches!(grade.mark, Mark::Blocked(cause) if cause == failure.name);
            let names: Vec<&str> = self.counted().filter(is_blocked).map(|grade| grade.name).collect();
            if !names.is_empty() {
                lines.push(format!("These wait until \"{}\" is fixed: {}.", failure.name, names.join(", ")));
            }
        }
        if let Some(variant) = self.better_variant {
            lines.push(format!(
                "The engine's moves fit {variant}. If that is its variant, use --variant {variant}."
            ));
        }
        let (passed, asked) = self.tally(|_| true);
        lines.push(if asked == 0 {
            "No check could be run.".into()
        } else {
            format!("{passed} of {asked} checks passed.")
        });
        lines.join("\n")
    }

    pub fn json(&self, how: &Reproduction) -> Value {
        let list = |counts: bool, is_listed: fn(&Mark) -> bool| {
            let listed = self.grades.iter().filter(|grade| grade.counts == counts && is_listed(&grade.mark));
            listed.map(|grade| grade.json(how)).collect::<Value>()
        };
        json!({
            "variant": self.variant.name(),
            "suggested_variant": self.better_variant.map(Variant::name),
            "passed": self.has_passed(),
            "stage": self.stage(),
            "checks": list(true, |mark| matches!(mark, Mark::Passed | Mark::Failed(_))),
            "blocked": list(true, |mark| matches!(mark, Mark::Blocked(_))),
            "skipped": list(true, |mark| matches!(mark, Mark::NotAsked)),
            "advice": list(false, |mark| matches!(mark, Mark::Failed(_))),
        })
    }
}

/// A sentence on the last complete stage.
pub fn stage_summary(stage: u8) -> String {
    match stage {
        0 => "No stage is complete.".to_string(),
        _ => format!("Stage {stage} is complete."),
    }
}
