//! `bitboard`: one of the sets of squares that the generators work with, as a grid.

use crate::cli::position::PositionArgs;
use anyhow::Context;
use logic::generators::attacks;
use logic::models::{Bitboard, Color, Square};
use logic::variants::{AnyPosition, Position};
use std::io::Write;

/// Print an attack, pin or other bitboard as a grid
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  dyad bitboard attacks g1\n  dyad bitboard pinned --fen \"4k3/4r3/8/8/8/8/4N3/4K3 w\""
)]
pub struct Args {
    set: Set,
    /// The square that the set is about
    #[arg(value_parser = |name: &str| Square::parse(name).ok_or("it is no square"))]
    #[arg(required_if_eq_any = [("set", "attackers"), ("set", "moves")])]
    square: Option<Square>,
    #[command(flatten)]
    position: PositionArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Set {
    /// What the piece on SQUARE attacks, or else all the pieces of the side to move
    Attacks,
    /// What the other side attacks
    Threats,
    /// The pieces of both sides that attack SQUARE
    Attackers,
    /// Where the piece on SQUARE may legally go
    Moves,
    /// The pieces that give check
    Checkers,
    /// The pieces of the side to move that shield their king
    Pinned,
    /// All pieces
    Occupied,
}

impl Args {
    pub fn run(&self) -> anyhow::Result<()> {
        let position = self.position.position()?;
        let set = self.squares(&position)? & position.variant().area();
        Ok(writeln!(std::io::stdout(), "{set}\n\n{:#018x}", set.0)?)
    }

    fn squares(&self, position: &AnyPosition) -> anyhow::Result<Bitboard> {
        let (board, us, occupied) = (position.board(), position.side_to_move(), position.board().occupied());
        let piece_on =
            |square| board.piece_on(square).with_context(|| format!("there is no piece on {square}"));
        Ok(match (self.set, self.square) {
            (Set::Attacks, Some(square)) => attacks::of(piece_on(square)?, square, occupied),
            (Set::Attacks, None) => attacks::attacked_by(board, us, occupied),
            (Set::Threats, _) => attacks::attacked_by(board, !us, occupied),
            (Set::Attackers, square) => {
                let of = |side| {
                    square
                        .into_iter()
                        .flat_map(move |square| attacks::attackers(board, square, side, occupied))
                };
                Color::ALL.into_iter().flat_map(of).collect()
            }
            (Set::Moves, square) => {
                position.legal_moves().iter().filter(|mv| mv.origin() == square).map(|mv| mv.to()).collect()
            }
            (Set::Checkers, _) => position.king_safety().checkers,
            (Set::Pinned, _) => position.king_safety().pinned,
            (Set::Occupied, _) => occupied,
        })
    }
}
