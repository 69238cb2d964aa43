//! Self-play that ran elsewhere, such as under OpenBench, comes back as PGN with the scores in comments.

use crate::games::{Appender, ScoredGame};
use crate::note;
use anyhow::ensure;
use dyad::pgn::{GameResult, Reader, Record};
use logic::evaluator::Scale;
use logic::models::{Move, Score};
use logic::variants::{Position, Variant};
use std::path::PathBuf;

/// Add the games of a PGN file with score comments, such as {+0.31/12 0.05s}, to a games file
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lab import match.pgn more.games --normalised")]
pub struct Args {
    /// The PGN file, or - for stdin
    pgn: PathBuf,
    /// The games file
    file: PathBuf,
    /// The scores are normalised, as Dyad reports them for chess: convert them to raw network scores
    #[arg(long)]
    normalised: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let input = dyad::files::open(&args.pgn)?;
    let (mut file, mut skipped) = (Appender::open(&args.file)?, 0);
    for (record, number) in Reader::new(input, Variant::Chess).zip(1..) {
        match record.map_err(anyhow::Error::from).and_then(scored) {
            Ok(game) => file.push(&if args.normalised { restored(game) } else { game })?,
            Err(error) => {
                note(format!("game {number} is skipped: {error}"));
                skipped += 1;
            }
        }
    }
    note(format!("{} has {} games with {} plies", args.file.display(), file.games, file.plies));
    ensure!(skipped == 0, "{skipped} games were skipped");
    Ok(())
}

fn scored(record: Record) -> anyhow::Result<ScoredGame> {
    ensure!(record.result != GameResult::Unknown, "it has no result");
    let nodes = record.main_line.nodes.iter();
    let moves: Vec<_> = nodes.map(|node| (node.mv, node.comments().find_map(score))).collect();
    ensure!(moves.iter().any(|(_, score)| score.is_some()), "it has no scores");
    ensure!(moves.iter().all(|&(mv, _)| mv != Move::PASS), "it has a null move");
    Ok(ScoredGame { start: record.start, moves, winner: record.result.winner() })
}

fn restored(mut game: ScoredGame) -> ScoredGame {
    let mut position = game.start.clone();
    for (mv, score) in &mut game.moves {
        *score = score.map(|score| Scale::of(&position).restore(score));
        position.make(*mv);
    }
    game
}

/// Reads `+0.31/12 0.05s` or `-M4/20`, for the side that moved.
fn score(comment: &str) -> Option<Score> {
    let (text, _) = comment.split_whitespace().next()?.split_once('/')?;
    match text.split_once('M') {
        Some(("-", plies)) => Some(Score::mated_in(plies.parse::<u8>().ok()?.into())),
        Some((_, plies)) => Some(Score::mate_in(plies.parse::<u8>().ok()?.into())),
        None => text
            .parse::<f32>()
            .ok()
            .filter(|pawns| pawns.is_finite())
            .map(|pawns| Score((pawns * 100.0).round() as i32)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn normalized_scores_are_restored_by_their_own_positions_scale() {
        let pgn = r#"[FEN "4k3/pppp4/8/8/8/8/1PPPP3/R3K3 w - - 0 1"] 1. Rxa7 {+1.10/9} Kf7 {-1.00/9} 1-0"#;
        let game = scored(Reader::new(pgn.as_bytes(), Variant::Chess).next().unwrap().unwrap()).unwrap();
        let scores: Vec<_> = restored(game).moves.into_iter().map(|(_, score)| score).collect();
        assert_eq!(scores, [Some(Score(400)), Some(Score(-400))]);
    }

    #[test]
    fn comments_give_their_scores() {
        assert_eq!(score("+0.31/12 0.05s"), Some(Score(31)));
        assert_eq!(score(" -12.07/3"), Some(Score(-1207)));
        assert_eq!(score("-M4/20 0s"), Some(Score::mated_in(4)));
        assert_eq!(["book", "", "nan/3", "and/or"].map(score), [None; 4]);
    }
}
