//! Stage 1: the controller thread. It speaks XBoard's protocol (CECP), and has no board.

use crate::link::{Answer, Command, ControllerEnd, Flags, Limits};
use crate::models::{Color, Move};
use crossbeam_channel::{Receiver, select, unbounded};
use std::collections::VecDeque;
use std::io::BufRead;
use std::time::Duration;

/// Without `sigint=0` XBoard interrupts us with a signal, and without `done=1` it waits for more.
const FEATURES: &str =
    r#"myname="Course" variants="normal" ping=1 debug=1 analyze=0 colors=0 sigint=0 sigterm=0 done=1"#;
/// After one of these, XBoard no longer wants the move that we are thinking about.
const INTERRUPTIONS: [&str; 4] = ["force", "new", "result", "quit"];
/// We spend the clock as if this many moves were always left, so it never runs out.
const MOVES_TO_GO: u64 = 30;
const DEFAULT_LIMITS: Limits = Limits { depth: 64, time: Duration::from_secs(1) };
const LOGIC_LIVES: &str = "the logic thread should outlive the controller";

struct Controller {
    link: ControllerEnd,
    lines: Receiver<String>,
    /// Lines that came while logic was thinking.
    backlog: VecDeque<String>,
    engine_side: Color,
    limits: Limits,
}

/// Obeys XBoard's lines in their order, those of the backlog first, until `quit` or the end of the input.
pub fn run(link: ControllerEnd) {
    let (lines, backlog, limits) = (read_lines(), VecDeque::new(), DEFAULT_LIMITS);
    let mut controller = Controller { link, lines, backlog, engine_side: Color::Black, limits };
    while let Some(line) = controller.backlog.pop_front().or_else(|| controller.lines.recv().ok()) {
        log::debug!("controller: obeys {line}");
        match line.split_whitespace().collect::<Vec<_>>().as_slice() {
            ["quit"] => break,
            words => controller.obey(words),
        }
    }
}

/// Turns stdin into a channel, so that we can wait for XBoard and for logic at once.
fn read_lines() -> Receiver<String> {
    let (sender, lines) = unbounded();
    std::thread::spawn(move || {
        let mut lines = std::io::stdin().lock().split(b'\n').map_while(Result::ok);
        lines.try_for_each(|line| sender.send(String::from_utf8_lossy(&line).into_owned()))
    });
    lines
}

impl Controller {
    /// Obeys one line. XBoard says much that a small engine can ignore, such as `level` and `otim`. If it
    /// answers `protover` with `FEATURES`, it has to answer `ping` too. `new` lowers every flag and raises `NEW`.
    fn obey(&mut self, words: &[&str]) {
        match *words {
            ["protover", _] => println!("feature {FEATURES}"),
            ["ping", number] => println!("pong {number}"),
            ["new"] => {
                self.link.flags.set(Flags::all(), false);
                self.link.flags.set(Flags::NEW, true);
                (self.engine_side, self.limits) = (Color::Black, DEFAULT_LIMITS);
            }
            ["force"] | ["result", ..] => self.link.flags.set(Flags::FORCE, true),
            ["go"] => {
                self.link.flags.set(Flags::FORCE, false);
                self.engine_side = self.link.flags.side_to_move();
                self.move_if_due();
            }
            ["sd", plies] => self.limits.depth = plies.parse().unwrap_or(DEFAULT_LIMITS.depth),
            ["time", centiseconds] => {
                let clock: u32 = centiseconds.parse().unwrap_or(0);
                self.limits.time = Duration::from_millis(10 * u64::from(clock) / MOVES_TO_GO);
            }
            ["edit"] => println!("tellusererror This engine cannot set a position up"),
            ["undo"] => self.undo(),
            ["remove"] => (0..2).for_each(|_| self.undo()),
            [word] => match Move::parse(word) {
                Some(mv) if self.play(mv) => self.move_if_due(),
                Some(_) => println!("Illegal move: {word}"),
                None => {}
            },
            _ => {}
        }
    }

    /// Has logic take back one ply. No stage requires this.
    fn undo(&self) {
        self.link.commands.send(Command::Undo).expect(LOGIC_LIVES);
        if self.answer() == Answer::Refused {
            println!("Error (no move to take back): undo");
        }
    }

    /// Sends a move of either side to logic's board, and says whether it was accepted.
    fn play(&self, mv: Move) -> bool {
        self.link.moves_in.send(mv).expect(LOGIC_LIVES);
        self.answer() == Answer::Done
    }

    /// If it is the engine's turn, prints `move e7e5`, `resign` or `1/2-1/2 {Stalemate}`.
    /// A move is played only when it is printed, so XBoard's board and logic's always agree.
    fn move_if_due(&mut self) {
        if self.link.flags.has(Flags::FORCE) || self.link.flags.side_to_move() != self.engine_side {
            return;
        }
        match self.think() {
            _ if self.link.flags.has(Flags::FORCE) => log::debug!("controller: drops the proposal"),
            Answer::Proposal(Some(mv)) => {
                assert!(self.play(mv), "logic has refused its own move {mv}");
                println!("move {mv}");
            }
            _ if self.link.flags.has(Flags::RESIGN) => println!("resign"),
            _ => println!("1/2-1/2 {{Stalemate}}"),
        }
    }

    /// Asks logic for a move. Lines that come meanwhile join the backlog, and an interruption raises `FORCE`.
    /// For the assignment, it is enough to send the request and wait for the answer.
    fn think(&mut self) -> Answer {
        self.link.commands.send(Command::Think(self.limits)).expect(LOGIC_LIVES);
        while !self.backlog.iter().any(|line| INTERRUPTIONS.iter().any(|word| line.starts_with(word))) {
            select! {
                recv(self.link.out) -> answer => return answer.expect(LOGIC_LIVES),
                recv(self.lines) -> line => match line {
                    Ok(line) => self.backlog.push_back(line),
                    Err(_) => return self.answer(),
                },
            }
        }
        self.link.flags.set(Flags::FORCE, true);
        self.answer()
    }

    /// Waits for the answer to the request that was just sent.
    fn answer(&self) -> Answer {
        self.link.out.recv().expect(LOGIC_LIVES)
    }
}
