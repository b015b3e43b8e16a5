//! The table, and the loop that extends it.

use grundy_core::cpu::Level;
use grundy_core::{Budget, Progress, Result};

use crate::cells::Store;
use crate::plan::{Choice, Method, NANOSECOND, Plan};
use crate::simd::Width;
use crate::threads::{Pool, Threads};
use crate::{Cells, OctalRules};

/// Less work than this, in nanoseconds, is not worth waking a thread for.
pub(crate) const SHARED_WORK: u64 = if cfg!(test) { 1 } else { 2_000_000 };

/// The proved values of heaps `0..len`.
#[derive(Debug)]
pub struct OctalTable {
    pub(crate) rules: OctalRules,
    pub(crate) store: Store,
    plan: Option<Plan>,
    pool: Pool,
    pub(crate) width: Width,
    pub(crate) choice: Choice,
    /// The total that progress reports show. `None` shows the length asked for.
    pub goal: Option<u64>,
    /// In picoseconds.
    work: u128,
}

impl OctalTable {
    /// An empty table.
    pub fn new(rules: OctalRules, budget: &Budget) -> Result<Self> {
        Ok(Self {
            rules,
            store: Store::new(budget)?,
            plan: None,
            pool: Pool::default(),
            width: Width::of(Level::best()),
            choice: Choice::Cheapest,
            goal: None,
            work: 0,
        })
    }

    /// Adds the values of the next heaps, which an earlier table of the same game proved.
    pub fn append_proved(&mut self, values: Cells<'_>) -> Result<()> {
        self.plan = None;
        self.store.extend(values)
    }

    /// Computes the heaps `0..len`. After a failure the table keeps what it has proved.
    pub fn extend_to(&mut self, len: usize, budget: &Budget) -> Result<()> {
        if len <= self.len() {
            return Ok(());
        }
        self.store.set_room(len)?;
        let mut result = Ok(());
        while result.is_ok() && self.len() < len {
            result = self.follow_plan(len, budget);
        }
        self.store.set_room(self.len())?;
        result
    }

    /// Goes on towards `len` for as long as one plan holds.
    fn follow_plan(&mut self, len: usize, budget: &Budget) -> Result<()> {
        let Self { rules, store, width, .. } = self;
        let plan = match self.plan.take() {
            Some(plan) if plan.holds(store) => plan,
            old => Plan::review(old, rules, store, *width, self.choice, budget)?,
        };
        let plan = self.plan.insert(plan);
        let (start, end) = (store.len(), len.min(plan.until));
        let work = ((end - start) as u64).saturating_mul(plan.cost) / NANOSECOND;
        let shared = work >= SHARED_WORK && !matches!(plan.method, Method::Periodic(_));
        let total = self.goal.unwrap_or(len as u64);
        let result = self.pool.run(if shared { budget.limits().threads } else { 1 }, |threads| {
            let mut paid = start;
            while store.len() < end && plan.holds(store) {
                budget.spend((store.len() - paid) as u64 * plan.cost / NANOSECOND)?;
                paid = store.len();
                budget.report(Progress::new("heaps", store.len() as u64).of(total))?;
                match &mut plan.method {
                    Method::Periodic(period) => {
                        store.repeat(*period, end.min(store.len() + (1 << 22)))
                    }
                    Method::Sparse(sparse) => {
                        if let Some(value) = sparse.step(rules, store, end, threads, budget)? {
                            store.push(value.into())?;
                            sparse.census.note(store.len() - 1, value);
                        }
                    }
                    Method::Dense(dense) => {
                        let threads = if 64 * plan.cost < SHARED_WORK * 10 {
                            Threads::ALONE
                        } else {
                            threads
                        };
                        dense.step(rules, store, end, *width, threads)?;
                    }
                }
            }
            budget.spend((store.len() - paid) as u64 * plan.cost / NANOSECOND)
        });
        self.work += (store.len() - start) as u128 * u128::from(plan.cost);
        result
    }

    /// Whether the table now goes on by the method of a window, which is then no slower.
    pub fn is_sparse(&mut self, budget: &Budget) -> Result<bool> {
        let plan = match &mut self.plan {
            Some(plan) => plan,
            none => none.insert(Plan::review(
                None,
                &self.rules,
                &self.store,
                self.width,
                self.choice,
                budget,
            )?),
        };
        Ok(matches!(plan.method, Method::Sparse(_)))
    }

    #[cfg(test)]
    pub(crate) fn has_cutoff(&self) -> bool {
        let method = self.plan.as_ref().map(|plan| &plan.method);
        matches!(method, Some(Method::Dense(dense)) if dense.cutoff.is_some())
    }

    /// Frees what the method holds beside the values.
    pub fn rest(&mut self) {
        self.plan = None;
    }

    /// How many heaps have proved values.
    #[inline]
    #[expect(clippy::len_without_is_empty, reason = "nobody asks")]
    pub fn len(&self) -> usize {
        self.store.len()
    }

    /// The value of heap `n`, which must be below [`len`](Self::len).
    #[inline]
    pub fn get(&self, n: usize) -> u32 {
        self.cells().get(n)
    }

    /// All proved values.
    #[inline]
    pub fn cells(&self) -> Cells<'_> {
        self.store.cells()
    }

    /// The cost of the heaps that this table has computed, in about nanoseconds on one core.
    /// It depends on neither threads, nor vector width, nor the steps in which the table grew.
    pub fn work(&self) -> u64 {
        u64::try_from(self.work / u128::from(NANOSECOND)).unwrap_or(u64::MAX)
    }
}
