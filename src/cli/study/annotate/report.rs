//! The report on a file of games: one HTML page that needs no other file and runs no script.

use super::{cards, graph, moves};
use crate::human::words;
use crate::pgn::Record;
use crate::review::{JUDGEMENTS, MoveReview, deciding_moments};
use crate::svg::piece_definitions;
use logic::models::Color;
use logic::variants::Position;
use maud::{Markup, PreEscaped, html};

/// The games follow one by one, so `html` stays open until [`foot`].
pub fn head() -> Markup {
    html! {
        (PreEscaped("<!doctype html>"))
        html lang="en";
        meta charset="utf-8";
        meta name="viewport" content="width=device-width, initial-scale=1";
        meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
        title { "Game report" }
        style { (PreEscaped(include_str!("report.css"))) }
        svg.shapes aria-hidden="true" { (piece_definitions()) }
    }
}

pub fn foot(effort: &str) -> Markup {
    let [inaccuracy, mistake, blunder] = JUDGEMENTS.map(|judgement| judgement.min_loss);
    html! {
        footer {
            "Analysed by Dyad, " (effort) ". An inaccuracy gives away " (inaccuracy) " points of winning chances "
            "out of 100, a mistake " (mistake) " and a blunder " (blunder) ". Chances, scores and boards are "
            "from White's side. A red arrow was played, a blue one is the reply, and a green one was better."
        }
        (PreEscaped("</html>\n"))
    }
}

/// One game, with only the author's notes. `number` keeps its ids unique.
pub fn section(record: &Record, reviews: &[MoveReview], number: usize) -> Markup {
    let notes = |review: &MoveReview| moves::authors_notes(&record.main_line.nodes[review.ply]);
    let moments = deciding_moments(reviews, record.result);
    let mut others: Vec<_> = reviews.iter().filter(|review| review.judgement().is_some()).collect();
    others.retain(|review| moments.iter().all(|moment| moment.ply != review.ply));
    let facts = ["Event", "Site", "Date"].into_iter().filter_map(|name| words::known_tag(record, name));
    let facts = facts.map(|fact| fact.trim_end_matches(".??")).chain(record.start.variant().pgn_tag());
    html! { section {
        h1 { (words::players(record).unwrap_or(format!("Game {number}"))) " " span { (record.result) } }
        p.facts { (facts.collect::<Vec<_>>().join(" · ")) }
        (graph::draw(reviews, number))
        h2 { "What decided the game" }
        @if moments.is_empty() { p { "No single move did." } }
        @for review in moments { (cards::large(review, number, notes(review))) }
        @if !others.is_empty() {
            h2 { "Other mistakes" }
            .cards { @for review in others { (cards::small(review, number, notes(review))) } }
        }
        h2 { "The game" }
        table {
            tr { td {} @for judgement in JUDGEMENTS { th class=(judgement.name) { (judgement.name) } } th { "Mean loss" } }
            @for side in Color::ALL { (summary(record, reviews, side)) }
        }
        (moves::list(record, reviews, number))
    } }
}

fn summary(record: &Record, reviews: &[MoveReview], side: Color) -> Markup {
    let own: Vec<_> = reviews.iter().filter(|review| review.position.side_to_move() == side).collect();
    let count = |judgement| own.iter().filter(|review| review.judgement() == Some(judgement)).count();
    let mean = own.iter().fold(0.0, |sum, review| sum + review.loss()) / own.len().max(1) as f64;
    html! { tr {
        th class=(side) { (words::known_tag(record, &side.to_string()).unwrap_or(&side.to_string())) }
        @for judgement in JUDGEMENTS { td { (count(judgement)) } }
        td { (format!("{mean:.1}")) }
    } }
}
