//! The graph of White's winning chances through a game, as SVG that stretches to any width.

use super::cards;
use crate::human::words;
use crate::review::MoveReview;
use logic::models::{Color, Score};
use logic::variants::Position;
use maud::{Markup, html};

/// Roughly how many move numbers label the graph.
const LABELS: usize = 8;

/// `game` is its number in the report.
pub fn draw(reviews: &[MoveReview], game: usize) -> Markup {
    let Some(first) = reviews.first() else { return html! {} };
    let x = |plies: usize| format!("{:.2}", 100.0 * plies as f64 / reviews.len() as f64);
    let y = |score: Score| format!("{:.1}", 100.0 * (1.0 - words::winning_chances(score)));
    let scores = [first.before].into_iter().chain(reviews.iter().map(|review| review.after));
    let points: String =
        scores.enumerate().map(|(plies, score)| format!("{},{} ", x(plies), y(score))).collect();
    let step = [1, 2, 5, 10].into_iter().find(|step| 2 * step * LABELS >= reviews.len());
    let step = step.unwrap_or((reviews.len() / (2 * LABELS)).next_multiple_of(10));
    html! { svg.graph role="img" aria-label="White's winning chances, move by move" {
        svg viewBox="0 0 100 100" preserveAspectRatio="none" {
            rect.black width="100" height="100" {}
            polygon.white points={ "0,100 " (points) "100,100" } {}
            path.even d="M0 50H100" {}
            polyline points=(points) {}
        }
        @for review @ MoveReview { ply, position, played, after, .. } in reviews {
            @if position.side_to_move() == Color::White && position.move_number().is_multiple_of(step) {
                text x={ (x(ply + 1)) "%" } y="100%" dy="17" { (position.move_number()) }
            }
            @if let Some(judgement) = review.judgement() {
                a href={ "#" (cards::id(game, review)) } {
                    title { (words::line(position, &[*played])) (judgement.symbol) }
                    circle class=(judgement.name) cx={ (x(ply + 1)) "%" } cy={ (y(*after)) "%" } r="6" {}
                }
            }
        }
    } }
}
