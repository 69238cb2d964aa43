//! The result of a session, as text, JSON and JUnit XML.

use super::file::Session;
use super::runner::{Problem, Runner};
use crate::remote::{TranscriptLine, excerpt};
use logic::game::Game;
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};
use std::fmt;
use std::time::Duration;

pub struct SessionResult<'a> {
    pub session: &'a Session,
    pub time: Duration,
    pub failure: Option<Failure>,
}

pub struct Failure {
    pub line: usize,
    pub problem: Problem,
    /// What was expected, and what came.
    pub reason: String,
    /// The last lines in both directions.
    pub conversation: Vec<String>,
    pub stderr: Vec<String>,
    pub game: Option<Game>,
}

impl Failure {
    pub fn new(
        line: usize,
        expected: &str,
        problem: Problem,
        (run, runs): (u32, u32),
        runner: &Runner,
    ) -> Failure {
        let process = &runner.connection.process;
        let which = if runs > 1 { format!(" (in run {run} of {runs})") } else { String::new() };
        let shown = |line: &TranscriptLine| format!("{} {}", line.speaker, excerpt(&line.text));
        Failure {
            line,
            reason: format!("expected {expected}, but the engine {problem}{which}"),
            problem,
            conversation: process.transcript.recent.iter().map(shown).collect(),
            stderr: process.stderr_tail.lines().map(String::from).collect(),
            game: runner.game().cloned(),
        }
    }

    fn details(&self) -> String {
        let board =
            self.game.as_ref().map(|game| game.position().layout().diagram() + &game.position().fen());
        let board: Vec<String> = board.iter().flat_map(|text| text.lines()).map(String::from).collect();
        let mut text = String::new();
        for (heading, lines) in
            [("Last lines", &self.conversation), ("Stderr", &self.stderr), ("Board", &board)]
        {
            text.extend((!lines.is_empty()).then(|| format!("      {heading}:\n")));
            text.extend(lines.iter().map(|line| format!("        {line}\n")));
        }
        text
    }
}

impl SessionResult<'_> {
    pub fn json(&self) -> serde_json::Value {
        let failure = self.failure.as_ref();
        serde_json::json!({
            "file": self.session.file,
            "title": self.session.title,
            "passed": failure.is_none(),
            "line": failure.map_or(self.session.line, |failure| failure.line),
            "reason": failure.map_or("", |failure| &failure.reason),
            "conversation": failure.map(|failure| &failure.conversation),
            "stderr": failure.map(|failure| &failure.stderr),
            "fen": failure.and_then(|failure| Some(failure.game.as_ref()?.position().fen())),
        })
    }
}

impl fmt::Display for SessionResult<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Some(failure) = &self.failure else { return writeln!(f, "ok    {}", self.session.title) };
        writeln!(
            f,
            "FAIL  {}\n      {}:{}: {}",
            self.session.title, self.session.file, failure.line, failure.reason
        )?;
        f.write_str(&failure.details())
    }
}

/// A test suite for each file, and a test case for each session.
pub fn junit(results: &[SessionResult]) -> quick_junit::Report {
    let mut report = quick_junit::Report::new("sessions");
    for of_file in results.chunk_by(|one, next| one.session.file == next.session.file) {
        let mut suite = TestSuite::new(of_file[0].session.file.as_str());
        for result in of_file {
            let mut status = TestCaseStatus::success();
            if let Some(failure) = &result.failure {
                status = TestCaseStatus::non_success(NonSuccessKind::Failure);
                status.set_message(format!("line {}: {}", failure.line, failure.reason));
                status.set_description(result.to_string());
            }
            let mut case = TestCase::new(result.session.title.as_str(), status);
            case.set_classname(result.session.file.as_str()).set_time(result.time);
            suite.add_test_case(case);
        }
        report.add_test_suite(suite);
    }
    report
}
