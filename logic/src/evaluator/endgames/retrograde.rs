//! Retrograde analysis of two endings of four pieces: first the mates, then what wins a move earlier, and so on.
//!
//! A bitboard holds the answer for every square of the weak king, and symmetry keeps the strong king in the triangle
//! a1-d1-d4. So an ending takes a fraction of a second, and 2.6 MB.

use super::geometry::{around, without_escape};
use crate::generators::attacks;
use crate::models::{Bitboard, Square};

const TRIANGLE: Bitboard = Bitboard(0x080c_0e0f);
const PLACEMENTS: usize = TRIANGLE.len() as usize * 64 * 64;
const NOT_LOST: u8 = u8::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    BishopAndKnight,
    QueenAgainstRook,
}

/// All the pieces but the weak king.
#[derive(Clone, Copy)]
pub(super) struct Pieces {
    pub king: Square,
    /// The bishop or the queen.
    pub slider: Square,
    /// The knight or the rook.
    pub other: Square,
}

impl Pieces {
    fn all() -> impl Iterator<Item = Pieces> {
        let on = |king| Bitboard::FULL.into_iter().map(move |slider| (king, slider));
        let with =
            |(king, slider)| Bitboard::FULL.into_iter().map(move |other| Pieces { king, slider, other });
        TRIANGLE.into_iter().flat_map(on).flat_map(with).filter(|pieces| pieces.occupied().len() == 3)
    }

    fn occupied(self) -> Bitboard {
        self.king.bitboard() | self.slider.bitboard() | self.other.bitboard()
    }

    /// The king must be in the triangle.
    #[inline]
    fn index(self) -> usize {
        let row = usize::from(self.king.rank());
        let king = row * (7 - row) / 2 + usize::from(self.king.file());
        (king * 64 + self.slider.index()) * 64 + self.other.index()
    }
}

/// The reflections that bring a king into the triangle.
#[derive(Clone, Copy)]
struct Symmetry {
    /// What mirroring the files and the ranks does to a square's number.
    mirror: usize,
    transposes: bool,
}

impl Symmetry {
    fn of(king: Square) -> Symmetry {
        let mirror = if king.file() > 3 { 7 } else { 0 } | if king.rank() > 3 { 56 } else { 0 };
        let mirrored = Square::from_index(king.index() ^ mirror);
        Symmetry { mirror, transposes: mirrored.rank() > mirrored.file() }
    }

    fn square(self, square: Square) -> Square {
        let square = Square::from_index(square.index() ^ self.mirror);
        if self.transposes { Square::new(square.rank(), square.file()) } else { square }
    }

    fn index(self, Pieces { king, slider, other }: Pieces) -> usize {
        Pieces { king: self.square(king), slider: self.square(slider), other: self.square(other) }.index()
    }

    /// The `squares` as they lay before the reflections.
    fn undo(self, Bitboard(mut squares): Bitboard) -> Bitboard {
        if self.transposes {
            for (shift, mask) in [(28, 0xf0f0_f0f0), (14, 0xcccc_0000_cccc), (7, 0x00aa_00aa_00aa_00aa)] {
                let swapped = (squares ^ (squares >> shift)) & mask;
                squares ^= swapped | (swapped << shift);
            }
        }
        Bitboard(match self.mirror {
            0 => squares,
            7 => squares.reverse_bits().swap_bytes(),
            56 => squares.swap_bytes(),
            _ => squares.reverse_bits(),
        })
    }
}

/// With the weak side to move, the moves that the strong side needs to mate or to win the rook.
pub(super) struct Distances(Vec<[u8; 64]>);

impl Distances {
    pub fn solve(ending: Ending) -> Distances {
        let mut distances = vec![[NOT_LOST; 64]; PLACEMENTS];
        let all: Vec<_> = Pieces::all().collect();
        let nothing = vec![Bitboard::EMPTY; PLACEMENTS];
        let mut solver = Solver { ending, lost: nothing.clone(), unwon: nothing.clone(), safe: nothing };
        for &pieces in &all {
            solver.safe[pieces.index()] = !solver.attacked(pieces) & !pieces.occupied();
        }
        solver.unwon.clone_from(&solver.safe);
        for moves in 0..NOT_LOST {
            let mut has_grown = false;
            for &pieces in &all {
                let new = solver.losses(pieces) & !solver.lost[pieces.index()];
                new.into_iter().for_each(|king| distances[pieces.index()][king.index()] = moves);
                solver.lost[pieces.index()] |= new;
                has_grown |= new.any();
            }
            if !has_grown {
                break;
            }
            for &pieces in &all {
                if solver.unwon[pieces.index()].any() {
                    let wins = solver.wins(pieces);
                    solver.unwon[pieces.index()] &= !wins;
                }
            }
        }
        Distances(distances)
    }

    /// `None` if the weak side holds the draw.
    pub fn get(&self, pieces: Pieces, weak_king: Square) -> Option<u8> {
        let symmetry = Symmetry::of(pieces.king);
        Some(self.0[symmetry.index(pieces)][symmetry.square(weak_king).index()])
            .filter(|&moves| moves != NOT_LOST)
    }
}

/// Where a bare king, to move, loses against king and queen.
pub(super) fn lost_to_queen(king: Square, queen: Square) -> Bitboard {
    without_escape(king, attacks::queen(queen, king.bitboard()), !queen.bitboard()) & !queen.bitboard()
}

/// Sets of squares of the weak king, for each placement of the other pieces.
struct Solver {
    ending: Ending,
    /// Where it is not in check.
    safe: Vec<Bitboard>,
    /// Where it is known to lose if its side is to move.
    lost: Vec<Bitboard>,
    /// The safe squares where it is not yet known to lose if the strong side is to move.
    unwon: Vec<Bitboard>,
}

impl Solver {
    fn has_rook(&self) -> bool {
        self.ending == Ending::QueenAgainstRook
    }

    /// The weak king is left out, so that it cannot hide behind itself.
    fn slider_attacks(&self, pieces: Pieces) -> Bitboard {
        let attacks = if self.has_rook() { attacks::queen } else { attacks::bishop };
        attacks(pieces.slider, pieces.occupied())
    }

    fn knight_attacks(&self, pieces: Pieces) -> Bitboard {
        if self.has_rook() { Bitboard::EMPTY } else { attacks::knight(pieces.other) }
    }

    fn attacked(&self, pieces: Pieces) -> Bitboard {
        attacks::king(pieces.king) | self.slider_attacks(pieces) | self.knight_attacks(pieces)
    }

    /// Where the strong side has a move to a lost position.
    fn wins(&self, pieces: Pieces) -> Bitboard {
        let (empty, slides, mut wins) = (!pieces.occupied(), self.slider_attacks(pieces), Bitboard::EMPTY);
        for king in attacks::king(pieces.king) & empty {
            let symmetry = Symmetry::of(king);
            wins |= symmetry.undo(self.lost[symmetry.index(Pieces { king, ..pieces })]);
        }
        for slider in slides & empty {
            wins |= self.lost[Pieces { slider, ..pieces }.index()];
        }
        for other in self.knight_attacks(pieces) & empty {
            wins |= self.lost[Pieces { other, ..pieces }.index()];
        }
        if self.has_rook() && attacks::king(pieces.king).contains(pieces.other) {
            wins |= lost_to_queen(pieces.other, pieces.slider);
        }
        if self.has_rook() && slides.contains(pieces.other) {
            wins |= lost_to_queen(pieces.king, pieces.other);
        }
        // The weak king cannot have been in the slider's way, since it would have been in check.
        wins
    }

    /// Where the weak side is not stalemated, and has no move but to a won position.
    fn losses(&self, pieces: Pieces) -> Bitboard {
        let (attacked, index) = (self.attacked(pieces), pieces.index());
        let capturable = if self.has_rook() {
            pieces.slider.bitboard()
        } else {
            pieces.slider.bitboard() | pieces.other.bitboard()
        };
        let escapes = around(self.unwon[index] | capturable & !attacked);
        let mut losses = !escapes & !attacks::king(pieces.king) & !pieces.occupied() & !self.lost[index];
        if !self.has_rook() {
            return losses & (attacked | around(self.safe[index]));
        }
        for other in attacks::rook(pieces.other, pieces.occupied()) {
            if losses.is_empty() {
                break;
            }
            let holds = match other {
                // Taking the queen holds. If the rook could take the king, the position is illegal.
                _ if pieces.occupied().contains(other) => Bitboard::FULL,
                _ => self.unwon[Pieces { other, ..pieces }.index()],
            };
            losses &= !holds | attacks::between(pieces.other, other);
        }
        losses
    }
}
