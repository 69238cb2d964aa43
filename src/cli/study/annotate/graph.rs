//! The graph of White's winning chances through a game, as SVG that stretches to any width.

use crate::human::words;
use crate::review::Review;
use logic::models::{Color, Score};
use logic::variants::Position;

/// Roughly how many move numbers label the graph.
const LABELS: usize = 8;

/// `anchor` gives the id of a fault's card.
pub fn draw(reviews: &[Review], anchor: impl Fn(&Review) -> String) -> String {
    let Some(first) = reviews.first() else { return String::new() };
    let across = |plies: usize| 100.0 * plies as f64 / reviews.len() as f64;
    let down = |score: Score| 100.0 * (1.0 - words::winning_chances(score));
    let scores = [first.before].into_iter().chain(reviews.iter().map(|review| review.after));
    let points: String = scores
        .enumerate()
        .map(|(plies, score)| format!("{:.2},{:.1} ", across(plies), down(score)))
        .collect();
    let mut svg = format!(
        r#"<svg class="graph" role="img" aria-label="White's winning chances, move by move">
<svg viewBox="0 0 100 100" preserveAspectRatio="none"><rect class="black" width="100" height="100"/>
<polygon class="white" points="0,100 {points}100,100"/><path class="even" d="M0 50H100"/>
<polyline points="{points}"/></svg>
"#
    );
    let step = [1, 2, 5, 10].into_iter().find(|step| 2 * step * LABELS >= reviews.len());
    let step = step.unwrap_or((reviews.len() / (2 * LABELS)).next_multiple_of(10));
    for (index, review) in reviews.iter().enumerate() {
        let (x, number) = (across(index + 1), review.position.move_number());
        if review.position.side_to_move() == Color::White && number.is_multiple_of(step) {
            svg += &format!(r#"<text x="{x:.2}%" y="100%" dy="17">{number}</text>"#);
        }
        if let Some(fault) = review.fault() {
            let (class, y, name) =
                (fault.name, down(review.after), words::line(&review.position, &[review.played]));
            svg += &format!(r##"<a href="#{}"><title>{name}{}</title>"##, anchor(review), fault.sign);
            svg += &format!("<circle class=\"{class}\" cx=\"{x:.2}%\" cy=\"{y:.1}%\" r=\"6\"/></a>\n");
        }
    }
    svg + "</svg>\n"
}
