//! Puts the reviews into a game's record, beside the notes that it already has.

use super::review::{FAULTS, Review};
use crate::human::words;
use logic::pgn::{Node, Record};

const VERDICT_END: &str = " was best.";

/// Takes out old evaluations, and the verdicts of an earlier run with their glyphs.
pub fn erase(record: &mut Record) {
    for Node { comments, glyphs, .. } in &mut record.main_line.nodes {
        comments.retain_mut(|comment| {
            if let Some((before, rest)) = comment.split_once("[%eval ")
                && let Some((_, after)) = rest.split_once(']')
            {
                *comment = format!("{}{after}", before.trim_end()).trim().to_string();
            }
            let best = |name| comment.strip_prefix(name)?.strip_prefix(". ")?.strip_suffix(VERDICT_END);
            let verdict = FAULTS.iter().find(|fault| best(fault.name).is_some_and(|mv| !mv.contains(' ')));
            glyphs.retain(|&glyph| verdict.is_none_or(|fault| fault.glyph != glyph));
            verdict.is_none() && !comment.is_empty()
        });
    }
}

pub fn write(record: &mut Record, reviews: &[Review], annotator: &str) {
    if words::known_tag(record, "Annotator").is_none_or(|name| name.starts_with("Dyad, ")) {
        record.set_tag("Annotator", annotator);
    }
    for (node, review) in record.main_line.nodes.iter_mut().zip(reviews) {
        let mut comment = format!("[%eval {}]", review.after.to_string().trim_start_matches('+'));
        if let Some(fault) = review.fault() {
            let best = review.best_line[0];
            comment += &format!(" {}. {}{VERDICT_END}", fault.name, words::san(&review.position, best));
            node.glyphs.retain(|&glyph| glyph != fault.glyph);
            node.glyphs.insert(0, fault.glyph);
            if node.variations.iter().all(|variation| variation.moves().next() != Some(best)) {
                node.variations.insert(0, review.best_line.iter().copied().collect());
            }
        }
        if !review.has_won() {
            node.comments.insert(0, comment);
        }
    }
}
