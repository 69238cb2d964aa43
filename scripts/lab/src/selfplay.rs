//! Self-play: the engine against itself from random openings, at a soft node limit. This is the data generation.

use crate::games::{self, Appender, ScoredGame};
use crate::note;
use crate::starts::Theme;
use dyad::contest::{ScoreHistory, Tally};
use indicatif::{ProgressBar, ProgressStyle};
use logic::engine::Engine;
use logic::models::{Board, Color};
use logic::search::Limits;
use logic::settings::{EvaluatorKind, Setting};
use logic::variants::{Position, Variant};
use std::path::{Path, PathBuf};
use std::sync::mpsc;

/// Win adjudication: both sides see this lead, in raw centipawns, for `WIN_PLIES` plies.
const WIN_SCORE: u32 = 1500;
const WIN_PLIES: usize = 6;
/// Draw adjudication: the score stays this close to zero, in an endgame or from `DRAW_FROM_PLY` on.
const DRAW_SCORE: u32 = 8;
const DRAW_PLIES: usize = 10;
const DRAW_FROM_PLY: usize = 70;
/// Endgames, and one other game in `PLAYED_OUT`, are played to mate, so that the network sees how games are finished.
const PLAYED_OUT: u64 = 8;
/// A middlegame is over at this piece count, at this length, or after a decisive lead for a few plies.
const ENDGAME_PIECES: u32 = 17;
const MIDDLEGAME_PLIES: usize = 80;
const DECISIVE_SCORE: u32 = 700;
const DECISIVE_PLIES: usize = 4;
/// A game that is stopped there counts as won if its last score is at least this.
const CLEAR_LEAD: u32 = 250;
/// One iteration can explode, so the hard node limit is this multiple of the soft one.
const HARD_LIMIT: u64 = 20;

/// Play games and add them to a file. Run it again to resume
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lab selfplay first.games --games 20000 --evaluator classical")]
pub struct Args {
    /// The games file
    file: PathBuf,
    /// Stop when the file has this many games
    #[arg(long)]
    games: u64,
    /// The soft node limit for each move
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
        let mut receivers = Vec::new();
        for thread in 0..args.threads {
            let mut engines = vec![new_engine(args, &args.network)?];
            if args.against.is_some() {
                engines.push(new_engine(args, &args.against)?);
            }
            let mut numbers = (file.games + thread..args.games).step_by(args.threads as usize);
            let (sender, receiver) = mpsc::sync_channel(64);
            scope.spawn(move || numbers.all(|number| sender.send(play(&mut engines, args, number)).is_ok()));
            receivers.push(receiver);
        }
        // Taking the threads in turn writes the games in order, so that their count says where to resume.
        for game in receivers.iter().cycle().map_while(|receiver| receiver.recv().ok()) {
            file.push(&game)?;
            progress.inc(1);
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
    let mut tally = Tally::default();
    games::read(file, |game| {
        let number = tally.games();
        tally.add(number as usize, game.half_points(first_networks_side(number.into())).into());
        Ok(())
    })?;
    let (Tally { wins, draws, losses, .. }, elo, error) = (&tally, tally.elo(), tally.error());
    Ok(format!("--network won {wins}, drew {draws} and lost {losses}: {elo:+.0} ± {error:.0} Elo"))
}

fn new_engine(args: &Args, network: &Option<String>) -> anyhow::Result<Engine> {
    let mut engine = Engine::new();
    // A hash table that fits the cache is faster, and these searches are tiny.
    engine.set(Setting::HashMegabytes(1 + (args.nodes / 5000).min(64) as u32))?;
    engine.set(Setting::Evaluator(args.evaluator))?;
    engine.set(Setting::EvalFile(network.clone().unwrap_or_default()))?;
    engine.check_network(args.variant)?;
    Ok(engine)
}

fn play(engines: &mut [Engine], args: &Args, number: u64) -> ScoredGame {
    let mut random = fastrand::Rng::with_seed(fastrand::Rng::with_seed(args.seed).u64(..) ^ number);
    engines.iter_mut().for_each(Engine::new_game);
    let theme = if args.varied { Theme::random(&mut random) } else { Theme::Opening };
    let mut game = theme.start(args.variant, &mut engines[0], &mut random);
    let mut limits = Limits::nodes(args.nodes.saturating_mul(HARD_LIMIT));
    limits.soft_nodes = Some(args.nodes);
    let (mut moves, mut scores) = (Vec::new(), ScoreHistory::default());
    let is_played_out = theme == Theme::Endgame || number.is_multiple_of(PLAYED_OUT);
    let winner = loop {
        if let Some(outcome) = game.position().outcome() {
            break outcome.winner;
        }
        let applies = |winner: &Option<Color>| winner.is_none() || !is_played_out;
        if let Some(winner) = adjudicate(&scores, theme).filter(applies) {
            break winner;
        }
        if args.middlegames && !is_played_out && is_middlegame_over(game.position().board(), &scores) {
            break scores.leader(CLEAR_LEAD, 1);
        }
        let is_second = game.position().side_to_move() != first_networks_side(number);
        let engine = &mut engines[usize::from(is_second) % engines.len()];
        let report = engine.search(&game, &limits, &mut ());
        let Some((mv, score)) = report.best_move().zip(report.score()) else { break None };
        let score = report.scale.restore(score);
        scores.push(game.position().side_to_move(), Some(score.0));
        if game.play_on(mv).is_err() {
            break None;
        }
        moves.push((mv, Some(score)));
    };
    ScoredGame { start: game.start().clone(), moves, winner }
}

/// The winner, or `Some(None)` for a draw, if the scores adjudicate the game.
fn adjudicate(scores: &ScoreHistory, theme: Theme) -> Option<Option<Color>> {
    let winner = scores.leader(WIN_SCORE, WIN_PLIES);
    let is_late = theme == Theme::Endgame || scores.plies() >= DRAW_FROM_PLY;
    (winner.is_some() || is_late && scores.is_drawish(DRAW_SCORE, DRAW_PLIES)).then_some(winner)
}

fn is_middlegame_over(board: &Board, scores: &ScoreHistory) -> bool {
    board.occupied().len() <= ENDGAME_PIECES
        || scores.plies() >= MIDDLEGAME_PLIES
        || scores.leader(DECISIVE_SCORE, DECISIVE_PLIES).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;
    use logic::variants::Chess;

    #[test]
    fn a_middlegame_ends_with_its_pieces_its_plies_or_a_lasting_lead() {
        let is_over = |position: &Chess, white_scores: &[i32]| {
            let mut scores = ScoreHistory::default();
            white_scores.iter().for_each(|&score| scores.push(Color::White, Some(score)));
            is_middlegame_over(position.board(), &scores)
        };
        let (start, level) = (Chess::start(), [30; MIDDLEGAME_PLIES]);
        let endgame = Chess::from_fen("r3k3/pppppppp/8/8/8/8/PPPPP3/R3K3 w - - 0 1").unwrap();
        assert!(!is_over(&start, &level[1..]));
        assert!(is_over(&start, &level));
        assert!(is_over(&endgame, &[]));
        assert!(is_over(&start, &[0, -700, -800, -900, -750]));
        assert!(!is_over(&start, &[-700, -800, 0, -900, -750]));
    }
}
