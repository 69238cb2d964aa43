//! Builds the slider look-up tables, so that the engine starts with nothing to compute, and picks its network.
//!
//! The tables are filled from the plain ray walker, and the magic numbers come from a seeded search.

#![allow(dead_code)] // The borrowed modules offer more than this script needs.

#[path = "src/models"]
mod models {
    mod bitboard;
    mod color;
    mod square;
    pub use {bitboard::Bitboard, color::Color, square::Square};
}
#[path = "src/generators/sliders/rays.rs"]
mod rays;

use models::{Bitboard, Square};
use std::{env, fs, path::Path};

/// One arrangement of blockers, and the squares attacked through it.
struct Case {
    blockers: u64,
    attacks: u64,
}

fn main() -> std::io::Result<()> {
    choose_network()?;
    write_slider_tables()
}

/// `EVALFILE` names a network to embed in place of ours.
fn choose_network() -> std::io::Result<()> {
    let other = env::var("EVALFILE").ok().filter(|path| !path.is_empty());
    let path = std::path::absolute(other.as_deref().unwrap_or("data/dyad.nnue"))?;
    // The header has the version at byte 8, and from version 2 on the variant's name at byte 20.
    let header = fs::read(&path).unwrap_or_default();
    for (variant, since) in [("crazyhouse", 2), ("3check", 4)] {
        if header.get(20..).is_some_and(|name| name.starts_with(variant.as_bytes())) && header[8] >= since {
            println!(
                "cargo::error=EVALFILE replaces the network for chess, and {} is for {variant}",
                path.display()
            );
        }
    }
    println!("cargo::rerun-if-env-changed=EVALFILE");
    println!("cargo::rustc-env=DYAD_NETWORK={}", path.display());
    Ok(())
}

fn write_slider_tables() -> std::io::Result<()> {
    let mut random = fastrand::Rng::with_seed(1);
    let (mut by_magic, mut by_pext) = (Vec::new(), Vec::new());
    let mut source = String::new();
    for (name, steps) in [("BISHOP_SLOTS", rays::DIAGONAL), ("ROOK_SLOTS", rays::STRAIGHT)] {
        source += &format!("pub(crate) static {name}: [Slot; 64] = [\n");
        for square in Bitboard::FULL {
            let mask = rays::relevant_blockers(square, steps).0;
            let cases = cases(square, steps, mask);
            let shift = 64 - mask.count_ones();
            let (magic, table) = find_magic(&cases, mask, shift, &mut random);
            let offset = by_magic.len();
            let reach = cases[0].attacks;
            source += &format!(
                "Slot {{ mask: {mask:#x}, reach: {reach:#x}, magic: {magic:#x}, shift: {shift}, offset: {offset} }},\n"
            );
            by_magic.extend(table);
            by_pext.extend(cases.iter().map(|case| pack(case.attacks, reach)));
        }
        source += "];\n";
    }
    for (name, word, table) in [("BY_MAGIC", "u64", by_magic), ("BY_PEXT", "u16", by_pext)] {
        source += &format!("pub(crate) static {name}: [{word}; {}] = {table:?};\n", table.len());
    }
    println!("cargo::rerun-if-changed=build.rs");
    let folder = env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR");
    fs::write(Path::new(&folder).join("slider_tables.rs"), source)
}

/// What PEXT does: the bits of `bits` that lie under `mask`, side by side.
fn pack(bits: u64, mask: u64) -> u64 {
    Bitboard(mask).into_iter().enumerate().map(|(place, square)| (bits >> square.index() & 1) << place).sum()
}

/// Every subset of `mask` in counting order, which is also the order in which PEXT numbers them.
fn cases(square: Square, steps: rays::Steps, mask: u64) -> Vec<Case> {
    let next = |&subset: &u64| Some(subset.wrapping_sub(mask) & mask).filter(|&next| next != 0);
    std::iter::successors(Some(0), next)
        .map(|blockers| Case { blockers, attacks: rays::attacks(square, Bitboard(blockers), steps).0 })
        .collect()
}

/// Tries sparse random multipliers until one sends no two different answers to the same index.
fn find_magic(cases: &[Case], mask: u64, shift: u32, random: &mut fastrand::Rng) -> (u64, Vec<u64>) {
    let mut table = vec![0; cases.len()];
    loop {
        let magic = random.u64(..) & random.u64(..) & random.u64(..);
        if (mask.wrapping_mul(magic) >> 56).count_ones() < 6 {
            continue; // Too few bits reach the index for it to spread the cases.
        }
        table.fill(0);
        let fits = cases.iter().all(|case| {
            let entry = &mut table[(case.blockers.wrapping_mul(magic) >> shift) as usize];
            let earlier = std::mem::replace(entry, case.attacks);
            earlier == 0 || earlier == case.attacks
        });
        if fits {
            return (magic, table);
        }
    }
}
