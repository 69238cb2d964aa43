//! Patterns for an engine's lines: `*` is any text, `<legal>` a legal move, and `|` separates alternatives.

pub const LEGAL: &str = "<legal>";
/// A backslash makes one of these stand for itself.
const SPECIAL: &str = ";*|{<\\";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Token {
    Byte(u8),
    Any,
    Legal,
}

#[derive(Clone, Debug)]
pub struct Pattern {
    pub text: String,
    alternatives: Vec<Vec<Token>>,
}

impl Pattern {
    pub fn new(text: &str) -> Pattern {
        let alternatives = unescape(text).split(|&byte| byte == (b'|', false)).map(tokens).collect();
        Pattern { text: text.to_string(), alternatives }
    }

    pub fn has_legal(&self) -> bool {
        self.alternatives.iter().flatten().any(|&token| token == Token::Legal)
    }

    /// For each alternative that fits `line`, the words that stand where it has `<legal>`.
    pub fn matches<'a>(&self, line: &'a str) -> impl Iterator<Item = Vec<&'a str>> {
        self.alternatives.iter().filter_map(move |tokens| fit(tokens, line))
    }
}

fn tokens(mut bytes: &[(u8, bool)]) -> Vec<Token> {
    let legal: Vec<(u8, bool)> = LEGAL.bytes().map(|byte| (byte, false)).collect();
    let mut tokens = Vec::new();
    while let Some(&first) = bytes.first() {
        let (token, length) = match first {
            (b'*', false) => (Token::Any, 1),
            _ if bytes.starts_with(&legal) => (Token::Legal, legal.len()),
            (byte, _) => (Token::Byte(byte), 1),
        };
        tokens.push(token);
        bytes = &bytes[length..];
    }
    tokens
}

/// Wildcard matching that backtracks only to the latest `*`, so that no line takes exponential time.
fn fit<'a>(tokens: &[Token], line: &'a str) -> Option<Vec<&'a str>> {
    let (mut next, mut at, mut words, mut star) = (0, 0, Vec::new(), None);
    loop {
        let length = match tokens.get(next) {
            None if at == line.len() => return Some(words),
            None => None,
            Some(Token::Any) => {
                star = Some((next + 1, at, words.len()));
                Some(0)
            }
            Some(Token::Byte(byte)) => (line.as_bytes().get(at) == Some(byte)).then_some(1),
            Some(Token::Legal) => {
                let word = line.get(at..).and_then(|rest| rest.split([' ', '\t']).next());
                word.filter(|word| !word.is_empty()).inspect(|word| words.push(*word)).map(str::len)
            }
        };
        if let Some(length) = length {
            (next, at) = (next + 1, at + length);
        } else {
            let (resume, start, kept) = star.filter(|&(_, start, _)| start < line.len())?;
            (next, at, star) = (resume, start + 1, Some((resume, start + 1, kept)));
            words.truncate(kept);
        }
    }
}

/// The bytes of `text`, each with whether it was escaped. A backslash that starts no escape stays.
pub fn unescape(text: &str) -> Vec<(u8, bool)> {
    let (mut rest, mut bytes) = (text.as_bytes(), Vec::new());
    let digit = |byte: u8| char::from(byte).to_digit(16).map(|digit| digit as u8);
    while let Some(&first) = rest.first() {
        let escaped = match *rest {
            [b'\\', b't', ..] => Some((b'\t', 2)),
            [b'\\', b'r', ..] => Some((b'\r', 2)),
            [b'\\', b'x', high, low, ..] => {
                digit(high).zip(digit(low)).map(|(high, low)| (high << 4 | low, 4))
            }
            [b'\\', byte, ..] if SPECIAL.as_bytes().contains(&byte) => Some((byte, 2)),
            _ => None,
        };
        let (byte, length) = escaped.unwrap_or((first, 1));
        bytes.push((byte, escaped.is_some()));
        rest = &rest[length..];
    }
    bytes
}

/// Text that stands for itself in a command or a pattern.
pub fn escape(text: &str) -> String {
    let escaped = |c: char| match c {
        _ if SPECIAL.contains(c) => format!("\\{c}"),
        _ if c.is_ascii_control() => format!("\\x{:02x}", u32::from(c)),
        _ => c.to_string(),
    };
    text.chars().map(escaped).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(pattern: &str, line: &str) -> Option<String> {
        Pattern::new(pattern).matches(line).next().map(|words| words.join(" "))
    }

    #[test]
    fn stars_alternatives_and_moves_match() {
        assert_eq!(words("a*b*c|d", "a b é b c").as_deref(), Some(""));
        assert_eq!(words("resign|* pv <legal> <legal>*", "1 pv  pv e4 e5 f4").as_deref(), Some("e4 e5"));
        for (pattern, line) in [("a*b", "abc"), ("move <legal>", "move "), ("move <legal>", "move e4 e5")] {
            assert_eq!(words(pattern, line), None, "{pattern}");
        }
        assert_eq!(words(&"*a".repeat(40), &("a".repeat(30_000) + "b")), None);
    }

    #[test]
    fn escaped_text_matches_only_itself() {
        let text = "* | <legal> \\t {2*a};\u{7}";
        assert_eq!(words(&escape(text), text).as_deref(), Some(""));
        assert_eq!(words(&escape("a*"), "ab"), None);
    }
}
