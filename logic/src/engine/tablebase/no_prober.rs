//! Stands in where pyrrhic-rs does not build: it needs 64 bits, and a signed C `char`.

use super::Wdl;
use super::catalogue::Catalogue;
use super::root::Distances;
use super::search_path::SearchPath;
use crate::rules::variants::Chess;
use std::io;

#[derive(Debug)]
pub enum Prober {}

impl Prober {
    pub fn new(catalogue: &Catalogue) -> io::Result<Prober> {
        let path = SearchPath::new(catalogue)?.text;
        Err(io::Error::other(format!("a build for this processor cannot probe {path}")))
    }

    pub fn value(&self, _: &Chess) -> Option<Wdl> {
        match *self {}
    }

    pub fn distances(&self, _: &Chess) -> Option<Distances> {
        match *self {}
    }
}
