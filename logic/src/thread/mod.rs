//! The logic thread. Its loop: serve a request, reply, then search until the next one.

mod answers;
mod draws;
mod monitor;
mod perft;
mod ponder;
mod result;
mod searching;
mod setup;
mod state;
mod timing;

use crate::game::{Game, MAX_PLIES};
use crate::link::{Answer, Command, Query, RequestError};
use crate::link::{Background, Flags, Link, LogicEnd, PlayerInfo, Request, Timing};
use crate::player::Player;
use crate::settings::Setting;
use crate::variants::{Position, Variant};
use state::State;

/// Starts the logic thread with a new game of chess, in which `player` has Black.
///
/// The thread ends when the link is dropped.
pub fn start(player: impl Player, timing: Timing) -> std::io::Result<Link> {
    let (name, variants, settings) = (player.name(), player.variants(), player.settings().cloned());
    Link::spawn(PlayerInfo { name, variants, settings }, move |link| {
        LogicThread { player: Box::new(player), state: State::new(timing, variants), link, warning: None }
            .run();
    })
}

struct LogicThread<'a> {
    player: Box<dyn Player>,
    /// Separate from the player, so that a running search can serve some requests too.
    state: State,
    link: &'a LogicEnd,
    /// The player's warning at the last search, which need not be repeated.
    warning: Option<String>,
}

impl LogicThread<'_> {
    fn run(mut self) {
        self.state.timing.prepare(&mut *self.player);
        while let Some(request) = self.link.next_request() {
            if self.link.flags.set(Flags::NEW, false) {
                log::debug!("new game");
                self.player.new_game();
                self.state.replace_game(Game::new(Variant::Chess));
            }
            log::debug!("serving {request:?}");
            let answer = self.serve(request);
            let flags = self.state.reply(self.link, answer);
            self.work(flags);
        }
    }

    fn serve(&mut self, request: Request) -> Result<Answer, RequestError> {
        match request {
            Request::Command(Command::Query(query)) => return Ok(self.answer(query)),
            Request::Command(Command::Set(setting)) => return self.set(setting),
            Request::Command(command) => self.state.execute(command)?,
            Request::Move(text) => self.state.play(&text)?,
        }
        Ok(Answer::None)
    }

    fn set(&mut self, setting: Setting) -> Result<Answer, RequestError> {
        let is_new_table = matches!(setting, Setting::HashMegabytes(_));
        self.player.set(self.state.timing.setting(setting))?;
        self.state.restart_background();
        // Not every GUI asks whether we are ready before it starts the clock.
        if is_new_table {
            self.player.prepare();
        }
        Ok(Answer::Name(self.player.name()))
    }

    fn answer(&mut self, query: Query) -> Answer {
        let book = self.player.book_moves(&self.state.game);
        match query {
            Query::Evaluation => {
                return self.player.evaluate(&self.state.game).map_or(Answer::None, Answer::Evaluation);
            }
            Query::Hint | Query::Draw if self.state.answer(query, &book).is_none() => self.quick_search(),
            Query::Ready => self.player.prepare(),
            _ => {}
        }
        self.state.answer(query, &book).unwrap_or(Answer::None)
    }

    fn work(&mut self, flags: Flags) {
        let state = &mut self.state;
        if state.turn.perft.take().is_some_and(|depth| state.perft(self.link, depth).is_none()) {
            return;
        }
        let has_game_begun = !flags.contains(Flags::FORCE) && !state.game.moves().is_empty();
        match state.background {
            _ if state.paused_since.is_some() && !state.turn.move_now => {}
            _ if flags.engine_to_move() && can_move(&state.game) => self.think(flags),
            _ if state.turn.is_background_done => {}
            Background::Analyse => self.analyse(flags),
            Background::Ponder if has_game_begun && state.timing == Timing::RealTime => self.ponder(flags),
            Background::Ponder | Background::Off => {}
        }
    }
}

fn can_move(game: &Game) -> bool {
    game.moves().len() < MAX_PLIES && game.position().count_moves() > 0
}
