//! Chooses the method from the values so far, and estimates what a heap will cost.
//!
//! A plan is reviewed at heaps that depend on the values alone, so the cost that a table
//! reports depends on neither threads, nor vector width, nor the steps in which it grew.

mod cost;

use grundy_core::{Budget, Result};

pub(crate) use self::cost::{NANOSECOND, sparse_cost};
use self::cost::{cutoff_cost, dense_cost};
use crate::OctalRules;
use crate::cells::Store;
use crate::dense::{Cutoff, Dense};
use crate::periodic::proved_period;
use crate::simd::Width;
use crate::sparse::{self, Census, Mask, Sparse};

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

/// A method that a plan weighs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    Sparse,
    Dense,
    /// Dense, with a cutoff at this depth.
    Cutoff(usize),
}

/// Which methods a plan may use. Tests hold a table to one, where it would choose another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Choice {
    Cheapest,
    #[cfg(test)]
    Only(Way),
}

impl Choice {
    /// One of the ways that apply, with its cost. The first is dense.
    fn of(self, ways: &[(Way, u64)]) -> (Way, u64) {
        let chosen = match self {
            Self::Cheapest => ways.iter().copied().min_by_key(|&(_, cost)| cost),
            #[cfg(test)]
            Self::Only(only) => ways
                .iter()
                .find(|(way, _)| std::mem::discriminant(way) == std::mem::discriminant(&only))
                .map(|&(_, cost)| (only, cost)),
        };
        chosen.unwrap_or(ways[0])
    }
}

impl Plan {
    /// Whether the plan still suits the table.
    pub fn holds(&self, store: &Store) -> bool {
        let census = match &self.method {
            Method::Periodic(_) => None,
            Method::Sparse(sparse) => Some(&sparse.census),
            Method::Dense(dense) => dense.census(),
        };
        store.len() < self.until
            && store.bound() == self.bound
            && !census.is_some_and(Census::is_stale)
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
            Some(Method::Dense(Dense { cutoff: Some(old), .. })) => {
                sparse = Some(Box::new(Sparse::new(*old.census, width)))
            }
            Some(Method::Dense(old)) => dense = Some(old),
            _ => {}
        }
        let sparse = take_census(sparse, rules, store, width, budget)?;
        let mut ways = vec![(Way::Dense, dense_cost(rules, len.midpoint(until) / 2, bound))];
        if let Some(sparse) = &sparse {
            let depths = sparse.depths(rules, store, budget)?;
            if bound <= sparse::LARGEST_BOUND {
                ways.push((Way::Sparse, sparse_cost(sparse, &depths, rules, store)));
            }
            if Cutoff::BOUNDS.contains(&bound) && !rules.unequal {
                let cost = |depth| cutoff_cost(&sparse.census, &depths, depth, rules, store);
                let tried = (9..len.ilog2()).flat_map(|bits| [2, 3].map(|half| half << (bits - 1)));
                ways.extend(tried.map(|depth| (Way::Cutoff(depth), cost(depth))));
            }
        }
        let (way, cost) = choice.of(&ways);
        // In a long sparse table, looking for a period would cost as much as it could save.
        if choice == Choice::Cheapest
            && (way != Way::Sparse || len < 1 << 16)
            && let Some(period) = proved_period(rules, cells, budget)?
        {
            let method = Method::Periodic(period);
            return Ok(Self { method, until: usize::MAX, cost: NANOSECOND / 2, bound });
        }
        let method = match (way, sparse) {
            (Way::Sparse, Some(mut sparse)) => {
                sparse.pace = pace(cost, width);
                Method::Sparse(sparse)
            }
            (Way::Cutoff(depth), Some(sparse)) => {
                let cutoff = Some(Cutoff { census: Box::new(sparse.census), depth, width });
                Method::Dense(Dense::renew(dense, cutoff, rules, store, budget)?)
            }
            _ => Method::Dense(Dense::renew(dense, None, rules, store, budget)?),
        };
        Ok(Self { method, until, cost, bound })
    }
}

/// The nanoseconds that a heap of this cost takes with these vectors.
pub(crate) fn pace(cost: u64, width: Width) -> usize {
    (cost / NANOSECOND) as usize * 64 / width.lanes()
}

/// The mask and the rare heaps, unless too many are rare for any method to gain by them.
pub(crate) fn take_census(
    old: Option<Box<Sparse>>,
    rules: &OctalRules,
    store: &Store,
    width: Width,
    budget: &Budget,
) -> Result<Option<Box<Sparse>>> {
    let (len, bound, cells) = (store.len(), store.bound(), store.cells());
    if rules.splits.is_empty()
        || len < Sparse::least_len(rules)
        || !(2..=*Cutoff::BOUNDS.end()).contains(&bound)
    {
        return Ok(None);
    }
    if let Some(old) = old.filter(|old| !old.census.is_stale()) {
        return Ok(Some(old));
    }
    let (mask, count) = Mask::best(rules, cells, bound, budget)?;
    if count > len / 8 + 256 {
        return Ok(None);
    }
    Ok(Some(Box::new(Sparse::new(Census::take(mask, count, cells, budget)?, width))))
}
