//! Files of games (PGN) and of positions (FEN and EPD), streamed, for every variant.
//!
//! A [`Reader`] gives each game as a [`Record`]: a tree that can be walked, edited at any [`Path`], and written.
//!
//! ```
//! use dyad::pgn;
//! use logic::variants::Variant;
//! let text = "1.e4 e5 2.♘f3!? (2.f4 {the gambit}) 2...Nc6 ½-½";
//! let record = pgn::Reader::new(text.as_bytes(), Variant::Chess).next().unwrap().unwrap();
//! assert_eq!(record.game().moves().len(), 4);
//! assert!(record.to_string().ends_with("1. e4 e5 2. Nf3 $5 (2. f4 {the gambit}) 2... Nc6 1/2-1/2\n"));
//! ```

mod decode;
mod edit;
mod epd;
mod error;
mod game_builder;
mod glyphs;
mod language;
mod lexer;
mod lines;
mod move_parser;
mod notes;
mod path;
mod reader;
mod record;
mod source;
mod splice;
mod start;
mod tag_pair;
#[cfg(test)]
mod tests;
mod tree_builder;
mod walk;
mod words;
mod wrapper;
mod writer;

pub use decode::Decoding;
pub use encoding_rs::Encoding;
pub use epd::{Epd, EpdReader};
pub use error::{EditError, Problem, ReadError, Warning};
pub use glyphs::glyph_symbol;
pub use language::Language;
pub use lines::Lines;
pub use notes::{Note, prose};
pub use path::Path;
pub use reader::Reader;
pub use record::{GameResult, Line, Node, Record};
pub use source::read_text;
pub use walk::Item;

/// The most bytes in a tag, a comment, a token or a line of EPD.
pub const MAX_TEXT: usize = 1 << 20;
/// How deeply variations may nest.
pub const MAX_NESTING: usize = 256;
/// The most tags in a game.
const MAX_TAGS: usize = 1000;
/// The most bytes in a game, which is held in memory whole.
const MAX_GAME_TEXT: u64 = 64 << 20;
