//! A move holds just what XBoard writes: `e2e4`, or `e7e8q` for a promotion.

use super::bitboard::Square;
use super::piece::Kind;
use std::fmt;

#[derive(Clone, Copy, PartialEq, Hash)]
pub struct Move {
    pub from: Square,
    pub to: Square,
    pub promotion: Option<Kind>,
}

impl Move {
    pub fn parse(text: &str) -> Option<Move> {
        let promotion = match text.get(4..)? {
            "" => None,
            letter => Some(Kind::ALL.into_iter().find(|kind| kind.letter() == letter)?),
        };
        Some(Move { from: Square::parse(text.get(..2)?)?, to: Square::parse(text.get(2..4)?)?, promotion })
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}{}", self.from, self.to, self.promotion.map_or("", Kind::letter))
    }
}
