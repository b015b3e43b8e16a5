//! Finds the values that the distant splits of a few consecutive sums miss.
//!
//! The first splits nearly all bring a new value, and are marked one by one. After that few do,
//! so the rest are looked up in the set of missing values a vector at a time.

use std::array::from_fn;
use std::ops::Range;

use super::columns::Columns;
use super::{BLOCK, Cutoff, strike};
use crate::cells::Cell;
use crate::simd::{Hits, Side, Simd, TILE, Width, vectorised};
use crate::sparse::Rare;
use crate::{Cells, OctalRules, with_cells};

/// The largest bound on values that the sieve takes.
pub(super) const LARGEST_BOUND: usize = 1 << 16;
/// The most takes whose sets are pooled, at a cost of their square.
const POOLED: usize = 4;

/// What a sieve reads.
#[derive(Clone, Copy)]
pub(super) struct Sieve<'a> {
    pub rules: &'a OctalRules,
    pub cells: Cells<'a>,
    pub bound: usize,
    pub cutoff: Option<&'a Cutoff>,
    /// The words in a set.
    pub words: usize,
}

/// The values on the two sides of a run of splits. `small` runs downwards, so that both sides
/// are read forwards, and each later sum reads `large` one place further on.
#[repr(C, align(64))]
struct Tile {
    small: Values<TILE>,
    large: Values<{ TILE + BLOCK }>,
    hits: Hits,
    /// A mark for each value. They are all clear between sums.
    seen: [u8; LARGEST_BOUND],
}

/// The fields of a [`Side`].
#[repr(C, align(64))]
pub(crate) struct Values<const LEN: usize> {
    pub values: [u16; LEN],
    bytes: [u8; LEN],
    bits: [u8; LEN],
}

impl<const LEN: usize> Values<LEN> {
    pub const ZEROS: Self = Self { values: [0; _], bytes: [0; _], bits: [0; _] };

    #[inline(always)]
    pub fn fill<'a, C: Cell>(&mut self, cells: impl Iterator<Item = &'a C>) {
        let places = self.values.iter_mut().zip(&mut self.bytes).zip(&mut self.bits);
        for (((value, byte), bit), cell) in places.zip(cells) {
            *value = cell.value() as u16;
            (*byte, *bit) = ((*value >> 3) as u8, (*value & 7 | *value >> 7 & 0xf0) as u8);
        }
    }

    /// So many `words` of values from `start` on.
    #[inline(always)]
    pub fn side(&self, start: usize, words: usize) -> Side<'_> {
        Side {
            values: &self.values[start..].as_chunks().0[..words],
            bytes: &self.bytes[start..].as_chunks().0[..words],
            bits: &self.bits[start..].as_chunks().0[..words],
        }
    }
}

impl Sieve<'_> {
    /// Strikes out of each set the splits whose smaller part is at least a block, but for those that
    /// a cutoff leaves out. The sets are for the sums from `first` up.
    pub(super) fn strike_distant(&self, width: Width, first: usize, sets: &mut [u64]) {
        let all = self.rules.half(first + sets.len() / self.words - 1) + 1;
        let end = self.cutoff.map_or(all, |cutoff| cutoff.depth.min(all));
        let tile = &mut Tile {
            small: Values::ZEROS,
            large: Values::ZEROS,
            hits: Hits::NONE,
            seen: [0; _],
        };
        vectorised!(width, simd => self.strike_below(simd, end, tile, first, sets));
        if let Some(cutoff) = self.cutoff.filter(|_| end < all) {
            // A later rare heap leaves less than a block, so its splits are near ones.
            let rare = cutoff.census.within(end..first);
            vectorised!(width, simd => self.strike_rare(simd, rare, tile, first, sets));
        }
    }

    /// Strikes out the splits whose smaller part is from a block up to `end`.
    #[inline(always)]
    fn strike_below<S: Simd>(
        &self,
        simd: S,
        end: usize,
        tile: &mut Tile,
        first: usize,
        sets: &mut [u64],
    ) {
        let count = sets.len() / self.words;
        let sought: u32 = sets[..self.words]
            .iter()
            .take(self.bound.div_ceil(64))
            .map(|word| word.count_ones())
            .sum();
        // Hits cost half as much where they are listed.
        let marks = sought.next_multiple_of(64) as usize * if S::LANES == 64 { 2 } else { 4 };
        let takes = self.rules.splits.len();
        let is_pooled = count > 1 && (2..=POOLED).contains(&takes);
        let marks = if is_pooled { (marks / takes).next_multiple_of(64) } else { marks };
        let marked = if self.bound <= simd.sieve_bound() { BLOCK + 64 + marks } else { end };
        let mut start = BLOCK;
        while start < end {
            // A value that is found keeps hitting until its tile ends, so tiles start short.
            let len = if start < marked { marked - start } else { start.next_multiple_of(64) };
            let len = len.min(TILE).min(end - start);
            let top = start + len - 1;
            with_cells!(self.cells, cells => {
                tile.small.fill(cells[start..=top].iter().rev());
                tile.large.fill(cells[first - top..first + count - start].iter());
            });
            for (i, set) in sets.chunks_exact_mut(self.words).enumerate() {
                let past_half = top.saturating_sub(self.rules.half(first + i));
                let splits = past_half.min(len)..len;
                if start < marked {
                    tile.mark(i, splits);
                    strike_seen(simd, &mut tile.seen[..self.bound.max(64)], set);
                } else {
                    tile.sieve(simd, i, splits, self.bound, set);
                }
            }
            // The sets thin out quickly, so once for each doubling will do.
            let next = start + len;
            let is_due = next >= marked && (start < marked || next.ilog2() > start.ilog2());
            if is_pooled && is_due && (next < end || self.cutoff.is_some()) {
                self.pool(sets);
            }
            start = next;
        }
    }

    /// Strikes out of each set what no heap needs of it, since another of the heap's sums has it.
    /// That leaves what all sums of a heap miss as it was, and spares the hits of those values.
    #[inline(always)]
    fn pool(&self, sets: &mut [u64]) {
        let (takes, count) = (&self.rules.splits[..], sets.len() / self.words);
        for (i, word) in
            (0..count).flat_map(|i| (0..self.words).step_by(8).map(move |word| (i, word)))
        {
            let mut needed = [0; 8];
            for take in takes {
                let mut all = [u64::MAX; 8];
                for other in takes.iter().map(|other| (i + take).wrapping_sub(*other)) {
                    if other < count {
                        let other = &sets[other * self.words + word..][..8];
                        all = from_fn(|j| all[j] & other[j]);
                    }
                }
                needed = from_fn(|j| needed[j] | all[j]);
            }
            sets[i * self.words + word..][..8].copy_from_slice(&needed);
        }
    }

    /// Strikes out the splits that have one of `rare` as a part.
    #[inline(always)]
    fn strike_rare<S: Simd>(
        &self,
        simd: S,
        rare: &[Rare],
        tile: &mut Tile,
        first: usize,
        sets: &mut [u64],
    ) {
        let Cells::U16(cells) = self.cells else { unreachable!("a cutoff is for two-byte cells") };
        let (mut columns, sums) = (Columns::ZEROS, S::LANES / 2);
        tile.small = Values::ZEROS;
        let count = sets.len() / self.words;
        // The rows of the next chunk are fetched a few at a time, while this one is sieved.
        let ahead = if rare.len() > Columns::CACHED { &rare[Columns::LEN..] } else { &[] };
        let mut ahead = ahead.chunks(Columns::LEN.div_ceil(count));
        for rare in rare.chunks(Columns::LEN) {
            for (i, set) in sets.chunks_exact_mut(self.words).enumerate() {
                Columns::prefetch(cells, first..first + count, ahead.next().unwrap_or_default());
                if i % sums == 0 {
                    columns.fill(simd, cells, first + i, rare);
                }
                tile.large.fill(columns.values[i % sums][..rare.len()].iter());
                if self.bound <= simd.sieve_bound() {
                    tile.sieve(simd, 0, 0..rare.len(), self.bound, set);
                } else {
                    tile.mark(0, 0..rare.len());
                    strike_seen(simd, &mut tile.seen[..self.bound.max(64)], set);
                }
            }
        }
    }
}

impl Tile {
    /// Marks the values of `splits` of sum number `i`.
    #[inline(always)]
    fn mark(&mut self, i: usize, splits: Range<usize>) {
        let values = &mut self.hits.values[..splits.len()];
        let sides =
            self.small.values[splits.start..].iter().zip(&self.large.values[i + splits.start..]);
        for (value, (small, large)) in values.iter_mut().zip(sides) {
            *value = small ^ large;
        }
        mark_each(values, &mut self.seen);
    }

    /// Strikes out of `set` the values of `splits` of sum number `i`.
    #[inline(always)]
    fn sieve<S: Simd>(
        &mut self,
        simd: S,
        i: usize,
        splits: Range<usize>,
        bound: usize,
        set: &mut [u64],
    ) {
        let (small, large, seen) =
            (&self.small.values, &self.large.values[i..][..TILE], &mut self.seen);
        let count = splits.end.div_ceil(64);
        let sides = [self.small.side(0, count), self.large.side(i, count)];
        let is_whole = splits.len() == 64 * count;
        if is_whole && let Some(count) = simd.list_hits(set, bound, sides, &mut self.hits) {
            let values = &self.hits.values[..count];
            // A few strikes cost less than to read all marks.
            if 24 * count < bound {
                return values.iter().for_each(|&value| strike(set, value.into()));
            }
            mark_each(values, seen);
            return strike_seen(simd, &mut seen[..bound.max(64)], set);
        }
        let mut hits = [0; TILE / 64];
        let used = &mut hits[..count];
        simd.sieve(set, bound, sides, used);
        keep(used, splits);
        let live = (0..).zip(&*used).fold(0, |live, (i, &word)| live | u64::from(word != 0) << i);
        let words = live.count_ones() as usize;
        // Many strikes at one set would wait for each other. Marks in bytes do not.
        if is_whole
            && 2 * words > used.len()
            && let Some(count) = simd.list_pairs(sides, used, &mut self.hits.values)
        {
            mark_each(&self.hits.values[..count], seen);
        } else if 64 * words > bound {
            for_each_hit(&mut hits, live, |at| seen[usize::from(small[at] ^ large[at])] = 1);
        } else {
            return for_each_hit(&mut hits, live, |at| strike(set, (small[at] ^ large[at]).into()));
        }
        strike_seen(simd, &mut seen[..bound.max(64)], set);
    }
}

/// Compiled without wide vectors, which would only be taken apart again.
#[inline(never)]
fn mark_each(values: &[u16], seen: &mut [u8; LARGEST_BOUND]) {
    for &value in values {
        seen[usize::from(value)] = 1;
    }
}

/// Clears the bits outside `range`, which ends in the last word.
#[inline(always)]
fn keep(bits: &mut [u64], range: Range<usize>) {
    for bit in 0..range.start.min(range.end) {
        strike(bits, bit as u32);
    }
    if let Some(last) = bits.last_mut() {
        *last &= u64::MAX >> (range.end.wrapping_neg() % 64);
    }
}

/// Calls `visit` with the place of every hit. Each pass takes one hit from each word that has
/// any, which leaves the processor few branches to guess.
#[inline(always)]
fn for_each_hit(hits: &mut [u64; 64], mut live: u64, mut visit: impl FnMut(usize)) {
    while live != 0 {
        let mut pass = std::mem::take(&mut live);
        while pass != 0 {
            let word = pass.trailing_zeros() as usize;
            pass &= pass - 1;
            visit(64 * word + hits[word].trailing_zeros() as usize % 64);
            hits[word] &= hits[word].wrapping_sub(1);
            live |= u64::from(hits[word] != 0) << word;
        }
    }
}

/// Strikes out of `set` what is marked in `seen`, and clears the marks.
#[inline(always)]
fn strike_seen<S: Simd>(simd: S, seen: &mut [u8], set: &mut [u64]) {
    for (word, seen) in set.iter_mut().zip(seen.as_chunks_mut().0) {
        *word &= !simd.bit_plane(seen, 0);
        *seen = [0; 64];
    }
}
