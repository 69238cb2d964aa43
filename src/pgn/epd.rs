//! Files with a position on each line: FEN, or EPD with its operations.

use super::source::{Source, is_space};
use super::start::from_unlabelled_fen;
use super::{Decoding, Encoding, Lines, Problem, ReadError};
use logic::variants::{AnyPosition, Variant};
use std::io::Read;

/// A position and what its line says about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Epd {
    /// The line in the file, counted from 1.
    pub line: usize,
    pub position: AnyPosition,
    /// Each opcode with its operands, unquoted.
    pub operations: Vec<(String, Vec<String>)>,
}

impl Epd {
    /// The operands of an opcode, in whatever case the file spells it.
    pub fn operands(&self, opcode: &str) -> Option<&[String]> {
        self.operations.iter().find(|found| found.0.eq_ignore_ascii_case(opcode)).map(|found| &found.1[..])
    }
}

/// The positions of a FEN or EPD file, one at a time. A bad line gives an error, and the next one follows.
///
/// It takes the same encodings as [`Reader`](super::Reader), and skips comments and lines without a board.
///
/// ```
/// use dyad::pgn::EpdReader;
/// use logic::variants::Variant;
/// let text = "# Mates in one\r\n7k/8/6K1/8/8/8/8/R7 w - - bm Ra8#; id \"first; easy\";\r\n";
/// let epd = EpdReader::new(text.as_bytes(), Variant::Chess).next().unwrap().unwrap();
/// assert_eq!((epd.line, &epd.operands("id").unwrap()[0][..]), (2, "first; easy"));
/// ```
pub struct EpdReader<R> {
    lines: Lines<R>,
    variant: Variant,
}

impl<R: Read> EpdReader<R> {
    /// Reads `input`, which needs no buffer, as positions of `variant` unless the FEN implies another.
    pub fn new(input: R, variant: Variant) -> EpdReader<R> {
        EpdReader { lines: Lines { source: Source::new(input) }, variant }
    }

    /// Decodes with this encoding, if one is given, instead of guessing.
    pub fn with_encoding(mut self, encoding: Option<&'static Encoding>) -> EpdReader<R> {
        self.lines.source.decoder.set_encoding(encoding);
        self
    }

    /// How the text so far was decoded.
    pub fn decoding(&self) -> Decoding {
        self.lines.source.decoder.decoding
    }
}

impl<R: Read> Iterator for EpdReader<R> {
    type Item = Result<Epd, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.lines.find_map(|entry| {
            let read = |(line, text): (usize, String)| {
                read_line(&text, line, self.variant).map_err(|problem| ReadError { line, problem })
            };
            entry.and_then(read).transpose()
        })
    }
}

fn read_line(text: &str, line: usize, variant: Variant) -> Result<Option<Epd>, Problem> {
    let Some(text) = from_the_board_on(text) else { return Ok(None) };
    let mut groups = split_operations(&text).into_iter();
    let mut fields = groups.next().unwrap_or_default();
    let field_count = fields.iter().enumerate().take_while(|(index, word)| is_field(*index, word)).count();
    let operations = std::iter::once(fields.split_off(field_count))
        .chain(groups)
        .filter(|words| !words.is_empty())
        .map(|mut words| (words.remove(0), words))
        .collect();
    let mut epd = Epd { line, position: AnyPosition::start(variant), operations };
    if fields.len() == 4 {
        let counter =
            |opcode, default| epd.operands(opcode).and_then(<[_]>::first).map_or(default, String::as_str);
        fields.extend([counter("hmvc", "0"), counter("fmvn", "1")].map(str::to_string));
    }
    let fen = fields.join(" ");
    epd.position = from_unlabelled_fen(&fen, variant).map_err(Problem::Position)?;
    Ok(Some(epd))
}

/// The line without what people put around a position: a number, a label, a spreadsheet's quotes, a tag.
fn from_the_board_on(line: &str) -> Option<String> {
    let line = line.trim_matches(is_space);
    if line.starts_with(['#', '%', ';']) || line.starts_with("//") {
        return None;
    }
    let is_board = |word: &&str| {
        word.matches('/').count() >= 3 && !word.starts_with('/') && !word.contains(['.', '-', '_'])
    };
    let board = line.split(|ch| is_space(ch) || matches!(ch, '"' | ',' | ';')).find(is_board)?;
    if board.contains("://") {
        return None;
    }
    let (before, text) = line.split_at(line.find(board)?);
    Some(match text.rfind('"') {
        Some(end) if before.ends_with('"') => text[..end].replace("\"\"", "\""),
        _ => text.to_string(),
    })
}

/// The opcodes of test suites that no move can be taken for.
fn is_opcode(word: &str) -> bool {
    matches!(word, "bm" | "am" | "dm" | "id" | "ce" | "pv" | "acd" | "acn" | "acs" | "hmvc" | "fmvn")
}

/// The words of each operation. Quotes hold a word together, and a missing semicolon is accepted.
fn split_operations(text: &str) -> Vec<Vec<String>> {
    let (mut groups, mut words) = (Vec::new(), Vec::new());
    let (mut rest, mut follows_quote) = (text, false);
    while let Some(first) = rest.chars().next() {
        let after = &rest[first.len_utf8()..];
        // The first operation follows the position's fields.
        let reach = if groups.is_empty() { 8 } else { 1 };
        let has_opcode = words.iter().take(reach).any(|word: &String| is_opcode(word));
        rest = match first {
            ';' => {
                groups.push(std::mem::take(&mut words));
                follows_quote = false;
                after
            }
            '"' | '“' => {
                let (word, beyond) = after.split_once(['"', '”']).unwrap_or((after, ""));
                // `c1` to `c8` are squares too, but no text follows a move.
                let is_comment_opcode = |last: &mut String| matches!(last.as_bytes(), [b'c', b'0'..=b'9']);
                if let Some(opcode) = words.pop_if(|last| has_opcode && is_comment_opcode(last)) {
                    groups.push(std::mem::replace(&mut words, vec![opcode]));
                }
                words.push(word.to_string());
                follows_quote = true;
                beyond
            }
            _ if is_space(first) || first == ',' => after,
            _ => {
                let end = rest.find(|ch| is_space(ch) || matches!(ch, ';' | ',')).unwrap_or(rest.len());
                let word = &rest[..end];
                let is_suffix = word == "e.p." || word.chars().all(|ch| "+#!?".contains(ch));
                match words.last_mut() {
                    Some(last) if has_opcode && is_suffix && !is_opcode(last) => last.push_str(word),
                    _ if (has_opcode || follows_quote) && is_opcode(word) => {
                        groups.push(std::mem::replace(&mut words, vec![word.to_string()]));
                    }
                    _ => words.push(word.to_string()),
                }
                follows_quote = false;
                &rest[end..]
            }
        };
    }
    groups.push(words);
    groups
}

/// Whether the word at this place is still part of the position, or the first opcode.
fn is_field(index: usize, word: &str) -> bool {
    let is_counter = word.chars().all(|ch| ch.is_ascii_digit() || ch == '+');
    match index {
        0 | 1 => true,
        2 => !is_opcode(word),
        3 => {
            word == "-" || is_counter || word.len() == 2 && word.ends_with(|last: char| last.is_ascii_digit())
        }
        _ => is_counter,
    }
}
