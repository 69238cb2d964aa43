//! A conversation with a CECP engine, command by command, in the form that its features ask for.

use super::features::Features;
use super::output::{Output, has_exact_score};
use crate::pgn::GameResult;
use crate::remote::{EngineError, Process, Reply, TimeControl, TranscriptLine, excerpt, legal_move};
use logic::game::Game;
use logic::models::{Board, Color, Move, Piece};
use logic::notation::{FenError, Illegal, MoveError, MoveFormat, write_fen_rows, write_move};
use logic::variants::{AnyPosition, Position, Variant};
use std::time::{Duration, Instant};

/// An engine that has begun its features and then pauses for this long has no more, and no `done=1`.
const FEATURE_PAUSE: Duration = Duration::from_secs(2);

pub struct Connection {
    pub process: Process,
    pub features: Features,
    /// How many more `accepted` and `rejected` may be sent, so that endless features get no endless replies.
    pub feature_replies: usize,
    pings: u32,
    /// The legal moves that were sent since `new`, as text.
    sent_moves: Vec<String>,
    /// Whether the opponent has offered a draw with its last move.
    is_draw_offered: bool,
}

impl Connection {
    pub fn new(process: Process) -> Connection {
        let features = Features::default();
        Connection {
            process,
            features,
            feature_replies: 5000,
            pings: 0,
            sent_moves: Vec::new(),
            is_draw_offered: false,
        }
    }

    /// Collects the features. A version 1 engine sends none, so all of `wait` passes for it;
    /// one that asks for more time with `done=0` gets `timeout`. A restarted engine is done once it has
    /// sent the `known` features.
    pub fn handshake(
        &mut self,
        known: Option<&Features>,
        wait: Duration,
        timeout: Duration,
    ) -> Result<(), EngineError> {
        self.send("xboard");
        self.send("protover 2");
        let started = Instant::now();
        let mut deadline = started + wait;
        while self.features.value("done") != Some("1") && known != Some(&self.features) {
            let has_asked_for_time = self.features.value("done").is_some();
            match self.read(if has_asked_for_time { started + timeout } else { deadline })? {
                None if has_asked_for_time => return Err(EngineError::NoReply("feature done=1")),
                None => break,
                Some(line) if matches!(Output::parse(&line.text), Output::Feature(_)) => {
                    deadline = (started + wait).min(line.at + FEATURE_PAUSE);
                }
                Some(_) => {}
            }
        }
        Ok(())
    }

    /// The engine's next line. Like xboard, it accepts features at any time.
    pub fn read(&mut self, deadline: Instant) -> Result<Option<TranscriptLine>, EngineError> {
        let line = self.process.read(deadline)?;
        if let Some(Output::Feature(text)) = line.as_ref().map(|line| Output::parse(&line.text)) {
            for reply in self.features.declare(text).iter().take(self.feature_replies) {
                self.process.send(reply);
                self.feature_replies -= 1;
            }
        }
        Ok(line)
    }

    pub fn send(&mut self, command: &str) {
        self.process.send(command);
    }

    pub fn send_new(&mut self) {
        self.sent_moves.clear();
        self.is_draw_offered = false;
        self.send("new");
    }

    /// Follows `new`, unless the game is plain chess.
    pub fn send_variant(&mut self, variant: Variant) {
        if variant != Variant::Chess {
            self.send(&format!("variant {}", variant.cecp_name()));
        }
    }

    /// Makes the engine play `side`, which is to move. Many engines take their colour from the obsolete
    /// `white` and `black`, because xboard sends both around the clocks unless it is told `colors=0`.
    pub fn send_go(&mut self, side: Color, clocks: Option<[Duration; 2]>) {
        let has_colors = self.features.has("colors");
        if let Some([own, opponent]) = clocks.filter(|_| self.features.has("time")) {
            if has_colors {
                self.send(side.pick("black", "white"));
            }
            self.send_clocks(own, opponent);
        }
        if has_colors {
            self.send(side.pick("white", "black"));
        }
        self.send("go");
    }

    /// Sends a move that is legal in `position`.
    pub fn send_move(&mut self, position: &AnyPosition, mv: Move) {
        let format = if self.features.has("san") { MoveFormat::San } else { MoveFormat::Legs };
        let text = write_move(&mut position.clone(), mv, format);
        self.send_move_text(&text);
        self.sent_moves.push(text);
    }

    pub fn send_move_text(&mut self, text: &str) {
        let prefix = if self.features.has("usermove") { "usermove " } else { "" };
        self.send(&format!("{prefix}{text}"));
    }

    /// After `new`, puts the engine in force mode at the end of `game`.
    pub fn send_game(&mut self, game: &Game) {
        self.send("force");
        let mut position = game.start().clone();
        if position.variant() == Variant::Chess960 || position.fen() != position.variant().start_fen() {
            self.send_position(&position);
        }
        for &mv in game.moves() {
            self.send_move(&position, mv);
            position.make(mv);
        }
    }

    fn send_position(&mut self, position: &AnyPosition) {
        if self.features.has("setboard") {
            return self.send(&format!("setboard {}", position.fen_for_engines()));
        }
        // `edit` keeps the side to move, so xboard passes the turn with a move first.
        if position.side_to_move() == Color::Black {
            self.send_move_text(if self.features.has("san") { "a3" } else { "a2a3" });
        }
        self.send("edit");
        for side in Color::ALL {
            self.send(side.pick("#", "c"));
            for placed in position.board().placed().filter(|placed| placed.piece.color() == side) {
                self.send(&format!("{}{}", placed.piece.kind().letter(), placed.square));
            }
        }
        self.send(".");
    }

    pub fn send_level(&mut self, control: TimeControl) {
        // The base has whole seconds only. `time` gives the exact clock before every move.
        let seconds = control.base.as_millis().div_ceil(1000);
        let base = match (seconds / 60, seconds % 60) {
            (minutes, 0) => minutes.to_string(),
            (minutes, seconds) => format!("{minutes}:{seconds:02}"),
        };
        self.send(&format!(
            "level {} {base} {}",
            control.period.unwrap_or(0),
            control.increment.as_secs_f32()
        ));
    }

    pub fn send_clocks(&mut self, own: Duration, opponent: Duration) {
        if self.features.has("time") {
            self.send(&format!("time {}", (own.as_millis() / 10).max(1)));
            self.send(&format!("otim {}", (opponent.as_millis() / 10).max(1)));
        }
    }

    /// Like xboard, it sends `draw` unless the engine has declared `draw=0`, but the offer stands either way.
    pub fn send_draw_offer(&mut self) {
        self.is_draw_offered = true;
        if self.features.has("draw") {
            self.send("draw");
        }
    }

    /// Sends a `ping`, and returns the number that the `pong` must carry.
    pub fn send_ping(&mut self) -> String {
        self.pings += 1;
        self.send(&format!("ping {}", self.pings));
        self.pings.to_string()
    }

    /// Waits until the engine has processed all commands, if it has `ping`.
    pub fn sync(&mut self, timeout: Duration) -> Result<(), EngineError> {
        self.read_until_pong(timeout, |connection, line| {
            connection.check_for_rejection(Output::parse(line), line)
        })
    }

    /// Whether the engine rejects a command. Without `ping` we cannot wait to see, and assume not.
    pub fn rejects(&mut self, command: &str, timeout: Duration) -> Result<bool, EngineError> {
        let mut is_rejected = false;
        self.send(command);
        self.read_until_pong(timeout, |_, line| {
            is_rejected |=
                line.ends_with(command) && (line.starts_with("Error") || line.starts_with("Illegal"));
            Ok(())
        })?;
        Ok(is_rejected)
    }

    fn read_until_pong(
        &mut self,
        timeout: Duration,
        mut on_line: impl FnMut(&Connection, &str) -> Result<(), EngineError>,
    ) -> Result<(), EngineError> {
        if !self.features.has("ping") {
            return self.process.flush();
        }
        let (number, deadline) = (self.send_ping(), Instant::now() + timeout);
        loop {
            let line = self.process.read(deadline)?.ok_or(EngineError::NoReply("pong"))?.text;
            if Output::parse(&line) == Output::Pong(&number) {
                return Ok(());
            }
            on_line(self, &line)?;
        }
    }

    /// Fails if the line rejects a legal move or position. Some engines call every command that they
    /// do not know an illegal move, so a complaint that quotes something else does not count.
    pub fn check_for_rejection(&self, output: Output, line: &str) -> Result<(), EngineError> {
        let is_refusal = match output {
            Output::IllegalMove(rest) => match rest.rsplit_once(':').map(|parts| parts.1.trim()) {
                Some(quoted) if quoted.starts_with(|c: char| c.is_alphabetic()) => {
                    self.sent_moves.iter().any(|text| quoted.split(' ').any(|word| word == text))
                }
                _ => !self.sent_moves.is_empty(),
            },
            output => output == Output::IllegalPosition,
        };
        if is_refusal { Err(EngineError::Refusal(excerpt(line))) } else { Ok(()) }
    }

    /// Waits for the engine's move in a game that is not over, so that any claim is false.
    pub fn await_move(&mut self, position: &AnyPosition, time_limit: Duration) -> Result<Reply, EngineError> {
        let (started, mut info, mut legs) = (Instant::now(), None, String::new());
        let defeat = position.side_to_move().pick(GameResult::BlackWins, GameResult::WhiteWins);
        let (is_draw_offered, mut offers_draw) = (std::mem::take(&mut self.is_draw_offered), false);
        loop {
            let line = self.read(started + time_limit)?.ok_or(EngineError::OutOfTime)?;
            let elapsed = line.at.duration_since(started);
            let reply = |mv, offers_draw| Ok(Reply { mv, offers_draw, info, elapsed });
            match Output::parse(&line.text) {
                Output::Move(leg) if leg.ends_with(',') && legs.is_empty() => legs = leg.to_string(),
                Output::Move(text) => {
                    return reply(Some(read_as_xboard(position, &(legs + text))?), offers_draw);
                }
                Output::Resign => return reply(None, false),
                Output::Claim(result) if result == defeat => return reply(None, false),
                Output::Claim(_) | Output::ClaimWin => {
                    return Err(EngineError::FalseClaim(excerpt(&line.text)));
                }
                Output::OfferDraw if is_draw_offered => return reply(None, true),
                Output::OfferDraw => offers_draw = true,
                Output::Thinking(latest) if has_exact_score(&line.text, latest) => info = Some(latest),
                output => self.check_for_rejection(output, &line.text)?,
            }
        }
    }
}

/// xboard makes a queen of a pawn that reaches the last rank without a letter.
pub fn read_as_xboard(position: &AnyPosition, text: &str) -> Result<Move, EngineError> {
    legal_move(position, text).or_else(|error| match error {
        EngineError::IllegalMove { reason: MoveError::Illegal(Illegal::MustPromote), .. }
            if text.len() == 4 =>
        {
            legal_move(position, &format!("{text}q"))
        }
        error => Err(error),
    })
}

/// `edit` cannot say more than where the pieces stand: it grants every castling right that they allow.
pub fn edit_can_describe(position: &AnyPosition) -> bool {
    let variant = position.variant();
    with_board(variant, position.board(), position.side_to_move(), variant.all_castling_rights())
        .is_ok_and(|edited| edited.key() == position.key())
}

/// A position with those of the castling `rights` that the board allows.
pub fn with_board(
    variant: Variant,
    board: &Board,
    side: Color,
    rights: &str,
) -> Result<AnyPosition, FenError> {
    let rows = write_fen_rows(variant.size(), |square| board.piece_on(square).map(Piece::letter));
    AnyPosition::from_fen(variant, &format!("{rows} {} {rights}", side.pick("w", "b")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edit_cannot_describe_pieces_in_hand() {
        let position = |pockets| {
            AnyPosition::from_fen(Variant::Crazyhouse, &format!("4k3/8/8/8/8/8/8/4K3[{pockets}] w"))
        };
        assert_eq!(["", "Q"].map(|pockets| edit_can_describe(&position(pockets).unwrap())), [true, false]);
    }
}
