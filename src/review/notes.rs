//! Puts the reviews into a game's record, beside the notes that it already has.

use super::judgement::{JUDGEMENTS, Judgement, MoveReview, WAS_BEST};
use crate::human::words;
use crate::pgn::{Node, Note, Record, glyph_sign};
use std::ops::RangeInclusive;

/// The glyphs from `!` to `?!`, of which a move should have one.
const MOVE_GLYPHS: RangeInclusive<u8> = 1..=6;
/// Begins the comment that keeps a mark which a verdict has displaced.
const AUTHORS_MARK: &str = "The author's mark: ";

/// Adds evaluations, verdicts and better lines, in place of those of an earlier review.
pub fn annotate(record: &mut Record, reviews: &[MoveReview], annotator: &str) {
    erase(record);
    if words::known_tag(record, "Annotator").is_none_or(|name| name.starts_with("Dyad, ")) {
        record.set_tag("Annotator", annotator);
    }
    for (node, review) in record.main_line.nodes.iter_mut().zip(reviews) {
        let mut comment = format!("[%eval {}]", review.after.to_string().trim_start_matches('+'));
        if let Some((judgement, verdict)) = review.judgement().zip(review.comment()) {
            comment += &format!(" {verdict}");
            judge(node, judgement);
            let best = review.best_line[0];
            if node.variations().all(|variation| variation.moves().next() != Some(best)) {
                node.add_variation(review.best_line.iter().copied().collect());
            }
        }
        if !review.has_won() {
            node.notes.insert(0, Note::Comment(comment));
        }
    }
}

fn judge(node: &mut Node, judgement: Judgement) {
    let displaced = node.glyphs.extract_if(.., |glyph| MOVE_GLYPHS.contains(glyph)).filter_map(glyph_sign);
    node.notes.splice(..0, displaced.map(|sign| Note::Comment(format!("{AUTHORS_MARK}{sign}"))));
    node.glyphs.insert(0, judgement.glyph);
}

/// Takes out old evaluations and verdicts, and gives the author's marks back.
pub fn erase(record: &mut Record) {
    for Node { notes, glyphs, .. } in &mut record.main_line.nodes {
        notes.retain_mut(|note| if let Note::Comment(text) = note { erase_from(text, glyphs) } else { true });
    }
}

/// Returns whether anything of the comment is left.
fn erase_from(comment: &mut String, glyphs: &mut Vec<u8>) -> bool {
    if let Some((before, rest)) = comment.split_once("[%eval ")
        && let Some((_, after)) = rest.split_once(']')
    {
        *comment = format!("{}{after}", before.trim_end()).trim().to_string();
    }
    let sign = comment.strip_prefix(AUTHORS_MARK);
    if let Some(judgement) = JUDGEMENTS.iter().find(|judgement| is_verdict(comment, judgement)) {
        glyphs.retain(|&glyph| glyph != judgement.glyph);
        false
    } else if let Some(mark) = MOVE_GLYPHS.into_iter().find(|&glyph| glyph_sign(glyph) == sign) {
        glyphs.insert(glyphs.iter().take_while(|glyph| MOVE_GLYPHS.contains(glyph)).count(), mark);
        false
    } else {
        !comment.is_empty()
    }
}

fn is_verdict(comment: &str, judgement: &Judgement) -> bool {
    let middle = || comment.strip_prefix(judgement.name)?.strip_prefix(". ")?.strip_suffix(WAS_BEST);
    let words: Vec<_> = middle().into_iter().flat_map(|middle| middle.split(' ')).collect();
    matches!(words[..], [_] | ["Missed", "mate", "in", _, _])
}
