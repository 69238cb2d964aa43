//! Cuts lines apart and joins them, so that every comment stays with its move.
//!
//! PGN cannot say that a comment in the middle of a line introduces the next move, or that it once followed a
//! variation. Where a cut or a join would lose that, a marker comment records it, and the reverse step removes
//! the marker.

use super::{Line, Node, Note, Path, Record};

/// The comments after this one introduce the next move.
const PREFACE: &str = "[%preface]";
/// The move's variations stood here.
const VARIATIONS: &str = "[%variations]";

impl Record {
    /// True if a comment introduces `path`'s move, and would be deleted with it.
    pub fn has_preface(&self, path: &Path) -> bool {
        self.line(path).filter(|_| path.plies > 0).is_some_and(|line| {
            !line.clone().split_off(path.plies - 1, path.is_main_line()).comments.is_empty()
        })
    }
}

impl Node {
    /// Adds a variation after the others, and before any comment that leads on to the next move.
    pub fn add_variation(&mut self, line: Line) {
        self.put_variations(vec![Note::Variation(line)]);
    }

    /// Takes out the variations, with the comments between them.
    pub(super) fn take_variations(&mut self) -> Vec<Note> {
        let first = self.notes.iter().position(|note| note.variation().is_some());
        let Some((first, end)) = first.zip(self.variations_end()) else { return Vec::new() };
        let is_followed = self.notes.get(end).is_some_and(|next| next.comment() != Some(PREFACE));
        self.notes.splice(first..end, is_followed.then(|| Note::Comment(VARIATIONS.into()))).collect()
    }

    fn put_variations(&mut self, variations: Vec<Note>) {
        let end = self.variations_end().or(self.find(PREFACE)).unwrap_or(self.notes.len());
        let place = self.find(VARIATIONS).map_or(end..end, |marker| marker..marker + 1);
        self.notes.splice(place, variations);
    }

    fn variations_end(&self) -> Option<usize> {
        Some(self.notes.iter().rposition(|note| note.variation().is_some())? + 1)
    }

    fn find(&self, marker: &str) -> Option<usize> {
        let start = self.variations_end().unwrap_or(0);
        (start..self.notes.len()).find(|&index| self.notes[index].comment() == Some(marker))
    }
}

impl Line {
    /// Cuts off the moves from `index` on, with the comments that introduce them. Those before the main line
    /// are about the game, and stay.
    pub(super) fn split_off(&mut self, index: usize, is_main_line: bool) -> Line {
        let nodes = self.nodes.split_off(index);
        let comments = match self.nodes.last_mut() {
            Some(last) => {
                let notes = last.notes.split_off(last.find(PREFACE).unwrap_or(last.notes.len()));
                notes.iter().skip(1).filter_map(Note::comment).map(str::to_string).collect()
            }
            None if is_main_line => {
                let marker = self.comments.iter().position(|comment| comment == PREFACE);
                self.comments.drain(marker.unwrap_or(self.comments.len())..).skip(1).collect()
            }
            None => std::mem::take(&mut self.comments),
        };
        Line { comments, nodes }
    }

    /// The reverse of [`Line::split_off`]. The first move of `tail` also gets `variations`.
    pub(super) fn append(&mut self, mut tail: Line, variations: Vec<Note>, is_main_line: bool) {
        if !tail.comments.is_empty() && (is_main_line || !self.nodes.is_empty()) {
            tail.comments.insert(0, PREFACE.into());
        }
        match self.nodes.last_mut() {
            Some(last) => last.notes.extend(tail.comments.into_iter().map(Note::Comment)),
            None => self.comments.extend(tail.comments),
        }
        tail.nodes[0].put_variations(variations);
        self.nodes.extend(tail.nodes);
    }
}
