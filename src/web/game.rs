//! `/api/game`: starts or changes the game that a request brings.

use super::MAX_BODY;
use super::view::{self, View};
use crate::human::typed;
use anyhow::{Context, bail, ensure};
use logic::game::Game;
use logic::pgn::{GameResult, Line, Node, Reader, Record};
use logic::variants::{AnyPosition, Chess, Position, Variant};
use std::collections::BTreeMap;

/// A game must still fit into a request when JSON has escaped its every letter.
pub const MAX_PGN: usize = MAX_BODY / 2 - 1024;

#[derive(serde::Deserialize)]
pub struct Request {
    pgn: Option<String>,
    ply: Option<usize>,
    variant: Option<String>,
    #[serde(default)]
    tags: BTreeMap<String, String>,
    play: Option<String>,
    keep: Option<usize>,
    resign: Option<String>,
}

pub fn answer(request: &Request) -> anyhow::Result<View> {
    let mut record = request.pgn.as_deref().map_or_else(|| new_record(request), read)?;
    let mut ply = checked_ply(request.keep.or(request.ply), &record)?;
    if let Some(text) = &request.play {
        play(&mut record, ply, text)?;
        ply += 1;
    } else if request.keep.is_some() {
        record.main_line.nodes.truncate(ply);
        record.result = GameResult::Unknown;
    } else if let Some(side) = &request.resign {
        resign(&mut record, side)?;
    }
    // The page must never be left with a game that it cannot send back.
    let pgn = record.to_string();
    ensure!(pgn.len() <= MAX_PGN, "the game is too large for the page");
    Ok(view::describe(&read(&pgn)?, pgn, ply))
}

pub fn read(pgn: &str) -> anyhow::Result<Record> {
    Ok(Reader::new(pgn.as_bytes(), Variant::Chess).next().context("the request holds no game")??)
}

/// Without a ply, the end of the game is meant.
pub fn checked_ply(ply: Option<usize>, record: &Record) -> anyhow::Result<usize> {
    let end = record.main_line.nodes.len();
    ensure!(ply <= Some(end), "ply must be a number from 0 to {end}");
    Ok(ply.unwrap_or(end))
}

pub fn game_at(record: &Record, ply: usize) -> Game {
    let mut game = record.game();
    while game.moves().len() > ply {
        game.undo();
    }
    game
}

fn new_record(request: &Request) -> anyhow::Result<Record> {
    let mut record = Record::new(match request.variant.as_deref().unwrap_or("chess").parse()? {
        Variant::Chess960 => Chess::start_960(fastrand::u32(..960)).into(),
        variant => AnyPosition::start(variant),
    });
    request.tags.iter().for_each(|(name, value)| record.set_tag(name, value));
    Ok(record)
}

/// A new move in the middle of a game keeps the old continuation, as a variation.
fn play(record: &mut Record, ply: usize, text: &str) -> anyhow::Result<()> {
    let mut game = game_at(record, ply);
    ensure!(view::ending(record, &game).is_none(), "the game is over");
    let mut node = Node::new(typed::read(game.position(), text)?);
    let nodes = &mut record.main_line.nodes;
    if nodes.get(ply).is_some_and(|next| next.mv == node.mv) {
        return Ok(());
    }
    game.play_on(node.mv)?;
    let mut old = Line { comments: Vec::new(), nodes: nodes.split_off(ply) };
    if let Some(replaced) = old.nodes.first_mut() {
        node.variations = std::mem::take(&mut replaced.variations);
        node.variations.insert(0, old);
    }
    nodes.push(node);
    record.result = game.position().outcome().into();
    Ok(())
}

fn resign(record: &mut Record, side: &str) -> anyhow::Result<()> {
    ensure!(view::ending(record, &record.game()).is_none(), "the game is over");
    record.result = match side {
        "white" => GameResult::BlackWins,
        "black" => GameResult::WhiteWins,
        _ => bail!("resign must be white or black"),
    };
    Ok(())
}
