//! Which heaps are rare, and how often the common values have lately occurred.

use std::ops::Range;

use grundy_core::{Budget, Reservation, Result};

use super::mask::Mask;
use crate::cells::Cell;
use crate::{Cells, with_cells};

/// A rare heap, with the two halves of its index (see `Codes`) in every byte of a word.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rare {
    pub heap: usize,
    pub value: u16,
    pub low: u32,
    pub high: u32,
}

impl Rare {
    pub fn index(self) -> u16 {
        (self.low & 15 | (self.high & 255) << 4) as u16
    }
}

/// Every rare heap under one mask.
#[derive(Debug)]
pub(crate) struct Census {
    pub mask: Mask,
    /// Ascending, and without heap 0, which is never part of a split.
    pub(super) rare: Vec<Rare>,
    /// How many were rare when the mask was chosen.
    at_first: usize,
    _memory: Reservation,
}

impl Census {
    /// Lists the `count` heaps that are rare under `mask`.
    pub fn take(mask: Mask, count: usize, cells: Cells<'_>, budget: &Budget) -> Result<Self> {
        let room = Self::allowance(count) + 1;
        let memory = budget.reserve("the list of rare heaps", (room * size_of::<Rare>()) as u64)?;
        let rare = Vec::with_capacity(room);
        let mut census = Self { mask, rare, at_first: count, _memory: memory };
        with_cells!(cells, cells => {
            for (n, cell) in cells.iter().enumerate().skip(1) {
                if n.is_multiple_of(1 << 22) {
                    budget.check()?;
                }
                census.note(n, cell.value() as u16);
            }
        });
        Ok(census)
    }

    fn allowance(count: usize) -> usize {
        count + count / 8 + 16
    }

    /// Whether so many heaps have turned out rare that another mask may be better.
    pub fn is_stale(&self) -> bool {
        self.rare.len() > Self::allowance(self.at_first)
    }

    /// Records the next heap, if it is rare.
    #[inline]
    pub fn note(&mut self, heap: usize, value: u16) {
        if !self.mask.is_common(value, heap) {
            let index = u32::from(self.mask.index(value));
            let [low, high] = [index & 15, index >> 4 & 255].map(|half| half * 0x0101_0101);
            self.rare.push(Rare { heap, value, low, high });
        }
    }

    /// The last rare heap, or 0.
    pub fn last(&self) -> usize {
        self.rare.last().map_or(0, |rare| rare.heap)
    }

    /// The rare ones of `heaps`.
    pub fn within(&self, heaps: Range<usize>) -> &[Rare] {
        self.rare.get(self.below(heaps.start)..self.below(heaps.end)).unwrap_or_default()
    }

    /// How many heaps below `heap` are rare.
    pub fn below(&self, heap: usize) -> usize {
        self.rare.partition_point(|rare| rare.heap < heap)
    }
}

/// How often each common index occurs among the latest heaps.
#[derive(Debug)]
pub(crate) struct Sample {
    pub(super) counts: Vec<usize>,
    /// The sum of the counts, or 1 if that is 0.
    pub(super) total: usize,
}

impl Sample {
    pub fn take(mask: Mask, cells: Cells<'_>, bound: usize) -> Self {
        let len = cells.len();
        let mut counts = vec![0; bound / 2];
        for n in len - (len / 4).min(4096 + 16 * bound)..len {
            let value = cells.get(n) as u16;
            counts[usize::from(mask.index(value))] += usize::from(mask.is_common(value, n));
        }
        let total = counts.iter().sum::<usize>().max(1);
        Self { counts, total }
    }

    /// How many groups of 16 indices to mark. Marking a group costs about as much as working
    /// out one heap in 200, for one take, without vectors.
    pub fn groups(&self, takes: usize) -> usize {
        let costs = (1..=self.counts.len().div_ceil(16)).map(|groups| {
            let beyond: usize = self.counts.iter().skip(16 * groups).sum();
            (groups as u64 * self.total as u64 + 200 * takes as u64 * beyond as u64, groups)
        });
        costs.min().map_or(1, |(_, groups)| groups)
    }

    /// How many values would be as varied as these, if all were equally frequent.
    pub fn variety(&self) -> usize {
        let squares: u64 = self.counts.iter().map(|&count| (count as u64).pow(2)).sum();
        ((self.total as u64).pow(2) / squares.max(1)) as usize
    }
}
