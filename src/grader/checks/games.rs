//! Whole games against a random opponent, who castles, promotes and captures en passant when it can.

use crate::grader::exam::{Clock, Exam};
use crate::grader::failure::{CheckResult, Failure};
use fastrand::Rng;
use logic::evaluator::{Evaluator, Material};
use logic::game::Game;
use logic::models::{Color, Move};
use logic::variants::Position;
use std::time::{Duration, Instant};

const MAX_PLIES: usize = 120;
/// A slow engine's game is cut short: the traps have asked it the hard questions already.
const TIME_PER_GAME: Duration = Duration::from_secs(30);
/// One game with each colour is always played. An engine that is quick gets more, for about this long.
const EXTRA_TIME: Duration = Duration::from_secs(2);
const MAX_GAMES: usize = 20;
/// A lead, in centipawns, at which the loser may resign and the winner has shown enough.
const DECISIVE: i32 = 900;

pub fn full_games(exam: &mut Exam) -> CheckResult {
    let (mut random, started) = (Rng::with_seed(exam.candidate.settings.seed), Instant::now());
    for (index, side) in Color::ALL.into_iter().cycle().take(MAX_GAMES).enumerate() {
        if index >= Color::ALL.len() && started.elapsed() > EXTRA_TIME {
            break;
        }
        let begun = Instant::now();
        play(exam, side, &mut random.fork(), |_| begun.elapsed() > TIME_PER_GAME)?;
    }
    Ok(())
}

/// Even a sound search stalemates, or walks into a third check, now and then, so it has a second game.
pub fn beats_random(exam: &mut Exam) -> CheckResult {
    let mut random = Rng::with_seed(exam.candidate.settings.seed);
    for side in Color::ALL {
        let mut wins = |clock| {
            exam.clock = clock;
            play(exam, side, &mut random.fork(), |game| is_won(game, side))
                .map(|()| is_won(exam.game(), side))
        };
        if !wins(Clock::SHORT)? && !wins(Clock::MEDIUM)? {
            let lead = f64::from(lead(exam.game(), side)) / 100.0;
            let text = format!("has twice not beaten a random mover as {side}: its material is {lead:+.1}");
            return Failure::wrong(text);
        }
    }
    Ok(())
}

fn play(exam: &mut Exam, side: Color, random: &mut Rng, is_enough: impl Fn(&Game) -> bool) -> CheckResult {
    let is_over = |game: &Game| game.position().outcome().is_some() || game.moves().len() >= MAX_PLIES;
    exam.restart()?;
    if side == Color::White {
        exam.ask(&exam.line(""))?.mv.ok_or_else(|| exam.needless_resignation())?;
    } else {
        exam.new_game();
    }
    while !is_over(exam.game()) {
        let (mv, mut game) = (choose(exam.game(), random), exam.game().clone());
        game.play_on(mv).expect("the move was chosen from the legal ones");
        // xboard ends such a game itself, so the engine is not asked.
        if is_over(&game) || is_enough(&game) {
            exam.game = Some(game);
            break;
        }
        exam.play(mv);
        match exam.reply()?.mv {
            None if lead(&game, side) <= -DECISIVE || is_lost_next_move(&game) => break,
            None => return Err(exam.needless_resignation()),
            Some(_) => {}
        }
    }
    Ok(())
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
