//! Sorts failures into kinds, so that two with one cause can be recognised.

use super::failure::Failure;
use crate::remote::Fault;
use logic::models::Square;
use logic::notation::{Illegal, MoveError};
use logic::variants::{AnyPosition, Position};
use std::mem::{Discriminant, discriminant};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Symptom {
    Crash(String),
    Silence,
    /// It gives up, or claims a result, in a position that has moves.
    Resignation,
    /// It calls a legal move illegal.
    Refusal,
    Illegal(Violation),
    Other(String),
}

/// The rule that a move breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Violation {
    IgnoredCheck,
    DoubleCheck,
    Pin,
    KingStep,
    CastlingThroughCheck,
    CastlingRight,
    NotAMove,
    Other(Discriminant<Illegal>),
}

impl Symptom {
    /// `position` is the one in which the engine was asked, if any.
    pub fn of(failure: &Failure, position: Option<&AnyPosition>) -> Symptom {
        match (failure, position) {
            (Failure::Fault(Fault::Exited(story)), _) => Symptom::Crash(story.clone()),
            (Failure::Fault(Fault::OutOfTime | Fault::Silent(_) | Fault::Deaf), _) => Symptom::Silence,
            (Failure::Fault(Fault::FalseClaim(_)) | Failure::Resignation(_), _) => Symptom::Resignation,
            (Failure::Fault(Fault::Refusal(_)), _) => Symptom::Refusal,
            (Failure::Fault(Fault::IllegalMove { text, reason }), Some(position)) => {
                Symptom::Illegal(Violation::of(position, text, *reason))
            }
            (Failure::Fault(fault), _) => Symptom::Other(fault.to_string()),
            (Failure::Blunder { text, .. } | Failure::Wrong(text) | Failure::NotAsked(text), _) => {
                Symptom::Other(text.clone())
            }
        }
    }

    /// True for a move that would be legal if kings could not be checked, which the first stage waives.
    pub fn is_about_check(&self) -> bool {
        use Violation::*;
        matches!(self, Symptom::Illegal(IgnoredCheck | DoubleCheck | Pin | KingStep | CastlingThroughCheck))
    }
}

impl Violation {
    fn of(position: &AnyPosition, text: &str, reason: MoveError) -> Violation {
        let MoveError::Illegal(reason) = reason else { return Violation::NotAMove };
        let (from, safety) = (text.get(..2).and_then(Square::parse), position.king_safety());
        let is_king = from == Some(position.board().king(position.side_to_move())) || text.starts_with('K');
        match reason {
            Illegal::KingInCheck if is_king => Violation::KingStep,
            Illegal::KingInCheck if safety.checkers.has_several() => Violation::DoubleCheck,
            Illegal::KingInCheck if from.is_some_and(|from| safety.pinned.contains(from)) => Violation::Pin,
            Illegal::KingInCheck if safety.checkers.any() => Violation::IgnoredCheck,
            Illegal::KingInCheck => Violation::Pin,
            Illegal::CastlingOutOfCheck | Illegal::CastlingThroughCheck => Violation::CastlingThroughCheck,
            Illegal::NoCastlingRight => Violation::CastlingRight,
            reason => Violation::Other(discriminant(&reason)),
        }
    }

    /// The name of the check that is about this rule.
    pub fn check(self) -> Option<&'static str> {
        match self {
            Violation::IgnoredCheck => Some("check"),
            Violation::DoubleCheck => Some("double check"),
            Violation::Pin => Some("pins"),
            Violation::KingStep => Some("king safety"),
            Violation::CastlingThroughCheck => Some("castling through check"),
            Violation::CastlingRight => Some("castling rights"),
            Violation::NotAMove | Violation::Other(_) => None,
        }
    }

    /// Words that say more than "king would be in check".
    pub fn explanation(self) -> Option<&'static str> {
        match self {
            Violation::IgnoredCheck => Some("its king stays in check"),
            Violation::DoubleCheck => Some("in double check only the king may move"),
            Violation::Pin => Some("the piece is pinned to its king"),
            Violation::KingStep => Some("the king steps onto an attacked square"),
            _ => None,
        }
    }
}
