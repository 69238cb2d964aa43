//! The engine crate through its public API.

mod crazyhouse;
mod game;
mod layers;
mod rules;
