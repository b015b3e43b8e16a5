//! Finds the least period of the guesses, and says when it is proved.
//!
//! Theorem: let the windows before heaps s and s + p be equal, let no move take more than t, and
//! let no heap from s on have had a witness deeper than d. If the heaps below s + p + d + t are
//! proved, then g(n + p) = g(n) for ever. For the guesses repeat from the window on, and a heap
//! n + p has the witnesses of heap n, each with its larger part p larger and of the same value.

use grundy_core::repeat::Rolling;
use grundy_core::{Budget, Period, Result};
use rustc_hash::FxHashMap;

use super::OctalWindow;
use crate::OctalTable;

impl OctalWindow {
    /// The least period, and how many heaps its proof rests on, once they are all proved.
    pub fn period(&self, head: &OctalTable) -> Option<(Period<u64, u64>, u64)> {
        let heaps = self.heaps_for_proof(head).filter(|&heaps| heaps <= self.past.standing.len);
        self.past.standing.period.zip(heaps)
    }

    /// How many heaps the theorem needs, unless a deeper witness turns up.
    pub(super) fn heaps_for_proof(&self, head: &OctalTable) -> Option<u64> {
        let standing = &self.past.standing;
        let Period { length, preperiod, .. } = standing.period?;
        let first = standing.start.max(preperiod + self.past.snapshots.len as u64);
        Some(first + length + standing.depth + head.rules.longest() as u64)
    }

    /// Looks for one of the latest windows among the earlier ones.
    pub fn look(&mut self, head: &OctalTable, budget: &Budget) -> Result<()> {
        if self.past.standing.period.is_none()
            && let Some((heap, shift)) = self.repeat(head, budget)?
        {
            let length = self.least_length(head, heap, shift, budget)?;
            let preperiod = self.least_start(head, heap, length, budget)?;
            self.past.standing.period = Some(Period { length, preperiod, saltus: 0 });
        }
        Ok(())
    }

    /// A heap whose window comes again, and how much later.
    ///
    /// Baby steps and giant steps: if the latest windows have occurred before, and they are as many
    /// as lie between two fingerprints, one of them has a fingerprint. A hash only proposes.
    fn repeat(&mut self, head: &OctalTable, budget: &Budget) -> Result<Option<(u64, u64)>> {
        let (len, window) = (self.past.standing.len, self.past.snapshots.len);
        let prints = &self.past.snapshots.fingerprints;
        let Some(gap) = prints.windows(2).map(|pair| pair[1].0 - pair[0].0).max() else {
            return Ok(None);
        };
        let earlier = prints.iter().take_while(|&&(heap, _)| heap <= len - gap);
        let earlier: FxHashMap<u64, u64> = earlier.map(|&(heap, hash)| (hash, heap)).collect();
        // Each piece starts a new hash, which takes as long as a window.
        let piece = self.past.piece.max(window);
        for start in (len - gap..len).step_by(piece) {
            let (first, end) = (start - window as u64, len.min(start + piece as u64));
            let values = self.readers[1].read(head, &self.past, first..end, budget)?;
            let at = |n: usize| values[n].into();
            let mut hash = Rolling::new(values.len(), window, at, budget)?;
            let mut proposed = Vec::new();
            while hash.end > window && proposed.len() < 16 {
                proposed
                    .extend(earlier.get(&hash.value).map(|&heap| (heap, first + hash.end as u64)));
                hash.step_back(at);
            }
            for (heap, again) in proposed {
                if self.recurs(head, heap, again - heap, budget)? {
                    return Ok(Some((heap, again - heap)));
                }
            }
        }
        Ok(None)
    }

    /// Whether the windows before `heap` and `heap + shift` are equal.
    fn recurs(
        &mut self,
        head: &OctalTable,
        heap: u64,
        shift: u64,
        budget: &Budget,
    ) -> Result<bool> {
        let window = self.past.snapshots.len as u64;
        let windows = [heap, heap + shift].map(|end| end - window..end);
        let [earlier, later] = self.read_both(head, windows, budget)?;
        Ok(earlier == later)
    }

    /// The least period, which divides any `shift` after which a window recurs.
    fn least_length(
        &mut self,
        head: &OctalTable,
        heap: u64,
        shift: u64,
        budget: &Budget,
    ) -> Result<u64> {
        let (mut length, mut rest, mut prime) = (shift, shift, 2);
        while rest > 1 {
            if prime * prime > rest {
                prime = rest;
            }
            let mut may_divide = true;
            while rest.is_multiple_of(prime) {
                rest /= prime;
                may_divide = may_divide && self.recurs(head, heap, length / prime, budget)?;
                length /= if may_divide { prime } else { 1 };
            }
            prime += 1;
        }
        Ok(length)
    }

    /// The least preperiod, given that the window before `heap` recurs.
    fn least_start(
        &mut self,
        head: &OctalTable,
        heap: u64,
        length: u64,
        budget: &Budget,
    ) -> Result<u64> {
        let window = self.past.snapshots.len as u64;
        let snapshots = self.past.snapshots.all.iter().map(|snapshot| snapshot.heap);
        let snapshots: Vec<u64> = snapshots.take_while(|&snapshot| snapshot < heap).collect();
        // Once a window recurs, so do all later ones.
        let (mut low, mut high) = (0, snapshots.len());
        while low < high {
            let middle = low.midpoint(high);
            match self.recurs(head, snapshots[middle], length, budget)? {
                true => high = middle,
                false => low = middle + 1,
            }
        }
        let mut next = low.checked_sub(1).map_or(0, |last| snapshots[last] - window);
        let mut preperiod = next;
        while next < self.past.standing.start.max(preperiod + window).min(heap) {
            let end = heap.min(next + self.past.piece as u64);
            let [earlier, later] =
                self.read_both(head, [next..end, next + length..end + length], budget)?;
            let last = earlier.iter().zip(later).rposition(|(a, b)| a != b);
            preperiod = last.map_or(preperiod, |last| next + last as u64 + 1);
            next = end;
        }
        Ok(preperiod)
    }
}
