//! Grows a game's tree of moves from its tokens, checking each move on a board.

use super::error::excerpt;
use super::{Line, MAX_NESTING, Node, Problem, ReadError, words};
use crate::models::Move;
use crate::rules::game::MAX_PLIES;
use crate::rules::notation::{MoveError, read_move};
use crate::rules::variants::{AnyPosition, Position, make_or_pass};

const NOVELTY: u8 = 146;

pub(super) struct Tree {
    pub start: AnyPosition,
    pub position: AnyPosition,
    /// Plies from the start to `position`.
    plies: usize,
    line: Line,
    /// The lines that `line` branches from, each with the place in the file where it was left.
    parents: Vec<(Line, usize)>,
}

impl Tree {
    pub fn new(start: AnyPosition) -> Tree {
        Tree { position: start.clone(), start, plies: 0, line: Line::default(), parents: Vec::new() }
    }

    pub fn play(&mut self, word: &str) -> Result<(), Problem> {
        let read = match word {
            "N" | "TN" => {
                self.glyph(NOVELTY);
                return Ok(());
            }
            _ if word.is_ascii() => read_move(&self.position, word),
            _ => read_move(&self.position, &words::without_selectors(word)),
        };
        let mv = read.map_err(|reason| match reason {
            MoveError::NotAMove => Problem::StrayText(excerpt(word)),
            _ => {
                let turn = format!("{}'s move {}", self.position.side_to_move(), self.position.move_number());
                Problem::Move { text: excerpt(word), turn, reason }
            }
        })?;
        if self.plies == MAX_PLIES {
            return Err(Problem::TooManyPlies);
        }
        self.make(mv);
        self.line.nodes.push(Node::new(mv));
        Ok(())
    }

    pub fn comment(&mut self, text: String) {
        self.line.nodes.last_mut().map_or(&mut self.line.comments, |node| &mut node.comments).push(text);
    }

    /// A glyph before a line's first move has nothing to describe.
    pub fn glyph(&mut self, number: u8) {
        if let Some(node) = self.line.nodes.last_mut().filter(|node| !node.glyphs.contains(&number)) {
            node.glyphs.push(number);
        }
    }

    pub fn open_variation(&mut self, line_in_file: usize) -> Result<(), Problem> {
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

    pub fn close_variation(&mut self) -> Result<(), Problem> {
        let (parent, _) = self.parents.pop().ok_or(Problem::NoVariation)?;
        let variation = std::mem::replace(&mut self.line, parent);
        self.unmake(variation.nodes.len());
        let replaced = self.line.nodes.last_mut().ok_or(Problem::EarlyVariation)?;
        let mv = replaced.mv;
        if variation.nodes.is_empty() {
            replaced.comments.extend(variation.comments);
        } else {
            replaced.variations.push(variation);
        }
        self.make(mv);
        Ok(())
    }

    /// Takes out the main line.
    pub fn finish(&mut self) -> Result<Line, ReadError> {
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
