//! The runner in xboard mode, where one session fits every CECP engine, whatever features it declares.

use super::runner::{Problem, Runner};
use super::tracker::Tracker;
use crate::pgn::GameResult;
use crate::remote::cecp::{self, Output, read_as_xboard};
use crate::remote::{excerpt, legal_move};
use logic::game::Game;
use logic::models::{Kind, Move};
use logic::notation::{MoveFormat, looks_like_move, write_move};
use logic::variants::{AnyPosition, Position};
use std::time::Duration;

/// These commands outlast `new`, and xboard sends them before it.
pub const ENGINE_SETTINGS: [&str; 4] = ["memory", "cores", "egtpath", "option"];
const GAME_SETTINGS: [&str; 9] = ["random", "level", "st", "sd", "nps", "post", "nopost", "hard", "easy"];

/// What xboard remembers of the conversation.
#[derive(Default)]
pub struct Gui {
    /// `time` and `otim` are held back, because their place among the next commands depends on the features.
    clocks: [Option<Duration>; 2],
    /// The session has sent `white` or `black` itself.
    has_named_side: bool,
    /// The commands that set up the engine and this game.
    settings: Vec<String>,
    /// `! assume` has left the engine in force mode.
    owes_go: bool,
    /// The engine's last answer was a move.
    has_moved: bool,
    /// A game has ended since the engine's last move, so a late result line from it is no false claim.
    has_ended: bool,
}

impl Gui {
    pub fn received(&mut self, line: &str, tracker: &Tracker) {
        match Output::parse(line) {
            Output::Move(_) => (self.has_moved, self.has_ended) = (true, false),
            Output::Resign | Output::Claim(_) => self.has_moved &= tracker.is_over(),
            _ => {}
        }
    }
}

impl Runner {
    pub(super) fn send_as_xboard(&mut self, command: &str) {
        let words: Vec<&str> = command.split_whitespace().collect();
        let (gui, connection) = (&mut self.gui, &mut self.connection);
        if let [name @ ("time" | "otim"), centiseconds] = words[..]
            && let Ok(centiseconds) = centiseconds.parse::<u32>()
        {
            gui.clocks[usize::from(name == "otim")] = Some(Duration::from_millis(10) * centiseconds);
            return;
        }
        let [own, opponent] = std::mem::take(&mut gui.clocks);
        let clocks = own.or(opponent).map(|any| [own.unwrap_or(any), opponent.unwrap_or(any)]);
        let side = self.tracker.position().map(AnyPosition::side_to_move);
        if let (["go"], Some(side), false) = (&words[..], side, gui.has_named_side) {
            gui.owes_go = false;
            return connection.send_go(side, clocks);
        }
        clocks.into_iter().for_each(|[own, opponent]| connection.send_clocks(own, opponent));
        gui.has_ended |= words.first() == Some(&"result") || words == ["new"] && self.tracker.is_over();
        gui.has_named_side = matches!(words[..], ["white" | "black"]);
        let mut is_move = false;
        match words[..] {
            _ if self.tracker.is_editing() => connection.send(command),
            ["white" | "black"] if !connection.features.has("colors") => {}
            ["new"] => {
                gui.settings.retain(|setting| ENGINE_SETTINGS.iter().any(|name| setting.starts_with(name)));
                connection.send_new();
            }
            ["usermove", text] | [text] if looks_like_move(text) => {
                is_move = true;
                match self.tracker.position().and_then(|at| Some((at, legal_move(at, text).ok()?))) {
                    Some((position, mv)) => connection.send_move(position, mv),
                    None => connection.send_move_text(text),
                }
            }
            [first, ..] if ENGINE_SETTINGS.contains(&first) || GAME_SETTINGS.contains(&first) => {
                gui.settings.push(command.to_string());
                connection.send(command);
            }
            _ => connection.send(command),
        }
        gui.owes_go &= !matches!(words[..], ["new" | "force" | "go" | "playother"]);
        self.tracker.sent(command);
        if is_move && gui.owes_go {
            gui.clocks = [own, opponent];
            self.send_as_xboard("go");
        }
    }

    /// Fails if the engine refuses a legal move.
    pub(super) fn is_ignored_by_xboard(&self, line: &str) -> Result<bool, Problem> {
        let outcome = self.tracker.position().and_then(AnyPosition::outcome);
        Ok(match Output::parse(line) {
            Output::Move(_) | Output::Pong(_) => false,
            Output::Resign | Output::ClaimWin => self.gui.has_ended || outcome.is_some(),
            Output::Claim(result) => {
                self.gui.has_ended || outcome.is_some() && result == GameResult::from(outcome)
            }
            output => self.connection.check_for_rejection(output, line).map(|()| true)?,
        })
    }

    /// Goes on as if the engine had played `text`. If it has not, the game is set up again in force mode,
    /// which needs neither `undo` nor `setboard`.
    pub(super) fn assume(&mut self, text: Option<&str>) -> Result<(), Problem> {
        let mut game = self.known_game()?.clone();
        let played = std::mem::take(&mut self.gui.has_moved).then(|| game.undo()).flatten();
        let read = |text| {
            let illegal = |_| Problem::Script(format!("the assumed move {} is illegal", excerpt(text)));
            legal_move(game.position(), text).map_err(illegal)
        };
        let assumed = text.map(read).transpose()?;
        if played.is_some() && assumed == played {
            return Ok(());
        }
        if let Some(mv) = assumed {
            game.play_on(mv).map_err(|error| Problem::Script(error.to_string()))?;
        }
        self.set_up(game, played.is_none())
    }

    fn set_up(&mut self, game: Game, has_resigned: bool) -> Result<(), Problem> {
        let (of_engine, of_game): (Vec<String>, Vec<String>) = (self.gui.settings.iter().cloned())
            .partition(|setting| ENGINE_SETTINGS.iter().any(|name| setting.starts_with(name)));
        // After the end of a game, an engine may have a result still to print, or may exit.
        if self.connection.features.has("reuse") && !has_resigned && !self.tracker.is_over() {
            self.connection.send("force");
        } else {
            let features = self.connection.features.clone();
            self.process().kill();
            (self.connection, self.checked) = (cecp::Connection::new(self.launch.start()?), 0);
            self.handshake(Some(&features))?;
            of_engine.iter().for_each(|setting| self.connection.send(setting));
        }
        self.connection.send_new();
        self.connection.send_variant(game.start().variant());
        of_game.iter().for_each(|setting| self.connection.send(setting));
        self.connection.send_game(&game);
        (self.tracker.game, self.gui.owes_go) = (Ok(game), true);
        Ok(())
    }
}

/// The usual spelling of a move or a resignation. Any other line stays as it is.
pub fn meaning(line: &str, position: Option<&AnyPosition>) -> String {
    let defeat = position.filter(|position| position.outcome().is_none());
    let defeat =
        defeat.map(|position| position.side_to_move().pick(GameResult::BlackWins, GameResult::WhiteWins));
    match Output::parse(line) {
        Output::Move(text) => {
            let legal = position.and_then(|at| Some(coordinates(at, read_as_xboard(at, text).ok()?)));
            format!("move {}", legal.as_deref().unwrap_or(text))
        }
        Output::Resign => "resign".to_string(),
        Output::Claim(result) if Some(result) == defeat => "resign".to_string(),
        _ => line.trim().to_string(),
    }
}

/// A move as xboard writes it.
pub fn coordinates(position: &AnyPosition, mv: Move) -> String {
    write_move(&mut position.clone(), mv, MoveFormat::Legs)
}

/// The move that `> <legal>` sends. It disturbs as little as it can: at best it takes a knight to the edge.
pub fn quiet_move(position: &AnyPosition) -> Result<String, Problem> {
    let priority = |&mv: &Move| {
        let is_safe = position.after(mv).is_some_and(|after| !after.in_check() && after.outcome().is_none());
        let is_knight = !mv.is_drop() && position.moving_piece(mv).kind() == Kind::Knight;
        (is_safe, !mv.is_noisy() && !mv.is_castle(), is_knight, mv.to().file())
    };
    let best = position.legal_moves().into_iter().max_by_key(priority);
    best.map(|mv| coordinates(position, mv))
        .ok_or(Problem::Script("there is no legal move to send".to_string()))
}
