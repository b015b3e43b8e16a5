//! The one allowance of work that a question has. A unit is about a nanosecond.

use grundy_core::{Budget, ErrorKind, Result, STEP};

use crate::sweep::Reach;

/// The default for all that `pattern` or `check` does.
const WORK: u64 = 8_000_000_000;
/// What ranges that were given must leave for the rest.
const AFTER_RANGES: u64 = 3_500_000_000;
/// A cell that is kept is copied and compared several times.
const KEPT_CELL_WORK: u64 = 2000;
/// How far the work at one large position may run past its allowance.
const LARGE_OVERRUN: u64 = 2_000_000;

/// The budget for a whole question.
pub fn for_question(budget: &Budget) -> Budget {
    budget.allowing(budget.work_limit(0).max(WORK))
}

/// The percentage of the default that is left, up to 100.
pub fn granted(budget: &Budget) -> u64 {
    budget.work_left().map_or(100, |left| left.min(WORK) / (WORK / 100))
}

/// Passes on an interruption, and leaves any other error to the caller.
pub fn unless_interrupted<T>(result: Result<T>) -> Result<Result<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::Interrupted => Err(error),
        result => Ok(result),
    }
}

/// All that is left of `budget` but `reserve`.
pub fn leaving(reserve: u64, budget: &Budget) -> Budget {
    budget.allowing(budget.work_left().unwrap_or(u64::MAX).saturating_sub(reserve))
}

/// How far ranges that were given are swept, with their cells kept or not.
pub fn for_ranges(are_kept: bool, budget: &Budget) -> Reach {
    let left = budget.work_left().unwrap_or(u64::MAX);
    match are_kept {
        true => Reach { work: left.saturating_sub(AFTER_RANGES), cells: left / KEPT_CELL_WORK },
        false => Reach { work: left - left / 8, cells: u64::MAX },
    }
}

/// The same budget, for positions of any size. Rules count their steps only between operations,
/// so one on a huge number or list has to be refused beforehand.
pub fn for_large_positions(budget: &Budget) -> Budget {
    budget.at_most(budget.work_left().unwrap_or(u64::MAX).saturating_add(LARGE_OVERRUN) / STEP)
}
