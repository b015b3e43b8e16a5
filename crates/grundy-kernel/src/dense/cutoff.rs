//! Stops the sieve early, in a game that has a good mask but many rare heaps.
//!
//! A split has a common value only if one part is rare. So past some depth it is enough to sieve
//! the splits that have a rare part: the sets are then exact for the common values. A rare value
//! that they still hold is searched for, if it would be the mex.

use std::ops::RangeInclusive;

use crate::OctalRules;
use crate::cells::Store;
use crate::sparse::Sparse;

#[derive(Debug)]
pub(crate) struct Cutoff {
    /// Only its census and its search are used.
    pub sparse: Box<Sparse>,
    /// Every split whose smaller part is below this is sieved. It is at least two blocks.
    pub depth: usize,
}

impl Cutoff {
    /// The bounds on values that it takes: the cells have two bytes, which hold the bound too.
    pub const BOUNDS: RangeInclusive<usize> = 1 << 9..=1 << 15;

    /// About how many splits of a sum are sieved.
    pub(super) fn splits(&self) -> usize {
        self.depth + self.sparse.census.within(self.depth..usize::MAX).len()
    }

    /// Whether `value` is an option of the next heap after all, though the sieve has missed it.
    pub(super) fn hides(&self, rules: &OctalRules, store: &Store, value: u32) -> bool {
        (value as usize) < store.bound()
            && !self.sparse.census.mask.is_common(value as u16, store.len())
            && self.sparse.has_split(rules, store, self.depth, value as u16)
    }
}
