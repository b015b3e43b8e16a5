//! The one meter of work. A unit of work is about a nanosecond, but it is counted and never timed.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::{Budget, Error, Progress, Result, Setting};

/// The work of one of `Limits::steps`, in every game: about a look at one move.
pub const STEP: u64 = 100;
/// The work of about a minute.
pub const MINUTE: u64 = 60_000_000_000;
/// The default limit of a search, in steps: about ten seconds.
pub const DEFAULT_STEPS: u64 = 100_000_000;
/// The work between two reviews.
const BATCH: u64 = 2048 * STEP;

impl Budget {
    /// A meter for one search, which may take `default` steps unless the limits say otherwise.
    pub fn steps(&self, default: u64) -> Meter<'_> {
        let limit = self.work_limit(default);
        Meter {
            budget: self,
            taken: 0,
            paid: 0,
            due: limit.min(BATCH),
            limit,
            shared: None,
            cost: 1,
        }
    }

    /// The work that such a search may take.
    #[doc(hidden)]
    pub fn work_limit(&self, default: u64) -> u64 {
        self.limits().steps.unwrap_or(default).saturating_mul(STEP)
    }

    /// Refuses such a search before it starts, if it is known to take too much `work`.
    #[doc(hidden)]
    pub fn afford(&self, work: u64, default: u64) -> Result<()> {
        let (steps, limit) = (work.div_ceil(STEP), self.work_limit(default) / STEP);
        if steps <= limit {
            return Ok(());
        }
        let cause = format!("the search takes at least {steps} steps, past the limit of {limit}");
        Err(Error::past(Setting::Steps, cause))
    }
}

/// The error of a search that has done the work that its `limit` allows.
pub fn out_of_steps(limit: u64) -> Error {
    let steps = limit / STEP;
    Error::past(Setting::Steps, format!("the search stopped at its limit of {steps} steps"))
}

/// Counts the work of one search against its limit and the question's allowance.
#[derive(Debug)]
pub struct Meter<'a> {
    /// What the search runs under.
    pub budget: &'a Budget,
    taken: u64,
    /// How much of it the allowance has been charged for.
    paid: u64,
    /// The next review comes when more than this is taken.
    due: u64,
    limit: u64,
    /// What all threads of the search have paid, if it has several.
    shared: Option<&'a AtomicU64>,
    /// What the allowance is charged for each unit.
    cost: u64,
}

impl<'a> Meter<'a> {
    /// Takes one step.
    #[inline]
    pub fn take(&mut self) -> Result<()> {
        self.spend(STEP)
    }

    /// Takes `count` steps at once.
    #[inline]
    pub fn take_many(&mut self, count: u64) -> Result<()> {
        self.spend(count.saturating_mul(STEP))
    }

    /// Takes a step for each of so many items.
    #[doc(hidden)]
    #[inline]
    pub fn take_each(&mut self, items: usize) -> Result<()> {
        self.take_many(items as u64)
    }

    /// Counts `work`, and now and then reviews and reports it.
    #[doc(hidden)]
    #[inline]
    pub fn spend(&mut self, work: u64) -> Result<()> {
        self.taken = self.taken.saturating_add(work);
        if self.is_due() { self.report() } else { Ok(()) }
    }

    /// Counts `work` and returns true, if the limit leaves that much. Work that has saturated is
    /// past any limit, even one that has saturated too.
    #[doc(hidden)]
    pub fn try_spend(&mut self, work: u64) -> Result<bool> {
        let fits = work < u64::MAX && work <= self.limit.saturating_sub(self.taken);
        if fits { self.spend(work).map(|()| true) } else { Ok(false) }
    }

    /// The meter of one of several threads, which have one limit on their `total`. Steps that take
    /// `cost` times the usual time are charged so to the allowance, unless that was given in steps.
    #[doc(hidden)]
    #[must_use]
    pub fn sharing(mut self, total: &'a AtomicU64, cost: u64) -> Self {
        (self.shared, self.cost) = (Some(total), self.budget.limits().steps.map_or(cost, |_| 1));
        self
    }

    /// Only counts. A hot loop does that, and reviews when it is due.
    #[doc(hidden)]
    #[inline(always)]
    pub fn count(&mut self, work: u64) {
        self.taken += work;
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn is_due(&self) -> bool {
        self.taken > self.due
    }

    /// Fails if the limit or the allowance is used up.
    #[doc(hidden)]
    pub fn review(&mut self) -> Result<()> {
        let unpaid = self.taken - std::mem::replace(&mut self.paid, self.taken);
        let total = self.shared.map_or(self.taken, |all| all.fetch_add(unpaid, Relaxed) + unpaid);
        if total > self.limit {
            // One large piece of work is refused, not done.
            _ = self.budget.spend(unpaid.min(BATCH));
            return Err(out_of_steps(self.limit));
        }
        self.due = self.limit.min(self.taken.saturating_add(BATCH));
        self.budget.spend(unpaid.saturating_mul(self.cost))
    }

    #[cold]
    fn report(&mut self) -> Result<()> {
        self.review()?;
        self.budget.report(Progress::new("steps", self.taken / STEP))
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        // Whoever spends next hears that the allowance is gone.
        _ = self.budget.spend((self.taken - self.paid).saturating_mul(self.cost));
    }
}
