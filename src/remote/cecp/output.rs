//! Parses the lines that a CECP engine prints.

use crate::pgn::GameResult;
use crate::remote::{Evaluation, SearchInfo};

/// Scores beyond this count the moves to a mate.
const MATE: i32 = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output<'a> {
    Feature(&'a str),
    /// A move, or one leg of it if it ends in a comma.
    Move(&'a str),
    Resign,
    Claim(GameResult),
    /// A claim of a win that names no colour.
    ClaimWin,
    OfferDraw,
    /// A rejected move, with the text that follows "Illegal move".
    IllegalMove(&'a str),
    IllegalPosition,
    Pong(&'a str),
    Thinking(SearchInfo),
    Other,
}

impl Output<'_> {
    pub fn parse(line: &str) -> Output<'_> {
        let line = line.trim();
        let words: Vec<&str> = line.split_ascii_whitespace().take(4).collect();
        let claim = |result| if line.contains("resign") { Output::Resign } else { Output::Claim(result) };
        match words[..] {
            ["feature", ..] => Output::Feature(&line["feature".len()..]),
            ["move", text, ..] => Output::Move(text),
            // The form of protocol version 1.
            [number, "...", text, ..] if number.starts_with(|c: char| c.is_ascii_digit()) => {
                Output::Move(text)
            }
            ["resign", ..] | ["White" | "Black" | "computer", "resigns", ..] => Output::Resign,
            [result, ..] if result.starts_with("1-0") => claim(GameResult::WhiteWins),
            [result, ..] if result.starts_with("0-1") => claim(GameResult::BlackWins),
            [result, ..] if result.starts_with("1/2-1/2") => claim(GameResult::Draw),
            // The results of GNU Chess 4, which CECP keeps.
            ["White", "mates" | "mates!", ..] => Output::Claim(GameResult::WhiteWins),
            ["Black", "mates" | "mates!", ..] => Output::Claim(GameResult::BlackWins),
            ["Draw"] | ["Draw", "by", ..] | ["game", "is", "a", "draw"] => Output::Claim(GameResult::Draw),
            ["computer", "mates", ..] => Output::ClaimWin,
            ["opponent", "mates", ..] | ["checkmate"] => Output::Resign,
            ["offer", "draw", ..] => Output::OfferDraw,
            ["pong", number, ..] => Output::Pong(number),
            ["tellusererror", "Illegal", "position", ..] => Output::IllegalPosition,
            ["Illegal" | "illegal", second, ..] if second.starts_with("move") => {
                Output::IllegalMove(line.split_once("move").map_or("", |parts| parts.1))
            }
            [depth, score, time, _] => thinking(depth, score, time).map_or(Output::Other, Output::Thinking),
            _ => Output::Other,
        }
    }
}

fn thinking(depth: &str, score: &str, time: &str) -> Option<SearchInfo> {
    time.parse::<f64>().ok()?;
    let evaluation = match score.parse::<i32>().ok()? {
        score if score.unsigned_abs() > MATE.unsigned_abs() => {
            Evaluation::Mate(score - MATE * score.signum())
        }
        score => Evaluation::Centipawns(score),
    };
    // As in xboard, any one character may follow the depth: `3+`, `3-`, `7.` or `7&`.
    let depth = depth.strip_suffix(|last: char| !last.is_ascii_digit()).unwrap_or(depth);
    Some(SearchInfo { evaluation, depth: depth.parse().ok()? })
}

/// False for thinking output that is only a bound, which ends in `!` or `?`, or a book move, at depth 0.
pub fn has_exact_score(line: &str, info: SearchInfo) -> bool {
    info.depth > 0 && !line.trim_end().ends_with(['!', '?'])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_parsed() {
        let mated = SearchInfo { evaluation: Evaluation::Mate(-3), depth: 9 };
        for (line, meaning) in [
            (" move  e2e4 ", Output::Move("e2e4")),
            ("12. ... Nf6", Output::Move("Nf6")),
            ("0-1 {White resigns}", Output::Resign),
            ("0-1 {Black mates}", Output::Claim(GameResult::BlackWins)),
            ("Illegal move (in check): e1e2", Output::IllegalMove(" (in check): e1e2")),
            ("9 -100003 15 4000 Kh1 Qf1#", Output::Thinking(mated)),
            ("9+ -100003 15 4000 Kh1", Output::Thinking(mated)),
            ("1/2-1/2{Stalemate}", Output::Claim(GameResult::Draw)),
            ("White mates", Output::Claim(GameResult::WhiteWins)),
            ("Draw by repetition", Output::Claim(GameResult::Draw)),
            ("computer mates", Output::ClaimWin),
            ("offer draw", Output::OfferDraw),
            ("White to move", Output::Other),
            ("# move e2e4", Output::Other),
            ("moves are generated", Output::Other),
        ] {
            assert_eq!(Output::parse(line), meaning, "{line}");
        }
    }
}
