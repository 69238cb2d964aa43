//! Self-play: the engine against itself from random openings, with a small search for each move.

use crate::games::{self, Appender, ScoredGame};
use crate::note;
use crate::starts::Theme;
use indicatif::{ProgressBar, ProgressStyle};
use logic::engine::Engine;
use logic::models::{Board, Color, Score};
use logic::search::Limits;
use logic::settings::{EvaluatorKind, Setting};
use logic::variants::{Position, Variant};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc;

/// A game is won once both sides have agreed on so large a lead for this many plies...
const WINNING: (i32, usize) = (1500, 6);
/// ...and drawn once they have agreed on so small a one, in an endgame or after the first `DRAW_FROM_PLY`.
const LEVEL: (i32, usize) = (8, 10);
const DRAW_FROM_PLY: usize = 70;
/// Endgames and one other game in this many are played to the mate, or the network would never see how games are finished.
const PLAYED_OUT: u64 = 8;
/// A middlegame is over with so few pieces, after so many plies, or once a side has had this lead for so many.
const ENDGAME_PIECES: u32 = 17;
const MIDDLEGAME_PLIES: usize = 80;
const DECIDING_LEAD: (i32, usize) = (700, 4);
/// A game that is stopped there counts as won with this lead.
const CLEAR_LEAD: (i32, usize) = (250, 1);
/// One iteration can explode, so the search is cut off at this multiple of its nodes.
const HARD_LIMIT: u64 = 20;

/// Plays games and adds them to a file. Run it again to go on where it stopped
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lab selfplay first.games --games 20000 --evaluator classical")]
pub struct Args {
    /// The games file
    file: PathBuf,
    /// Stop when the file has this many games
    #[arg(long)]
    games: u64,
    /// The search of a move deepens no further after this many nodes
    #[arg(long, default_value_t = 1000)]
    nodes: u64,
    /// The same seed gives the same games, on any number of threads
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// chess, chess960, 3check or crazyhouse
    #[arg(long, default_value_t)]
    variant: Variant,
    /// For chess: begin half of the games from shuffled back ranks, imbalances, king attacks and endgames
    #[arg(long)]
    varied: bool,
    /// Stop most games when their middlegame is over or decided, and let the last score give the result
    #[arg(long)]
    middlegames: bool,
    /// material, classical or nnue
    #[arg(long, default_value = "nnue")]
    evaluator: EvaluatorKind,
    /// A network to play with [default: the built-in one]
    #[arg(long)]
    network: Option<String>,
    /// Another network for the other side. The games are then also a match, whose result is printed
    #[arg(long)]
    against: Option<String>,
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..=512))]
    threads: u64,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    anyhow::ensure!(
        !args.varied || args.variant == Variant::Chess,
        "--varied is for chess, not for {}",
        args.variant
    );
    let mut file = Appender::open(&args.file)?;
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} games, {eta} left")?;
    let progress = ProgressBar::new(args.games).with_style(style).with_position(file.games);
    std::thread::scope(|scope| {
        let (sender, finished) = mpsc::sync_channel(64);
        for thread in 0..args.threads {
            let (mut engines, sender) = (vec![new_engine(args, &args.network)?], sender.clone());
            if args.against.is_some() {
                engines.push(new_engine(args, &args.against)?);
            }
            let mut numbers = (file.games + thread..args.games).step_by(args.threads as usize);
            scope.spawn(move || {
                numbers.all(|number| sender.send((number, play(&mut engines, args, number))).is_ok())
            });
        }
        drop(sender);
        // Games are written in order, so that their count says where to go on.
        let mut waiting = BTreeMap::new();
        for (number, game) in finished {
            waiting.insert(number, game);
            while let Some(game) = waiting.remove(&file.games) {
                file.push(&game)?;
                progress.inc(1);
            }
        }
        anyhow::Ok(())
    })?;
    progress.finish_and_clear();
    note(format!("{} has {} games with {} plies", args.file.display(), file.games, file.plies));
    if args.against.is_some() {
        note(match_result(&args.file)?);
    }
    Ok(())
}

/// The side that `--network` has in a match.
fn first_networks_side(number: u64) -> Color {
    Color::ALL[(number % 2) as usize]
}

fn match_result(file: &Path) -> anyhow::Result<String> {
    let mut counts = [0_u64; 3];
    games::read(file, |game| {
        counts[usize::from(game.half_points(first_networks_side(counts.iter().sum())))] += 1;
        Ok(())
    })?;
    let [losses, draws, wins] = counts;
    let games = (losses + draws + wins).max(1) as f64;
    let (lead, decided) = ((wins as f64 - losses as f64) / games, (wins + losses) as f64 / games);
    let margin = 1.96 * ((decided - lead * lead) / games).sqrt();
    let elo = |lead: f64| 800.0 * lead.clamp(-0.999, 0.999).atanh() / std::f64::consts::LN_10;
    let error = (elo(lead + margin) - elo(lead - margin)) / 2.0;
    Ok(format!("--network won {wins}, drew {draws} and lost {losses}: {:+.0} ± {error:.0} Elo", elo(lead)))
}

fn new_engine(args: &Args, network: &Option<String>) -> anyhow::Result<Engine> {
    let mut engine = Engine::new();
    // A table that fits the cache is faster, and these searches are tiny.
    engine.set(Setting::HashMegabytes(1 + (args.nodes / 5000).min(64) as u32))?;
    engine.set(Setting::Evaluator(args.evaluator))?;
    engine.set(Setting::EvalFile(network.clone().unwrap_or_default()))?;
    engine.check_network(args.variant)?;
    Ok(engine)
}

fn play(engines: &mut [Engine], args: &Args, number: u64) -> ScoredGame {
    let mut random = fastrand::Rng::with_seed(fastrand::Rng::with_seed(args.seed).u64(..) ^ number);
    engines.iter_mut().for_each(Engine::new_game);
    let theme = if args.varied { Theme::draw(&mut random) } else { Theme::Opening };
    let mut game = theme.start(args.variant, &mut engines[0], &mut random);
    let mut limits = Limits::nodes(args.nodes.saturating_mul(HARD_LIMIT));
    limits.soft_nodes = Some(args.nodes);
    let (mut moves, mut white_scores) = (Vec::new(), Vec::new());
    let is_played_out = theme == Theme::Endgame || number.is_multiple_of(PLAYED_OUT);
    let winner = loop {
        if let Some(outcome) = game.position().outcome() {
            break outcome.winner;
        }
        let stands = |winner: &Option<Color>| winner.is_none() || !is_played_out;
        if let Some(winner) = adjudicate(&white_scores, theme).filter(stands) {
            break winner;
        }
        if args.middlegames && !is_played_out && is_middlegame_over(game.position().board(), &white_scores) {
            break leader(&white_scores, CLEAR_LEAD);
        }
        let is_second = game.position().side_to_move() != first_networks_side(number);
        let engine = &mut engines[usize::from(is_second) % engines.len()];
        let report = engine.search_raw(&game, &limits, &mut ());
        let Some((mv, score)) = report.best_move().zip(report.score()) else { break None };
        white_scores.push(game.position().side_to_move().pick(score, -score));
        if game.play_on(mv).is_err() {
            break None;
        }
        moves.push((mv, Some(score)));
    };
    ScoredGame { start: game.start().clone(), moves, winner }
}

/// The winner, or `Some(None)` for a draw, once the scores have settled it.
fn adjudicate(white_scores: &[Score], theme: Theme) -> Option<Option<Color>> {
    let winner = leader(white_scores, WINNING);
    let is_late = theme == Theme::Endgame || white_scores.len() >= DRAW_FROM_PLY;
    let is_drawn = is_late && lately(white_scores, LEVEL.1, |score| score.abs() <= LEVEL.0);
    (winner.is_some() || is_drawn).then_some(winner)
}

fn is_middlegame_over(board: &Board, white_scores: &[Score]) -> bool {
    board.occupied().len() <= ENDGAME_PIECES
        || white_scores.len() >= MIDDLEGAME_PLIES
        || leader(white_scores, DECIDING_LEAD).is_some()
}

/// The side that has had at least `lead` for the last `plies`.
fn leader(white_scores: &[Score], (lead, plies): (i32, usize)) -> Option<Color> {
    Color::ALL.into_iter().find(|side| lately(white_scores, plies, |score| side.pick(score, -score) >= lead))
}

fn lately(white_scores: &[Score], plies: usize, holds: impl Fn(i32) -> bool) -> bool {
    white_scores.len() >= plies && white_scores.iter().rev().take(plies).all(|score| holds(score.0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use logic::variants::Chess;

    #[test]
    fn a_middlegame_ends_with_its_pieces_its_plies_or_a_lasting_lead() {
        let (start, level) = (Chess::start(), [Score(30); MIDDLEGAME_PLIES]);
        let endgame = Chess::from_fen("r3k3/pppppppp/8/8/8/8/PPPPP3/R3K3 w - - 0 1").unwrap();
        assert!(!is_middlegame_over(start.board(), &level[1..]));
        assert!(is_middlegame_over(start.board(), &level));
        assert!(is_middlegame_over(endgame.board(), &[]));
        assert!(is_middlegame_over(start.board(), &[0, -700, -800, -900, -750].map(Score)));
        assert!(!is_middlegame_over(start.board(), &[-700, -800, 0, -900, -750].map(Score)));
    }
}
