//! One check's conversation with the engine, in the steps that all checks are made of.

use super::failure::{Failure, Verdict};
use super::{Grader, Script};
use crate::remote::cecp::{Output, Session};
use crate::remote::{Fault, Reply, TimeControl, Transcript, excerpt};
use logic::game::Game;
use logic::models::Move;
use logic::notation::{MoveFormat, write_move};
use logic::variants::{Position, Variant};
use std::time::{Duration, Instant};

/// How long an engine without `ping` must be quiet before we take it to have finished.
const QUIET: Duration = Duration::from_millis(400);
/// The moves that the time on the clock is for.
const PERIOD: u32 = 40;

/// What the engine is told that it may spend.
#[derive(Clone, Copy)]
pub struct Effort {
    pub depth: Option<u32>,
    pub clock: Duration,
}

impl Effort {
    /// For the checks in which any legal move will do.
    pub const GLANCE: Effort = Effort { depth: Some(3), clock: Duration::from_secs(4) };
}

pub struct Exam<'a> {
    pub grader: &'a Grader,
    pub session: Session,
    /// What the engine should have on its board.
    pub game: Option<Game>,
    pub effort: Effort,
    /// How long it was before the engine had said all its features, if it never said `done=1`.
    pub unfinished_handshake: Option<Duration>,
    greeting: Transcript,
    /// Replaces the transcript as the script, if a shorter way to the same position is known.
    pub shortcut: Option<Script>,
    /// Is added to the description of a failure.
    pub remark: String,
}

impl<'a> Exam<'a> {
    pub fn new(grader: &'a Grader) -> Result<Exam<'a>, Fault> {
        Ok(Exam {
            grader,
            session: Session::new(grader.launch.start()?),
            game: None,
            effort: Effort::GLANCE,
            unfinished_handshake: None,
            greeting: Transcript::default(),
            shortcut: None,
            remark: String::new(),
        })
    }

    pub fn shake_hands(&mut self) -> Verdict {
        let (patience, started) = (self.grader.patience, Instant::now());
        let shaken = self.session.shake_hands(self.grader.handshake.unwrap_or(patience), patience);
        self.greeting = self.session.process.take_transcript();
        if self.session.features.value("done") != Some("1") {
            let is_feature = |text: &str| matches!(Output::parse(text), Output::Feature(_));
            let last = self.greeting.lines.iter().rfind(|line| is_feature(&line.text));
            self.unfinished_handshake = Some(last.map_or(QUIET, |line| (line.at - started) * 2) + QUIET);
        }
        match shaken {
            // The check on the handshake says so. The others can still tell something.
            Err(Fault::Silent(_)) => Ok(()),
            shaken => Ok(shaken?),
        }
    }

    /// Replaces the process with a fresh one.
    pub fn restart(&mut self) -> Verdict {
        self.session.process.kill();
        *self = Exam { effort: self.effort, ..Exam::new(self.grader)? };
        self.shake_hands()
    }

    /// Goes on only if the engine has a feature, by declaration or by default.
    pub fn require(&self, feature: &str) -> Verdict {
        let is_promised = self.session.features.has(feature);
        is_promised.then_some(()).ok_or(Failure::NotAsked(format!("does not have {feature}=1")))
    }

    pub fn variant(&self) -> Variant {
        let declares = |name| self.session.features.lists("variants", name);
        let own =
            if declares("3check") && !declares("normal") { Variant::ThreeCheck } else { Variant::Chess };
        self.grader.variant.unwrap_or(own)
    }

    /// A game of the engine's variant after these moves.
    pub fn line(&self, moves: &str) -> Game {
        play_through(Game::new(self.variant()), moves)
    }

    pub fn game(&self) -> &Game {
        self.game.as_ref().expect("a check begins with `new`")
    }

    pub fn send(&mut self, command: &str) {
        self.session.send(command);
    }

    /// Starts a game as xboard does, which leaves the engine to play Black.
    pub fn new_game(&mut self) {
        self.new_game_of(self.variant());
    }

    pub fn new_game_of(&mut self, variant: Variant) {
        self.session.send_new();
        if variant != Variant::Chess {
            self.send(&format!("variant {variant}"));
        }
        let control =
            TimeControl { period: Some(PERIOD), base: self.effort.clock, increment: Duration::ZERO };
        self.session.send_level(control);
        self.effort.depth.into_iter().for_each(|depth| self.session.send(&format!("sd {depth}")));
        ["post", "hard", "easy"].into_iter().for_each(|command| self.send(command));
        self.game = Some(Game::new(variant));
    }

    /// Starts a game in force mode at the end of `game`, whatever the engine has been doing.
    pub fn set_up(&mut self, game: &Game) {
        self.new_game_of(game.start().variant());
        self.session.send_game(game);
        self.game = Some(game.clone());
    }

    /// Sends moves, given as text, that the engine is not to answer.
    pub fn force(&mut self, moves: &str) {
        let known = self.game().moves().len();
        let game = play_through(self.game().clone(), moves);
        game.moves()[known..].iter().for_each(|&mv| self.relay(mv));
    }

    fn relay(&mut self, mv: Move) {
        let game = self.game.as_mut().expect("a check begins with `new`");
        self.session.send_move(game.position(), mv);
        game.play_on(mv).expect("the grader's moves are legal");
    }

    pub fn send_clocks(&mut self) {
        self.session.send_clocks(self.effort.clock, self.effort.clock);
    }

    /// Plays a move that the engine is to answer.
    pub fn play(&mut self, mv: Move) {
        self.send_clocks();
        self.relay(mv);
    }

    /// The same for a move given as text.
    pub fn play_text(&mut self, text: &str) {
        self.send_clocks();
        self.force(text);
    }

    pub fn go(&mut self) {
        self.send_clocks();
        self.send("go");
    }

    /// Waits for a legal move or a resignation.
    pub fn reply(&mut self) -> Verdict<Reply> {
        let game = self.game.as_mut().expect("a check begins with `new`");
        let reply = self.session.await_move(game.position(), self.grader.patience)?;
        reply.mv.into_iter().for_each(|mv| game.play_on(mv).expect("the move has been checked"));
        Ok(reply)
    }

    /// Waits for a legal move, in a position that gives no cause to resign.
    pub fn expect_move(&mut self) -> Verdict<Move> {
        self.reply()?.mv.ok_or_else(|| self.needless_resignation())
    }

    pub fn needless_resignation(&self) -> Failure {
        let moves = self.game().position().legal_moves();
        let examples: Vec<String> = moves.iter().take(4).map(|&mv| self.spell(mv)).collect();
        let others = if moves.len() > examples.len() { " and more" } else { "" };
        Failure::Wrong(format!("resigns, though it could play {}{others}", examples.join(", ")))
    }

    /// A move of the present position, in coordinates.
    pub fn spell(&self, mv: Move) -> String {
        write_move(&mut self.game().position().clone(), mv, MoveFormat::Coordinates)
    }

    /// Hands `inspect` each line until the engine has dealt with all that was sent.
    pub fn settle(&mut self, mut inspect: impl FnMut(&Session, &str) -> Verdict) -> Verdict {
        let number = self.session.features.has("ping").then(|| self.session.send_ping());
        let deadline = Instant::now() + if number.is_some() { self.grader.patience } else { QUIET };
        while let Some(line) = self.session.process.read(deadline)? {
            match Output::parse(&line.text) {
                Output::Pong(echo) if Some(echo) == number.as_deref() => return Ok(()),
                _ => inspect(&self.session, &line.text)?,
            }
        }
        number.map_or(Ok(()), |_| Err(Fault::Silent("pong").into()))
    }

    /// Fails if the engine moves, resigns or claims. `when` says why it should not.
    pub fn expect_silence(&mut self, when: &str) -> Verdict {
        self.settle(|session, line| match Output::parse(line) {
            Output::Move(_) | Output::Resign | Output::Claim(_) => {
                Failure::wrong(format!("prints \"{}\" {when}", excerpt(line)))
            }
            output => Ok(session.refuse_refusal(output, line)?),
        })
    }

    /// Leaves the games so far out of the script.
    pub fn forget(&mut self) {
        self.session.process.take_transcript();
    }

    pub fn greeting(&self) -> &Transcript {
        &self.greeting
    }

    pub fn script(&mut self) -> Script {
        let rest = self.shortcut.take().unwrap_or_else(|| Script::of(self.session.process.transcript()));
        Script::of(&self.greeting).then(rest)
    }

    /// A sentence on what went wrong, and where in the game.
    pub fn describe(&mut self, failure: &Failure) -> String {
        let seconds = self.grader.patience.as_secs_f32();
        let what = match failure {
            Failure::Fault(Fault::OutOfTime) => {
                format!("does not print a line `move ...` within {seconds} s")
            }
            Failure::Fault(fault @ Fault::Silent(_)) => format!("{fault} within {seconds} s"),
            Failure::Fault(fault) => fault.to_string(),
            Failure::Wrong(text) | Failure::NotAsked(text) => text.clone(),
        };
        let last_words =
            super::stray::last_words(self.session.process.transcript()).filter(|_| failure.is_silence());
        let place =
            self.game.as_ref().and_then(last_move).map_or("The".to_string(), |mv| format!("After {mv} the"));
        format!("{place} engine {what}.{}{}", last_words.unwrap_or_default(), self.remark)
    }
}

/// Plays moves that the grader's own tables give.
pub fn play_through(mut game: Game, moves: &str) -> Game {
    for text in moves.split_whitespace() {
        game.play_text(text).unwrap_or_else(|error| panic!("{text} in {moves}: {error}"));
    }
    game
}

/// The last move with its number, such as `3... Qh4+`.
fn last_move(game: &Game) -> Option<String> {
    let (mv, mut before) = (*game.moves().last()?, game.position().clone());
    before.unmake();
    let dots = before.side_to_move().pick(".", "...");
    Some(format!("{}{dots} {}", before.move_number(), write_move(&mut before, mv, MoveFormat::San)))
}
