//! Names the likely cause of an illegal move, a refused move or a resignation, from the game alone.
//!
//! The check in which a bug shows is often not the one that is about it: a wrong knight shows in the first game.

use crate::remote::EngineError;
use crate::remote::cecp::{Output, with_board};
use crate::session::{Problem, coordinates};
use logic::game::Game;
use logic::models::{Board, Kind, Move, Piece, Square};
use logic::notation::{Illegal, MoveError, read_move};
use logic::variants::{AnyPosition, Position};

const REMOVE_VICTIMS: &str =
    "A piece that was captured is still on your board. Remove the victim of each capture.";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Diagnosis {
    /// The check that is about the cause. With `None`, that is the one in which it showed.
    pub check: Option<&'static str>,
    /// Replaces that check's advice.
    pub advice: Option<String>,
    /// Replaces the move parser's reason.
    pub detail: Option<String>,
    pub scope: Scope,
}

/// How much a cause explains.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scope {
    /// One rule.
    #[default]
    Rule,
    /// One way of leaving the king attacked.
    KingSafety,
    /// How a piece moves, or where the pieces stand. Any other rule can seem broken as a result.
    Basic,
}

/// A common mistake in making a move on the board.
#[derive(Clone, Copy, PartialEq, Eq)]
enum UpdateBug {
    EnPassantVictimStays,
    RookStays,
    PromotesTo(Kind),
}

pub fn diagnose(problem: &Problem, game: &Game) -> Diagnosis {
    match problem {
        Problem::Engine(EngineError::IllegalMove { text, reason: MoveError::Illegal(reason) }) => {
            illegal_move(game, text, *reason)
        }
        Problem::Engine(EngineError::IllegalMove { .. }) => advice(
            "Write a move as two squares, with a lower-case letter for a promotion: `move e7e5`, `move c7d8q`.",
            Scope::Rule,
        ),
        Problem::Engine(EngineError::Refusal(line)) => {
            refused_move(game, line).map_or(Diagnosis::default(), |(before, mv)| refusal(&before, mv))
        }
        Problem::Unexpected(line) if Output::parse(line) == Output::Resign => {
            let moves = game.position().legal_moves();
            let kind = moves.first().and_then(|&mv| special_kind(mv));
            kind.filter(|_| moves.iter().all(|&mv| special_kind(mv) == kind))
                .map_or(Diagnosis::default(), rule)
        }
        Problem::Forbidden(line) if line.len() == 1 => rule("promotion"),
        _ => Diagnosis::default(),
    }
}

/// The move that an `Illegal move` line quotes, or else the last one, with the game before it.
pub fn refused_move(game: &Game, line: &str) -> Option<(Game, Move)> {
    let mut before = game.clone();
    while let Some(mv) = before.undo() {
        if line.contains(&coordinates(before.position(), mv)) {
            return Some((before, mv));
        }
    }
    let mut before = game.clone();
    before.undo().map(|mv| (before, mv))
}

fn rule(check: &'static str) -> Diagnosis {
    Diagnosis { check: Some(check), ..Diagnosis::default() }
}

fn advice(text: &str, scope: Scope) -> Diagnosis {
    Diagnosis { advice: Some(text.to_string()), scope, ..Diagnosis::default() }
}

/// The check that asks the engine to make such a move.
fn special_kind(mv: Move) -> Option<&'static str> {
    let kinds = [
        (mv.is_castle(), "castling"),
        (mv.is_en_passant(), "en passant"),
        (mv.promotion().is_some(), "promotion"),
        (mv.is_drop(), "drops"),
    ];
    kinds.into_iter().find_map(|(is_so, check)| is_so.then_some(check))
}

fn illegal_move(game: &Game, text: &str, reason: Illegal) -> Diagnosis {
    let position = game.position();
    if let Some(diagnosis) = update_bug(game, |wrong| read_move(wrong, text).is_ok()) {
        return diagnosis;
    }
    let [from, to] = [text.get(..2), text.get(2..4)].map(|name| name.and_then(Square::parse));
    let kind = from.and_then(|from| position.board().piece_on(from)).map(Piece::kind);
    let files = from.zip(to).map_or(0, |(from, to)| from.file().abs_diff(to.file()));
    let is_en_passant =
        kind == Some(Kind::Pawn) && files == 1 && to.is_some_and(|to| looks_like_en_passant(game, to));
    let may_capture_en_passant =
        position.legal_moves().iter().any(|mv| mv.is_en_passant() && mv.origin() == from);
    let is_castling = kind == Some(Kind::King) && files == 2 && from.is_some_and(|from| from.file() == 4);
    match reason {
        Illegal::KingInCheck
        | Illegal::NothingToCapture(_)
        | Illegal::Unreachable(_)
        | Illegal::OwnPiece(_)
            if is_en_passant =>
        {
            let is_in_time = to == game.moves().last().and_then(|&last| skipped_square(position, last));
            let detail = if is_in_time {
                "en passant would leave its king in check"
            } else {
                "en passant is allowed only straight after the double step"
            };
            Diagnosis { detail: Some(detail.to_string()), ..rule("illegal en passant") }
        }
        Illegal::KingInCheck => {
            king_safety(position, from, kind == Some(Kind::King) || text.starts_with('K'))
        }
        Illegal::Blocked | Illegal::Unreachable(_) if may_capture_en_passant => Diagnosis {
            check: Some("en passant"),
            ..advice(
                "A pawn that captures en passant goes diagonally, to the square that the other pawn skipped.",
                Scope::Rule,
            )
        },
        Illegal::CastlingOutOfCheck | Illegal::CastlingThroughCheck => {
            Diagnosis { scope: Scope::KingSafety, ..rule("castling through check") }
        }
        Illegal::NoCastlingRight => rule("castling rights"),
        Illegal::Blocked | Illegal::OwnPiece(_) if is_castling => rule("castling rights"),
        Illegal::MustPromote | Illegal::CannotPromote => rule("promotion"),
        Illegal::NotInPocket(_) | Illegal::Occupied(_) | Illegal::PawnOnBackRank => rule("illegal drops"),
        Illegal::EmptyOrigin(_) | Illegal::WrongTurn(_) | Illegal::Unreachable(_)
            if from.is_some_and(|from| moves_as_captured_piece(game, from, to)) =>
        {
            Diagnosis {
                detail: Some("it moves a piece that was captured".to_string()),
                ..advice(REMOVE_VICTIMS, Scope::Basic)
            }
        }
        Illegal::OwnPiece(to) if victim_on(game, to).is_some() => advice(REMOVE_VICTIMS, Scope::Basic),
        Illegal::Unreachable(_) | Illegal::Blocked | Illegal::OwnPiece(_) | Illegal::NothingToCapture(_) => {
            geometry(kind, reason)
        }
        _ => Diagnosis::default(),
    }
}

/// Whether a pawn that goes diagonally to `to` may be taking the square for an en passant square.
fn looks_like_en_passant(game: &Game, to: Square) -> bool {
    let (position, side) = (game.position(), game.position().side_to_move());
    let passed = to.step(0, -side.forward()).and_then(|square| position.board().piece_on(square));
    let passes_pawn = to.relative_to(side).rank() == 5 && passed == Some(Piece::new(!side, Kind::Pawn));
    let was_skipped = || {
        game.positions().skip(1).zip(game.moves()).any(|(after, &mv)| skipped_square(&after, mv) == Some(to))
    };
    let target = position.board().piece_on(to);
    target.is_none() && passes_pawn || target.is_none_or(|piece| piece.color() == side) && was_skipped()
}

/// The square that a pawn has skipped, if `mv` was its double step to the position `after`.
fn skipped_square(after: &AnyPosition, mv: Move) -> Option<Square> {
    let (from, to) = (mv.origin()?, mv.to());
    let is_double_step = after.board().kind(Kind::Pawn).contains(to) && from.rank().abs_diff(to.rank()) == 2;
    is_double_step.then(|| Square::new(to.file(), (from.rank() + to.rank()) / 2))
}

fn king_safety(position: &AnyPosition, from: Option<Square>, is_king: bool) -> Diagnosis {
    let safety = position.king_safety();
    let checker =
        safety.checkers.first().and_then(|square| Some((position.board().piece_on(square)?.kind(), square)));
    let (check, detail) = match checker {
        _ if is_king => ("king safety", "the king steps onto an attacked square".to_string()),
        _ if safety.checkers.has_several() => {
            ("double check", "in double check only the king may move".to_string())
        }
        Some((kind, square)) if !from.is_some_and(|from| safety.pinned.contains(from)) => {
            ("check", format!("its king stays in check from the {kind} on {square}"))
        }
        _ => ("pins", "the piece is pinned to its king".to_string()),
    };
    Diagnosis { detail: Some(detail), scope: Scope::KingSafety, ..rule(check) }
}

fn geometry(kind: Option<Kind>, reason: Illegal) -> Diagnosis {
    let text = match (kind, reason) {
        (None, _) => return Diagnosis::default(),
        (Some(Kind::Pawn), _) => return Diagnosis { scope: Scope::Basic, ..rule("pawn moves") },
        (_, Illegal::Blocked) => "A bishop, rook or queen stops at the first piece in its way.".to_string(),
        (_, Illegal::OwnPiece(_)) => "No piece may move to a square that its own side holds.".to_string(),
        (Some(kind), _) => {
            format!(
                "Check the steps of your {kind}, and that none leaves the board and comes back at the other edge."
            )
        }
    };
    Diagnosis { check: Some("every piece"), ..advice(&text, Scope::Basic) }
}

/// An engine that checks its opponent's moves refuses those that its generator lacks.
fn refusal(before: &Game, mv: Move) -> Diagnosis {
    let (position, text) = (before.position(), coordinates(before.position(), mv));
    if let Some(diagnosis) = update_bug(before, |wrong| read_move(wrong, &text).is_err()) {
        return diagnosis;
    }
    let kind = position.moving_piece(mv).kind();
    let lacks =
        |what: &str| format!("Your generator lacks {what}, or your test for check wrongly rejects it.");
    let (check, text, scope) = match special_kind(mv) {
        Some("castling") => ("castling", lacks("this castling move"), Scope::Rule),
        Some("promotion") => return rule("opponent's promotion"),
        Some("drops") => return rule("opponent's drops"),
        Some(check) => return rule(check),
        None if [mv.from(), mv.to()].into_iter().any(|square| victim_on(before, square).is_some()) => {
            let text = lacks(&format!("this {kind} move"))
                + " Or a piece that was captured on one of its squares is still on your board.";
            return advice(&text, Scope::Basic);
        }
        None if kind == Kind::Pawn => ("pawn moves", lacks("this pawn move"), Scope::Basic),
        None => ("every piece", lacks(&format!("this {kind} move")), Scope::Basic),
    };
    Diagnosis { check: Some(check), ..advice(&text, scope) }
}

/// The piece that was last captured on a square.
fn victim_on(game: &Game, square: Square) -> Option<Piece> {
    let captures = game.positions().zip(game.moves()).filter(|(_, mv)| mv.is_capture() && mv.to() == square);
    captures.last().and_then(|(position, _)| position.board().piece_on(square))
}

fn moves_as_captured_piece(game: &Game, from: Square, to: Option<Square>) -> bool {
    let (Some(victim), Some(to)) = (victim_on(game, from), to) else { return false };
    let (files, ranks) = (from.file().abs_diff(to.file()), from.rank().abs_diff(to.rank()));
    let (is_straight, is_diagonal) = (files == 0 || ranks == 0, files == ranks);
    victim.color() == game.position().side_to_move()
        || match victim.kind() {
            Kind::Pawn => files <= 1 && ranks <= 2,
            Kind::Knight => files * ranks == 2,
            Kind::Bishop => is_diagonal,
            Kind::Rook => is_straight,
            Kind::Queen | Kind::King => is_straight || is_diagonal,
        }
}

/// Tries the usual mistakes in updating a board, for one that `explains` what the engine did.
fn update_bug(game: &Game, explains: impl Fn(&AnyPosition) -> bool) -> Option<Diagnosis> {
    let position = game.position();
    let bugs = [
        (UpdateBug::EnPassantVictimStays, "opponent's en passant"),
        (UpdateBug::RookStays, "opponent's castling"),
        (UpdateBug::PromotesTo(Kind::Queen), "opponent's promotion"),
        (UpdateBug::PromotesTo(Kind::Pawn), "opponent's promotion"),
    ];
    let rights = position.fen().split(' ').nth(2)?.to_string();
    let rebuild =
        |board: &Board| with_board(position.variant(), board, position.side_to_move(), &rights).ok();
    // The rebuilt position has no pockets and no en passant square, which must not pass for an explanation.
    if rebuild(position.board()).is_none_or(|right| explains(&right)) {
        return None;
    }
    let fits = |bug| rebuild(&board_with(game, bug)).is_some_and(|wrong| explains(&wrong));
    bugs.into_iter().find(|&(bug, _)| fits(bug)).map(|(_, check)| rule(check))
}

fn board_with(game: &Game, bug: UpdateBug) -> Board {
    let mut board = game.start().board().clone();
    for (position, &mv) in game.positions().zip(game.moves()) {
        let (side, to) = (position.side_to_move(), position.destination(mv));
        let mut remove = |square| board.piece_on(square).inspect(|_| board.set(square, None));
        let piece = mv.origin().and_then(&mut remove).unwrap_or(position.moving_piece(mv));
        if mv.is_en_passant() && bug != UpdateBug::EnPassantVictimStays {
            remove(mv.victim_square());
        } else if mv.is_castle() && bug != UpdateBug::RookStays {
            let rook = remove(Square::new(if to.file() > 4 { 7 } else { 0 }, to.rank()));
            board.set(Square::new((to.file() + 4) / 2, to.rank()), rook);
        }
        let promoted =
            mv.promotion().map(|right| if let UpdateBug::PromotesTo(wrong) = bug { wrong } else { right });
        board.set(to, Some(promoted.map_or(piece, |kind| Piece::new(side, kind))));
    }
    board
}
