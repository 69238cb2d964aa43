//! Whole games against a random opponent, who castles, promotes and captures en passant when it can.

use crate::grader::exam::{CheckError, CheckResult, Clock, Exam, LEGAL_MOVE};
use crate::session::{Problem, coordinates};
use crate::teaching::alpha_beta;
use fastrand::Rng;
use logic::evaluator::{Evaluator, Material};
use logic::game::Game;
use logic::models::{Color, Move};
use logic::variants::Position;
use std::time::Duration;

const MAX_PLIES: usize = 120;
/// A slow engine's game is cut short: the traps have asked it the hard questions already.
const TIME_PER_GAME: Duration = Duration::from_secs(30);
/// One game with each colour is always played, and more until the engine has thought for this long. An engine
/// that answers at once plays them all however busy the machine is, so its grade does not vary.
const TIME_FOR_MORE: Duration = Duration::from_secs(4);
const MAX_GAMES: usize = 12;
/// A lead, in centipawns, at which the loser may resign and the winner has shown enough.
const DECISIVE: i32 = 900;
/// The wins that an engine needs with each colour, and how many other results it may have on the way. Even a
/// sound search stalemates, or walks into a third check, now and then.
const WINS_AND_MISSES: (usize, usize) = (1, 1);
/// The same for one that may be a random mover itself, which gets through about once in a thousand times.
const WINS_AND_MISSES_IF_IN_DOUBT: (usize, usize) = (8, 1);

pub fn full_games(exam: &mut Exam) -> CheckResult {
    series(exam, MAX_GAMES, |exam, side, seed| {
        let end = exam.think_time + TIME_PER_GAME;
        exam.trial(|exam| play(exam, side, seed.clone(), |exam, _| exam.think_time > end)).map(drop)
    })
}

/// Plays up to `max_games` with alternating colours, each with a random generator of its own.
pub fn series(
    exam: &mut Exam,
    max_games: usize,
    play: fn(&mut Exam, Color, Rng) -> CheckResult,
) -> CheckResult {
    let mut random = Rng::with_seed(exam.candidate.settings.seed);
    for (index, side) in Color::ALL.into_iter().cycle().take(max_games).enumerate() {
        if index >= Color::ALL.len() && exam.think_time > TIME_FOR_MORE {
            break;
        }
        play(exam, side, random.fork())?;
    }
    Ok(())
}

pub fn beats_random(exam: &mut Exam) -> CheckResult {
    let mut random = Rng::with_seed(exam.candidate.settings.seed);
    let (needed, allowed) = if exam.is_in_doubt() { WINS_AND_MISSES_IF_IN_DOUBT } else { WINS_AND_MISSES };
    for side in Color::ALL {
        let (mut wins, mut misses) = (0, 0);
        while wins < needed {
            exam.clock = if misses == 0 { Clock::SHORT } else { Clock::MEDIUM };
            let seed = random.fork();
            let game = exam.trial(|exam| play(exam, side, seed.clone(), |_, game| is_won(game, side)))?;
            if is_won(&game, side) {
                wins += 1;
            } else if misses == allowed {
                return show_worst_move(exam, &game, side);
            } else {
                misses += 1;
            }
        }
    }
    Ok(())
}

/// No session can demand a win, so the evidence is the move that gave away the most material.
fn show_worst_move(exam: &mut Exam, game: &Game, side: Color) -> CheckResult {
    let loss = |&ply: &usize| {
        let mut position = first_plies(game, ply).position().clone();
        let best = alpha_beta(&mut position, 2, &mut ()).score;
        position.make(game.moves()[ply]);
        best.0 + alpha_beta(&mut position, 1, &mut ()).score.0
    };
    let ply = (side.index()..game.moves().len()).step_by(2).max_by_key(loss).expect("the engine has moved");
    let before = first_plies(game, ply);
    let (mv, lead) = (coordinates(before.position(), game.moves()[ply]), f64::from(lead(game, side)) / 100.0);
    let text = format!(
        "plays {mv}, its worst move in the second game that it does not win as {side} against a random mover. \
         Its material ends at {lead:+.1}"
    );
    exam.trial(|exam| {
        exam.set_up(&before);
        exam.step(&format!("! never move {mv}"))?;
        exam.go();
        exam.record(&format!("< {LEGAL_MOVE}"));
        Err(CheckError::Step(Problem::Unexpected(format!("move {mv}")), Some(text.clone())))
    })
}

fn first_plies(game: &Game, plies: usize) -> Game {
    let mut shorter = game.clone();
    (plies..game.moves().len()).for_each(|_| _ = shorter.undo());
    shorter
}

fn play(
    exam: &mut Exam,
    side: Color,
    mut random: Rng,
    is_enough: impl Fn(&Exam, &Game) -> bool,
) -> CheckResult<Game> {
    let is_over = |game: &Game| game.position().outcome().is_some() || game.moves().len() >= MAX_PLIES;
    if side == Color::White {
        exam.ask(&exam.line(""))?;
    } else {
        exam.new_game();
    }
    while !is_over(exam.game()) {
        let (mv, mut game) = (choose(exam.game(), &mut random), exam.game().clone());
        game.play_on(mv).expect("the move was chosen from the legal ones");
        // xboard ends such a game itself, so the engine is not asked.
        if is_over(&game) || is_enough(exam, &game) {
            return Ok(game);
        }
        exam.answer(mv);
        if exam.reply(lead(&game, side) <= -DECISIVE || is_lost_next_move(&game))?.is_none() {
            break;
        }
    }
    Ok(exam.game().clone())
}

fn choose(game: &Game, random: &mut Rng) -> Move {
    let moves = game.position().legal_moves();
    let special = moves.iter().filter(|mv| mv.is_castle() || mv.is_en_passant() || mv.promotion().is_some());
    random.choice(special.copied().collect::<Vec<_>>()).unwrap_or_else(|| moves[random.usize(..moves.len())])
}

fn lead(game: &Game, side: Color) -> i32 {
    let position = game.position();
    Material.evaluate_once(position).0 * if position.side_to_move() == side { 1 } else { -1 }
}

fn is_won(game: &Game, side: Color) -> bool {
    game.outcome().map_or_else(|| lead(game, side) >= DECISIVE, |outcome| outcome.winner == Some(side))
}

/// Whether the opponent can win the game at once after `mv`.
pub fn loses_at_once(game: &Game, mv: Move) -> bool {
    let Some(after) = game.position().after(mv).filter(|after| after.outcome().is_none()) else {
        return false;
    };
    after
        .legal_moves()
        .into_iter()
        .any(|reply| after.after(reply).and_then(|end| end.outcome()?.winner).is_some())
}

fn is_lost_next_move(game: &Game) -> bool {
    game.position().legal_moves().into_iter().all(|mv| loses_at_once(game, mv))
}
