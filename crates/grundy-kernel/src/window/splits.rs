//! All the splits of one heap, however deep.

use std::ops::{ControlFlow, Range};

use grundy_core::{Budget, Progress, Result};

use super::{OctalWindow, RareHeap};
use crate::sparse::LARGEST_BOUND;
use crate::{OctalRules, OctalTable};

/// The splits of one heap that have these smaller parts.
pub struct Splits<'a> {
    pub parts: Range<u64>,
    rules: &'a OctalRules,
    heap: u64,
    small: &'a [u16],
    /// It ends with the largest other part.
    large: &'a [u16],
}

impl Splits<'_> {
    /// Each take that splits, with the values by smaller part as far as that is the smaller.
    pub fn by_take(&self) -> impl Iterator<Item = (usize, impl Iterator<Item = u16> + Clone)> {
        self.rules.splits.iter().map(|&take| {
            let end = self.parts.end.min(half(self.rules, self.heap - take as u64) + 1);
            let small = &self.small[..end.saturating_sub(self.parts.start) as usize];
            let large = &self.large[..self.large.len() - (take - self.rules.first_split())];
            (take, small.iter().zip(large.iter().rev()).map(|(small, large)| small ^ large))
        })
    }
}

/// As [`OctalRules::half`], past the addresses of a 32-bit machine.
fn half(rules: &OctalRules, sum: u64) -> u64 {
    (sum - u64::from(rules.unequal)) / 2
}

impl OctalWindow {
    /// The largest smaller part that a split of `heap` with this value can have. Only one with a
    /// rare part has a common value.
    pub fn deepest(&self, heap: u64, value: u16) -> u64 {
        let census = &self.past.sparse.census;
        match census.mask.is_common(value, (heap % 2) as usize) {
            _ if value >= self.past.standing.bound => 0,
            true => census.last() as u64,
            false => heap / 2,
        }
    }

    /// Visits the splits of `heap` whose smaller part is at most `deepest`, those with small parts
    /// first, until `visit` breaks.
    ///
    /// The heap is past the head, and those below it are proved or follow from a proved period.
    pub fn splits(
        &mut self,
        head: &OctalTable,
        heap: u64,
        deepest: u64,
        budget: &Budget,
        mut visit: impl FnMut(Splits<'_>) -> ControlFlow<()>,
    ) -> Result<()> {
        let (rules, piece) = (&head.rules, self.past.piece);
        let sum = heap - rules.first_split() as u64;
        let end = deepest.min(half(rules, sum)) + 1;
        for start in (1..end).step_by(piece) {
            budget.report(Progress::new("splits", start).of(end))?;
            let (parts, top) = (start..end.min(start + piece as u64), sum - start + 1);
            budget.spend((parts.end - start) * rules.splits.len() as u64 / 4)?;
            let others = sum + 1 - parts.end - rules.spread() as u64..top;
            let [small, large] = self.read_both(head, [parts.clone(), others], budget)?;
            if visit(Splits { parts, rules, heap, small, large }).is_break() {
                break;
            }
        }
        Ok(())
    }

    /// Works out the next heap from all its moves, and adds it unless it is rare.
    pub(super) fn settle_next(
        &mut self,
        head: &OctalTable,
        budget: &Budget,
    ) -> Result<Option<RareHeap>> {
        let (heap, bound) = (self.past.standing.len, usize::from(self.past.standing.bound));
        let (mask, last_rare) = (self.past.sparse.census.mask, self.past.sparse.census.last());
        let is_common = |value: usize| mask.is_common(value as u16, (heap % 2) as usize);
        let mut frontier = self.frontier.take().expect("a step has just stopped");
        let mut depths = vec![u64::MAX; bound + 1];
        for take in &head.rules.singles {
            let latest = frontier.latest();
            depths[latest.get(latest.len() - take) as usize] = 0;
        }
        let mex = |depths: &[u64]| depths.iter().take_while(|&&depth| depth < u64::MAX).count();
        self.splits(head, heap, u64::MAX, budget, |splits| {
            for (_, values) in splits.by_take() {
                for (part, value) in (splits.parts.start..).zip(values) {
                    let depth = &mut depths[usize::from(value)];
                    *depth = part.min(*depth);
                }
            }
            // Past the last rare heap, splits bring only rare values.
            let value = mex(&depths);
            match splits.parts.end > last_rare as u64 && (value == bound || is_common(value)) {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        })?;
        let value = mex(&depths);
        if value < bound && !is_common(value) || value == LARGEST_BOUND {
            return Ok(Some(RareHeap { heap, value: value as u16 }));
        }
        let past = &mut self.past;
        if !is_common(value) {
            // No earlier value has this bit, so the mask may take it and stay the same for them.
            past.sparse.census.mask.bits ^= value as u16;
            past.standing.mask = past.sparse.census.mask.bits;
        }
        let rare = (0..value).filter(|&value| !is_common(value));
        let depth = rare.map(|value| depths[value]).max().unwrap_or(0);
        let is_record = depth > past.standing.depth;
        past.standing.depth = past.standing.depth.max(depth);
        frontier.push(value as u16, past, budget)?;
        // Otherwise a new frontier is built, for the new bound or with a wider horizon.
        if value < bound && !is_record {
            self.frontier = Some(frontier);
        }
        Ok(None)
    }
}
