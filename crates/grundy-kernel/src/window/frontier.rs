//! The first heaps and the last, spliced into what the sparse method takes for one short table.

use std::sync::atomic::Ordering::Relaxed;

use grundy_core::{Budget, Result};

use super::Past;
use super::reader::Reader;
use crate::sparse::Horizon;
use crate::threads::Threads;
use crate::{Cells, OctalRules, OctalTable, Store};

/// A split is true if its smaller part is within the horizon. A cell's place has the parity of its
/// heap, which the mask may depend on.
#[derive(Debug)]
pub(super) struct Frontier {
    store: Store,
    /// How many cells are the first heaps.
    first: usize,
    /// How many of the last heaps have to stay.
    last: usize,
    room: usize,
}

impl Frontier {
    pub fn new(
        head: &OctalTable,
        past: &mut Past,
        reader: &mut Reader,
        budget: &Budget,
    ) -> Result<Self> {
        let (len, longest) = (past.standing.len, head.rules.longest());
        // Twice as deep as any witness so far, so that few lie deeper.
        let wanted = (2 * past.standing.depth).max(1 << 19).min((len - longest as u64) / 2 - 32);
        let spare = (budget.free_memory() / 32).clamp(1 << 10, 1 << 28);
        let limit = wanted.min(spare) as usize;
        let last = (limit + longest + 16).max(past.snapshots.len);
        let first = limit + 1 + ((len - last as u64) % 2) as usize + (limit + 1) % 2;
        let room = first + last + (spare as usize).min(1 << 22).max(last / 2);
        let mut store = Store::new(budget)?;
        store.admit(u32::from(past.standing.bound) - 1)?;
        store.set_room(room)?;
        for heaps in [0..first as u64, len - last as u64..len] {
            for start in heaps.clone().step_by(past.piece) {
                let end = heaps.end.min(start + past.piece as u64);
                store.append(reader.read(head, past, start..end, budget)?);
            }
        }
        let depth = past.standing.depth.min(limit as u64) as usize;
        past.sparse.horizon = Horizon { limit, depth: depth.into() };
        past.sparse.restart();
        Ok(Self { store, first, last, room })
    }

    /// Works for a few milliseconds on the heaps below `end`. Says whether it stopped at a heap for
    /// which the splits within the horizon show no common value.
    pub fn step(
        &mut self,
        rules: &OctalRules,
        past: &mut Past,
        end: u64,
        threads: Threads,
        budget: &Budget,
    ) -> Result<bool> {
        if self.store.len() == self.room {
            let cut = (self.room - self.first - self.last) & !1;
            self.store.remove(self.first..self.first + cut);
            past.sparse.forget(self.store.len());
        }
        let start = self.store.len();
        let count = (end - past.standing.len).min((self.room - start) as u64) as usize;
        let next = past.sparse.step(rules, &mut self.store, start + count, threads, budget);
        let depth = past.sparse.horizon.depth.load(Relaxed);
        past.standing.depth = past.standing.depth.max(depth as u64);
        self.publish(start, past, budget)?;
        Ok(next?.is_some())
    }

    /// Adds the heap at which a step has stopped. The bound may rise.
    pub fn push(&mut self, value: u16, past: &mut Past, budget: &Budget) -> Result<()> {
        self.store.push(value.into())?;
        past.standing.bound = self.store.bound() as u16;
        self.publish(self.store.len() - 1, past, budget)
    }

    /// Counts the cells from `start` on as proved, or else drops them.
    fn publish(&mut self, start: usize, past: &mut Past, budget: &Budget) -> Result<()> {
        let (known, new) = (past.standing.len, self.store.len() - start);
        let cells = self.store.cells().slice(start - past.snapshots.len..start + new);
        let taken = past.snapshots.take(known, cells, budget);
        match taken {
            Ok(()) => past.standing.len += new as u64,
            Err(_) => {
                self.store.set_len(start);
                past.sparse.restart();
            }
        }
        taken
    }

    /// The latest heaps, at least a window of them.
    pub fn latest(&self) -> Cells<'_> {
        self.store.cells()
    }
}
