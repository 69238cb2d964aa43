//! A card for each mistake: large, with two boards, if it decided the game, and otherwise small.

use crate::human::words;
use crate::review::MoveReview;
use crate::svg::{Arrow, Diagram, Paint};
use logic::models::{Color, Move};
use logic::variants::{AnyPosition, Position};
use maud::{Markup, PreEscaped, html};

const PLAYED: Paint = Paint([0xd0, 0x34, 0x2c, 0xd0]);
const REPLY: Paint = Paint([0x1f, 0x5f, 0xc4, 0xd0]);
const BETTER: Paint = Paint([0x15, 0x78, 0x3c, 0xd0]);
/// A small card shows this many plies of each line.
const SHORT_LINE: usize = 4;

pub fn id(game: usize, review: &MoveReview) -> String {
    format!("game-{game}-ply-{}", review.ply + 1)
}

/// `notes` is what the author said of the move.
pub fn large(review: &MoveReview, game: usize, notes: Markup) -> Markup {
    let (position, after) = (&review.position, review.position_after());
    let mut refuted = vec![arrow(position, review.played, PLAYED)];
    refuted.extend(review.refutation.first().map(|&reply| arrow(&after, reply, REPLY)));
    let better = vec![arrow(position, review.best_line[0], BETTER)];
    html! { figure id=(id(game, review)) class="large" {
        figcaption { (heading(review)) (notes) }
        div { (diagram(&after, refuted)) (reply(review, usize::MAX)) }
        div { (diagram(position, better)) (better_line(review, usize::MAX)) }
    } }
}

pub fn small(review: &MoveReview, game: usize, notes: Markup) -> Markup {
    let position = &review.position;
    let arrows = vec![arrow(position, review.played, PLAYED), arrow(position, review.best_line[0], BETTER)];
    html! { figure id=(id(game, review)) class="small" {
        (diagram(position, arrows))
        figcaption { (heading(review)) (reply(review, SHORT_LINE)) (better_line(review, SHORT_LINE)) (notes) }
    } }
}

fn heading(review: &MoveReview) -> Markup {
    let (name, symbol) =
        review.judgement().map(|judgement| (judgement.name, judgement.symbol)).unwrap_or_default();
    let label = review.missed_mate().map_or(name.to_string(), |moves| format!("Missed mate in {moves}"));
    let [before, after] = review.chances(Color::White).map(f64::round);
    let change = match before == after {
        true => format!("stay at {before}%"),
        false => format!("{} from {before}% to {after}%", if after > before { "rise" } else { "fall" }),
    };
    html! {
        h3 { (words::line(&review.position, &[review.played])) (symbol) " " span class=(name) { (label) } }
        p.facts { "White's chances " (change) " (" (review.before) " to " (review.after) ")." }
    }
}

fn reply(review: &MoveReview, plies: usize) -> Markup {
    let after = review.position_after();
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

fn diagram(position: &AnyPosition, arrows: Vec<Arrow>) -> Markup {
    PreEscaped(Diagram { arrows, defines_pieces: false, ..Diagram::new(position) }.to_string())
}

/// A drop gets a ring.
fn arrow(position: &AnyPosition, mv: Move, paint: Paint) -> Arrow {
    mv.origin().map_or((mv.to(), mv.to(), paint), |from| (from, words::pointed_at(position, mv), paint))
}
