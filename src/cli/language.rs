//! The `--language` and `--encoding` flags, and the reading of games that they control.

use crate::files;
use crate::pgn::{Decoding, Encoding, Language, Problem, ReadError, Reader, Record};
use anyhow::bail;
use logic::variants::Variant;
use std::path::Path;

#[derive(Clone, Copy, clap::Args)]
pub struct LanguageArg {
    /// The language of the piece letters in PGN: en, de, es, fr, it, nl, pt, ru and others
    #[arg(long, value_name = "L", default_value_t)]
    pub language: Language,
}

#[derive(Clone, Copy, clap::Args)]
pub struct EncodingArg {
    /// The file's text encoding, such as utf-8, windows-1251 or gbk [default: detected]
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    pub encoding: Option<&'static Encoding>,
}

fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(name.as_bytes())
        .ok_or("not an encoding, such as utf-8, utf-16le, windows-1250, windows-1251, windows-1252 or gbk")
}

#[derive(Clone, Copy, clap::Args)]
pub struct PgnArgs {
    #[command(flatten)]
    language: LanguageArg,
    #[command(flatten)]
    encoding: EncodingArg,
}

impl PgnArgs {
    /// Calls `visit` with each game of a file and its number. Returns false if any text could not be decoded.
    pub fn read(
        self,
        file: &Path,
        variant: Variant,
        warn: impl Fn(String),
        mut visit: impl FnMut(Result<Record, ReadError>, u64) -> anyhow::Result<()>,
    ) -> anyhow::Result<bool> {
        let (name, reader) = (files::display_name(file), Reader::new(files::open(file)?, variant));
        let mut reader = reader.with_language(self.language.language).with_encoding(self.encoding.encoding);
        for number in 1.. {
            match reader.next() {
                Some(Err(ReadError { problem: Problem::Io(error), .. })) => {
                    bail!("cannot read {name}: {error}")
                }
                Some(game) => visit(game, number)?,
                None => break,
            }
            if let Some(warning) = reader.warning() {
                warn(format!("{name}, game {number}, {warning}"));
            }
        }
        explain_decoding(&name, reader.decoding()).for_each(warn);
        Ok(reader.decoding().invalid_in.is_none())
    }
}

/// The warnings about how the file called `name` was decoded.
pub fn explain_decoding(name: &str, decoding: Decoding) -> impl Iterator<Item = String> {
    decoding.warnings().map(move |warning| format!("{name}: {warning}; --encoding chooses another encoding"))
}

/// Why a game was rejected, and the flag that would read it.
pub fn explain(error: &ReadError) -> String {
    match error.problem.language() {
        Some(language) => format!("{error}; try --language {language}"),
        None => error.to_string(),
    }
}
