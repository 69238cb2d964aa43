//! Random command orders, thrown at the two real threads. The test keeps a board of its own from what was sent
//! and what was printed, so a stale move shows as an illegal one, and a lost move as a pong while the engine is to move.

use controller::Line;
use crossbeam_channel::{Receiver, Sender, unbounded};
use fastrand::Rng;
use logic::engine::Engine;
use logic::game::Game;
use logic::models::Color;
use logic::notation::{MoveFormat, write_move};
use logic::settings::Setting;
use logic::variants::{Position, Variant};
use std::io::{self, Write};
use std::time::Duration;

const STEPS: usize = 1000;

/// The controller writes each line whole.
pub struct Lines(pub Sender<String>);

impl Write for Lines {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.send(String::from_utf8_lossy(bytes).trim_end().to_string()).map_err(io::Error::other)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

struct Gui {
    input: Sender<Line>,
    output: Receiver<String>,
    random: Rng,
    game: Game,
    engine_side: Option<Color>,
    moves_heard: usize,
    hint: Option<String>,
}

impl Gui {
    fn start(seed: u64) -> Gui {
        let ((input, lines), (writer, output), mut engine) = (unbounded(), unbounded(), Engine::new());
        engine.set(Setting::HashMegabytes(1)).unwrap();
        std::thread::spawn(move || controller::converse(engine, lines, Lines(writer)));
        let (random, game) = (Rng::with_seed(seed), Game::new(Variant::Chess));
        Gui { input, output, random, game, engine_side: Some(Color::Black), moves_heard: 0, hint: None }
    }

    fn send(&self, lines: &str) {
        lines.split("; ").for_each(|line| self.input.send(line.into()).unwrap());
    }

    fn receive(&self) -> String {
        let line = self.output.recv_timeout(Duration::from_secs(60)).expect("the engine hangs");
        assert!(!line.starts_with("Illegal") && !line.to_lowercase().contains("error"), "{line}");
        line
    }

    /// Sends commands that change neither board nor sides, at moments that fall anywhere in a search.
    fn interfere(&mut self, commands: &[&str]) {
        for _ in 0..self.random.usize(..4) {
            (0..self.random.u32(..20_000)).for_each(|_| std::hint::spin_loop());
            let command = self.random.choice(commands).unwrap();
            self.send(command);
        }
    }

    fn random_move(&mut self) -> Option<String> {
        let mv = self.random.choice(self.game.position().legal_moves())?;
        let text = write_move(&mut self.game.position().clone(), mv, MoveFormat::Coordinates);
        self.game.play_on(mv).ok().map(|()| text)
    }

    fn play(&mut self, text: &str) {
        let mv = logic::notation::read_move(self.game.position(), text).expect("the move is stale");
        self.game.play_on(mv).unwrap();
        self.moves_heard += 1;
    }

    /// A ponder hit, at any moment of the pondering or before it.
    fn play_expected_move(&mut self, step: usize) {
        self.hint = None;
        self.send("hard; hint");
        self.catch_up(step);
        std::thread::sleep(Duration::from_micros(self.random.u64(..6000)));
        if let Some(text) = self.hint.take() {
            self.game.play_on(logic::notation::read_move(self.game.position(), &text).unwrap()).unwrap();
            self.send(&text);
        }
    }

    fn is_engine_to_move(&self) -> bool {
        self.engine_side == Some(self.game.position().side_to_move())
    }

    /// Reads CECP up to the pong.
    fn catch_up(&mut self, number: usize) {
        self.send(&format!("ping {number}"));
        loop {
            let line = self.receive();
            match line.split_once(' ').unwrap_or_default() {
                ("pong", echo) => return assert_eq!(echo, number.to_string()),
                ("Hint:", text) => self.hint = Some(text.to_string()),
                ("move", text) => {
                    assert!(self.is_engine_to_move(), "{line} is out of turn");
                    self.play(text);
                }
                (result @ ("1-0" | "0-1" | "1/2-1/2"), _) => {
                    assert_eq!(self.game.position().outcome().map(|outcome| outcome.result()), Some(result));
                    self.engine_side = None;
                }
                _ => {}
            }
        }
    }
}

const HARMLESS_CECP: [&str; 16] = [
    "?",
    "hard",
    "hard",
    "easy",
    "post",
    "nopost",
    "hint",
    "bk",
    "lift e2",
    "time 9",
    "otim 5",
    "draw",
    "level 0 0:00.1 0",
    "st 0.004",
    "cores 2; cores 1",
    "pause; resume",
];

#[test]
fn no_cecp_move_is_stale_or_lost() {
    let mut gui = Gui::start(1);
    gui.send("xboard; st 0.004");
    for step in 0..STEPS {
        let side = gui.game.position().side_to_move();
        match gui.random.u8(..20) {
            0 => {
                (gui.game, gui.engine_side) = (Game::new(Variant::Chess), Some(Color::Black));
                gui.send("new");
            }
            1..=4 => {
                gui.engine_side = Some(side);
                gui.send("go");
            }
            5 => {
                gui.engine_side = Some(!side);
                gui.send("playother");
            }
            6 if gui.game.moves().len() >= 2 => {
                (0..2).for_each(|_| _ = gui.game.undo());
                gui.send("remove");
            }
            7 => {
                gui.engine_side = None;
                gui.send("analyze");
                gui.interfere(&[".", "hint", "?"]);
                gui.send("exit");
            }
            8..=11 => gui.play_expected_move(step),
            _ => gui.random_move().into_iter().for_each(|text| gui.send(&text)),
        }
        gui.interfere(&HARMLESS_CECP);
        // The move may or may not get out before this. It must be on the engine's board exactly if it did.
        let aborts = gui.random.u8(..3) == 0;
        if aborts {
            gui.send(["force", "result *"][step % 2]);
        }
        gui.catch_up(step);
        gui.engine_side = gui.engine_side.filter(|_| !aborts);
        assert!(!gui.is_engine_to_move(), "a move was lost at step {step}");
    }
    assert!(gui.moves_heard > STEPS / 10);
}

#[test]
fn every_uci_go_gets_one_legal_bestmove() {
    const SEARCHES: [&str; 6] = [
        "go depth 3",
        "go wtime 80 btime 80",
        "go infinite",
        "go ponder wtime 50 btime 50",
        "go nodes 1",
        "go movetime 3",
    ];
    let mut gui = Gui::start(2);
    gui.send("uci");
    for _ in 0..STEPS / 10 {
        // A whole burst is sent before any answer is read.
        let mut games = Vec::new();
        for _ in 0..10 {
            if gui.random_move().is_none() || gui.game.outcome().is_some() {
                gui.game = Game::new(Variant::Chess);
                gui.send("ucinewgame");
            }
            let (moves, go) =
                (gui.game.move_texts(MoveFormat::Coordinates), gui.random.choice(SEARCHES).unwrap());
            gui.send(&format!("position startpos moves {}; {go}", moves.join(" ")));
            gui.interfere(&["stop", "ponderhit", "debug on", "setoption name MultiPV value 2"]);
            games.push(gui.game.clone());
        }
        gui.send("stop; isready");
        let lines: Vec<String> =
            std::iter::repeat_with(|| gui.receive()).take_while(|line| line != "readyok").collect();
        let moves: Vec<_> =
            lines.iter().filter_map(|line| line.strip_prefix("bestmove ")?.split(' ').next()).collect();
        assert_eq!(moves.len(), games.len());
        for (text, game) in moves.iter().zip(&games) {
            assert!(logic::notation::read_move(game.position(), text).is_ok(), "{text} is stale");
        }
    }
}
