//! Proves guesses: every rare value below a heap's guess needs a move that reaches it.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use bytemuck::{cast_slice, cast_slice_mut};
use grundy_core::{Budget, Reservation, Result, hardware};

use super::View;
use super::census::Sample;
use super::search::{Hints, search, search_splits};
use super::slices::{Bits, Slices, bits_of};
use super::span::{self, LONG_WORDS, SHORT_WORDS};
use super::witnesses::{Layout, Witnesses};
use crate::simd::{Simd, vectorised};
use crate::threads::Threads;

/// The first heap whose guess was wrong, and its true value, which is rare.
pub(super) type Miss = (usize, u16);

#[derive(Debug)]
pub(super) struct Prover {
    layout: Layout,
    /// For each source, a row with a bit for each heap from `origin` on.
    rows: Vec<u8>,
    origin: usize,
    /// The rows are right for the heaps below this.
    known: usize,
    witnesses: Vec<Witnesses>,
    hints: Vec<Hints>,
    /// The splits that were searched one heap at a time, for want of a listed witness.
    pub searched: AtomicUsize,
    _memory: Reservation,
}

impl Prover {
    /// A prover for at most `chunk` heaps at a time.
    pub fn new(view: View<'_>, sample: &Sample, chunk: usize, budget: &Budget) -> Result<Self> {
        let layout = Layout::new(view, sample, chunk);
        let bytes = layout.bytes(sample) + view.bound / 2 * size_of::<Hints>();
        let memory = budget.reserve("the witnesses", bytes as u64)?;
        let origin = (view.cells.len() & !7) - layout.reach;
        Ok(Self {
            rows: vec![0; layout.sources.len() * layout.stride],
            origin,
            known: origin,
            witnesses: layout.witnesses(view, sample),
            hints: (0..view.bound / 2).map(|_| Hints::default()).collect(),
            layout,
            searched: AtomicUsize::new(0),
            _memory: memory,
        })
    }

    /// Forgets the heaps from `heap` on.
    pub fn truncate(&mut self, heap: usize) {
        self.known = self.known.min(heap);
    }

    /// Hears that the cells have moved, and that there are `len`.
    pub fn forget(&mut self, len: usize) {
        self.origin = (len & !7) - self.layout.reach;
        self.known = self.origin;
    }

    /// Whether witnesses may now lie much deeper than those that are listed.
    pub fn is_cramped(&self, view: View<'_>) -> bool {
        !view.horizon.is_open() && Layout::reach(view) > self.layout.reach / 2 * 3 + 64
    }

    /// Checks the cells from `proved` on, which are guesses.
    pub fn prove(
        &mut self,
        view: View<'_>,
        proved: usize,
        threads: Threads,
        budget: &Budget,
    ) -> Result<Option<Miss>> {
        let (start, end) = (proved & !7, view.cells.len());
        self.update(view, start);
        let longest = span::longest(view.width);
        let spans = (end - start).div_ceil(longest);
        // A few long spans would leave threads idle, so each is shared out by targets.
        let is_coarse =
            threads.size() > 1 && spans < 2 * threads.size() && self.witnesses.len() >= 32;
        let shares = if is_coarse { 4 } else { 1 };
        let found = threads.find_first(0..spans, &|span| {
            let start = start + span * longest;
            let heaps = proved.saturating_sub(start)..longest.min(end - start);
            let mut misses = [const { Ok(None) }; 4];
            threads.for_each(&mut misses[..shares], 1, &|share, miss| {
                let targets = (share as u16..view.bound as u16 / 2).step_by(shares);
                let unproved = vectorised!(view.width, simd => {
                    self.cover(simd, view, start, heaps.clone(), targets)
                });
                miss[0] = self.settle(view, unproved, budget);
            });
            // A failure comes first, since it may hide an earlier miss.
            let misses = misses.into_iter().filter_map(Result::transpose);
            misses.min_by_key(|miss| miss.as_ref().ok().copied())
        });
        found.transpose()
    }

    /// Brings the rows up to date, keeping all that the heaps from `start` on may need.
    fn update(&mut self, view: View<'_>, start: usize) {
        let (end, oldest) = (view.cells.len(), start - self.layout.reach);
        if (end - self.origin) / 8 + size_of::<Bits<LONG_WORDS>>() > self.layout.stride {
            let kept = (oldest - self.origin) / 8..(self.known - self.origin).div_ceil(8);
            for row in self.rows.chunks_exact_mut(self.layout.stride) {
                row.copy_within(kept.clone(), 0);
            }
            self.origin = oldest;
        }
        vectorised!(view.width, simd => {
            for start in (self.known & !7..end).step_by(64 * SHORT_WORDS) {
                let slices = Slices::<SHORT_WORDS>::new(simd, view, start);
                let at = (start - self.origin) / 8;
                for (row, &source) in self.rows.chunks_exact_mut(self.layout.stride).zip(&self.layout.sources) {
                    let heaps = slices.common_with(source);
                    let words = row[at..][..size_of_val(&heaps)].as_chunks_mut().0;
                    for (bytes, word) in words.iter_mut().zip(heaps) {
                        *bytes = word.to_le_bytes();
                    }
                }
            }
        });
        self.known = end;
    }

    /// Those of the ascending `targets` that the witnesses leave in doubt at the heaps `start + places`.
    #[inline(always)]
    fn cover<S: Simd>(
        &self,
        simd: S,
        view: View<'_>,
        start: usize,
        places: Range<usize>,
        targets: impl Iterator<Item = u16>,
    ) -> Vec<Miss> {
        if const { span::may_be_long(S::LANES) } && places.end > span::SHORT {
            self.cover_in::<S, LONG_WORDS>(simd, view, start, places, targets)
        } else {
            self.cover_in::<S, SHORT_WORDS>(simd, view, start, places, targets)
        }
    }

    #[inline(always)]
    fn cover_in<S: Simd, const WORDS: usize>(
        &self,
        simd: S,
        view: View<'_>,
        start: usize,
        places: Range<usize>,
        targets: impl Iterator<Item = u16>,
    ) -> Vec<Miss> {
        let (slices, among) = (Slices::<WORDS>::new(simd, view, start), bits_of(places));
        let rows =
            self.rows.get((start - self.layout.reach - self.origin) / 8..).unwrap_or_default();
        let mut unproved = Vec::new();
        for target in targets {
            let mut open = slices.above_rare(target, &among);
            if open.iter().fold(0, |any, word| any | word) == 0 {
                break;
            }
            let witnesses = self.witnesses.get(usize::from(target));
            if let Some(next) = self.witnesses.get(usize::from(target) + 1) {
                next.rounds.iter().take(16).step_by(2).for_each(hardware::prefetch);
                hardware::prefetch(&next.batches[..]);
            }
            if let Some(witnesses) = witnesses
                && close(simd, witnesses, &self.layout.lags, rows, &mut open)
            {
                continue;
            }
            let mut words =
                (0..).zip(open).fold(0_u32, |all, (i, word)| all | u32::from(word != 0) << i);
            while words != 0 {
                let word = words.trailing_zeros() as usize;
                let n = start + 64 * word + open[word].trailing_zeros() as usize;
                open[word] &= open[word] - 1;
                words ^= u32::from(open[word] == 0) << word;
                let value = view.census.mask.rare(target, n);
                // The smallest parts have mostly been tried. Many unproved values suggest a
                // miss, which would void the heaps after it, so they wait their turn.
                let (sum, reach) = (n - view.rules.first_split(), self.layout.reach);
                let probe = witnesses.filter(|_| unproved.len() < 512).map_or(0, |all| all.probe);
                let parts = (reach / 2).max(1)..view.horizon.usual().min(reach / 2 + probe);
                if search_splits(simd, view, sum, parts, value).is_none() {
                    unproved.push((n, value));
                }
            }
        }
        unproved
    }

    /// The first of `unproved` that no move reaches.
    fn settle(
        &self,
        view: View<'_>,
        mut unproved: Vec<Miss>,
        budget: &Budget,
    ) -> Result<Option<Miss>> {
        unproved.sort_unstable();
        let (mut searched, mut checked) = (0, 0);
        for (n, value) in unproved {
            let hints = &self.hints[usize::from(view.census.mask.index(value))];
            searched += 256;
            if !hints.reach(view, n, value) {
                let Some(found) = search(view, n, value) else { return Ok(Some((n, value))) };
                hints.note(view, found, value);
                view.horizon.note(view, n, value, found);
                searched += found.depth * view.rules.splits.len();
            }
            if searched > checked + (1 << 24) {
                checked = searched;
                budget.check()?;
            }
        }
        self.searched.fetch_add(searched, Relaxed);
        Ok(None)
    }
}

/// Takes out of `open` heaps for which a witness holds. Says whether that was all of them.
#[inline(always)]
fn close<S: Simd, const WORDS: usize>(
    simd: S,
    witnesses: &Witnesses,
    lags: &[u32],
    rows: &[u8],
    open: &mut Bits<WORDS>,
) -> bool {
    let (count, zero) = (8 * WORDS / S::LANES, simd.splat(0));
    let Some(last) = rows.len().checked_sub(8 * WORDS) else { return false };
    let mut words = open.map(u64::to_le);
    let (mut left, mut shown) = ([zero; 8], [zero; 9]);
    for (i, left) in left[..count].iter_mut().enumerate() {
        *left = simd.load(&cast_slice(&words)[i * S::LANES..]);
    }
    // A round costs more in a long span, so more heaps are worth a probe. The factor is fitted.
    let few = witnesses.few * if WORDS == LONG_WORDS { 3 } else { 1 };
    let mut rounds = &witnesses.rounds[..];
    for &len in &witnesses.batches {
        let (batch, mut held);
        ((batch, rounds), held) = (rounds.split_at(len.into()), [zero; 9]);
        for round in batch {
            for &offset in &round.offsets {
                assert!(offset as usize <= last);
                let bytes = &rows[offset as usize..][..8 * WORDS];
                for (i, held) in held[..count].iter_mut().enumerate() {
                    *held = simd.or(*held, simd.load(&bytes[i * S::LANES..]));
                }
            }
        }
        for (i, shown) in shown[..count].iter_mut().enumerate() {
            *shown = simd.shift_down(held[i], held[i + 1], batch[0].shift);
        }
        for &lag in lags {
            for (i, left) in left[..count].iter_mut().enumerate() {
                let shown =
                    if lag == 0 { shown[i] } else { simd.shift_down(shown[i], shown[i + 1], lag) };
                *left = simd.and(*left, simd.xor(shown, simd.splat(u32::MAX)));
            }
        }
        let mut occupied = 0;
        for &left in &left[..count] {
            occupied += simd.occupied(left);
        }
        if occupied == 0 {
            return true;
        } else if occupied <= few {
            break;
        }
    }
    for (i, &left) in left[..count].iter().enumerate() {
        simd.store(left, &mut cast_slice_mut(&mut words)[i * S::LANES..]);
    }
    *open = words.map(u64::from_le);
    false
}
