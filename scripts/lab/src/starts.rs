//! Start positions for self-play. Games from the standard start alone leave many kinds of position out of the data.

use dyad::contest::openings::{Balance, datagen_opening, random_opening};
use logic::engine::Engine;
use logic::game::Game;
use logic::models::{Board, Color, Kind, Piece, Square};
use logic::variants::{Chess, Position, Setup, Variant};
use std::ops::RangeInclusive;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    Opening,
    /// Each side has a back rank of its own.
    Shuffled,
    /// Each side is missing different pieces.
    Imbalance,
    /// The kings stand behind broken pawns, with the heavy pieces on the board.
    KingAttack,
    Endgame,
}

/// Each theme with its share of the games.
const SHARES: [(Theme, usize); 5] = [
    (Theme::Opening, 9),
    (Theme::Shuffled, 2),
    (Theme::Imbalance, 3),
    (Theme::KingAttack, 2),
    (Theme::Endgame, 3),
];
const PIECES: [Kind; 7] =
    [Kind::Queen, Kind::Rook, Kind::Rook, Kind::Bishop, Kind::Bishop, Kind::Knight, Kind::Knight];
/// A themed start is rejected if a search of `BALANCE_NODES` nodes scores it beyond `MAX_IMBALANCE`.
const BALANCE_NODES: u64 = 300;
const MAX_IMBALANCE: i32 = 600;

impl Theme {
    pub fn random(random: &mut fastrand::Rng) -> Theme {
        let weighted: Vec<_> = SHARES.iter().flat_map(|&(theme, share)| vec![theme; share]).collect();
        weighted[random.usize(..weighted.len())]
    }

    /// A position to play from. The themes other than the opening are for standard chess.
    pub fn start(self, variant: Variant, engine: &mut Engine, random: &mut fastrand::Rng) -> Game {
        let (new_board, plies): (fn(&mut fastrand::Rng) -> Board, usize) = match self {
            Theme::Opening => {
                let game = datagen_opening(engine, &[Game::new(variant)], random);
                return Game::from_position(game.position().clone());
            }
            Theme::Shuffled => (shuffled, 4),
            Theme::Imbalance => (imbalanced, 6),
            Theme::KingAttack => (king_attack, 0),
            Theme::Endgame => (endgame, 0),
        };
        let balance = Balance::Search { engine, nodes: BALANCE_NODES, max_score: MAX_IMBALANCE };
        let game = random_opening(balance, random, |random| {
            loop {
                let board = new_board(random);
                let castling_rights = if plies > 0 { board.kind(Kind::Rook) } else { Default::default() };
                let setup = Setup { castling_rights, ..Setup::new(board, Color::ALL[random.usize(..2)]) };
                if let Ok(position) = Chess::from_setup(setup, self == Theme::Shuffled) {
                    break (Game::from_position(position.into()), plies);
                }
            }
        });
        Game::from_position(game.position().clone())
    }
}

fn shuffled(random: &mut fastrand::Rng) -> Board {
    let [mut board, other] = [(); 2].map(|()| Chess::start_960(random.u32(..960)).board().clone());
    (0..8).map(|file| Square::new(file, 7)).for_each(|square| board.set(square, other.piece_on(square)));
    board
}

fn imbalanced(random: &mut fastrand::Rng) -> Board {
    let mut board = Chess::start().board().clone();
    for side in Color::ALL {
        let pieces = board.color(side) & !board.kind(Kind::King);
        let count = random.usize(1..=4);
        random.choose_multiple(pieces, count).into_iter().for_each(|square| board.set(square, None));
    }
    board
}

fn king_attack(random: &mut fastrand::Rng) -> Board {
    let (mut board, count) = (Board::EMPTY, random.usize(3..=5));
    for side in Color::ALL {
        let files = if random.u8(..3) == 0 { 1..=2 } else { 5..=7 };
        place(&mut board, Piece::new(side, Kind::King), files, 0..=0, random);
        for file in random.choose_multiple(0..8, 6) {
            place(&mut board, Piece::new(side, Kind::Pawn), file..=file, 1..=random.u8(1..=4), random);
        }
    }
    for side in Color::ALL {
        for kind in
            [Kind::Queen].into_iter().chain(random.choose_multiple(PIECES[1..].iter().copied(), count))
        {
            let furthest = if kind == Kind::Rook { 2 } else { 4 };
            place(&mut board, Piece::new(side, kind), 0..=7, 0..=furthest, random);
        }
    }
    board
}

fn endgame(random: &mut fastrand::Rng) -> Board {
    let (mut board, pieces, pawns) = (Board::EMPTY, random.usize(0..=2), random.usize(0..=5));
    for side in Color::ALL {
        place(&mut board, Piece::new(side, Kind::King), 0..=7, 0..=4, random);
        let [pieces, pawns] = [pieces + usize::from(random.u8(..4) == 0), pawns + random.usize(0..=2)];
        for file in random.choose_multiple(0..8, pawns) {
            place(&mut board, Piece::new(side, Kind::Pawn), file..=file, 1..=random.u8(2..=5), random);
        }
        for kind in random.choose_multiple(PIECES, pieces) {
            place(&mut board, Piece::new(side, kind), 0..=7, 0..=6, random);
        }
    }
    board
}

/// Puts `piece` on one of the empty squares of an area, if it has any. The ranks count from the piece's own side.
fn place(
    board: &mut Board,
    piece: Piece,
    files: RangeInclusive<u8>,
    ranks: RangeInclusive<u8>,
    random: &mut fastrand::Rng,
) {
    let area = files
        .flat_map(|file| ranks.clone().map(move |rank| Square::new(file, rank).relative_to(piece.color())));
    let empty: Vec<_> = area.filter(|&square| board.piece_on(square).is_none()).collect();
    if let Some(square) = random.choice(empty) {
        board.set(square, Some(piece));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn boards(theme: Theme) -> impl Iterator<Item = Board> {
        let (mut engine, mut random) = (Engine::new(), fastrand::Rng::with_seed(1));
        (0..20).map(move |_| {
            let game = theme.start(Variant::Chess, &mut engine, &mut random);
            let position = game.position();
            let stored = Game::from_fen(position.variant(), &position.fen()).unwrap();
            assert!(game.outcome().is_none() && stored.position().fen() == position.fen());
            position.board().clone()
        })
    }

    #[test]
    fn each_theme_gives_playable_positions_of_its_kind() {
        let counts = |board: &Board, side| Kind::ALL.map(|kind| board.pieces(side, kind).len());
        let is_uneven = |board: &Board| counts(board, Color::White) != counts(board, Color::Black);
        let kings_differ = |board: &Board| board.king(Color::White).file() != board.king(Color::Black).file();
        assert!(boards(Theme::Shuffled).filter(kings_differ).count() >= 10);
        assert!(boards(Theme::Imbalance).filter(is_uneven).count() >= 10);
        assert!(boards(Theme::KingAttack).all(|board| board.kind(Kind::Queen).len() == 2));
        assert!(boards(Theme::Endgame).all(|board| (board.occupied() & !board.kind(Kind::Pawn)).len() <= 8));
    }
}
