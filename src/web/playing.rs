//! Making moves and taking them back. The game as it was `loaded` tells the author's moves from the player's.

use crate::human::typed;
use crate::pgn::{GameResult, Note, Path, Record};
use anyhow::Context;
use logic::models::Move;
use logic::variants::Position;

/// Gives an unfinished game the result of its last position. Draws need no claim on the page.
pub fn end_by_rule(record: &mut Record) {
    if record.result == GameResult::Unknown {
        record.result = record.final_position().outcome().into();
    }
}

pub fn play(record: &mut Record, path: &Path, text: &str) -> anyhow::Result<Path> {
    let is_at_end = *path == record.end();
    let path = record.add_move(path, typed::read(record.game_at(path)?.position(), text)?)?;
    if is_at_end {
        end_by_rule(record);
    }
    Ok(path)
}

/// Makes `path`'s line the game, unless that would displace the author's moves or only goes on after the end.
pub fn play_on(record: &mut Record, loaded: &Record, mut path: Path) -> anyhow::Result<Path> {
    let game = record.game_at(&path)?;
    let fork = record.main_line.moves().zip(game.moves()).position(|(main, &played)| main != played);
    if fork.is_some_and(|ply| ply >= loaded.main_line.nodes.len()) {
        while !path.is_main_line() {
            path = record.promote(&path)?;
        }
        end_by_rule(record);
    }
    Ok(path)
}

/// Steps back, and on the way deletes the moves that were played here and that nothing depends on.
pub fn take_back(record: &mut Record, loaded: &Record, mut path: Path, plies: u8) -> anyhow::Result<Path> {
    for _ in 0..plies {
        path = match is_disposable(record, loaded, &path)? {
            true => record.delete(&path)?,
            false => path.back().context("there is no move to take back")?,
        };
    }
    // Play after the end of a game starts by repeating its last move, which is no use alone.
    let end = record.end();
    let is_repeat = path != end && record.game_at(&path)?.moves() == record.game().moves();
    if is_repeat && path.back() == end.back() && is_disposable(record, loaded, &path)? {
        record.delete(&path)?;
        return Ok(end);
    }
    Ok(path)
}

/// True if deleting `path`'s move would delete nothing else: no later move, no note and no declared result.
fn is_disposable(record: &Record, loaded: &Record, path: &Path) -> anyhow::Result<bool> {
    let (game, node) = (record.game_at(path)?, record.node(path).context("there is no move to take back")?);
    // An alternative takes the deleted move's place.
    let is_alternative =
        |note: &Note| note.variation().is_some_and(|line| line.moves().next() != Some(node.mv));
    let is_bare =
        node.glyphs.is_empty() && node.notes.iter().all(is_alternative) && !record.has_preface(path);
    let is_declared = *path == record.end()
        && ![GameResult::Unknown, game.position().outcome().into()].contains(&record.result);
    let is_players = copies(record, game.moves()) > copies(loaded, game.moves());
    Ok(is_players && is_bare && !is_declared && record.continuations(path).is_empty())
}

/// How many paths have exactly these moves.
fn copies(record: &Record, moves: &[Move]) -> usize {
    let step = |paths: Vec<Path>, &mv: &Move| {
        let next = paths.iter().flat_map(|path| record.continuations(path));
        next.filter(|path| record.node(path).is_some_and(|node| node.mv == mv)).collect()
    };
    moves.iter().fold(vec![Path::default()], step).len()
}
