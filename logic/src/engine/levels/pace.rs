//! How long a person would think about a move. A level finds it in milliseconds, which is no way to play against a clock.

use crate::game::Game;
use crate::models::Move;
use crate::search::Clock;
use crate::variants::Position;
use std::time::Duration;

/// Without a move count, the clock is spread over this many moves.
const HORIZON: u32 = 40;
/// An ordinary move takes this much of its share of the clock...
const SHARE_USED: f64 = 0.6;
/// ...but even at a long time control, nobody wants to wait for a program.
const MAX_ORDINARY_TIME: Duration = Duration::from_secs(8);
/// The time that it takes to pick up a piece and put it down.
const MIN_TIME: Duration = Duration::from_millis(800);
/// The first moves come from memory. They get slower until this one.
const OPENING_MOVES: usize = 10;

/// At most twice an ordinary move's time, and never more than a tenth of the clock.
pub(in crate::engine) fn think_time(
    game: &Game,
    mv: Move,
    clock: Clock,
    random: &mut fastrand::Rng,
) -> Duration {
    let position = game.position();
    let moves_to_go = clock.moves_to_go.map_or(HORIZON, |moves| moves.saturating_add(2).min(HORIZON));
    let share = (clock.remaining / moves_to_go).saturating_add(clock.increment);
    let is_recapture = game.moves().last().is_some_and(|last| last.is_capture() && last.to() == mv.to());
    let effort = match position.count_moves() {
        1 => 0.0,
        _ if is_recapture => 0.3,
        2..=5 => 0.5,
        _ => (position.move_number() as f64 / OPENING_MOVES as f64).min(1.0),
    };
    // From a half to twice the usual time, with the short ones the more common.
    let spread = (2.0 * random.f64() - 1.0).exp2();
    let time = share.mul_f64(SHARE_USED).min(MAX_ORDINARY_TIME).mul_f64(effort * spread);
    time.max(MIN_TIME.min(share / 2)).min(clock.remaining / 10)
}
