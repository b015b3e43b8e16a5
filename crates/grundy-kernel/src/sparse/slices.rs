//! A span of heaps as one bitset for each bit of their values.

use std::ops::Range;

use super::mask::Mask;
use super::{LARGEST_BOUND, View};
use crate::cells::Cell;
use crate::simd::Simd;
use crate::{Cells, with_cells};

/// A set of consecutive heaps, 64 to a word.
pub(super) type Bits<const WORDS: usize> = [u64; WORDS];

const PLANES: usize = LARGEST_BOUND.ilog2() as usize;

pub(super) struct Slices<const WORDS: usize> {
    planes: [Bits<WORDS>; PLANES],
    /// How many planes are in use.
    count: usize,
    mask: Mask,
    common: Bits<WORDS>,
}

impl<const WORDS: usize> Slices<WORDS> {
    /// The heaps from `start`, which is even. Those that the cells lack count as 0.
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, view: View<'_>, start: usize) -> Self {
        let mut copy;
        let bytes = match view.cells {
            Cells::U8(cells) if let Some(bytes) = cells[start..].as_chunks().0.first_chunk() => {
                [bytes; 2]
            }
            cells => {
                copy = [[[0_u8; 64]; WORDS]; 2];
                let [low, high] = &mut copy;
                let (low, high) = (low.as_flattened_mut(), high.as_flattened_mut());
                with_cells!(cells, cells => {
                    for ((low, high), cell) in low.iter_mut().zip(high).zip(&cells[start..]) {
                        [*low, *high] = (cell.value() as u16).to_le_bytes();
                    }
                });
                copy.each_ref()
            }
        };
        let (mask, count) = (view.census.mask, view.bound.ilog2() as usize);
        let swaps = u64::from(mask.swap(0) | mask.swap(1) << 1) * 0x5555_5555_5555_5555;
        let mut slices = Self { planes: [[0; WORDS]; PLANES], count, mask, common: [swaps; WORDS] };
        for (bit, plane) in slices.planes[..count].iter_mut().enumerate() {
            for (word, bytes) in plane.iter_mut().zip(bytes[bit / 8]) {
                *word = simd.bit_plane(bytes, bit as u32 % 8);
            }
            if mask.bits >> bit & 1 == 1 {
                combine(&mut slices.common, plane, |common, plane| common ^ plane);
            }
        }
        slices
    }

    /// The common heaps with this index.
    #[inline(always)]
    pub fn common_with(&self, index: u16) -> Bits<WORDS> {
        let (value, mut heaps) = (self.mask.common(index, 0), self.common);
        for (bit, plane) in self.planes[..self.count].iter().enumerate() {
            if bit != self.mask.pivot() as usize {
                let flip = u64::from(value >> bit & 1).wrapping_sub(1);
                combine(&mut heaps, plane, |heaps, plane| heaps & (plane ^ flip));
            }
        }
        heaps
    }

    /// Those of the common heaps `among` whose value is above the rare value with this index.
    ///
    /// Values of different classes differ at the pivot or above it. If they agree above it, the
    /// larger is the one that has the pivot.
    #[inline(always)]
    pub fn above_rare(&self, index: u16, among: &Bits<WORDS>) -> Bits<WORDS> {
        let (value, pivot) = (self.mask.common(index, 0), self.mask.pivot() as usize);
        let mut heaps = self.planes[pivot];
        for (bit, plane) in self.planes[..self.count].iter().enumerate().skip(pivot + 1) {
            let clear = u64::from(value >> bit & 1).wrapping_sub(1);
            combine(&mut heaps, plane, |heaps, plane| heaps & plane | clear & (heaps | plane));
        }
        combine(&mut heaps, among, |heaps, among| heaps & among);
        heaps
    }
}

#[inline(always)]
fn combine<const WORDS: usize>(
    bits: &mut Bits<WORDS>,
    other: &Bits<WORDS>,
    operation: impl Fn(u64, u64) -> u64,
) {
    for i in 0..WORDS {
        bits[i] = operation(bits[i], other[i]);
    }
}

/// The set that holds `range`.
pub(super) fn bits_of<const WORDS: usize>(range: Range<usize>) -> Bits<WORDS> {
    let below = |end: usize, word: usize| {
        !u64::MAX.unbounded_shl(end.saturating_sub(64 * word).min(64) as u32)
    };
    std::array::from_fn(|word| below(range.end, word) & !below(range.start, word))
}
