//! Serving one request. But for a ponder hit, which `monitor` serves, this is the only place where the game changes.

use super::answers::Spelling;
use super::result::SearchResult;
use super::{Driver, Turn, setup};
use crate::game::{Game, PlayError};
use crate::link::{Answer, Command, DropEdits, Orders, Refusal, Request};
use crate::models::Move;
use crate::notation::{self, MoveFormat};
use crate::settings::{Setting, SettingError};
use crate::variants::{Position, Variant};
use std::time::Instant;

/// A refusal quotes no more than this of a text that should have been a move.
const MAX_QUOTE_CHARS: usize = 20;

impl Driver {
    pub(super) fn new_game(&mut self) {
        log::debug!("new game");
        self.player.new_game();
        self.replace_game(Game::new(Variant::Chess));
    }

    pub(super) fn serve(&mut self, request: Request) -> Result<Option<Answer>, Refusal> {
        log::debug!("serving {request:?}");
        match request {
            Request::Command(Command::Query(query)) => return Ok(Some(self.answer(query))),
            Request::Command(command) => self.obey(command)?,
            Request::Move(text) => self.play(&text)?,
        }
        Ok(None)
    }

    fn obey(&mut self, command: Command) -> Result<(), Refusal> {
        let keeps_background =
            matches!(&command, Command::Orders(orders) if orders.differ_only_in_time_from(&self.orders));
        match command {
            Command::Query(_) => {}
            Command::SetGame { variant, fen, moves } => self.set_game(variant, fen.as_deref(), &moves)?,
            Command::Edit(edits) => {
                self.replace_game(setup::edited(&self.game, &edits, &DropEdits::default())?)
            }
            Command::EditWithDrops(edits, drops) => {
                self.replace_game(setup::edited(&self.game, &edits, &drops)?)
            }
            Command::SetPockets(pockets) if self.game.position().pockets() == Some(&pockets) => {}
            Command::SetPockets(pockets) => self.replace_game(setup::with_pockets(&self.game, pockets)?),
            Command::SetSideToMove(side) if side == self.game.position().side_to_move() => {}
            Command::SetSideToMove(side) => self.replace_game(setup::with_side_to_move(&self.game, side)?),
            Command::Undo(plies) if plies > self.game.moves().len() => return Err(Refusal::Undo),
            Command::Undo(plies) => {
                (0..plies).for_each(|_| _ = self.game.undo());
                self.turn = Turn::default();
            }
            Command::Exclude(text) => self.exclude(text.as_deref(), true)?,
            Command::Include(text) => self.exclude(text.as_deref(), false)?,
            Command::Orders(orders) => self.take_orders(orders),
            Command::MoveNow => self.turn.moves_now = true,
            Command::Background(background) => self.background = background,
            Command::Pause(true) => _ = self.paused_since.get_or_insert_with(Instant::now),
            Command::Pause(false) => self.resume(),
            Command::Set(setting) => self.set(setting)?,
            Command::Spell(format) => self.spelling = Spelling { moves: format, variations: format },
            Command::SpellVariations(format) => self.spelling.variations = format,
            Command::Perft(depth) => self.turn.perft = Some(depth),
        }
        if !keeps_background {
            (self.turn.is_background_done, self.turn.pondered) = (false, None);
        }
        Ok(())
    }

    fn take_orders(&mut self, orders: Orders) {
        let is_hit =
            self.orders.waits && !self.turn.moves_now && orders.differ_only_in_time_from(&self.orders);
        let result = self.turn.result.take().filter(|_| is_hit).and_then(SearchResult::after_hit);
        (self.orders, self.turn.result, self.turn.moves_now) = (orders, result, false);
        self.orders.limits.started.get_or_insert_with(Instant::now);
    }

    fn set(&mut self, setting: Setting) -> Result<(), SettingError> {
        let is_new_table = matches!(setting, Setting::HashMegabytes(_));
        self.player.set(self.pace.setting(setting))?;
        // Not every GUI asks whether we are ready before it starts the clock.
        if is_new_table {
            self.player.prepare();
        }
        Ok(())
    }

    fn replace_game(&mut self, game: Game) {
        (self.game, self.turn) = (game, Turn::default());
    }

    fn play(&mut self, text: &str) -> Result<(), PlayError> {
        let mv = play_text(&mut self.game, text)?;
        let expected = self.turn.result.as_ref().and_then(|result| result.reply_to(mv));
        let pondered = self.turn.pondered.take().filter(|_| self.turn.hint == Some(mv));
        self.turn =
            Turn { hint: expected, result: pondered.and_then(SearchResult::after_hit), ..Turn::default() };
        Ok(())
    }

    fn set_game(&mut self, variant: Variant, fen: Option<&str>, moves: &[String]) -> Result<(), Refusal> {
        let fen = fen.unwrap_or(variant.start_fen());
        // Only a GUI that plays Chess960's castling asks for this spelling.
        let is_shuffled = self.spelling.moves == MoveFormat::KingTakesRook;
        let mut game =
            if is_shuffled { setup::shuffled(variant, fen)? } else { Game::from_fen(variant, fen)? };
        if !self.player.variants().contains(&game.position().variant()) {
            return Err(Refusal::Variant(game.position().variant()));
        }
        for (number, text) in (1..).zip(moves) {
            play_text(&mut game, text).map_err(|cause| Refusal::ListedMove {
                number,
                text: text.chars().take(MAX_QUOTE_CHARS).collect(),
                cause,
            })?;
        }
        self.replace_game(game);
        Ok(())
    }

    fn exclude(&mut self, text: Option<&str>, is_excluded: bool) -> Result<(), PlayError> {
        let position = self.game.position();
        let named = match text {
            Some(text) => vec![notation::read_move(position, text)?],
            None => position.legal_moves().to_vec(),
        };
        self.turn.excluded.retain(|mv| !named.contains(mv));
        self.turn.excluded.extend(named.into_iter().filter(|_| is_excluded));
        self.turn.result = None;
        Ok(())
    }

    /// Moves the start of the search forward, so that the pause costs it no time.
    fn resume(&mut self) {
        if let Some((paused, started)) = self.paused_since.take().zip(self.orders.limits.started.as_mut()) {
            *started += paused.max(*started).elapsed();
        }
    }
}

/// GUIs play on after a draw that nobody claimed, and pass in analysis.
fn play_text(game: &mut Game, text: &str) -> Result<Move, PlayError> {
    let mv = notation::read_move(game.position(), text)?;
    game.play_on(mv).map(|()| mv)
}
