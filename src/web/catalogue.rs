//! `/api/catalogue`: the variants, levels, languages and glyphs, so that the page hard-codes none.

use super::line::side_name;
use super::place::MAX_PGN;
use super::position::{self, PositionView};
use super::response::ApiError;
use crate::pgn::{Language, Path, Record, glyph_symbol};
use axum::Json;
use logic::models::{Color, Move, MoveKind};
use logic::settings::Settings;
use logic::variants::{AnyPosition, Position, Variant};
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Catalogue {
    /// For the levels from 1 on.
    ratings: Vec<u32>,
    max_pgn: usize,
    busy_port: Option<u16>,
    variants: Vec<VariantInfo>,
    languages: Vec<(&'static str, &'static str)>,
    signs: BTreeMap<u8, &'static str>,
}

#[derive(Serialize)]
struct VariantInfo {
    name: &'static str,
    title: &'static str,
    summary: String,
    start: PositionView,
    castlings: Vec<CastlingRight>,
}

#[derive(Serialize)]
struct CastlingRight {
    letter: char,
    side: &'static str,
    san: &'static str,
    word: &'static str,
}

pub fn answer(busy_port: Option<u16>) -> Result<Json<Catalogue>, ApiError> {
    Ok(Json(Catalogue {
        ratings: Settings::LEVEL_RATINGS.to_vec(),
        max_pgn: MAX_PGN,
        busy_port,
        variants: Variant::ALL.iter().map(|&variant| describe(variant)).collect::<Result<_, _>>()?,
        languages: Language::ALL.iter().map(|language| (language.code, language.name)).collect(),
        signs: (0..=u8::MAX).filter_map(|glyph| Some((glyph, glyph_symbol(glyph)?))).collect(),
    }))
}

fn describe(variant: Variant) -> anyhow::Result<VariantInfo> {
    Ok(VariantInfo {
        name: variant.name(),
        title: variant.title(),
        summary: summary(variant),
        start: position::describe(&Record::new(AnyPosition::start(variant)), &Path::default())?,
        castlings: variant
            .all_castling_rights()
            .chars()
            .filter_map(|letter| castling_right(variant, letter))
            .collect(),
    })
}

fn summary(variant: Variant) -> String {
    match variant.size() {
        _ if variant.has_drops() => "Captured pieces come back".to_string(),
        _ if variant.counts_checks() => "The third check wins".to_string(),
        _ if variant.is_shuffled() => "A shuffled back rank".to_string(),
        8 => "The usual game".to_string(),
        size => format!("On a board of {size}×{size}"),
    }
}

/// What a letter of FEN's castling field means in the start position.
fn castling_right(variant: Variant, letter: char) -> Option<CastlingRight> {
    let board = variant.start_fen().split(' ').next()?;
    let position = AnyPosition::from_fen(variant, &format!("{board} w {letter}")).ok()?;
    let side = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
    let castling =
        Move::new(position.board().king(side), position.castling_rights().first()?, MoveKind::Castle);
    let name = variant.castling_name(castling)?;
    Some(CastlingRight { letter, side: side_name(side), san: name.san, word: name.word })
}
