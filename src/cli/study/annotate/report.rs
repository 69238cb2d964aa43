//! The report on a file of games: one HTML page that needs no other file and runs no script.

use super::html::escape;
use super::{cards, graph, moves};
use crate::human::words;
use crate::pgn::Record;
use crate::review::{FAULTS, Review, deciding_moments};
use crate::svg::PieceDefinitions;
use logic::models::Color;
use logic::variants::Position;

pub fn head() -> String {
    let style = include_str!("report.css");
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Game report</title>
<style>
{style}</style>
</head>
<body>
<svg class="shapes" aria-hidden="true">{PieceDefinitions}</svg>
"#
    )
}

pub fn foot(annotator: &str) -> String {
    let [inaccuracy, mistake, blunder] = FAULTS.map(|fault| fault.least_loss);
    format!(
        "<footer>Analysed by {annotator}. An inaccuracy gives away {inaccuracy} points of winning chances out of \
         100, a mistake {mistake} and a blunder {blunder}. Chances, scores and boards are White's throughout. A red \
         arrow was played, a blue one is the reply, and a green one was better.</footer>\n\
         </body>\n</html>\n"
    )
}

/// One game, with the author's notes alone. `number` keeps its ids apart from those of the others.
pub fn section(record: &Record, reviews: &[Review], number: usize) -> String {
    let anchor = |review: &Review| format!("game-{number}-ply-{}", review.ply + 1);
    let notes = |review: &Review| moves::authors_notes(&record.main_line.nodes[review.ply]);
    let moments = deciding_moments(reviews);
    let large: String = (moments.iter())
        .filter_map(|review| Some(cards::large(review, review.fault()?, &anchor(review), &notes(review))))
        .collect();
    let small: String = (reviews.iter())
        .filter(|review| moments.iter().all(|moment| moment.ply != review.ply))
        .filter_map(|review| Some(cards::small(review, review.fault()?, &anchor(review), &notes(review))))
        .collect();
    let mut html = heading(record, number) + &graph::draw(reviews, anchor);
    html += "<h2>What decided the game</h2>\n";
    html += if large.is_empty() { "<p>No single move did.</p>\n" } else { &large };
    if !small.is_empty() {
        html += &format!("<h2>Other faults</h2>\n<div class=\"cards\">\n{small}</div>\n");
    }
    html +=
        &format!("<h2>The game</h2>\n{}{}", summary(record, reviews), moves::list(record, reviews, anchor));
    format!("<section>\n{html}</section>\n")
}

fn heading(record: &Record, number: usize) -> String {
    let players = words::players(record).unwrap_or(format!("Game {number}"));
    let variant = record.start.variant().pgn_tag();
    let facts = ["Event", "Site", "Date"].into_iter().filter_map(|name| words::known_tag(record, name));
    let facts: Vec<_> = facts.map(|fact| fact.trim_end_matches(".??")).chain(variant).collect();
    let (players, facts, result) = (escape(&players), escape(&facts.join(" · ")), record.result);
    format!("<h1>{players} <span>{result}</span></h1>\n<p class=\"facts\">{facts}</p>\n")
}

fn summary(record: &Record, reviews: &[Review]) -> String {
    let names = FAULTS.map(|fault| format!("<th class=\"{0}\">{0}</th>", fault.name)).concat();
    let row = |side: Color| {
        let own: Vec<_> = reviews.iter().filter(|review| review.position.side_to_move() == side).collect();
        let count = |fault| own.iter().filter(|review| review.fault() == Some(fault)).count();
        let counts = FAULTS.map(|fault| format!("<td>{}</td>", count(fault))).concat();
        let mean = own.iter().fold(0.0, |sum, review| sum + review.loss()) / own.len().max(1) as f64;
        let name = words::known_tag(record, &side.to_string()).map_or(side.to_string(), escape);
        format!("<tr><th class=\"{side}\">{name}</th>{counts}<td>{mean:.1}</td></tr>\n")
    };
    format!(
        "<table>\n<tr><td></td>{names}<th>Mean loss</th></tr>\n{}</table>\n",
        Color::ALL.map(row).concat()
    )
}
