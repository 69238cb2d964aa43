//! When a player or the output fails, the conversation ends with an error, and nobody is left waiting.

use controller::{Error, converse};
use logic::game::Game;
use logic::models::Move;
use logic::player::{Choice, Player};
use logic::search::{Limits, Watcher};
use std::io::Write;
use std::process::{Command, Stdio};

struct Buggy(fn() -> Choice);

impl Player for Buggy {
    fn choose(&mut self, _: &Game, _: &Limits, _: &mut dyn Watcher) -> Choice {
        self.0()
    }
}

/// The input stays open, as a GUI's would.
fn talk(player: Buggy, script: &[&str], output: impl Write) -> Result<(), Error> {
    let (sender, lines) = crossbeam_channel::unbounded();
    script.iter().for_each(|&line| sender.send(line.into()).unwrap());
    converse(player, lines, output)
}

#[test]
fn a_panic_in_the_logic_thread_ends_the_conversation() {
    for greeting in ["xboard", "uci"] {
        let result = talk(Buggy(|| panic!("on purpose")), &[greeting, "go"], Vec::new());
        assert!(matches!(result, Err(Error::Logic(_))));
    }
}

/// The test starts itself as the engine, with the input left open and logic stuck for ever.
#[test]
fn a_panic_in_any_other_thread_ends_the_process() {
    const NAME: &str = "a_panic_in_any_other_thread_ends_the_process";
    if std::env::var_os(NAME).is_some() {
        controller::run(Buggy(|| {
            std::thread::spawn(|| panic!("Draw your own conclusions"));
            loop {
                std::thread::park();
            }
        }));
    }
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.arg(NAME).env(NAME, "").stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
    let mut engine = command.spawn().unwrap();
    let mut input = engine.stdin.take().unwrap();
    input.write_all(b"go\n").unwrap();
    let output = engine.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(controller::PANIC_STATUS));
    assert!(output.stderr.ends_with(b"# error: DRAW your own conclusions\n"), "{output:?}");
}

#[test]
fn a_full_output_ends_it_too() {
    let result = talk(Buggy(|| Choice::Resign), &["protover 2"], &mut [0; 10][..]);
    assert!(matches!(result, Err(Error::Output(_))));
}

#[test]
fn an_illegal_choice_is_never_printed() {
    let ((sender, lines), mut output) = (crossbeam_channel::unbounded(), Vec::new());
    sender.send("go".into()).unwrap();
    drop(sender);
    converse(Buggy(|| Choice::Play(Move::PASS)), lines, &mut output).unwrap();
    assert_eq!(output, b"resign\n");
}

/// Moves at once on its own turn, and otherwise thinks until it is told to stop.
struct SlowPonderer;

impl Player for SlowPonderer {
    fn choose(&mut self, game: &Game, limits: &Limits, watcher: &mut dyn Watcher) -> Choice {
        while limits.clock.is_none() && !watcher.wants_stop(&Default::default()) {}
        Choice::Play(logic::variants::Position::legal_moves(game.position())[0])
    }
}

#[test]
fn the_search_for_a_move_to_ponder_on_gives_way_to_the_opponents_move() {
    let ((sender, lines), mut output) = (crossbeam_channel::unbounded(), Vec::new());
    for line in ["hard", "force", "e2e4", "playother", "e7e5"] {
        sender.send(line.into()).unwrap();
    }
    drop(sender);
    converse(SlowPonderer, lines, &mut output).unwrap();
    assert!(output.starts_with(b"move "));
}
