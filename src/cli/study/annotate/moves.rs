//! The whole game as HTML, with the author's glyphs, comments and variations.

use super::cards;
use crate::pgn::{Item, Node, Record, glyph_symbol, prose};
use crate::review::{Judgement, MoveReview};
use logic::variants::Position;
use maud::{Markup, html};

/// `game` is its number in the report.
pub fn list(record: &Record, reviews: &[MoveReview], game: usize) -> Markup {
    let (mut line, mut parents) = (Vec::new(), Vec::new());
    // A comment that holds only commands is not shown, and so needs no move number after it.
    let mut needs_number = true;
    record.walk(|item| {
        match item {
            Item::Open => parents.push(std::mem::take(&mut line)),
            Item::Close => {
                let variation = std::mem::replace(&mut line, parents.pop().unwrap_or_default());
                line.push(html! { small { "(" (spaced(&variation)) ")" } });
            }
            Item::Comment(comment) if prose(comment).is_empty() => return,
            Item::Comment(comment) => line.push(html! { i { (prose(comment)) } }),
            Item::Move { path, position, node, san, .. } => {
                let dots = position.side_to_move().pick(Some("."), needs_number.then_some("..."));
                let number = dots.map_or(String::new(), |dots| format!("{}{dots} ", position.move_number()));
                let review = reviews.get(path.ply() - 1).filter(|_| path.is_main_line());
                line.push(one_move(&(number + san), node, review, game));
            }
        }
        needs_number = !matches!(item, Item::Move { .. });
    });
    html! { p.moves { (spaced(&line)) " " b { (record.result) } } }
}

fn spaced(parts: &[Markup]) -> Markup {
    html! { @for (index, part) in parts.iter().enumerate() { @if index > 0 { "\n" } (part) } }
}

fn one_move(text: &str, node: &Node, review: Option<&MoveReview>, game: usize) -> Markup {
    let marks = marks(node);
    match review.zip(review.and_then(MoveReview::judgement)) {
        Some((review, Judgement { name, symbol, .. })) => html! {
            a class=(name) href={ "#" (cards::id(game, review)) } { (text) (symbol) }
            @if !marks.is_empty() && marks != symbol { "\n" i { "(author: " (marks) ")" } }
        },
        None => html! { span title=[review.map(|review| review.after)] { (text) (marks) } },
    }
}

/// What the author said of a move, for its card.
pub fn authors_notes(node: &Node) -> Markup {
    let (marks, prose) = (marks(node), prose(&node.comments().collect::<Vec<_>>().join(" ")));
    html! { @if !(marks.is_empty() && prose.is_empty()) { p.facts { "Author: " (marks) " " i { (prose) } } } }
}

/// `!` and `?` follow the move directly, and other symbols after a space.
fn marks(node: &Node) -> String {
    let mark = |&glyph: &u8| match glyph_symbol(glyph) {
        Some(symbol) if symbol.starts_with(['!', '?']) => symbol.to_string(),
        Some(symbol) => format!(" {symbol}"),
        None => format!(" ${glyph}"),
    };
    node.glyphs.iter().map(mark).collect()
}
