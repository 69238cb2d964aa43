//! When a move waits for a person, and when it does not. The player wants an hour, so a wrong wait is a timeout.

use super::stress::Lines;
use controller::Line;
use crossbeam_channel::{Receiver, Sender, unbounded};
use logic::game::Game;
use logic::models::Move;
use logic::player::{Choice, Player};
use logic::search::{Clock, Limits, Watcher};
use logic::settings::Settings;
use logic::variants::Position;
use std::time::{Duration, Instant};

const HOUR: Duration = Duration::from_secs(3600);

struct Slow(Duration, Settings);

impl Player for Slow {
    fn choose(&mut self, game: &Game, _: &Limits, _: &mut dyn Watcher) -> Choice {
        Choice::Play(game.position().legal_moves()[0])
    }

    fn think_time(&self, _: &Game, _: Move, _: Clock) -> Duration {
        self.0
    }

    fn settings(&self) -> Option<&Settings> {
        Some(&self.1)
    }
}

struct Gui(Sender<Line>, Receiver<String>);

impl Gui {
    fn start(think_time: Duration, commands: &str) -> Gui {
        let ((input, lines), (writer, output)) = (unbounded(), unbounded());
        std::thread::spawn(move || {
            controller::converse(Slow(think_time, Settings::default()), lines, Lines(writer))
        });
        let gui = Gui(input, output);
        gui.send(commands);
        gui
    }

    fn send(&self, commands: &str) {
        commands.split("; ").for_each(|line| self.0.send(line.into()).unwrap());
    }
}

fn moves_within(output: &Receiver<String>, milliseconds: u64) -> bool {
    let deadline = Instant::now() + Duration::from_millis(milliseconds);
    std::iter::from_fn(|| output.recv_deadline(deadline).ok()).any(|line| line.contains("move "))
}

const HUMAN: &str = "uci; setoption name UCI_Opponent value none none human Ann Lee";

#[test]
fn a_person_waits_until_the_move_is_asked_for() {
    for (commands, move_now) in [
        ("new; level 40 5 0; e2e4; hint; ping 1", "?"),
        ("computer; new; time 9000; go", "?"),
        (&format!("{HUMAN}; go wtime 90000; isready"), "stop"),
    ] {
        let gui = Gui::start(HOUR, commands);
        assert!(!moves_within(&gui.1, 200), "{commands}");
        gui.send(move_now);
        assert!(moves_within(&gui.1, 60_000), "{commands}");
    }
}

#[test]
fn the_move_comes_by_itself_and_a_pause_does_not_count() {
    let (started, think_time) = (Instant::now(), Duration::from_millis(300));
    let gui = Gui::start(think_time, "level 40 5 0; e2e4");
    assert!(moves_within(&gui.1, 60_000) && started.elapsed() >= think_time);
    gui.send("pause; d2d4");
    assert!(!moves_within(&gui.1, 400));
    let resumed = Instant::now();
    gui.send("resume");
    assert!(moves_within(&gui.1, 60_000) && resumed.elapsed() >= think_time);
}

#[test]
fn programs_and_fixed_limits_do_not_wait() {
    for commands in [
        "e2e4",
        "level 40 5 0; computer; e2e4",
        "level 40 5 0; sd 9; e2e4",
        "level 40 5 0; nps 1000; e2e4",
        "st 9000; time 900000; e2e4",
        "level 40 5 0; go; force; go",
        "uci; go wtime 90000",
        "uci; setoption name UCI_Opponent value none 2900 computer human; go wtime 90000",
        &format!("{HUMAN}; go wtime 90000 movetime 9000"),
    ] {
        assert!(moves_within(&Gui::start(HOUR, commands).1, 60_000), "{commands}");
    }
}

#[test]
fn the_end_of_the_input_ends_the_wait() {
    let Gui(input, output) = Gui::start(HOUR, "level 40 5 0; e2e4");
    assert!(!moves_within(&output, 100));
    drop(input);
    assert!(moves_within(&output, 60_000));
}
