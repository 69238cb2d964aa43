//! The annotation symbols, and their numeric annotation glyphs (NAGs).

/// A symbol's glyph after a move of White's, and after one of Black's. 0 adds nothing to the move.
pub(super) type Glyph = [u8; 2];

const fn both(number: u8) -> Glyph {
    [number, number]
}

/// Each glyph with its spellings, the usual one first. Numbers past 139 are ChessBase's and Scid's.
const SYMBOLS: [(Glyph, &[&str]); 38] = [
    (both(0), &["+", "#", "†", "‡", ",", "e.p.", "\u{fe0e}", "\u{fe0f}"]),
    (both(1), &["!"]),
    (both(2), &["?"]),
    (both(3), &["!!", "‼"]),
    (both(4), &["??", "⁇"]),
    (both(5), &["!?", "⁉"]),
    (both(6), &["?!", "⁈"]),
    (both(7), &["□", "◻"]),
    (both(10), &["="]),
    (both(13), &["∞", "~"]),
    (both(14), &["⩲", "+=", "+/="]),
    (both(15), &["⩱", "=+", "=/+"]),
    (both(16), &["±", "+/-", "+/−"]),
    (both(17), &["∓", "-/+", "−/+"]),
    (both(18), &["+−", "+-", "+–"]),
    (both(19), &["−+", "-+", "–+"]),
    (both(20), &["+−−", "+--"]),
    (both(21), &["−−+"]),
    ([23, 22], &["⊙", "⨀"]),
    ([26, 27], &["○"]),
    ([32, 33], &["⟳", "↻"]),
    ([36, 37], &["↑"]),
    ([40, 41], &["→"]),
    ([44, 45], &["=/∞", "=∞", "⯹"]),
    ([132, 133], &["⇆", "⇄"]),
    ([138, 139], &["⊕", "⨁"]),
    (both(140), &["∆", "Δ"]),
    (both(141), &["∇"]),
    (both(142), &["⌓"]),
    (both(143), &["≤"]),
    (both(146), &["N", "TN"]),
    (both(201), &["D"]),
    (both(239), &["⇔", "⟺"]),
    (both(240), &["⇗"]),
    (both(241), &["⊞"]),
    (both(242), &["⟫"]),
    (both(243), &["⟪"]),
    (both(245), &["⊥"]),
];

/// The usual symbol for a glyph, if it has one.
///
/// ```
/// assert_eq!([4, 14, 133, 99].map(dyad::pgn::glyph_symbol), [Some("??"), Some("⩲"), Some("⇆"), None]);
/// ```
pub fn glyph_symbol(number: u8) -> Option<&'static str> {
    SYMBOLS[1..].iter().find(|(glyph, _)| glyph.contains(&number)).map(|(_, symbols)| symbols[0])
}

fn spellings() -> impl Iterator<Item = (Glyph, &'static str)> {
    SYMBOLS.iter().flat_map(|&(glyph, symbols)| symbols.iter().map(move |&symbol| (glyph, symbol)))
}

/// The glyph and the length of the longest symbol with which `text` begins.
pub(super) fn at_start(text: &str) -> Option<(Glyph, usize)> {
    // Checks are most of the symbols in a file.
    if let [b'+' | b'#'] | [b'+' | b'#', b' ', ..] = text.as_bytes() {
        return Some((both(0), 1));
    }
    let fitting = spellings().filter(|(_, symbol)| text.starts_with(symbol));
    fitting.map(|(glyph, symbol)| (glyph, symbol.len())).max_by_key(|found| found.1)
}

/// The glyph that a whole word stands for: `N` for a novelty, `D` for a diagram.
pub(super) fn of_word(word: &str) -> Option<Glyph> {
    spellings().find(|(_, symbol)| *symbol == word).map(|found| found.0)
}

/// True for a character that is a symbol by itself, and so cannot be part of a move.
#[inline]
pub(super) fn is_symbol(ch: char) -> bool {
    match ch {
        '+' | '#' | '!' | '?' | ',' | '~' => true,
        // A selector may follow a figurine.
        '\0'..='\x7f' | '\u{fe0e}' | '\u{fe0f}' => false,
        _ => of_word(ch.encode_utf8(&mut [0; 4])).is_some(),
    }
}

/// True if both judge the move, or both the position.
pub(super) fn contradict(one: u8, other: u8) -> bool {
    [1..=6, 10..=21].iter().any(|group| group.contains(&one) && group.contains(&other))
}
