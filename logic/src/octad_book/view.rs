//! A position as its mover sees it, without clocks. Positions that play alike share one view.

use super::placement::{Man, Placement, ones};
use crate::generators::attacks;
use crate::models::{Bitboard, Board, Color, Kind, Move, Piece, Square};
use crate::variants::{Octad, Position, Setup};

/// A position in twelve bytes. Black's are given a half turn, which maps one army onto the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(Rust, packed(4))]
pub struct View {
    pub men: Placement,
    /// The cells of the partners that may still castle.
    pub partners: u16,
    /// The cell that a pawn has just skipped, if one of the mover's stands ready to take.
    pub skipped: Option<u8>,
}

/// A legal move and what it leads to.
#[derive(Clone, Copy)]
pub struct Successor {
    pub mv: Move,
    pub view: View,
    pub restarts_clock: bool,
    /// How many moves the opponent then has.
    pub replies: u32,
    pub checks: bool,
}

fn square(cell: u8) -> Square {
    Square::new(cell % 4, cell / 4)
}

impl View {
    pub fn of(position: &Octad) -> View {
        let (board, us) = (position.board(), position.side_to_move());
        let cell = |square: Square| (square.rank() * 4 + square.file()) ^ us.pick(0, 15);
        let men = board.placed().fold(Placement::default(), |men, placed| {
            men.with(cell(placed.square), Man::new(placed.piece.kind(), placed.piece.color() == us))
        });
        let partners = position.castling_rights().into_iter().fold(0, |cells, home| cells | 1 << cell(home));
        let takers = |square| attacks::pawn(!us, square) & board.pieces(us, Kind::Pawn);
        let skipped = position.en_passant().filter(|&square| takers(square).any()).map(cell);
        if partners != 0 {
            return View { men, partners, skipped };
        }
        // A skipped cell means pawns, so the mirror is the only symmetry that can apply to it.
        let (men, symmetry) = men.canonical();
        View { men, partners, skipped: skipped.map(|cell| if symmetry.mirror { cell ^ 3 } else { cell }) }
    }

    /// True if it allows castling or en passant.
    pub fn has_rights(self) -> bool {
        self.partners != 0 || self.skipped.is_some()
    }

    pub fn is_check(self) -> bool {
        self.position().in_check()
    }

    /// A position with this view, White to move and a fresh clock.
    pub fn position(self) -> Octad {
        let mut board = Board::EMPTY;
        for (cell, man) in self.men.men() {
            let color = if man.moves() { Color::White } else { Color::Black };
            board.set(square(cell), Some(Piece::new(color, man.kind())));
        }
        let setup = Setup {
            castling_rights: ones(self.partners)
                .fold(Bitboard::EMPTY, |all, cell| all | square(cell).bitboard()),
            en_passant: self.skipped.map(square),
            ..Setup::new(board, Color::White)
        };
        Octad::from_setup(setup).expect("a view is taken of a legal position")
    }

    /// The successors of [`View::position`], one for each view that they lead to, in the order of those views.
    pub fn successors(self) -> Vec<Successor> {
        let mut successors = successors(&mut self.position());
        successors.sort_unstable_by_key(|successor| successor.view);
        successors.dedup_by_key(|successor| successor.view);
        successors
    }
}

/// Every legal move of a position, which is left as it was.
pub fn successors(position: &mut Octad) -> Vec<Successor> {
    let moves = position.legal_moves();
    let try_move = |&mv: &Move| {
        position.make(mv);
        let successor = Successor {
            mv,
            view: View::of(position),
            restarts_clock: position.halfmove_clock() == 0,
            replies: position.count_moves(),
            checks: position.in_check(),
        };
        position.unmake();
        successor
    };
    moves.iter().map(try_move).collect()
}
