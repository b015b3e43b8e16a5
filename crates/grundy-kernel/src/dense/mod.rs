//! The method for any game: look at every split, many at a time.
//!
//! The values that the splits of one *sum* of tokens miss are worked out once, and serve every
//! take that leaves that sum. Splits whose smaller part is at least a block read only heaps that
//! are already known, so a block of sums is sieved at once, on any number of threads.
//! With a [`Cutoff`], most splits are left out.

mod columns;
mod cutoff;
pub(crate) mod sieve;
#[cfg(test)]
mod tests;

use grundy_core::{Budget, Reservation, Result};

pub(crate) use self::cutoff::Cutoff;
use self::sieve::Sieve;
use crate::cells::{Cell, Store};
use crate::simd::Width;
use crate::sparse::Census;
use crate::threads::Threads;
use crate::{OctalRules, with_cells};

/// The most heaps in a step.
const BLOCK: usize = 64;
/// About the most splits in a step, for each thread and each byte of a vector.
const STEP: u64 = 1 << 21;

/// The values that recent sums miss. It is good for one bound on the values.
#[derive(Debug)]
pub(crate) struct Dense {
    bound: usize,
    /// The sets hold only values below this, a multiple of 64. The few heaps that have all those as
    /// options look at their splits again.
    cap: usize,
    /// The words in a set of values.
    words: usize,
    /// A ring of sets. Slot `n` is for the sum that the least splitting take leaves of heap `n`.
    /// A set may lack a value that its sum misses, if each heap that leaves the sum has another
    /// split with it. So only what all sets of a heap hold has a meaning.
    missed: Vec<u64>,
    /// The slots in the ring, a power of two.
    slots: usize,
    /// The first slot that is not filled.
    next: usize,
    pub cutoff: Option<Cutoff>,
    _memory: Reservation,
}

impl Dense {
    /// Keeps `old`, which has sieved every split, if its cap still suits.
    pub fn renew(
        old: Option<Self>,
        cutoff: Option<Cutoff>,
        rules: &OctalRules,
        store: &Store,
        budget: &Budget,
    ) -> Result<Self> {
        // To gather for one heap costs as much as for a vector of them.
        let cap = Self::cap(rules, store, if cutoff.is_some() { 1000 } else { 200 });
        if let Some(old) = old.filter(|old| old.cap == cap) {
            return Ok(Self { cutoff, ..old });
        }
        let bound = store.bound();
        let words = bound.max(1024) / 64;
        let slots = (rules.spread() + 1).next_power_of_two();
        let bytes = 8 * (slots + BLOCK) as u64 * words as u64 + bound as u64;
        let memory = budget.reserve("the options of recent heaps", bytes)?;
        let next = store.len().saturating_sub(rules.spread());
        let missed = vec![0; slots * words];
        Ok(Self { bound, cap, words, missed, slots, next, cutoff, _memory: memory })
    }

    /// A cap that about one heap in `rarity` has lately reached, or fewer where there are more sums.
    fn cap(rules: &OctalRules, store: &Store, rarity: usize) -> usize {
        let (len, bound) = (store.len(), store.bound());
        if rules.splits.is_empty()
            || bound > sieve::LARGEST_BOUND
            || len < 4 * BLOCK + rules.longest()
        {
            return bound.max(1024);
        }
        let mut values: Vec<u32> =
            (len - (len / 8).min(4096)..len).map(|n| store.cells().get(n)).collect();
        let rank = values.len() - 1 - values.len() / rarity / rules.splits.len();
        (*values.select_nth_unstable(rank).1 as usize + 1).next_multiple_of(128)
    }

    /// Works on at most a block of the heaps below `end`. Stops after a value raises the bound,
    /// or makes the mask stale.
    pub fn step(
        &mut self,
        rules: &OctalRules,
        store: &mut Store,
        end: usize,
        width: Width,
        threads: Threads,
    ) -> Result<()> {
        let (words, first) = (self.words, rules.first_split());
        // Fewer of the largest heaps, so that a step stays short at every vector width.
        let splits = self.cutoff.as_ref().map_or(self.next / 2, Cutoff::splits);
        let count = ((threads.size() * width.lanes()) as u64 * STEP / (splits as u64 + 1))
            .clamp(1, BLOCK as u64) as usize;
        let count = count.min(end - self.next);
        let mut block = vec![0; count * words];
        block.chunks_exact_mut(words).for_each(|set| set[..self.cap / 64].fill(u64::MAX));
        let sieved = self.bound <= sieve::LARGEST_BOUND && self.next >= first + BLOCK;
        if sieved && !rules.splits.is_empty() {
            // Half a vector of sums takes as long to gather as a whole one.
            let each = if threads.size() == 1 || self.cutoff.is_some() { 1 } else { 2 };
            let (sieve, piece) = (self.sieve(rules, store), count.div_ceil(each * threads.size()));
            threads.for_each(&mut block, piece * words, &|offset, sets| {
                sieve.strike_distant(width, self.next + offset / words - first, sets);
            });
        }
        let mut unsplit = vec![0; words];
        for set in block.chunks_exact_mut(words) {
            let n = self.next;
            if !rules.splits.is_empty() {
                let sum = n.saturating_sub(first);
                let near = if sieved { rules.half(sum).min(BLOCK - 1) } else { rules.half(sum) };
                with_cells!(store.cells(), cells => strike_near(cells, sum, near, set));
                self.missed[(n & (self.slots - 1)) * words..][..words].copy_from_slice(set);
            }
            if n == store.len() {
                unsplit.fill(u64::MAX);
                rules
                    .unsplit_options(store.cells(), n)
                    .for_each(|value| strike(&mut unsplit, value));
                let value = self.mex(rules, store, &unsplit);
                let value =
                    value.unwrap_or_else(|| self.mex_past_cap(rules, store, width, &mut unsplit));
                store.push(value)?;
                if let Some(cutoff) = &mut self.cutoff {
                    cutoff.census.note(n, value as u16);
                }
            }
            self.next += 1;
            if store.bound() > self.bound || self.census().is_some_and(Census::is_stale) {
                break;
            }
        }
        Ok(())
    }

    fn sieve<'a>(&'a self, rules: &'a OctalRules, store: &'a Store) -> Sieve<'a> {
        let (bound, cutoff, words) = (self.bound, self.cutoff.as_ref(), self.words);
        Sieve { rules, cells: store.cells(), bound, cutoff, words }
    }

    /// The least value in `unsplit` and below the cap that every sum of heap `n` misses too.
    fn mex(&self, rules: &OctalRules, store: &Store, unsplit: &[u64]) -> Option<u32> {
        let (n, first) = (store.len(), rules.first_split());
        let takes = &rules.splits[..rules.splits.partition_point(|&take| take <= n)];
        for (word, &missed) in unsplit.iter().enumerate() {
            let slots = takes.iter().map(|take| (n + first - take) & (self.slots - 1));
            let missed =
                slots.fold(missed, |all, slot| all & self.missed[slot * self.words + word]);
            if missed != 0
                && let Some(value) = self.least_absent(rules, store, word, missed)
            {
                return Some(value);
            }
        }
        None
    }

    /// The least value that is no option of the next heap, of those that the sieve has `missed` in
    /// one `word` of a set.
    #[inline]
    fn least_absent(
        &self,
        rules: &OctalRules,
        store: &Store,
        word: usize,
        mut missed: u64,
    ) -> Option<u32> {
        while missed != 0 {
            let value = 64 * word as u32 + missed.trailing_zeros();
            if self.cutoff.as_ref().is_none_or(|cutoff| !cutoff.hides(rules, store, value)) {
                return Some(value);
            }
            missed &= missed - 1;
        }
        None
    }

    pub fn census(&self) -> Option<&Census> {
        self.cutoff.as_ref().map(|cutoff| &*cutoff.census)
    }

    /// The value of the next heap, which is at least the cap, and in `set` unless it is the bound.
    #[cold]
    fn mex_past_cap(
        &self,
        rules: &OctalRules,
        store: &Store,
        width: Width,
        set: &mut [u64],
    ) -> u32 {
        set[..self.cap / 64].fill(0);
        for take in rules.splits.iter().filter(|_| self.cap < self.bound) {
            let sum = store.len() - take;
            self.sieve(rules, store).strike_distant(width, sum, set);
            with_cells!(store.cells(), cells => strike_near(cells, sum, BLOCK - 1, set));
        }
        let mut words = set.iter().enumerate();
        let value = words.find_map(|(word, &missed)| self.least_absent(rules, store, word, missed));
        value.unwrap_or(self.bound as u32)
    }
}

/// Strikes out the splits of `sum` whose smaller part is at most `near`.
fn strike_near<C: Cell>(cells: &[C], sum: usize, near: usize, set: &mut [u64]) {
    if near > 0 {
        for (&small, &large) in cells[1..=near].iter().zip(cells[..sum].iter().rev()) {
            // Few of these are new, and strikes would wait for each other.
            let value = (small ^ large).value();
            if set[value as usize / 64] >> (value % 64) & 1 != 0 {
                strike(set, value);
            }
        }
    }
}

#[inline(always)]
fn strike(set: &mut [u64], value: u32) {
    set[value as usize / 64] &= !(1 << (value % 64));
}
