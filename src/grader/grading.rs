//! Runs the checks in order.

use super::candidate::Candidate;
use super::exam::{CheckError, CheckResult, Exam};
use super::finding::Findings;
use super::report::{Grade, Mark, Results};
use super::syllabus::{Check, LAST_STAGE, check_names, find_check, syllabus};
use crate::remote::EngineError;
use clap::builder::{PossibleValuesParser, TypedValueParser};

/// Which checks are run, and which of them count.
#[derive(Clone, Debug, clap::Args)]
pub struct Selection {
    /// Run the checks of this stage and the earlier ones
    #[arg(long, value_name = "N", default_value_t = LAST_STAGE, value_parser = clap::value_parser!(u8).range(1..=i64::from(LAST_STAGE)))]
    pub stage: u8,
    /// If there are any, these are all that are run, and they all count.
    #[arg(skip)]
    pub only: Vec<&'static str>,
    /// Skip the check with this name; may be given several times
    #[arg(long = "skip", value_name = "NAME", hide_possible_values = true, value_parser = check_name_parser())]
    pub skipped: Vec<&'static str>,
    /// Count a check that is otherwise only advice; may be given several times
    #[arg(long = "require", value_name = "NAME", hide_possible_values = true, value_parser = check_name_parser())]
    pub required: Vec<&'static str>,
}

pub fn check_name_parser() -> impl TypedValueParser<Value = &'static str> {
    PossibleValuesParser::new(check_names()).map(|name| find_check(&name).name)
}

impl Selection {
    pub(super) fn includes(&self, check: &Check) -> bool {
        let is_named = self.only.is_empty() || self.only.contains(&check.name);
        is_named && check.stage <= self.stage && !self.skipped.contains(&check.name)
    }

    pub(super) fn counts(&self, check: &Check) -> bool {
        !check.is_advice || self.only.contains(&check.name) || self.required.contains(&check.name)
    }
}

/// Grades the candidate. Before each check, `progress` gets a line that says which it is.
///
/// No result is final before the end, since a later check can show a bug that belongs to an earlier one.
pub fn grade(
    candidate: &Candidate,
    selection: &Selection,
    progress: impl Fn(&str),
) -> Result<Results, EngineError> {
    let is_set = |check: &Check| (check.is_set_in)(candidate.variant);
    let is_listed =
        |check: &&Check| selection.includes(check) && (is_set(check) || !selection.only.is_empty());
    let checks: Vec<&'static Check> = syllabus().filter(is_listed).collect();
    let (mut findings, mut grades) = (Findings::new(selection), Vec::<Grade>::new());
    for (&check, number) in checks.iter().zip(1..) {
        let cause_of = |name: &&str| {
            let blocked = || grades.iter().find(|grade| grade.name == *name)?.cause();
            findings.of(name).map(|finding| finding.check.name).or_else(blocked)
        };
        let result = match [check.name].iter().chain(check.needs).find_map(cause_of) {
            _ if !is_set(check) => Err(CheckError::NotAsked(format!(
                "is graded in {}, which has no such rule",
                candidate.variant
            ))),
            Some(cause) => Err(CheckError::Finding(cause)),
            None => {
                progress(&format!("check {number} of {}, {}", checks.len(), check.name));
                run(&mut Exam::new(candidate, check, &mut findings))
            }
        };
        let (mark, reason) = match result {
            Ok(()) | Err(CheckError::Waived) => (Mark::Passed, format!("The engine {}.", check.on_pass)),
            Err(CheckError::NotAsked(why)) => (Mark::NotAsked, format!("The engine {why}.")),
            Err(CheckError::Finding(cause)) => {
                (Mark::Blocked(cause), format!("It cannot pass until \"{cause}\" is fixed."))
            }
            Err(CheckError::Abort(error)) => return Err(error),
            Err(CheckError::Step(..)) => unreachable!("every step is part of a trial"),
        };
        if check.name == "new" && !matches!(mark, Mark::Passed) {
            candidate.is_reusable.set(false);
        }
        grades.push(Grade {
            stage: check.stage,
            name: check.name,
            counts: selection.counts(check),
            mark,
            reason,
        });
    }
    for finding in findings.list {
        let grade = grades
            .iter_mut()
            .find(|grade| grade.name == finding.check.name)
            .expect("only a listed check has one");
        (grade.reason, grade.mark) = (finding.reason.clone(), Mark::Failed(Box::new(finding)));
    }
    let last_stage = selection.only.is_empty().then_some(selection.stage);
    Ok(Results { variant: candidate.variant, last_stage, grades, better_variant: findings.better_variant })
}

fn run(exam: &mut Exam) -> CheckResult {
    match exam.check.task.run(exam) {
        // A program that is no engine declares no features either, and must not be let off for that.
        Err(not_asked @ CheckError::NotAsked(_)) if exam.candidate.is_unresponsive => {
            exam.trial(|exam| exam.open_with("e2e4"))?;
            Err(not_asked)
        }
        result => result,
    }
}
