//! The common indices that are still free at each coming heap.

use std::fmt::Debug;
use std::ops::BitAndAssign;

use bytemuck::{Pod, cast_slice, cast_slice_mut};

use super::BLOCK;
use super::marks::Group;
use crate::OctalRules;
use crate::simd::Simd;

/// A set of indices. The narrow kind halves the work in games with few values.
pub(super) trait Word: Pod + BitAndAssign + Debug + Send + Sync {
    const BITS: usize = 8 * size_of::<Self>();
    /// The low bits of `bits`.
    fn of(bits: u64) -> Self;
    /// The least member, or `BITS` if there is none.
    fn least(self) -> usize;
}

macro_rules! impl_word {
    ($($word:ty),*) => {$(
        impl Word for $word {
            #[inline(always)]
            fn of(bits: u64) -> Self {
                bits as Self
            }

            #[inline(always)]
            fn least(self) -> usize {
                self.trailing_zeros() as usize
            }
        }
    )*};
}
impl_word!(u32, u64);

/// A plane of `stride` heaps for each word of indices. Place 0 is the first heap of the block.
pub(super) struct FreeSets<'a, W> {
    pub free: &'a mut [W],
    pub stride: usize,
    /// How many indices are tracked.
    pub indices: usize,
}

impl<W: Word> FreeSets<'_, W> {
    /// Frees every index of every heap.
    pub fn open(&mut self) {
        for (word, plane) in self.free.chunks_exact_mut(self.stride).enumerate() {
            plane.fill(all_free(self.indices, word));
        }
    }

    #[inline(always)]
    pub fn strike(&mut self, place: usize, index: usize) {
        if let Some(word) = self.free.get_mut(index / W::BITS * self.stride + place) {
            *word &= W::of(!(1 << (index % W::BITS)));
        }
    }

    /// Strikes the marks of a vector of sums, from `lane` on, out of every heap that leaves them.
    #[inline(always)]
    pub fn strike_sums<S: Simd>(
        &mut self,
        simd: S,
        rules: &OctalRules,
        groups: &[Group],
        lane: usize,
    ) {
        let (first, step) = (rules.first_split(), S::LANES / size_of::<W>());
        for (word, groups) in groups.chunks(W::BITS / 16).enumerate() {
            let free = &mut self.free[word * self.stride..];
            let mut unmarked = [simd.splat(u32::MAX); 8];
            let unmarked = &mut unmarked[..size_of::<W>()];
            for (byte, plane) in (0..8).zip(groups.as_flattened()) {
                let plane = &plane[lane..][..S::LANES];
                for (i, unmarked) in unmarked.iter_mut().enumerate() {
                    *unmarked = simd.xor(*unmarked, simd.widen::<W>(&plane[i * step..], 8 * byte));
                }
            }
            for take in &rules.splits {
                let free = &mut free[take - first + lane..][..S::LANES];
                for (i, &unmarked) in unmarked.iter().enumerate() {
                    let left = simd.and(simd.load(cast_slice(&free[i * step..])), unmarked);
                    simd.store(left, cast_slice_mut(&mut free[i * step..]));
                }
            }
        }
    }

    /// Moves on by a block. The stride is a multiple of one.
    #[inline(always)]
    pub fn slide(&mut self) {
        for word in 0..self.indices.div_ceil(W::BITS) {
            let plane = &mut self.free[word * self.stride..][..self.stride];
            let blocks = plane.as_chunks_mut::<BLOCK>().0;
            for block in 1..blocks.len() {
                blocks[block - 1] = blocks[block];
            }
            blocks[blocks.len() - 1] = [all_free(self.indices, word); BLOCK];
        }
    }
}

#[inline(always)]
fn all_free<W: Word>(indices: usize, word: usize) -> W {
    W::of(u64::MAX >> (64 - (indices - W::BITS * word).min(64)))
}
