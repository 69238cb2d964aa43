//! One check's conversation with the engine, in the steps that all checks are made of.
//!
//! Every step sends what xboard 4.9 sends for the same action, since that is all a student's engine has seen.

use super::candidate::Candidate;
use super::failure::{CheckResult, Failure};
use crate::remote::cecp::{Output, Session};
use crate::remote::{Fault, Reply, TimeControl, Transcript, excerpt};
use logic::game::Game;
use logic::models::{Kind, Move};
use logic::notation::{MoveFormat, write_move};
use logic::variants::{Position, Variant};
use std::time::{Duration, Instant};

/// How long an engine without `ping` must be quiet before we take it to have finished.
const QUIET: Duration = Duration::from_millis(400);

/// What the engine is told that it may spend. No flag falls, since many engines search to a fixed depth.
#[derive(Clone, Copy)]
pub struct Clock {
    pub control: TimeControl,
    pub remaining: Duration,
}

impl Clock {
    /// For the checks in which any legal move will do.
    pub const SHORT: Clock = Clock::minute_with(Duration::from_secs(4));
    /// Enough for most engines to see three plies.
    pub const MEDIUM: Clock = Clock::minute_with(Duration::from_secs(10));
    /// The assignment's own five minutes and two seconds a move.
    pub const FULL: Clock = Clock {
        control: TimeControl {
            period: None,
            base: Duration::from_secs(300),
            increment: Duration::from_secs(2),
        },
        remaining: Duration::from_secs(300),
    };

    /// A whole minute, because beginners' engines do not expect `MIN:SEC`.
    const fn minute_with(clock: Duration) -> Clock {
        let base = Duration::from_secs(60);
        Clock { control: TimeControl { period: Some(40), base, increment: Duration::ZERO }, remaining: clock }
    }
}

/// How much of xboard's talk is sent.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Manner {
    Whole,
    /// No clocks, settings or replies to features: for a short script, if the fault shows without them.
    Terse,
}

pub struct Exam<'a> {
    pub candidate: &'a Candidate,
    pub session: Session,
    /// What the engine should have on its board.
    pub game: Option<Game>,
    pub clock: Clock,
    /// Is added to the description of a failure.
    pub remark: String,
    /// What was said before the first game.
    pub greeting: Transcript,
    manner: Manner,
}

impl<'a> Exam<'a> {
    /// Starts a process.
    pub fn new(candidate: &'a Candidate, manner: Manner) -> Result<Exam<'a>, Fault> {
        let mut session = Session::new(candidate.launch.start()?);
        if manner == Manner::Terse {
            session.feature_replies = 0;
        }
        let (remark, greeting) = (String::new(), Transcript::default());
        Ok(Exam { candidate, session, game: None, clock: Clock::SHORT, remark, greeting, manner })
    }

    pub fn shake_hands(&mut self) -> CheckResult {
        self.session.shake_hands_again(&self.candidate.features, self.timeout())?;
        if self.session.features.value("done").is_some_and(|done| done != "1") {
            return Err(Fault::Silent("feature done=1").into());
        }
        self.greeting = self.session.process.take_transcript();
        Ok(())
    }

    /// Replaces the process with a fresh one, unless it has yet to begin a game.
    pub fn restart(&mut self) -> CheckResult {
        if self.game.is_none() {
            return Ok(());
        }
        self.session.process.kill();
        let clock = self.clock;
        *self = Exam::new(self.candidate, self.manner)?;
        self.clock = clock;
        self.shake_hands()
    }

    /// Gets ready for another game, in the same process if that is safe. The script starts afresh.
    pub fn recycle(&mut self) -> CheckResult {
        // At the end of a game the engine may have a result still to print.
        let is_idle = self.game.as_ref().is_some_and(|game| game.position().outcome().is_none());
        if !is_idle || !self.candidate.is_reusable.get() {
            return self.restart();
        }
        self.send("force");
        self.session.process.take_transcript();
        Ok(())
    }

    pub fn timeout(&self) -> Duration {
        self.candidate.settings.timeout
    }

    /// Goes on only if the engine has a feature, by declaration or by default.
    pub fn require(&self, feature: &str) -> CheckResult {
        let is_promised = self.session.features.has(feature);
        is_promised.then_some(()).ok_or(Failure::NotAsked(format!("does not have {feature}=1")))
    }

    /// A game of the graded variant after these moves.
    pub fn line(&self, moves: &str) -> Game {
        play_through(Game::new(self.candidate.variant), moves)
    }

    pub fn game(&self) -> &Game {
        self.game.as_ref().expect("a check begins with `new`")
    }

    pub fn send(&mut self, command: &str) {
        self.session.send(command);
    }

    /// New Game, which leaves the engine to play Black.
    pub fn new_game(&mut self) {
        self.new_game_of(self.candidate.variant);
    }

    fn new_game_of(&mut self, variant: Variant) {
        let is_whole = self.manner == Manner::Whole;
        self.session.send_new();
        if is_whole {
            self.send("random");
        }
        self.session.send_variant(variant);
        if is_whole {
            self.session.send_level(self.clock.control);
            ["post", "hard", "easy"].into_iter().for_each(|command| self.send(command));
        }
        self.game = Some(Game::new(variant));
    }

    /// New Game, Edit Game, and the moves of `game`.
    pub fn set_up(&mut self, game: &Game) {
        self.new_game_of(game.start().variant());
        self.session.send_game(game);
        self.game = Some(game.clone());
    }

    /// Sends a move that the engine is not to answer.
    pub fn relay(&mut self, mv: Move) {
        let game = self.game.as_mut().expect("a check begins with `new`");
        self.session.send_move(game.position(), mv);
        game.play_on(mv).expect("the grader's moves are legal");
    }

    /// Plays a move that the engine is to answer.
    pub fn play(&mut self, mv: Move) {
        if self.manner == Manner::Whole {
            self.session.send_clocks(self.clock.remaining, self.clock.remaining);
        }
        self.relay(mv);
    }

    /// The same for a move given as text.
    pub fn play_text(&mut self, text: &str) {
        let game = play_through(self.game().clone(), text);
        self.play(game.moves()[self.game().moves().len()]);
    }

    /// Machine White or Machine Black, whichever is to move.
    pub fn go(&mut self) {
        let clocks = (self.manner == Manner::Whole).then_some([self.clock.remaining; 2]);
        self.session.send_go(self.game().position().side_to_move(), clocks);
    }

    /// Sets up `game`, and waits for a legal move in it or a resignation.
    pub fn ask(&mut self, game: &Game) -> CheckResult<Reply> {
        self.set_up(game);
        self.go();
        self.reply()
    }

    /// Waits for a legal move or a resignation.
    pub fn reply(&mut self) -> CheckResult<Reply> {
        self.reply_within(self.timeout())
    }

    pub fn reply_within(&mut self, timeout: Duration) -> CheckResult<Reply> {
        let (game, candidate) = (self.game.as_mut().expect("a check begins with `new`"), self.candidate);
        let reply = self.session.await_move(game.position(), timeout)?;
        candidate.longest_think_time.update(|longest| longest.max(reply.elapsed));
        if let Some(mv) = reply.mv {
            candidate
                .moves_pieces
                .update(|seen| seen || game.position().moving_piece(mv).kind() != Kind::Pawn);
            game.play_on(mv).expect("the move has been checked");
        }
        Ok(reply)
    }

    /// Waits for a legal move, in a position that gives no cause to resign.
    pub fn expect_move(&mut self) -> CheckResult<Move> {
        self.reply()?.mv.ok_or_else(|| self.needless_resignation())
    }

    pub fn needless_resignation(&self) -> Failure {
        self.resignation_despite(&self.game().position().legal_moves())
    }

    pub fn resignation_despite(&self, moves: &[Move]) -> Failure {
        let examples: Vec<String> = moves.iter().take(4).map(|&mv| spell(self.game(), mv)).collect();
        let others = if moves.len() > examples.len() { " and more" } else { "" };
        Failure::Resignation(examples.join(", ") + others)
    }

    /// Hands `inspect` each line until the engine has dealt with all that was sent.
    pub fn settle(&mut self, mut inspect: impl FnMut(&Session, &str) -> CheckResult) -> CheckResult {
        let number = self.session.features.has("ping").then(|| self.session.send_ping());
        let deadline = Instant::now() + if number.is_some() { self.timeout() } else { QUIET };
        while let Some(line) = self.session.read(deadline)? {
            match Output::parse(&line.text) {
                Output::Pong(echo) if Some(echo) == number.as_deref() => return Ok(()),
                _ => inspect(&self.session, &line.text)?,
            }
        }
        number.map_or(Ok(()), |_| Err(Fault::Silent("pong").into()))
    }

    /// Fails if the engine moves, resigns or claims. `when` says why it should not.
    pub fn expect_silence(&mut self, when: &str) -> CheckResult {
        self.settle(|session, line| match Output::parse(line) {
            Output::Move(_) | Output::Resign | Output::Claim(_) => {
                Failure::wrong(format!("prints \"{}\" {when}", excerpt(line)))
            }
            output => Ok(session.refuse_refusal(output, line)?),
        })
    }
}

impl Drop for Exam<'_> {
    /// One check is about `quit`. The others need not wait for the engine to leave.
    fn drop(&mut self) {
        self.session.process.kill();
    }
}

/// Plays moves that the grader's own tables give.
pub fn play_through(mut game: Game, moves: &str) -> Game {
    for text in moves.split_whitespace() {
        game.play_text(text).unwrap_or_else(|error| panic!("{text} in {moves}: {error}"));
    }
    game
}

/// A move at the end of `game`, in coordinates.
pub fn spell(game: &Game, mv: Move) -> String {
    write_move(&mut game.position().clone(), mv, MoveFormat::Coordinates)
}
