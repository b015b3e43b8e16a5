//! Chooses the method from the values so far, and estimates what a heap will cost.
//!
//! A plan is reviewed at heaps that depend on the values alone, so the cost that a table
//! reports depends on neither threads, nor vector width, nor the steps in which it grew.

use grundy_core::{Budget, Result};

use crate::OctalRules;
use crate::cells::Store;
use crate::dense::Dense;
use crate::periodic::proved_period;
use crate::simd::Width;
use crate::sparse::{self, Census, Mask, Sample, Sparse};

/// Costs are in picoseconds.
pub(crate) const NANOSECOND: u64 = 1000;

#[derive(Debug)]
pub(crate) enum Method {
    Periodic(usize),
    Sparse(Box<Sparse>),
    Dense(Dense),
}

/// How a table goes on for now.
#[derive(Debug)]
pub(crate) struct Plan {
    pub method: Method,
    /// The heap at which to think again.
    pub until: usize,
    /// The cost of a heap.
    pub cost: u64,
    bound: usize,
}

/// Which methods a plan may use. Tests hold a table to one, where it would choose another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Choice {
    Cheapest,
    #[cfg(test)]
    Sparse,
    #[cfg(test)]
    Dense,
}

impl Plan {
    /// Whether the plan still suits the table.
    pub fn holds(&self, store: &Store) -> bool {
        let stale = matches!(&self.method, Method::Sparse(sparse) if sparse.census.is_stale());
        store.len() < self.until && store.bound() == self.bound && !stale
    }

    /// The plan that follows `old`.
    pub fn review(
        old: Option<Self>,
        rules: &OctalRules,
        store: &Store,
        width: Width,
        choice: Choice,
        budget: &Budget,
    ) -> Result<Self> {
        let (len, bound, cells) = (store.len(), store.bound(), store.cells());
        // Four reviews for each doubling, at the same heaps wherever a table was resumed.
        let until = (len + 1).next_multiple_of(1 << (len.max(256).ilog2() - 2));
        let (mut sparse, mut dense) = (None, None);
        match old.filter(|old| old.bound == bound).map(|old| old.method) {
            Some(Method::Sparse(old)) => sparse = Some(old),
            Some(Method::Dense(old)) => dense = Some(old),
            _ => {}
        }
        let dense_cost = dense_cost(rules, len.midpoint(until), bound);
        let sparse = sparse_plan(sparse, rules, store, width, budget)?;
        let sparse = sparse.filter(|&(_, cost)| match choice {
            Choice::Cheapest => cost < dense_cost,
            #[cfg(test)]
            forced => forced == Choice::Sparse,
        });
        // In a long sparse table, looking for a period would cost as much as it could save.
        if choice == Choice::Cheapest
            && (sparse.is_none() || len < 1 << 16)
            && let Some(period) = proved_period(rules, cells, budget)?
        {
            let method = Method::Periodic(period);
            return Ok(Self { method, until: usize::MAX, cost: NANOSECOND / 2, bound });
        }
        let (method, cost) = match sparse {
            Some((mut sparse, cost)) => {
                sparse.pace = pace(cost, width);
                (Method::Sparse(sparse), cost)
            }
            None => (Method::Dense(Dense::renew(dense, rules, store, budget)?), dense_cost),
        };
        Ok(Self { method, until, cost, bound })
    }
}

/// The nanoseconds that a heap of this cost takes with these vectors.
pub(crate) fn pace(cost: u64, width: Width) -> usize {
    (cost / NANOSECOND) as usize * 64 / width.lanes()
}

/// The weights here and below are fitted to timings with AVX-512. They steer speed, never values.
fn dense_cost(rules: &OctalRules, n: usize, bound: usize) -> u64 {
    let (splits, bound) = (if rules.splits.is_empty() { 0 } else { n as u64 / 2 }, bound as u64);
    let marked = 300 * splits;
    let sieved = 1000 * bound + splits * (12 + 5 * bound.div_ceil(1024));
    let takes = rules.singles.len() as u64 + rules.splits.len() as u64 * bound.div_ceil(128);
    marked.min(sieved) + (80 + takes) * NANOSECOND
}

/// The sparse method and its cost, if it applies.
pub(crate) fn sparse_plan(
    old: Option<Box<Sparse>>,
    rules: &OctalRules,
    store: &Store,
    width: Width,
    budget: &Budget,
) -> Result<Option<(Box<Sparse>, u64)>> {
    let (len, bound, cells) = (store.len(), store.bound(), store.cells());
    if rules.splits.is_empty()
        || len < Sparse::least_len(rules)
        || !(2..=sparse::LARGEST_BOUND).contains(&bound)
    {
        return Ok(None);
    }
    let sparse = match old.filter(|old| !old.census.is_stale()) {
        Some(old) => old,
        None => {
            let (mask, count) = Mask::best(rules, cells, bound, budget)?;
            if count > len / 8 + 256 {
                return Ok(None);
            }
            Box::new(Sparse::new(Census::take(mask, count, cells, budget)?, width))
        }
    };
    let cost = sparse_cost(&sparse, rules, store, budget)?;
    Ok(Some((sparse, cost)))
}

pub(crate) fn sparse_cost(
    sparse: &Sparse,
    rules: &OctalRules,
    store: &Store,
    budget: &Budget,
) -> Result<u64> {
    let (len, bound, cells, census) = (store.len(), store.bound(), store.cells(), &sparse.census);
    let sample = Sample::take(census.mask, cells, bound);
    let (rare, takes) = (census.below(len) as u64, rules.splits.len() as u64);
    let (groups, variety) = (sample.groups(rules.splits.len()) as u64, sample.variety() as u64);
    let near = census.below(64) as u64 * takes + rules.singles.len() as u64;
    let is_tabulated = groups <= 8 && rules.longest() <= 8;
    let guess = 4000 + 8 * rare * (groups + 2) + 500 * if is_tabulated { groups } else { near };
    let guess =
        sparse.tiny_strikes(rules, store).map_or(guess, |strikes| 500 + 20 * strikes as u64);
    let prove =
        (160 * groups * variety / takes.min(4)).max(3 * sparse.depth(rules, store, budget)?);
    // A miss costs a search of every split, a short span's proof and the guesses after it.
    let miss = 15 * takes * len as u64 + 300 * prove + 100 * guess + 5000 * NANOSECOND;
    let misses = rare - census.below(len - len / 8) as u64;
    // Witnesses are chosen afresh at most about once for each doubling.
    let setup = 100_000 * NANOSECOND + 16 * groups * variety * 100 * NANOSECOND;
    Ok(guess + prove + (misses.saturating_mul(miss).saturating_add(setup / 2)) / (len as u64 / 8))
}
