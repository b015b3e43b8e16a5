//! Computes proved heaps again, by guesses alone, from the nearest snapshot.

use std::ops::Range;

use grundy_core::{Budget, Error, Period, Progress, Reservation, Result};

use super::Past;
use super::snapshots::Snapshot;
use crate::cells::Cell;
use crate::sparse::Forecast;
use crate::threads::Threads;
use crate::{OctalTable, Store, with_cells};

/// On its way to a heap it takes snapshots of its own. So reading backwards costs two or three
/// times as much as forwards, and no more.
#[derive(Debug)]
pub(super) struct Reader {
    store: Store,
    /// The heap of the first cell. It is even, since the mask may depend on parity.
    first: u64,
    forecast: Option<Forecast>,
    /// Ascending.
    trail: Vec<Snapshot>,
    values: Vec<u16>,
    memory: Reservation,
}

impl Reader {
    pub fn new(budget: &Budget) -> Result<Self> {
        let (store, memory) = (Store::new(budget)?, budget.reserve("a stretch of heaps", 0)?);
        Ok(Self { store, first: 0, forecast: None, trail: Vec::new(), values: Vec::new(), memory })
    }

    /// The values of `heaps`. They have to be proved, unless the guesses have a known period.
    pub fn read(
        &mut self,
        head: &OctalTable,
        past: &Past,
        heaps: Range<u64>,
        budget: &Budget,
    ) -> Result<&[u16]> {
        let count = (heaps.end - heaps.start) as usize;
        self.memory.resize(self.memory.bytes().max(2 * count as u64))?;
        self.values.clear();
        self.values.reserve_exact(count);
        let (mut heap, mut fresh) = (heaps.start, count);
        if let Some(Period { length, preperiod, .. }) = past.standing.period
            && heap >= preperiod
        {
            heap = preperiod + (heap - preperiod) % length;
            fresh = length.min(count as u64) as usize;
        }
        let end = heap + fresh as u64;
        while heap < end {
            let (first, cells) = match heap < head.len() as u64 {
                true => (0, head.cells()),
                false => {
                    self.seek(head, past, heap..end, budget)?;
                    (self.first, self.store.cells())
                }
            };
            let known = (heap - first) as usize..(end - first).min(cells.len() as u64) as usize;
            heap += known.len() as u64;
            with_cells!(cells, cells => {
                self.values.extend(cells[known].iter().map(|cell| cell.value() as u16));
            });
        }
        while self.values.len() < count {
            self.values.extend_from_within(..self.values.len().min(count - self.values.len()));
        }
        Ok(&self.values)
    }

    fn end(&self) -> u64 {
        self.first + self.store.len() as u64
    }

    /// Makes the store hold the first of `heaps`, and perhaps more of them.
    fn seek(
        &mut self,
        head: &OctalTable,
        past: &Past,
        heaps: Range<u64>,
        budget: &Budget,
    ) -> Result<()> {
        let (heap, window) = (heaps.start, past.snapshots.len);
        if self.store.bound() < past.standing.bound.into() {
            self.store.admit(u32::from(past.standing.bound) - 1)?;
            self.forecast = None;
        }
        self.store.set_room(window + 2 + past.piece.max(window / 2))?;
        self.trail.truncate(self.trail.partition_point(|snapshot| snapshot.heap <= heap));
        let latest = past.latest.iter().filter(|latest| latest.heap <= heap + window as u64);
        let others = self.trail.last().into_iter().chain(latest);
        let nearest =
            others.fold(past.snapshots.before(heap), |a, b| if a.heap < b.heap { b } else { a });
        // The first cell may be padding.
        if heap <= self.first || self.end() <= heap && self.end() < nearest.heap {
            let padding = (nearest.heap % 2) as usize;
            self.first = nearest.heap - (window + padding) as u64;
            self.store.set_len(padding);
            with_cells!(nearest.values.cells(), values => self.store.append(values));
            self.forecast.iter_mut().for_each(Forecast::forget);
        }
        // Stops lie whole pieces before the heap, which is where a backward reading goes on.
        let (piece, distance) = (past.piece as u64, heap.saturating_sub(self.end()));
        let most = (budget.limits().memory / 64 / (2 * window as u64 + 128)).clamp(2, 4096);
        let stride = (3 * distance / most).min(distance / 2).max(1).next_multiple_of(piece);
        for stop in (1..=distance / stride).rev().map(|strides| heap - strides * stride) {
            self.advance(head, past, stop, budget)?;
            if self.trail.len() as u64 >= most {
                self.trail.remove(0);
            }
            let window = self.store.cells().slice(self.store.len() - window..self.store.len());
            self.trail.push(Snapshot::new(stop, window, budget)?);
        }
        self.advance(head, past, heap, budget)?;
        if self.end() == heap {
            self.step(head, past, heaps.end, budget)?;
        }
        Ok(())
    }

    fn advance(&mut self, head: &OctalTable, past: &Past, end: u64, budget: &Budget) -> Result<()> {
        let is_long = past.work(end.saturating_sub(self.end())) > 1 << 24;
        while self.end() < end {
            if is_long {
                budget.report(Progress::new("heaps", self.end()).note("computing again"))?;
            }
            self.step(head, past, end, budget)?;
        }
        Ok(())
    }

    /// Guesses a chunk of the heaps below `end`.
    fn step(&mut self, head: &OctalTable, past: &Past, end: u64, budget: &Budget) -> Result<()> {
        let window = past.snapshots.len;
        let room = window + 2 + past.piece.max(window / 2);
        if self.store.len() == room {
            let cut = (room - window) & !1;
            self.store.remove(0..cut);
            self.first += cut as u64;
            self.forecast.iter_mut().for_each(Forecast::forget);
        }
        let (start, wanted) = (self.store.len(), end - self.end());
        let view = past.sparse.view(&head.rules, &self.store);
        let forecast = match &mut self.forecast {
            Some(forecast) => forecast,
            none => none.insert(Forecast::new(view, past.groups, past.sparse.pace, budget)?),
        };
        let count = wanted.min(forecast.chunk.min(room - start) as u64) as usize;
        budget.check()?;
        budget.spend(past.work(count as u64) / 2)?;
        let guesses = forecast.guess(view, start..start + count, Threads::ALONE);
        if guesses.len() < count {
            return Err(Error::input("the saved window does not belong to this game")
                .with_remedy("start again with a new checkpoint"));
        }
        self.store.append(guesses);
        Ok(())
    }
}

impl super::OctalWindow {
    /// Two stretches at once.
    pub(super) fn read_both(
        &mut self,
        head: &OctalTable,
        [low, high]: [Range<u64>; 2],
        budget: &Budget,
    ) -> Result<[&[u16]; 2]> {
        let Self { past, readers: [first, second], pool, .. } = self;
        let is_shared = low.end > head.len() as u64 && low.end - low.start >= 1 << 14;
        let (low, high) =
            pool.run(if is_shared { budget.limits().threads } else { 1 }, |threads| {
                threads.join(
                    || first.read(head, past, low, budget),
                    || second.read(head, past, high, budget),
                )
            });
        Ok([low?, high?])
    }
}
