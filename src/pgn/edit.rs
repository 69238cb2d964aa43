//! Edits a game's tree. An edit that fails changes nothing.

use super::{EditError, GameResult, Line, MAX_NESTING, Node, Note, Path, Record, glyphs};
use logic::models::Move;

impl Record {
    /// Plays a move at `path`, and returns the path after it.
    ///
    /// A move that is already there is followed. Any other extends its line, or in the middle of one starts a
    /// variation. A game with a result is not extended: a variation repeats its last move and goes on.
    ///
    /// ```
    /// use dyad::pgn::{Path, Reader};
    /// use logic::{notation::read_move, variants::Variant};
    /// let mut record = Reader::new(&b"1. e4 e5 1-0"[..], Variant::Chess).next().unwrap().unwrap();
    /// let d4 = read_move(&record.start, "d4").unwrap();
    /// let path = record.add_move(&Path::default(), d4).unwrap();
    /// assert!(record.to_string().ends_with("1. e4 (1. d4) 1... e5 1-0\n"));
    /// record.promote(&path).unwrap();
    /// assert!(record.to_string().ends_with("1. d4 (1. e4 e5 {1-0}) *\n"));
    /// ```
    pub fn add_move(&mut self, path: &Path, mv: Move) -> Result<Path, EditError> {
        self.game_at(path)?.play_on(mv)?;
        let is_known = |next: &Path| self.node(next).is_some_and(|node| node.mv == mv);
        if let Some(known) = self.continuations(path).into_iter().find(is_known) {
            return Ok(known);
        }
        let next = path.at(path.plies + 1);
        if self.node(&next).is_some() {
            return self.branch(&next, mv);
        }
        if let Some(last) = self.node(path).filter(|_| path.is_main_line() && self.has_result()) {
            let repeat = last.variations().position(|line| line.moves().next() == Some(last.mv));
            let repeated = match repeat {
                Some(variation) => path.in_variation(variation),
                None => self.branch(path, last.mv)?,
            };
            return self.add_move(&repeated, mv);
        }
        self.line_mut(path)?.nodes.push(Node::new(mv));
        if path.is_main_line() && !self.has_result() {
            self.result = self.result_by_rule();
        }
        Ok(next)
    }

    /// Swaps `path`'s variation with the line that it branches from, and returns the same move's new path.
    ///
    /// A resignation or an agreed draw goes with its line, as a last comment, and comes back with it.
    pub fn promote(&mut self, path: &Path) -> Result<Path, EditError> {
        self.line(path).ok_or(EditError::NoSuchPath)?;
        let (replaced, variation) = path.replaced().ok_or(EditError::NoVariation)?;
        let rest = &self.line(&replaced).ok_or(EditError::NoSuchPath)?.nodes[replaced.plies..];
        if path.branches.len() + nesting(rest) > MAX_NESTING {
            return Err(EditError::TooDeep);
        }
        if replaced.is_main_line() && self.has_result() && self.result != self.result_by_rule() {
            self.main_line.add_comment(self.result.to_string());
        }
        let line = self.line_mut(&replaced)?;
        let mut demoted = line.split_off(replaced.plies - 1, replaced.is_main_line());
        let mut variations = demoted.nodes[0].take_variations();
        let slot = variations.iter_mut().filter_map(Note::variation_mut).nth(variation);
        let promoted = std::mem::replace(slot.expect("the path has been checked"), demoted);
        line.append(promoted, variations, replaced.is_main_line());
        if replaced.is_main_line() {
            self.settle_result();
        }
        Ok(replaced.at(replaced.plies - 1 + path.plies))
    }

    /// Removes `path`'s move and all that follows it, and returns the path before. The move's first
    /// alternative takes its place.
    pub fn delete(&mut self, path: &Path) -> Result<Path, EditError> {
        let mv = self.node_mut(path)?.mv;
        let line = self.line_mut(path)?;
        let mut variations = line.split_off(path.plies - 1, path.is_main_line()).nodes[0].take_variations();
        variations.retain(|note| note.variation().is_none_or(|line| line.moves().next() != Some(mv)));
        let first = remove_variation(&mut variations, 0).filter(|line| !line.nodes.is_empty());
        let is_replaced = first.is_some();
        if let Some(first) = first {
            line.append(first, variations, path.is_main_line());
        }
        match path.replaced() {
            None if is_replaced => self.settle_result(),
            None => self.result = self.result_by_rule(),
            Some((replaced, variation)) if line.nodes.is_empty() => {
                remove_variation(&mut self.node_mut(&replaced)?.notes, variation);
            }
            Some(_) => {}
        }
        path.back().ok_or(EditError::NoMove)
    }

    /// Takes a glyph off `path`'s move, or puts it on in place of any that it contradicts.
    pub fn toggle_glyph(&mut self, path: &Path, glyph: u8) -> Result<(), EditError> {
        let node = self.node_mut(path)?;
        let was_absent = !node.glyphs.contains(&glyph);
        node.glyphs.retain(|&other| other != glyph && !(was_absent && glyphs::contradict(other, glyph)));
        if was_absent && glyph != 0 {
            node.glyphs.insert(node.glyphs.partition_point(|&other| other < glyph), glyph);
        }
        Ok(())
    }

    /// Gives the move at `path` a new alternative.
    fn branch(&mut self, path: &Path, mv: Move) -> Result<Path, EditError> {
        if path.branches.len() >= MAX_NESTING {
            return Err(EditError::TooDeep);
        }
        let node = self.node_mut(path)?;
        node.add_variation(Line::from_iter([mv]));
        Ok(path.in_variation(node.variations().count() - 1))
    }

    fn has_result(&self) -> bool {
        self.result != GameResult::Unknown
    }

    fn result_by_rule(&self) -> GameResult {
        GameResult::by_rule(&self.final_position())
    }

    /// Gives a changed main line the result that it took along when it was demoted, or that of the rules.
    fn settle_result(&mut self) {
        let declared = self.main_line.nodes.last_mut().and_then(|last| {
            let result = GameResult::parse(last.notes.last()?.comment()?)?;
            last.notes.pop_if(|_| result != GameResult::Unknown).map(|_| result)
        });
        self.result = declared.unwrap_or_else(|| self.result_by_rule());
    }
}

fn remove_variation(notes: &mut Vec<Note>, variation: usize) -> Option<Line> {
    let index = (0..notes.len()).filter(|&index| notes[index].variation().is_some()).nth(variation)?;
    notes.remove(index).variation_mut().map(std::mem::take)
}

/// How deeply the variations of these moves nest.
fn nesting(nodes: &[Node]) -> usize {
    nodes.iter().flat_map(Node::variations).map(|line| 1 + nesting(&line.nodes)).max().unwrap_or(0)
}
