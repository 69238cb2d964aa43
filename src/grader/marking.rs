//! Runs the checks in order, and reports each cause of failure once.

use super::candidate::Candidate;
use super::exam::{Exam, Manner};
use super::failure::Failure;
use super::finding::Finding;
use super::report::{Evidence, Grade, Mark, Report};
use super::shrink::shrink;
use super::syllabus::{Check, Task, syllabus};
use super::symptom::Symptom;
use crate::remote::Fault;
use std::mem::discriminant;

/// Which checks are run, and which of them count.
#[derive(Clone, Debug)]
pub struct Selection {
    /// The last stage.
    pub stage: u8,
    /// If there are any, these are all that are run, and they all count.
    pub only: Vec<&'static str>,
    pub skipped: Vec<&'static str>,
    /// Advice that is to count.
    pub required: Vec<&'static str>,
}

impl Selection {
    fn includes(&self, check: &Check) -> bool {
        let is_named = self.only.is_empty() || self.only.contains(&check.name);
        is_named && check.stage <= self.stage && !self.skipped.contains(&check.name)
    }

    fn counts(&self, check: &Check) -> bool {
        !check.is_advice || self.only.contains(&check.name) || self.required.contains(&check.name)
    }
}

struct Marker<'a> {
    candidate: &'a Candidate,
    /// The engine's command line, as the student would type it.
    command: &'a [String],
    report: Report,
    /// The failures that have been reported in full.
    causes: Vec<(&'static Check, Symptom)>,
}

/// Grades the candidate, and shows `watch` each grade as it is known.
pub fn grade(
    candidate: &Candidate,
    command: &[String],
    selection: &Selection,
    mut watch: impl FnMut(&Grade) -> std::io::Result<()>,
) -> anyhow::Result<Report> {
    let last_stage = selection.only.is_empty().then_some(selection.stage);
    let report = Report { variant: candidate.variant, last_stage, grades: Vec::new(), better_variant: None };
    let mut marker = Marker { candidate, command, report, causes: Vec::new() };
    for check in syllabus().filter(|check| selection.includes(check)) {
        let (is_set, counts) = ((check.is_set_in)(candidate.variant), selection.counts(check));
        let (mark, reason) = match marker.obstacle(check) {
            _ if !is_set && selection.only.is_empty() => continue,
            _ if !is_set => (Mark::NotAsked, format!("It is no part of {}.", candidate.variant)),
            Some(cause) => (Mark::Blocked(cause), format!("Not tried until \"{cause}\" is fixed.")),
            None => marker.examine(check, counts)?,
        };
        if check.name == "new" && !matches!(mark, Mark::Passed) {
            candidate.is_reusable.set(false);
        }
        let grade = Grade { stage: check.stage, name: check.name, counts, mark, reason };
        watch(&grade)?;
        marker.report.grades.push(grade);
    }
    Ok(marker.report)
}

impl Marker<'_> {
    /// The reported failure that makes it pointless to run `check`.
    fn obstacle(&self, check: &Check) -> Option<&'static str> {
        let mut needed = self.report.grades.iter().filter(|grade| check.needs.contains(&grade.name));
        needed.find_map(Grade::cause)
    }

    fn examine(&mut self, check: &'static Check, counts: bool) -> Result<(Mark, String), Fault> {
        let mut exam = Exam::new(self.candidate, Manner::Whole)?;
        let finding = match exam.shake_hands().and_then(|()| check.task.run(&mut exam)) {
            Ok(()) => None,
            Err(Failure::NotAsked(why)) => return Ok((Mark::NotAsked, format!("The engine {why}."))),
            Err(Failure::Fault(fault @ (Fault::Halted | Fault::CannotStart(_)))) => return Err(fault),
            Err(failure) => Some(Finding::new(&exam, failure)),
        };
        drop(exam);
        let is_waived = |finding: &Finding| check.stage == 1 && finding.symptom.is_about_check();
        let Some(finding) = finding.filter(|finding| !is_waived(finding)) else {
            return Ok((Mark::Passed, format!("The engine {}.", check.on_pass)));
        };
        let better_variant =
            finding.better_variant().filter(|&variant| self.candidate.features.plays(variant));
        self.report.better_variant = self.report.better_variant.or(better_variant);
        if let Some((cause, _)) = self.causes.iter().find(|cause| explains(cause, check, &finding.symptom)) {
            let reason = format!("Fails like \"{}\": fix that first.", cause.name);
            return Ok((Mark::Blocked(cause.name), reason));
        }
        // Advice costs nothing, so it must not stand in for a failure that does.
        self.causes.extend(counts.then(|| (check, finding.symptom.clone())));
        let Finding { failure, reason, game, script, .. } = shrink(self.candidate, check, finding);
        let evidence = Evidence {
            advice: failure.advice().unwrap_or(check.advice),
            fen: game.map(|game| game.position().fen()),
            script: script.commands().map(String::from).collect(),
            reproduce: script.shell_line(self.command),
        };
        Ok((Mark::Failed(evidence), reason))
    }
}

/// Whether an earlier failure is the likely cause of this one. Two checks that are each about one rule can
/// fail alike for different reasons, as when an engine resigns for want of en passant and of promotion.
fn explains((cause, earlier): &(&Check, Symptom), check: &Check, symptom: &Symptom) -> bool {
    let (is_basic, is_general) = (cause.stage == 1, matches!(check.task, Task::Games(_)));
    match (earlier, symptom) {
        (Symptom::Other(_) | Symptom::Crash(_), _) if earlier == symptom => true,
        (Symptom::Other(_), _) => false,
        (Symptom::Illegal(_), Symptom::Illegal(violation)) => {
            is_general || earlier == symptom && (is_basic || violation.check() == Some(cause.name))
        }
        (Symptom::Resignation, Symptom::Resignation) => is_general || check.stage == 1,
        _ => discriminant(earlier) == discriminant(symptom) && (is_basic || is_general),
    }
}
