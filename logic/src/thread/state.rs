//! The logic thread's state: the game, how to search it, and the results for the current position.

use super::result::{SearchResult, is_reliable};
use super::{can_move, draws, setup};
use crate::game::{Game, PlayError};
use crate::link::{
    Answer, Background, Command, Flags, Go, LogicEnd, Notation, Out, RequestError, Status, Timing,
};
use crate::models::{Color, Move, Score};
use crate::notation::{self, MoveFormat};
use crate::search::Progress;
use crate::variants::{Position, Variant};
use std::time::Instant;

pub(super) struct State {
    pub timing: Timing,
    /// Those that the player can play.
    variants: &'static [Variant],
    pub game: Game,
    pub notation: Notation,
    pub go: Go,
    pub background: Background,
    pub paused_since: Option<Instant>,
    pub turn: Turn,
}

/// The state that is valid only until the position changes.
#[derive(Default)]
pub(super) struct Turn {
    pub excluded: Vec<Move>,
    /// The best move and its score, from a search that is good enough to give hints and answer draw offers.
    pub best: Option<(Move, Option<Score>)>,
    /// The move that the engine expects of its opponent.
    pub ponder_move: Option<Move>,
    /// What pondering has found in the position after that move.
    pub pondered: Option<SearchResult>,
    /// The best result of the search for a move, which survives interruptions.
    pub result: Option<SearchResult>,
    /// The depth of a perft that is due.
    pub perft: Option<u32>,
    pub move_now: bool,
    pub is_background_done: bool,
    pub progress: Progress,
}

impl State {
    pub fn new(timing: Timing, variants: &'static [Variant]) -> State {
        let (notation, go, background, paused_since, turn) = Default::default();
        State {
            timing,
            variants,
            game: Game::new(Variant::Chess),
            notation,
            go,
            background,
            paused_since,
            turn,
        }
    }

    /// Ends a request, and returns the flags that hold until the next one.
    pub fn reply(&self, link: &LogicEnd, answer: Result<Answer, RequestError>) -> Flags {
        let (position, plies) = (self.game.position(), self.game.moves().len());
        let (variant, outcome, can_move) = (position.variant(), position.outcome(), can_move(&self.game));
        link.flags.set(Flags::BLACK_TO_MOVE, position.side_to_move() == Color::Black);
        // The snapshot comes first: once it has the reply, the controller may write flags again.
        let flags = link.flags.get();
        link.send(Out::Reply(
            Status { variant, plies, outcome, claim_risk: draws::claim_risk(&self.game), can_move },
            answer,
        ));
        flags
    }

    /// Executes a command that does not need the player.
    pub fn execute(&mut self, command: Command) -> Result<(), RequestError> {
        let keeps_background = matches!(&command, Command::Go(go) if go.differs_only_in_time_from(&self.go));
        match command {
            Command::Query(_) | Command::Set(_) => {}
            Command::SetGame { variant, fen, moves } => self.set_game(variant, fen.as_deref(), &moves)?,
            Command::Edit(edits) => self.replace_game(setup::edited(&self.game, &edits)?),
            Command::SetPockets(pockets) if self.game.position().pockets() == Some(&pockets) => {}
            Command::SetPockets(pockets) => self.replace_game(setup::with_pockets(&self.game, pockets)?),
            Command::SetSideToMove(side) if side == self.game.position().side_to_move() => {}
            Command::SetSideToMove(side) => self.replace_game(setup::with_side_to_move(&self.game, side)?),
            Command::Undo(plies) if plies > self.game.moves().len() => return Err(RequestError::Undo),
            Command::Undo(plies) => {
                (0..plies).for_each(|_| _ = self.game.undo());
                self.turn = Turn::default();
            }
            Command::Exclude(text, is_excluded) => self.exclude(text.as_deref(), is_excluded)?,
            Command::Go(go) => self.set_go(go),
            Command::MoveNow => self.turn.move_now = true,
            Command::Background(background) => self.background = background,
            Command::Pause(true) => _ = self.paused_since.get_or_insert_with(Instant::now),
            Command::Pause(false) => self.resume(),
            Command::SetNotation(notation) => self.notation = notation,
            Command::Perft(depth) => self.turn.perft = Some(depth),
        }
        if !keeps_background {
            self.restart_background();
        }
        Ok(())
    }

    pub fn restart_background(&mut self) {
        (self.turn.is_background_done, self.turn.pondered) = (false, None);
    }

    pub fn set_go(&mut self, go: Go) {
        let is_hit = self.go.waits && !self.turn.move_now && go.differs_only_in_time_from(&self.go);
        let result = self.turn.result.take().filter(|_| is_hit).and_then(SearchResult::after_hit);
        (self.go, self.turn.result, self.turn.move_now) = (go, result, false);
        self.go.limits.started.get_or_insert_with(Instant::now);
    }

    pub fn replace_game(&mut self, game: Game) {
        (self.game, self.turn) = (game, Turn::default());
    }

    pub fn play(&mut self, text: &str) -> Result<(), PlayError> {
        let mv = play_text(&mut self.game, text)?;
        let last = std::mem::take(&mut self.turn);
        self.turn.ponder_move = last.result.as_ref().and_then(|result| result.reply_to(mv));
        let score =
            last.result.filter(|result| is_reliable(&result.report)).and_then(|result| result.report.score());
        self.turn.best = self.turn.ponder_move.zip(score).map(|(reply, score)| (reply, Some(-score)));
        self.turn.result =
            last.pondered.filter(|_| last.ponder_move == Some(mv)).and_then(SearchResult::after_hit);
        Ok(())
    }

    fn set_game(
        &mut self,
        variant: Variant,
        fen: Option<&str>,
        moves: &[String],
    ) -> Result<(), RequestError> {
        let fen = fen.unwrap_or(variant.start_fen());
        // Only a GUI that plays Chess960's castling asks for this notation.
        let is_shuffled = self.notation.moves == MoveFormat::KingTakesRook;
        let mut game =
            if is_shuffled { setup::shuffled(variant, fen)? } else { Game::from_fen(variant, fen)? };
        if !self.variants.contains(&game.position().variant()) {
            return Err(RequestError::Variant(game.position().variant()));
        }
        for (number, text) in (1..).zip(moves) {
            play_text(&mut game, text).map_err(|cause| RequestError::ListedMove {
                number,
                text: quote(text),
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
        if let Some((paused, started)) = self.paused_since.take().zip(self.go.limits.started.as_mut()) {
            *started += paused.max(*started).elapsed();
        }
    }
}

/// Truncates a bad move for an error message.
pub(super) fn quote(text: &str) -> String {
    text.chars().take(20).collect()
}

/// GUIs play on after a draw that nobody claimed, and pass in analysis.
fn play_text(game: &mut Game, text: &str) -> Result<Move, PlayError> {
    let mv = notation::read_move(game.position(), text)?;
    game.play_on(mv).map(|()| mv)
}
