//! The grades of one engine, as text and as JSON.

use logic::variants::Variant;
use serde::Serialize;
use std::fmt;

pub struct Report {
    pub variant: Variant,
    /// `None` if single checks were chosen, which complete no stage.
    pub last_stage: Option<u8>,
    pub grades: Vec<Grade>,
    /// Another game that the engine's moves fit.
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
    Failed(Evidence),
    /// Not passed, because of the failure of the check with this name.
    Blocked(&'static str),
    /// The engine's features do not on_pass it.
    NotAsked,
}

#[derive(Serialize)]
pub struct Evidence {
    pub advice: &'static str,
    /// The position, if the engine had been asked about one.
    pub fen: Option<String>,
    pub script: Vec<String>,
    /// A line for the shell that runs the script.
    pub reproduce: String,
}

#[derive(Serialize)]
struct JsonReport<'a> {
    variant: &'static str,
    suggested_variant: Option<&'static str>,
    passed: bool,
    stage: Option<u8>,
    checks: Vec<JsonGrade<'a>>,
    blocked: Vec<JsonGrade<'a>>,
    skipped: Vec<JsonGrade<'a>>,
    advice: Vec<JsonGrade<'a>>,
}

#[derive(Serialize)]
struct JsonGrade<'a> {
    stage: u8,
    name: &'static str,
    reason: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    passed: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<&'static str>,
    #[serde(flatten)]
    evidence: Option<&'a Evidence>,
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

    fn json(&self) -> JsonGrade<'_> {
        let (passed, cause, evidence) = match &self.mark {
            Mark::Passed => (Some(true), None, None),
            Mark::Failed(evidence) => (Some(false), None, Some(evidence)),
            Mark::Blocked(cause) => (None, Some(*cause), None),
            Mark::NotAsked => (None, None, None),
        };
        JsonGrade { stage: self.stage, name: self.name, reason: &self.reason, passed, cause, evidence }
    }
}

/// Whole lines. Advice that has nothing to say has none, and blocked checks are left to the summary.
impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let word = match (&self.mark, self.counts) {
            (Mark::Passed, true) => "ok",
            (Mark::Failed(_), true) => "FAIL",
            (Mark::NotAsked, true) => "skip",
            (Mark::Failed(_), false) => "note",
            _ => return Ok(()),
        };
        writeln!(f, "{word:4}  {}  {:22}  {}", self.stage, self.name, self.reason)?;
        if let Mark::Failed(evidence) = &self.mark {
            writeln!(f, "         What to do: {}", evidence.advice)?;
            evidence.fen.iter().try_for_each(|fen| writeln!(f, "         Position:   {fen}"))?;
            writeln!(f, "         To see it:  {}", evidence.reproduce)?;
        }
        Ok(())
    }
}

impl Report {
    fn counted(&self) -> impl Iterator<Item = &Grade> {
        self.grades.iter().filter(|grade| grade.counts)
    }

    /// The failures that count, each cause once.
    pub fn failures(&self) -> impl Iterator<Item = &Grade> {
        self.counted().filter(|grade| matches!(grade.mark, Mark::Failed(_)))
    }

    fn first_shortfall(&self) -> Option<&Grade> {
        self.counted().find(|grade| grade.cause().is_some())
    }

    pub fn has_passed(&self) -> bool {
        self.first_shortfall().is_none()
    }

    /// The last complete stage.
    pub fn stage(&self) -> Option<u8> {
        self.last_stage.map(|last| self.first_shortfall().map_or(last, |grade| grade.stage - 1))
    }

    /// How many checks were passed and asked, in the stages that `is_wanted`.
    pub fn tally(&self, is_wanted: impl Fn(u8) -> bool) -> (usize, usize) {
        let asked =
            || self.counted().filter(|grade| is_wanted(grade.stage) && !matches!(grade.mark, Mark::NotAsked));
        (asked().filter(|grade| grade.cause().is_none()).count(), asked().count())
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
                "The engine's moves fit {variant}. If that is its game, use --variant {variant}."
            ));
        }
        let (passed, asked) = self.tally(|_| true);
        lines.push(format!("{passed} of {asked} checks passed."));
        lines.join("\n")
    }

    pub fn json(&self) -> impl Serialize {
        let list = |counts: bool, is_listed: fn(&Mark) -> bool| {
            let listed = self.grades.iter().filter(|grade| grade.counts == counts && is_listed(&grade.mark));
            listed.map(Grade::json).collect()
        };
        JsonReport {
            variant: self.variant.name(),
            suggested_variant: self.better_variant.map(Variant::name),
            passed: self.has_passed(),
            stage: self.stage(),
            checks: list(true, |mark| matches!(mark, Mark::Passed | Mark::Failed(_))),
            blocked: list(true, |mark| matches!(mark, Mark::Blocked(_))),
            skipped: list(true, |mark| matches!(mark, Mark::NotAsked)),
            advice: list(false, |mark| matches!(mark, Mark::Failed(_))),
        }
    }
}

/// A sentence on the last complete stage.
pub fn stage_summary(stage: u8) -> String {
    match stage {
        0 => "No stage is complete.".to_string(),
        _ => format!("Stage {stage} is complete."),
    }
}
