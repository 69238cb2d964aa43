//! The logic thread. Its loop: serve a request, reply, then search until the next one.

mod answers;
mod monitor;
mod pace;
mod perft;
mod ponder;
mod result;
mod serve;
mod setup;
mod thinking;

use crate::game::{Game, MAX_PLIES};
use crate::link::{
    Answer, Background, Flags, Link, LogicEnd, Orders, Out, Pace, Profile, SharedFlags, Status,
};
use crate::models::Move;
use crate::player::Player;
use crate::search::{Progress, STACK_BYTES};
use crate::variants::{Position, Variant};
use answers::Spelling;
use crossbeam_channel::{bounded, unbounded};
use result::SearchResult;
use std::time::Instant;

/// Starts the logic thread with a new game of chess, in which `player` has Black.
///
/// The thread ends when the link is dropped.
pub fn start(player: impl Player, pace: Pace) -> std::io::Result<Link> {
    let (in_sender, in_receiver) = bounded(1);
    let (command_sender, command_receiver) = bounded(1);
    let (out_sender, out_receiver) = unbounded();
    let flags = SharedFlags::new(Flags::ENGINE_BLACK);
    let profile =
        Profile { name: player.name(), variants: player.variants(), settings: player.settings().cloned() };
    let logic_end = LogicEnd::new(in_receiver, command_receiver, out_sender, flags.clone());
    let builder = std::thread::Builder::new().name("logic".into()).stack_size(STACK_BYTES);
    let thread = builder.spawn(move || Driver::new(Box::new(player), pace).run(&logic_end))?;
    Ok(Link::new(in_sender, command_sender, out_receiver, flags, profile, thread))
}

struct Driver {
    player: Box<dyn Player>,
    pace: Pace,
    game: Game,
    spelling: Spelling,
    orders: Orders,
    background: Background,
    paused_since: Option<Instant>,
    /// The player's warning at the last search, which need not be repeated.
    warning: Option<String>,
    turn: Turn,
}

/// What holds only until the position changes.
#[derive(Default)]
struct Turn {
    excluded: Vec<Move>,
    /// The best move known for the side to move: the hint, and the reply to ponder on.
    hint: Option<Move>,
    /// The best result of the search for a move, which outlives interruptions.
    result: Option<SearchResult>,
    /// What pondering has found in the position after the hint.
    pondered: Option<SearchResult>,
    /// The depth of a perft that is due.
    perft: Option<u32>,
    moves_now: bool,
    is_background_done: bool,
    progress: Progress,
}

impl Driver {
    pub fn new(mut player: Box<dyn Player>, pace: Pace) -> Driver {
        pace.prepare(&mut *player);
        Driver {
            player,
            pace,
            game: Game::new(Variant::Chess),
            spelling: Spelling::default(),
            orders: Orders::default(),
            background: Background::Off,
            paused_since: None,
            warning: None,
            turn: Turn::default(),
        }
    }

    pub fn run(mut self, link: &LogicEnd) {
        while let Some(request) = link.next_request() {
            if link.take_new() {
                self.new_game();
            }
            let reply = self.serve(request).map(|answer| status(&self.game, answer));
            // The snapshot comes first: once it has the reply, the controller may write flags again.
            let flags = link.publish(self.game.position().side_to_move());
            link.send(Out::Done(reply));
            self.work(link, flags);
        }
    }

    fn work(&mut self, link: &LogicEnd, flags: Flags) {
        if self.turn.perft.take().is_some_and(|depth| self.perft(link, depth).is_none()) {
            return;
        }
        let is_paused = self.paused_since.is_some() && !self.turn.moves_now;
        let has_game_begun = !flags.contains(Flags::FORCE) && !self.game.moves().is_empty();
        match self.background {
            _ if is_paused => {}
            _ if flags.engine_to_move() && can_move(&self.game) => self.think(link, flags),
            _ if self.turn.is_background_done => {}
            Background::Analyse => self.analyse(link, flags),
            Background::Ponder if has_game_begun && self.pace == Pace::Live => self.ponder(link, flags),
            Background::Ponder | Background::Off => {}
        }
    }
}

fn can_move(game: &Game) -> bool {
    game.moves().len() < MAX_PLIES && game.position().count_moves() > 0
}

fn status(game: &Game, answer: Option<Answer>) -> Status {
    let (variant, outcome) = (game.position().variant(), game.position().outcome());
    Status { variant, plies: game.moves().len(), outcome, can_move: can_move(game), answer }
}
