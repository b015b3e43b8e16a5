//! Periods that are merely seen, in the values of a game whose structure is unknown.

use grundy_core::{Budget, PeriodSearch, Result, repeat};

/// The largest heap to observe where `Limits::max_heap` names none.
const DEFAULT_LAST: u64 = 1 << 20;

/// Looks for a period, perhaps with a saltus, in the heaps up to `Limits::max_heap` or 2^20.
///
/// `extend(values, len)` appends values, from heap 0 up, until there are `len`; each batch is a
/// quarter larger. It ends the search by appending fewer, as when its own work is spent. If no
/// largest heap was asked for, a limit that it runs into after the first batch does the same.
pub fn observe(
    budget: &Budget,
    mut extend: impl FnMut(&mut Vec<u64>, usize) -> Result<()>,
) -> Result<PeriodSearch> {
    let asked = budget.limits().max_heap;
    let goal =
        usize::try_from(asked.unwrap_or(DEFAULT_LAST)).unwrap_or(usize::MAX).saturating_add(1);
    let mut memory = budget.reserve("the table of values", 0)?;
    let mut values = Vec::new();
    while values.len() < goal {
        let known = values.len();
        let len = goal.min(known + known / 4 + 64);
        memory.resize(8 * len as u64)?;
        values.reserve_exact(len - known);
        match extend(&mut values, len) {
            Err(error) if error.is_limit() && asked.is_none() && known > 0 => break,
            result => result?,
        }
        if values.len() < len {
            break;
        }
    }
    values.truncate(goal);
    let periodicity = repeat::observed(&values, true, budget)?;
    Ok(PeriodSearch::new(periodicity, values.len().saturating_sub(1) as u64))
}
