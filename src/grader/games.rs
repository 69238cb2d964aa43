//! Whole games against a random opponent, who castles, promotes and captures in passing when it can.

use super::exam::Exam;
use super::failure::{Failure, Verdict};
use super::{Script, traps};
use crate::remote::Fault;
use fastrand::Rng;
use logic::evaluator::{Evaluator, Material};
use logic::game::Game;
use logic::models::{Color, Move};
use logic::variants::{Position, Variant};
use std::time::{Duration, Instant};

const LONGEST_GAME: usize = 120;
/// One game with each colour is always played. An engine that is quick gets more, for about this long.
const EXTRA_TIME: Duration = Duration::from_secs(1);
const MOST_GAMES: usize = 12;
/// A lead, in centipawns, at which the loser may resign and the winner has shown enough.
const DECISIVE: i32 = 900;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Aim {
    /// Legal moves, until it resigns when it likes.
    Begin,
    /// Legal moves to the end.
    Finish,
    Win,
}

pub fn pawn_games(exam: &mut Exam) -> Verdict {
    series(exam, exam.variant(), Aim::Begin)
}

pub fn full_games(exam: &mut Exam) -> Verdict {
    series(exam, exam.variant(), Aim::Finish)
}

pub fn beats_random(exam: &mut Exam) -> Verdict {
    series(exam, exam.variant(), Aim::Win)
}

pub fn three_check(exam: &mut Exam) -> Verdict {
    if exam.variant() != Variant::ThreeCheck && !exam.session.features.lists("variants", "3check") {
        return Err(Failure::NotAsked("does not declare the variant 3check".to_string()));
    }
    let moves = "e4 e5 Bc4 Nc6 Bxf7+ Kxf7 Qh5+ g6 Qf3+";
    exam.set_up(&super::exam::play_through(Game::new(Variant::ThreeCheck), moves));
    exam.go();
    traps::await_result(exam)?;
    exam.restart()?;
    series(exam, Variant::ThreeCheck, Aim::Finish)
}

fn series(exam: &mut Exam, variant: Variant, aim: Aim) -> Verdict {
    let (mut random, deadline) = (Rng::with_seed(exam.grader.seed), Instant::now() + EXTRA_TIME);
    for (index, side) in Color::ALL.into_iter().cycle().take(MOST_GAMES).enumerate() {
        if index >= 2 && (aim == Aim::Win || Instant::now() > deadline) {
            break;
        } else if index > 0 {
            exam.restart()?;
        }
        exam.new_game_of(variant);
        play(exam, side, aim, &mut random.fork()).map_err(|failure| shorten(exam, failure, aim))?;
        if aim == Aim::Win && !is_won(exam.game(), side) {
            let lead = f64::from(lead(exam.game(), side)) / 100.0;
            return Failure::wrong(format!(
                "has not beaten a random mover as {side}: its material is {lead:+.1}"
            ));
        }
    }
    Ok(())
}

fn play(exam: &mut Exam, side: Color, aim: Aim, random: &mut Rng) -> Verdict {
    let is_over = |game: &Game| game.position().outcome().is_some() || game.moves().len() >= LONGEST_GAME;
    if side == Color::White {
        exam.go();
        exam.expect_move()?;
    }
    while !is_over(exam.game()) {
        let (mv, mut game) = (choose(exam.game(), random), exam.game().clone());
        game.play_on(mv).expect("the move was chosen from the legal ones");
        // xboard ends such a game itself, so the engine is not asked.
        if is_over(&game) || aim == Aim::Win && is_won(&game, side) {
            exam.game = Some(game);
            break;
        }
        exam.play(mv);
        match exam.reply()?.mv {
            None if aim == Aim::Begin || lead(&game, side) <= -DECISIVE => break,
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
    Material.judge(position).0 * if position.side_to_move() == side { 1 } else { -1 }
}

fn is_won(game: &Game, side: Color) -> bool {
    game.outcome().is_some_and(|outcome| outcome.winner == Some(side)) || lead(game, side) >= DECISIVE
}

/// A whole game makes a poor script: it is long, and the engine may not play the same moves again.
/// So we go straight to its last position, by FEN if that shows the fault too.
fn shorten(exam: &mut Exam, failure: Failure, aim: Aim) -> Failure {
    let game = exam.game().clone();
    let mut ways = vec![game.clone()];
    ways.extend(exam.session.features.has("setboard").then(|| Game::from_position(game.position().clone())));
    if failure.is_silence() || matches!(failure, Failure::Fault(Fault::Halted)) {
        return failure;
    }
    exam.shortcut = ways.iter().rev().find_map(|way| -> Option<Script> {
        let mut retry = Exam::new(exam.grader).ok()?;
        retry.shake_hands().ok()?;
        let again = traps::ask_repeatedly(&mut retry, way, aim == Aim::Begin).err();
        retry.session.process.kill();
        again.filter(|again| again.is_like(&failure))?;
        exam.remark = std::mem::take(&mut retry.remark);
        Some(Script::of(retry.session.process.transcript()))
    });
    failure
}
