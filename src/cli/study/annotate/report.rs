//! The report on a file of games: one HTML page that needs no other file and runs no script.

use super::graph;
use super::review::{FAULTS, Fault, Review};
use crate::human::words;
use logic::models::Color;
use logic::pgn::Record;
use logic::svg::{Diagram, Paint, PieceDefinitions};
use logic::variants::{Position, Variant};

const PLAYED: Paint = Paint([0xd0, 0x34, 0x2c, 0xd0]);
const BETTER: Paint = Paint([0x15, 0x78, 0x3c, 0xd0]);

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
         100, a mistake {mistake} and a blunder {blunder}. Red arrows were played; green ones were better.</footer>\n\
         </body>\n</html>\n"
    )
}

/// One game. `number` keeps its ids apart from those of the others.
pub fn section(record: &Record, reviews: &[Review], number: usize) -> String {
    let anchor = |index: usize| format!("game-{number}-ply-{}", index + 1);
    let cards = reviews
        .iter()
        .enumerate()
        .filter_map(|(index, review)| Some(card(review, review.fault()?, &anchor(index))));
    let cards = Some(cards.collect::<String>()).filter(|cards| !cards.is_empty());
    format!(
        "<section>\n{}{}{}<h2>Turning points</h2>\n<div class=\"cards\">\n{}</div>\n<h2>Moves</h2>\n{}</section>\n",
        heading(record, number),
        graph::draw(reviews, anchor),
        summary(record, reviews),
        cards.as_deref().unwrap_or("<p>None were found.</p>"),
        moves(record, reviews, anchor),
    )
}

/// Everything from a user's file goes through here.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

fn heading(record: &Record, number: usize) -> String {
    let players = words::players(record).unwrap_or(format!("Game {number}"));
    let variant =
        Some(record.start.variant()).filter(|&variant| variant != Variant::Chess).map(Variant::name);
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

fn card(review: &Review, fault: Fault, id: &str) -> String {
    let (position, side) = (&review.position, review.position.side_to_move());
    let mut diagram = Diagram::new(position).sharing_pieces();
    for (mv, paint) in [(review.played, PLAYED), (review.best_line[0], BETTER)] {
        diagram = diagram.arrow(mv.from(), words::pointed_at(position, mv), paint);
    }
    let (played, better) =
        (words::line(position, &[review.played]), words::line(position, &review.best_line));
    let (Fault { name, sign, .. }, [before, after]) = (fault, review.chances());
    format!(
        "<figure id=\"{id}\">\n{diagram}<figcaption><h3>{played}{sign} <span class=\"{name}\">{name}</span></h3>\n\
         <p class=\"facts\">{side}'s chances fall from {before:.0}% to {after:.0}% ({} to {}).</p>\n\
         <p>Better: {better}</p></figcaption>\n</figure>\n",
        review.before, review.after,
    )
}

fn moves(record: &Record, reviews: &[Review], anchor: impl Fn(usize) -> String) -> String {
    let mut html = format!("<p class=\"moves\">{}", remarks(&record.main_line.comments));
    let mut needs_number = true;
    for (index, (node, review)) in record.main_line.nodes.iter().zip(reviews).enumerate() {
        let text = match needs_number || review.position.side_to_move() == Color::White {
            true => words::line(&review.position, &[node.mv]),
            false => words::san(&review.position, node.mv),
        };
        html += &match review.fault() {
            Some(Fault { name, sign, .. }) => {
                format!("<a class=\"{name}\" href=\"#{}\">{text}{sign}</a>\n", anchor(index))
            }
            None => format!("<span title=\"{}\">{text}</span>\n", review.after),
        };
        let remarks = remarks(&node.comments);
        needs_number = !remarks.is_empty();
        html += &remarks;
    }
    format!("{html}<b>{}</b></p>\n", record.result)
}

/// The author's comments, without commands such as `[%clk 0:05:00]`, which are meant for programs.
fn remarks(comments: &[String]) -> String {
    let joined = comments.join(" ");
    let mut parts = joined.split("[%");
    let first = parts.next().unwrap_or_default();
    let prose: String = [first]
        .into_iter()
        .chain(parts.map(|part| part.split_once(']').map_or(part, |split| split.1)))
        .collect();
    if prose.trim().is_empty() { String::new() } else { format!("<i>{}</i>\n", escape(prose.trim())) }
}
