//! `--openings` and the flags that go with it.

use super::Args;
use crate::cli::language::{explain, explain_decoding};
use crate::cli::warn;
use crate::contest::openings::{BookFormat, Chosen, Openings, Selection, UNUSABLE};
use crate::files;
use crate::remote::Halt;
use anyhow::Context;
use logic::variants::Variant;

impl Args {
    pub(super) fn openings(&self, seed: u64, all_read_fen: bool, halt: &Halt) -> anyhow::Result<Openings> {
        let (variant, plies) = (self.variant, self.opening_plies());
        let Some(path) = self.openings.clone() else {
            return Ok(Openings::Random { variant, plies: plies.unwrap_or_default(), seed });
        };
        let (name, is_pgn) = (files::display_name(&path), files::is_named_pgn(&path));
        let format = BookFormat {
            is_pgn,
            variant,
            language: self.language.language,
            encoding: self.encoding.encoding,
        };
        let (count, seed) = (self.games().div_ceil(2), (!self.in_order).then_some(seed));
        let selection = Selection { format, explain, count, plies, seed, all_read_fen };
        let Chosen { games, unusable, invalid, errors, decoding } = halt
            .watch(move || selection.read(files::open(&path)?))?
            .with_context(|| format!("cannot use the openings in {name}"))?;
        explain_decoding(&name, decoding).for_each(warn);
        errors.iter().for_each(|error| warn(format_args!("{name}: skipping {error:#}")));
        if invalid > errors.len() {
            warn(format_args!("{name}: skipping {} more bad opening(s)", invalid - errors.len()));
        }
        if unusable > 0 {
            warn(format_args!("{name}: skipping {unusable} opening(s): they {UNUSABLE}"));
        }
        if games.len() < count && self.games.is_some() {
            warn(format_args!("{name}: {} opening(s) for {count} game pairs: they will repeat", games.len()));
        }
        Ok(Openings::Listed(games))
    }

    /// For the games' tags. The book needs no checksum, since each saved game shows its own opening.
    pub(super) fn describe_openings(&self) -> String {
        let book = self.openings.as_ref().and_then(|path| path.file_name()).map(|name| {
            format!("book={} order={}", name.display(), if self.in_order { "sequential" } else { "random" })
        });
        let plies = self.opening_plies().map_or(String::new(), |plies| format!(" plies={plies}"));
        book.unwrap_or("random".to_string()) + &plies
    }

    fn opening_plies(&self) -> Option<usize> {
        let random = if self.variant == Variant::Octad { 2 } else { 4 };
        self.opening_plies.map(usize::from).or(self.openings.is_none().then_some(random))
    }
}
