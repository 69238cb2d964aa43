//! A game in the terminal: its commands and their output.

use super::board;
use crate::files::GameLog;
use crate::human::{FULL_STRENGTH, typed, words};
use crate::pgn::Record;
use anyhow::{Context, ensure};
use logic::engine::Engine;
use logic::game::Game;
use logic::models::{Color, Move};
use logic::search::Limits;
use logic::settings::Setting;
use logic::variants::{AnyPosition, Position};
use std::path::Path;
use std::time::Duration;

const HELP: &str = "\
Type a move as you like: e4, Nf3, g1f3, O-O, e8Q.
  undo       take back your last move     fen        print the position
  hint       ask for a good move          pgn        print the game
  moves      list the legal moves         save FILE  add the game to a PGN file
  flip       flip the board               resign     give up
  level N    set the level, 0 to 10       quit       leave
";
const DROP_HELP: &str = "Drop a piece from your hand with N@f3, or a pawn with @e4.\n";

pub struct Opponent {
    /// `None` if people play both sides.
    pub engine_side: Option<Color>,
    pub level: u32,
    pub time: Duration,
}

pub struct Session {
    game: Game,
    opponent: Opponent,
    engine: Engine,
    /// The files that the game has been saved in. Each gets it once, after the games that it already has.
    logs: Vec<GameLog>,
    is_flipped: bool,
    has_color: bool,
    pub has_quit: bool,
}

impl Session {
    pub fn new(start: AnyPosition, opponent: Opponent, engine: Engine) -> Session {
        let mut game = Game::from_position(start);
        game.tags_mut().set("Event", "Casual game");
        game.tags_mut().set("Date", crate::calendar::today());
        let (is_flipped, has_color) = (opponent.engine_side == Some(Color::White), board::wants_color());
        let mut session =
            Session { game, opponent, engine, logs: Vec::new(), is_flipped, has_color, has_quit: false };
        session.claim_any_draw();
        session
    }

    pub fn is_over(&self) -> bool {
        self.game.outcome().is_some()
    }

    pub fn is_engines_turn(&self) -> bool {
        !self.is_over() && self.opponent.engine_side == Some(self.game.position().side_to_move())
    }

    pub fn record(&self) -> Record {
        let mut record = Record::from(&self.game);
        if let Some(engine) = self.opponent.engine_side {
            record.set_tag(&engine.to_string(), format!("Dyad level {}", self.opponent.level));
            record.set_tag(&(!engine).to_string(), "Player");
        }
        record
    }

    /// A game in which nothing has happened is not added to the file.
    pub fn save(&mut self, path: &Path) -> anyhow::Result<()> {
        let (record, is_empty) = (self.record(), self.game.moves().is_empty() && !self.is_over());
        let log = self.log(path)?;
        if is_empty && !log.has_written() { Ok(()) } else { log.amend(record) }
    }

    /// Saves the game so far, unless `path` is a pipe or a device, which would get it again with every move.
    /// Returns whether it did.
    pub fn save_progress(&mut self, path: &Path) -> anyhow::Result<bool> {
        if self.log(path)?.can_amend() { self.save(path).map(|()| true) } else { Ok(false) }
    }

    fn log(&mut self, path: &Path) -> anyhow::Result<&mut GameLog> {
        let index = self.logs.iter().position(|log| log.is_at(path)).unwrap_or(self.logs.len());
        if index == self.logs.len() {
            self.logs.push(GameLog::open(path, &[Path::new("-")])?);
        }
        Ok(&mut self.logs[index])
    }

    pub fn greeting(&self) -> String {
        let sides = match self.opponent.engine_side {
            Some(engine) => format!("You play {} against Dyad at level {}.", !engine, self.opponent.level),
            None => "You play both sides.".to_string(),
        };
        format!("{sides} Type a move, or help.\n{}{}", self.variant_help(), self.display())
    }

    pub fn prompt(&self) -> String {
        let position = self.game.position();
        match self.is_over() {
            true => "undo, save FILE or quit > ".to_string(),
            false => format!(
                "{}{} > ",
                position.move_number(),
                position.side_to_move().pick(". White", "... Black")
            ),
        }
    }

    pub fn let_engine_move(&mut self) -> anyhow::Result<String> {
        let mv = self.think(self.opponent.level)?;
        let text = words::line(self.game.position(), &[mv]);
        self.play(mv)?;
        Ok(format!("Dyad plays {text}\n{}", self.display()))
    }

    fn think(&mut self, level: u32) -> anyhow::Result<Move> {
        self.engine.set(Setting::Level(level))?;
        let report = self.engine.search(&self.game, &Limits::move_time(self.opponent.time), &mut ());
        report.best_move().context("the engine found no move")
    }

    /// Runs a command or move, and returns its output or error message.
    pub fn command(&mut self, line: &str) -> String {
        self.try_command(line.trim()).unwrap_or_else(|error| {
            let mut reason = format!("{error:#}.\n");
            reason.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
            reason
        })
    }

    fn try_command(&mut self, line: &str) -> anyhow::Result<String> {
        let (command, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match (&command.to_lowercase()[..], argument.trim()) {
            ("", _) => return Ok(String::new()),
            ("help" | "?", _) => return Ok(format!("{HELP}{}", self.variant_help())),
            ("hint", _) => return self.hint(),
            ("moves", _) => return Ok(self.legal_moves()),
            ("fen", _) => return Ok(self.game.position().fen() + "\n"),
            ("pgn", _) => return Ok(self.record().to_string()),
            ("save", file) => return self.save_as(file),
            ("level", level) => return self.set_level(level),
            ("quit" | "exit" | "q", _) => self.has_quit = true,
            ("undo" | "back" | "takeback", _) => self.undo()?,
            ("flip", _) => self.is_flipped ^= true,
            ("board", _) => {}
            ("resign", _) => self.game.resign(self.game.position().side_to_move())?,
            _ => self.play(typed::read(self.game.position(), line)?)?,
        }
        Ok(if self.has_quit || self.is_engines_turn() { String::new() } else { self.display() })
    }

    fn play(&mut self, mv: Move) -> anyhow::Result<()> {
        self.game.play(mv)?;
        self.claim_any_draw();
        Ok(())
    }

    /// A casual game needs no claim.
    fn claim_any_draw(&mut self) {
        if let Some(draw) = self.game.position().outcome().filter(|_| !self.is_over()) {
            self.game.claim_draw(draw.cause).expect("a draw that has not ended the game is on offer");
        }
    }

    fn undo(&mut self) -> anyhow::Result<()> {
        let mut earlier = self.game.clone();
        loop {
            earlier.undo().context("you have no move to take back")?;
            if self.opponent.engine_side != Some(earlier.position().side_to_move()) {
                self.game = earlier;
                return Ok(());
            }
        }
    }

    fn hint(&mut self) -> anyhow::Result<String> {
        ensure!(!self.is_over(), "the game is over");
        let mv = self.think(FULL_STRENGTH)?;
        Ok(format!("Hint: {}\n", words::san(self.game.position(), mv)))
    }

    fn legal_moves(&self) -> String {
        let position = self.game.position();
        let mut texts: Vec<_> = position.legal_moves().iter().map(|&mv| words::san(position, mv)).collect();
        texts.sort();
        texts.chunks(12).map(|row| row.join(" ") + "\n").collect()
    }

    fn save_as(&mut self, file: &str) -> anyhow::Result<String> {
        ensure!(!file.is_empty(), "name a file: save game.pgn");
        let record = self.record();
        self.log(Path::new(file.trim_matches('"')))?.amend(record)?;
        Ok(format!("Saved in {file}.\n"))
    }

    fn set_level(&mut self, text: &str) -> anyhow::Result<String> {
        let level = text.parse().ok().filter(|&level| level <= FULL_STRENGTH);
        self.opponent.level = level.context("the levels are 0 to 10")?;
        Ok(format!("Level {}.\n", self.opponent.level))
    }

    /// How to type the moves that chess does not have.
    fn variant_help(&self) -> String {
        let variant = self.game.position().variant();
        format!("{}{}", variant.castling_help(), if variant.has_drops() { DROP_HELP } else { "" })
    }

    /// The board, the pockets and the state of the game.
    fn display(&self) -> String {
        let mut text = board::draw(&self.game, self.is_flipped, self.has_color) + "\n";
        text += &board::pockets(&self.game);
        if let Some([white, black]) = self.game.position().checks_to_win() {
            text += &format!("Checks to go: White {white}, Black {black}.\n");
        }
        match self.game.outcome() {
            Some(outcome) => text + &format!("{outcome}, {}.\n", outcome.result()),
            None if self.game.position().in_check() => text + "Check!\n",
            None => text,
        }
    }
}
