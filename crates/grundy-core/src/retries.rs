//! Bounds the work that one question loses to searches that fail.

use crate::{Budget, DEFAULT_STEPS};

/// The work that may still go into searches that reach a limit.
///
/// A question carries on after such a search, with the next part of a sum or the next row of a
/// table. Without this bound each of those could fail as slowly as the first.
pub struct Retries(u64);

impl Retries {
    /// As much as two searches that run into their limit of steps, and at least a second.
    pub fn new(budget: &Budget) -> Self {
        Self(budget.work_limit(DEFAULT_STEPS).saturating_mul(2).max(1_000_000_000))
    }

    pub fn are_used_up(&self) -> bool {
        self.0 == 0
    }

    /// Runs `search`, and counts its work if its result has `failed`.
    pub fn run<T>(
        &mut self,
        budget: &Budget,
        search: impl FnOnce() -> T,
        failed: impl FnOnce(&T) -> bool,
    ) -> T {
        let before = budget.work_left();
        let result = search();
        if failed(&result)
            && let Some((before, after)) = before.zip(budget.work_left())
        {
            self.0 = if after == 0 { 0 } else { self.0.saturating_sub(before - after) };
        }
        result
    }
}
