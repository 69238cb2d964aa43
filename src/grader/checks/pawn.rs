//! The first stage's games. The engine may have a single pawn, and we cannot know which, so its opponent
//! watches the piece that it moved last. That opponent uses nothing that the stage waives.

use super::games::series;
use crate::grader::exam::{CheckError, CheckResult, Exam, Explain};
use crate::grader::incident::Symptom;
use fastrand::Rng;
use logic::models::{Color, Kind, Move, Square};
use logic::variants::{AnyPosition, Position};
use std::time::Duration;

const MAX_PLIES: usize = 160;
/// An engine that moves eight pawns at random promotes one in most games, but not in every one.
const CHANCES: usize = 20;
const TIME_FOR_CHANCES: Duration = Duration::from_secs(120);
/// How many of its own moves ahead the escort makes sure that the pawn can go on.
const LOOKAHEAD: u8 = 2;
/// A slow engine's random game is cut short.
const TIME_PER_GAME: Duration = Duration::from_secs(4);
const MAX_GAMES: usize = 8;

/// What the engine is to show.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Goal {
    Capture,
    Promotion,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Opponent {
    /// Keeps the pawn's path clear until it has shown the goal.
    Escort(Goal),
    /// Takes or blocks the pawn.
    Hunter,
    Random,
}

impl Goal {
    fn is_shown_by(self, position: &AnyPosition, mv: Move) -> bool {
        match self {
            Goal::Capture => mv.is_capture() && position.moving_piece(mv).kind() == Kind::Pawn,
            Goal::Promotion => mv.promotion().is_some(),
        }
    }

    /// A line after which `side` is in check, and has no other answer.
    fn forcing_line(self, side: Color) -> &'static str {
        match self {
            Goal::Capture => side.pick("a3 Nc6 a4 Ne5 a5 Nd3+", "Nc3 a6 Ne4 a5 Nd6+"),
            Goal::Promotion => FORCED_PROMOTIONS[side.index()],
        }
    }
}

/// By colour. The pawn arrives without a capture, so that crazyhouse has nothing to drop instead.
pub const FORCED_PROMOTIONS: [&str; 2] = [
    "b4 c5 c4 cxb4 c5 g6 c6 d5 c7 a6 f3 a5 Kf2 a4 Kg3 Ra7 Kh4 Ra8 g3 e5+",
    "g3 b5 c4 c5 cxb5 c4 d4 c3 a3 c2 a4 f6 a5 Kf7 Ra2 Kg6 Ra1 Kh5 Ra2 g6 e4+",
];

pub fn captures(exam: &mut Exam) -> CheckResult {
    Color::ALL.into_iter().try_for_each(|side| show(exam, side, Goal::Capture))
}

pub fn promotes(exam: &mut Exam) -> CheckResult {
    Color::ALL.into_iter().try_for_each(|side| show(exam, side, Goal::Promotion))
}

pub fn resigns(exam: &mut Exam) -> CheckResult {
    // An engine that moves a piece has no need to resign.
    fn has_moved_a_piece(exam: &Exam) -> bool {
        let pawns = exam.position().board().kind(Kind::Pawn);
        exam.game().moves().last().is_some_and(|mv| !pawns.contains(mv.to()))
    }
    series(exam, 2, |exam, side, random| {
        play(exam, side, Opponent::Hunter, random, has_moved_a_piece).map(drop)
    })
}

pub fn games(exam: &mut Exam) -> CheckResult {
    series(exam, MAX_GAMES, |exam, side, random| {
        let end = exam.think_time + TIME_PER_GAME;
        play(exam, side, Opponent::Random, random, |exam| exam.think_time > end).map(drop)
    })
}

/// An engine that moves its pieces too has better things to do than to run a pawn, but most such engines
/// notice check, and so can be left no choice.
fn show(exam: &mut Exam, side: Color, goal: Goal) -> CheckResult {
    let (mut random, end) =
        (Rng::with_seed(exam.candidate.settings.seed), exam.think_time + TIME_FOR_CHANCES);
    let (forced, mut was_forced) = (exam.line(goal.forcing_line(side)), false);
    for chance in 0..CHANCES {
        if chance >= 2 && exam.think_time > end {
            break;
        }
        let is_shown = if !was_forced && exam.candidate.moves_pieces.get() {
            was_forced = true;
            exam.try_out(|exam| exam.ask(&forced))?.is_some()
        } else {
            let is_enough =
                |exam: &Exam| exam.candidate.moves_pieces.get() && (!was_forced || exam.think_time > end);
            play(exam, side, Opponent::Escort(goal), random.fork(), is_enough)?
        };
        if is_shown {
            return Ok(());
        }
    }
    let action = if goal == Goal::Capture { "capture with a pawn" } else { "promote a pawn" };
    let text = format!(
        "does not {action}, though it has no other move. Nor has it as {side} in several games against an opponent who lets it"
    );
    let is_other_move =
        |problem: &_| matches!(Symptom::of(problem), Symptom::IllegalMove | Symptom::Resignation);
    exam.trial(|exam| {
        exam.ask(&forced).map(drop).explain(|problem| is_other_move(problem).then(|| text.clone()))
    })
}

/// Plays one game, and returns whether the engine has shown what the opponent is after.
fn play(
    exam: &mut Exam,
    side: Color,
    opponent: Opponent,
    random: Rng,
    is_enough: impl Fn(&Exam) -> bool,
) -> CheckResult<bool> {
    let result = exam.trial(|exam| {
        let (mut pawn, mut random) = (None, random.clone());
        if side == Color::White {
            exam.set_up(&exam.line(""));
            exam.go();
        } else {
            exam.new_game();
        }
        while exam.game().moves().len() < MAX_PLIES {
            if exam.position().side_to_move() != side {
                let Some(mv) = opponent.choose(exam.position(), pawn, &mut random) else { break };
                exam.answer(mv);
            }
            let position = exam.position().clone();
            let may_resign = pawn.is_none_or(|pawn| pawn_moves(&position, pawn).is_empty());
            let Some(mv) = exam.reply(may_resign)? else { break };
            if matches!(opponent, Opponent::Escort(goal) if goal.is_shown_by(&position, mv)) {
                return Ok(true);
            }
            // Without a letter, the engine may have another piece on its board than we have.
            if is_enough(exam) || exam.position().outcome().is_some() || exam.omits_letter(mv) {
                break;
            }
            pawn = Some(mv.to());
        }
        Ok(false)
    });
    // A move that overlooks a check ends the game, but is no bug yet.
    if let Err(CheckError::Waived) = result { Ok(false) } else { result }
}

impl Opponent {
    fn choose(self, position: &AnyPosition, pawn: Option<Square>, random: &mut Rng) -> Option<Move> {
        let mut choices = plain_moves(position);
        random.shuffle(&mut choices);
        let priority = |(mv, after): &(Move, AnyPosition)| match (self, pawn) {
            (Opponent::Random, _) => [false; 4],
            // Any other first move would block a pawn.
            (_, None) => [mv.to().rank() == 2 && position.moving_piece(*mv).kind() == Kind::Pawn; 4],
            (Opponent::Hunter, Some(pawn)) => {
                [pawn_moves(after, pawn).is_empty(), mv.to() == pawn, mv.is_capture(), false]
            }
            (Opponent::Escort(goal), Some(pawn)) => {
                let moves = pawn_moves(after, pawn);
                let is_forced = !moves.is_empty() && moves.iter().all(|&mv| goal.is_shown_by(after, mv));
                [is_forced, can_go_on(after, pawn, LOOKAHEAD), !moves.is_empty(), !mv.is_capture()]
            }
        };
        choices.into_iter().max_by_key(priority).map(|choice| choice.0)
    }
}

/// The moves, with their positions, after which an engine needs to know no more than how a pawn moves.
fn plain_moves(position: &AnyPosition) -> Vec<(Move, AnyPosition)> {
    let is_plain =
        |mv: &Move| !(mv.is_castle() || mv.is_en_passant() || mv.is_drop() || mv.promotion().is_some());
    let is_quiet =
        |after: &AnyPosition| !after.in_check() && after.en_passant().is_none() && after.outcome().is_none();
    let choices = position.legal_moves().into_iter().filter(is_plain);
    choices.filter_map(|mv| position.after(mv).filter(is_quiet).map(|after| (mv, after))).collect()
}

/// The moves of the piece on `pawn`, if it is a pawn.
fn pawn_moves(position: &AnyPosition, pawn: Square) -> Vec<Move> {
    let is_pawn = position.board().kind(Kind::Pawn).contains(pawn);
    position.legal_moves().into_iter().filter(|mv| is_pawn && mv.origin() == Some(pawn)).collect()
}

/// Whether the pawn has a move now and, whichever it picks, can be given one `lookahead` more times.
fn can_go_on(position: &AnyPosition, pawn: Square, lookahead: u8) -> bool {
    let stays_free = |&mv: &Move| {
        let replies = || position.after(mv).map_or(Vec::new(), |after| plain_moves(&after));
        lookahead == 0
            || mv.promotion().is_some()
            || replies().iter().any(|(_, after)| can_go_on(after, mv.to(), lookahead - 1))
    };
    let moves = pawn_moves(position, pawn);
    !moves.is_empty() && moves.iter().all(stays_free)
}
