//! The machine words that hold a board.

use grundy_core::cpu::Level;
use grundy_search::{Bucket, Packed, Stored};

use crate::simd::{self, Job, Lanes};

pub trait Word: Lanes<Word = Self> + Eq + Send + Sync + From<u8> + Into<u128> {
    type Key: Stored + Clone + Eq + Send + Sync;
    /// One cache line.
    type Bucket: Bucket<Key = Self::Key>;
    const BITS: u32 = 8 * size_of::<Self>() as u32;

    fn key(self) -> Self::Key;

    fn from_key(key: &Self::Key) -> Self;

    /// Runs a job with as many lanes as there are for this word.
    fn on_lanes(level: Level, job: impl Job<Self>);

    #[inline(always)]
    fn bit(index: u32) -> Self {
        Self::from(1) << index
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.into() == 0
    }

    #[inline(always)]
    fn count(self) -> u32 {
        self.into().count_ones()
    }

    /// The indices of the lowest and the highest bit, of a word that is not 0.
    #[inline(always)]
    fn ends(self) -> (u32, u32) {
        (self.into().trailing_zeros(), (self.into() | 1).ilog2())
    }
}

impl Word for u64 {
    type Key = [u64; 1];
    type Bucket = Packed<1, 5>;

    #[inline(always)]
    fn key(self) -> [u64; 1] {
        [self]
    }

    #[inline(always)]
    fn from_key(&[word]: &[u64; 1]) -> Self {
        word
    }

    fn on_lanes(level: Level, job: impl Job<Self>) {
        simd::on_lanes(level, job);
    }
}

impl Word for u128 {
    type Key = [u64; 2];
    type Bucket = Packed<2, 3>;

    #[inline(always)]
    fn key(self) -> [u64; 2] {
        [self as u64, (self >> 64) as u64]
    }

    #[inline(always)]
    fn from_key(&[low, high]: &[u64; 2]) -> Self {
        Self::from(high) << 64 | Self::from(low)
    }

    fn on_lanes(level: Level, job: impl Job<Self>) {
        simd::on_pairs(level, job);
    }
}
