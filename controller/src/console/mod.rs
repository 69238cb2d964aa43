//! Console commands, which work in either protocol: `help`, `d`, `fen`, `moves`, `eval` and `perft`.
//!
//! The board and the counts are laid out as Stockfish does it, because scripts read them.

pub(crate) mod perft;

use crate::connection::{Connection, MAX_MOVES_PER_LINE};
use crate::{Error, words};
use logic::link::{Answer, PositionView, Query};

pub(crate) const HELP: &str = include_str!("help.txt");

pub(crate) enum Input {
    Help,
    /// Prints the position, as the lines that this function gives.
    Position(fn(PositionView) -> Vec<String>),
    Eval,
    Perft(u32),
}

/// `None` if the line is not a console command.
pub(crate) fn parse(line: &str) -> Option<Result<Input, &'static str>> {
    Some(Ok(match line.split_whitespace().take(4).collect::<Vec<_>>().as_slice() {
        ["help" | "--help", ..] => Input::Help,
        ["d"] => Input::Position(board),
        ["fen"] => Input::Position(|view| vec![view.fen]),
        ["moves"] => Input::Position(moves),
        ["eval"] => Input::Eval,
        ["perft", rest @ ..] | ["go", "perft", rest @ ..] => return Some(depth(rest).map(Input::Perft)),
        _ => return None,
    }))
}

fn depth(arguments: &[&str]) -> Result<u32, &'static str> {
    let depth = match arguments {
        [word] if !word.starts_with('-') => words::small_count(word),
        _ => None,
    };
    depth.filter(|&depth| depth <= 64).ok_or("perft needs a depth from 0 to 64")
}

pub(crate) fn print_position(
    gui: &mut Connection,
    describe: fn(PositionView) -> Vec<String>,
) -> Result<(), Error> {
    let Answer::Position(view) = gui.link.ask(Query::Position)? else { return Ok(()) };
    gui.print_all(describe(view))
}

pub(crate) fn print_evaluation(gui: &mut Connection, line: &str) -> Result<(), Error> {
    let Answer::Evaluation(score) = gui.link.ask(Query::Evaluation)? else {
        return gui.error("this engine has no evaluator", line);
    };
    gui.print(format!(
        "Final evaluation {} (white side)",
        gui.link.flags().side_to_move().pick(score, -score)
    ))
}

fn board(view: PositionView) -> Vec<String> {
    let border = format!(" +{}", "---+".repeat(view.ranks.len()));
    let mut lines = vec![String::new(), border.clone()];
    for (rank, squares) in view.ranks.iter().enumerate().rev() {
        let cells: String =
            squares.iter().map(|piece| format!(" {} |", piece.map_or(' ', |piece| piece.letter()))).collect();
        lines.extend([format!(" |{cells} {}", rank + 1), border.clone()]);
    }
    lines.push(('a'..).take(view.ranks.len()).map(|file| format!("   {file}")).collect());
    let checkers: String = view.checkers.iter().map(|square| format!(" {square}")).collect();
    lines.extend([
        String::new(),
        format!("Fen: {}", view.fen),
        format!("Key: {:016X}", view.key),
        format!("Checkers:{checkers}"),
    ]);
    lines
}

fn moves(PositionView { mut moves, .. }: PositionView) -> Vec<String> {
    if moves.is_empty() {
        return vec!["No legal moves".to_string()];
    }
    moves.sort();
    moves.chunks(MAX_MOVES_PER_LINE).map(|chunk| chunk.join(" ")).collect()
}
