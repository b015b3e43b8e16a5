//! Keeps a table's values in the budget's journal, and reads them back.
//!
//! A record is the first heap and the work up to its end, eight bytes each; the bytes in a value;
//! and the values. All are little-endian.

use std::sync::Arc;

use grundy_core::{Budget, Error, Journal, Progress, Result};

use crate::table::ValueTable;
use crate::takes::Takes;
use crate::{Cells, with_cells};

/// The most values in one record.
const RECORD_HEAPS: usize = 1 << 18;
/// So many heaps are saved however cheap they were.
const ALWAYS_SAVED: usize = 1 << 24;
/// Writing values that took less work a byte would add a tenth to the run or more, to spare a
/// resumed one a few seconds a gigabyte.
const LEAST_WORK_PER_BYTE: u64 = 8;

/// How much of a table a journal holds.
pub struct Saved {
    journal: Arc<dyn Journal>,
    topic: String,
    /// Lengths that earlier runs saved, ascending from 0, with the work that each had taken.
    marks: Vec<(usize, u64)>,
    /// The same for the last record.
    last: (usize, u64),
}

/// The work at `len`, on the line between two marks.
fn between(from: (usize, u64), to: (usize, u64), len: usize) -> u64 {
    let share = u128::from(to.1 - from.1) * (len - from.0) as u128 / (to.0 - from.0) as u128;
    from.1 + share as u64
}

impl Saved {
    /// Fills an empty table from the budget's journal, if there is one.
    pub fn restore(takes: &Takes, table: &mut ValueTable, budget: &Budget) -> Result<Option<Self>> {
        let Some(journal) = budget.journal().map(Arc::clone) else { return Ok(None) };
        let topic = format!("heaps {}", takes.spelling());
        let (mut marks, mut last) = (vec![(0, 0)], (0, 0));
        journal.replay(&topic, &mut |record| {
            let read = read_record(record).filter(|&(first, ..)| first <= last.0 as u64);
            let (first, work, width, values) =
                read.ok_or_else(|| Error::input("a record does not carry on the table of values"))?;
            let first = first as usize;
            budget.report(Progress::new("saved heaps", last.0 as u64))?;
            // Two spellings of one game in a sum each save their own table.
            let Some(new @ [_, ..]) = values.get((last.0 - first) * width..) else { return Ok(()) };
            with_values(new, width, |new| table.append_proved(new, budget))?;
            last = (first + values.len() / width, work.max(last.1));
            marks.push(last);
            Ok(())
        })?;
        if last.0 > 0 {
            budget.note(&format!("resuming from the saved values of heaps 0 to {}", last.0 - 1));
        }
        Ok(Some(Self { journal, topic, marks, last }))
    }

    /// The work that `len` heaps have taken over all runs, so that a search which stops after so
    /// much work stops at the same place when it is resumed.
    pub fn work(&self, table: &ValueTable, len: usize) -> u64 {
        let next = self.marks.partition_point(|mark| mark.0 <= len);
        match self.marks.get(next) {
            Some(&to) => between(self.marks[next - 1], to, len),
            None => self.marks[next - 1].1.saturating_add(table.work()),
        }
    }

    /// Appends the values that are new, once they are worth it.
    pub fn keep_up(&mut self, table: &ValueTable) {
        let len = table.cells().len();
        let bytes = table.cells().slice(self.last.0..len).bytes().0.len() as u64;
        let work = self.work(table, len) - self.last.1;
        if len <= ALWAYS_SAVED || work >= LEAST_WORK_PER_BYTE * bytes {
            self.catch_up(table);
        }
    }

    /// Appends the values that are new.
    pub fn catch_up(&mut self, table: &ValueTable) {
        let len = table.cells().len();
        let (from, to) = (self.last, (len, self.work(table, len)));
        let work = |end: u64| between(from, to, end as usize);
        let new = table.cells().slice(from.0..len);
        append_values(&*self.journal, &self.topic, from.0 as u64, new, work);
        self.last = to;
    }
}

/// Appends records of the values from heap `first` on. `work` is that up to a heap.
pub fn append_values(
    journal: &dyn Journal,
    topic: &str,
    first: u64,
    values: Cells<'_>,
    work: impl Fn(u64) -> u64,
) {
    with_cells!(values, values => {
        for (first, values) in (first..).step_by(RECORD_HEAPS).zip(values.chunks(RECORD_HEAPS)) {
            let work = work(first + values.len() as u64);
            journal.append_with(topic, 1, &|_, record| {
                record.extend([first, work].map(u64::to_le_bytes).as_flattened());
                record.push(size_of_val(&values[0]) as u8);
                record.extend(values.iter().flat_map(|value| value.to_le_bytes()));
            });
        }
    });
}

/// The first heap, the work, the bytes in a value, and the values.
pub fn read_record(record: &[u8]) -> Option<(u64, u64, usize, &[u8])> {
    let (&first, rest) = record.split_first_chunk()?;
    let (&work, rest) = rest.split_first_chunk()?;
    let [width @ (1 | 2 | 4), ref values @ ..] = *rest else { return None };
    let (first, width) = (u64::from_le_bytes(first), usize::from(width));
    values.len().is_multiple_of(width).then(|| (first, u64::from_le_bytes(work), width, values))
}

/// Shows `read` the values of a record.
pub fn with_values<T>(bytes: &[u8], width: usize, read: impl FnOnce(Cells<'_>) -> T) -> T {
    match width {
        1 => read(Cells::U8(bytes)),
        2 => read(Cells::U16(&decode(bytes, u16::from_le_bytes))),
        _ => read(Cells::U32(&decode(bytes, u32::from_le_bytes))),
    }
}

fn decode<T, const WIDTH: usize>(bytes: &[u8], value: impl Fn([u8; WIDTH]) -> T) -> Vec<T> {
    bytes.as_chunks().0.iter().map(|&bytes| value(bytes)).collect()
}
