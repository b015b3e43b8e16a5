//! Guesses that each heap of a chunk takes the least common value that is not an option.
//!
//! Rare heaps are handled by how far back the other part of their split lies. *Distant* ones
//! read only earlier chunks, so any thread can mark them beforehand. *Local* ones read earlier
//! vectors of this chunk. *Near* ones read the vector itself.

use std::ops::Range;

use super::census::Rare;
use super::codes::{Codes, History};
use super::free::{FreeSets, Word};
use super::marks::{Group, mark};
use super::near::Near;
use super::{BLOCK, Tiny, View};
use crate::cells::Cell;
use crate::simd::{Width, aligned, vectorised};
use crate::threads::Threads;
use crate::with_cells;

/// A run of heaps to guess, and the marks of the sums that they leave.
#[derive(Debug, Default)]
pub(super) struct Chunk {
    pub heaps: Range<usize>,
    /// The groups of each block in turn.
    marks: Vec<Group>,
    /// Which of the rare heaps are still to be marked.
    local: Range<usize>,
    /// If there is one, it needs no marks.
    tiny: Option<Tiny>,
}

/// Buffers that outlive a guess.
#[derive(Debug, Default)]
pub(super) struct Guesses {
    pub values: Vec<u16>,
    pub codes: Codes,
    pub indices: Vec<u8>,
    sets: Vec<u64>,
}

#[derive(Debug)]
pub(super) struct Guesser {
    /// How many indices are marked. A heap beyond them is worked out alone.
    indices: usize,
    /// The groups of 16 that they take.
    groups: usize,
    near: AnyNear,
    /// The first block starts this many heaps early, to take in the sums of the longer takes.
    lead: usize,
}

#[derive(Debug)]
enum AnyNear {
    Narrow(Near<u32>),
    Wide(Near<u64>),
}

impl Guesser {
    pub fn new(view: View<'_>, groups: usize) -> Self {
        let indices = (16 * groups).min(view.bound / 2);
        let (mask, rare) = (view.census.mask, &view.census.rare[..near_heaps(view)]);
        let lead = view.rules.spread().next_multiple_of(8);
        let near = match indices {
            ..=32 => AnyNear::Narrow(Near::new(view.rules, mask, rare, indices, lead)),
            _ => AnyNear::Wide(Near::new(view.rules, mask, rare, indices, lead)),
        };
        Self { indices, groups, near, lead }
    }

    /// The first sum of the first block.
    fn first_sum(&self, view: View<'_>, heaps: &Range<usize>) -> usize {
        heaps.start - self.lead - view.rules.first_split()
    }

    /// Starts `chunk` afresh for `heaps`. Returns the rare heaps that are distant from them.
    pub fn begin<'a>(&self, view: View<'a>, heaps: Range<usize>, chunk: &mut Chunk) -> &'a [Rare] {
        chunk.tiny = Tiny::new(view).filter(|_| !matches!(view.width, Width::Portable(_)));
        if chunk.tiny.is_some() {
            chunk.heaps = heaps;
            return &[];
        }
        let blocks = (self.lead + heaps.len()).div_ceil(BLOCK);
        let known = view.cells.len();
        let distant = (self.first_sum(view, &heaps) + blocks * BLOCK).saturating_sub(known);
        chunk.local = near_heaps(view)..view.census.below(distant).max(near_heaps(view));
        chunk.heaps = heaps;
        chunk.marks.clear();
        chunk.marks.resize(blocks * self.groups, [[0; 64]; 2]);
        &view.census.rare[chunk.local.end..]
    }

    /// Marks the splits of the `distant` rare heaps.
    pub fn mark_distant(
        &self,
        view: View<'_>,
        distant: &[Rare],
        history: &History,
        chunk: &mut Chunk,
        threads: Threads,
    ) {
        let first = self.first_sum(view, &chunk.heaps) as isize;
        let held = distant.partition_point(|rare| first - rare.heap as isize >= history.origin);
        let (held, remote) = distant.split_at(held);
        let piece =
            if threads.size() == 1 { 16 } else { (4096 / (distant.len() + 1)).clamp(2, 16) };
        threads.for_each(&mut chunk.marks, piece * self.groups, &|offset, marks| {
            let sum = first + (offset / self.groups * BLOCK) as isize;
            self.mark_blocks(view, held, &history.codes, (sum - history.origin) as usize, marks);
            // The other parts of remote heaps are encoded for the occasion, end to end.
            let len = marks.len() / self.groups * BLOCK;
            let mut codes = Codes::default();
            for batch in remote.chunks(16) {
                let mut batch = batch.to_vec();
                codes.resize(0);
                for rare in &mut batch {
                    let start = sum - rare.heap as isize;
                    rare.heap = 16 * len - codes.len();
                    let others = start..start + len as isize;
                    codes.extend(view.width, view.census.mask, view.cells, others);
                }
                self.mark_blocks(view, &batch, &codes, 16 * len, marks);
            }
        });
    }

    fn mark_blocks(
        &self,
        view: View<'_>,
        rare: &[Rare],
        codes: &Codes,
        at: usize,
        marks: &mut [Group],
    ) {
        // A block reads half of the lines that the one before it did, if the cache still has them.
        for rare in rare.chunks(128) {
            for (block, groups) in marks.chunks_exact_mut(self.groups).enumerate() {
                for lane in (0..BLOCK).step_by(view.width.lanes()) {
                    mark(view, rare, codes, (at + block * BLOCK, lane), groups);
                }
            }
        }
    }

    /// Guesses the heaps of `chunk`, which follow the cells. It stops short of a heap that has
    /// every common value below the bound as an option. Returns how many were worked out alone.
    pub fn guess(&self, view: View<'_>, chunk: &mut Chunk, guesses: &mut Guesses) -> usize {
        if let Some(tiny) = &chunk.tiny {
            tiny.guess(view, chunk.heaps.len(), guesses);
            return 0;
        }
        match &self.near {
            AnyNear::Narrow(near) => self.guess_with(view, near, chunk, guesses),
            AnyNear::Wide(near) => self.guess_with(view, near, chunk, guesses),
        }
    }

    fn guess_with<W: Word>(
        &self,
        view: View<'_>,
        near: &Near<W>,
        chunk: &mut Chunk,
        guesses: &mut Guesses,
    ) -> usize {
        let Guesses { values, codes, sets, .. } = guesses;
        let (start, mask) = (chunk.heaps.start, view.census.mask);
        let local = &view.census.rare[chunk.local.clone()];
        let depth = local.last().map_or(0, |rare| rare.heap);
        let origin = self.first_sum(view, &chunk.heaps) as isize - depth as isize;
        codes.resize(0);
        codes.extend(view.width, mask, view.cells, origin..start as isize);
        let known = codes.len();
        codes.resize(known + chunk.heaps.len() + BLOCK);
        values.clear();

        let stride = near.stride;
        let free = aligned(sets, self.indices.div_ceil(W::BITS) * stride);
        let mut sets = FreeSets { free, stride, indices: self.indices };
        sets.open();
        self.replay(view, near, &mut sets);

        // Brings the values up to a place in the codes.
        let decode = |codes: &Codes, end: usize, values: &mut Vec<u16>| {
            codes.decode(view.width, mask, known + values.len()..end, start + values.len(), values);
        };
        let (end, mut alone) = (self.lead + chunk.heaps.len().next_multiple_of(8), 0);
        let lanes = view.width.lanes();
        for (block, groups) in chunk.marks.chunks_exact_mut(self.groups).enumerate() {
            let (offset, base) = (block * BLOCK, known - self.lead + block * BLOCK);
            for lane in (0..BLOCK.min(end - offset)).step_by(lanes) {
                mark(view, local, codes, (depth + offset, lane), groups);
                vectorised!(view.width, simd => sets.strike_sums(simd, view.rules, groups, lane));
                let mut place = self.lead.saturating_sub(offset).max(lane);
                let last = (lane + lanes).min(end - offset);
                loop {
                    place =
                        near.resolve(view.width, &mut sets, place..last, &mut codes.block(base));
                    if place >= last {
                        break;
                    }
                    decode(codes, base + place, values);
                    alone += 1;
                    let Some(index) =
                        with_cells!(view.cells, cells => guess_alone(view, cells, values))
                    else {
                        values.truncate(chunk.heaps.len());
                        return alone;
                    };
                    near.put(&mut sets, place, index, &mut codes.block(base));
                    place += 1;
                }
            }
            vectorised!(view.width, _ => sets.slide());
        }
        values.truncate(chunk.heaps.len());
        decode(codes, known + chunk.heaps.len(), values);
        alone
    }

    /// Strikes out the near options that the last known heaps give.
    fn replay<W: Word>(&self, view: View<'_>, near: &Near<W>, sets: &mut FreeSets<'_, W>) {
        let (start, mask) = (view.cells.len(), view.census.mask);
        for back in 1..=near.reach() {
            let value = view.cells.get(start - back) as u16;
            if mask.is_common(value, start - back) {
                near.strike(sets, self.lead, back, mask.index(value).into());
            }
        }
        // A rare heap is itself a common option wherever the classes have swapped.
        let longest = view.rules.singles.last().copied().unwrap_or(0);
        for rare in &view.census.rare[view.census.below(start - longest)..] {
            for n in view.rules.singles.iter().map(|take| rare.heap + take) {
                if n >= start && mask.swap(n) != mask.swap(rare.heap) {
                    sets.strike(self.lead + n - start, rare.index().into());
                }
            }
        }
    }
}

/// How many rare heaps are near.
fn near_heaps(view: View<'_>) -> usize {
    view.census.below(view.width.lanes().saturating_sub(view.rules.first_split()))
}

/// The index of the guess for the heap that follows `cells` and then `guesses`.
fn guess_alone<C: Cell>(view: View<'_>, cells: &[C], guesses: &[u16]) -> Option<usize> {
    let (n, mask) = (cells.len() + guesses.len(), view.census.mask);
    let value = |heap: usize| match cells.get(heap) {
        Some(cell) => cell.value() as usize,
        None => guesses[heap - cells.len()].into(),
    };
    let mut seen = vec![false; view.bound];
    for take in &view.rules.singles {
        seen[value(n - take)] = true;
    }
    for sum in view.rules.splits.iter().map(|take| n - take) {
        for rare in &view.census.rare[..view.census.below(sum)] {
            seen[usize::from(mask.rare(rare.index(), rare.heap)) ^ value(sum - rare.heap)] = true;
        }
    }
    (0..view.bound / 2).find(|&index| !seen[usize::from(mask.common(index as u16, mask.swap(n)))])
}
