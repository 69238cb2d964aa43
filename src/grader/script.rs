//! The commands that led to a failure, in a form that a student can run.

use crate::remote::cecp::Output;
use crate::remote::{Speaker, Transcript};

/// Bursts of commands. After each, the engine is given time to answer.
#[derive(Clone, Debug, Default)]
pub struct Script(Vec<Vec<String>>);

impl Script {
    pub fn of(transcript: &Transcript) -> Script {
        let (mut bursts, mut burst) = (Vec::new(), Vec::<String>::new());
        for line in &transcript.lines {
            let is_answer = matches!(Output::parse(&line.text), Output::Move(_) | Output::Resign);
            // One reply to a feature shows as much as thirty.
            let is_repeat =
                line.text.starts_with("accepted") && burst.iter().any(|sent| sent.starts_with("accepted"));
            match line.speaker {
                Speaker::Gui if !is_repeat => burst.push(line.text.clone()),
                Speaker::Stdout if is_answer && !burst.is_empty() => bursts.push(std::mem::take(&mut burst)),
                _ => {}
            }
        }
        bursts.extend((!burst.is_empty()).then_some(burst));
        Script(bursts)
    }

    /// Goes on with `rest` without a pause.
    pub fn then(mut self, rest: Script) -> Script {
        let mut bursts = rest.0.into_iter();
        if let Some(last) = self.0.last_mut() {
            last.extend(bursts.next().unwrap_or_default());
        }
        self.0.extend(bursts);
        self
    }

    pub fn commands(&self) -> impl Iterator<Item = &str> {
        self.0.iter().flatten().map(String::as_str)
    }

    /// A line for the shell that feeds the script to the engine.
    pub fn shell_line(&self, engine: &[String]) -> String {
        let feed = |burst: &Vec<String>| format!("printf '%s\\n' {}; sleep 2; ", quoted(burst));
        let farewell = if self.commands().last() == Some("quit") { "" } else { "echo quit" };
        let script = self.0.iter().map(feed).collect::<String>() + farewell;
        format!("({}) | {}", script.trim_end_matches([';', ' ']), quoted(engine))
    }
}

fn quoted(words: &[String]) -> String {
    shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default()
}
