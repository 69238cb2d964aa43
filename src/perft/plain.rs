//! Textbook perft, for any variant. The fast versions are tested against it.
//!
//! ```
//! use dyad::perft::plain;
//! use logic::variants::Chess;
//! assert_eq!(plain::make_unmake(&mut Chess::start(), 3), 8902);
//! assert_eq!(plain::bulk(&mut Chess::start(), 3), 8902);
//! assert_eq!(plain::stats(&mut Chess::start(), 3).captures, 34);
//! ```

use super::Counts;
use logic::containers::MoveList;
use logic::generators::Wanted;
use logic::models::Move;
use logic::variants::Position;

/// Makes and unmakes every move, as a search does.
pub fn make_unmake(position: &mut impl Position, depth: u32) -> u64 {
    if depth == 0 {
        return 1;
    }
    let mut nodes = 0;
    for_each_child(position, |child, _| nodes += make_unmake(child, depth - 1));
    nodes
}

/// Bulk counting: the moves of the last ply are counted without being made.
pub fn bulk(position: &mut impl Position, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => position.count_moves().into(),
        _ => {
            let mut nodes = 0;
            for_each_child(position, |child, _| nodes += bulk(child, depth - 1));
            nodes
        }
    }
}

/// Makes every move, and counts those of the last ply by type.
pub fn stats(position: &mut impl Position, depth: u32) -> Counts {
    if depth == 0 {
        return Counts::of_nodes(1);
    }
    let mut counts = Counts::default();
    for_each_child(position, |child, mv| {
        counts.add(if depth == 1 { classify(child, mv) } else { stats(child, depth - 1) });
    });
    counts
}

/// The stats of the one leaf that `mv` has just led to.
pub(super) fn classify(leaf: &impl Position, mv: Move) -> Counts {
    Counts {
        nodes: 1,
        captures: mv.is_capture().into(),
        en_passant: mv.is_en_passant().into(),
        castles: mv.is_castle().into(),
        promotions: mv.promotion().is_some().into(),
        checks: leaf.in_check().into(),
        mates: (leaf.in_check() && leaf.special_outcome().is_none() && leaf.count_moves() == 0).into(),
    }
}

pub(super) fn for_each_child<P: Position>(position: &mut P, mut visit: impl FnMut(&mut P, Move)) {
    let mut moves = MoveList::new();
    position.generate(Wanted::All, &mut moves);
    for &mv in &moves {
        position.make(mv);
        visit(position, mv);
        position.unmake();
    }
}
