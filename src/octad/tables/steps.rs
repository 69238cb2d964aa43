//! Octad's moves, castling aside, for all places of the kings at once. The tests hold it to the plain rules.

use super::king_pairs::KingPairs;
use logic::models::Kind;
use logic::octad_book::placement::{Man, Placement, ones};
use std::sync::LazyLock;

/// For each man's code and cell, the cells that it attacks on an empty board.
static ATTACKS: LazyLock<[[u16; 16]; 16]> = LazyLock::new(|| {
    let mut table = [[0; 16]; 16];
    for man in Kind::ALL.into_iter().flat_map(|kind| [Man::new(kind, true), Man::new(kind, false)]) {
        let reach = |from| (0..16).filter(|&to| attacks(man, from, to)).map(|to| 1 << to).sum();
        table[usize::from(man.code())] = std::array::from_fn(|from| reach(from as i8));
    }
    table
});

/// The cells strictly between two that share a line.
static BETWEEN: LazyLock<[[u16; 16]; 16]> = LazyLock::new(|| {
    let between = |from: i8, to: i8| {
        let (files, ranks) = (to % 4 - from % 4, to / 4 - from / 4);
        let distance =
            if attacks(Man::new(Kind::Queen, true), from, to) { files.abs().max(ranks.abs()) } else { 0 };
        (1..distance).map(|steps| 1 << (from + steps * (4 * ranks.signum() + files.signum()))).sum()
    };
    std::array::from_fn(|from| std::array::from_fn(|to| between(from as i8, to as i8)))
});

fn attacks(man: Man, from: i8, to: i8) -> bool {
    let (files, ranks) = ((to % 4 - from % 4).abs(), to / 4 - from / 4);
    let (diagonal, straight) = (files == ranks.abs(), files * ranks == 0);
    from != to
        && match man.kind() {
            Kind::Pawn => files == 1 && ranks == if man.moves() { 1 } else { -1 },
            Kind::Knight => files * ranks.abs() == 2,
            Kind::Bishop => diagonal,
            Kind::Rook => straight,
            Kind::Queen => diagonal || straight,
            Kind::King => files.max(ranks.abs()) == 1,
        }
}

/// The cells that a man attacks if no king is in the way, each with the cells that it passes over.
#[inline]
fn reach(man: Man, from: u8, occupied: u16) -> impl Iterator<Item = (u8, u16)> {
    let between = &BETWEEN[usize::from(from)];
    ones(ATTACKS[usize::from(man.code())][usize::from(from)])
        .map(|to| (to, between[usize::from(to)]))
        .filter(move |(_, path)| path & occupied == 0)
}

/// The places for the kings that make a legal position of `placement`.
pub fn legal_kings(placement: Placement) -> KingPairs {
    let occupied = placement.occupied();
    let mut legal = KingPairs::APART & KingPairs::clear_of(occupied);
    for (from, man) in placement.men().filter(|(_, man)| man.moves()) {
        for (to, path) in reach(man, from, occupied) {
            legal = legal & !(KingPairs::waiter_on(1 << to) & KingPairs::mover_on(!path));
        }
    }
    legal
}

/// What a move asks of the kings. Like all of a [`Step`], it is seen from the side that moves next.
#[derive(Clone, Copy)]
pub enum Route {
    /// Another man moves, over these cells.
    Over(u16),
    /// The king steps to one of these cells.
    KingTo(u16),
}

impl Route {
    /// Where the kings can have stood, if the move left them on a pair of `after`.
    #[inline(always)]
    pub fn origins(self, after: KingPairs) -> KingPairs {
        match self {
            Route::Over(0) => after,
            Route::Over(path) => after & KingPairs::clear_of(path),
            Route::KingTo(cells) => (after & KingPairs::waiter_on(cells)).waiter_stepped(),
        }
    }
}

/// A move, which is legal where the kings are legal both before and after it.
#[derive(Clone, Copy)]
pub struct Step {
    pub after: Placement,
    pub route: Route,
    /// True if it captures or moves a pawn, and so leads to another table.
    pub restarts_clock: bool,
    pub skipped: Option<u8>,
}

impl Step {
    fn restarting(after: Placement, route: Route) -> Step {
        Step { after, route, restarts_clock: true, skipped: None }
    }
}

/// Every move of the side to move, but for en passant. The king's step to an empty cell comes first.
pub fn for_each_step(placement: Placement, mut visit: impl FnMut(Step)) {
    let board = placement.turned();
    let occupied = board.occupied();
    visit(Step { after: board, route: Route::KingTo(u16::MAX), restarts_clock: false, skipped: None });
    for (from, man) in board.men() {
        let lifted = board.without(from);
        if man.moves() {
            visit(Step::restarting(lifted, Route::KingTo(1 << from)));
        } else if man.kind() == Kind::Pawn {
            pawn_steps(lifted, from, &mut visit);
        } else {
            for (to, path) in
                reach(man, from, occupied).filter(|&(to, _)| board.on(to).is_none_or(Man::moves))
            {
                let (after, restarts_clock) = (lifted.with(to, man), board.on(to).is_some());
                visit(Step { after, route: Route::Over(path), restarts_clock, skipped: None });
            }
        }
    }
}

fn pawn_steps(lifted: Placement, from: u8, visit: &mut impl FnMut(Step)) {
    let pawn = Man::new(Kind::Pawn, false);
    let ahead = Some(from - 4).filter(|&to| lifted.on(to).is_none());
    let captures = reach(pawn, from, 0).map(|(to, _)| to).filter(|&to| lifted.on(to).is_some_and(Man::moves));
    for to in captures.chain(ahead) {
        for &kind in if to < 4 { &Kind::PROMOTIONS[..] } else { &[Kind::Pawn] } {
            visit(Step::restarting(lifted.with(to, Man::new(kind, false)), Route::Over(0)));
        }
    }
    if let Some(skipped) = ahead.filter(|_| from >= 12 && lifted.on(from - 8).is_none()) {
        let step = Step::restarting(lifted.with(from - 8, pawn), Route::Over(1 << skipped));
        visit(Step { skipped: Some(skipped), ..step });
    }
}

/// The captures en passant that the side to move has after a pawn skipped a cell.
pub fn steps_in_passing(placement: Placement, skipped: u8) -> impl Iterator<Item = Step> {
    let (board, to, pawn) = (placement.turned(), 15 - skipped, Man::new(Kind::Pawn, false));
    reach(Man::new(Kind::Pawn, true), to, 0).filter(move |&(from, _)| board.on(from) == Some(pawn)).map(
        move |(from, _)| Step::restarting(board.without(from).without(to + 4).with(to, pawn), Route::Over(0)),
    )
}
