//! How to count, and why a count can be refused.

use super::tuned;
use logic::variants::Variant;

/// The deepest count. Only a locked position gets there before its count overflows.
pub const MAX_DEPTH: u32 = 255;
/// The most threads.
pub const MAX_THREADS: usize = 1024;
/// The largest hash table, in MB.
pub const MAX_HASH_MB: usize = 1 << 20;

/// How the plies nearest the leaves are counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
#[display("{}", self.name())]
pub enum Method {
    /// [`plain::make_unmake`](super::plain::make_unmake).
    MakeUnmake,
    /// [`plain::bulk`](super::plain::bulk).
    Bulk,
    /// The tuned counter for chess and Chess960, one position at a time, on any processor.
    Portable,
    /// The tuned counter, four positions at a time.
    Avx2,
    /// The tuned counter, eight positions at a time. It needs Ice Lake, Zen 4 or later.
    Avx512,
}

impl Method {
    /// Every method, slowest first.
    pub const ALL: &[Method] =
        &[Method::MakeUnmake, Method::Bulk, Method::Portable, Method::Avx2, Method::Avx512];

    /// The fastest method that this processor can run.
    pub fn fastest() -> Method {
        Method::ALL.iter().copied().rfind(|method| method.is_available()).unwrap_or(Method::Portable)
    }

    /// True if this processor can run the method.
    pub fn is_available(self) -> bool {
        !self.is_tuned() || tuned::kernel(self).is_some()
    }

    /// The method that is really used for `variant`: where the tuned counter does not apply, bulk counting.
    pub fn for_variant(self, variant: Variant) -> Method {
        if self.is_tuned() && !matches!(variant, Variant::Chess | Variant::Chess960) {
            Method::Bulk
        } else {
            self
        }
    }

    pub(super) fn is_tuned(self) -> bool {
        !matches!(self, Method::MakeUnmake | Method::Bulk)
    }

    /// The name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Method::MakeUnmake => "make-unmake",
            Method::Bulk => "bulk",
            Method::Portable => "portable",
            Method::Avx2 => "avx2",
            Method::Avx512 => "avx512",
        }
    }
}

/// The settings of a [`Counter`](super::Counter). The default is the fastest method, one thread and no hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// How the last plies are counted.
    pub method: Method,
    /// Whether to sort the last moves by kind, which takes longer.
    pub breakdown: bool,
    /// From 1 to [`MAX_THREADS`].
    pub threads: usize,
    /// The size to which the hash table may grow. Zero is no table.
    pub hash_mb: usize,
}

impl Default for Options {
    fn default() -> Options {
        Options { method: Method::fastest(), breakdown: false, threads: 1, hash_mb: 0 }
    }
}

/// Why there is no count.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PerftError {
    /// The depth is above [`MAX_DEPTH`].
    #[error("the depth is {0}, and the most is {MAX_DEPTH}")]
    TooDeep(u32),
    /// The number of threads is out of range, or the system refuses them.
    #[error("cannot start {0} threads")]
    Threads(usize),
    /// The table is above [`MAX_HASH_MB`], or the system refuses the memory.
    #[error("cannot get {0} MB of memory for the hash table")]
    Memory(usize),
    /// The processor lacks the method's instructions.
    #[error("this processor cannot run the {0} method")]
    Unavailable(Method),
    /// The count is too large to hold.
    #[error("the count does not fit in 128 bits")]
    Overflow,
}
