//! Writes a review into a game beside the author's notes, and takes it out again.
//!
//! Each comment of a review ends in a `[%dyad]` command. Its argument is the glyph that the review gave the move,
//! or, at the end of a better line, that line's length. Whatever is not marked in this way is the author's.

use super::judgement::{JUDGEMENTS, MoveReview, WAS_BEST};
use crate::human::words;
use crate::pgn::{Line, Node, Note, Record, glyph_symbol};
use std::ops::RangeInclusive;

/// The glyphs from `!` to `?!`, of which a move should have one.
const MOVE_GLYPHS: RangeInclusive<u8> = 1..=6;
const MARKER: &str = "[%dyad";
const EVAL: &str = "[%eval ";
const OWN_LINE: &str = "Dyad's line.";

/// Adds evaluations, judgements and better lines, in place of an earlier review's. A move keeps its author's
/// evaluation and glyph. `effort` goes into the `Annotator` tag.
pub fn annotate(record: &mut Record, reviews: &[MoveReview], effort: &str) {
    erase(record);
    if words::known_tag(record, "Annotator").is_none() {
        record.set_tag("Annotator", format!("Dyad ({effort})"));
    }
    for (node, review) in record.main_line.nodes.iter_mut().zip(reviews) {
        let (mut parts, mut marker) = (Vec::new(), format!("{MARKER}]"));
        if !review.has_won() && !node.comments().any(|comment| comment.contains(EVAL)) {
            parts.push(format!("{EVAL}{}]", review.after.to_string().trim_start_matches('+')));
        }
        parts.extend(review.comment());
        if let Some(judgement) = review.judgement() {
            add_better_line(node, review);
            if !node.glyphs.iter().any(|glyph| MOVE_GLYPHS.contains(glyph)) {
                node.glyphs.insert(0, judgement.glyph);
                marker = format!("{MARKER} {}]", judgement.symbol);
            }
        }
        if !parts.is_empty() {
            node.notes.insert(0, Note::Comment(format!("{} {marker}", parts.join(" "))));
        }
    }
}

fn add_better_line(node: &mut Node, review: &MoveReview) {
    if node.variations().all(|line| line.moves().next() != Some(review.best_line[0])) {
        node.add_variation(marked(review.best_line.iter().copied().collect()));
    }
}

fn marked(mut line: Line) -> Line {
    let comment = format!("{OWN_LINE} {MARKER} {}]", line.nodes.len());
    line.nodes.last_mut().into_iter().for_each(|last| last.add_comment(comment.clone()));
    line
}

/// Removes what [`annotate`] added. A better line that someone has extended or commented on stays, as theirs.
pub fn erase(record: &mut Record) {
    let annotator = record.tag("Annotator").unwrap_or_default();
    let is_unmarked = annotator.starts_with("Dyad, ");
    if is_unmarked || annotator.starts_with("Dyad (") && annotator.ends_with(')') {
        record.tags.remove("Annotator");
    }
    if is_unmarked {
        record.main_line.nodes.iter_mut().for_each(erase_unmarked);
    }
    erase_line(&mut record.main_line);
}

fn erase_line(line: &mut Line) {
    for Node { notes, glyphs, .. } in &mut line.nodes {
        notes.retain_mut(|note| match note {
            Note::Variation(line) if *line == marked(line.moves().collect()) => false,
            Note::Variation(line) => {
                erase_line(line);
                true
            }
            Note::Comment(comment) => {
                erase_comment(comment, glyphs);
                !comment.is_empty()
            }
        });
    }
}

/// Other programs merge comments, and people add to them, so only the review's own words are removed.
fn erase_comment(comment: &mut String, glyphs: &mut Vec<u8>) {
    let Some((before, rest)) = comment.split_once(MARKER) else { return };
    let Some((argument, after)) = rest.split_once(']') else { return };
    glyphs.retain(|&glyph| glyph_symbol(glyph) != Some(argument.trim()));
    let mut before = without(&before.replacen(OWN_LINE, "", 1), EVAL, "]");
    for judgement in JUDGEMENTS {
        before = without(&before, &format!("{}. ", judgement.name), WAS_BEST);
    }
    *comment = format!("{before}{after}").split_whitespace().collect::<Vec<_>>().join(" ");
}

/// `text` without its first passage of a few words from `start` to `end`.
fn without(text: &str, start: &str, end: &str) -> String {
    let parts = text.split_once(start).and_then(|(before, rest)| Some((before, rest.split_once(end)?)));
    match parts {
        Some((before, (middle, after))) if !middle.contains(' ') || middle.starts_with("Missed mate in ") => {
            format!("{before}{after}")
        }
        _ => text.to_string(),
    }
}

/// Under the tag `Dyad, …` a review has no markers. It is each move's first comment, and it may have moved the
/// author's glyph into a second one. Its better lines cannot be told from the author's, and stay.
fn erase_unmarked(node: &mut Node) {
    let Some(Note::Comment(first)) = node.notes.first_mut() else { return };
    let Some((score, rest)) = first.strip_prefix(EVAL).and_then(|rest| rest.split_once(']')) else { return };
    if score.contains(',') {
        return;
    }
    let judgement = JUDGEMENTS.into_iter().find(|judgement| rest.trim_start().starts_with(judgement.name));
    *first += &format!(" {MARKER} {}]", judgement.map_or("", |judgement| judgement.symbol));
    erase_comment(first, &mut node.glyphs);
    let symbol = node.notes.get(1).and_then(|note| note.comment()?.strip_prefix("The author's mark: "));
    if let Some(glyph) = MOVE_GLYPHS.into_iter().find(|&glyph| glyph_symbol(glyph) == symbol) {
        node.glyphs.insert(0, glyph);
        node.notes.remove(1);
    }
}
