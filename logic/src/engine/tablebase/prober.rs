//! The pyrrhic-rs crate, which decodes the tables. It trusts its files and holds one set for the process.

use super::Wdl;
use super::catalogue::Catalogue;
use super::root::{Distance, Distances};
use super::search_path::SearchPath;
use crate::generators::attacks;
use crate::models::{Bitboard, Color, Kind, Move, Square};
use crate::rules::variants::{Chess, Position};
use pyrrhic_rs::{DtzProbeValue, DtzResult, EngineAdapter, TableBases, WdlProbeResult};
use std::io;
use std::sync::RwLock;

/// The tables now loaded, with the search path that they came from.
type Loaded = Option<(String, TableBases<Attacks>)>;

static LOADED: RwLock<Loaded> = RwLock::new(None);

#[derive(Debug)]
pub struct Prober(SearchPath);

impl Prober {
    pub fn new(catalogue: &Catalogue) -> io::Result<Prober> {
        let prober = Prober(SearchPath::new(catalogue)?);
        // The same folders may hold other files by now.
        prober.reload(|_| ()).ok_or_else(|| io::Error::other("the prober did not start"))?;
        Ok(prober)
    }

    pub fn value(&self, position: &Chess) -> Option<Wdl> {
        let ([white, black, k, q, r, b, n, p], en_passant, turn) = describe(position);
        let value =
            self.with_tables(|tables| tables.probe_wdl(white, black, k, q, r, b, n, p, en_passant, turn));
        value?.ok().map(wdl)
    }

    /// The distances before and after each move, as if the fifty-move count were zero.
    pub fn distances(&self, position: &Chess) -> Option<Distances> {
        let ([white, black, k, q, r, b, n, p], en_passant, turn) = describe(position);
        let probe =
            self.with_tables(|tables| tables.probe_root(white, black, k, q, r, b, n, p, 0, en_passant, turn));
        let probe = probe?.ok()?;
        let distance = |result: DtzResult| Distance { value: wdl(result.wdl), plies: result.dtz };
        let find = |mv| probe.moves.iter().filter_map(success).find(|result| is_about(result, mv));
        let moves = position.legal_moves().into_iter().map(|mv| Some((mv, distance(find(mv)?))));
        Some(Distances { root: distance(success(&probe.root)?), moves: moves.collect::<Option<_>>()? })
    }

    /// Two probers with different folders both get right answers, by taking turns.
    fn with_tables<T>(&self, probe: impl FnOnce(&TableBases<Attacks>) -> T) -> Option<T> {
        if let Some((path, tables)) = &*LOADED.read().ok()?
            && *path == self.0.text
        {
            return Some(probe(tables));
        }
        self.reload(probe)
    }

    fn reload<T>(&self, probe: impl FnOnce(&TableBases<Attacks>) -> T) -> Option<T> {
        let mut loaded = LOADED.write().ok()?;
        *loaded = None; // The old set must go before the new one comes.
        let tables = TableBases::new(&self.0.text).ok()?;
        Some(probe(&loaded.insert((self.0.text.clone(), tables)).1))
    }
}

/// The bitboards in the prober's order, the en passant square or 0, and whether White is to move.
fn describe(position: &Chess) -> ([u64; 8], u32, bool) {
    let [white, black] = Color::ALL.map(|side| position.board().color(side).0);
    let [p, n, b, r, q, k] = Kind::ALL.map(|kind| position.board().kind(kind).0);
    let en_passant = position.en_passant().map_or(0, |square| square.index() as u32);
    ([white, black, k, q, r, b, n, p], en_passant, position.side_to_move() == Color::White)
}

fn wdl(result: WdlProbeResult) -> Wdl {
    match result {
        WdlProbeResult::Loss => Wdl::Loss,
        WdlProbeResult::BlessedLoss => Wdl::BlessedLoss,
        WdlProbeResult::Draw => Wdl::Draw,
        WdlProbeResult::CursedWin => Wdl::CursedWin,
        WdlProbeResult::Win => Wdl::Win,
    }
}

fn success(value: &DtzProbeValue) -> Option<DtzResult> {
    if let DtzProbeValue::DtzResult(result) = *value { Some(result) } else { None }
}

fn is_about(result: &DtzResult, mv: Move) -> bool {
    (square(result.from_square), square(result.to_square)) == (mv.from(), mv.to())
        && result.promotion as usize == mv.promotion().unwrap_or(Kind::Pawn).index()
}

fn square(index: impl Into<u64>) -> Square {
    Square::from_index(index.into() as usize)
}

#[derive(Clone)]
struct Attacks;

impl EngineAdapter for Attacks {
    fn pawn_attacks(color: pyrrhic_rs::Color, from: u64) -> u64 {
        let side = if color == pyrrhic_rs::Color::White { Color::White } else { Color::Black };
        attacks::pawn(side, square(from)).0
    }

    fn knight_attacks(from: u64) -> u64 {
        attacks::knight(square(from)).0
    }

    fn bishop_attacks(from: u64, occupied: u64) -> u64 {
        attacks::bishop(square(from), Bitboard(occupied)).0
    }

    fn rook_attacks(from: u64, occupied: u64) -> u64 {
        attacks::rook(square(from), Bitboard(occupied)).0
    }

    fn queen_attacks(from: u64, occupied: u64) -> u64 {
        attacks::queen(square(from), Bitboard(occupied)).0
    }

    fn king_attacks(from: u64) -> u64 {
        attacks::king(square(from)).0
    }
}
