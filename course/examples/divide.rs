//! `cargo run --example divide DEPTH FEN` prints perft for each first move.
//! Where a count is wrong, play that move and divide again, until the missing or extra move is in the list.

#[allow(dead_code)]
#[path = "../tests/common/fen.rs"]
mod fen;
#[path = "../tests/common/perft.rs"]
mod perft;

use course::logic::{generators::legal_moves, update};

fn main() -> Result<(), &'static str> {
    let mut arguments = std::env::args().skip(1);
    let depth = arguments.next().and_then(|text| text.parse::<u32>().ok()).filter(|&depth| depth > 0);
    let depth = depth.ok_or("the first argument should be a depth of 1 or more")?;
    let position = arguments.next().and_then(|text| fen::parse(&text));
    let position = position.ok_or("the second argument should be a FEN, in quotes")?;
    for mv in legal_moves(&position) {
        println!("{mv}: {}", perft::perft(&update::after(&position, mv), depth - 1));
    }
    Ok(())
}
