//! A window of the kernel, kept in the budget's journal.
//!
//! Its snapshots are records of values, as in a table. Its own records are laid out in
//! `docs/checkpoints.md`.

use std::sync::Arc;

use grundy_core::{Budget, Error, Journal, Period, Result};
use grundy_kernel::{OctalTable, OctalWindow, Standing};

use crate::saved::{append_values, read_record, with_values};
use crate::takes::Takes;

pub struct Window {
    pub heaps: OctalWindow,
    journal: Option<Arc<dyn Journal>>,
    spelling: String,
    /// What the journal has.
    saved: Standing,
}

impl Window {
    /// `None` unless the table allows one.
    pub fn open(takes: &Takes, head: &OctalTable, budget: &Budget) -> Result<Option<Self>> {
        Ok(OctalWindow::open(head, budget)?.map(|heaps| Self::new(heaps, takes, budget)))
    }

    fn new(heaps: OctalWindow, takes: &Takes, budget: &Budget) -> Self {
        let (journal, saved) = (budget.journal().map(Arc::clone), heaps.standing());
        Self { heaps, journal, spelling: takes.spelling(), saved }
    }

    fn topics(spelling: &str) -> [String; 2] {
        ["window", "snapshots"].map(|kind| format!("{kind} {spelling}"))
    }

    /// The window that earlier runs took furthest, unless the table has overtaken it.
    pub fn restore(takes: &Takes, head: &OctalTable, budget: &Budget) -> Result<Option<Self>> {
        let Some(journal) = budget.journal() else { return Ok(None) };
        let [own, snapshots] = Self::topics(&takes.spelling());
        let malformed = || Error::input("a record of a window is malformed");
        let mut furthest: Option<Standing> = None;
        journal.replay(&own, &mut |record| {
            let (standing, _) = read_standing(record).ok_or_else(malformed)?;
            let rank = |standing: &Standing| (standing.period.is_some(), standing.len);
            furthest = furthest.into_iter().chain([standing]).max_by_key(rank);
            Ok(())
        })?;
        let Some(furthest) = furthest.filter(|it| it.len > head.len() as u64) else {
            return Ok(None);
        };
        // Within a replay, an error gets the name of the file.
        let mut heaps = None;
        journal.replay(&own, &mut |record| {
            let heaps = match &mut heaps {
                Some(heaps) => heaps,
                none => none.insert(OctalWindow::resume(head, furthest, budget)?),
            };
            let (standing, prints) = read_standing(record).ok_or_else(malformed)?;
            let is_ours = standing.start == furthest.start && standing.len <= furthest.len;
            let mut prints = prints.iter().map(|print| print.map(u64::from_le_bytes));
            prints.try_for_each(
                |[heap, hash]| if is_ours { heaps.add_fingerprint(heap, hash) } else { Ok(()) },
            )
        })?;
        let Some(mut heaps) = heaps else { return Ok(None) };
        journal.replay(&snapshots, &mut |record| {
            let (first, _, width, values) = read_record(record).ok_or_else(malformed)?;
            with_values(values, width, |values| heaps.add_snapshot(first, values, budget))
        })?;
        budget.note(&format!("resuming from the saved window at heap {}", furthest.len - 1));
        Ok(Some(Self::new(heaps, takes, budget)))
    }

    /// Appends what is new.
    pub fn save(&mut self) {
        let standing = self.heaps.standing();
        let Some(journal) = self.journal.as_deref().filter(|_| standing != self.saved) else {
            return;
        };
        let [own, snapshots] = Self::topics(&self.spelling);
        for (first, values) in self.heaps.snapshots(self.saved.len) {
            append_values(journal, &snapshots, first, values, |_| 0);
        }
        let Standing { start, len, depth, period, mask, swaps, bound } = standing;
        let (length, preperiod) = period.map_or((0, 0), |period| (period.length, period.preperiod));
        let swaps = u64::from(swaps[0]) | u64::from(swaps[1]) << 1;
        let classes = u64::from(mask) | u64::from(bound) << 16 | swaps << 32;
        let prints =
            self.heaps.fingerprints(self.saved.len).iter().flat_map(|&(heap, hash)| [heap, hash]);
        let words = [start, len, depth, length, preperiod, classes].into_iter().chain(prints);
        journal.append(&own, &words.flat_map(u64::to_le_bytes).collect::<Vec<u8>>());
        self.saved = standing;
    }
}

type Fingerprint = [[u8; 8]; 2];

fn read_standing(record: &[u8]) -> Option<(Standing, &[Fingerprint])> {
    let (words, []) = record.as_chunks() else { return None };
    let (fields, prints) = words.split_first_chunk()?;
    let (prints, []) = prints.as_chunks() else { return None };
    let [start, len, depth, length, preperiod, classes] = fields.map(u64::from_le_bytes);
    let period = (length > 0).then_some(Period { length, preperiod, saltus: 0 });
    let (mask, bound) = (classes as u16, (classes >> 16) as u16);
    let swaps = [32, 33].map(|bit| classes >> bit & 1 == 1);
    Some((Standing { start, len, depth, period, mask, swaps, bound }, prints))
}
