//! Builds a game's tree of moves from its tokens, checking each move on a board.

use super::error::excerpt;
use super::glyphs::{self, Glyph};
use super::lexer::Token;
use super::move_parser::MoveParser;
use super::{Language, Line, MAX_NESTING, Node, Note, Problem, ReadError};
use logic::game::MAX_PLIES;
use logic::models::{Color, Move};
use logic::variants::{AnyPosition, Position, make_or_pass};

pub(super) struct TreeBuilder {
    pub position: AnyPosition,
    /// Plies from the start to `position`.
    plies: usize,
    line: Line,
    /// The lines that `line` branches from, each with the place in the file where it was left.
    parents: Vec<(Line, usize)>,
    pub parser: MoveParser,
    /// The number that the file gives the next move, if it is written as White's are.
    number: Option<usize>,
    /// A number without a dot. Unless a move follows, it may be what is left of one.
    bare_number: Option<String>,
    /// The glyphs before a line's first move, such as "better is", which describe that move.
    early_glyphs: Vec<Glyph>,
}

impl TreeBuilder {
    pub fn new(start: AnyPosition, language: Language) -> TreeBuilder {
        TreeBuilder {
            position: start,
            plies: 0,
            line: Line::default(),
            parents: Vec::new(),
            parser: MoveParser::new(language),
            number: None,
            bare_number: None,
            early_glyphs: Vec::new(),
        }
    }

    pub fn add(&mut self, token: Token, line_in_file: usize) -> Result<(), Problem> {
        match token {
            Token::Word(word) => self.play(word)?,
            Token::Open => self.open_variation(line_in_file)?,
            Token::Close => self.close_variation()?,
            Token::Glyph(glyph) => self.glyph(glyph),
            Token::Number(number) => self.number(number)?,
            Token::BareNumber(digits) => self.bare_number(digits)?,
            Token::Dots => self.number = None,
            Token::Comment(text) => self.line.add_comment(text),
            // Some authors end their variations with a result too.
            Token::Result(result) if !self.parents.is_empty() => self.line.add_comment(result.to_string()),
            Token::Tag(..) | Token::Result(_) | Token::Ignored => {}
        }
        Ok(())
    }

    fn play(&mut self, word: &str) -> Result<(), Problem> {
        if !word.ends_with(|last: char| last.is_ascii_digit())
            && let Some(glyph) = glyphs::of_word(word)
        {
            self.glyph(glyph);
            return Ok(());
        }
        self.check_number(word)?;
        self.bare_number = None;
        let mv = self.parser.read(&self.position, word)?;
        if self.plies == MAX_PLIES {
            return Err(Problem::TooManyPlies);
        }
        self.make(mv);
        self.line.nodes.push(Node::new(mv));
        self.attach_early_glyphs();
        Ok(())
    }

    /// Move numbers are often wrong, but one that announces White's move a ply early shows that a move is missing.
    /// The first move is exempt, since some programs number the plies.
    fn check_number(&mut self, word: &str) -> Result<(), Problem> {
        let (written, side) = (self.number.take(), self.position.side_to_move());
        let Some(written) = written.filter(|_| side == Color::Black && self.plies > 1) else { return Ok(()) };
        let number = self.position.move_number();
        if written == number + 1 && !self.line.nodes.is_empty() {
            return Err(Problem::MissingMove { number, text: format!("{written}. {}", excerpt(word)) });
        }
        Ok(())
    }

    fn number(&mut self, number: usize) -> Result<(), Problem> {
        self.number = Some(number);
        if self.plies > 0 { self.reject_bare_number() } else { Ok(()) }
    }

    fn bare_number(&mut self, digits: &str) -> Result<(), Problem> {
        self.reject_bare_number()?;
        self.bare_number = Some(excerpt(digits));
        if self.number.is_some() { self.reject_bare_number() } else { Ok(()) }
    }

    fn reject_bare_number(&mut self) -> Result<(), Problem> {
        self.bare_number.take().map_or(Ok(()), |digits| Err(Problem::StrayText(digits)))
    }

    fn glyph(&mut self, glyph: Glyph) {
        let number = glyph[(!self.position.side_to_move()).index()];
        match self.line.nodes.last_mut() {
            Some(node) if !node.glyphs.contains(&number) => node.glyphs.push(number),
            None if !self.early_glyphs.contains(&glyph) => self.early_glyphs.insert(0, glyph),
            _ => {}
        }
    }

    fn attach_early_glyphs(&mut self) {
        while let Some(glyph) = self.early_glyphs.pop() {
            self.glyph(glyph);
        }
    }

    fn open_variation(&mut self, line_in_file: usize) -> Result<(), Problem> {
        self.reject_bare_number()?;
        if self.line.nodes.is_empty() {
            return Err(Problem::EarlyVariation);
        }
        if self.parents.len() == MAX_NESTING {
            return Err(Problem::TooDeep);
        }
        self.unmake(1);
        self.parents.push((std::mem::take(&mut self.line), line_in_file));
        Ok(())
    }

    fn close_variation(&mut self) -> Result<(), Problem> {
        self.reject_bare_number()?;
        self.number = None;
        let (parent, _) = self.parents.pop().ok_or(Problem::NoVariation)?;
        let variation = std::mem::replace(&mut self.line, parent);
        self.unmake(variation.nodes.len());
        let replaced = self.line.nodes.last_mut().ok_or(Problem::EarlyVariation)?;
        let mv = replaced.mv;
        if variation.nodes.is_empty() {
            replaced.notes.extend(variation.comments.into_iter().map(Note::Comment));
        } else {
            replaced.notes.push(Note::Variation(variation));
        }
        self.make(mv);
        // Some authors put a move's symbols in brackets: `Nf3 (!)`.
        self.attach_early_glyphs();
        Ok(())
    }

    /// Takes out the main line.
    pub fn finish(&mut self, line: usize) -> Result<Line, ReadError> {
        self.reject_bare_number().map_err(|problem| ReadError { line, problem })?;
        match self.parents.last() {
            Some(&(_, line)) => Err(ReadError { line, problem: Problem::OpenVariation }),
            None => Ok(std::mem::take(&mut self.line)),
        }
    }

    fn make(&mut self, mv: Move) {
        make_or_pass(&mut self.position, mv);
        self.plies += 1;
    }

    fn unmake(&mut self, plies: usize) {
        (0..plies).for_each(|_| self.position.unmake());
        self.plies -= plies;
    }
}
