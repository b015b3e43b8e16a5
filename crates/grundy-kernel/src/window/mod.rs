//! Carries a sparse table on in constant memory, and proves its period.
//!
//! While no rare heap turns up, a guess depends only on the rare heaps and on the *window*: as many
//! of the latest values as the last rare heap and the longest take. And a witness needs only its
//! smaller part, and a heap that lies as far back. So the `frontier` keeps the first and the last
//! heaps, and `snapshots` of the window let a `reader` compute any other stretch again.

mod frontier;
mod period;
mod reader;
mod snapshots;
mod splits;
#[cfg(test)]
mod tests;

use std::ops::Range;

use grundy_core::{Budget, Error, Period, Progress, Result};

use self::frontier::Frontier;
use self::reader::Reader;
use self::snapshots::{Snapshot, Snapshots};
pub use self::splits::Splits;
use crate::plan::{NANOSECOND, pace, sparse_cost, take_census};
use crate::sparse::{Census, LARGEST_BOUND, Mask, Sample, Sparse};
use crate::table::SHARED_WORK;
use crate::threads::Pool;
use crate::{Cells, OctalTable};

/// What a window has proved. With its snapshots and fingerprints, it is all that has to be saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    /// The first heap that was computed in the window.
    pub start: u64,
    /// How many heaps have proved values.
    pub len: u64,
    /// The greatest depth of a witness from `start` on.
    pub depth: u64,
    /// The least period of the guesses, once it is known.
    pub period: Option<Period<u64, u64>>,
    /// The bits of the mask.
    pub mask: u16,
    /// Whether its classes swap, at even heaps and at odd ones.
    pub swaps: [bool; 2],
    /// The least power of two above every value.
    pub bound: u16,
}

/// A heap at which a window ends, since all later ones depend on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RareHeap {
    pub heap: u64,
    pub value: u16,
}

/// The heaps that follow an [`OctalTable`], its *head*. Every method takes that same table.
#[derive(Debug)]
pub struct OctalWindow {
    past: Past,
    /// Built when it is needed, so that a resumed window answers at once.
    frontier: Option<Frontier>,
    /// For smaller parts or earlier heaps, and for larger or later ones.
    readers: [Reader; 2],
    pool: Pool,
    next_look: u64,
}

/// All that a reader needs beside the head.
#[derive(Debug)]
struct Past {
    standing: Standing,
    sparse: Sparse,
    snapshots: Snapshots,
    latest: Option<Snapshot>,
    /// The groups of indices that a guess marks.
    groups: usize,
    /// Of a heap, in picoseconds.
    cost: u64,
    /// How many heaps are read at a time.
    piece: usize,
}

impl OctalWindow {
    /// No window goes further. It would take ten days at the quickest.
    pub const MOST_HEAPS: u64 = 1 << 48;

    /// `None` unless the table is sparse, and has no rare heap in its second half.
    pub fn open(head: &OctalTable, budget: &Budget) -> Result<Option<Self>> {
        if head.store.bound() > LARGEST_BOUND {
            return Ok(None);
        }
        let Some(sparse) = take_census(None, &head.rules, &head.store, head.width, budget)? else {
            return Ok(None);
        };
        let (Mask { bits: mask, swaps }, len) = (sparse.census.mask, head.len() as u64);
        let bound = head.store.bound() as u16;
        let standing = Standing { start: len, len, depth: 0, period: None, mask, swaps, bound };
        Self::new(head, *sparse, standing, budget)
    }

    /// A window that an earlier run left, to which its snapshots and fingerprints are then added.
    pub fn resume(head: &OctalTable, standing: Standing, budget: &Budget) -> Result<Self> {
        let Standing { start, len, depth, period, mask, swaps, bound } = standing;
        let mask = Mask { bits: mask, swaps };
        let is_sound = (Sparse::least_len(&head.rules) as u64..=head.len() as u64).contains(&start)
            && depth.max(head.len() as u64) < len
            && len <= Self::MOST_HEAPS
            && bound.is_power_of_two()
            && (head.store.bound()..=LARGEST_BOUND).contains(&bound.into())
            && mask.suits(&head.rules, head.store.bound())
            && period.is_none_or(|Period { length, preperiod, .. }| {
                length > 0 && length.saturating_add(preperiod) <= len
            });
        let window = match is_sound {
            true => {
                let count = (1..head.len()).filter(|&n| !mask.is_common(head.get(n) as u16, n));
                let census = Census::take(mask, count.count(), head.cells(), budget)?;
                Self::new(head, Sparse::new(census, head.width), standing, budget)?
            }
            false => None,
        };
        window.ok_or_else(|| Error::input("a window does not carry on the table"))
    }

    fn new(
        head: &OctalTable,
        mut sparse: Sparse,
        standing: Standing,
        budget: &Budget,
    ) -> Result<Option<Self>> {
        let (rules, start) = (&head.rules, standing.start as usize);
        // The margin covers the sums that a guess marks to no purpose.
        let len = (sparse.census.last() + rules.longest() + 16).next_multiple_of(64);
        if 2 * len > start {
            return Ok(None);
        }
        let cost =
            sparse_cost(&sparse, &sparse.depths(rules, &head.store, budget)?, rules, &head.store);
        sparse.pace = pace(cost, head.width);
        let sample = Sample::take(sparse.census.mask, head.cells(), head.store.bound());
        let snapshots = Snapshots::new(head.cells().slice(start - len..start), start, budget)?;
        let piece = 1 << (budget.free_memory() / 256).clamp(1 << 10, 1 << 18).ilog2();
        let groups = sample.groups(rules.splits.len());
        Ok(Some(Self {
            next_look: snapshots.look_after(standing.len),
            past: Past { standing, sparse, snapshots, latest: None, groups, cost, piece },
            frontier: None,
            readers: [Reader::new(budget)?, Reader::new(budget)?],
            pool: Pool::default(),
        }))
    }

    pub fn standing(&self) -> Standing {
        self.past.standing
    }

    /// How many heaps from 1 up are rare, and the last of them or 0.
    pub fn rare_heaps(&self) -> (usize, usize) {
        let census = &self.past.sparse.census;
        (census.below(usize::MAX), census.last())
    }

    /// The cost of so many heaps, in about nanoseconds on one core. It is the same everywhere.
    pub fn work(&self, heaps: u64) -> u64 {
        self.past.work(heaps)
    }

    /// Computes the heaps `0..len`, and looks for the period on the way. Stops early once that is
    /// proved, or at a rare heap. After a failure the window keeps what it has proved.
    pub fn extend_to(
        &mut self,
        head: &OctalTable,
        len: u64,
        goal: Option<u64>,
        budget: &Budget,
    ) -> Result<Option<RareHeap>> {
        loop {
            let proof = self.heaps_for_proof(head);
            let (start, end) = (self.past.standing.len, len.min(proof.unwrap_or(self.next_look)));
            if start >= Self::MOST_HEAPS && start < end {
                return Err(Error::limit("a window ends at 2^48 heaps"));
            } else if start < end {
                let is_stuck = self.advance(head, end.min(Self::MOST_HEAPS), goal, budget)?;
                if is_stuck && let Some(rare) = self.settle_next(head, budget)? {
                    return Ok(Some(rare));
                }
            } else if proof.is_none() && start >= self.next_look {
                self.look(head, budget)?;
                self.next_look = self.past.snapshots.look_after(start);
            } else {
                return self.note_latest(budget).map(|()| None);
            }
        }
    }

    /// Spares the readers the way from the last snapshot to the latest heaps.
    fn note_latest(&mut self, budget: &Budget) -> Result<()> {
        if let Some(cells) = self.frontier.as_ref().map(Frontier::latest) {
            let window = cells.slice(cells.len() - self.past.snapshots.len..cells.len());
            self.past.latest = None;
            self.past.latest = Some(Snapshot::new(self.past.standing.len, window, budget)?);
        }
        Ok(())
    }

    /// Goes on to `end`. Says whether it stopped at a heap that the frontier cannot settle.
    fn advance(
        &mut self,
        head: &OctalTable,
        end: u64,
        goal: Option<u64>,
        budget: &Budget,
    ) -> Result<bool> {
        let Self { past, frontier, readers: [_, reader], pool, .. } = self;
        let frontier = match frontier {
            Some(frontier) => frontier,
            none => none.insert(Frontier::new(head, past, reader, budget)?),
        };
        let shared = past.work(end - past.standing.len) >= SHARED_WORK;
        pool.run(if shared { budget.limits().threads } else { 1 }, |threads| {
            while past.standing.len < end {
                let (start, progress) =
                    (past.standing.len, Progress::new("heaps", past.standing.len));
                budget.report(goal.map_or(progress, |goal| progress.of(goal)))?;
                let is_stuck = frontier.step(&head.rules, past, end, threads, budget)?;
                budget.spend(past.work(past.standing.len - start))?;
                if is_stuck {
                    return Ok(true);
                }
            }
            Ok(false)
        })
    }

    /// The values of `heaps`, which are proved or follow from a proved period.
    pub fn read(
        &mut self,
        head: &OctalTable,
        heaps: Range<u64>,
        budget: &Budget,
    ) -> Result<&[u16]> {
        let is_periodic = self.period(head).is_some();
        assert!(is_periodic || heaps.end <= self.past.standing.len, "only proved heaps are read");
        self.readers[0].read(head, &self.past, heaps, budget)
    }

    /// Visits the snapshots after heap `known`: the first heap of each, and its values.
    pub fn snapshots(&self, known: u64) -> impl Iterator<Item = (u64, Cells<'_>)> {
        self.past.snapshots.after(known)
    }

    /// The fingerprints after heap `known`: the heap before which each window ends, and its hash.
    pub fn fingerprints(&self, known: u64) -> &[(u64, u64)] {
        let all = &self.past.snapshots.fingerprints;
        &all[all.partition_point(|&(heap, _)| heap <= known)..]
    }

    /// Adds a saved snapshot, or the next part of one. Those of other windows are left out.
    pub fn add_snapshot(&mut self, first: u64, values: Cells<'_>, budget: &Budget) -> Result<()> {
        self.past.snapshots.restore(first, values, &self.past.standing, budget)
    }

    /// Adds a saved fingerprint.
    pub fn add_fingerprint(&mut self, heap: u64, hash: u64) -> Result<()> {
        self.past.snapshots.restore_fingerprint(heap, hash, self.past.standing.len)
    }
}

impl Past {
    fn work(&self, heaps: u64) -> u64 {
        let work = u128::from(heaps) * u128::from(self.cost) / u128::from(NANOSECOND);
        work.try_into().unwrap_or(u64::MAX)
    }
}
