//! The one allowance of work that a question has.

use grundy_core::{Budget, MINUTE, Result};

use crate::Context;

/// The work that every question may take.
const BASE_WORK: u64 = MINUTE / 2;
/// The further work for each byte of memory. A search that gets anywhere fills memory faster,
/// so large boards and tables keep the time that they need.
const WORK_PER_BYTE: u64 = 100;
/// The work for a heap in a window, which takes no memory to speak of.
pub(crate) const LONG_RUN: u64 = 10 * MINUTE;
/// A question may take so many searches that each reach the limit on steps.
pub(crate) const SEARCHES: u64 = 4;

impl Context {
    /// The budget of one question.
    pub(crate) fn allowance(&self) -> Budget {
        let limits = self.budget.limits();
        let default = limits.memory.saturating_mul(WORK_PER_BYTE).saturating_add(BASE_WORK);
        let given = self.budget.work_limit(0).saturating_mul(SEARCHES);
        // Whoever names the last heap, or saves the work, expects a long run.
        let is_long = limits.max_heap.is_some() || self.budget.journal().is_some();
        let work = if is_long { u64::MAX } else { default.max(given) };
        self.budget.allowing_long_runs(work, work.max(LONG_RUN))
    }

    /// Answers one question within one allowance.
    pub(crate) fn ask<T>(&self, question: impl FnOnce(&Budget) -> Result<T>) -> Result<T> {
        let budget = self.allowance();
        question(&budget).map_err(|error| budget.blame(error))
    }

    // Hidden, since the command and the Python package count their input and output with it.
    #[doc(hidden)]
    pub fn budget(&self) -> &Budget {
        &self.budget
    }
}
