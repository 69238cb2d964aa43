//! Writes a record in PGN's export format.

use super::record::DERIVED_TAGS;
use super::source::is_space;
use super::tag_pair::is_name_char;
use super::wrapper::Wrapper;
use super::{GameResult, Item, Record};
use logic::variants::Position;
use std::borrow::Cow;
use std::fmt::{self, Write};

/// The tags that every game has before its result, with the values that mean "unknown".
const ROSTER: [(&str, &str); 6] =
    [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")];

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.export_tags().iter().try_for_each(|(name, value)| write_tag(f, name, value))?;
        writeln!(f, "\n{}", movetext(self))
    }
}

impl Record {
    /// The tags as they are written: the Seven Tag Roster, and then the others in ASCII order.
    pub fn export_tags(&self) -> Vec<(&str, Cow<'_, str>)> {
        let mut tags = Vec::with_capacity(self.tags.iter().len() + 10);
        tags.extend(ROSTER.map(|(name, unknown)| (name, Cow::from(self.tag(name).unwrap_or(unknown)))));
        let is_nonstandard =
            |text: &&str| self.result == GameResult::Unknown && GameResult::parse(text).is_none();
        tags.push((
            "Result",
            self.tag("Result")
                .filter(is_nonstandard)
                .map_or_else(|| self.result.to_string().into(), Cow::from),
        ));
        let is_supplemental = |(name, _): &(&str, &str)| {
            ROSTER.iter().all(|tag| tag.0 != *name)
                && !DERIVED_TAGS.iter().any(|derived| derived.eq_ignore_ascii_case(name))
        };
        let (variant, fen) = (self.start.variant(), self.start.fen());
        let supplemental =
            self.tags.iter().filter(is_supplemental).chain(variant.pgn_tag().map(|name| ("Variant", name)));
        tags.extend(supplemental.map(|(name, value)| (name, value.into())));
        if fen != variant.start_fen() || variant.is_shuffled() {
            tags.extend([("SetUp", "1".into()), ("FEN", fen.into())]);
        }
        tags[ROSTER.len() + 1..].sort_unstable();
        tags
    }
}

fn write_tag(f: &mut fmt::Formatter, name: &str, value: &str) -> fmt::Result {
    f.write_char('[')?;
    if !name.is_empty() && name.chars().all(is_name_char) {
        f.write_str(name)?;
    } else {
        write!(f, "{:_<1}", name.replace(|ch| !is_name_char(ch), "_"))?;
    }
    f.write_str(" \"")?;
    let mut written = 0;
    for (place, ch) in value.match_indices(|ch: char| matches!(ch, '"' | '\\') || ch.is_control()) {
        f.write_str(&value[written..place])?;
        match ch {
            "\"" | "\\" => write!(f, "\\{ch}")?,
            _ => f.write_char(' ')?,
        }
        written = place + ch.len();
    }
    f.write_str(&value[written..])?;
    f.write_str("\"]\n")
}

fn movetext(record: &Record) -> String {
    let mut text = Wrapper::with_capacity(8 * record.main_line.nodes.len());
    // A variation's bracket goes before its first word.
    let mut opening = "";
    record.walk(|item| match item {
        Item::Open => opening = "(",
        Item::Close => text.push(")"),
        Item::Comment(comment) => write_comment(&mut text, comment, std::mem::take(&mut opening)),
        Item::Move { position, node, san, is_numbered, .. } => {
            text.space();
            text.push(std::mem::take(&mut opening));
            if is_numbered {
                text.push_number(position.move_number());
                text.push(position.side_to_move().pick(". ", "... "));
            }
            text.push(san);
            for glyph in &node.glyphs {
                text.space();
                text.push("$");
                text.push_number(usize::from(*glyph));
            }
        }
    });
    text.space();
    text.push(&record.result.to_string());
    text.finish()
}

fn write_comment(text: &mut Wrapper, comment: &str, opening: &str) {
    text.space();
    text.push(opening);
    text.push("{");
    let mut is_in_command = false;
    for (index, word) in comment.split(is_space).filter(|word| !word.is_empty()).enumerate() {
        // Readers take a line that begins with `[` for a tag and with `%` for an escape, and many
        // miss a command such as `[%clk 0:05:00]` that is split over two lines.
        match index {
            0 => {}
            _ if is_in_command || word.starts_with(['[', '%']) => text.push(" "),
            _ => text.space(),
        }
        is_in_command = (is_in_command || word.starts_with("[%")) && !word.ends_with(']');
        // PGN has no way to escape the brace that would end the comment.
        if word.bytes().any(|byte| byte == b'}') {
            text.push(&word.replace('}', ")"));
        } else {
            text.push(word);
        }
    }
    text.push("}");
}
