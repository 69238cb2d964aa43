//! Retrograde analysis of two endings of four men: first the mates, then what wins a move earlier, and so on.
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

/// All the men but the weak king.
#[derive(Clone, Copy)]
pub(super) struct Men {
    pub king: Square,
    /// The bishop or the queen.
    pub slider: Square,
    /// The knight or the rook.
    pub other: Square,
}

impl Men {
    fn all() -> impl Iterator<Item = Men> {
        let on = |king| Bitboard::FULL.into_iter().map(move |slider| (king, slider));
        let with = |(king, slider)| Bitboard::FULL.into_iter().map(move |other| Men { king, slider, other });
        TRIANGLE.into_iter().flat_map(on).flat_map(with).filter(|men| men.occupied().len() == 3)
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

    fn index(self, Men { king, slider, other }: Men) -> usize {
        Men { king: self.square(king), slider: self.square(slider), other: self.square(other) }.index()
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
        let all: Vec<_> = Men::all().collect();
        let nothing = vec![Bitboard::EMPTY; PLACEMENTS];
        let mut solver = Solver { ending, lost: nothing.clone(), unwon: nothing.clone(), safe: nothing };
        for &men in &all {
            solver.safe[men.index()] = !solver.attacked(men) & !men.occupied();
        }
        solver.unwon.clone_from(&solver.safe);
        for moves in 0..NOT_LOST {
            let mut has_grown = false;
            for &men in &all {
                let new = solver.losses(men) & !solver.lost[men.index()];
                new.into_iter().for_each(|king| distances[men.index()][king.index()] = moves);
                solver.lost[men.index()] |= new;
                has_grown |= new.any();
            }
            if !has_grown {
                break;
            }
            for &men in &all {
                if solver.unwon[men.index()].any() {
                    let wins = solver.wins(men);
                    solver.unwon[men.index()] &= !wins;
                }
            }
        }
        Distances(distances)
    }

    /// `None` if the weak side holds the draw.
    pub fn get(&self, men: Men, weak_king: Square) -> Option<u8> {
        let symmetry = Symmetry::of(men.king);
        Some(self.0[symmetry.index(men)][symmetry.square(weak_king).index()])
            .filter(|&moves| moves != NOT_LOST)
    }
}

/// Where a bare king, to move, loses against king and queen.
pub(super) fn lost_to_queen(king: Square, queen: Square) -> Bitboard {
    without_escape(king, attacks::queen(queen, king.bitboard()), !queen.bitboard()) & !queen.bitboard()
}

/// Sets of squares of the weak king, for each placement of the other men.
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
    fn slider_attacks(&self, men: Men) -> Bitboard {
        let attacks = if self.has_rook() { attacks::queen } else { attacks::bishop };
        attacks(men.slider, men.occupied())
    }

    fn knight_attacks(&self, men: Men) -> Bitboard {
        if self.has_rook() { Bitboard::EMPTY } else { attacks::knight(men.other) }
    }

    fn attacked(&self, men: Men) -> Bitboard {
        attacks::king(men.king) | self.slider_attacks(men) | self.knight_attacks(men)
    }

    /// Where the strong side has a move to a lost position.
    fn wins(&self, men: Men) -> Bitboard {
        let (empty, slides, mut wins) = (!men.occupied(), self.slider_attacks(men), Bitboard::EMPTY);
        for king in attacks::king(men.king) & empty {
            let symmetry = Symmetry::of(king);
            wins |= symmetry.undo(self.lost[symmetry.index(Men { king, ..men })]);
        }
        for slider in slides & empty {
            wins |= self.lost[Men { slider, ..men }.index()];
        }
        for other in self.knight_attacks(men) & empty {
            wins |= self.lost[Men { other, ..men }.index()];
        }
        if self.has_rook() && attacks::king(men.king).contains(men.other) {
            wins |= lost_to_queen(men.other, men.slider);
        }
        if self.has_rook() && slides.contains(men.other) {
            wins |= lost_to_queen(men.king, men.other);
        }
        // The weak king cannot have been in the slider's way, since it would have been in check.
        wins
    }

    /// Where the weak side is not stalemated, and has no move but to a won position.
    fn losses(&self, men: Men) -> Bitboard {
        let (attacked, index) = (self.attacked(men), men.index());
        let prey = if self.has_rook() {
            men.slider.bitboard()
        } else {
            men.slider.bitboard() | men.other.bitboard()
        };
        let escapes = around(self.unwon[index] | prey & !attacked);
        let mut losses = !escapes & !attacks::king(men.king) & !men.occupied() & !self.lost[index];
        if !self.has_rook() {
            return losses & (attacked | around(self.safe[index]));
        }
        for other in attacks::rook(men.other, men.occupied()) {
            if losses.is_empty() {
                break;
            }
            let holds = match other {
                // Taking the queen holds. If the rook could take the king, the position is no legal one.
                _ if men.occupied().contains(other) => Bitboard::FULL,
                _ => self.unwon[Men { other, ..men }.index()],
            };
            losses &= !holds | attacks::between(men.other, other);
        }
        losses
    }
}
