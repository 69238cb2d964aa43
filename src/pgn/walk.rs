//! Tree navigation: looking up a path, listing continuations, and walking the whole game.

use super::path::Branch;
use super::{EditError, Line, Node, Note, Path, Record};
use logic::game::Game;
use logic::models::Color;
use logic::notation::{MoveFormat, write_move};
use logic::variants::{AnyPosition, Position, make_or_pass};

/// An event of [`Record::walk`].
#[derive(Clone, Copy, Debug)]
pub enum Item<'a> {
    /// A move. Its comments and variations follow as items of their own.
    Move {
        /// The path after it.
        path: &'a Path,
        /// The position before it.
        position: &'a AnyPosition,
        /// The move and its glyphs.
        node: &'a Node,
        /// The move as SAN.
        san: &'a str,
        /// True if PGN puts the move's number before it.
        is_numbered: bool,
    },
    /// A comment, with any commands such as `[%clk 0:05:00]`.
    Comment(&'a str),
    /// A variation begins.
    Open,
    /// It ends.
    Close,
}

impl Record {
    /// The line in which `path` lies.
    pub fn line(&self, path: &Path) -> Option<&Line> {
        let line = path.branches.iter().try_fold(&self.main_line, |line, branch| {
            line.nodes.get(branch.node)?.variations().nth(branch.variation)
        })?;
        (path.plies <= line.nodes.len()).then_some(line)
    }

    pub(super) fn line_mut(&mut self, path: &Path) -> Result<&mut Line, EditError> {
        let line = path.branches.iter().try_fold(&mut self.main_line, |line, branch| {
            let notes = &mut line.nodes.get_mut(branch.node)?.notes;
            notes.iter_mut().filter_map(Note::variation_mut).nth(branch.variation)
        });
        line.filter(|line| path.plies <= line.nodes.len()).ok_or(EditError::NoSuchPath)
    }

    /// The move that leads to `path`. The start has none.
    pub fn node(&self, path: &Path) -> Option<&Node> {
        self.line(path)?.nodes.get(path.plies.checked_sub(1)?)
    }

    pub(super) fn node_mut(&mut self, path: &Path) -> Result<&mut Node, EditError> {
        let index = path.plies.checked_sub(1).ok_or(EditError::NoMove)?;
        Ok(&mut self.line_mut(path)?.nodes[index])
    }

    /// The moves from the start to `path`, as a game with this record's tags.
    pub fn game_at(&self, path: &Path) -> Result<Game, EditError> {
        self.line(path).ok_or(EditError::NoSuchPath)?;
        let (mut game, mut line) = (Game::from_position(self.start.clone()), &self.main_line);
        for branch in &path.branches {
            line.moves().take(branch.node).try_for_each(|mv| game.play_on(mv))?;
            line = line.nodes[branch.node].variations().nth(branch.variation).ok_or(EditError::NoSuchPath)?;
        }
        line.moves().take(path.plies).try_for_each(|mv| game.play_on(mv))?;
        game.tags_mut().clone_from(&self.tags);
        Ok(game)
    }

    /// The paths one move after `path`: that of its own line, and then the alternatives.
    pub fn continuations(&self, path: &Path) -> Vec<Path> {
        let (mut found, mut pending) = (Vec::new(), vec![path.at(path.plies.saturating_add(1))]);
        while let Some(next) = pending.pop() {
            if let Some(node) = self.node(&next) {
                pending.extend(
                    (0..node.variations().count()).rev().map(|variation| next.in_variation(variation)),
                );
                found.push(next);
            }
        }
        found
    }

    /// Calls `visit` for every move and comment, in the order in which PGN has them.
    pub fn walk(&self, mut visit: impl FnMut(Item)) {
        walk_line(&self.main_line, &mut self.start.clone(), &mut Path::default(), &mut visit);
    }
}

/// Leaves the position, and the path's branches, as they were.
fn walk_line(line: &Line, position: &mut AnyPosition, path: &mut Path, visit: &mut impl FnMut(Item)) {
    line.comments.iter().for_each(|comment| visit(Item::Comment(comment)));
    let mut is_interrupted = true;
    for (index, node) in line.nodes.iter().enumerate() {
        let is_numbered = std::mem::take(&mut is_interrupted) || position.side_to_move() == Color::White;
        let san = &write_move(position, node.mv, MoveFormat::San);
        path.plies = index + 1;
        visit(Item::Move { path, position, node, san, is_numbered });
        let mut branch = Branch { node: index, variation: 0 };
        for note in &node.notes {
            match note {
                Note::Comment(text) => visit(Item::Comment(text)),
                Note::Variation(other) if other.nodes.is_empty() => branch.variation += 1,
                Note::Variation(other) => {
                    path.branches.push(branch);
                    branch.variation += 1;
                    visit(Item::Open);
                    walk_line(other, position, path, visit);
                    visit(Item::Close);
                    path.branches.pop();
                }
            }
            is_interrupted = true;
        }
        make_or_pass(position, node.mv);
    }
    line.nodes.iter().for_each(|_| position.unmake());
}
