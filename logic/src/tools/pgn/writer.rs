//! Writes a record in PGN's export format.

use super::record::DERIVED_TAGS;
use super::source::is_space;
use super::tag_pair::is_name_letter;
use super::wrapper::Wrapper;
use super::{Line, Record};
use crate::models::Color;
use crate::rules::notation::{MoveFormat, write_move};
use crate::rules::variants::{AnyPosition, Position, Variant, make_or_pass};
use std::fmt::{self, Write};

/// The tags that every game has before its result, with the values that mean "unknown".
const ROSTER: [(&str, &str); 6] =
    [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")];

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (name, unknown) in ROSTER {
            write_tag(f, name, self.tag(name).unwrap_or(unknown))?;
        }
        write_tag(f, "Result", &self.result.to_string())?;
        write_start(f, &self.start)?;
        for (name, value) in self.tags.iter() {
            let is_derived = DERIVED_TAGS.iter().any(|derived| derived.eq_ignore_ascii_case(name));
            if !is_derived && ROSTER.iter().all(|tag| tag.0 != name) {
                write_tag(f, name, value)?;
            }
        }
        let mut text = Wrapper::default();
        write_line(&mut text, &mut self.start.clone(), &self.main_line, "");
        text.space();
        text.push_value(self.result);
        writeln!(f, "\n{}", text.finish())
    }
}

fn write_start(f: &mut fmt::Formatter, start: &AnyPosition) -> fmt::Result {
    let (variant, fen) = (start.variant(), start.fen());
    if let Some(name) = variant.pgn_tag() {
        write_tag(f, "Variant", name)?;
    }
    if fen != variant.start_fen() || variant == Variant::Chess960 {
        write_tag(f, "SetUp", "1")?;
        write_tag(f, "FEN", &fen)?;
    }
    Ok(())
}

fn write_tag(f: &mut fmt::Formatter, name: &str, value: &str) -> fmt::Result {
    let mut line = String::with_capacity(name.len() + value.len() + 8);
    line.push('[');
    line.extend(name.chars().map(|letter| if is_name_letter(letter) { letter } else { '_' }));
    line.extend(name.is_empty().then_some('_'));
    line.push_str(" \"");
    for letter in value.chars() {
        line.extend(matches!(letter, '"' | '\\').then_some('\\'));
        line.push(if letter.is_control() { ' ' } else { letter });
    }
    f.write_str(&line)?;
    f.write_str("\"]")?;
    f.write_char('\n')
}

/// Leaves the position as it was. `opening` goes before the first word.
fn write_line(text: &mut Wrapper, position: &mut AnyPosition, line: &Line, mut opening: &str) {
    for comment in &line.comments {
        write_comment(text, comment, std::mem::take(&mut opening));
    }
    let mut needs_number = true;
    for node in &line.nodes {
        text.space();
        text.push(std::mem::take(&mut opening));
        let side = position.side_to_move();
        if needs_number || side == Color::White {
            text.push_value(position.move_number());
            text.push(side.pick(". ", "... "));
        }
        text.push(&write_move(position, node.mv, MoveFormat::San));
        for glyph in &node.glyphs {
            text.space();
            text.push_value(format_args!("${glyph}"));
        }
        node.comments.iter().for_each(|comment| write_comment(text, comment, ""));
        for variation in node.variations.iter().filter(|variation| !variation.nodes.is_empty()) {
            write_line(text, position, variation, "(");
            text.push(")");
        }
        needs_number = !(node.comments.is_empty() && node.variations.is_empty());
        make_or_pass(position, node.mv);
    }
    line.nodes.iter().for_each(|_| position.unmake());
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
        if word.contains('}') {
            text.push(&word.replace('}', ")"));
        } else {
            text.push(word);
        }
    }
    text.push("}");
}
