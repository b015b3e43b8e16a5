//! Keeps the finished blocks of a long pass in the budget's journal, and reads them back.
//!
//! A record is the block's number as four little-endian bytes, then its cells.

use std::sync::OnceLock;

use grundy_core::{Budget, Error, Journal, Progress, Result};

use super::sweep::{Cell, Content, Plan};

/// A table with fewer positions is filled in less time than passes between two saves.
const LEAST_POSITIONS: usize = if cfg!(test) { 1 << 17 } else { 1 << 26 };

/// The blocks of one pass over one table.
pub struct SavedPass<'a> {
    journal: &'a dyn Journal,
    topic: String,
}

impl<'a> SavedPass<'a> {
    /// The pass for the values from `base` on, if it is to be saved. Blocks that an earlier run
    /// finished are put in `blocks`, and `restored` hears of each first.
    pub fn restore<T: Cell>(
        plan: &Plan,
        base: u32,
        blocks: &[OnceLock<Box<[T]>>],
        budget: &'a Budget,
        mut restored: impl FnMut(usize),
    ) -> Result<Option<Self>> {
        let long = plan.ranks.len() >= LEAST_POSITIONS && plan.top > 0;
        let Some(journal) = budget.journal().filter(|_| long) else { return Ok(None) };
        let (rows, top) = (&plan.ranks.limits, plan.top);
        let cells = if plan.content == Content::Values { "values" } else { "longest rows" };
        let topic = format!("chomp, rows {rows:?} by the top {top}, {cells} from {base}");
        let (mut top_rows, mut count) = (vec![0; top], 0);
        journal.replay(&topic, &mut |record| {
            let broken = || Error::input("a record holds no block of this table of Chomp");
            let (block, cells) = record.split_first_chunk().ok_or_else(broken)?;
            let block = u32::from_le_bytes(*block) as usize;
            let slot = blocks.get(block).ok_or_else(broken)?;
            plan.blocks.unrank(0, block, &mut top_rows);
            if cells.len() != plan.ranks.count(top, plan.cap(&top_rows)) * size_of::<T>() {
                return Err(broken());
            }
            let value = |cell: &[u8]| cell.iter().rfold(0, |all, &byte| all << 8 | u32::from(byte));
            restored(block);
            _ = slot.set(cells.chunks_exact(size_of::<T>()).map(|c| T::new(value(c))).collect());
            count += 1;
            budget.report(Progress::new("saved blocks", count))
        })?;
        if count > 0 {
            budget.note(&format!("resuming with {count} of {} blocks of a pass", blocks.len()));
        }
        Ok(Some(Self { journal: &**journal, topic }))
    }

    /// Saves these blocks, each with its number. Most are small, so they go many at a time.
    pub fn save<T: Cell>(&self, blocks: &[(usize, &[T])]) {
        self.journal.append_with(&self.topic, blocks.len(), &|at, record| {
            let (block, cells) = blocks[at];
            record.extend((block as u32).to_le_bytes());
            T::write(cells, record);
        });
    }
}
