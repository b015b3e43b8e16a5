//! The part of a guess that has to go heap by heap: options that lie less than a vector back.
//!
//! A heap takes the least index that is free for it, and strikes out of later heaps the options
//! that it gives them.

use std::hint::select_unpredictable;
use std::ops::Range;

use grundy_core::Order;

use super::census::Rare;
use super::free::{FreeSets, Word};
use super::{BLOCK, Mask};
use crate::OctalRules;
use crate::simd::{Width, vectorised};

/// The distances in a row of the table of strikes.
const ROW: usize = 80;

/// A common heap of index `i` gives the heap `distance` later an option of index `i ^ index`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Strike {
    pub distance: u32,
    pub index: u32,
}

/// Those of the moves that leave one heap, and of the splits with a part among `rare`. Ascending.
pub(super) fn strikes(rules: &OctalRules, mask: Mask, rare: &[Rare]) -> Vec<Strike> {
    let splits = rules
        .splits
        .iter()
        .flat_map(|take| rare.iter().map(move |rare| (take + rare.heap, rare.index().into())));
    let keeps_class = |take: &&usize| mask.swap(**take) == mask.swap(0);
    let singles = rules.singles.iter().filter(keeps_class).map(|&take| (take, 0));
    let strike = |(distance, index)| Strike { distance: distance as u32, index };
    let mut strikes: Vec<_> = splits.chain(singles).map(strike).collect();
    strikes.order_by(Ord::cmp);
    strikes.dedup();
    strikes
}

/// The codes of the heaps of a block, as in `Codes`.
pub(super) struct BlockCodes<'a> {
    pub low: &'a mut [u8; BLOCK],
    pub high: &'a mut [u8; BLOCK],
}

/// An upper bound on the bytes of a [`Near`].
pub(super) fn bytes(rules: &OctalRules, indices: usize) -> usize {
    8 * (BLOCK * rules.splits.len() + rules.singles.len()) + 20 * ROW * indices.min(128)
}

#[derive(Debug)]
pub(super) struct Near<W> {
    strikes: Vec<Strike>,
    /// If the indices fit two words: for each index and word, what it leaves free at each distance.
    rows: Vec<[W; ROW]>,
    /// The first eight columns of the rows, by word and distance, for quicker addressing.
    heads: Vec<[[W; 129]; 8]>,
    /// Or else, if they are few: for each index, the place among the sets and the bit of each strike.
    listed: Vec<(u16, u8)>,
    /// That of the sets.
    pub stride: usize,
}

impl<W: Word> Near<W> {
    /// For the splits with a part among `rare`, and blocks that start `lead` heaps early.
    pub fn new(rules: &OctalRules, mask: Mask, rare: &[Rare], indices: usize, lead: usize) -> Self {
        let strikes = strikes(rules, mask, rare);
        let (rows, heads, listed) = Default::default();
        let mut near = Self { strikes, rows, heads, listed, stride: 0 };
        let ahead = near.reach().max(rules.longest()).max(ROW - 8);
        near.stride = (BLOCK + lead + ahead).next_multiple_of(BLOCK);
        if indices <= 128 && near.reach() <= ROW - 8 {
            near.tabulate(indices);
        } else if indices > 128 && indices * near.strikes.len().max(near.stride / 16) <= 1 << 14 {
            near.list(indices);
        }
        near
    }

    fn list(&mut self, indices: usize) {
        let entry = |index: usize, strike: &Strike| match index ^ strike.index as usize {
            // The heap's own set is not read again.
            struck if struck >= indices => (0, 0),
            struck => {
                let place = struck / W::BITS * self.stride + strike.distance as usize;
                (place as u16, (struck % W::BITS) as u8)
            }
        };
        let of = |index| self.strikes.iter().map(move |strike| entry(index, strike));
        self.listed = (0..indices).flat_map(of).collect();
    }

    fn tabulate(&mut self, indices: usize) {
        let words = indices.div_ceil(W::BITS);
        self.rows = vec![[W::of(u64::MAX); ROW]; indices * words];
        self.heads = vec![[[W::of(0); 129]; 8]; words];
        for (index, rows) in self.rows.chunks_exact_mut(words).enumerate() {
            let mut sets = FreeSets { free: rows.as_flattened_mut(), stride: ROW, indices };
            for strike in &self.strikes {
                sets.strike(strike.distance as usize, index ^ strike.index as usize);
            }
            for (heads, row) in self.heads.iter_mut().zip(rows) {
                heads.iter_mut().zip(row).for_each(|(head, free)| head[index] = *free);
            }
        }
    }

    /// The greatest distance of a strike.
    pub fn reach(&self) -> usize {
        self.strikes.last().map_or(0, |strike| strike.distance as usize)
    }

    /// Makes the strikes of a heap that lies `back` before `place`, from `place` on.
    #[inline(always)]
    pub fn strike(&self, sets: &mut FreeSets<'_, W>, place: usize, back: usize, index: usize) {
        let passed = match back {
            0 => 0,
            _ => self.strikes.partition_point(|strike| (strike.distance as usize) < back),
        };
        for strike in &self.strikes[passed..] {
            sets.strike(place + strike.distance as usize - back, index ^ strike.index as usize);
        }
    }

    /// Resolves `places`, which end at a multiple of 8, up to the first that has no free index.
    /// Returns where it stopped.
    pub fn resolve(
        &self,
        width: Width,
        sets: &mut FreeSets<'_, W>,
        places: Range<usize>,
        codes: &mut BlockCodes<'_>,
    ) -> usize {
        let (mut place, end) = (places.start, places.end);
        while place < end {
            if place.is_multiple_of(8) && !self.rows.is_empty() {
                macro_rules! by_rows {
                    ($words:literal, $nearest:literal) => {
                        vectorised!(width, _ => {
                            self.by_rows::<$words, $nearest>(sets, place..end, codes)
                        })
                    };
                }
                place = match (self.heads.len(), self.strikes.first().map(|s| s.distance)) {
                    (2, _) if W::BITS == 64 => by_rows!(2, 1),
                    (_, Some(1)) => by_rows!(1, 1),
                    (_, Some(2)) => by_rows!(1, 2),
                    _ => by_rows!(1, 3),
                };
            }
            let stop = if self.rows.is_empty() { end } else { end.min(place / 8 * 8 + 8) };
            if place < stop {
                place = vectorised!(width, _ => self.singly(sets, place..stop, codes));
                if place < stop {
                    break;
                }
            }
        }
        place
    }

    #[inline(always)]
    fn singly(
        &self,
        sets: &mut FreeSets<'_, W>,
        places: Range<usize>,
        codes: &mut BlockCodes<'_>,
    ) -> usize {
        let mut sets = FreeSets { free: sets.free, ..*sets };
        for place in places.clone() {
            let mut index = usize::MAX;
            for word in (0..sets.indices.div_ceil(W::BITS)).rev() {
                let least = sets.free[word * sets.stride + place].least();
                index = select_unpredictable(least < W::BITS, W::BITS * word + least, index);
            }
            if index == usize::MAX {
                return place;
            }
            self.put(&mut sets, place, index, codes);
        }
        places.end
    }

    /// Gives the heap at `place` its index.
    #[inline(always)]
    pub fn put(
        &self,
        sets: &mut FreeSets<'_, W>,
        place: usize,
        index: usize,
        codes: &mut BlockCodes<'_>,
    ) {
        (codes.low[place], codes.high[place]) = (index as u8 & 15, (index >> 4) as u8);
        let count = self.strikes.len();
        let Some(listed) = self.listed.get(index * count..(index + 1) * count) else {
            return self.strike(sets, place, 0, index);
        };
        let free = &mut sets.free[place..];
        for &(place, bit) in listed {
            free[usize::from(place)] &= W::of(!(1 << (bit % 64)));
        }
    }

    /// Eight heaps strike each other in registers, then all later heaps with vectors. No strike
    /// is shorter than `NEAREST`, so that many heaps are in flight at a time. Stops before eight
    /// heaps of which one has no free index.
    #[inline(always)]
    fn by_rows<const WORDS: usize, const NEAREST: usize>(
        &self,
        sets: &mut FreeSets<'_, W>,
        places: Range<usize>,
        codes: &mut BlockCodes<'_>,
    ) -> usize {
        let (table, heads) = (self.rows.as_chunks::<WORDS>().0, &self.heads[..WORDS]);
        let (later, stride) = (self.reach().div_ceil(8).min(ROW / 8 - 1), sets.stride);
        let (planes, low, high) = (&mut *sets.free, &mut *codes.low, &mut *codes.high);
        for start in (places.start / 8..places.end.min(BLOCK) / 8).map(|eight| 8 * eight) {
            let own: [&[W]; WORDS] =
                std::array::from_fn(|word| &planes[word * stride + start..][..8]);
            let (mut indices, mut packed) = ([0; 8], 0);
            macro_rules! heaps {
                ($($i:literal)*) => {$(
                    let mut least = [0; WORDS];
                    for word in 0..WORDS {
                        let mut free = own[word][$i];
                        for (earlier, &index) in indices.iter().enumerate() {
                            if earlier + NEAREST < $i + 1 {
                                free &= heads[word][$i - earlier][index];
                            }
                        }
                        least[word] = W::BITS * word + free.least();
                    }
                    indices[$i] = select_unpredictable(least[0] == W::BITS, least[WORDS - 1], least[0]);
                    packed |= (indices[$i] as u64) << (8 * $i);
                )*};
            }
            heaps!(0 1 2 3 4 5 6 7);
            if packed & (0x0101_0101_0101_0101 * (WORDS * W::BITS) as u64) != 0 {
                return start;
            }
            low[start..][..8].copy_from_slice(&(packed & 0x0f0f_0f0f_0f0f_0f0f).to_le_bytes());
            high[start..][..8]
                .copy_from_slice(&(packed >> 4 & 0x0f0f_0f0f_0f0f_0f0f).to_le_bytes());
            let mut rows = [&table[0]; 8];
            for (row, index) in rows.iter_mut().zip(indices) {
                *row = &table[index];
            }
            for word in 0..WORDS {
                let ahead = &mut planes[word * stride + start + 8..][..ROW - 8];
                for (eight, ahead) in ahead.as_chunks_mut::<8>().0[..later].iter_mut().enumerate() {
                    let mut free = *ahead;
                    for (i, row) in rows.iter().enumerate() {
                        let row = &row[word][8 * eight + 8 - i..][..8];
                        for lane in 0..8 {
                            free[lane] &= row[lane];
                        }
                    }
                    *ahead = free;
                }
            }
        }
        places.end
    }
}
