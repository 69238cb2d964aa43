//! Marks the squares to which a lifted piece can go. Where xboard does not know the rules, it allows only those.

use logic::link::{Target, TargetKind};
use logic::models::Square;

/// Follows the mouse, because a move in two legs is put down and lifted again on its way.
#[derive(Default)]
pub(super) struct Mouse {
    targets: Vec<Target>,
    /// Where the piece has made a stop, and where it goes on to.
    stop: Option<(Square, Square)>,
}

impl Mouse {
    pub fn put(&mut self, square: Option<Square>) {
        self.stop = std::mem::take(&mut self.targets).iter().find_map(|target| match target.kind {
            TargetKind::FirstLeg(last) if Some(target.square) == square => Some((target.square, last)),
            _ => None,
        });
    }

    /// The `highlight` line for the piece on `square` or from the holdings, whose own moves lead to `targets`.
    pub fn lift(&mut self, square: Option<Square>, targets: Vec<Target>, size: u8) -> String {
        self.targets = match self.stop.take() {
            Some((stop, last)) if Some(stop) == square => {
                vec![Target { square: last, kind: TargetKind::Quiet }]
            }
            _ => targets,
        };
        let rows: Vec<String> = (0..size).rev().map(|rank| self.row(rank, size)).collect();
        format!("highlight {}", rows.join("/"))
    }

    fn row(&self, rank: u8, size: u8) -> String {
        let colors: Vec<Option<char>> = (0..size).map(|file| self.color(Square::new(file, rank))).collect();
        let runs = colors.chunk_by(|left, right| left.is_none() && right.is_none());
        runs.map(|run| run[0].map_or(run.len().to_string(), String::from)).collect()
    }

    fn color(&self, square: Square) -> Option<char> {
        self.targets.iter().find(|target| target.square == square).map(|target| match target.kind {
            TargetKind::Capture => 'R',
            TargetKind::Promotion => 'M',
            TargetKind::FirstLeg(_) => 'C',
            _ => 'Y',
        })
    }
}
