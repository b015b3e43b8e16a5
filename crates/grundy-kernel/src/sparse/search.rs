//! Looks for one value among the options of one heap.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use bytemuck::cast_slice;

use super::View;
use crate::cells::Cell;
use crate::simd::{Simd, vectorised};
use crate::with_cells;

/// A search says where it succeeded to within this many splits, at every vector width.
const GRAIN: usize = 128;

/// Where a value was found.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Found {
    /// The tokens that are split, or 0 for a move that does not split.
    sum: usize,
    /// The smaller part is in the grain that starts here.
    pub depth: usize,
}

/// How far the search for a witness goes, and how far it has had to. The *depth* of a value among
/// the options of a heap is the least part of a split with that value, or 0 if another move has it.
#[derive(Debug)]
pub(crate) struct Horizon {
    /// The largest smaller part that the cells hold splits for.
    pub limit: usize,
    /// The greatest depth so far, up to the limit.
    pub depth: AtomicUsize,
}

impl Horizon {
    /// That of a whole table, which keeps no record.
    pub fn open() -> Self {
        Self { limit: usize::MAX, depth: usize::MAX.into() }
    }

    pub fn is_open(&self) -> bool {
        self.limit == usize::MAX
    }

    /// A witness whose smaller part is below this is no record, so any such will do.
    pub(super) fn usual(&self) -> usize {
        self.depth.load(Relaxed).saturating_add(1)
    }

    /// Records the depth of `value` at heap `n`, where `search` has found it.
    pub(super) fn note(&self, view: View<'_>, n: usize, value: u16, found: Found) {
        let (usual, sums) = (self.usual(), || view.rules.splits.iter().map(|take| n - take));
        if found.sum == 0 || found.depth + GRAIN <= usual {
            return;
        }
        let grains = vectorised!(view.width, simd => {
            let parts = 1..(found.depth + GRAIN).min(self.limit + 1);
            let mut least = found.depth;
            for sum in sums() {
                least = least.min(search_splits(simd, view, sum, parts.clone(), value).unwrap_or(least));
            }
            least..parts.end
        });
        let depth =
            grains.into_iter().find(|&part| sums().any(|sum| shows(view, sum, part, value)));
        self.depth.fetch_max(depth.unwrap_or(0), Relaxed);
    }
}

/// Looks through the moves of heap `n` within the horizon for `value`, small parts first.
pub(super) fn search(view: View<'_>, n: usize, value: u16) -> Option<Found> {
    if view.rules.unsplit_options(view.cells, n).any(|option| option == value.into()) {
        return Some(Found::default());
    }
    search_from(view, n, 1, value)
}

/// Looks through the splits alone, from the smaller part `first` on.
pub(super) fn search_from(view: View<'_>, n: usize, first: usize, value: u16) -> Option<Found> {
    let (rules, mut parts) = (view.rules, first..first + 512);
    vectorised!(view.width, simd => {
        while parts.start <= view.horizon.limit.min(n / 2) {
            for sum in rules.splits.iter().map(|take| n - take) {
                if let Some(depth) = search_splits(simd, view, sum, parts.clone(), value) {
                    return Some(Found { sum, depth });
                }
            }
            // Short enough for the cache to serve the other takes.
            let len = (parts.end - first).div_ceil(2).next_multiple_of(512).min(1 << 16);
            parts = parts.end..parts.end + len;
        }
        None
    })
}

/// The first grain of `parts` that holds the smaller part of a split of `sum` with `value`.
#[inline(always)]
pub(super) fn search_splits<S: Simd>(
    simd: S,
    view: View<'_>,
    sum: usize,
    parts: Range<usize>,
    value: u16,
) -> Option<usize> {
    let (start, end) =
        (parts.start, parts.end.min(view.horizon.limit.min(view.rules.half(sum)) + 1));
    if start >= end {
        return None;
    }
    let place = with_cells!(view.cells, cells => {
        meet(simd, &cells[start..end], &cells[sum + 1 - end..=sum - start], value)
    })?;
    Some(start + place / GRAIN * GRAIN)
}

/// A place in the first grain where `small` and `large` reversed have the XOR `value`.
#[inline(always)]
fn meet<S: Simd, C: Cell>(simd: S, small: &[C], large: &[C], value: u16) -> Option<usize> {
    let (lanes, value) = (S::LANES / size_of::<C>(), C::of(value.into()));
    let values = simd.splat(value.value() * (u32::MAX / C::of(u32::MAX).value()));
    let (small, large) = (small.chunks_exact(2 * lanes), large.rchunks_exact(2 * lanes));
    let mut rest = small.remainder().iter().zip(large.remainder().iter().rev());
    let mut place = 0;
    for (small, large) in small.zip(large) {
        let mut met = false;
        for half in 0..2 {
            let small = simd.load(cast_slice(&small[half * lanes..]));
            let large = simd.load(cast_slice(&large[(1 - half) * lanes..]));
            met |= simd.meets_reversed::<C>(simd.xor(small, values), large);
        }
        if met {
            return Some(place);
        }
        place += 2 * lanes;
    }
    rest.any(|(&small, &large)| small ^ large == value).then_some(place)
}

/// Heaps that were lately a part of a split with one value, where it took long to find.
///
/// Such a split usually has one part of an unusual value, which serves many other heaps too.
/// Threads share the hints freely, since each is checked before it is believed.
#[derive(Debug, Default)]
pub(super) struct Hints {
    parts: [AtomicUsize; 32],
    next: AtomicUsize,
}

impl Hints {
    /// Whether a split of heap `n` that has one of the parts has `value`.
    pub fn reach(&self, view: View<'_>, n: usize, value: u16) -> bool {
        let parts = self.parts.iter().map(|part| part.load(Relaxed));
        let usual = view.horizon.usual();
        let shows = |part: usize| {
            let mut sums = view.rules.splits.iter().map(|take| n - take);
            sums.any(|sum| shows(view, sum, part, value) && part.min(sum - part) < usual)
        };
        parts.take_while(|&part| part > 0).any(shows)
    }

    /// Notes both parts of a split with `value`, if it lay deep.
    pub fn note(&self, view: View<'_>, Found { sum, depth }: Found, value: u16) {
        if depth > 64 * GRAIN
            && let Some(small) = (depth..depth + GRAIN).find(|&part| shows(view, sum, part, value))
        {
            for part in [small, sum - small] {
                self.parts[self.next.fetch_add(1, Relaxed) % self.parts.len()].store(part, Relaxed);
            }
        }
    }
}

/// Whether `sum` may be split into `part`, which is positive, and the rest, with `value`.
fn shows(view: View<'_>, sum: usize, part: usize, value: u16) -> bool {
    part < sum
        && !(view.rules.unequal && 2 * part == sum)
        && view.cells.get(part) ^ view.cells.get(sum - part) == value.into()
}
