//! The PGN tokenizer.

use super::glyphs::{self, Glyph};
use super::source::{Source, is_space};
use super::tag_pair::TagPair;
use super::{GameResult, MAX_TEXT, Problem, words};
use std::io::Read;

pub(super) enum Token<'a> {
    Tag(String, String),
    Comment(String),
    Glyph(Glyph),
    /// A move number with one dot, as White's moves have.
    Number(usize),
    /// A move number without a dot.
    BareNumber(&'a str),
    /// Dots that are not those of a [`Token::Number`], with or without a number.
    Dots,
    Open,
    Close,
    Result(GameResult),
    /// Text that should be a move.
    Word(&'a str),
    /// A check sign, or other text that adds nothing.
    Ignored,
}

/// What lies between the last token and the next.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[expect(clippy::enum_variant_names, reason = "`Gap::New` would not say what is new")]
pub(super) enum Gap {
    SameLine,
    NewLine,
    BlankLine,
}

pub(super) struct Lexer<R> {
    pub source: Source<R>,
    gap: Gap,
}

impl<R: Read> Lexer<R> {
    pub fn new(input: R) -> Lexer<R> {
        Lexer { source: Source::new(input), gap: Gap::BlankLine }
    }

    /// Moves up to the next token, unless the file ends first.
    pub fn seek(&mut self) -> Option<Gap> {
        loop {
            self.source.skip_until(|ch| !is_space(ch));
            match self.source.rest().as_bytes().first() {
                Some(b'%') if self.gap > Gap::SameLine => self.source.next_line().then_some(())?,
                Some(_) => return Some(self.gap),
                None => {
                    self.source.next_line().then_some(())?;
                    self.gap = if self.gap == Gap::SameLine { Gap::NewLine } else { Gap::BlankLine };
                }
            }
        }
    }

    /// Skips the rest of the line, or as much as comes before a tag: joined files may lack a line end.
    pub fn skip_prose(&mut self) {
        self.gap = Gap::SameLine;
        while let Some(first) = self.source.rest().chars().next() {
            self.source.advance(first.len_utf8());
            self.source.skip_until(|ch| ch == '[');
            if self.source.rest().starts_with("[Event \"") {
                return;
            }
        }
    }

    /// Takes the token that [`Lexer::seek`] found. Even a bad one is consumed.
    pub fn token(&mut self) -> Result<Token<'_>, Problem> {
        self.gap = Gap::SameLine;
        let rest = self.source.rest();
        let (token, length) = match rest.as_bytes().first() {
            Some(b'[') => return self.tag(),
            Some(b'{') => return self.brace_comment(),
            Some(b';') => return self.line_comment(),
            Some(b'(') if rest.starts_with("(=)") => (Token::Ignored, 3),
            Some(b'(') => (Token::Open, 1),
            Some(b')') => (Token::Close, 1),
            Some(b'*') if rest[1..].chars().next().is_none_or(words::ends_word) => {
                (Token::Result(GameResult::Unknown), 1)
            }
            _ => match short_token(rest) {
                Some((Token::Dots, length)) if rest.as_bytes()[length - 1].is_ascii_digit() => {
                    return Ok(Token::BareNumber(self.source.take(length)));
                }
                Some(found) => found,
                None => return self.word(),
            },
        };
        self.source.advance(length);
        Ok(token)
    }

    fn word(&mut self) -> Result<Token<'_>, Problem> {
        let rest = self.source.rest();
        let length = words::move_length(rest).max(rest.ceil_char_boundary(1));
        if length > MAX_TEXT {
            self.source.advance(length);
            self.source.skip_until(words::ends_word);
            return Err(Problem::TooLong("token"));
        }
        Ok(Token::Word(self.source.take(length)))
    }

    fn tag(&mut self) -> Result<Token<'_>, Problem> {
        let tag = TagPair::at(self.source.rest()).ok_or(Problem::Tag);
        match tag.and_then(|tag| Ok((tag.canonical_name().to_string(), tag.value()?))) {
            Ok((name, (value, length))) => {
                self.source.advance(length);
                Ok(Token::Tag(name, value))
            }
            Err(problem) => {
                self.source.skip_until(|_| false);
                Err(problem)
            }
        }
    }

    fn line_comment(&mut self) -> Result<Token<'_>, Problem> {
        let mut comment = Comment::default();
        // The comment will be written between braces, where it could not hold one.
        comment.push(&self.source.rest()[1..].replace('{', "(").replace('}', ")"));
        self.source.skip_until(|_| false);
        comment.finish()
    }

    /// A missing brace must cost one game and not the rest of the file, so the next game's tags end the comment,
    /// unless the next brace closes it.
    fn brace_comment(&mut self) -> Result<Token<'_>, Problem> {
        let mut comment = Comment::default();
        let mut is_closed = false;
        self.source.advance(1);
        loop {
            let rest = self.source.rest();
            let brace = rest.find('}');
            let length = brace.unwrap_or(rest.len());
            comment.push(self.source.take(length));
            if brace.is_some() {
                self.source.advance(1);
                self.gap = Gap::SameLine;
                return comment.finish();
            }
            if !self.source.rest().is_empty() {
                continue;
            }
            self.gap = if length == 0 && self.gap > Gap::SameLine { Gap::BlankLine } else { Gap::NewLine };
            if !self.source.next_line() {
                return Err(Problem::OpenComment);
            }
            if !is_closed && self.starts_next_game() {
                is_closed = self.source.next_brace() == Some('}');
                if !is_closed {
                    return Err(Problem::OpenComment);
                }
            }
        }
    }

    fn starts_next_game(&mut self) -> bool {
        let rest = self.source.rest();
        TagPair::at(rest).is_some_and(|tag| self.gap == Gap::BlankLine || tag.name == "Event")
            && rest.trim_end().ends_with("\"]")
    }
}

/// A result, move number or glyph at the start of `text`, and its length.
#[inline]
fn short_token(text: &str) -> Option<(Token<'static>, usize)> {
    let token = |glyph: Glyph| if glyph[0] == 0 { Token::Ignored } else { Token::Glyph(glyph) };
    if text.starts_with(|first: char| first.is_ascii_alphabetic()) && !text.starts_with("e.") {
        return None;
    }
    if let Some(after) = text.strip_prefix('$') {
        let digits = after.find(|ch: char| !ch.is_ascii_digit()).unwrap_or(after.len());
        return Some((token([after[..digits].parse().ok()?; 2]), 1 + digits));
    }
    // No result has a space after a dot, and this is how most move numbers are written.
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    if text[digits..].starts_with(". ") {
        return Some((number_token(&text[..=digits]), digits + 1));
    }
    (words::result(text).map(|(result, length)| (Token::Result(result), length)))
        .or_else(|| words::move_number(text).map(|length| (number_token(&text[..length]), length)))
        .or_else(|| glyphs::at_start(text).map(|(glyph, length)| (token(glyph), length)))
}

fn number_token(text: &str) -> Token<'static> {
    text.strip_suffix('.').and_then(|digits| digits.parse().ok()).map_or(Token::Dots, Token::Number)
}

/// A comment's words, one space apart, so that the way its lines were wrapped does not matter.
#[derive(Default)]
struct Comment {
    text: String,
    bytes_seen: usize,
}

impl Comment {
    fn push(&mut self, part: &str) {
        self.bytes_seen += part.len() + usize::from(self.bytes_seen > 0);
        if self.bytes_seen > MAX_TEXT {
            return;
        }
        self.text.reserve(part.len());
        for word in part.split(is_space).filter(|word| !word.is_empty()) {
            if !self.text.is_empty() {
                self.text.push(' ');
            }
            self.text.push_str(word);
        }
    }

    fn finish(self) -> Result<Token<'static>, Problem> {
        match self.text.is_empty() {
            _ if self.bytes_seen > MAX_TEXT => Err(Problem::TooLong("comment")),
            true => Ok(Token::Ignored),
            false => Ok(Token::Comment(self.text)),
        }
    }
}
