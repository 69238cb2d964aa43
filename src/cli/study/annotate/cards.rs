//! A card for each fault: large, with two boards, if it decided the game, and otherwise small.

use crate::human::words;
use crate::review::{Fault, Review};
use crate::svg::{Diagram, Paint};
use logic::models::{Color, Move};
use logic::variants::{AnyPosition, Position};

const PLAYED: Paint = Paint([0xd0, 0x34, 0x2c, 0xd0]);
const REPLY: Paint = Paint([0x1f, 0x5f, 0xc4, 0xd0]);
const BETTER: Paint = Paint([0x15, 0x78, 0x3c, 0xd0]);
/// A small card shows this much of each line.
const SHORT_LINE: usize = 4;

/// `remarks` is what the author said of the move, as HTML.
pub fn large(review: &Review, fault: Fault, id: &str, remarks: &str) -> String {
    let (position, after) = (&review.position, position_after(review));
    let mut punished = with_arrow(Diagram::new(&after), position, review.played, PLAYED);
    if let Some(&reply) = review.refutation.first() {
        punished = with_arrow(punished, &after, reply, REPLY);
    }
    let better = with_arrow(Diagram::new(position), position, review.best_line[0], BETTER);
    format!(
        "<figure id=\"{id}\" class=\"large\">\n<figcaption>{}{remarks}</figcaption>\n\
         <div>{}{}</div>\n<div>{}{}</div>\n</figure>\n",
        heading(review, fault),
        punished.sharing_pieces(),
        reply(review, usize::MAX),
        better.sharing_pieces(),
        better_line(review, usize::MAX),
    )
}

pub fn small(review: &Review, fault: Fault, id: &str, remarks: &str) -> String {
    let position = &review.position;
    let played = with_arrow(Diagram::new(position), position, review.played, PLAYED);
    let diagram = with_arrow(played, position, review.best_line[0], BETTER).sharing_pieces();
    format!(
        "<figure id=\"{id}\" class=\"small\">\n{diagram}<figcaption>{}{}{}{remarks}</figcaption>\n</figure>\n",
        heading(review, fault),
        reply(review, SHORT_LINE),
        better_line(review, SHORT_LINE),
    )
}

fn heading(review: &Review, Fault { name, sign, .. }: Fault) -> String {
    let played = words::line(&review.position, &[review.played]);
    let label = review.missed_mate().map_or(name.to_string(), |moves| format!("Missed mate in {moves}"));
    let [before, after] = review.chances(Color::White).map(f64::round);
    let change = match before == after {
        true => format!("stay at {before}%"),
        false => format!("{} from {before}% to {after}%", if after > before { "rise" } else { "fall" }),
    };
    format!(
        "<h3>{played}{sign} <span class=\"{name}\">{label}</span></h3>\n\
         <p class=\"facts\">White's chances {change} ({} to {}).</p>\n",
        review.before, review.after
    )
}

fn reply(review: &Review, plies: usize) -> String {
    let after = position_after(review);
    if review.refutation.is_empty() {
        return after.outcome().map_or(String::new(), |outcome| format!("<p>{outcome}.</p>\n"));
    }
    let line = words::line(&after, &review.refutation[..plies.min(review.refutation.len())]);
    let label = if review.missed_mate().is_some() { "Allows" } else { "Punished by" };
    format!("<p><b class=\"reply\">{label}</b> {}</p>\n", unbroken(&line))
}

fn better_line(review: &Review, plies: usize) -> String {
    let line = words::line(&review.position, &review.best_line[..plies.min(review.best_line.len())]);
    format!("<p><b class=\"better\">Better was</b> {}</p>\n", unbroken(&line))
}

/// Keeps each move on the line of its number, and castling in one piece.
fn unbroken(line: &str) -> String {
    let moves = line.replace(". ", ".\t");
    let spans = moves.split(' ').map(|text| format!("<span>{}</span>", text.replace('\t', " ")));
    spans.collect::<Vec<_>>().join(" ")
}

fn position_after(review: &Review) -> AnyPosition {
    let mut position = review.position.clone();
    position.make(review.played);
    position
}

fn with_arrow(diagram: Diagram, position: &AnyPosition, mv: Move, paint: Paint) -> Diagram {
    match mv.origin() {
        Some(origin) => diagram.arrow(origin, words::pointed_at(position, mv), paint),
        // A drop gets a ring.
        None => diagram.arrow(mv.to(), mv.to(), paint),
    }
}
