//! A search parameter that can change while the program runs.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

/// One row of the table of parameters. `Display` gives its line of input for OpenBench's SPSA.
#[derive(Debug)]
#[allow(missing_docs)]
pub struct Parameter {
    pub name: &'static str,
    pub default: i32,
    pub range: RangeInclusive<i32>,
    value: AtomicI32,
}

impl Parameter {
    pub(super) const fn new(name: &'static str, default: i32, range: RangeInclusive<i32>) -> Parameter {
        Parameter { name, default, range, value: AtomicI32::new(default) }
    }

    /// The current value.
    #[inline(always)]
    pub fn get(&self) -> i32 {
        self.value.load(Relaxed)
    }

    /// Returns false, and changes nothing, if `value` is out of range.
    pub fn set(&self, value: i32) -> bool {
        self.range.contains(&value).then(|| self.value.store(value, Relaxed)).is_some()
    }

    /// How far SPSA should perturb it at the end of a run.
    pub fn step(&self) -> f64 {
        (f64::from(self.range.end() - self.range.start()) / 20.0).max(0.5)
    }
}

impl fmt::Display for Parameter {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Parameter { name, default, range, .. } = self;
        write!(f, "{name}, int, {default}, {}, {}, {}, 0.002", range.start(), range.end(), self.step())
    }
}
