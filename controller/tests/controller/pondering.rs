//! What a ponder hit or miss does to a player's search, and when the GUI hears of that search.

use Event::{Began, GotClock};
use controller::Line;
use crossbeam_channel::{Receiver, Sender, unbounded};
use logic::game::Game;
use logic::models::{Bound, Score};
use logic::notation::read_move;
use logic::player::{Choice, Player};
use logic::search::{self, Limits, Report, Watcher};
use logic::variants::Position;
use std::thread::JoinHandle;
use std::time::Duration;

/// The player's line, whatever the opponent does.
const GAME: [&str; 6] = ["e2e4", "e7e5", "g1f3", "b8c6", "f1b5", "a7a6"];

#[derive(Debug, PartialEq, Eq)]
enum Event {
    /// A search began at this ply, with this many seconds on the clock.
    Began(usize, Option<u64>),
    GotClock(Option<u64>),
}

/// Moves as soon as it has a clock, and thinks until then.
struct Recorder {
    events: Sender<Event>,
    polls_new_limits: bool,
}

impl Player for Recorder {
    fn choose(&mut self, game: &Game, limits: &Limits, watcher: &mut dyn Watcher) -> Choice {
        let seconds = |limits: &Limits| limits.clock.map(|clock| clock.remaining.as_secs());
        let (ply, mut position) = (game.moves().len(), game.position().clone());
        let play = |text: &&str| read_move(&position, text).inspect(|&mv| _ = position.make(mv)).unwrap();
        let moves: Vec<_> = GAME[ply..ply + 2].iter().map(play).collect();
        let mut report = Report::default();
        report.lines =
            vec![search::Line { score: Score(ply as i32), bound: Bound::Exact, moves: moves.clone() }];
        watcher.report(&report);
        _ = self.events.send(Event::Began(ply, seconds(limits)));
        while limits.clock.is_none() && !watcher.wants_stop(&Default::default()) {
            if let Some(limits) = self.polls_new_limits.then(|| watcher.new_limits()).flatten() {
                _ = self.events.send(Event::GotClock(seconds(&limits)));
                break;
            }
            std::thread::yield_now();
        }
        Choice::Play(moves[0])
    }

    fn continues_after_ponder_hit(&self) -> bool {
        self.polls_new_limits
    }
}

struct Gui {
    input: Sender<Line>,
    events: Receiver<Event>,
    controller: JoinHandle<Vec<u8>>,
}

impl Gui {
    fn start(polls_new_limits: bool) -> Gui {
        let ((input, lines), (sender, events)) = (unbounded(), unbounded());
        let controller = std::thread::spawn(move || {
            let mut output = Vec::new();
            controller::converse(Recorder { events: sender, polls_new_limits }, lines, &mut output).unwrap();
            output
        });
        Gui { input, events, controller }
    }

    #[track_caller]
    fn expect(&self, lines: &str, events: &[Event]) {
        lines.split("; ").for_each(|line| self.input.send(line.into()).unwrap());
        for event in events {
            assert_eq!(&self.events.recv_timeout(Duration::from_secs(60)).unwrap(), event);
        }
    }

    fn output(self) -> String {
        drop(self.input);
        String::from_utf8(self.controller.join().unwrap()).unwrap()
    }
}

fn pondering_in_cecp(polls_new_limits: bool) -> Gui {
    let gui = Gui::start(polls_new_limits);
    gui.expect("xboard; hard; time 9000; go", &[Began(0, Some(90)), Began(2, None)]);
    gui
}

#[test]
fn a_cecp_hit_hands_the_running_search_its_clock() {
    let gui = pondering_in_cecp(true);
    gui.expect("ping 1; time 7000; otim 100; usermove e5", &[GotClock(Some(70)), Began(4, None)]);
    assert_eq!(gui.output(), "move e2e4\npong 1\nmove g1f3\n");
}

#[test]
fn a_cecp_miss_or_a_change_of_plan_starts_again() {
    for (lines, ply) in [("time 7000; d7d6", 2), ("time 7000; go", 1)] {
        let gui = pondering_in_cecp(true);
        gui.expect(lines, &[]);
        let with_clock = |event: &Event| !matches!(event, Began(_, None));
        assert_eq!(gui.events.iter().find(with_clock), Some(Began(ply, Some(70))), "{lines}");
        gui.output();
    }
}

#[test]
fn a_cecp_hit_after_a_new_limit_does_not_keep_the_old_search() {
    let gui = pondering_in_cecp(true);
    gui.expect("time 7000; sd 5; e7e5", &[]);
    let clock = |(Began(_, seconds) | GotClock(seconds))| seconds;
    // The new search begins before or after the move arrives.
    match gui.events.recv().unwrap() {
        Began(2, None) => {
            assert_eq!(gui.events.iter().find(|event| *event != Began(2, None)).and_then(clock), Some(70))
        }
        event => assert_eq!(event, Began(2, Some(70))),
    }
    gui.output();
}

#[test]
fn a_uci_hit_hands_the_running_search_its_clock() {
    let gui = Gui::start(true);
    gui.expect("uci; position startpos moves e2e4 e7e5; go ponder wtime 70000 btime 1000", &[Began(2, None)]);
    gui.expect("isready; ponderhit", &[GotClock(Some(70))]);
    assert!(gui.output().ends_with("\nbestmove g1f3 ponder b8c6\n"));
}

#[test]
fn a_player_that_never_asks_for_new_limits_is_started_again_with_the_clock() {
    let gui = pondering_in_cecp(false);
    gui.expect("time 7000; e7e5", &[]);
    assert_eq!(gui.events.iter().find(|event| *event != Began(2, None)), Some(Began(2, Some(70))));
    assert!(gui.output().contains("move g1f3"));

    let gui = Gui::start(false);
    gui.expect("uci; position startpos moves e2e4 e7e5; go ponder wtime 70000", &[Began(2, None)]);
    gui.expect("ponderhit", &[Began(2, Some(70))]);
    assert!(gui.output().ends_with("\nbestmove g1f3 ponder b8c6\n"));
}

/// python-chess would take such a line for the move's own, and lichess-bot would stop at its illegal variation.
#[test]
fn after_go_no_ponder_line_comes_between_the_move_and_the_pong() {
    let gui = Gui::start(true);
    gui.expect("xboard; post; hard; time 9000; go", &[Began(0, Some(90)), Began(2, None)]);
    gui.expect("ping 1; time 7000; e7e5", &[GotClock(Some(70)), Began(4, None)]);
    gui.expect("ping 2", &[]);
    let said = gui.output();
    let expected =
        "0 0 0 0 e4 e5\nmove e2e4\npong 1\n0 2 0 0 Nf3 Nc6\nmove g1f3\n0 4 0 0 Nc6 Bb5 a6\npong 2\n";
    assert_eq!(said, expected);
}
