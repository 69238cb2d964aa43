//! A card for each mistake: large, with two boards, if it decided the game, and otherwise small.

use crate::human::words;
use crate::review::MoveReview;
use crate::svg::{Diagram, Paint};
use logic::models::{Color, Move};
use logic::variants::{AnyPosition, Position};
use maud::{Markup, PreEscaped, html};

const PLAYED: Paint = Paint([0xd0, 0x34, 0x2c, 0xd0]);
const REPLY: Paint = Paint([0x1f, 0x5f, 0xc4, 0xd0]);
const BETTER: Paint = Paint([0x15, 0x78, 0x3c, 0xd0]);
/// A small card shows this many plies of each line.
const SHORT_LINE: usize = 4;

/// `notes` is what the author said of the move.
pub fn large(review: &MoveReview, id: &str, notes: Markup) -> Markup {
    let (position, after) = (&review.position, position_after(review));
    let mut refuted = with_arrow(Diagram::new(&after), position, review.played, PLAYED);
    if let Some(&reply) = review.refutation.first() {
        refuted = with_arrow(refuted, &after, reply, REPLY);
    }
    let better = with_arrow(Diagram::new(position), position, review.best_line[0], BETTER);
    html! { figure id=(id) class="large" {
        figcaption { (heading(review)) (notes) }
        div { (PreEscaped(refuted.sharing_pieces().to_string())) (reply(review, usize::MAX)) }
        div { (PreEscaped(better.sharing_pieces().to_string())) (better_line(review, usize::MAX)) }
    } }
}

pub fn small(review: &MoveReview, id: &str, notes: Markup) -> Markup {
    let position = &review.position;
    let played = with_arrow(Diagram::new(position), position, review.played, PLAYED);
    let diagram = with_arrow(played, position, review.best_line[0], BETTER);
    html! { figure id=(id) class="small" {
        (PreEscaped(diagram.sharing_pieces().to_string()))
        figcaption { (heading(review)) (reply(review, SHORT_LINE)) (better_line(review, SHORT_LINE)) (notes) }
    } }
}

fn heading(review: &MoveReview) -> Markup {
    let (name, sign) =
        review.judgement().map(|judgement| (judgement.name, judgement.sign)).unwrap_or_default();
    let label = review.missed_mate().map_or(name.to_string(), |moves| format!("Missed mate in {moves}"));
    let [before, after] = review.chances(Color::White).map(f64::round);
    let change = match before == after {
        true => format!("stay at {before}%"),
        false => format!("{} from {before}% to {after}%", if after > before { "rise" } else { "fall" }),
    };
    html! {
        h3 { (words::line(&review.position, &[review.played])) (sign) " " span class=(name) { (label) } }
        p.facts { "White's chances " (change) " (" (review.before) " to " (review.after) ")." }
    }
}

fn reply(review: &MoveReview, plies: usize) -> Markup {
    let after = position_after(review);
    let label = if review.missed_mate().is_some() { "Allows" } else { "Punished by" };
    html! {
        @if !review.refutation.is_empty() {
            p { b.reply { (label) } (line(&after, &review.refutation, plies)) }
        } @else if let Some(outcome) = after.outcome() {
            p { (outcome) "." }
        }
    }
}

fn better_line(review: &MoveReview, plies: usize) -> Markup {
    html! { p { b.better { "Better was" } (line(&review.position, &review.best_line, plies)) } }
}

/// A span for each move, so that no line breaks after a move number or inside `O-O`.
fn line(position: &AnyPosition, moves: &[Move], plies: usize) -> Markup {
    html! { @for text in words::numbered(position, moves).take(plies) { " " span { (text) } } }
}

fn position_after(review: &MoveReview) -> AnyPosition {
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
