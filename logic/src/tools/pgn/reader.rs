//! Finds where each game of a PGN file begins and ends.

use super::draft::Draft;
use super::error::excerpt;
use super::lexer::{Gap, Lexer, Token};
use super::tag_pair::TagPair;
use super::{MAX_GAME_TEXT, Problem, ReadError, Record, words};
use crate::rules::variants::{AnyPosition, Variant};
use std::io::Read;

/// The games of a PGN file, one at a time. A bad game gives an error, and the next one follows.
///
/// It takes UTF-8, UTF-16 and Latin-1, any line ends, moves in any notation, games without tags or
/// result, and text between games.
pub struct Reader<R> {
    lexer: Lexer<R>,
    default_variant: Variant,
    default_start: AnyPosition,
}

impl<R: Read> Reader<R> {
    /// Reads `input`, which needs no buffer. Games whose tags tell no variant are of `default_variant`.
    pub fn new(input: R, default_variant: Variant) -> Reader<R> {
        Reader {
            lexer: Lexer::new(input),
            default_variant,
            default_start: AnyPosition::start(default_variant),
        }
    }

    /// Skips the text between games. Returns the comment, if any, that opens a game without tags.
    fn find_game(&mut self) -> Option<Option<String>> {
        let mut comment = None;
        loop {
            self.lexer.seek()?;
            let line = self.lexer.source.rest();
            if TagPair::at(line).is_some() {
                return Some(None);
            } else if line.starts_with('{') {
                comment = if let Ok(Token::Comment(text)) = self.lexer.token() { Some(text) } else { None };
            } else if !line.starts_with([';', '#']) && words::has_moves(line) {
                return Some(comment);
            } else {
                self.lexer.skip_prose();
            }
        }
    }

    fn read_game(&mut self, comment: Option<String>) -> Result<Record, ReadError> {
        let mut draft = Draft::new(self.default_variant, &self.default_start);
        let (mut line, first_byte) = (self.lexer.source.line, self.lexer.source.bytes_read);
        comment.into_iter().for_each(|text| draft.take(Token::Comment(text), line));
        // Prose is harmless after a game that lacks its result, but a fault if the game then goes on.
        let mut prose = None;
        while !draft.has_result() {
            let Some(gap) = self.lexer.seek() else { break };
            line = self.lexer.source.line;
            let rest = self.lexer.source.rest();
            if starts_next_game(&draft, rest, gap) {
                break;
            } else if gap == Gap::BlankLine && is_prose(rest) {
                prose.get_or_insert((line, Problem::StrayText(excerpt(rest))));
                self.lexer.skip_prose();
                continue;
            }
            prose.take().into_iter().for_each(|(line, problem)| draft.fail(line, problem));
            if self.lexer.source.bytes_read - first_byte > MAX_GAME_TEXT {
                draft.fail(line, Problem::TooBig);
            }
            match self.lexer.token() {
                Ok(token) => draft.take(token, line),
                Err(Problem::OpenComment) => return Err(ReadError { line, problem: Problem::OpenComment }),
                Err(problem) => draft.fail(line, problem),
            }
        }
        if draft.has_result() && self.lexer.source.rest().trim_start().starts_with('{') {
            // XBoard's way to end a game: `1-0 {White mates}`.
            self.lexer.seek();
            self.lexer.token().into_iter().for_each(|comment| draft.take(comment, line));
        }
        draft.finish(line)
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let game = self.find_game().map(|comment| self.read_game(comment));
        // A game that a failure cut short must not pass for a whole one.
        self.lexer.source.take_failure().map(Err).or(game)
    }
}

/// True if `text`, which follows a game that has no result yet, belongs to another game.
fn starts_next_game(draft: &Draft, text: &str, gap: Gap) -> bool {
    if let Some(tag) = TagPair::at(text) {
        let is_repeated =
            || draft.has_tag(tag.usual_name()) && (gap == Gap::BlankLine || tag.name == "Event");
        return draft.has_movetext() || is_repeated();
    }
    let is_first_move = || {
        text.strip_prefix("1.").is_some_and(|after| !after.trim_start().starts_with(['.', '…']))
            && !draft.is_in_variation()
    };
    match gap {
        Gap::SameLine => false,
        Gap::NewLine => draft.moves > 1 && is_first_move(),
        Gap::BlankLine => draft.moves > 0 && is_first_move(),
    }
}

fn is_prose(line: &str) -> bool {
    let is_number =
        words::move_number(line).is_some_and(|length| !line[length..].contains(char::is_alphabetic));
    let is_movetext = line.starts_with(['{', ';', '(', ')', '$', '[']) || line.trim_end() == "*";
    !(is_movetext || is_number || words::result(line).is_some() || words::has_moves(line))
}
