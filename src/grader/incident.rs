//! One failed step, with all that was known when it happened, and its description for the student.

use super::candidate::VARIANTS;
use super::diagnosis::{Diagnosis, diagnose, refused_move};
use super::exam::{Clock, Conversation, Exam, LONE_LETTER};
use super::syllabus::Check;
use crate::remote::cecp::Output;
use crate::remote::{EngineError, Process, Speaker, Transcript, excerpt};
use crate::session::{Problem, Runner, Script, coordinates};
use logic::game::Game;
use logic::models::Move;
use logic::notation::{MoveFormat, looks_like_move, read_move, write_move};
use logic::variants::{Position, Variant};

/// Two moves' thinking is a few dozen lines.
pub const FLOOD: u64 = 10_000;
/// How many of the engine's lines a kept conversation may have, besides its moves.
const MAX_OTHER_LINES: usize = 200;

/// The kinds of failure. Two failures of different kinds are not taken to have one cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symptom {
    Crash,
    Silence,
    /// It gives up, or claims a result, in a position that has moves.
    Resignation,
    /// It calls a legal move illegal.
    Refusal,
    IllegalMove,
    /// It prints a promotion's letter on a line of its own.
    SplitPromotion,
    /// Any other wrong line.
    Other,
}

pub struct Incident {
    pub check: &'static Check,
    pub problem: Problem,
    /// The check's own description, if the failure is what the check is about.
    pub explanation: Option<String>,
    pub symptom: Symptom,
    pub game: Game,
    pub clock: Clock,
    pub conversation: Conversation,
    /// The lines in both directions, as they were.
    pub transcript: Vec<String>,
    /// A sentence on what a silent engine printed instead of its answer.
    silence_hint: String,
    /// What to do, if `make` or the shell has said that there is no engine to run.
    pub launch_advice: Option<&'static str>,
}

impl Symptom {
    pub fn of(problem: &Problem) -> Symptom {
        match problem {
            Problem::Engine(EngineError::Exited(_)) => Symptom::Crash,
            Problem::Engine(EngineError::NoReply(_) | EngineError::NotReading) | Problem::Timeout(_) => {
                Symptom::Silence
            }
            Problem::Engine(EngineError::Refusal(_)) => Symptom::Refusal,
            Problem::Engine(EngineError::IllegalMove { .. }) => Symptom::IllegalMove,
            Problem::Forbidden(line) if LONE_LETTER.split('|').any(|letter| letter == line) => {
                Symptom::SplitPromotion
            }
            Problem::Unexpected(line)
                if matches!(Output::parse(line), Output::Resign | Output::Claim(_) | Output::ClaimWin) =>
            {
                Symptom::Resignation
            }
            _ => Symptom::Other,
        }
    }
}

impl Incident {
    pub fn new(exam: &Exam, runner: Runner, problem: Problem, explanation: Option<String>) -> Incident {
        let game = runner.game().cloned().unwrap_or_else(|| exam.line(""));
        let process = &runner.connection.process;
        Incident {
            check: exam.check,
            symptom: Symptom::of(&problem),
            problem,
            explanation,
            game,
            clock: exam.clock,
            conversation: exam.conversation.clone(),
            transcript: summarize(&process.transcript),
            silence_hint: silence_hint(process),
            launch_advice: launch_advice(&process.transcript),
        }
    }

    pub fn diagnosis(&self) -> Diagnosis {
        if self.explanation.is_some() { Diagnosis::default() } else { diagnose(&self.problem, &self.game) }
    }

    /// What went wrong, and where in the game.
    pub fn reason(&self) -> String {
        let action = match (&self.explanation, &self.problem, self.symptom) {
            (Some(text), ..) => text.clone(),
            (_, Problem::Timeout(time), _) => {
                let seconds = time.as_secs_f32();
                format!("does not print a line `move ...` in time ({seconds} s). {}", self.silence_hint)
            }
            (_, Problem::Unexpected(line), Symptom::Resignation) => {
                let is_claim = Output::parse(line) != Output::Resign;
                let action =
                    if is_claim { format!("claims \"{}\"", excerpt(line)) } else { "resigns".to_string() };
                format!("{action} with legal moves left: it could play {}", self.examples_of_moves())
            }
            (_, Problem::Forbidden(letter), Symptom::SplitPromotion) => {
                format!("prints the promotion's letter, {letter}, on the next line instead of after the move")
            }
            (_, Problem::Engine(EngineError::IllegalMove { text, reason }), _) => {
                let why = self.diagnosis().detail.unwrap_or_else(|| reason.to_string());
                format!("makes an illegal move, {text} ({why})")
            }
            (_, Problem::Engine(EngineError::Refusal(line)), _) => {
                let refused = refused_move(&self.game, line)
                    .and_then(|(mut game, mv)| game.play_on(mv).ok().and(last_move(&game)));
                return format!(
                    "The engine refuses the legal move {} with \"{line}\".",
                    refused.unwrap_or_default()
                );
            }
            (_, problem, _) => problem.to_string(),
        };
        let is_in_game = !matches!(
            (&self.problem, self.symptom),
            (Problem::StillRunning(_), _) | (_, Symptom::SplitPromotion)
        );
        let place = last_move(&self.game)
            .filter(|_| is_in_game)
            .map_or("The".to_string(), |mv| format!("After {mv} the"));
        format!("{place} engine {action}.")
    }

    fn examples_of_moves(&self) -> String {
        let (position, played) = (self.game.position(), self.game.moves());
        let mut moves = position.legal_moves().to_vec();
        // An engine of stage 1 may know only the pawn that it moved last.
        let last_moved = played.len().checked_sub(2).map(|ply| played[ply].to());
        let is_last_moved = |mv: &Move| last_moved.is_some() && mv.origin() == last_moved;
        if self.check.stage == 1 && moves.iter().any(is_last_moved) {
            moves.retain(is_last_moved);
        }
        let examples: Vec<String> = moves.iter().take(4).map(|&mv| coordinates(position, mv)).collect();
        examples.join(", ") + if moves.len() > examples.len() { " and more" } else { "" }
    }

    /// Another variant in which what the engine did would have been right.
    pub fn better_variant(&self) -> Option<Variant> {
        let (game, own) = (&self.game, self.game.start().variant());
        let fits = |&variant: &Variant| match (&self.problem, self.symptom) {
            (Problem::Engine(EngineError::IllegalMove { text, .. }), _) => is_legal_in(variant, game, text),
            // To give up a queen for a check makes sense only where checks count.
            (Problem::Forbidden(line), Symptom::Other) => {
                let mv = line.strip_prefix("move ").and_then(|text| read_move(game.position(), text).ok());
                let after = mv.and_then(|mv| game.position().after(mv));
                variant.counts_checks() && after.is_some_and(|after| after.in_check())
            }
            // A claim that follows the engine's own move is read only after our reply.
            (_, Symptom::Resignation | Symptom::Silence) => {
                let other = replay(variant, game);
                other.outcome().is_some()
                    && other.moves().len() + 1 >= game.moves().len()
                    && game.outcome().is_none()
            }
            _ => false,
        };
        let is_from_the_start = game.start().fen() == own.start_fen();
        VARIANTS.into_iter().filter(|&other| is_from_the_start && other != own).find(fits)
    }
}

/// As many of the game's moves as can be played in another variant.
fn replay(variant: Variant, game: &Game) -> Game {
    let mut other = Game::new(variant);
    let _ = game.moves().iter().try_for_each(|&mv| other.play(mv));
    other
}

/// Whether the move `text` would be legal after the game's moves, if they had been played in `variant`.
pub fn is_legal_in(variant: Variant, game: &Game, text: &str) -> bool {
    let other = replay(variant, game);
    other.moves() == game.moves() && read_move(other.position(), text).is_ok()
}

/// The last move with its number, such as `3... Qh4+`.
fn last_move(game: &Game) -> Option<String> {
    let (mv, mut before) = (*game.moves().last()?, game.position().clone());
    before.unmake();
    let dots = before.side_to_move().pick(".", "...");
    Some(format!("{}{dots} {}", before.move_number(), write_move(&mut before, mv, MoveFormat::San)))
}

/// How many lines the engine has printed.
pub fn printed(transcript: &Transcript) -> u64 {
    transcript.dropped + transcript.lines.iter().filter(|line| line.speaker != Speaker::Gui).count() as u64
}

/// The transcript with all commands and moves, but only the latest of the engine's other lines.
fn summarize(transcript: &Transcript) -> Vec<String> {
    let (mut others, mut script) = (0, Script::default());
    let latest_first = transcript.lines.iter().rev().filter(|line| {
        let is_other = line.speaker != Speaker::Gui && !matches!(Output::parse(&line.text), Output::Move(_));
        others += usize::from(is_other);
        !line.text.is_empty() && (!is_other || others <= MAX_OTHER_LINES)
    });
    for line in latest_first.collect::<Vec<_>>().into_iter().rev() {
        script.push(&format!("{} {}", line.speaker, excerpt(&line.text)));
    }
    script.0
}

fn silence_hint(process: &Process) -> String {
    let transcript = &process.transcript;
    let since_command = transcript.lines.iter().rev().take_while(|line| line.speaker != Speaker::Gui);
    match since_command.into_iter().find(|line| !line.text.is_empty()) {
        _ if printed(transcript) > FLOOD => "It floods its output with other lines".to_string(),
        None => {
            "It prints nothing: it hangs, waits for the wrong side, does not flush its output, or needs a \
                 longer --timeout"
                .to_string()
        }
        Some(last) if last.speaker == Speaker::Stderr => {
            format!("Its stderr ends with \"{}\"", process.stderr_tail.summary().unwrap_or_default())
        }
        Some(last) if looks_like_move(&last.text) => {
            format!("Its last line is \"{}\", without the word `move` before it", excerpt(&last.text))
        }
        Some(last) => {
            format!(
                "Its last line is \"{}\". If it was still thinking, it needs a longer --timeout",
                excerpt(&last.text)
            )
        }
    }
}

fn launch_advice(transcript: &Transcript) -> Option<&'static str> {
    let says = |texts: &[&str]| {
        let from_make_or_shell = ["make", "sh: ", "/bin/sh: ", "bash: ", "/bin/bash: ", "Error: "];
        let lines = transcript.lines.iter().map(|line| &line.text);
        let mut lines = lines.filter(|line| from_make_or_shell.iter().any(|start| line.starts_with(start)));
        lines.any(|line| texts.iter().any(|text| line.contains(text)))
    };
    if says(&["No rule to make target 'run'", "No rule to make target `run'"]) {
        Some("The Makefile has no rule `run`. Add one that starts the engine.")
    } else if says(&["run' is up to date", "Nothing to be done for 'run'"]) {
        Some(
            "`make run` does nothing: the rule has no command, or a file or folder is called `run`. Add the line \
             `.PHONY: build run clean`.",
        )
    } else if says(&["No such file or directory", ": not found", "ommand not found", "load main class"]) {
        Some(
            "There is no program to start. See that `make build` makes it: if a file or folder is called `build`, \
             the Makefile needs the line `.PHONY: build`.",
        )
    } else {
        None
    }
}
