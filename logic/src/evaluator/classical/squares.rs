//! Material and piece-square tables: a value for its file plus one for its rank.

use super::tapered::Tapered;
use crate::models::{Kind, Placed};

const PIECES: [Tapered; 6] = [
    Tapered(80, 110),
    Tapered(330, 330),
    Tapered(340, 350),
    Tapered(460, 590),
    Tapered(980, 1080),
    Tapered(0, 0),
];

/// Files run from the edge to the centre, and ranks from the piece's own side.
struct PieceSquareTable {
    files: [i32; 4],
    ranks: [i32; 8],
}

/// Pawns take the centre, pieces leave the back rank, rooks like the seventh, and the king hides.
const MIDDLEGAME: [PieceSquareTable; 6] = [
    PieceSquareTable { files: [-10, 0, 2, 10], ranks: [0, -6, -4, 2, 8, 22, 45, 0] },
    PieceSquareTable { files: [-28, -8, 4, 10], ranks: [-22, -10, 2, 12, 22, 26, 6, -45] },
    PieceSquareTable { files: [-8, 4, 2, 2], ranks: [-12, 4, 8, 6, 6, 10, -8, -25] },
    PieceSquareTable { files: [-8, -5, 2, 8], ranks: [0, -12, -10, -8, 2, 12, 22, 18] },
    PieceSquareTable { files: [-4, -2, 0, 2], ranks: [0, 5, 2, -2, -2, 4, -6, 0] },
    PieceSquareTable { files: [15, 30, -5, -25], ranks: [15, -5, -40, -65, -75, -80, -80, -80] },
];

/// Pawns run, and everything else heads for the centre, the king most of all.
const ENDGAME: [PieceSquareTable; 6] = [
    PieceSquareTable { files: [2, 2, -2, -4], ranks: [0, -4, -8, -4, 6, 22, 40, 0] },
    PieceSquareTable { files: [-20, -6, 4, 12], ranks: [-22, -8, 0, 12, 14, 4, -6, -20] },
    PieceSquareTable { files: [-8, -2, 2, 5], ranks: [-10, -6, 2, 4, 6, 4, 0, -2] },
    PieceSquareTable { files: [0, 1, 2, 0], ranks: [-8, -8, -5, 2, 6, 6, 10, 8] },
    PieceSquareTable { files: [-12, -4, 4, 10], ranks: [-30, -22, -2, 12, 20, 18, 20, 8] },
    PieceSquareTable { files: [-28, -4, 8, 14], ranks: [-38, -12, 2, 14, 24, 28, 18, -15] },
];

#[inline]
pub(super) fn material(kind: Kind) -> Tapered {
    PIECES[kind.index()]
}

#[inline]
pub(super) fn placement(Placed { piece, square }: Placed) -> Tapered {
    let square = square.relative_to(piece.color());
    let (file, rank) = (usize::from(square.file().min(7 - square.file())), usize::from(square.rank()));
    let value = |table: &PieceSquareTable| table.files[file] + table.ranks[rank];
    Tapered(value(&MIDDLEGAME[piece.kind().index()]), value(&ENDGAME[piece.kind().index()]))
}
