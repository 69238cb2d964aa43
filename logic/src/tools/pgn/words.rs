//! The small tokens of movetext, and how a line of them is told from prose.

use super::GameResult;
use super::source::is_space;
use crate::rules::notation::looks_like_move;

/// Signs and their glyph numbers, longest first. Number 0 is for those that add nothing to the move.
#[rustfmt::skip]
const SIGNS: [(&str, u8); 32] = [
    ("e.p.", 0), ("+/-", 16), ("-/+", 17), ("+/=", 14), ("=/+", 15),
    ("!!", 3), ("??", 4), ("!?", 5), ("?!", 6), ("+-", 18), ("-+", 19), ("+=", 14), ("=+", 15),
    ("+−", 18), ("−+", 19), ("!", 1), ("?", 2), ("‼", 3), ("⁇", 4), ("⁉", 5), ("⁈", 6), ("□", 7),
    ("=", 10), ("∞", 13), ("⩲", 14), ("⩱", 15), ("±", 16), ("∓", 17),
    ("+", 0), ("#", 0), ("†", 0), (",", 0),
];

/// True for what ends a word of movetext.
pub(super) fn ends_word(letter: char) -> bool {
    is_space(letter) || matches!(letter, '{' | '}' | '(' | ')' | '[' | ';' | '$' | '*')
}

/// The glyph number and the length of the sign with which `text` begins.
pub(super) fn sign(text: &str) -> Option<(u8, usize)> {
    SIGNS.iter().find(|(sign, _)| text.starts_with(sign)).map(|&(sign, glyph)| (glyph, sign.len()))
}

/// The result with which `text` begins, and its length. `1 - 0`, `1:0`, `½–½` and `0.5-0.5` all count.
pub(super) fn result(text: &str) -> Option<(GameResult, usize)> {
    let (white, rest) = half_points(text)?;
    let other = rest.trim_start_matches(' ').strip_prefix(['-', ':', '‐', '‑', '–', '—', '−']);
    let (black, rest) = other.map_or(Some((1, rest)), |other| half_points(other.trim_start_matches(' ')))?;
    let result = match (white, black) {
        (2, 0) => GameResult::WhiteWins,
        (0, 2) => GameResult::BlackWins,
        (1, 1) => GameResult::Draw,
        _ => return None,
    };
    (!rest.starts_with(['-', '–']) && !rest.starts_with(char::is_alphanumeric))
        .then_some((result, text.len() - rest.len()))
}

fn half_points(text: &str) -> Option<(u8, &str)> {
    [("1/2", 1), ("½", 1), ("0.5", 1), ("0,5", 1), ("1", 2), ("0", 0)]
        .into_iter()
        .find_map(|(spelling, halves)| Some((halves, text.strip_prefix(spelling)?)))
}

/// The length of the move number, or of the bare dots, with which `text` begins.
pub(super) fn move_number(text: &str) -> Option<usize> {
    let digits = text.len() - text.trim_start_matches(|letter: char| letter.is_ascii_digit()).len();
    let rest = text[digits..].trim_start_matches(['.', '…']);
    let length = text.len() - rest.len();
    // Without a dot, what begins with a zero is castling or a null move.
    (length > digits || digits > 0 && !text.starts_with('0') && rest.chars().next().is_none_or(ends_word))
        .then_some(length)
}

/// The length of the move with which `text` begins, without the signs after it.
pub(super) fn move_length(text: &str) -> usize {
    let mut end = text.find(|letter| ends_word(letter) || is_mark(letter)).unwrap_or(text.len());
    if let [b'(', b'Q' | b'R' | b'B' | b'N', b')', ..] = text.as_bytes()[end..] {
        return end + 3;
    }
    let word = &text[..end];
    end -= ["=", "=/", "-/"].iter().find(|tail| word.ends_with(*tail)).map_or(0, |tail| tail.len());
    let opens_sign = word.len() > 2 && word.ends_with(['-', '−']) && text[end..].starts_with('+');
    if opens_sign { word.trim_end_matches(['-', '−']).len() } else { end }
}

fn is_mark(letter: char) -> bool {
    matches!(letter, '+' | '#' | '!' | '?' | ',') || !letter.is_ascii() && "†‼⁇⁉⁈□∞⩲⩱±∓".contains(letter)
}

/// Drops the selectors that phones put after figurines.
pub(super) fn without_selectors(word: &str) -> String {
    word.replace(['\u{fe0e}', '\u{fe0f}'], "")
}

/// True if a line outside any comment holds moves rather than prose.
pub(super) fn has_moves(line: &str) -> bool {
    let start = &line[..line.floor_char_boundary(200)];
    let (mut moves, mut others, mut is_numbered) = (0, 0, false);
    let before_comment = start.split(['{', ';']).next().unwrap_or_default();
    for word in before_comment.split(ends_word).filter(|word| !word.is_empty() && result(word).is_none()) {
        let number = move_number(word).unwrap_or(0);
        is_numbered |= moves + others == 0 && word[..number].ends_with(['.', '…']);
        let word = &word[number..];
        let word = without_selectors(&word[..move_length(word)]);
        // Dashes and noughts are more often a ruler or a number than a move.
        if looks_like_move(&word) && word.contains(|letter| !matches!(letter, '-' | '0')) {
            moves += 1;
        } else if is_numbered && moves + others == 0 && is_misspelt_move(&word) {
            return true;
        } else if word.contains(char::is_alphabetic) {
            others += 1;
        }
    }
    moves > others || is_numbered && moves > 0 && others <= moves
}

fn is_misspelt_move(word: &str) -> bool {
    word.len() <= 6
        && word.starts_with(char::is_alphabetic)
        && word.ends_with(|last: char| last.is_ascii_digit())
}
