//! The whole game as HTML, with the author's marks, comments and variations.

use super::html::escape;
use crate::pgn::{Item, Node, Record, glyph_sign, prose};
use crate::review::{Fault, Review};
use logic::variants::Position;

/// `anchor` gives the id of a fault's card.
pub fn list(record: &Record, reviews: &[Review], anchor: impl Fn(&Review) -> String) -> String {
    let mut html = String::new();
    // A comment that holds only commands is not shown, and so calls for no number after it.
    let mut is_interrupted = true;
    record.walk(|item| {
        let text = match item {
            Item::Open => "<small>(".to_string(),
            Item::Close => {
                html.truncate(html.trim_end().len());
                ")</small>\n".to_string()
            }
            Item::Comment(comment) => remark(comment),
            Item::Move { path, position, node, san, .. } => {
                let number = match position.side_to_move().pick(Some("."), is_interrupted.then_some("...")) {
                    Some(dots) => format!("{}{dots} ", position.move_number()),
                    None => String::new(),
                };
                let review = reviews.get(path.ply() - 1).filter(|_| path.is_main_line());
                one_move(&(number + san), node, review, &anchor)
            }
        };
        if !text.is_empty() {
            is_interrupted = !matches!(item, Item::Move { .. });
            html += &text;
        }
    });
    format!("<p class=\"moves\">{html}<b>{}</b></p>\n", record.result)
}

fn one_move(text: &str, node: &Node, review: Option<&Review>, anchor: impl Fn(&Review) -> String) -> String {
    let marks = marks(node);
    match review.map(|review| (review, review.fault())) {
        Some((review, Some(Fault { name, sign, .. }))) => {
            let link = format!("<a class=\"{name}\" href=\"#{}\">{text}{sign}</a>\n", anchor(review));
            if marks.is_empty() || marks == sign { link } else { format!("{link}<i>(author: {marks})</i>\n") }
        }
        Some((review, None)) => format!("<span title=\"{}\">{text}{marks}</span>\n", review.after),
        None => format!("<span>{text}{marks}</span>\n"),
    }
}

/// What the author said of a move, for its card.
pub fn authors_notes(node: &Node) -> String {
    let notes = format!("{} {}", marks(node), remark(&node.comments().collect::<Vec<_>>().join(" ")));
    if notes.trim().is_empty() { String::new() } else { format!("<p class=\"facts\">Author: {notes}</p>\n") }
}

/// A judgement of the move stands close to it, and other signs apart.
fn marks(node: &Node) -> String {
    let mark = |&glyph: &u8| match glyph_sign(glyph) {
        Some(sign) if sign.starts_with(['!', '?']) => sign.to_string(),
        Some(sign) => format!(" {sign}"),
        None => format!(" ${glyph}"),
    };
    node.glyphs.iter().map(mark).collect()
}

fn remark(comment: &str) -> String {
    let prose = prose(comment);
    if prose.is_empty() { prose } else { format!("<i>{}</i>\n", escape(&prose)) }
}
