//! The GUI's side of UCI.

use super::{
    Clock, Driver, EngineError, Evaluation, Limits, Pace, Process, Reply, SearchInfo, TranscriptLine,
};
use super::{excerpt, legal_move, parse_switch};
use logic::game::Game;
use logic::models::{Color, Move};
use logic::notation::{MoveFormat, write_move};
use logic::variants::{AnyPosition, Position, Variant};
use std::time::{Duration, Instant};

pub struct Uci {
    process: Process,
    limits: Limits,
    name: Option<String>,
    /// Each option's name, and the rest of its declaration.
    options: Vec<(String, String)>,
    has_deferred_registration: bool,
    /// The ponder move of the last `bestmove`, and the move that the engine is now pondering on.
    ponder_move: Option<String>,
    pondered: Option<Move>,
}

impl Uci {
    /// Does the handshake and selects the variant.
    pub fn connect(process: Process, limits: Limits) -> Result<Uci, EngineError> {
        let mut uci = Uci {
            process,
            limits,
            name: None,
            options: Vec::new(),
            has_deferred_registration: false,
            ponder_move: None,
            pondered: None,
        };
        uci.handshake()?;
        if variant_option(limits.variant).is_some_and(|(name, value)| uci.set_option(name, value).is_err()) {
            return Err(EngineError::Unsupported(format!("does not play {}", limits.variant)));
        }
        if uci.set_option("Ponder", &limits.ponder.to_string()).is_err() && limits.ponder {
            return Err(EngineError::Unsupported("cannot ponder".to_string()));
        }
        Ok(uci)
    }

    fn handshake(&mut self) -> Result<(), EngineError> {
        self.process.send("uci");
        let deadline = Instant::now() + self.limits.timeout;
        loop {
            let line = self.read(deadline)?.ok_or(EngineError::NoReply("uciok"))?.text;
            if let Some(name) = line.strip_prefix("id name ") {
                self.name = Some(excerpt(name));
            } else if let Some((name, rest)) =
                line.strip_prefix("option name ").and_then(|option| option.split_once(" type "))
                && self.options.len() < MAX_OPTIONS
            {
                self.options.push((name.to_string(), rest.to_string()));
            } else if line == "uciok" {
                return Ok(());
            }
        }
    }

    /// The engine's next line. UCI allows any white space between tokens, so it is reduced to single spaces.
    fn read(&mut self, deadline: Instant) -> Result<Option<TranscriptLine>, EngineError> {
        let Some(mut line) = self.process.read(deadline)? else { return Ok(None) };
        line.text = single_spaced(&line.text);
        match &line.text[..] {
            // Any later `registration error` only answers ours.
            "registration error" if !std::mem::replace(&mut self.has_deferred_registration, true) => {
                self.process.send("register later");
            }
            "copyprotection error" => {
                return Err(EngineError::Unsupported("fails its copy protection check".to_string()));
            }
            _ => {}
        }
        Ok(Some(line))
    }

    fn skip_until(&mut self, keyword: &'static str) -> Result<(), EngineError> {
        let deadline = Instant::now() + self.limits.timeout;
        while self.read(deadline)?.ok_or(EngineError::NoReply(keyword))?.text.split(' ').next()
            != Some(keyword)
        {}
        Ok(())
    }

    fn stop_pondering(&mut self) -> Result<(), EngineError> {
        if self.pondered.take().is_none() {
            return Ok(());
        }
        self.process.send("stop");
        self.skip_until("bestmove")
    }

    fn go_command(&self, start: &str, side: Color, clocks: &[Clock; 2]) -> String {
        let mut command = start.to_string();
        let mut add = |name: &str, value: u128| command += &format!(" {name} {value}");
        match self.limits.pace {
            Pace::Clock(_) => {
                let [white, black] = clocks;
                // Some engines take a clock of zero for no clock at all.
                add("wtime", white.remaining.as_millis().max(1));
                add("btime", black.remaining.as_millis().max(1));
                add("winc", white.pace.increment().as_millis());
                add("binc", black.pace.increment().as_millis());
                clocks[side.index()]
                    .moves_to_go()
                    .into_iter()
                    .for_each(|moves| add("movestogo", moves.into()));
            }
            Pace::PerMove(time) => add("movetime", time.as_millis()),
            Pace::Untimed => {}
        }
        self.limits.depth.into_iter().for_each(|depth| add("depth", depth.into()));
        self.limits.nodes.into_iter().for_each(|nodes| add("nodes", nodes.into()));
        command
    }
}

fn position_command(game: &Game) -> String {
    let (start, moves) = (game.start(), game.move_texts(MoveFormat::Coordinates));
    let is_usual = start.variant() != Variant::Chess960 && start.fen() == start.variant().start_fen();
    let start = if is_usual { "startpos".to_string() } else { format!("fen {}", start.fen_for_engines()) };
    format!("position {start}{}", moves_argument(&moves))
}

fn moves_argument(moves: &[String]) -> String {
    if moves.is_empty() { String::new() } else { format!(" moves {}", moves.join(" ")) }
}

fn single_spaced(text: &str) -> String {
    text.split_ascii_whitespace().collect::<Vec<_>>().join(" ")
}

fn variant_option(variant: Variant) -> Option<(&'static str, &'static str)> {
    match variant {
        Variant::Chess => None,
        Variant::Chess960 => Some(("UCI_Chess960", "true")),
        other => Some(("UCI_Variant", other.name())),
    }
}

/// Asks a new process for `go perft`. It does not wait for the handshake, which a bare move generator may lack.
pub fn request_perft(process: &mut Process, start: &AnyPosition, moves: &[String], depth: u32) {
    process.send("uci");
    let castling = start.needs_chess960().then_some(("UCI_Chess960", "true"));
    let rules = variant_option(start.variant()).filter(|&option| Some(option) != castling);
    for (name, value) in rules.into_iter().chain(castling) {
        process.send(&format!("setoption name {name} value {value}"));
    }
    process.send("isready");
    process.send(&format!("position fen {}{}", start.fen(), moves_argument(moves)));
    process.send(&format!("go perft {depth}"));
}

/// Bounds the memory that a runaway engine can cost.
const MAX_OPTIONS: usize = 2000;

impl Driver for Uci {
    fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), EngineError> {
        let Some((name, declaration)) =
            self.options.iter().find(|option| option.0.eq_ignore_ascii_case(&single_spaced(name)))
        else {
            return Err(EngineError::Unsupported(format!("has no option {name}")));
        };
        if declaration.split(' ').next() == Some("button") {
            if parse_switch(value) != Some(false) {
                self.process.send(&format!("setoption name {name}"));
            }
            return Ok(());
        }
        let value = checked_value(declaration, value).ok_or_else(|| {
            EngineError::Unsupported(format!("cannot set {name} to {value}: {}", excerpt(declaration)))
        })?;
        self.process.send(&format!("setoption name {name} value {value}"));
        Ok(())
    }

    fn new_game(&mut self, _opening: &Game, _opponent: &str) -> Result<(), EngineError> {
        self.process.send("ucinewgame");
        self.process.send("isready");
        self.skip_until("readyok")
    }

    fn think(
        &mut self,
        game: &Game,
        clocks: &[Clock; 2],
        time_limit: Duration,
    ) -> Result<Reply, EngineError> {
        if self.pondered.take_if(|ponder_move| game.moves().last() == Some(ponder_move)).is_some() {
            self.process.send("ponderhit");
        } else {
            self.stop_pondering()?;
            self.process.send(&position_command(game));
            self.process.send(&self.go_command("go", game.position().side_to_move(), clocks));
        }
        let (started, mut info) = (Instant::now(), None);
        loop {
            let line = self.read(started + time_limit)?.ok_or(EngineError::OutOfTime)?;
            let mut words = line.text.split_ascii_whitespace();
            match words.next() {
                Some("info") => info = read_info(words).or(info),
                Some("bestmove") => {
                    let mv = legal_move(game.position(), words.next().unwrap_or_default())?;
                    self.ponder_move = words.nth(1).map(str::to_string);
                    return Ok(Reply {
                        mv: Some(mv),
                        offers_draw: false,
                        info,
                        elapsed: line.at.duration_since(started),
                    });
                }
                _ => {}
            }
        }
    }

    fn ponder(&mut self, game: &Game, clocks: &[Clock; 2]) -> Result<(), EngineError> {
        let Some(ponder_move) = self.ponder_move.take().filter(|_| self.limits.ponder) else { return Ok(()) };
        let Ok(mv) = legal_move(game.position(), &ponder_move) else { return Ok(()) };
        let mut position = game.position().clone();
        let ponder_move = write_move(&mut position, mv, MoveFormat::Coordinates);
        position.make(mv);
        if position.outcome().is_none() {
            self.process.send(&format!("{} {ponder_move}", position_command(game)));
            self.process.send(&self.go_command("go ponder", position.side_to_move(), clocks));
            self.pondered = Some(mv);
        }
        self.process.flush()
    }

    fn end_game(&mut self, _result: &str, _reason: &str) -> bool {
        self.stop_pondering().is_ok()
    }

    fn process(&mut self) -> &mut Process {
        &mut self.process
    }
}

/// The value as the engine spells it, unless its declaration rules it out. Engines silently ignore
/// such values, which would spoil a match unnoticed.
fn checked_value<'a>(declaration: &'a str, value: &'a str) -> Option<&'a str> {
    let words: Vec<&str> = declaration.split_whitespace().collect();
    let bound = |name| words.windows(2).find(|pair| pair[0] == name)?[1].parse::<f64>().ok();
    match *words.first()? {
        "check" => parse_switch(value).map(|is_on| if is_on { "true" } else { "false" }),
        "spin" => {
            let range = bound("min").unwrap_or(f64::MIN)..=bound("max").unwrap_or(f64::MAX);
            range.contains(&value.parse().ok()?).then_some(value)
        }
        "combo" => declaration
            .split(" var ")
            .skip(1)
            .map(str::trim)
            .find(|choice| choice.eq_ignore_ascii_case(value)),
        _ => Some(value),
    }
}

/// The exact score in an `info` line about the best move. A bound is none, and neither is a score at depth 0,
/// which is how engines report a move from their own book.
fn read_info<'a>(mut words: impl Iterator<Item = &'a str>) -> Option<SearchInfo> {
    let (mut depth, mut evaluation) = (0, None);
    while let Some(word) = words.next() {
        match word {
            "depth" => depth = words.next()?.parse().ok().filter(|&depth| depth > 0)?,
            "cp" => evaluation = Some(Evaluation::Centipawns(words.next()?.parse().ok()?)),
            "mate" => evaluation = Some(Evaluation::Mate(words.next()?.parse().ok()?)),
            "lowerbound" | "upperbound" => return None,
            "multipv" if words.next()? != "1" => return None,
            "string" => break,
            _ => {}
        }
    }
    Some(SearchInfo { evaluation: evaluation?, depth })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn info_lines_give_the_best_moves_score() {
        let read = |line: &str| read_info(line.split(' ')).map(|info| info.to_string());
        assert_eq!(read("depth 12 seldepth 20 multipv 1 score cp 31 pv e2e4").unwrap(), "+0.31/12");
        assert_eq!(read("score mate 3 depth 7").unwrap(), "+M5/7");
        assert_eq!(read("depth 7 score mate -2").unwrap(), "-M4/7");
        assert_eq!(read("depth 12 multipv 2 score cp 5"), None);
        assert_eq!(read("string score cp 5"), None);
        assert_eq!(read("pv e2e4 e7e5 depth 3 score cp 5").unwrap(), "+0.05/3");
        for line in ["depth 9 score mate 9 lowerbound", "score upperbound cp 5 depth 9", "depth 0 score cp 0"]
        {
            assert_eq!(read(line), None, "{line}");
        }
    }

    #[test]
    fn values_are_checked_against_their_declarations() {
        assert_eq!(checked_value("spin default 16 min 1 max 64", "64"), Some("64"));
        assert_eq!(checked_value("spin default 16 min 1 max 64", "65"), None);
        assert_eq!(checked_value("check default false", "1"), Some("true"));
        assert_eq!(checked_value("combo default A var A var Two Words", "two words"), Some("Two Words"));
        assert_eq!(checked_value("combo default A var A", "B"), None);
    }
}
