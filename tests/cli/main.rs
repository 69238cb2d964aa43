//! The built program, a module for each command, alone and beside xboard, python-chess and pgn-extract.

mod annotate;
mod book;
#[path = "../common/mod.rs"]
mod common;
mod docs;
mod endgames;
mod engine;
mod files;
mod guis;
mod install;
mod levels;
mod limits;
mod matches;
mod octad;
mod perft;
mod pgn;
mod play;
mod search;
mod solver;
mod suite;
mod svg;
mod syzygy;
