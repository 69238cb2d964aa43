//! Reads a tag pair, such as `[White "Réti"]`.

use super::source::is_space;
use super::{MAX_TEXT, Problem};

/// Without quotes, only these names tell a tag from a remark in square brackets.
const WELL_KNOWN: [&str; 10] =
    ["Event", "Site", "Date", "Round", "White", "Black", "Result", "FEN", "SetUp", "Variant"];

/// A tag pair that has been recognised by its beginning.
pub(super) struct TagPair<'a> {
    pub name: &'a str,
    /// `None` if the value has no quotes.
    closing_quotes: Option<&'static [char]>,
    /// The line, from the value on.
    tail: &'a str,
    head_length: usize,
}

impl<'a> TagPair<'a> {
    /// The tag with which `line` begins.
    #[inline]
    pub fn at(line: &'a str) -> Option<TagPair<'a>> {
        if line.starts_with('[') { TagPair::parse(line) } else { None }
    }

    fn parse(line: &'a str) -> Option<TagPair<'a>> {
        let inside = line.strip_prefix('[')?.trim_start_matches(is_space);
        let (name, after) = inside.split_at(inside.find(|ch| !is_name_char(ch))?);
        let after = after.trim_start_matches(is_space);
        let (closing_quotes, tail): (Option<&[char]>, _) = if let Some(tail) = after.strip_prefix('"') {
            (Some(&['"']), tail)
        } else if let Some(tail) = after.strip_prefix(['“', '”', '„']) {
            (Some(&['"', '“', '”']), tail)
        } else if WELL_KNOWN.contains(&name) {
            (None, after)
        } else {
            return None;
        };
        (!name.is_empty()).then(|| TagPair {
            name,
            closing_quotes,
            tail,
            head_length: line.len() - tail.len(),
        })
    }

    /// The name as the standard spells it.
    pub fn canonical_name(&self) -> &'a str {
        WELL_KNOWN.into_iter().find(|name| name.eq_ignore_ascii_case(self.name)).unwrap_or(self.name)
    }

    /// The value, and the length of the whole tag.
    pub fn value(&self) -> Result<(String, usize), Problem> {
        let found = match self.closing_quotes {
            Some(quotes) => quoted(self.tail, quotes),
            None => self.tail.find(']').map(|end| (self.tail[..end].trim().to_string(), end + 1)),
        };
        match found {
            Some((value, length)) if self.head_length + length <= MAX_TEXT => {
                Ok((value, self.head_length + length))
            }
            _ if self.head_length + self.tail.len() > MAX_TEXT => Err(Problem::TooLong("tag")),
            _ => Err(Problem::Tag),
        }
    }
}

pub(super) fn is_name_char(ch: char) -> bool {
    ch.is_alphanumeric() || matches!(ch, '_' | '-' | '+' | '#' | '=' | ':' | '.')
}

/// Many programs escape nothing, so only a quote before the bracket or the line's end closes the value.
fn quoted(text: &str, quotes: &[char]) -> Option<(String, usize)> {
    let plain = text.bytes().take_while(|byte| byte.is_ascii() && !matches!(byte, b'"' | b'\\')).count();
    let (mut value, mut chars) = (text[..plain].to_string(), text[plain..].chars());
    loop {
        let ch = chars.next()?;
        let rest = chars.as_str();
        if quotes.contains(&ch) {
            let after = rest.trim_start_matches(is_space);
            if let Some(beyond) = after.strip_prefix(']').or(after.is_empty().then_some("")) {
                return Some((value, text.len() - beyond.len()));
            }
        }
        // In `"C:\games\"]` the last backslash escapes nothing.
        let escapes = ch == '\\'
            && rest.starts_with(['"', '\\'])
            && !rest.strip_prefix("\"]").is_some_and(|after| after.chars().all(is_space));
        value.push(if escapes { chars.next()? } else { ch });
    }
}
