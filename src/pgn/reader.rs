//! Finds where each game of a PGN file begins and ends.

use super::error::excerpt;
use super::game_builder::GameBuilder;
use super::lexer::{Gap, Lexer, Token};
use super::tag_pair::TagPair;
use super::{
    Decoding, Encoding, GameResult, Language, MAX_GAME_TEXT, Problem, ReadError, Record, Warning, words,
};
use logic::variants::{AnyPosition, Variant};
use std::io::Read;
use std::ops::Range;

/// The games of a PGN file, one at a time. A bad game gives an error, and the next one follows.
///
/// It guesses the encoding, and takes any line ends, moves in any notation, games without tags or
/// result, and text between games. What looks like movetext is read or refused, never skipped.
pub struct Reader<R> {
    lexer: Lexer<R>,
    default_start: AnyPosition,
    language: Language,
    /// How the last game ended, if it had a result.
    last_ending: Option<Ending>,
    last_span: Range<u64>,
    last_warning: Option<Warning>,
}

#[derive(Clone, Copy)]
struct Ending {
    marker: GameResult,
    has_tags: bool,
}

impl<R: Read> Reader<R> {
    /// Reads `input`, which needs no buffer. Games whose tags name no variant are of `default_variant`.
    pub fn new(input: R, default_variant: Variant) -> Reader<R> {
        Reader {
            lexer: Lexer::new(input),
            default_start: AnyPosition::start(default_variant),
            language: Language::ENGLISH,
            last_ending: None,
            last_span: 0..0,
            last_warning: None,
        }
    }

    /// Reads the piece letters of this language instead of the English ones. Figurines are always read.
    pub fn with_language(self, language: Language) -> Reader<R> {
        Reader { language, ..self }
    }

    /// Decodes with this encoding, if one is given, instead of guessing.
    pub fn with_encoding(mut self, encoding: Option<&'static Encoding>) -> Reader<R> {
        self.lexer.source.decoder.set_encoding(encoding);
        self
    }

    /// How the text so far was decoded.
    pub fn decoding(&self) -> Decoding {
        self.lexer.source.decoder.decoding
    }

    /// The warning about the game just read.
    pub fn warning(&self) -> Option<Warning> {
        self.last_warning
    }

    /// The bytes of the game just read, in the text that [`read_text`](super::read_text) gives.
    pub fn span(&self) -> Range<u64> {
        self.last_span.clone()
    }

    /// Skips the text between games, and begins the next one.
    fn find_game(&mut self) -> Option<GameBuilder> {
        let mut game = GameBuilder::new(&self.default_start, self.language);
        let mut comment = None;
        loop {
            let gap = self.lexer.seek()?;
            let (line, offset) = (self.lexer.source.line, self.lexer.source.offset());
            self.last_span = offset..offset;
            let text = self.lexer.source.rest();
            if TagPair::at(text).is_some() {
                return Some(game);
            } else if text.starts_with('{') {
                comment = match self.lexer.token() {
                    Ok(Token::Comment(text)) => Some((text, offset)),
                    // It may have swallowed games without tags.
                    Err(problem @ Problem::OpenComment) => {
                        game.add(Token::Result(GameResult::Unknown), line);
                        game.fail(line, problem);
                        return Some(game);
                    }
                    _ => None,
                };
            } else if self.last_ending.is_some_and(|ending| ending.is_early(text, gap)) {
                game.reopen(line, text);
                return Some(game);
            } else if !text.starts_with([';', '#']) && words::has_moves(text) {
                if let Some((text, offset)) = comment {
                    game.add(Token::Comment(text), line);
                    self.last_span.start = offset;
                }
                return Some(game);
            } else {
                self.lexer.skip_prose();
            }
        }
    }

    fn read_game(&mut self, mut game: GameBuilder) -> Result<Record, ReadError> {
        let mut line = self.lexer.source.line;
        // Prose is harmless after a game that lacks its result, but an error if the game then goes on.
        let mut prose = None;
        self.last_ending = None;
        while game.marker.is_none() {
            let Some(gap) = self.lexer.seek() else { break };
            if starts_next_game(&game, self.lexer.source.rest(), gap) {
                break;
            }
            line = self.lexer.source.line;
            let rest = self.lexer.source.rest();
            if gap == Gap::BlankLine && game.moves > 0 && is_prose(rest) {
                prose.get_or_insert((line, Problem::StrayText(excerpt(rest))));
                self.lexer.skip_prose();
                continue;
            } else if game.is_nonstandard_result(rest) {
                self.lexer.skip_prose();
                self.last_span.end = self.lexer.source.offset();
                if self.has_game_ended(&game) {
                    break;
                }
                game.add(Token::Word("0-0"), line);
                continue;
            }
            prose.take().into_iter().for_each(|(line, problem)| game.fail(line, problem));
            if self.last_span.end - self.last_span.start > MAX_GAME_TEXT {
                game.fail(line, Problem::TooBig);
            }
            match self.lexer.token() {
                Ok(token) => game.add(token, line),
                Err(Problem::OpenComment) => return Err(ReadError { line, problem: Problem::OpenComment }),
                Err(problem) => game.fail(line, problem),
            }
            if let Some(ending) = Ending::of(&game) {
                self.read_after_result(&mut game, ending);
            }
            self.last_span.end = self.lexer.source.offset();
        }
        self.last_ending = Ending::of(&game);
        let (record, warning) = game.finish(line)?;
        self.last_warning = warning;
        Ok(record)
    }

    fn has_game_ended(&mut self, game: &GameBuilder) -> bool {
        self.lexer.seek().is_none_or(|gap| starts_next_game(game, self.lexer.source.rest(), gap))
    }

    /// Looks no further than the result's line, so that a game which comes through a pipe need not wait.
    fn read_after_result(&mut self, game: &mut GameBuilder, ending: Ending) {
        let line = self.lexer.source.line;
        if self.lexer.source.rest().trim_start().starts_with('{') {
            // XBoard's way to end a game: `1-0 {White mates}`.
            self.lexer.seek();
            match self.lexer.token() {
                Ok(comment) => game.add(comment, line),
                Err(problem) => return game.fail(line, problem),
            }
        }
        let rest = self.lexer.source.rest().trim_start();
        if ending.is_early(rest, Gap::SameLine) {
            game.reopen(line, rest);
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.last_warning = None;
        let record = self.find_game().map(|game| self.read_game(game));
        // A game that an I/O error truncated must not be returned as complete.
        self.lexer.source.take_failure().map(Err).or(record)
    }
}

/// True if `text`, which follows a game that has no result yet, belongs to another game.
fn starts_next_game(game: &GameBuilder, text: &str, gap: Gap) -> bool {
    if let Some(tag) = TagPair::at(text) {
        let is_repeated =
            || game.has_tag(tag.canonical_name()) && (gap == Gap::BlankLine || tag.name == "Event");
        // A game that was cut off within its first tag has no tag to repeat.
        let follows_cut = game.has_failed() && gap == Gap::BlankLine && tag.name == "Event";
        return game.has_movetext() || is_repeated() || follows_cut;
    }
    let is_first_move = || has_first_number(text) && !game.is_in_variation();
    match gap {
        Gap::SameLine => false,
        Gap::NewLine => game.moves > 1 && is_first_move(),
        Gap::BlankLine => game.moves > 0 && is_first_move(),
    }
}

fn has_first_number(text: &str) -> bool {
    text.strip_prefix("1.").is_some_and(|after| !after.trim_start().starts_with(['.', '…']))
}

impl Ending {
    fn of(game: &GameBuilder) -> Option<Ending> {
        Some(Ending { marker: game.marker?, has_tags: game.has_tags() })
    }

    /// True if `text`, which follows the result, is more of the same game.
    fn is_early(self, text: &str, gap: Gap) -> bool {
        let starts_game = has_first_number(text.trim_start_matches('0')) || text.starts_with("1 ");
        if text.is_empty() || text.starts_with([';', '#']) || starts_game || TagPair::at(text).is_some() {
            return false;
        }
        let (is_same_line, is_star) = (gap == Gap::SameLine, self.marker == GameResult::Unknown);
        match GameResult::parse(text).filter(|&result| result != GameResult::Unknown) {
            Some(result) => result != self.marker && (is_same_line || is_star),
            None if is_same_line && is_star => words::has_any_movetext(text),
            // Among games without tags, the next may lack move numbers too.
            None => {
                (is_same_line || self.has_tags || words::move_number(text).is_some())
                    && words::has_moves(text)
            }
        }
    }
}

fn is_prose(line: &str) -> bool {
    let is_number =
        words::move_number(line).is_some_and(|length| !line[length..].contains(char::is_alphabetic));
    let is_movetext = line.starts_with([';', '(', ')', '$', '[']) || words::result(line).is_some();
    !(is_movetext || is_number || words::has_any_movetext(line))
}
