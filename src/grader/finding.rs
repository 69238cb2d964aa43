//! A failure, put into words and evidence for the student.

use super::candidate::VARIANTS;
use super::exam::Exam;
use super::failure::Failure;
use super::script::Script;
use super::symptom::Symptom;
use crate::remote::{Fault, Speaker, Transcript, excerpt};
use logic::game::Game;
use logic::notation::{MoveFormat, looks_like_move, read_move, write_move};
use logic::variants::{Position, Variant};

/// Two moves' thinking is a few dozen lines.
pub const FLOOD: u64 = 10_000;

pub struct Finding {
    pub failure: Failure,
    pub symptom: Symptom,
    /// What went wrong, and where in the game.
    pub reason: String,
    /// The game so far, if the engine had been asked about one.
    pub game: Option<Game>,
    pub script: Script,
}

impl Finding {
    pub fn new(exam: &Exam, failure: Failure) -> Finding {
        let (game, transcript) = (exam.game.clone(), exam.session.process.transcript());
        let symptom = Symptom::of(&failure, game.as_ref().map(Game::position));
        let place = game.as_ref().and_then(last_move).map_or("The".into(), |mv| format!("After {mv} the"));
        let words = if symptom == Symptom::Silence { last_words(transcript) } else { String::new() };
        let reason = format!("{place} engine {}.{words}{}", deed(&failure, &symptom), exam.remark);
        let script = Script::of([&exam.greeting, transcript], exam.candidate.longest_think_time.get());
        Finding { failure, symptom, reason, game, script }
    }

    /// Another game in which what the engine did would have been right.
    pub fn better_variant(&self) -> Option<Variant> {
        let game = self.game.as_ref()?;
        let fits = |&variant: &Variant| match (&self.failure, &self.symptom) {
            (Failure::Fault(Fault::IllegalMove { text, .. }), _) => is_legal_in(variant, game, text),
            (Failure::Blunder { gives_check, .. }, _) => *gives_check && variant.counts_checks(),
            // A claim that follows the engine's own move is read only after our reply.
            (_, Symptom::Resignation | Symptom::Silence) => {
                let other = replay(variant, game);
                let has_just_ended =
                    other.outcome().is_some() && other.moves().len() + 1 >= game.moves().len();
                has_just_ended && game.outcome().is_none()
            }
            _ => false,
        };
        let is_from_the_start = game.start().fen() == Game::new(game.start().variant()).start().fen();
        VARIANTS.into_iter().filter(|&other| is_from_the_start && other != game.start().variant()).find(fits)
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

fn deed(failure: &Failure, symptom: &Symptom) -> String {
    match (failure, symptom) {
        (Failure::Fault(Fault::OutOfTime), _) => "does not print a line `move ...` in time".to_string(),
        (Failure::Fault(Fault::IllegalMove { text, .. }), Symptom::Illegal(violation))
            if violation.explanation().is_some() =>
        {
            format!("makes an illegal move, {text} ({})", violation.explanation().unwrap_or_default())
        }
        (Failure::Fault(fault), _) => fault.to_string(),
        (Failure::Resignation(moves), _) => format!("resigns, though it could play {moves}"),
        (Failure::Blunder { text, .. } | Failure::Wrong(text) | Failure::NotAsked(text), _) => text.clone(),
    }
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

/// A sentence on what a silent engine printed instead of its answer.
fn last_words(transcript: &Transcript) -> String {
    if printed(transcript) > FLOOD {
        return format!(" It floods its output with {} other lines.", printed(transcript));
    }
    let Some(last) =
        transcript.lines.iter().rfind(|line| line.speaker != Speaker::Gui && !line.text.is_empty())
    else {
        return " It prints nothing: it hangs, does not flush its output, or needs a longer --timeout."
            .into();
    };
    let hint = match last.speaker {
        Speaker::Stderr => ", on stderr",
        _ if looks_like_move(&last.text) => ", without the word `move` before it",
        _ => ". If it was still thinking, it needs a longer --timeout",
    };
    format!(" Its last line is \"{}\"{hint}.", excerpt(&last.text))
}
