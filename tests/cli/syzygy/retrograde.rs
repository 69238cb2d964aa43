//! A small retrograde solver: the exact DTZ of an ending with up to four pieces and at most one pawn, which is White's.

use logic::generators::attacks;
use logic::models::{Bitboard, Color, Kind, Piece, Square};

/// The squares of an ending's pieces, in its order, and the side to move.
#[derive(Clone, Copy)]
pub struct State {
    pub squares: [Square; 4],
    pub to_move: Color,
}

/// The value for the side to move, with the plies until mate or a zeroing move.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Value {
    Illegal,
    Draw,
    Win(u8),
    Loss(u8),
}

pub struct Ending {
    pub pieces: Vec<Piece>,
    has_pawn: bool,
    values: Vec<Value>,
}

/// The value of any pieces on any squares, from the endings solved so far. Without one, mate is impossible.
pub fn look_up(endings: &[Ending], placed: &[(Piece, Square)], to_move: Color) -> Value {
    let swap = |&(piece, square): &(Piece, Square)| {
        (Piece::new(!piece.color(), piece.kind()), square.relative_to(Color::Black))
    };
    for (placed, to_move) in [(placed.to_vec(), to_move), (placed.iter().map(swap).collect(), !to_move)] {
        let square_of = |piece: &Piece| Some(placed.iter().find(|placed| placed.0 == *piece)?.1);
        for ending in endings.iter().filter(|ending| ending.pieces.len() == placed.len()) {
            if let Some(squares) = ending.pieces.iter().map(square_of).collect::<Option<Vec<_>>>() {
                return ending.value(State::new(&squares, to_move));
            }
        }
    }
    assert_eq!(placed.len(), 2, "an ending is missing");
    if placed[0].1.distance(placed[1].1) > 1 { Value::Draw } else { Value::Illegal }
}

impl State {
    pub fn new(squares: &[Square], to_move: Color) -> State {
        State { squares: std::array::from_fn(|index| squares[index % squares.len()]), to_move }
    }

    fn after(mut self, piece: usize, to: Square) -> State {
        self.squares[piece] = to;
        State { to_move: !self.to_move, ..self }
    }
}

impl Ending {
    /// `letters` are all different, with a pawn first. `smaller` has the endings that this one can turn into.
    pub fn solve(letters: &str, smaller: &[Ending]) -> Ending {
        let pieces: Vec<_> = letters.chars().filter_map(Piece::from_letter).collect();
        let (has_pawn, size) = (pieces[0] == Piece::WhitePawn, 1 << (6 * pieces.len()));
        let mut ending = Ending { pieces, has_pawn, values: vec![Value::Illegal; size] };
        if has_pawn {
            (1..7).rev().for_each(|rank| ending.solve_slice(Bitboard::rank(rank), smaller));
        } else {
            ending.solve_slice(Bitboard(0xffff_ffff), smaller);
        }
        ending
    }

    pub fn value(&self, state: State) -> Value {
        self.values[self.index(state)]
    }

    /// True if the side to move wins by a capture.
    pub fn wins_by_capture(&self, state: State, smaller: &[Ending]) -> bool {
        self.any_move(state, false, |piece, to| {
            self.occupied(state).contains(to)
                && matches!(self.after_zeroing(state, piece, to, smaller), Value::Loss(_))
        })
    }

    /// The first piece is mirrored onto files a to d and, without a pawn, onto ranks 1 to 4.
    fn index(&self, state: State) -> usize {
        let first = state.squares[0];
        let mirror =
            if first.file() > 3 { 7 } else { 0 } | if first.rank() > 3 && !self.has_pawn { 56 } else { 0 };
        let head = (first.index() ^ mirror) | state.to_move.index() << 2;
        state.squares[1..self.pieces.len()]
            .iter()
            .fold(head, |index, square| index << 6 | (square.index() ^ mirror))
    }

    /// Solves the positions with the first piece on one of `squares`, which only zeroing moves leave.
    fn solve_slice(&mut self, squares: Bitboard, smaller: &[Ending]) {
        let mut states = Vec::new();
        for first in squares.into_iter().filter(|square| square.file() < 4) {
            for others in 0..2 << (6 * (self.pieces.len() - 1)) {
                let square = |piece: usize| Square::from_index(others >> (6 * piece + 1) & 63);
                let state = State {
                    squares: [first, square(0), square(1), square(2)],
                    to_move: Color::ALL[others & 1],
                };
                if self.occupied(state).len() as usize == self.pieces.len()
                    && !self.in_check(state, !state.to_move)
                {
                    self.set(state, Value::Draw);
                    states.push(state);
                }
            }
        }
        // The positions of the current DTZ, and of the next.
        let (mut current, mut next) = (Vec::new(), Vec::new());
        for state in states {
            let wins = |piece, to| matches!(self.after_zeroing(state, piece, to, smaller), Value::Loss(_));
            match if self.any_move(state, false, wins) {
                Some(Value::Win(1))
            } else {
                self.loss(state, 0, smaller)
            } {
                Some(Value::Loss(0)) => current.push(self.set(state, Value::Loss(0))),
                Some(value) => next.push(self.set(state, value)),
                None => {}
            }
        }
        for dtz in 0.. {
            // For the cache's sake.
            current.sort_by_cached_key(|&state| self.index(state) as u32);
            for state in current {
                let (is_lost, occupied) = (matches!(self.value(state), Value::Loss(_)), self.occupied(state));
                for piece in 0..self.pieces.len() {
                    if self.pieces[piece].color() == state.to_move || self.pieces[piece].kind() == Kind::Pawn
                    {
                        continue;
                    }
                    for from in attacks::of(self.pieces[piece], state.squares[piece], occupied) & !occupied {
                        let before = state.after(piece, from);
                        if self.value(before) == Value::Draw {
                            let value = if is_lost {
                                Some(Value::Win(dtz + 1))
                            } else {
                                self.loss(before, dtz, smaller)
                            };
                            next.extend(value.map(|value| self.set(before, value)));
                        }
                    }
                }
            }
            if next.is_empty() {
                return;
            }
            current = std::mem::take(&mut next);
        }
    }

    fn set(&mut self, state: State, value: Value) -> State {
        let index = self.index(state);
        self.values[index] = value;
        state
    }

    /// A loss, if it is mate or every move leads to a win with a DTZ of at most `dtz`, or to a win by zeroing.
    fn loss(&self, state: State, dtz: u8, smaller: &[Ending]) -> Option<Value> {
        let mut has_move = false;
        let mut escapes = |value, limit| {
            has_move |= value != Value::Illegal;
            value != Value::Illegal && !matches!(value, Value::Win(plies) if plies <= limit)
        };
        if self.any_move(state, true, |piece, to| escapes(self.value(state.after(piece, to)), dtz))
            || self.any_move(state, false, |piece, to| {
                escapes(self.after_zeroing(state, piece, to, smaller), u8::MAX)
            })
        {
            return None;
        }
        if has_move {
            Some(Value::Loss(dtz + 1))
        } else {
            self.in_check(state, state.to_move).then_some(Value::Loss(0))
        }
    }

    /// Tests the pseudo-legal quiet moves of pieces, or else the captures and pawn moves.
    fn any_move(&self, state: State, is_quiet: bool, mut test: impl FnMut(usize, Square) -> bool) -> bool {
        let occupied = self.occupied(state);
        let placed = || self.pieces.iter().zip(state.squares);
        let theirs: Bitboard =
            placed().filter(|placed| placed.0.color() != state.to_move).map(|placed| placed.1).collect();
        placed().enumerate().filter(|(_, (piece, _))| piece.color() == state.to_move).any(
            |(index, (&piece, from))| {
                let mut targets =
                    attacks::of(piece, from, occupied) & if is_quiet { !occupied } else { theirs };
                if piece.kind() == Kind::Pawn {
                    let push = from.bitboard().shift(8) & !occupied;
                    let pushes = push | (push & Bitboard::rank(2)).shift(8) & !occupied;
                    targets = if is_quiet { Bitboard::EMPTY } else { targets | pushes };
                }
                targets.into_iter().any(|to| test(index, to))
            },
        )
    }

    /// The value after a capture or a pawn move, with the best promotion.
    fn after_zeroing(&self, state: State, piece: usize, to: Square, smaller: &[Ending]) -> Value {
        let promotes = self.pieces[piece].kind() == Kind::Pawn && to.rank() == 7;
        if !promotes && !self.occupied(state).contains(to) {
            return self.value(state.after(piece, to));
        }
        let value_as = |moved: Piece| {
            let others = self.pieces.iter().copied().zip(state.squares);
            let others = others.filter(|&(_, square)| square != to && square != state.squares[piece]);
            look_up(smaller, &others.chain([(moved, to)]).collect::<Vec<_>>(), !state.to_move)
        };
        if !promotes {
            return value_as(self.pieces[piece]);
        }
        let values = Kind::PROMOTIONS.map(|kind| value_as(Piece::new(Color::White, kind)));
        values.into_iter().find(|value| matches!(value, Value::Loss(_))).unwrap_or(values[0])
    }

    fn occupied(&self, state: State) -> Bitboard {
        state.squares[..self.pieces.len()].iter().copied().collect()
    }

    fn in_check(&self, state: State, side: Color) -> bool {
        let placed = || self.pieces.iter().zip(state.squares);
        let (_, king) = placed().find(|(piece, _)| **piece == Piece::new(side, Kind::King)).unwrap();
        placed().any(|(&piece, from)| {
            piece.color() != side && attacks::of(piece, from, self.occupied(state)).contains(king)
        })
    }
}
