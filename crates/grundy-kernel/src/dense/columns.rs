//! Gathers the values of the splits that have a rare part.
//!
//! What one rare heap leaves of consecutive sums is a row of cells, but a sieve wants a column:
//! what many rare heaps leave of one sum. So rows are transposed, a square at a time.

use std::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut};
use grundy_core::hardware::prefetch;

use crate::simd::Simd;
use crate::sparse::Rare;

/// The values in the widest vector.
const SIDE: usize = 32;

/// For each of a vector of consecutive sums, the values of its splits with some rare heaps.
#[repr(C, align(64))]
pub(super) struct Columns {
    /// The padding keeps the columns out of each other's sets in the cache.
    pub values: [[u16; Self::LEN + SIDE]; SIDE],
}

impl Columns {
    /// The most rare heaps that are gathered at once.
    pub const LEN: usize = 1024;
    /// The rows of so many stay in the second-level cache from one block to the next.
    pub const CACHED: usize = 4096;
    pub const ZEROS: Self = Self { values: [[0; _]; _] };

    /// Starts to fetch the rows for at most a block of `sums`. A processor does not follow
    /// thousands of streams by itself.
    #[inline(always)]
    pub fn prefetch(cells: &[u16], sums: Range<usize>, rare: &[Rare]) {
        for rare in rare {
            let row = &cells[sums.start - rare.heap..][..sums.len()];
            for at in [0, row.len() / 2, row.len() - 1] {
                prefetch(&row[at]);
            }
        }
    }

    /// Gathers for the sums from `first` on. The rare heaps are at least two blocks, and below `first`.
    #[inline(always)]
    pub fn fill<S: Simd>(&mut self, simd: S, cells: &[u16], first: usize, rare: &[Rare]) {
        let (side, mut rows) = (S::LANES / 2, [simd.splat(0); SIDE]);
        for (at, rare) in (0..Self::LEN).step_by(side).zip(rare.chunks(side)) {
            for (row, rare) in rows.iter_mut().zip(rare) {
                let others = simd.load(cast_slice(&cells[first - rare.heap..][..side]));
                *row = simd.xor(others, simd.splat(u32::from(rare.value) * 0x0001_0001));
            }
            // Each perfect shuffle trades a bit of the row's number for one of the column's.
            let mut square = rows;
            for _ in 0..side.ilog2() {
                let old = square;
                for i in 0..side / 2 {
                    [square[2 * i], square[2 * i + 1]] = simd.interleave(old[i], old[i + side / 2]);
                }
            }
            for (vector, column) in square[..side].iter().zip(&mut self.values) {
                simd.store(*vector, cast_slice_mut(&mut column[at..]));
            }
        }
    }
}
