//! What a person may type in either protocol: `help`, `d`, `fen`, `moves`, `eval` and `perft`.
//!
//! The board and the counts are laid out as Stockfish does it, because scripts read them.

mod perft;

use crate::Error;
use crate::front_end::FrontEnd;
use crate::numbers;
use crate::reader::Line;
use crossbeam_channel::Receiver;
use logic::link::{Answer, PositionView, Query};

const HELP: &str = include_str!("help.txt");
/// As many as always fit into a line of output.
const MOVES_PER_LINE: usize = 80;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    Help,
    Board,
    Fen,
    Moves,
    Evaluation,
    Perft(u32),
}

/// `None` if the line is the protocol's business.
pub(crate) fn parse(line: &str) -> Option<Result<Question, &'static str>> {
    Some(Ok(match line.split_whitespace().take(4).collect::<Vec<_>>().as_slice() {
        ["help" | "--help", ..] => Question::Help,
        ["d"] => Question::Board,
        ["fen"] => Question::Fen,
        ["moves"] => Question::Moves,
        ["eval"] => Question::Evaluation,
        ["perft", rest @ ..] | ["go", "perft", rest @ ..] => return Some(depth(rest).map(Question::Perft)),
        _ => return None,
    }))
}

fn depth(words: &[&str]) -> Result<u32, &'static str> {
    let depth = match words {
        [word] if !word.starts_with('-') => numbers::small_count(word),
        _ => None,
    };
    depth.filter(|&depth| depth <= 64).ok_or("perft needs a depth from 0 to 64")
}

/// Prints the answer. Returns a line that it took from `interruptions`, and that is still to be handled.
pub(crate) fn answer(
    front_end: &mut dyn FrontEnd,
    question: Question,
    line: &str,
    interruptions: Receiver<Line>,
) -> Result<Option<Line>, Error> {
    let query = match question {
        Question::Help => return HELP.lines().try_for_each(|line| front_end.say(line)).map(|()| None),
        _ if !front_end.has_position() => {
            return front_end.refuse_line("no valid position", line).map(|()| None);
        }
        Question::Perft(depth) => return perft::run(front_end, depth, interruptions),
        Question::Evaluation => Query::Evaluation,
        Question::Board | Question::Fen | Question::Moves => Query::Position,
    };
    let lines = match (question, front_end.link().ask(query)?) {
        (Question::Board, Some(Answer::Position(view))) => board(&view),
        (Question::Fen, Some(Answer::Position(view))) => vec![view.fen],
        (_, Some(Answer::Position(view))) => moves(view.moves),
        (_, Some(Answer::Evaluation(Some(score)))) => {
            let for_white = front_end.link().flags().side_to_move().pick(score, -score);
            vec![format!("Final evaluation {for_white} (white side)")]
        }
        _ => return front_end.refuse_line("this engine has no evaluator", line).map(|()| None),
    };
    lines.iter().try_for_each(|line| front_end.say(line)).map(|()| None)
}

fn board(view: &PositionView) -> Vec<String> {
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

fn moves(mut moves: Vec<String>) -> Vec<String> {
    if moves.is_empty() {
        return vec!["No legal moves".to_string()];
    }
    moves.sort();
    moves.chunks(MOVES_PER_LINE).map(|chunk| chunk.join(" ")).collect()
}
