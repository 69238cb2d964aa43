//! The board as text, in colour or plain.

use logic::game::Game;
use logic::models::{Color, Move, Square};
use logic::variants::Position;
use std::io::{self, IsTerminal};

// ANSI 256-colour codes, for a light and a dark square.
const PLAIN: [u8; 2] = [109, 66];
const LAST_MOVE: [u8; 2] = [143, 101];
const CHECK: [u8; 2] = [167, 167];

/// True if stdout is a terminal that shows colours, and the user has not turned them off.
pub fn wants_color() -> bool {
    let variable = |name| std::env::var_os(name).unwrap_or_default();
    io::stdout().is_terminal() && variable("NO_COLOR").is_empty() && variable("TERM") != "dumb"
}

pub fn draw(game: &Game, is_flipped: bool, has_color: bool) -> String {
    let size = game.position().variant().size();
    let files: Vec<u8> = if is_flipped { (0..size).rev().collect() } else { (0..size).collect() };
    let mut text = String::from("\n");
    for &rank in files.iter().rev() {
        let squares = files.iter().map(|&file| Square::new(file, rank));
        let cells: String = squares
            .map(|square| if has_color { colored(game, square) } else { plain(game, square) })
            .collect();
        text += &format!("  {} {}\n", rank + 1, cells.trim_end());
    }
    let letters: String =
        files.iter().map(|&file| format!("  {}", Square::new(file, 0).file_letter())).collect();
    text + "   " + &letters + "\n"
}

/// The pieces in hand, in a game that has them: `In hand: White Q P×2, Black nothing.`
pub fn pockets(game: &Game) -> String {
    let Some(pockets) = game.position().pockets() else { return String::new() };
    let [white, black] = Color::ALL.map(|side| {
        let held = pockets.of(side).map(|(kind, count)| match count {
            1 => format!(" {}", kind.letter()),
            _ => format!(" {}×{count}", kind.letter()),
        });
        Some(held.collect::<String>()).filter(|held| !held.is_empty()).unwrap_or(" nothing".to_string())
    });
    format!("In hand: White{white}, Black{black}.\n")
}

/// Letters, because hollow and solid figures swap their looks on a dark screen.
fn plain(game: &Game, square: Square) -> String {
    let letter = game.position().board().piece_on(square).map_or('.', |piece| piece.letter());
    format!(" {letter}{}", promotion_mark(game, square))
}

/// As in FEN, `~` follows a piece that goes into a pocket as a pawn.
fn promotion_mark(game: &Game, square: Square) -> char {
    if game.position().promoted().contains(square) { '~' } else { ' ' }
}

fn colored(game: &Game, square: Square) -> String {
    // The selector keeps the pawn from turning into an emoji.
    const FIGURES: [&str; 6] = ["♟\u{fe0e}", "♞", "♝", "♜", "♛", "♚"];
    let touches = |mv: &Move| mv.origin() == Some(square) || mv.to() == square;
    let backgrounds = match game.moves().last() {
        _ if game.position().checked_square() == Some(square) => CHECK,
        Some(last) if touches(last) => LAST_MOVE,
        _ => PLAIN,
    };
    let background = backgrounds[usize::from((square.file() + square.rank()).is_multiple_of(2))];
    let piece = game.position().board().piece_on(square);
    let (foreground, figure) =
        piece.map_or((16, " "), |piece| (piece.color().pick(231, 16), FIGURES[piece.kind().index()]));
    format!("\x1b[48;5;{background};38;5;{foreground}m {figure}{}\x1b[0m", promotion_mark(game, square))
}
