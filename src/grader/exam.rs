//! One check's conversation with the engine. It is made of session steps, so a failure is a session already.
//!
//! The steps send what xboard 4.9 sends for the same action, since that is all a student's engine has seen.

use super::candidate::Candidate;
use super::finding::Findings;
use super::incident::Incident;
use super::syllabus::Check;
use crate::remote::EngineError;
use crate::remote::cecp::Output;
use crate::session::{Mode, Problem, Runner, coordinates};
use logic::game::Game;
use logic::models::{Kind, Move};
use logic::notation::MoveFormat;
use logic::variants::{AnyPosition, Position, Variant};
use std::time::Duration;

pub const LEGAL_MOVE: &str = "move <legal>";
/// A promotion's letter on a line of its own.
pub const LONE_LETTER: &str = "q|r|b|n|Q|R|B|N";
/// How often a trial is begun when bugs that belong to other checks get in its way.
const ATTEMPTS: usize = 6;

pub type CheckResult<T = ()> = Result<T, CheckError>;

/// Why a check cannot go on. Each text continues a sentence that begins "The engine".
#[derive(Debug)]
pub enum CheckError {
    /// A step has failed. With a text, the check knows what that means; without, it takes a diagnosis.
    Step(Problem, Option<String>),
    /// There is a finding for it, under the check with this name.
    Finding(&'static str),
    /// It has broken a rule that this stage does not ask for.
    Waived,
    NotAsked(String),
    /// The engine cannot be started, or we were stopped.
    Abort(EngineError),
}

/// Lets a check describe the failures that it is about.
pub trait Explain {
    fn explain(self, text: impl FnOnce(&Problem) -> Option<String>) -> Self;
}

impl<T> Explain for CheckResult<T> {
    fn explain(self, text: impl FnOnce(&Problem) -> Option<String>) -> Self {
        self.map_err(|failure| match failure {
            CheckError::Step(problem, None) => CheckError::Step(problem.clone(), text(&problem)),
            failure => failure,
        })
    }
}

/// What the engine is told that it may spend. No flag falls, since many engines search to a fixed depth.
#[derive(Clone, Copy)]
pub struct Clock {
    /// The base is whole minutes, because beginners' engines do not expect `MIN:SEC`.
    pub level: &'static str,
    pub seconds_left: u64,
}

impl Clock {
    /// For the checks in which any legal move will do.
    pub const SHORT: Clock = Clock { level: "40 1 0", seconds_left: 4 };
    /// Enough for most engines to search three plies.
    pub const MEDIUM: Clock = Clock { level: "40 1 0", seconds_left: 10 };
    /// The assignment's own five minutes and two seconds a move.
    pub const FULL: Clock = Clock { level: "0 5 2", seconds_left: 300 };

    /// The steps of New Game.
    pub fn new_game(self, variant: Variant) -> Vec<String> {
        let variant = (variant != Variant::Chess).then(|| format!("variant {}", variant.cecp_name()));
        let first = ["new", "random"].map(String::from).into_iter().chain(variant);
        let commands =
            first.chain([format!("level {}", self.level)]).chain(["post", "hard", "easy"].map(String::from));
        commands.map(|command| format!("> {command}")).collect()
    }

    /// The steps of New Game, Edit Game, and the moves of `game`.
    pub fn set_up(self, game: &Game) -> Vec<String> {
        let start = game.start();
        let fen = (start.fen() != start.variant().start_fen()).then(|| format!("setboard {}", start.fen()));
        let commands = ["force".to_string()].into_iter().chain(fen).chain(game.move_texts(MoveFormat::Legs));
        self.new_game(start.variant())
            .into_iter()
            .chain(commands.map(|command| format!("> {command}")))
            .collect()
    }

    /// The steps of a move or `go`, after which the engine has to think.
    pub fn before(self, command: &str) -> Vec<String> {
        let centiseconds = 100 * self.seconds_left;
        vec![format!("> time {centiseconds}"), format!("> otim {centiseconds}"), format!("> {command}")]
    }
}

/// The steps that one process has been through.
#[derive(Clone, Default)]
pub struct Conversation {
    /// What a session file would have before its title.
    pub settings: Vec<String>,
    pub skips_handshake: bool,
    /// A list for each trial.
    pub trials: Vec<Vec<String>>,
}

pub struct Exam<'a> {
    pub candidate: &'a Candidate,
    pub check: &'static Check,
    pub clock: Clock,
    pub conversation: Conversation,
    /// The total of the engine's thinking times.
    pub think_time: Duration,
    findings: &'a mut Findings,
    runner: Option<Runner>,
}

impl<'a> Exam<'a> {
    pub fn new(candidate: &'a Candidate, check: &'static Check, findings: &'a mut Findings) -> Exam<'a> {
        let (conversation, think_time) = Default::default();
        Exam { candidate, check, clock: Clock::SHORT, conversation, think_time, findings, runner: None }
    }

    /// Runs a conversation with a new process. If it fails, that becomes a finding or joins one. A failure
    /// that belongs to another check costs this one nothing, unless it comes every time.
    pub fn trial<T>(&mut self, talk: impl FnMut(&mut Exam) -> CheckResult<T>) -> CheckResult<T> {
        self.runner = None;
        self.next_trial(talk)
    }

    /// The same in the last trial's process, if that can play another game.
    pub fn next_trial<T>(&mut self, mut talk: impl FnMut(&mut Exam) -> CheckResult<T>) -> CheckResult<T> {
        for attempt in 1.. {
            let (problem, text) = match self.begin().and_then(|()| talk(self)) {
                Err(CheckError::Step(problem, text)) => (problem, text),
                result => return result,
            };
            let runner = self.runner.take().expect("a step has run");
            let incident = Incident::new(self, runner, problem, text);
            self.findings.file(self.candidate, incident, attempt == 1, attempt == ATTEMPTS)?;
        }
        unreachable!("the last attempt's failure is returned")
    }

    /// A conversation with a new process in which a failure means nothing.
    pub fn try_out<T>(&mut self, talk: impl FnOnce(&mut Exam) -> CheckResult<T>) -> CheckResult<Option<T>> {
        self.runner = None;
        match self.begin().and_then(|()| talk(self)) {
            Err(CheckError::Step(..)) => {
                self.runner = None;
                Ok(None)
            }
            result => result.map(Some),
        }
    }

    fn begin(&mut self) -> CheckResult {
        // After a game's end, an engine may have a result still to print, or may exit.
        let is_idle = |runner: &Runner| {
            runner.game().is_some_and(|game| game.position().outcome().is_none())
                && matches!(Output::parse(&runner.answer.0), Output::Move(_) | Output::Other)
        };
        if self.candidate.is_reusable.get() && self.runner.as_ref().is_some_and(is_idle) {
            self.send("force");
            self.conversation.trials.push(Vec::new());
            return Ok(());
        }
        self.runner = None;
        self.conversation.trials = vec![Vec::new()];
        let runner = Runner::start(&self.candidate.engine.launch, Mode::Xboard, self.candidate.timeout())
            .map_err(CheckError::Abort)?;
        let runner = self.runner.insert(runner);
        self.conversation.settings.iter().try_for_each(|line| run(runner, line))?;
        if self.conversation.skips_handshake {
            return Ok(());
        }
        runner.handshake(Some(&self.candidate.features)).map_err(failure)
    }

    pub fn runner(&self) -> &Runner {
        self.runner.as_ref().expect("a conversation is part of a trial")
    }

    /// Adds a line to the session without running it.
    pub fn record(&mut self, line: &str) {
        self.conversation
            .trials
            .last_mut()
            .expect("a conversation is part of a trial")
            .push(line.to_string());
    }

    /// Runs a line of a session.
    pub fn step(&mut self, line: &str) -> CheckResult {
        self.record(line);
        run(self.runner.as_mut().expect("a conversation is part of a trial"), line)
    }

    /// If a command cannot be sent, the next expectation fails.
    fn send_steps(&mut self, lines: &[String]) {
        lines.iter().for_each(|line| _ = self.step(line));
    }

    pub fn send(&mut self, command: &str) {
        self.send_steps(&[format!("> {command}")]);
    }

    /// Goes on only if the engine has a feature, by declaration or by default.
    pub fn require(&self, feature: &str) -> CheckResult {
        let has_it = self.candidate.features.has(feature);
        has_it.then_some(()).ok_or(CheckError::NotAsked(format!("does not have {feature}=1")))
    }

    /// True if a check that is like this one has failed. A pass then needs more than luck could give.
    pub fn is_in_doubt(&self) -> bool {
        self.check.like.iter().any(|name| self.findings.of(name).is_some())
    }

    /// A game of the graded variant after these moves.
    pub fn line(&self, moves: &str) -> Game {
        play_through(Game::new(self.candidate.variant), moves)
    }

    /// What the engine should have on its board.
    pub fn game(&self) -> &Game {
        self.runner().game().expect("only legal moves have been played")
    }

    pub fn position(&self) -> &AnyPosition {
        self.game().position()
    }

    /// New Game, which leaves the engine to play Black.
    pub fn new_game(&mut self) {
        self.send_steps(&self.clock.new_game(self.candidate.variant));
    }

    pub fn set_up(&mut self, game: &Game) {
        self.send_steps(&self.clock.set_up(game));
    }

    /// Sends a move that the engine is to answer. `<legal>` is a quiet one, whatever the engine has played.
    pub fn play(&mut self, text: &str) {
        self.send_steps(&self.clock.before(text));
    }

    /// The same for a move that was chosen in reply to the engine's, which a replay therefore has to assume.
    pub fn answer(&mut self, mv: Move) {
        let mut before = self.game().clone();
        if let Some(last) = before.undo() {
            self.record(&format!("! assume {}", coordinates(before.position(), last)));
        }
        self.play(&coordinates(self.position(), mv));
    }

    /// Machine White or Machine Black, whichever is to move.
    pub fn go(&mut self) {
        self.play("go");
    }

    /// Sets up `game`, and waits for a legal move in it.
    pub fn ask(&mut self, game: &Game) -> CheckResult<Move> {
        self.set_up(game);
        self.go();
        self.expect_move(LEGAL_MOVE)
    }

    /// Begins a new game with the move `text`, and waits for the engine's answer as Black.
    pub fn open_with(&mut self, text: &str) -> CheckResult<Move> {
        self.new_game();
        self.play(text);
        self.expect_move(LEGAL_MOVE)
    }

    /// Waits for a legal move, or a resignation if that `is_allowed`.
    pub fn reply(&mut self, is_allowed: bool) -> CheckResult<Option<Move>> {
        let pattern = if is_allowed { format!("{LEGAL_MOVE}|resign") } else { LEGAL_MOVE.to_string() };
        self.expect_answer(&pattern)
    }

    /// Waits for a move that fits `pattern`.
    pub fn expect_move(&mut self, pattern: &str) -> CheckResult<Move> {
        Ok(self.expect_answer(pattern)?.expect("the pattern takes only moves"))
    }

    fn expect_answer(&mut self, pattern: &str) -> CheckResult<Option<Move>> {
        let before = self.position().clone();
        self.step(&format!("< {pattern}"))?;
        let (candidate, time) = (self.candidate, self.runner().answer.1);
        self.think_time += time;
        candidate.longest_think_time.update(|longest| longest.max(time));
        if let Some(runner) =
            self.runner.as_mut().filter(|runner| runner.timeout == candidate.settings.timeout)
        {
            runner.timeout = candidate.timeout();
        }
        let has_moved = self.position().side_to_move() != before.side_to_move();
        let Some(&mv) = self.game().moves().last().filter(|_| has_moved) else { return Ok(None) };
        candidate.moves_pieces.update(|seen| seen || before.moving_piece(mv).kind() != Kind::Pawn);
        candidate.has_castled[before.side_to_move().index()].update(|seen| seen || mv.is_castle());
        // xboard makes a queen, which is all that stage 1 asks. But the engine may have meant another piece.
        if self.check.stage > 1 && self.omits_letter(mv) {
            self.step(&format!("! never {LONE_LETTER}"))?;
            self.step("! silent")?;
        }
        Ok(Some(mv))
    }

    /// Whether the engine's last move, `mv`, was a promotion that it printed without a letter.
    pub fn omits_letter(&self, mv: Move) -> bool {
        mv.promotion().is_some() && self.runner().answer.0.ends_with(|c: char| c.is_ascii_digit())
    }

    /// Fails if the engine moves or claims. `when` says why it should not.
    pub fn expect_silence(&mut self, when: &str) -> CheckResult {
        self.step("! silent").explain(|problem| match problem {
            // A resignation has the same cause whenever it comes.
            Problem::Unexpected(line) if Output::parse(line) != Output::Resign => {
                Some(format!("{problem} {when}"))
            }
            _ => None,
        })
    }
}

fn run(runner: &mut Runner, line: &str) -> CheckResult {
    runner.run(&line.parse().unwrap_or_else(|error| panic!("{line}: {error}"))).map_err(failure)
}

fn failure(problem: Problem) -> CheckError {
    match problem {
        Problem::Engine(error @ (EngineError::Halted | EngineError::CannotStart(_))) => {
            CheckError::Abort(error)
        }
        problem => CheckError::Step(problem, None),
    }
}

/// Plays moves from the grader's own tables.
pub fn play_through(mut game: Game, moves: &str) -> Game {
    for text in moves.split_whitespace() {
        game.play_text(text).unwrap_or_else(|error| panic!("{text} in {moves}: {error}"));
    }
    game
}
