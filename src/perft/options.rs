//! The options of perft.

use super::simd;
use logic::variants::Variant;

/// The maximum depth. Only a locked position reaches it without overflowing the count.
pub const MAX_DEPTH: u32 = 255;
/// The maximum number of threads.
pub const MAX_THREADS: usize = 1024;
/// The largest hash table, in MB.
pub const MAX_HASH_MB: usize = 1 << 20;

/// How the plies nearest the leaves are counted. The SIMD methods are for chess and Chess960.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, derive_more::Display)]
#[display(rename_all = "kebab-case")]
pub enum Method {
    /// Make and unmake every move
    MakeUnmake,
    /// Count the moves of the last ply without making them
    Bulk,
    /// The SIMD counter's scalar fallback
    Portable,
    /// The SIMD counter, four positions at a time
    #[display("avx2")]
    Avx2,
    /// The SIMD counter, eight positions at a time (Ice Lake, Zen 4 or later)
    #[display("avx512")]
    Avx512,
}

impl Method {
    /// The methods that this processor can run, slowest first.
    pub fn available() -> impl Iterator<Item = Method> {
        let all = <Method as clap::ValueEnum>::value_variants().iter().copied();
        all.filter(|&method| !method.is_simd() || simd::kernel(method).is_some())
    }

    /// The fastest of them.
    pub fn fastest() -> Method {
        Method::available().last().unwrap_or(Method::Portable)
    }

    /// The method that `variant` gets: bulk counting where the SIMD counter does not apply.
    pub fn for_variant(self, variant: Variant) -> Method {
        if self.is_simd() && !matches!(variant, Variant::Chess | Variant::Chess960) {
            Method::Bulk
        } else {
            self
        }
    }

    pub(super) fn is_simd(self) -> bool {
        !matches!(self, Method::MakeUnmake | Method::Bulk)
    }
}

/// The settings of a [`Counter`](super::Counter). The default is the fastest method, one thread and no hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PerftOptions {
    /// How the last plies are counted.
    pub method: Method,
    /// Whether to count captures, checks and so on too, which is slower.
    pub stats: bool,
    /// From 1 to [`MAX_THREADS`].
    pub threads: usize,
    /// The maximum size of the hash table; 0 disables it.
    pub hash_mb: usize,
}

impl Default for PerftOptions {
    fn default() -> PerftOptions {
        PerftOptions { method: Method::fastest(), stats: false, threads: 1, hash_mb: 0 }
    }
}
