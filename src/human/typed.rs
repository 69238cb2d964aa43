//! Moves as people type them.

use anyhow::bail;
use logic::models::Move;
use logic::notation::{Illegal, MoveError, read_move};
use logic::variants::AnyPosition;

/// Reads a legal move. Unlike a file reader, it also accepts a move number, spaces and the wrong case.
pub fn read(position: &AnyPosition, text: &str) -> anyhow::Result<Move> {
    let text = text.trim();
    let bare = match text.trim_start_matches(|letter: char| letter.is_ascii_digit()) {
        rest if rest.starts_with('.') => rest.trim_start_matches('.'),
        _ => text,
    };
    let bare = bare.replace(' ', "");
    let lower = bare.to_ascii_lowercase();
    // The text as it stands comes first, so `bc4` is a bishop's move only if it is no pawn's.
    let as_bishop = lower.strip_prefix('b').filter(|rest| rest.len() > 1).map(|rest| format!("B{rest}"));
    let retry = if bare.starts_with('B') && bare.len() > 2 { format!("B{}", &lower[1..]) } else { lower };
    let attempts = [Some(bare), Some(retry), as_bishop].into_iter().flatten();
    let readings: Vec<_> = attempts.map(|attempt| read_move(position, &attempt)).collect();
    let shown: String = text.chars().take(20).flat_map(char::escape_debug).collect();
    let best =
        readings.iter().min_by_key(|reading| (reading.is_err(), **reading == Err(MoveError::NotAMove)));
    match best.copied().unwrap_or(Err(MoveError::NotAMove)) {
        Ok(Move::PASS) => bail!("cannot play {shown}: {}", Illegal::Pass),
        Ok(mv) => Ok(mv),
        Err(MoveError::NotAMove) => bail!("\"{shown}\" is not a move; moves look like Nf3, e2e4 or O-O"),
        Err(MoveError::Illegal(reason)) => bail!("cannot play {shown}: {reason}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::human::words::san;
    use logic::variants::Variant;

    #[test]
    fn loose_spellings_find_the_move_that_was_meant() {
        let position = AnyPosition::from_fen(Variant::Chess, "4k3/8/8/8/2p5/1P5p/4P3/4KB1R w K").unwrap();
        let meant =
            |text| read(&position, text).map(|mv| san(&position, mv)).map_err(|error| error.to_string());
        let spellings = [
            ("E4", "e4"),
            ("1. e4", "e4"),
            ("e2 e4", "e4"),
            ("bxc4", "bxc4"),
            ("bxh3", "Bxh3"),
            ("BG2", "Bg2"),
            ("B4", "b4"),
        ];
        for (text, expected) in spellings {
            assert_eq!(meant(text).as_deref(), Ok(expected));
        }
        assert_eq!(meant("Bxc4").unwrap_err(), "cannot play Bxc4: the way is blocked");
        assert_eq!(meant("--").unwrap_err(), "cannot play --: passing is not allowed");
        assert!(meant("\x1b[2J").unwrap_err().starts_with("\"\\u{1b}[2J\" is not a move"));
    }
}
