//! `bitboard`: one of the sets of squares that the generators work with, as a grid.

use crate::cli::position::PositionArgs;
use anyhow::Context;
use logic::generators::attacks;
use logic::models::{Bitboard, Square};
use logic::variants::{AnyPosition, Position};
use std::io::Write;

/// Print an attack, pin or other bitboard as a grid
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  dyad bitboard attacks g1\n  dyad bitboard pinned --fen \"4k3/4r3/8/8/8/8/4N3/4K3 w\""
)]
pub struct Args {
    set: BitboardKind,
    /// The square that the bitboard is for
    #[arg(value_parser = |name: &str| Square::parse(name).ok_or("not a square"))]
    #[arg(required_if_eq_any = [("set", "attackers"), ("set", "moves")])]
    square: Option<Square>,
    #[command(flatten)]
    position: PositionArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum BitboardKind {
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
    /// The pieces of the side to move that are pinned to their king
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
            (BitboardKind::Attacks, Some(square)) => attacks::of(piece_on(square)?, square, occupied),
            (BitboardKind::Attacks, None) => attacks::attacked_by(board, us, occupied),
            (BitboardKind::Threats, _) => attacks::attacked_by(board, !us, occupied),
            (BitboardKind::Attackers, square) => {
                let square = square.context("attackers needs a square")?;
                attacks::attackers(board, square, us, occupied)
                    | attacks::attackers(board, square, !us, occupied)
            }
            (BitboardKind::Moves, square) => {
                position.legal_moves().iter().filter(|mv| mv.origin() == square).map(|mv| mv.to()).collect()
            }
            (BitboardKind::Checkers, _) => position.king_safety().checkers,
            (BitboardKind::Pinned, _) => position.king_safety().pinned,
            (BitboardKind::Occupied, _) => occupied,
        })
    }
}
