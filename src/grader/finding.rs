//! Turns failures into findings: one for each cause, under the check that is about it.

use super::candidate::Candidate;
use super::diagnosis::{Diagnosis, Scope};
use super::evidence::{self, Evidence, Rate, Trigger};
use super::exam::{CheckError, CheckResult};
use super::grading::Selection;
use super::incident::{Incident, Symptom};
use super::syllabus::{Check, Task, find_check};
use crate::remote::EngineError;
use crate::session::Problem;
use logic::variants::Variant;

const CHANCE_ADVICE: &str = "No position triggers it every time. Look for random numbers, uninitialised memory, \
                             a race between threads, or a move that the engine picks only now and then.";

pub struct Finding {
    pub check: &'static Check,
    /// What went wrong, and where in the game.
    pub reason: String,
    pub advice: String,
    pub fen: String,
    /// A session file that fails on this engine and passes on a correct one.
    pub session: String,
    pub commands: Vec<String>,
    pub rate: Rate,
    /// The whole conversation in which it first showed, unless the session repeats that.
    pub conversation: Vec<String>,
    /// Why there is no engine to run, if that is the cause.
    pub launch_advice: Option<&'static str>,
    problem: Problem,
    symptom: Symptom,
    scope: Scope,
    is_by_chance: bool,
}

pub struct Findings {
    pub list: Vec<Finding>,
    /// Another variant that the engine's moves fit.
    pub better_variant: Option<Variant>,
    selection: Selection,
}

impl Findings {
    pub fn new(selection: &Selection) -> Findings {
        Findings { list: Vec::new(), better_variant: None, selection: selection.clone() }
    }

    pub fn of(&self, check: &str) -> Option<&Finding> {
        self.list.iter().find(|finding| finding.check.name == check)
    }

    /// Makes a finding of the incident, unless one explains it. `Ok` asks for another attempt at the trial.
    pub fn file(
        &mut self,
        candidate: &Candidate,
        mut incident: Incident,
        is_first: bool,
        is_last: bool,
    ) -> CheckResult {
        let (running, diagnosis) = (incident.check, incident.diagnosis());
        let is_later_rule =
            diagnosis.check.is_some_and(|name| find_check(name).stage > 1) && diagnosis.scope != Scope::Basic;
        if running.stage == 1
            && is_later_rule
            && matches!(incident.symptom, Symptom::IllegalMove | Symptom::Refusal)
        {
            return Err(CheckError::Waived);
        }
        let better_variant = incident.better_variant().filter(|&variant| candidate.features.plays(variant));
        self.better_variant = self.better_variant.or(better_variant);
        let known = self.list.iter().find(|known| self.explains(known, &incident, &diagnosis, is_last));
        let (owner, is_by_chance) = match known {
            Some(known) => (known.check, known.is_by_chance),
            None => {
                let evidence = evidence::gather(candidate, &mut incident).map_err(CheckError::Abort)?;
                let is_by_chance = is_by_chance(&incident, &evidence);
                // A busy machine can make a slow engine late, or a search shallow. Advice must be certain.
                let is_slow = candidate.timeout() > candidate.settings.timeout;
                let may_be_ours =
                    incident.explanation.is_some() || incident.symptom == Symptom::Silence && is_slow;
                let is_doubtful = may_be_ours && evidence.rate.failures == 0 && is_first;
                if is_doubtful || is_by_chance && !is_last && !self.selection.counts(running) {
                    return Ok(());
                }
                (self.add(candidate, &incident, &evidence, is_by_chance), is_by_chance)
            }
        };
        let is_hopeless =
            !is_by_chance && (incident.explanation.is_some() || incident.symptom == Symptom::Silence);
        if owner.name == running.name || is_hopeless || is_last {
            return Err(CheckError::Finding(owner.name));
        }
        let may_vary = is_by_chance
            || matches!(running.task, Task::Games(_))
            || self.of(owner.name).is_some_and(|known| !known.rate.is_certain());
        if !is_first && may_vary {
            evidence::wait_for_next_second();
        }
        Ok(())
    }

    /// Whether a known cause is the likely one of this incident too.
    fn explains(&self, known: &Finding, incident: &Incident, diagnosis: &Diagnosis, is_last: bool) -> bool {
        let (running, symptom) = (incident.check, incident.symptom);
        let (is_same_kind, is_game) = (known.symptom == symptom, matches!(running.task, Task::Games(_)));
        let is_about_moves =
            |symptom| matches!(symptom, Symptom::IllegalMove | Symptom::Refusal | Symptom::Resignation);
        // Advice costs nothing, so it must not stand in for a failure that does.
        if !self.selection.counts(known.check) && self.selection.counts(running) {
            false
        } else if running.like.contains(&known.check.name)
            && (incident.explanation.is_some() || is_about_moves(known.symptom) && is_about_moves(symptom))
        {
            true
        } else if incident.explanation.is_some() {
            false
        } else if known.is_by_chance {
            // What comes in every attempt is no chance.
            is_same_kind
                && (is_game || !is_last)
                && (symptom != Symptom::IllegalMove || diagnosis.check.is_none())
        } else if diagnosis.check == Some(known.check.name) && is_same_kind
            || symptom == Symptom::Crash
                && without_digits(&known.problem) == without_digits(&incident.problem)
            || diagnosis.scope == Scope::KingSafety && known.check.name == "check" && is_same_kind
        {
            true
        } else if matches!(known.check.task, Task::Dialogue(_))
            && known.scope != Scope::Basic
            && running.stage > 1
        {
            // Later stages use only the commands that they name in `needs`.
            false
        } else if known.scope == Scope::Basic || is_game && is_about_moves(known.symptom) {
            is_about_moves(symptom)
        } else {
            // Two rules can be missing alike, as when an engine resigns for lack of en passant and of promotion.
            let is_general =
                diagnosis.check.is_none() && (symptom != Symptom::Resignation || running.stage == 1);
            is_same_kind && (is_game || known.check.stage == 1 && is_general)
        }
    }

    /// Returns the check that the finding is under. If that has one already, the two are taken for the same.
    fn add(
        &mut self,
        candidate: &Candidate,
        incident: &Incident,
        evidence: &Evidence,
        is_by_chance: bool,
    ) -> &'static Check {
        let diagnosis = confirmed_diagnosis(incident, evidence.trigger, is_by_chance);
        let causes = match diagnosis.check {
            // A misread FEN or `ping` can look like any bug, so advice accuses no check that counts.
            _ if !self.selection.counts(incident.check) => vec![],
            // So that the grade does not depend on where it struck.
            _ if is_by_chance => vec!["full games", "pawn games"],
            check => check.into_iter().collect(),
        };
        let is_run = |check: &&Check| self.selection.includes(check) && (check.is_set_in)(candidate.variant);
        let check = causes.into_iter().map(find_check).find(is_run).unwrap_or(incident.check);
        candidate.is_reusable.update(|is_reusable| is_reusable && check.name != "new");
        if self.of(check.name).is_some() {
            return check;
        }
        let Rate { failures, runs } = evidence.rate;
        let mut reason = incident.reason();
        if is_by_chance && evidence.rate.is_certain() {
            reason += &format!(
                " It comes by chance: the whole conversation shows it in {failures} of {runs} runs, and its last game in none."
            );
        } else if !evidence.rate.is_certain() {
            reason += &format!(" It comes by chance, in {failures} of {runs} further runs.");
        }
        let is_kept =
            !evidence.rate.is_certain() || is_by_chance || matches!(incident.check.task, Task::Games(_));
        self.list.push(Finding {
            check,
            reason,
            advice: if is_by_chance { CHANCE_ADVICE.to_string() } else { advice(incident, &diagnosis) },
            fen: incident.game.position().fen(),
            session: evidence.session(
                candidate,
                incident,
                &format!("{}: the engine {}", check.name, check.on_pass),
            ),
            commands: evidence.commands(),
            rate: evidence.rate,
            conversation: if is_kept { incident.transcript.clone() } else { Vec::new() },
            launch_advice: incident.launch_advice.filter(|_| incident.symptom == Symptom::Crash),
            problem: incident.problem.clone(),
            symptom: incident.symptom,
            scope: diagnosis.scope,
            is_by_chance,
        });
        check
    }
}

/// True for a failure that has nothing to do with the check or the position in which it showed.
fn is_by_chance(incident: &Incident, Evidence { trigger, rate, .. }: &Evidence) -> bool {
    match incident.symptom {
        _ if incident.explanation.is_some() => false,
        // A random mover picks its illegal move only now and then, but the position is the cause.
        Symptom::IllegalMove => {
            let diagnosis = incident.diagnosis();
            *trigger == Trigger::Unknown && diagnosis.check.is_none() && diagnosis.scope != Scope::Basic
        }
        Symptom::SplitPromotion => false,
        _ => *trigger == Trigger::Unknown || !rate.is_certain(),
    }
}

/// The diagnosis, as far as the replays and the running check confirm it.
fn confirmed_diagnosis(incident: &Incident, trigger: Trigger, is_by_chance: bool) -> Diagnosis {
    let (diagnosis, running) = (incident.diagnosis(), incident.check);
    let is_illegal = incident.symptom == Symptom::IllegalMove;
    match trigger {
        _ if is_by_chance => Diagnosis::default(),
        Trigger::EarlierGame => Diagnosis { check: Some("new"), ..Diagnosis::default() },
        // The position alone does not do it, so the commands before it have left the engine's board wrong.
        Trigger::Trial
            if matches!(running.task, Task::Dialogue(_)) && incident.symptom != Symptom::SplitPromotion =>
        {
            Diagnosis::default()
        }
        // An engine that does not know of check at all breaks every rule about it.
        _ if running.name == "check" && diagnosis.scope == Scope::KingSafety => {
            Diagnosis { check: None, ..diagnosis }
        }
        _ if running.is_about_board && is_illegal => Diagnosis::default(),
        _ => diagnosis,
    }
}

fn advice(incident: &Incident, diagnosis: &Diagnosis) -> String {
    let general = match (&incident.problem, incident.launch_advice) {
        _ if incident.explanation.is_some() => None,
        (Problem::Engine(EngineError::Exited(_)), Some(advice)) => Some(advice),
        (Problem::Engine(EngineError::Exited(_)), None) => Some(
            "Fix the crash; the session shows more of stderr. An engine must keep running until it reads `quit`.",
        ),
        (Problem::Engine(EngineError::NotReading), _) => {
            Some("Keep reading standard input, one line at a time.")
        }
        (Problem::Engine(EngineError::NoReply("pong")), _) => {
            Some("Answer `ping N` with `pong N`, or declare ping=0.")
        }
        (Problem::Engine(EngineError::NoReply("feature done=1")), _) => {
            Some("After done=0, xboard waits for ever. End the features with done=1, and flush them.")
        }
        _ => None,
    };
    let of_check = diagnosis.check.map_or(incident.check, find_check).advice;
    general.or(diagnosis.advice.as_deref()).unwrap_or(of_check).to_string()
}

/// Thread ids and addresses differ between two crashes that are the same.
fn without_digits(problem: &Problem) -> String {
    problem.to_string().replace(|c: char| c.is_ascii_digit(), "")
}
