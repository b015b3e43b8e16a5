//! The division of values into common and rare, and how the best one is found.

use std::ops::Range;

use grundy_core::{Budget, Result};

use crate::cells::Cell;
use crate::{Cells, OctalRules, with_cells};

/// A value is *common* if it shares an odd number of bits with the mask, and *rare* otherwise.
/// So a split has a common value only if one part is rare and the other common.
///
/// Where all splitting takes have one parity, the two classes may swap at every other heap.
///
/// Without the lowest bit of the mask, the *pivot*, a value becomes its *index* in its class.
/// Indices keep the order of the values, and the index of an XOR is the XOR of the indices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mask {
    pub bits: u16,
    /// Whether the classes swap, at even heaps and at odd ones.
    pub swaps: [bool; 2],
}

impl Mask {
    /// The mask that leaves the fewest rare heaps, recent ones weighing more, and their number.
    /// Every value has to be below `bound`, a power of two from 2 up.
    pub fn best(
        rules: &OctalRules,
        cells: Cells<'_>,
        bound: usize,
        budget: &Budget,
    ) -> Result<(Self, usize)> {
        let (len, first) = (cells.len(), rules.first_split());
        let old = spectrum(cells, 1..len - len / 4, first, bound, budget)?;
        let recent = spectrum(cells, len - len / 4..len, first, bound, budget)?;
        let may_swap = rules.swaps().is_some();
        let best = (2..2 * bound)
            .filter(|entry| may_swap || entry % 2 == 0)
            .min_by_key(|&entry| old[entry] + 4 * recent[entry])
            .unwrap_or(2);
        let swaps = rules.swaps().filter(|_| best % 2 == 1).unwrap_or_default();
        let rare = (len as i64 - 1 + old[best] + recent[best]) / 2;
        Ok((Self { bits: (best / 2) as u16, swaps }, rare as usize))
    }

    /// Whether it divides the values below `bound`, in a way that the splits keep to.
    pub fn suits(self, rules: &OctalRules, bound: usize) -> bool {
        let may_swap = self.swaps == [false; 2] || rules.swaps() == Some(self.swaps);
        may_swap && !rules.splits.is_empty() && usize::from(self.bits) % bound != 0
    }

    #[inline(always)]
    pub fn pivot(self) -> u32 {
        self.bits.trailing_zeros() % 16
    }

    /// Whether `value` is common at heap `n`.
    #[inline(always)]
    pub fn is_common(self, value: u16, n: usize) -> bool {
        self.class(value, self.swap(n)) == 1
    }

    /// 1 if the classes are swapped at heap `n`.
    #[inline(always)]
    pub fn swap(self, n: usize) -> u16 {
        self.swaps[n % 2].into()
    }

    /// 1 for a common value and 0 for a rare one. Shifts, unlike a count of bits, vectorise well.
    #[inline(always)]
    pub fn class(self, value: u16, swap: u16) -> u16 {
        let mut bits = value & self.bits;
        bits ^= bits >> 8;
        bits ^= bits >> 4;
        bits ^= bits >> 2;
        (bits ^ bits >> 1 ^ swap) & 1
    }

    #[inline(always)]
    pub fn index(self, value: u16) -> u16 {
        let below = (1 << self.pivot()) - 1;
        value & below | value >> 1 & !below
    }

    /// The common value with this index. The rare one differs from it in the pivot.
    #[inline(always)]
    pub fn common(self, index: u16, swap: u16) -> u16 {
        let below = (1 << self.pivot()) - 1;
        let value = index & below | (index & !below) << 1;
        value | (self.class(value, swap) ^ 1) << self.pivot()
    }

    /// The rare value with this index at heap `n`.
    pub fn rare(self, index: u16, n: usize) -> u16 {
        self.common(index, self.swap(n) ^ 1)
    }
}

/// Rare heaps less common ones, under every mask: the Walsh-Hadamard transform of the counts of
/// values. The low bit of an entry stands for the parity of `heap + first`.
fn spectrum(
    cells: Cells<'_>,
    heaps: Range<usize>,
    first: usize,
    bound: usize,
    budget: &Budget,
) -> Result<Vec<i64>> {
    let mut counts = vec![0; 2 * bound];
    for start in heaps.clone().step_by(1 << 22) {
        budget.check()?;
        with_cells!(cells, cells => {
            for (n, cell) in (start + first..).zip(cells[start..heaps.end].iter().take(1 << 22)) {
                counts[2 * cell.value() as usize + n % 2] += 1;
            }
        });
    }
    for level in 0..=bound.ilog2() {
        for pair in counts.chunks_exact_mut(2 << level) {
            let (low, high) = pair.split_at_mut(1 << level);
            for (low, high) in low.iter_mut().zip(high) {
                (*low, *high) = (*low + *high, *low - *high);
            }
        }
    }
    Ok(counts)
}
