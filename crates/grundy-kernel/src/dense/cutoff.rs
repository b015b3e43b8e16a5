//! Stops the sieve early, in a game that has a good mask but many rare heaps.
//!
//! A split has a common value only if one part is rare. So past some depth it is enough to sieve
//! the splits that have a rare part: the sets are then exact for the common values. A rare value
//! that they still hold is searched for, if it would be the mex.

use std::ops::RangeInclusive;

use crate::OctalRules;
use crate::cells::Store;
use crate::simd::Width;
use crate::sparse::{Census, has_split};

#[derive(Debug)]
pub(crate) struct Cutoff {
    pub census: Box<Census>,
    /// Every split whose smaller part is below this is sieved. It is at least two blocks.
    pub depth: usize,
    pub width: Width,
}

impl Cutoff {
    /// The bounds on values that it takes: the cells have two bytes, which hold the bound too.
    pub const BOUNDS: RangeInclusive<usize> = 1 << 9..=1 << 15;

    /// About how many splits of a sum are sieved.
    pub(super) fn splits(&self) -> usize {
        self.depth + self.census.within(self.depth..usize::MAX).len()
    }

    /// Whether `value` is an option of the next heap after all, though the sieve has missed it.
    pub(super) fn hides(&self, rules: &OctalRules, store: &Store, value: u32) -> bool {
        (value as usize) < store.bound()
            && !self.census.mask.is_common(value as u16, store.len())
            && has_split(rules, &self.census, store, self.width, self.depth, value as u16)
    }
}
