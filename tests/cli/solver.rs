//! The solver, compared with plain minimax: its tables, its search, its cache and its book.

use dyad::octad::{BuildEvent, Solution, Solver, Tables, Value};
use logic::models::{Board, Color, Kind, Move, Piece, Square};
use logic::octad_book::probe;
use logic::variants::{AnyPosition, Octad, Position, Setup, Variant};
use std::collections::HashMap;
use std::sync::{LazyLock, Mutex};
use std::time::Duration;

static FIVE_PIECES: LazyLock<Tables> = LazyLock::new(|| Tables::open(5, None, |_| {}));

fn solve(solver: &mut Solver, position: &Octad) -> Solution {
    solver.solve(position, Duration::MAX)
}

fn octad(ofen: &str) -> Octad {
    Octad::from_ofen(ofen).unwrap()
}

fn ofen(position: &Octad) -> String {
    AnyPosition::from(position.clone()).fen()
}

fn after(position: &Octad, mv: Move) -> Octad {
    let mut next = position.clone();
    next.make(mv);
    Octad::from_setup(Setup::of(&next)).unwrap()
}

fn opposite(value: Value) -> Value {
    [Value::Win, Value::Draw, Value::Loss][value as usize]
}

/// The definition of a value. The clock ends every game, so the recursion does end.
fn minimax(position: &Octad, known: &mut HashMap<(u64, u16), Value>) -> Value {
    let key = (position.key(), position.halfmove_clock());
    if let Some(&value) = known.get(&key) {
        return value;
    }
    let value = match position.outcome() {
        Some(outcome) => outcome.winner.map_or(Value::Draw, |_| Value::Loss),
        None => position
            .legal_moves()
            .iter()
            .map(|&mv| opposite(minimax(&after(position, mv), known)))
            .max()
            .unwrap(),
    };
    known.insert(key, value);
    value
}

/// Legal positions with kings and these pieces, with any clock and all the rights that the board allows.
fn random_position(random: &mut fastrand::Rng, pieces: &[Piece]) -> Octad {
    loop {
        let mut squares: Vec<Square> = Variant::Octad.area().into_iter().collect();
        random.shuffle(&mut squares);
        let mut board = Board::EMPTY;
        for (&square, &piece) in squares.iter().zip([Piece::WhiteKing, Piece::BlackKing].iter().chain(pieces))
        {
            board.set(square, Some(piece));
        }
        let setup = Setup {
            castling_rights: Variant::Octad.area(),
            en_passant: squares.last().copied(),
            halfmove_clock: if random.bool() { 0 } else { random.u16(35..50) },
            ..Setup::new(board, Color::ALL[random.usize(..2)])
        };
        if let Ok(position) = Octad::from_setup(setup) {
            return position;
        }
    }
}

/// Half of them are pawns, which have the limit rules.
fn random_pieces(random: &mut fastrand::Rng, count: usize) -> Vec<Piece> {
    let mut piece =
        || Piece::new(Color::ALL[random.usize(..2)], Kind::ALL[random.usize(..8).saturating_sub(3)]);
    (0..count).map(|_| piece()).collect()
}

#[test]
fn three_pieces_have_the_values_of_plain_minimax() {
    let (mut random, mut known, mut solver) =
        (fastrand::Rng::with_seed(1), HashMap::new(), Solver::new(&FIVE_PIECES));
    for _ in 0..2000 {
        let position = random_position(&mut random, &[Piece::WhitePawn]);
        assert_eq!(
            solve(&mut solver, &position).value,
            Some(minimax(&position, &mut known)),
            "{}",
            ofen(&position)
        );
    }
}

/// As games are finite, only the true values agree everywhere with those one move later.
#[test]
fn every_value_follows_from_those_a_move_later() {
    let (mut random, mut solver) = (fastrand::Rng::with_seed(2), Solver::new(&FIVE_PIECES));
    for round in 0..4000 {
        let pieces = random_pieces(&mut random, 2 + round % 2);
        let position = random_position(&mut random, &pieces);
        for (mv, value) in
            solve(&mut solver, &position).moves.into_iter().filter(|_| position.outcome().is_none())
        {
            let next = after(&position, mv);
            assert_eq!(value, solve(&mut solver, &next).value.map(opposite), "{} {mv:?}", ofen(&position));
        }
    }
}

#[test]
fn the_search_finds_what_larger_tables_hold() {
    let (mut random, three_pieces) = (fastrand::Rng::with_seed(3), Tables::open(3, None, |_| {}));
    let (mut searching, mut probing) = (Solver::new(&three_pieces), Solver::new(&FIVE_PIECES));
    for _ in 0..1000 {
        let pieces = random_pieces(&mut random, 2);
        let position = random_position(&mut random, &pieces);
        assert_eq!(solve(&mut searching, &position), solve(&mut probing, &position), "{}", ofen(&position));
    }
}

#[test]
fn a_mate_on_the_last_ply_counts_and_a_later_one_does_not() {
    let mut solver = Solver::new(&FIVE_PIECES);
    for (text, value) in [
        ("3k/4/4/KR2 w - - 49 40", Value::Draw),
        ("k3/4/K3/3R w - - 49 40", Value::Win),
        ("k3/4/K3/3R w - - 50 40", Value::Draw),
        ("k2R/4/K3/4 b - - 50 40", Value::Loss),
    ] {
        let (position, mut known) = (octad(text), HashMap::new());
        assert_eq!(
            (solve(&mut solver, &position).value, minimax(&position, &mut known)),
            (Some(value), value),
            "{text}"
        );
    }
}

#[test]
fn what_is_not_solved_in_time_is_unknown() {
    let mut solver = Solver::new(&FIVE_PIECES);
    let solution = solver.solve(&Octad::start(), Duration::ZERO);
    assert!(solution.value.is_none() && solution.moves.iter().all(|(_, value)| value.is_none()));
    assert_eq!(solver.solve(&octad("3k/4/4/KR2 w - - 0 1"), Duration::ZERO).value, Some(Value::Win));
}

/// Opens the cached tables of four pieces, and returns how many files were reported as corrupt and tables as built.
fn open_cached(folder: &std::path::Path) -> (Tables, (usize, usize)) {
    let counts = Mutex::new((0, 0));
    let tables = Tables::open(4, Some(folder), |progress| match progress {
        BuildEvent::Warning(_) => counts.lock().unwrap().0 += 1,
        BuildEvent::Progress { done, total, .. } if done == total => counts.lock().unwrap().1 += total,
        _ => {}
    });
    (tables, counts.into_inner().unwrap())
}

#[test]
fn the_cache_gives_back_what_was_built_and_is_rebuilt_when_corrupt() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(open_cached(folder.path()).1, (0, 14 + 105));
    let (cached, counts) = open_cached(folder.path());
    assert_eq!(counts, (0, 0));
    let (mut random, mut read, mut built) =
        (fastrand::Rng::with_seed(4), Solver::new(&cached), Solver::new(&FIVE_PIECES));
    for _ in 0..1000 {
        let pieces = random_pieces(&mut random, 2);
        let position = random_position(&mut random, &pieces);
        assert_eq!(solve(&mut read, &position), solve(&mut built, &position), "{}", ofen(&position));
    }

    let file = folder.path().join("octad-3.tables");
    let (good, other) =
        (std::fs::read(&file).unwrap(), std::fs::read(folder.path().join("octad-4.tables")).unwrap());
    assert!(good.starts_with(b"Dyad Octad tables\n\x01\x03"));
    assert_eq!(
        (good.len(), crc32fast::hash(&good[..good.len() - 4])),
        (1147, 0x8D92_8455),
        "version 1 must stay as it is"
    );
    let mut flipped = good.clone();
    flipped[500] ^= 4;
    let mut newer = good[..good.len() - 4].to_vec();
    newer[18] = 2;
    newer.extend(crc32fast::hash(&newer).to_le_bytes());
    for bad in [Vec::new(), good[..good.len() - 1].to_vec(), flipped, newer, other] {
        std::fs::write(&file, bad).unwrap();
        assert_eq!(open_cached(folder.path()).1, (1, 14));
        assert_eq!(std::fs::read(&file).unwrap(), good);
    }
}

#[test]
fn the_book_never_runs_out_never_loses_and_keeps_every_win() {
    let (mut random, mut solver) = (fastrand::Rng::with_seed(5), Solver::new(&FIVE_PIECES));
    let mut wins_kept = 0;
    for side in Color::ALL.into_iter().cycle().take(2000) {
        let (mut position, mut must_win) = (Octad::start(), false);
        while position.outcome().is_none() {
            let is_ours = position.side_to_move() == side;
            let mut moves = if is_ours {
                probe(&position).unwrap_or_else(|| panic!("{}", ofen(&position)))
            } else {
                position.legal_moves()
            };
            // Eager captures take the game down to where its values are known.
            if !is_ours && random.bool() && moves.iter().any(|mv| mv.is_capture()) {
                moves.retain(|mv| mv.is_capture());
            }
            if is_ours && position.board().occupied().len() <= FIVE_PIECES.pieces() {
                let solution = solve(&mut solver, &position);
                let is_best = |mv: &Move| solution.moves.contains(&(*mv, solution.value));
                assert!(moves.iter().all(is_best), "{}", ofen(&position));
                must_win |= solution.value == Some(Value::Win);
            }
            position.make(random.choice(moves).unwrap());
        }
        let winner = position.outcome().unwrap().winner;
        assert!(winner == Some(side) || winner.is_none() && !must_win, "{}", ofen(&position));
        wins_kept += usize::from(must_win);
    }
    assert!(wins_kept > 100, "{wins_kept}");
}

#[test]
fn the_book_has_no_move_outside_its_lines() {
    for text in ["1k1Q/1p2/1K2/n3 b - - 0 6", "krrr/rrrr/RRRR/RRRK w - - 0 1", "k1r1/4/4/1R1K w - - 0 1"] {
        assert_eq!(probe(&octad(text)), None, "{text}");
    }
}
