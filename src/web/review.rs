//! `/api/review`: judges every move of a game. The page stores the review, and may ask to have it written in.

use super::engines::{self, Engines};
use super::line::{self, NumberedMove};
use super::place;
use super::response::ApiError;
use crate::human::{FULL_STRENGTH, words};
use crate::pgn::Record;
use crate::review::{self, MoveReview};
use anyhow::{anyhow, ensure};
use axum::{Json, extract::State, response::Response};
use logic::game::Game;
use logic::models::{Move, Score};
use logic::notation::{MoveFormat, read_move, write_line};
use logic::search::Limits;
use logic::variants::{AnyPosition, Position};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

const MAX_NODES: u64 = 10_000_000;

#[derive(Deserialize)]
pub struct Request {
    pgn: String,
    /// Per move. Unlike a time, it gives a busy or slow machine the same review.
    nodes: u64,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Message {
    /// How many moves have been judged.
    Progress(usize),
    Review {
        moves: Vec<ReviewedMove>,
        result: String,
        moments: Vec<usize>,
    },
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ReviewedMove {
    san: String,
    score: String,
    white_chances: [f64; 2],
    mark: Option<u8>,
    text: Option<String>,
    better: Vec<NumberedMove>,
    reply: Vec<NumberedMove>,
    finding: Finding,
}

/// What the engine found for a move, in the form that the page sends back.
#[derive(Deserialize, Serialize)]
pub struct Finding {
    scores: [i16; 2],
    best_line: Vec<String>,
    refutation: Vec<String>,
}

pub async fn answer(
    State(engines): State<Arc<Engines>>,
    Json(request): Json<Request>,
) -> Result<Response, ApiError> {
    let record = place::read(&request.pgn)?;
    if !(1..=MAX_NODES).contains(&request.nodes) {
        return Err(anyhow!("nodes must be a number from 1 to {MAX_NODES}").into());
    }
    let review = engines.run(move |engine, client| {
        engines::prepare(engine, FULL_STRENGTH, 1)?;
        let reviews = review::review(&record, engine, &Limits::nodes(request.nodes), |review| {
            client.send(&Message::Progress(record.main_line.nodes.len() - review.ply));
            !client.has_disconnected()
        });
        let moments =
            review::deciding_moments(&reviews, record.result).iter().map(|review| review.ply).collect();
        Ok(Message::Review {
            moves: reviews.iter().map(describe).collect::<Result<_, _>>()?,
            result: record.result.to_string(),
            moments,
        })
    });
    Ok(review.await)
}

fn describe(review: &MoveReview) -> anyhow::Result<ReviewedMove> {
    let (before, after) = (&review.position, review.position_after());
    let texts = |position: &AnyPosition, moves| write_line(&mut position.clone(), moves, MoveFormat::San);
    Ok(ReviewedMove {
        san: words::san(before, review.played),
        score: if after.count_moves() == 0 {
            String::new()
        } else {
            line::score_text(review.after, u32::MAX)
        },
        white_chances: [review.before, review.after].map(words::winning_chances),
        mark: review.judgement().map(|judgement| judgement.glyph),
        text: review.comment(),
        better: line::numbered(before, &review.best_line),
        reply: line::numbered(&after, &review.refutation),
        finding: Finding {
            scores: [review.before.0.try_into()?, review.after.0.try_into()?],
            best_line: texts(before, &review.best_line),
            refutation: texts(&after, &review.refutation),
        },
    })
}

/// Writes a review into the game as it is now, which may have gained notes and variations meanwhile.
pub fn annotate(record: &mut Record, findings: &[Finding]) -> anyhow::Result<()> {
    ensure!(findings.len() == record.main_line.nodes.len(), "the review is of another game");
    let (mut game, mut reviews) = (Game::from_position(record.start.clone()), Vec::new());
    for (ply, (played, finding)) in record.main_line.moves().zip(findings).enumerate() {
        let position = game.position().recent();
        game.play_on(played)?;
        let best_line = read_line(&position, &finding.best_line)?;
        let refutation = read_line(game.position(), &finding.refutation)?;
        let [before, after] = finding.scores.map(|score| Score(score.into()));
        reviews.push(MoveReview { ply, position, played, best_line, refutation, before, after });
    }
    review::annotate(record, &reviews, "in the page");
    Ok(())
}

fn read_line(position: &AnyPosition, texts: &[String]) -> anyhow::Result<Vec<Move>> {
    let mut game = Game::from_position(position.recent());
    for text in texts {
        game.play_on(read_move(game.position(), text)?)?;
    }
    Ok(game.moves().to_vec())
}
