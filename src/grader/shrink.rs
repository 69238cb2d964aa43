//! Looks for a shorter conversation that shows a failure. Every candidate is tried on a fresh process, so
//! the script that the student gets is one that has shown the fault.

use super::candidate::Candidate;
use super::checks::traps::{self, Resignation};
use super::exam::{Exam, Manner};
use super::failure::{CheckResult, Failure};
use super::finding::{Finding, is_legal_in};
use super::syllabus::{Check, Task};
use super::symptom::Symptom;
use crate::remote::{Fault, legal_move};
use logic::game::Game;
use logic::variants::Position;
use std::mem::discriminant;
use std::time::{Duration, Instant};

/// How long moves are cut out of a game that shows an illegal move.
const TIME_TO_CUT: Duration = Duration::from_secs(8);

pub fn shrink(candidate: &Candidate, check: &Check, finding: Finding) -> Finding {
    // To see a silence again would cost the whole wait, and a terse conversation may cause one of its own.
    if finding.symptom == Symptom::Silence {
        return finding;
    }
    match check.task {
        Task::Dialogue(talk) => match retry(candidate, Manner::Terse, &finding, talk).unwrap_or(finding) {
            terse @ Finding { symptom: Symptom::Illegal(_), .. } => {
                go_straight_there(candidate, check, terse)
            }
            terse => terse,
        },
        _ if matches!(finding.symptom, Symptom::Other(_)) => finding,
        Task::Games(_) | Task::PawnTraps(_) | Task::Traps(_) => go_straight_there(candidate, check, finding),
        Task::Run(_) | Task::Puzzles(_) => finding,
    }
}

/// Sets up the last position in force mode, since an engine need not play the same game twice.
fn go_straight_there(candidate: &Candidate, check: &Check, finding: Finding) -> Finding {
    // Whether a pawn mover may resign depends on the moves that it chose itself.
    let depends_on_history = finding.symptom == Symptom::Resignation && check.stage == 1;
    let Some(game) = finding.game.clone().filter(|_| !depends_on_history) else { return finding };
    let resignation = if check.stage == 1 { Resignation::Allowed } else { Resignation::Needless };
    let ask = |manner, game: &Game, like: &Finding| {
        retry(candidate, manner, like, |exam| traps::ask_repeatedly(exam, game, resignation))
    };
    let by_fen = Game::from_position(game.position().clone());
    let fen_is_shorter = candidate.features.has("setboard") && matches!(check.task, Task::Games(_));
    if let Some(shortest) = fen_is_shorter.then(|| ask(Manner::Terse, &by_fen, &finding)).flatten() {
        return shortest;
    }
    let shows = |manner| Some((manner, ask(manner, &game, &finding)?));
    let Some((manner, mut shortest)) = shows(Manner::Terse).or_else(|| shows(Manner::Whole)) else {
        return finding;
    };
    let deadline = Instant::now() + TIME_TO_CUT;
    while let Some(shorter) = shorter_games(&shortest)
        .into_iter()
        .take_while(|_| Instant::now() < deadline)
        .find_map(|game| ask(manner, &game, &shortest))
    {
        shortest = shorter;
    }
    shortest
}

fn retry(
    candidate: &Candidate,
    manner: Manner,
    like: &Finding,
    talk: impl FnOnce(&mut Exam) -> CheckResult,
) -> Option<Finding> {
    let mut exam = Exam::new(candidate, manner).ok()?;
    let failure = exam.shake_hands().and_then(|()| talk(&mut exam)).err()?;
    let again = Finding::new(&exam, failure);
    let is_alike = match (&again.symptom, &like.symptom) {
        (Symptom::Illegal(one), Symptom::Illegal(other)) => one == other,
        (one, other) => {
            discriminant(one) == discriminant(other)
                && discriminant(&again.failure) == discriminant(&like.failure)
        }
    };
    (is_alike && !candidate.launch.halt.is_raised()).then_some(again)
}

/// The games that lack a run of moves, or one move of each side, and in which the engine's illegal move
/// breaks the same rule. The shortest come first.
fn shorter_games(finding: &Finding) -> Vec<Game> {
    let (Some(game), Failure::Fault(Fault::IllegalMove { text, .. })) = (&finding.game, &finding.failure)
    else {
        return Vec::new();
    };
    let (moves, better_variant) = (game.moves(), finding.better_variant());
    let without = |is_cut: &dyn Fn(usize) -> bool| {
        // Each side keeps its other moves in their order.
        let kept =
            |parity| (parity..moves.len()).step_by(2).filter(|&ply| !is_cut(ply)).map(|ply| moves[ply]);
        let (mut sides, mut shorter) = ([kept(0), kept(1)], Game::from_position(game.start().clone()));
        while let Some(mv) = sides[shorter.moves().len() % 2].next() {
            shorter.play(mv).ok()?;
        }
        let failure = Failure::Fault(legal_move(shorter.position(), text).err()?);
        let is_alike = Symptom::of(&failure, Some(shorter.position())) == finding.symptom;
        // A drop is illegal anywhere in chess, but the engine plays it only with the piece in hand.
        let is_as_tempting = better_variant.is_none_or(|variant| is_legal_in(variant, &shorter, text));
        (is_alike && is_as_tempting && shorter.position().outcome().is_none()).then_some(shorter)
    };
    let pairs =
        (0..moves.len()).flat_map(|first| (first + 1..moves.len()).step_by(2).map(move |last| (first, last)));
    let runs = pairs.clone().filter(|(first, last)| last - first > 1);
    let mut games: Vec<Game> =
        runs.filter_map(|(first, last)| without(&|ply| (first..=last).contains(&ply))).collect();
    games.extend(pairs.filter_map(|(first, last)| without(&|ply| ply == first || ply == last)));
    games.sort_by_key(|game| game.moves().len());
    games
}
