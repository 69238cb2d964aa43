//! Makes an engine show that it castles. No position forces that, for where a king can castle it can also
//! step aside. So an engine that searches is given castling as the one best move, and one that does not is
//! given the chance very often.

use crate::grader::exam::{Clock, Exam};
use crate::grader::failure::{CheckResult, Failure};
use fastrand::Rng;
use logic::game::Game;
use logic::models::Color;
use logic::variants::{Position, Variant};
use std::time::Duration;

/// By colour: castling mates, and no other move does in fewer than three.
const MATES: [&str; 2] = [
    "f4 f5 e3 Kf7 Bd3 Kg6 Ne2 Kh5 g3 Kg4 a3 Kf3 h3 Nc6 a4 Nb4",
    "a3 f5 f4 e6 Kf2 Bd6 Kg3 Ne7 Kh4 g6 Kg5 a6 Kf6 h6 Nc3 a5 Nb5",
];
/// Castling checks the king and attacks a rook, for a search that is blind to mates.
const FORKS: [&str; 2] = [
    "d4 e5 dxe5 d5 Qxd5 a5 Qxd8+ Kxd8 Be3 Ra6 Nc3 Rb6 h3 Rxb2",
    "e4 d5 a4 dxe4 d4 Qxd4 Ra3 Qxd1+ Kxd1 Be6 Rb3 Nc6 Rxb7",
];
/// The same with empty hands, since a search to a fixed depth takes minutes with full ones.
const FORKS_WITH_DROPS: [&str; 2] = [
    "d4 e5 dxe5 d5 e4 dxe4 Qe2 Qe7 Be3 a5 Nc3 Ra6 h3 Rb6 a3 Rxb2 P@h2 P@a6 g3 P@c6 h4 Kd8",
    "h3 d5 e4 dxe4 d4 e5 dxe5 Qe7 Qe2 Be6 a4 Nc6 Ra3 h6 Rb3 a6 Rxb7 P@h7 P@a3 g6 P@c3 h5 Kd1",
];
/// Both sides can castle both ways.
const DEVELOPED: &str = "e4 e5 d3 d6 Nf3 Nf6 Nc3 Nc6 Be3 Be6 Be2 Be7 Qd2 Qd7";
/// A random mover castles in one of about twenty such positions, so it misses them all once in 10^6 times.
const CHANCES: usize = 300;
/// How much thought the chances may take, for an engine that repeats its answers and for one that does not.
const TIME_IF_STEADY: Duration = Duration::from_secs(15);
const TIME_IF_RANDOM: Duration = Duration::from_secs(600);

pub fn check(exam: &mut Exam) -> CheckResult {
    let mut misses = Vec::new();
    for side in Color::ALL {
        misses.extend(missed_chances(exam, side)?.map(|chances| (side, chances)));
        if misses.iter().any(|&(_, chances)| chances == CHANCES) {
            break;
        }
    }
    let (side, chances) = match misses[..] {
        [] => return Ok(()),
        // It has castled with one colour, and is too slow to be asked often with the other.
        [(_, ..CHANCES)] => return Ok(()),
        [.., miss] => miss,
    };
    // The mate is the position to show the student.
    let mate = exam.line(MATES[side.index()]);
    exam.restart()?;
    if exam.ask(&mate)?.mv.is_some_and(|mv| mv.is_castle()) {
        return Ok(());
    }
    exam.game = Some(mate);
    Failure::wrong(format!(
        "does not castle, though that mates. Nor did it as {side} in {chances} other tries"
    ))
}

fn fork(variant: Variant, side: Color) -> &'static str {
    (if variant.has_drops() { FORKS_WITH_DROPS } else { FORKS })[side.index()]
}

/// How many chances the engine has let go by, or `None` once it castles.
fn missed_chances(exam: &mut Exam, side: Color) -> CheckResult<Option<usize>> {
    let (mate, fork) = (exam.line(MATES[side.index()]), exam.line(fork(exam.candidate.variant, side)));
    let mut answers = Vec::new();
    for (game, clock) in [(&mate, Clock::MEDIUM), (&fork, Clock::MEDIUM), (&mate, Clock::FULL)] {
        exam.restart()?;
        exam.clock = clock;
        answers.push(exam.ask(game)?.mv);
        if answers.iter().flatten().any(|mv| mv.is_castle()) {
            return Ok(None);
        }
    }
    exam.restart()?;
    exam.clock = Clock::SHORT;
    let mut time_left = if answers[0] == answers[2] { TIME_IF_STEADY } else { TIME_IF_RANDOM };
    let (mut random, mut chances) = (Rng::with_seed(exam.candidate.settings.seed), answers.len());
    while chances < CHANCES && !time_left.is_zero() {
        exam.recycle()?;
        let reply = exam.ask(&chance(exam.line(DEVELOPED), side, &mut random))?;
        if reply.mv.ok_or_else(|| exam.needless_resignation())?.is_castle() {
            return Ok(None);
        }
        (chances, time_left) = (chances + 1, time_left.saturating_sub(reply.elapsed));
    }
    Ok(Some(chances))
}

/// Adds a few quiet moves that leave `side` to move and free to castle. The positions differ because many
/// random movers draw the same number at every start.
fn chance(developed: Game, side: Color, random: &mut Rng) -> Game {
    loop {
        let mut game = developed.clone();
        for _ in 0..2 + side.index() {
            let moves =
                game.position().legal_moves().into_iter().filter(|mv| !mv.is_capture() && !mv.is_castle());
            let mv = random.choice(moves.collect::<Vec<_>>()).expect("the position has many quiet moves");
            game.play_on(mv).expect("the move is legal");
        }
        if game.position().legal_moves().iter().filter(|mv| mv.is_castle()).count() == 2 {
            return game;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grader::VARIANTS;
    use crate::grader::exam::play_through;

    #[test]
    fn castling_is_the_only_mate_and_is_possible_in_every_chance() {
        for (variant, side) in VARIANTS.into_iter().flat_map(|variant| Color::ALL.map(|side| (variant, side)))
        {
            let line = |moves| play_through(Game::new(variant), moves);
            let mate = line(MATES[side.index()]);
            let wins = |mv| mate.position().after(mv).unwrap().outcome().is_some();
            assert!(mate.position().legal_moves().into_iter().all(|mv| wins(mv) == mv.is_castle()));
            for game in
                [mate, line(fork(variant, side)), chance(line(DEVELOPED), side, &mut Rng::with_seed(1))]
            {
                assert_eq!(game.position().side_to_move(), side);
                assert!(game.position().legal_moves().iter().any(|mv| mv.is_castle()));
            }
        }
    }
}
