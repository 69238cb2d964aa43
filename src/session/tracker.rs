//! Follows the game through a conversation, as a correct engine would.

use crate::remote::cecp::{Output, read_as_xboard, with_board};
use crate::remote::{EngineError, excerpt, legal_move};
use logic::game::Game;
use logic::models::{Board, Color, Kind, Move, Piece, Square};
use logic::notation::{MoveFormat, read_move, write_move};
use logic::variants::{AnyPosition, Position, Variant};

pub struct Tracker {
    /// The error says why the game is not known.
    pub game: Result<Game, String>,
    is_uci: bool,
    variant: Variant,
    /// UCI's `UCI_Chess960`.
    is_chess960: bool,
    /// In edit mode: the board, and the colour of the next pieces.
    edit: Option<(Board, Color)>,
    /// The side that `white` or `black` has put on move. xboard sends both in turn, so only the last counts.
    named_side: Option<Color>,
    /// The first leg of a move that the engine has not finished.
    leg: String,
}

impl Tracker {
    pub fn new(is_uci: bool) -> Tracker {
        let (variant, leg) = (Variant::Chess, String::new());
        let game = Ok(Game::new(variant));
        Tracker { game, is_uci, variant, is_chess960: false, edit: None, named_side: None, leg }
    }

    pub fn position(&self) -> Option<&AnyPosition> {
        self.game.as_ref().ok().map(Game::position)
    }

    pub fn is_over(&self) -> bool {
        self.position().is_some_and(|position| position.outcome().is_some())
    }

    pub fn is_editing(&self) -> bool {
        self.edit.is_some()
    }

    /// Follows a command to the engine.
    pub fn sent(&mut self, command: &str) {
        let words: Vec<&str> = command.split_whitespace().collect();
        match (self.is_uci, self.edit.is_some()) {
            (true, _) => self.sent_uci(&words),
            (false, true) => self.sent_edit(command.trim()),
            (false, false) => self.sent_cecp(&words),
        }
    }

    /// Follows a line from the engine. A UCI engine's move is no part of the game until the GUI says so.
    pub fn received(&mut self, line: &str) {
        match Output::parse(line) {
            Output::Move(leg) if leg.ends_with(',') => self.leg = leg.to_string(),
            Output::Move(text) if !self.is_uci => {
                let text = std::mem::take(&mut self.leg) + text;
                let Ok(game) = &mut self.game else { return };
                if !read_as_xboard(game.position(), &text).is_ok_and(|mv| game.play_on(mv).is_ok()) {
                    self.game = Err(format!("the engine's move {} was illegal", excerpt(&text)));
                }
            }
            _ => {}
        }
    }

    /// Reads an engine's move in `position`. UCI allows one spelling, and CECP any.
    pub fn read(&self, position: &AnyPosition, text: &str) -> Result<Move, EngineError> {
        let mv = legal_move(position, text)?;
        let format = if self.is_chess960 { MoveFormat::KingTakesRook } else { MoveFormat::Coordinates };
        match write_move(&mut position.clone(), mv, format) {
            right if self.is_uci && right != text => Err(EngineError::Unsupported(format!(
                "writes {} for the move that UCI writes {right}",
                excerpt(text)
            ))),
            _ => Ok(mv),
        }
    }

    fn sent_cecp(&mut self, words: &[&str]) {
        match *words {
            ["new"] => *self = Tracker::new(false),
            ["variant", name] => self.set_variant(name),
            ["setboard", ref fen @ ..] => self.set_board(&fen.join(" ")),
            ["edit"] => {
                let board = self.position().map_or(Board::EMPTY, |position| position.board().clone());
                self.edit = Some((board, Color::White));
            }
            ["holding", ..] => self.game = Err("`holding` is not followed".to_string()),
            ["undo"] => self.take_back(1),
            ["remove"] => self.take_back(2),
            ["white"] => self.named_side = Some(Color::White),
            ["black"] => self.named_side = Some(Color::Black),
            ["go"] => self.pass_to_named_side(),
            ["usermove", text] | [text] if logic::notation::looks_like_move(text) => {
                if !self.play(text) {
                    self.pass_to_named_side();
                    self.play(text);
                }
                self.named_side = None;
            }
            _ => {}
        }
    }

    fn sent_edit(&mut self, word: &str) {
        let Some((board, color)) = &mut self.edit else { return };
        let square = word.get(1..).and_then(Square::parse);
        match (word, word.chars().next().and_then(Kind::from_letter), square) {
            ("#", ..) => *board = Board::EMPTY,
            ("c", ..) => *color = !*color,
            (".", ..) => {
                let board = self.edit.take().map_or(Board::EMPTY, |(board, _)| board);
                if let Some(side) = self.position().map(AnyPosition::side_to_move) {
                    let position = with_board(self.variant, &board, side, self.variant.all_castling_rights());
                    self.game = position.map(Game::from_position).map_err(invalid);
                }
            }
            (_, kind, Some(square)) => board.set(square, kind.map(|kind| Piece::new(*color, kind))),
            (_, Some(_), None) => {
                self.game = Err(format!("the edit command {} is not followed", excerpt(word)))
            }
            _ => {}
        }
    }

    fn sent_uci(&mut self, words: &[&str]) {
        match *words {
            ["setoption", "name", name, "value", value] if name.eq_ignore_ascii_case("UCI_Variant") => {
                self.set_variant(value);
            }
            ["setoption", "name", name, "value", value] if name.eq_ignore_ascii_case("UCI_Chess960") => {
                self.is_chess960 = value.eq_ignore_ascii_case("true");
            }
            ["position", ref rest @ ..] => {
                let mut parts = rest.splitn(2, |&word| word == "moves");
                let is_chess960 = self.is_chess960 && self.variant == Variant::Chess;
                let variant = if is_chess960 { Variant::Chess960 } else { self.variant };
                self.game = match parts.next().unwrap_or_default() {
                    ["startpos"] => Ok(Game::new(variant)),
                    ["fen", fen @ ..] => Game::from_fen(variant, &fen.join(" ")).map_err(invalid),
                    _ => Err("`position` has neither `startpos` nor `fen`".to_string()),
                };
                let refused = parts.flatten().find(|text| self.game.is_ok() && !self.play(text));
                if let Some(text) = refused {
                    self.game = Err(format!("{} in `position` is illegal", excerpt(text)));
                }
            }
            _ => {}
        }
    }

    fn set_variant(&mut self, name: &str) {
        self.variant = name.parse().unwrap_or(self.variant);
        self.game = name.parse().map(Game::new).map_err(|_| format!("Dyad does not play {}", excerpt(name)));
    }

    fn set_board(&mut self, fen: &str) {
        let fen = if self.variant == Variant::Octad {
            controller::octad_fen_from_xboard(fen)
        } else {
            Some(fen.into())
        };
        if let Some(fen) = fen {
            (self.game, self.named_side) = (Game::from_fen(self.variant, &fen).map_err(invalid), None);
        }
    }

    fn take_back(&mut self, plies: usize) {
        if let Some(game) = self.game.as_mut().ok().filter(|game| game.moves().len() >= plies) {
            (0..plies).for_each(|_| _ = game.undo());
        }
    }

    fn pass_to_named_side(&mut self) {
        if let (Some(side), Ok(game)) = (self.named_side.take(), &mut self.game)
            && side != game.position().side_to_move()
        {
            let _ = game.play_on(Move::PASS);
        }
    }

    /// Plays a move if it is legal. An engine refuses any other, and its game stays as it was.
    fn play(&mut self, text: &str) -> bool {
        self.game
            .as_mut()
            .is_ok_and(|game| read_move(game.position(), text).is_ok_and(|mv| game.play_on(mv).is_ok()))
    }
}

fn invalid(error: impl std::fmt::Display) -> String {
    format!("the position is invalid: {error}")
}
