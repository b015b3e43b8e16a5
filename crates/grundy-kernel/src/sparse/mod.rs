//! The method for games in which few heaps have a rare value: guess, prove, repair.
//!
//! 1. *Guess* that each heap of a chunk has the least common value that is not an option.
//!    Only splits with a rare part have to be looked at.
//! 2. *Prove* that every rare value below each guess is an option.
//! 3. *Repair* the first heap where one is not. It is a new rare heap; later guesses are void.
//!
//! With more threads, one guesses while the others prove the chunk before and mark the next.

mod census;
mod codes;
mod forecast;
mod free;
mod guess;
mod marks;
mod mask;
mod near;
mod pipeline;
mod prove;
mod search;
mod slices;
mod span;
mod tiny;
mod witnesses;

use grundy_core::{Budget, Result};

pub(crate) use self::census::{Census, Rare, Sample};
pub(crate) use self::forecast::Forecast;
pub(crate) use self::mask::Mask;
use self::pipeline::{Outcome, Pipeline};
pub(crate) use self::search::Horizon;
use self::search::{search, search_from};
use self::tiny::Tiny;
use crate::cells::Store;
use crate::simd::Width;
use crate::threads::Threads;
use crate::{Cells, OctalRules};

/// The largest bound on values: the high part of an index has to fit a byte.
pub(crate) const LARGEST_BOUND: usize = 8192;
/// The sums that are marked at once.
const BLOCK: usize = 64;

/// What is known, with any guesses that await their proof.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    rules: &'a OctalRules,
    census: &'a Census,
    horizon: &'a Horizon,
    cells: Cells<'a>,
    bound: usize,
    width: Width,
}

/// The state of the method. It is good for one mask and one bound on the values.
#[derive(Debug)]
pub(crate) struct Sparse {
    pub census: Census,
    pub horizon: Horizon,
    width: Width,
    pipeline: Option<Pipeline>,
    /// The estimated nanoseconds for a heap.
    pub pace: usize,
    /// About how many heaps have lately passed between misses.
    miss_gap: usize,
}

/// The depths of the rare options of some heaps.
#[derive(Debug)]
pub(crate) struct Depths {
    each: Vec<usize>,
    heaps: u64,
}

impl Depths {
    /// The mean over the heaps of the `cost` of their options.
    pub fn mean(&self, cost: impl Fn(u64) -> u64) -> u64 {
        self.each.iter().map(|&depth| cost(depth as u64)).sum::<u64>() / self.heaps
    }
}

impl Sparse {
    /// The least number of known heaps that the method can start from.
    pub fn least_len(rules: &OctalRules) -> usize {
        256 + 4 * rules.longest()
    }

    pub fn new(census: Census, width: Width) -> Self {
        Self { census, horizon: Horizon::open(), width, pipeline: None, pace: 1, miss_gap: 0 }
    }

    pub fn view<'a>(&'a self, rules: &'a OctalRules, store: &'a Store) -> View<'a> {
        Inputs { rules, census: &self.census, horizon: &self.horizon, width: self.width }
            .view(store)
    }

    /// How many common options a heap has, if they are so few that [`Tiny`] guesses.
    pub fn tiny_strikes(&self, rules: &OctalRules, store: &Store) -> Option<usize> {
        Tiny::new(self.view(rules, store)).map(|tiny| tiny.strikes())
    }

    /// Hears that cells were cut out of the store, which now has `len`.
    pub fn forget(&mut self, len: usize) {
        if let Some(pipeline) = &mut self.pipeline {
            pipeline.forecast.forget();
            pipeline.prover.forget(len);
        }
    }

    /// Hears that the bound, the mask or the horizon has changed.
    pub fn restart(&mut self) {
        self.pipeline = None;
    }

    /// How hard the latest heaps were to prove: the depth of each rare option below the value, in a
    /// few of them.
    pub fn depths(&self, rules: &OctalRules, store: &Store, budget: &Budget) -> Result<Depths> {
        let view = self.view(rules, store);
        let (len, mask) = (store.len(), self.census.mask);
        let (count, mut each) = ((len / 4096).min(32), Vec::new());
        // An odd stride, so that the sample does not fall in step with a short period.
        for n in (0..count).map(|i| len - 1 - i * ((len / 256) | 1)) {
            budget.check()?;
            let rare = (0..view.bound as u16 / 2).map(|index| mask.rare(index, n));
            let below = rare.take_while(|&value| u32::from(value) < view.cells.get(n));
            each.extend(below.filter_map(|value| Some(search(view, n, value)?.depth)));
        }
        Ok(Depths { each, heaps: count.max(1) as u64 })
    }

    /// Works for a few milliseconds on the heaps below `end`. Stops before a heap that is rare or
    /// that raises the bound, as far as the splits within the horizon show, and gives its value.
    pub fn step(
        &mut self,
        rules: &OctalRules,
        store: &mut Store,
        end: usize,
        threads: Threads,
        budget: &Budget,
    ) -> Result<Option<u16>> {
        let (census, horizon, start) = (&self.census, &self.horizon, store.len());
        let inputs = Inputs { rules, census, horizon, width: self.width };
        let pipeline = match &mut self.pipeline {
            Some(pipeline) => pipeline,
            none => none.insert(Pipeline::new(inputs.view(store), self.pace, budget)?),
        };
        let chunk = pipeline.forecast.chunk;
        let mut proved = start;
        let outcome = if threads.size() > 1 && self.miss_gap >= 4 * chunk {
            let end = end.min((start & !7) + chunk * (10_000_000 / self.pace / chunk).max(4));
            pipeline.overlap(inputs, store, &mut proved, end, threads, budget)
        } else {
            let len = (self.miss_gap / 2).clamp(120, chunk);
            let len = span::whole(self.width, len);
            let heaps = start..end.min((start & !7) + len);
            pipeline.in_turn(inputs, store, &mut proved, heaps, threads, budget)
        };
        store.set_len(proved);
        pipeline.forecast.history.truncate(proved);
        pipeline.prover.truncate(proved);
        self.miss_gap = self.miss_gap.saturating_add(proved - start);
        if pipeline.is_stale(inputs.view(store)) {
            self.pipeline = None;
        }
        let value = match outcome? {
            Outcome::Proved => return Ok(None),
            Outcome::Missed(value) => value,
            Outcome::Unguessed => rare_or_bound(inputs.view(store)),
        };
        self.miss_gap = self.miss_gap.min(1 << 20) / 2;
        Ok(Some(value))
    }
}

/// Whether the next heap has a split with `value` whose smaller part is at least `first`.
pub(crate) fn has_split(
    rules: &OctalRules,
    census: &Census,
    store: &Store,
    width: Width,
    first: usize,
    value: u16,
) -> bool {
    let inputs = Inputs { rules, census, horizon: &Horizon::open(), width };
    search_from(inputs.view(store), store.len(), first, value).is_some()
}

/// The value of the next heap, given that every common value below the bound is an option.
fn rare_or_bound(view: View<'_>) -> u16 {
    let (n, bound) = (view.cells.len(), view.bound as u16);
    let mut rare = (0..bound / 2).map(|index| view.census.mask.rare(index, n));
    rare.find(|&value| search(view, n, value).is_none()).unwrap_or(bound)
}

/// A [`View`] without the values, which change while it is held.
#[derive(Clone, Copy)]
struct Inputs<'a> {
    rules: &'a OctalRules,
    census: &'a Census,
    horizon: &'a Horizon,
    width: Width,
}

impl<'a> Inputs<'a> {
    fn view(self, store: &'a Store) -> View<'a> {
        let Self { rules, census, horizon, width } = self;
        View { rules, census, horizon, cells: store.cells(), bound: store.bound(), width }
    }
}
