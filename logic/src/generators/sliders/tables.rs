//! The look-up tables of the magic and PEXT methods, which `build.rs` computes.

// Only x86 has PEXT. The linker drops its table elsewhere.
#![cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]

/// One square's part of a table.
pub(crate) struct Slot {
    /// The squares where a blocker matters.
    pub mask: u64,
    /// The squares attacked on an empty board.
    pub reach: u64,
    /// A multiplier that gathers those blockers into the top bits without a harmful collision.
    pub magic: u64,
    /// 64 less the number of squares in `mask`.
    pub shift: u32,
    /// Where this square's entries start.
    pub offset: u32,
}

include!(concat!(env!("OUT_DIR"), "/slider_tables.rs"));
