//! Makes an engine show that it castles. No position forces that, for where a king can castle it can also step
//! aside. So an engine that searches gets positions in which castling is best, and one that does not gets the
//! chance very often. Only a position in which every other move loses is held against it.

use super::puzzles::wrong_move;
use crate::grader::exam::{CheckResult, Clock, Exam, Explain};
use crate::session::coordinates;
use fastrand::Rng;
use logic::game::Game;
use logic::models::{Color, Move};
use logic::variants::{Position, Variant};
use std::time::{Duration, Instant};

/// By colour: every move but castling allows a mate in one.
const ESCAPES: [&str; 2] = [
    "Nc3 e5 g4 Bb4 a4 Qh4 Na2 e4 Nf3 e3 Bg2 Nf6 h3 Nd5 Nh2 Nf4",
    "Na3 Nc6 c3 Nf6 e3 g5 Nc2 Na5 Nd4 b6 Nf5 d6 Be2 e5 Bc4 Nd7 f4 Nb3 Qh5 Be7 Be6",
];
/// Castling mates, for a search that sees no threats. Other moves may mate later, so a miss proves nothing.
const MATES: [&str; 2] = [
    "f4 e5 c3 f5 e3 Kf7 Bd3 Kg6 Ne2 a5 e4 Kh5 g3 Qh4 Bc4 Kg4 Qc2 g6 Qa4 c5 Ba6 Kf3 h3 d6",
    "h3 f5 e4 c6 f4 e6 Kf2 Bd6 Kg3 Ne7 a4 e5 Kh4 g6 Qh5 Bc5 Kg5 Qc7 g3 Qa5 c4 Ba3 Kf6 h6 d3",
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
/// How much thinking time the chances may take, for an engine that repeats its answers and for one that does not.
const TIME_IF_STEADY: Duration = Duration::from_secs(15);
const TIME_IF_RANDOM: Duration = Duration::from_secs(600);
/// The first limit with start-up times, for an engine that needs a new process for each chance.
const TIME_IN_ALL: Duration = Duration::from_secs(300);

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
    let escape = exam.line(ESCAPES[side.index()]);
    let castling =
        escape.position().legal_moves().into_iter().find(|mv| mv.is_castle()).expect("it is the only move");
    let castling = coordinates(escape.position(), castling);
    let tries = if chances == CHANCES { CHANCES.to_string() } else { "several".to_string() };
    exam.clock = Clock::FULL;
    exam.trial(|exam| {
        exam.set_up(&escape);
        exam.go();
        exam.expect_move(&format!("move {castling}")).map(drop).explain(|problem| {
            Some(format!(
                "does not castle, {castling}, though every other move allows a mate in one: it plays {}. Nor did it \
                 castle as {side} in {tries} other tries",
                wrong_move(problem)?
            ))
        })
    })
}

fn fork(variant: Variant, side: Color) -> &'static str {
    (if variant.has_drops() { FORKS_WITH_DROPS } else { FORKS })[side.index()]
}

/// How many chances the engine has let go by, or `None` once it castles.
fn missed_chances(exam: &mut Exam, side: Color) -> CheckResult<Option<usize>> {
    let has_castled = |exam: &Exam| exam.candidate.has_castled[side.index()].get();
    let lines = [ESCAPES[side.index()], MATES[side.index()], fork(exam.candidate.variant, side)];
    let mut answers: Vec<Option<Move>> = Vec::new();
    for (clock, line) in
        [Clock::MEDIUM, Clock::FULL].into_iter().flat_map(|clock| lines.map(|line| (clock, line)))
    {
        if has_castled(exam) {
            return Ok(None);
        }
        exam.clock = clock;
        // An engine that does not castle is lost in the first position, and may say so.
        answers.push(exam.trial(|exam| {
            exam.set_up(&exam.line(line));
            exam.go();
            exam.reply(true)
        })?);
    }
    exam.clock = Clock::SHORT;
    let is_steady = answers[..lines.len()] == answers[lines.len()..] || exam.runner().thinking_lines > 0;
    let end = exam.think_time + if is_steady { TIME_IF_STEADY } else { TIME_IF_RANDOM };
    let (mut random, mut chances) = (Rng::with_seed(exam.candidate.settings.seed), answers.len());
    let deadline = is_steady.then(|| Instant::now() + TIME_IN_ALL);
    let is_in_time =
        |exam: &Exam| exam.think_time < end && deadline.is_none_or(|deadline| Instant::now() < deadline);
    while !has_castled(exam) && chances < CHANCES && is_in_time(exam) {
        let game = chance(exam.line(DEVELOPED), side, &mut random);
        exam.next_trial(|exam| exam.ask(&game))?;
        chances += 1;
    }
    Ok((!has_castled(exam)).then_some(chances))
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
    use crate::grader::checks::games::loses_at_once;
    use crate::grader::exam::play_through;

    #[test]
    fn castling_is_the_only_escape_and_the_only_mate_and_is_possible_in_every_chance() {
        for (variant, side) in VARIANTS.into_iter().flat_map(|variant| Color::ALL.map(|side| (variant, side)))
        {
            let line = |moves| play_through(Game::new(variant), moves);
            let escape = line(ESCAPES[side.index()]);
            assert!(
                escape
                    .position()
                    .legal_moves()
                    .into_iter()
                    .all(|mv| loses_at_once(&escape, mv) != mv.is_castle())
            );
            let mate = line(MATES[side.index()]);
            let wins = |mv| mate.position().after(mv).unwrap().outcome().is_some();
            assert!(mate.position().legal_moves().into_iter().all(|mv| wins(mv) == mv.is_castle()));
            for game in [
                escape,
                mate,
                line(fork(variant, side)),
                chance(line(DEVELOPED), side, &mut Rng::with_seed(1)),
            ] {
                assert_eq!(game.position().side_to_move(), side);
                assert!(game.position().legal_moves().iter().any(|mv| mv.is_castle()));
            }
        }
    }
}
