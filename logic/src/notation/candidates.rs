//! Lists only the moves that a text could name, which spares a reader of games most of the others.

use crate::containers::MoveList;
use crate::generators::{MoveSink, Wanted};
use crate::models::{Bitboard, Kind, Move, MoveKind, Square};
use crate::variants::Position;

struct Candidates<'a> {
    targets: Bitboard,
    moves: &'a mut MoveList,
}

/// Adds the legal moves that end on `targets`. Castlings and a few other moves may come as well.
pub(super) fn collect(position: &impl Position, targets: Bitboard, moves: &mut MoveList) {
    let only_captures = (targets & position.board().color(!position.side_to_move())) == targets;
    position.generate(
        if only_captures { Wanted::Noisy } else { Wanted::All },
        &mut Candidates { targets, moves },
    );
}

impl MoveSink for Candidates<'_> {
    fn single(&mut self, mv: Move) {
        self.moves.push(mv);
    }

    fn piece_moves(&mut self, from: Square, targets: Bitboard, kind: MoveKind) {
        self.moves.piece_moves(from, targets & self.targets, kind);
    }

    fn pawn_moves(&mut self, targets: Bitboard, delta: i8, kind: MoveKind) {
        self.moves.pawn_moves(targets & self.targets, delta, kind);
    }

    fn drops(&mut self, kind: Kind, targets: Bitboard) {
        self.moves.drops(kind, targets & self.targets);
    }
}
