//! Finds the games of a stopped match in its PGN file. The file is all the state that there is, so the
//! standings cannot disagree with it.

use super::conditions::{self, SEED_TAG};
use super::openings::Openings;
use super::played::{BOOK_COMMENT, FORFEITS};
use super::{Conditions, Entrant, GameId, GameScore, Schedule};
use crate::pgn::{GameResult, Problem, ReadError, Reader, Record};
use crate::remote::{EngineError, excerpt};
use anyhow::{bail, ensure};
use logic::game::Game;
use logic::models::{Color, Move};
use logic::variants::{AnyPosition, Position};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::io::Read;

/// What a file holds of a match.
#[derive(Default)]
pub struct Progress {
    pub seed: Option<u64>,
    /// The games that count, in the file's order.
    games: Vec<(GameId, SavedGame)>,
    /// How many games do not count, by reason.
    pub ignored: BTreeMap<String, usize>,
}

/// A finished game between two of the engines.
struct SavedGame {
    seed: u64,
    /// White's and Black's indices among the entrants.
    players: [usize; 2],
    /// From 0, within the pairing.
    round: usize,
    loser: Option<Color>,
    forfeit: Option<(Color, String)>,
    start: AnyPosition,
    moves: Vec<Move>,
    /// How many of the moves are marked as the opening, unless the comments have been removed.
    book_plies: Option<usize>,
    /// See [`conditions::are_recorded`].
    is_checked: bool,
    differences: Vec<String>,
}

/// Takes the scheduled games that were played under `conditions` and with `seed`. Without a seed, the last
/// such game gives it. Of a game that was played twice, the later counts. The `schedule` gets the colours of
/// the file, since the engines may have been listed in another order.
pub fn read(
    input: impl Read,
    entrants: &[Entrant],
    conditions: &Conditions,
    schedule: &mut Schedule,
    seed: Option<u64>,
    mut on_invalid: impl FnMut(ReadError),
) -> anyhow::Result<Progress> {
    let (mut progress, mut saved) = (Progress::default(), Vec::new());
    for record in Reader::new(input, Default::default()) {
        match record.map(|record| SavedGame::of(&record, entrants, conditions)) {
            Ok(Ok(game)) => saved.push(game),
            Ok(Err(reason)) => progress.ignore(reason),
            Err(error @ ReadError { problem: Problem::Io(_), .. }) => return Err(error.into()),
            Err(error) => on_invalid(error),
        }
    }
    let agrees = |game: &&SavedGame| game.is_checked && game.differences.is_empty();
    progress.seed = seed.or(saved.iter().rfind(agrees).or(saved.last()).map(|game| game.seed));
    let same_seed = || saved.iter().filter(|game| Some(game.seed) == progress.seed);
    if !same_seed().any(|game| agrees(&game))
        && let Some(game) = same_seed().rfind(|game| !game.differences.is_empty())
    {
        bail!(
            "its games are of another match:\n  {}\nTo add a new match to the file, leave out --resume.",
            game.differences.join("\n  ")
        );
    }
    progress.count(saved, schedule);
    Ok(progress)
}

impl Progress {
    fn ignore(&mut self, reason: impl Into<String>) {
        *self.ignored.entry(reason.into()).or_default() += 1;
    }

    fn count(&mut self, saved: Vec<SavedGame>, schedule: &mut Schedule) {
        let (mut oriented, mut counted) = (HashSet::new(), HashSet::new());
        for game in saved.into_iter().rev() {
            let [white, black] = game.players;
            let pairing = schedule.pairings.iter_mut().find(|it| it.contains(&white) && it.contains(&black));
            match pairing {
                _ if Some(game.seed) != self.seed => self.ignore("they have another seed"),
                _ if !game.differences.is_empty() => self.ignore(game.differences.join(", and ")),
                None => self.ignore("their engines do not meet in this gauntlet"),
                Some(pairing) => {
                    if oriented.insert([white.min(black), white.max(black)]) {
                        *pairing = if game.round % 2 == 0 { [white, black] } else { [black, white] };
                    }
                    let index = game.round / 2 * 2 + usize::from(white != pairing[0]);
                    let id = GameId { pairing: *pairing, index };
                    if index >= schedule.games_per_pairing {
                        self.ignore("their rounds are beyond --games");
                    } else if counted.insert(id) {
                        self.games.push((id, game));
                    } else {
                        self.ignore("they were played again");
                    }
                }
            }
        }
        self.games.reverse();
    }

    pub fn scores(&self) -> impl ExactSizeIterator<Item = GameScore> {
        self.games.iter().map(|&(id, ref game)| {
            let place = |side: Color| usize::from(game.players[side.index()] != id.pairing[0]);
            let forfeit = game.forfeit.clone().map(|(side, cause)| (place(side), cause));
            GameScore { id, half_points: game.loser.map_or(1, |side| 2 * place(side)), forfeit }
        })
    }

    /// How many of the games that count were saved without their conditions.
    pub fn unchecked(&self) -> usize {
        self.games.iter().filter(|(_, game)| !game.is_checked).count()
    }

    /// Fails unless each game began with the opening that its pair has in `openings`. An unchecked game may
    /// have begun with any, so this returns the opening that its partner must be given instead.
    pub fn check_openings(&self, openings: &Openings) -> anyhow::Result<HashMap<GameId, Game>> {
        let unchecked = self.games.iter().filter(|(_, game)| !game.is_checked);
        let kept: HashMap<_, _> =
            unchecked.filter_map(|(id, game)| Some((id.partner(), game.opening()?))).collect();
        for (id, game) in self.games.iter().filter(|(id, game)| game.is_checked && !kept.contains_key(id)) {
            let opening = openings.of_pair(id.index / 2);
            ensure!(
                game.start.fen() == opening.start().fen() && game.moves.starts_with(opening.moves()),
                "the openings changed: game {} began with another one than it would now",
                game.round + 1
            );
        }
        Ok(kept)
    }
}

impl SavedGame {
    /// The error says why the game cannot be one of this match's.
    fn of(record: &Record, entrants: &[Entrant], conditions: &Conditions) -> Result<SavedGame, String> {
        let number = |tag| record.tag(tag)?.parse::<u64>().ok();
        let (Some(seed), Some(round @ 1..)) = (number(SEED_TAG), number("Round")) else {
            return Err("they have no Seed or Round tag".to_string());
        };
        let (line, moves) = (&record.main_line, Vec::from_iter(record.main_line.moves()));
        // A file that was cut off within a game has the result in its tags, but not all the moves.
        let is_cut_off = number("PlyCount").is_some_and(|plies| plies != moves.len() as u64);
        if record.result == GameResult::Unknown || is_cut_off || moves.is_empty() && line.comments.is_empty()
        {
            return Err("they are unfinished".to_string());
        }
        let engine = |tag| {
            let name = record.tag(tag).unwrap_or("?");
            let index = entrants.iter().position(|entrant| entrant.name == name);
            index.ok_or_else(|| format!("no engine of this match is named \"{}\"", excerpt(name)))
        };
        let players = [engine("White")?, engine("Black")?];
        if players[0] == players[1] {
            return Err("they have one name for both sides".to_string());
        }
        let loser = match record.result {
            GameResult::WhiteWins => Some(Color::Black),
            GameResult::BlackWins => Some(Color::White),
            _ => None,
        };
        let comments = || line.nodes.iter().map_while(|node| node.comments().next());
        let book_plies = comments().take_while(|comment| comment.trim().starts_with(BOOK_COMMENT)).count();
        Ok(SavedGame {
            seed,
            players,
            round: usize::try_from(round - 1).unwrap_or(usize::MAX),
            loser,
            forfeit: forfeit(record, loser),
            start: record.start.clone(),
            book_plies: (moves.is_empty() || comments().next().is_some()).then_some(book_plies),
            moves,
            is_checked: conditions::are_recorded(record),
            differences: conditions.differences(record, entrants, players),
        })
    }

    fn opening(&self) -> Option<Game> {
        let mut game = Game::from_position(self.start.clone());
        self.moves[..self.book_plies?].iter().try_for_each(|&mv| game.play(mv)).ok()?;
        game.outcome().is_none().then_some(game)
    }
}

/// The side that forfeited, and the cause, which is in the last comment.
fn forfeit(record: &Record, loser: Option<Color>) -> Option<(Color, String)> {
    let termination = record.tag("Termination").filter(|tag| FORFEITS.contains(tag))?;
    let Some(side) = loser else {
        return Some((record.final_position().side_to_move(), EngineError::OutOfTime.to_string()));
    };
    let line = &record.main_line;
    let comments = line
        .nodes
        .last()
        .map_or(line.comments.iter().map(String::as_str).collect(), |node| Vec::from_iter(node.comments()));
    let comment = comments.iter().flat_map(|text| text.split_whitespace()).collect::<Vec<_>>().join(" ");
    Some((side, excerpt(comment.split_once(&format!("{side} ")).map_or(termination, |parts| parts.1))))
}
