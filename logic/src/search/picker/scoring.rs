//! Move scoring. Moves are scored as they leave the generators.

use super::OrderingInfo;
use super::queue::MoveQueue;
use crate::generators::MoveSink;
use crate::generators::checks::Checks;
use crate::models::{Bitboard, Move, MoveKind, Piece, Square};
use crate::search::history::History;
use crate::search::{params, see};
use crate::variants::Position;

/// Scores captures and promotions: most valuable victim, least valuable attacker (MVV-LVA), and history.
pub(in crate::search) struct NoisyScorer<'a, P> {
    pub position: &'a P,
    pub history: &'a History,
    pub queue: &'a mut MoveQueue,
}

impl<P: Position> MoveSink for NoisyScorer<'_, P> {
    #[inline(always)]
    fn single(&mut self, mv: Move) {
        let attacker = self.position.moving_piece(mv).kind().index() as i32;
        let victim = params::victim_weight() * see::gain(self.position, mv);
        let history = self.history.noisy(self.position, mv) * params::noisy_history_weight() / 64;
        self.queue.push(mv, victim - attacker + history, false);
    }
}

/// Scores quiet moves by their history, with a bonus for escaping a threat, for making one, for the killer and for a safe check.
pub(in crate::search) struct QuietScorer<'a, P> {
    pub position: &'a P,
    pub history: &'a History,
    pub ordering: &'a OrderingInfo,
    pub killer: Option<Move>,
    /// From [`crate::search::threats::Threats::attacking_squares`].
    pub attacking: [Bitboard; 6],
    pub queue: &'a mut MoveQueue,
}

impl<P: Position> QuietScorer<'_, P> {
    /// Scores the moves of one piece, so that what they have in common is looked up once.
    #[inline(always)]
    fn score(&mut self, piece: Piece, from: Square, is_drop: bool, moves: impl Iterator<Item = Move>) {
        let (OrderingInfo { context, threats, checks }, kind) = (self.ordering, piece.kind());
        let (history, danger) =
            (self.history.quiets(context, piece, from, is_drop), threats.by_lesser_than(kind));
        let minor = params::escape_minor();
        let escape = [0, minor, minor, params::escape_rook(), params::escape_queen(), 0][kind.index()];
        let for_leaving = escape * i32::from(danger.contains(from) & !is_drop);
        let checking = if is_drop { checks.squares(kind) } else { checks.targets(kind, from) };
        for mv in moves {
            let mut score = history.to(mv.to()) + for_leaving - escape * i32::from(danger.contains(mv.to()))
                + params::attack_bonus() * i32::from(self.attacking[kind.index()].contains(mv.to()))
                + params::killer_bonus() * i32::from(Some(mv) == self.killer);
            let is_check = checking.contains(mv.to());
            if is_check && is_safe_check(self.position, checks, mv) {
                score += params::check_bonus();
            }
            self.queue.push(mv, score, is_check);
        }
    }
}

impl<P: Position> MoveSink for QuietScorer<'_, P> {
    #[inline(always)]
    fn single(&mut self, mv: Move) {
        self.score(
            self.position.moving_piece(mv),
            mv.from(),
            P::HAS_DROPS && mv.is_drop(),
            std::iter::once(mv),
        );
    }

    #[inline(always)]
    fn piece_moves(&mut self, from: Square, targets: Bitboard, kind: MoveKind) {
        if let Some(piece) = self.position.board().piece_on(from) {
            self.score(piece, from, false, targets.into_iter().map(|to| Move::new(from, to, kind)));
        }
    }
}

/// A check that loses nothing. The reply to a discovered check has no time to take the piece that moved.
#[inline(always)]
pub(in crate::search) fn is_safe_check(position: &impl Position, checks: &Checks, mv: Move) -> bool {
    checks.is_discovered_by(mv) || see::see_ge(position, mv, -params::safe_check_margin())
}
