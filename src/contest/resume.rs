//! Finds the games of a stopped contest in its PGN file. The file is all the state that there is, so the
//! standings cannot disagree with it.

use super::played::{FORFEITS, engine_of};
use super::{Entrant, GameId, GameScore, Schedule};
use crate::pgn::{GameResult, Problem, ReadError, Reader, Record};
use crate::remote::{Fault, excerpt};
use anyhow::ensure;
use logic::models::Color;
use logic::variants::Position;
use std::collections::HashMap;
use std::io::Read;

/// The tag that tells one contest's games from another's, and chooses the remaining openings.
pub const SEED_TAG: &str = "Seed";

/// What a file holds of a contest.
#[derive(Default)]
pub struct Progress {
    pub seed: Option<u64>,
    pub games: Vec<GameScore>,
    /// How many other games there are.
    pub others: usize,
}

/// Takes the scheduled games that were played with `seed`, or else with the seed of the last such game.
/// Where one was played twice, the later counts.
pub fn read(
    input: impl Read,
    entrants: &[Entrant],
    schedule: &Schedule,
    seed: Option<u64>,
    mut on_damage: impl FnMut(ReadError),
) -> anyhow::Result<Progress> {
    let (mut found, mut last_seed, mut total) = (HashMap::new(), None, 0);
    for record in Reader::new(input, Default::default()) {
        let record = match record {
            Ok(record) => record,
            Err(error @ ReadError { problem: Problem::Io(_), .. }) => return Err(error.into()),
            Err(error) => {
                on_damage(error);
                continue;
            }
        };
        total += 1;
        let Some(its_seed) = record.tag(SEED_TAG).and_then(|seed| seed.parse::<u64>().ok()) else { continue };
        let Some((players, id)) = identify(&record, entrants, schedule) else { continue };
        let terms = check_terms(&record, players.map(|engine| &entrants[engine]));
        found.insert((its_seed, id), (total, terms.map(|()| score(&record, players, id))));
        last_seed = Some(its_seed);
    }
    let seed = seed.or(last_seed);
    let mut ours: Vec<_> = found.into_iter().filter(|(key, _)| Some(key.0) == seed).map(|it| it.1).collect();
    ours.sort_by_key(|&(number, _)| number);
    let games: Vec<GameScore> = ours.into_iter().map(|(_, game)| game).collect::<anyhow::Result<_>>()?;
    Ok(Progress { seed, others: total - games.len(), games })
}

/// White, Black, and the place in the schedule of a finished game.
fn identify(record: &Record, entrants: &[Entrant], schedule: &Schedule) -> Option<([usize; 2], GameId)> {
    let engine = |tag| entrants.iter().position(|entrant| record.tag(tag) == Some(&entrant.name));
    let players = [engine("White")?, engine("Black")?];
    let index = record.tag("Round")?.parse::<usize>().ok()?.checked_sub(1)?;
    (record.result != GameResult::Unknown).then_some((players, schedule.find(players, index)?))
}

fn check_terms(record: &Record, players: [&Entrant; 2]) -> anyhow::Result<()> {
    let (then, now) = (record.start.variant(), players[0].limits.variant);
    ensure!(then == now, "its games are {then}, not {now}");
    for (side, Entrant { name, limits, .. }) in Color::ALL.into_iter().zip(players) {
        let then = record.tag(&format!("{side}TimeControl")).or(record.tag("TimeControl")).unwrap_or("?");
        let (then, now) = (excerpt(then), limits.pace.to_string());
        ensure!(then == now, "{name} played with the time control \"{then}\", not \"{now}\"");
    }
    Ok(())
}

fn score(record: &Record, players: [usize; 2], id: GameId) -> GameScore {
    // The colours are the file's, since the engines may have been listed in another order.
    let place = |side: Color| engine_of(usize::from(players[0] != id.pairing[0]), side);
    let loser = match record.result {
        GameResult::WhiteWins => Some(Color::Black),
        GameResult::BlackWins => Some(Color::White),
        _ => None,
    };
    let forfeit = record.tag("Termination").filter(|tag| FORFEITS.contains(tag)).map(|termination| {
        let Some(side) = loser else {
            return (place(record.final_position().side_to_move()), Fault::OutOfTime.to_string());
        };
        let line = &record.main_line;
        let comment = line
            .nodes
            .last()
            .map_or(line.comments.join(" "), |node| node.comments().collect::<Vec<_>>().join(" "));
        let comment = comment.split_whitespace().collect::<Vec<_>>().join(" ");
        let cause = comment.split_once(&format!("{side} ")).map_or(termination, |parts| parts.1);
        (place(side), excerpt(cause))
    });
    GameScore { id, half_points: loser.map_or(1, |side| 2 * place(side)), forfeit }
}
