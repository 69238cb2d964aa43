//! Stage 1: the logic thread. It has the board, and never prints.

pub mod evaluator;
pub mod generators;
pub mod search;
pub mod stages;
pub mod update;

use crate::link::{Answer, Command, Flags, LogicEnd, SharedFlags};
use crate::models::{Color, Move, Position};
use crossbeam_channel::select;

struct Logic {
    stage: u8,
    flags: SharedFlags,
    /// Every position so far. The last is the present one.
    game: Vec<Position>,
}

/// Serves each request, brings `BLACK_TO_MOVE` up to date, and then answers, until the controller has gone.
pub fn run(link: LogicEnd, stage: u8) {
    let mut logic = Logic { stage, flags: link.flags, game: vec![Position::start()] };
    while let Ok(answer) = select! {
        recv(link.moves_in) -> mv => mv.map(|mv| logic.play(mv)),
        recv(link.commands) -> command => command.map(|command| logic.obey(command)),
    } {
        let side_to_move = logic.position().side_to_move;
        logic.flags.set(Flags::BLACK_TO_MOVE, side_to_move == Color::Black);
        link.out.send(answer).expect("the controller should wait for its answer");
    }
}

impl Logic {
    /// The present position. If `NEW` is raised, that is the first one again, and the flag is lowered.
    fn position(&mut self) -> Position {
        if self.flags.has(Flags::NEW) {
            self.game.truncate(1);
            self.flags.set(Flags::NEW, false);
        }
        self.game[self.game.len() - 1]
    }

    /// Plays the move, if `stages::allows` it.
    fn play(&mut self, mv: Move) -> Answer {
        let position = self.position();
        if !stages::allows(self.stage, &position, mv) {
            return Answer::Refused;
        }
        log::debug!("logic: plays {mv}");
        self.game.push(update::after(&position, mv));
        Answer::Done
    }

    /// Takes a move back, or proposes what `stages::choose` says and sets `RESIGN` to match.
    fn obey(&mut self, command: Command) -> Answer {
        let position = self.position();
        match command {
            Command::Think(limits) => {
                let proposal = stages::choose(self.stage, &self.game, limits, &self.flags);
                self.flags.set(Flags::RESIGN, proposal.is_none() && stages::resigns(self.stage, &position));
                Answer::Proposal(proposal)
            }
            Command::Undo if self.game.len() == 1 => Answer::Refused,
            Command::Undo => {
                self.game.pop();
                Answer::Done
            }
        }
    }
}
