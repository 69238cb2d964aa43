//! Plays one game: keeps the clocks, checks every move and decides the result.

use super::played::{Ending, Played, Search, engine_of};
use super::{Adjudication, Entrant, ScoreHistory};
use crate::remote::{Clock, Driver, EngineError, Pace};
use logic::game::Game;
use logic::models::{Cause, Color, Outcome};
use logic::variants::Position;
use std::time::Duration;

/// The two engines' processes. They are reused from game to game, and restarted after a forfeit.
pub type Engines = [Option<Box<dyn Driver>>; 2];

pub struct Referee {
    pub entrants: [Entrant; 2],
    pub adjudication: Adjudication,
    /// How far a clock may run over before the engine loses on time.
    pub margin: Duration,
}

/// A game in progress.
struct LiveGame<'a> {
    referee: &'a Referee,
    index: usize,
    engines: &'a mut Engines,
    game: Game,
    /// By colour.
    clocks: [Clock; 2],
    searches: Vec<Search>,
    scores: ScoreHistory,
}

impl Referee {
    /// Plays the game with this index, unless the match is halted first.
    pub fn play(&self, index: usize, opening: &Game, engines: &mut Engines) -> Option<Played> {
        let clocks = Color::ALL.map(|side| {
            let book_moves =
                (opening.moves().len() + usize::from(side == opening.start().side_to_move())) / 2;
            Clock::new(&self.entrants[engine_of(index, side)].limits, book_moves as u32)
        });
        let (game, searches, scores) = (opening.clone(), Vec::new(), ScoreHistory::default());
        let mut live = LiveGame { referee: self, index, engines, game, clocks, searches, scores };
        match live.play() {
            Ending::Forfeit { error: EngineError::Halted, .. } => None,
            ending => Some(live.finish(ending)),
        }
    }
}

impl LiveGame<'_> {
    fn play(&mut self) -> Ending {
        for side in Color::ALL {
            if let Err(error) = self.prepare_engine(side) {
                return Ending::Forfeit { side, error, is_drawn: false };
            }
        }
        if let Some(ending) = self.ending() {
            return ending;
        }
        loop {
            let side = self.game.position().side_to_move();
            match self.take_turn(side) {
                Ok(Some(ending)) => return ending,
                Ok(None) => {}
                Err(error) => {
                    // FIDE article 6.9.
                    let is_drawn = error == EngineError::OutOfTime && !self.game.position().could_win(!side);
                    return Ending::Forfeit { side, error, is_drawn };
                }
            }
        }
    }

    fn prepare_engine(&mut self, side: Color) -> Result<(), EngineError> {
        let engine = engine_of(self.index, side);
        let opponent = &self.referee.entrants[1 - engine].name;
        // An engine that has died since its last game has not lost this one.
        if let Some(driver) = &mut self.engines[engine]
            && driver.new_game(&self.game, opponent).is_ok()
        {
            return Ok(());
        }
        self.engines[engine] = None;
        self.engines[engine].insert(self.referee.entrants[engine].start()?).new_game(&self.game, opponent)
    }

    fn driver(&mut self, side: Color) -> (&mut dyn Driver, &Game) {
        let driver = self.engines[engine_of(self.index, side)].as_mut().expect("both engines were prepared");
        (driver.as_mut(), &self.game)
    }

    fn take_turn(&mut self, side: Color) -> Result<Option<Ending>, EngineError> {
        let (clocks, Clock { pace, remaining, .. }) = (self.clocks, self.clocks[side.index()]);
        let time_limit = remaining + self.referee.margin;
        let (driver, game) = self.driver(side);
        let reply = match driver.think(game, &clocks, time_limit) {
            Err(EngineError::OutOfTime) if pace == Pace::Untimed => {
                Err(EngineError::NoReply("a move within --timeout"))
            }
            reply => reply,
        }?;
        let Some(mv) = reply.mv else {
            let resignation = Outcome::win(!side, Cause::Resignation);
            let outcome = if reply.offers_draw { Outcome::draw(Cause::Agreement) } else { resignation };
            return Ok(Some(Ending::Normal(outcome)));
        };
        // The move is legal, so only the limit on a game's length can refuse it.
        if self.game.play_on(mv).is_err() {
            return Ok(Some(Ending::Adjudicated(None)));
        }
        self.clocks[side.index()].press(reply.elapsed);
        let is_flipped = side == Color::Black && self.referee.entrants[engine_of(self.index, side)].white_pov;
        let info = reply.info.map(|info| if is_flipped { info.negated() } else { info });
        self.scores.push(side, info.map(|info| info.evaluation.centipawns()));
        self.searches.push(Search { info, elapsed: reply.elapsed });
        if let Some(ending) = self.ending() {
            return Ok(Some(ending));
        }
        if reply.offers_draw {
            self.driver(!side).0.relay_draw_offer();
        }
        let clocks = self.clocks;
        let (driver, game) = self.driver(side);
        driver.ponder(game, &clocks).map(|()| None)
    }

    fn ending(&self) -> Option<Ending> {
        let position = self.game.position();
        position
            .outcome()
            .map(Ending::Normal)
            .or_else(|| self.referee.adjudication.judge(position, &self.scores))
    }

    /// Tells the engines the result, and stops any that cannot be reused.
    fn finish(self, ending: Ending) -> Played {
        let (result, reason) = (ending.result().to_string(), ending.reason());
        let LiveGame { index, engines, game, searches, .. } = self;
        let mut played = Played { index, game, searches, ending, transcripts: Default::default() };
        for (engine, slot) in engines.iter_mut().enumerate() {
            let Some(driver) = slot else { continue };
            let has_forfeited = played.forfeit().is_some_and(|forfeit| forfeit.0 == engine);
            if has_forfeited {
                driver.process().kill();
            }
            let is_reusable = !has_forfeited && driver.end_game(&result, &reason);
            played.transcripts[engine] = driver.process().transcript.take();
            slot.take_if(|_| !is_reusable);
        }
        played
    }
}
