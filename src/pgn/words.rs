//! The small tokens of movetext, and how a line of them is told from prose.

use super::source::is_space;
use super::{GameResult, glyphs};
use logic::notation::looks_like_move;

/// True for what ends a word of movetext.
#[inline]
pub(super) fn ends_word(ch: char) -> bool {
    is_space(ch) || matches!(ch, '{' | '}' | '(' | ')' | '[' | ';' | '$' | '*')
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
    let digits = text.len() - text.trim_start_matches(|ch: char| ch.is_ascii_digit()).len();
    let rest = text[digits..].trim_start_matches(['.', '…']);
    let length = text.len() - rest.len();
    // Without a dot, what begins with a zero is castling or a null move.
    (length > digits || digits > 0 && !text.starts_with('0') && rest.chars().next().is_none_or(ends_word))
        .then_some(length)
}

/// The length of the move with which `text` begins, without the symbols after it.
pub(super) fn move_length(text: &str) -> usize {
    let plain = text.bytes().take_while(u8::is_ascii_alphanumeric).count();
    if matches!(text.as_bytes().get(plain), None | Some(b' ' | b'+')) {
        return plain;
    }
    let mut end = text.find(|ch| ends_word(ch) || glyphs::is_symbol(ch)).unwrap_or(text.len());
    if let [b'(', b'A'..=b'Z', b')', ..] = text.as_bytes()[end..]
        && text[..end].ends_with(|last: char| last.is_ascii_digit() || last == '=')
    {
        return end + 3;
    }
    let word = &text[..end];
    end -= ["=", "=/", "-/", "−/"].iter().find(|tail| word.ends_with(*tail)).map_or(0, |tail| tail.len());
    let opens_symbol = word.len() > 2 && word.ends_with(['-', '−', '–']) && text[end..].starts_with('+');
    if opens_symbol { word.trim_end_matches(['-', '−', '–']).len() } else { end }
}

/// Drops the selectors that phones put after figurines.
pub(super) fn without_selectors(word: &str) -> String {
    word.replace(['\u{fe0e}', '\u{fe0f}'], "")
}

/// True if a word has the form of a move in any language, or is one typo away from it.
pub(super) fn is_move_shaped(word: &str) -> bool {
    let word = without_selectors(word);
    let is_square = |pair: &[u8]| matches!(pair, [b'a'..=b'h', b'1'..=b'8']);
    let has_square = word.chars().count() <= 7 && word.as_bytes().windows(2).any(is_square);
    // Dashes and zeros are more often a ruler or a number than a move.
    has_square || looks_like_move(&word) && word.contains(|ch| !matches!(ch, '-' | '0'))
}

/// The part of a line that tells moves from prose. A whole file may be on one line.
fn beginning(line: &str) -> &str {
    &line[..line.floor_char_boundary(1000)]
}

/// What the words of a line are, up to its first comment.
#[derive(Default)]
struct WordCounts {
    moves: usize,
    /// The moves that follow a number and a dot.
    numbered: usize,
    others: usize,
    opens_with_numbered_move: bool,
    has_result: bool,
}

impl WordCounts {
    fn of(line: &str) -> WordCounts {
        let (mut counts, mut is_numbered) = (WordCounts::default(), false);
        let before_comment = beginning(line).split(['{', ';']).next().unwrap_or_default();
        for word in before_comment.split(ends_word).filter(|word| !word.is_empty()) {
            if result(word).is_some() {
                counts.has_result = true;
                continue;
            }
            let number = move_number(word).unwrap_or(0);
            is_numbered |= word[..number].ends_with(['.', '…']);
            let word = &word[number..][..move_length(&word[number..])];
            if is_move_shaped(word) || is_numbered && is_misspelt_move(word) {
                counts.opens_with_numbered_move |= is_numbered && counts.moves + counts.others == 0;
                counts.numbered += usize::from(is_numbered);
                counts.moves += 1;
            } else if word.contains(char::is_alphabetic) {
                counts.others += 1;
            }
            is_numbered &= word.is_empty();
            if counts.opens_with_numbered_move {
                break;
            }
        }
        counts
    }
}

/// True if a line between games holds moves rather than prose.
pub(super) fn has_moves(line: &str) -> bool {
    let counts = WordCounts::of(line);
    counts.opens_with_numbered_move
        || counts.moves > counts.others
        || counts.numbered > 1
        || counts.numbered > 0 && (counts.has_result || counts.moves == counts.others)
}

/// True if anything in a line could belong to a game that has not ended.
pub(super) fn has_any_movetext(line: &str) -> bool {
    let (counts, line) = (WordCounts::of(line), beginning(line));
    counts.moves > 0
        || counts.has_result
        || looks_like_move(line)
        || line.contains('{')
        || line.trim_end().ends_with('*')
}

fn is_misspelt_move(word: &str) -> bool {
    word.chars().count() <= 6
        && word.starts_with(char::is_alphabetic)
        && word.ends_with(|last: char| last.is_ascii_digit())
}
