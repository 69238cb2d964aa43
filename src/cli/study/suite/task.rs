//! What a line of a test suite asks for, and how an answer is scored.

use crate::human::words;
use crate::pgn::Epd;
use crate::remote::excerpt;
use anyhow::{Context, ensure};
use logic::models::Move;
use logic::notation::read_move;
use logic::variants::{AnyPosition, Position};

pub struct Task {
    pub name: String,
    pub position: AnyPosition,
    best: Vec<Move>,
    avoid: Vec<Move>,
    /// In moves; negative if the side to move is mated.
    mate: Option<i32>,
    points: Vec<(Move, u32)>,
}

/// An engine's move, and the mate that it announced.
pub struct Answer {
    /// `None` if it resigned.
    pub mv: Option<Move>,
    pub mate: Option<i32>,
}

impl Task {
    pub fn read(epd: &Epd) -> anyhow::Result<Task> {
        ensure!(epd.position.count_moves() > 0, "the game is over in this position");
        let operands =
            |opcode| epd.operands(opcode).unwrap_or_default().iter().flat_map(|text| text.split_whitespace());
        let is_mate = |text: &&str| text.starts_with('#');
        let mate = operands("dm").chain(operands("bm").filter(is_mate)).next().map(|text| {
            let moves = text.trim_start_matches('#').parse().ok().filter(|&moves| moves != 0);
            moves.with_context(|| format!("{:?} is not a number of moves to mate", excerpt(text)))
        });
        let task = Task {
            name: match operands("id").collect::<Vec<_>>().join(" ") {
                id if id.is_empty() => format!("line {}", epd.line),
                id => excerpt(&id),
            },
            position: epd.position.clone(),
            best: read_moves(epd, operands("bm").filter(|text| !is_mate(text)))?,
            avoid: read_moves(epd, operands("am"))?,
            mate: mate.transpose()?,
            points: read_points(epd).unwrap_or_default(),
        };
        ensure!(!task.goal().is_empty(), "the position has no bm, am or dm to test");
        Ok(task)
    }

    /// A shorter mate than the one asked for counts, since suites often give only the shortest known.
    pub fn is_solved_by(&self, answer: &Answer) -> bool {
        let mates = |asked: i32| {
            answer.mate.is_some_and(|found| {
                found.signum() == asked.signum() && found.unsigned_abs() <= asked.unsigned_abs()
            })
        };
        let is_right = |mv| (self.best.is_empty() || self.best.contains(&mv)) && !self.avoid.contains(&mv);
        answer.mv.is_some_and(is_right) && self.mate.is_none_or(mates)
    }

    pub fn points_for(&self, answer: &Answer) -> u32 {
        self.points.iter().find(|scored| Some(scored.0) == answer.mv).map_or(0, |scored| scored.1)
    }

    pub fn max_points(&self) -> u32 {
        self.points.iter().map(|scored| scored.1).max().unwrap_or(0)
    }

    /// What is asked, in words.
    pub fn goal(&self) -> String {
        let list = |moves: &[Move]| {
            moves.iter().map(|&mv| words::san(&self.position, mv)).collect::<Vec<_>>().join(" or ")
        };
        let parts = [
            (!self.best.is_empty()).then(|| list(&self.best)),
            (!self.avoid.is_empty()).then(|| format!("not {}", list(&self.avoid))),
            self.mate.map(mate_in),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}

pub fn mate_in(moves: i32) -> String {
    format!("{} in {}", if moves > 0 { "mate" } else { "mated" }, moves.unsigned_abs())
}

fn read_moves<'a>(epd: &Epd, texts: impl Iterator<Item = &'a str>) -> anyhow::Result<Vec<Move>> {
    let read =
        |text| read_move(&epd.position, text).with_context(|| format!("cannot play {:?}", excerpt(text)));
    texts.map(read).collect()
}

/// STS scores several moves: `c9` lists them and `c8` their points, or `c0` says `f5=10, Bf2=4`.
/// Other suites keep comments under these opcodes, so anything else means no points.
fn read_points(epd: &Epd) -> Option<Vec<(Move, u32)>> {
    let text = |opcode| epd.operands(opcode).map(|operands| operands.join(" "));
    let scored =
        |(mv, points): (&str, &str)| Some((read_move(&epd.position, mv).ok()?, points.parse().ok()?));
    match (text("c9"), text("c8")) {
        (Some(moves), Some(points)) => {
            moves.split_whitespace().zip(points.split_whitespace()).map(scored).collect()
        }
        _ => text("c0")?
            .split([',', ' '])
            .filter(|pair| !pair.is_empty())
            .map(|pair| scored(pair.rsplit_once('=')?))
            .collect(),
    }
}
