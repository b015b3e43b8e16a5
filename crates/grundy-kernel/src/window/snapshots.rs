//! Copies of the window at a few heaps, and hashes of it at many more.
//!
//! Both lie on a grid that coarsens as the heaps double, so their number stays the same.

use grundy_core::repeat::Rolling;
use grundy_core::{Budget, Error, Reservation, Result};

use super::Standing;
use crate::cells::Cell;
use crate::{Cells, Store, with_cells};

/// The fingerprints from one snapshot to the next.
const FINENESS: u64 = 64;

/// The values of the window that ends before `heap`.
#[derive(Debug)]
pub(super) struct Snapshot {
    pub heap: u64,
    pub values: Store,
}

impl Snapshot {
    pub fn new(heap: u64, window: Cells<'_>, budget: &Budget) -> Result<Self> {
        let mut values = Store::new(budget)?;
        values.extend(window)?;
        Ok(Self { heap, values })
    }
}

#[derive(Debug)]
pub(super) struct Snapshots {
    /// How many values a window has.
    pub len: usize,
    /// Ascending. The first is at the start.
    pub all: Vec<Snapshot>,
    /// Ascending by heap.
    pub fingerprints: Vec<(u64, u64)>,
    /// The snapshots for each doubling, a power of two.
    parts: u64,
    /// A saved snapshot that still lacks values.
    partial: Option<Snapshot>,
    _memory: Reservation,
}

impl Snapshots {
    /// Starts with the `window` before heap `start`.
    pub fn new(window: Cells<'_>, start: usize, budget: &Budget) -> Result<Self> {
        // The snapshots of a doubling take about 256K, and its fingerprints no more.
        let each = window.bytes().0.len().max(2048) as u64;
        let parts = 1 << ((budget.limits().memory / 64).min(1 << 18) / each).max(4).ilog2();
        // Each fingerprint stands in a list that grows, and during a look in a map.
        let memory = budget.reserve("the fingerprints", 2 * parts * FINENESS * 80)?;
        let all = vec![Snapshot::new(start as u64, window, budget)?];
        let len = window.len();
        Ok(Self { len, all, fingerprints: Vec::new(), parts, partial: None, _memory: memory })
    }

    /// The heaps between snapshots, once there are `heaps`: a power of two, and at least so many
    /// that no two fingerprints overlap.
    fn spacing(&self, heaps: u64) -> u64 {
        let least = (FINENESS * self.len as u64).max(self.all[0].heap.min(1 << 20));
        least.next_power_of_two().max((1 << heaps.ilog2()) / self.parts)
    }

    /// The first length past `heaps` at which to look for the period. It comes one fingerprint
    /// after a snapshot, so that a look computes little again.
    pub fn look_after(&self, heaps: u64) -> u64 {
        let spacing = self.spacing(heaps);
        (heaps + 1).next_multiple_of(spacing.max((1 << heaps.ilog2()) / 64)) + spacing / FINENESS
    }

    /// Goes past the heaps from `known` on. The `cells` are those, and the window before them.
    pub fn take(&mut self, known: u64, cells: Cells<'_>, budget: &Budget) -> Result<()> {
        let end = known + (cells.len() - self.len) as u64;
        let mut heap = known;
        loop {
            let spacing = self.spacing(heap);
            heap = (heap + 1).next_multiple_of(spacing / FINENESS);
            if heap > end {
                return Ok(());
            }
            let window = cells.slice((heap - known) as usize..(heap - known) as usize + self.len);
            if heap.is_multiple_of(spacing) {
                self.push(Snapshot::new(heap, window, budget)?, heap);
            }
            // Nothing may interrupt this, or proved heaps would be lost.
            let hash = with_cells!(window, window => fingerprint(window, &Budget::default())?);
            self.push_fingerprint(heap, hash.value, heap);
        }
    }

    fn push(&mut self, snapshot: Snapshot, heaps: u64) {
        let (spacing, start) = (self.spacing(heaps), self.all[0].heap);
        if self.all.last().is_some_and(|last| last.heap < snapshot.heap) {
            self.all.retain(|old| old.heap == start || old.heap.is_multiple_of(spacing));
            self.all.push(snapshot);
        }
    }

    fn push_fingerprint(&mut self, heap: u64, hash: u64, heaps: u64) {
        let gap = self.spacing(heaps) / FINENESS;
        if self.fingerprints.len() as u64 >= 2 * self.parts * FINENESS {
            self.fingerprints.retain(|(heap, _)| heap.is_multiple_of(gap));
        }
        if self.fingerprints.last().is_none_or(|last| last.0 < heap) {
            self.fingerprints.push((heap, hash));
        }
    }

    /// The last snapshot that starts at or before `heap`, or else the first.
    pub fn before(&self, heap: u64) -> &Snapshot {
        let end = heap + self.len as u64;
        &self.all[self.all.partition_point(|snapshot| snapshot.heap <= end).max(1) - 1]
    }

    pub fn after(&self, known: u64) -> impl Iterator<Item = (u64, Cells<'_>)> {
        let new = self.all.iter().filter(move |snapshot| snapshot.heap > known);
        new.map(|snapshot| (snapshot.heap - self.len as u64, snapshot.values.cells()))
    }

    /// Adds the saved `values` of the heaps from `first` on.
    pub fn restore(
        &mut self,
        first: u64,
        values: Cells<'_>,
        standing: &Standing,
        budget: &Budget,
    ) -> Result<()> {
        let len = self.len as u64;
        let next = |old: &Snapshot| old.heap - len + old.values.len() as u64;
        let mut snapshot = match self.partial.take().filter(|old| next(old) == first) {
            Some(partial) => partial,
            None => Snapshot::new(first.saturating_add(len), Cells::U8(&[]), budget)?,
        };
        if snapshot.heap > standing.len {
            return Ok(());
        }
        snapshot
            .values
            .extend(values.slice(0..values.len().min(self.len - snapshot.values.len())))?;
        if snapshot.values.bound() > standing.bound.into() {
            return Err(Error::input("a snapshot has a value that its window does not"));
        } else if snapshot.values.len() < self.len {
            self.partial = Some(snapshot);
        } else {
            self.push(snapshot, standing.len);
        }
        Ok(())
    }

    pub fn restore_fingerprint(&mut self, heap: u64, hash: u64, heaps: u64) -> Result<()> {
        if !(self.all[0].heap..=heaps).contains(&heap) {
            return Err(Error::input("a fingerprint lies outside its window"));
        }
        if heap.is_multiple_of(self.spacing(heaps) / FINENESS) {
            self.push_fingerprint(heap, hash, heaps);
        }
        Ok(())
    }
}

fn fingerprint<C: Cell>(window: &[C], budget: &Budget) -> Result<Rolling> {
    Rolling::new(window.len(), window.len(), |n| window[n].value().into(), budget)
}
