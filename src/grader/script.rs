//! The commands that led to a failure, in a form that a student can run.

use crate::remote::cecp::Output;
use crate::remote::{Speaker, Transcript};
use std::time::Duration;

/// Lets an engine start, and answer, when it needs no time to think.
const LEAST_PAUSE: u64 = 2;

#[derive(Clone, Debug)]
pub struct Script {
    /// After each burst of commands, the engine is given time to answer.
    bursts: Vec<Vec<String>>,
    /// In seconds.
    pause: u64,
}

impl Script {
    /// Our side of the `transcripts`, for an engine that has needed up to `longest_think_time` for a move.
    pub fn of(transcripts: [&Transcript; 2], longest_think_time: Duration) -> Script {
        let (mut bursts, mut burst) = (Vec::new(), Vec::<String>::new());
        for line in transcripts.into_iter().flat_map(|transcript| &transcript.lines) {
            let is_answer = || matches!(Output::parse(&line.text), Output::Move(_) | Output::Resign);
            match line.speaker {
                Speaker::Gui => burst.push(line.text.clone()),
                Speaker::Stdout if !burst.is_empty() && is_answer() => {
                    bursts.push(std::mem::take(&mut burst))
                }
                _ => {}
            }
        }
        bursts.extend((!burst.is_empty()).then_some(burst));
        Script { bursts, pause: LEAST_PAUSE + longest_think_time.as_secs() }
    }

    pub fn commands(&self) -> impl Iterator<Item = &str> {
        self.bursts.iter().flatten().map(String::as_str)
    }

    /// A line for the shell that feeds the script to the engine.
    pub fn shell_line(&self, engine: &[String]) -> String {
        let feed = |burst: &Vec<String>| format!("printf '%s\\n' {}; sleep {}; ", quoted(burst), self.pause);
        let farewell = if self.commands().last() == Some("quit") { "" } else { "echo quit" };
        let script = self.bursts.iter().map(feed).collect::<String>() + farewell;
        format!("({}) | {}", script.trim_end_matches([';', ' ']), quoted(engine))
    }
}

/// Words as a shell would read them back.
pub fn quoted(words: &[String]) -> String {
    shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default()
}
