//! Spots a table that has become periodic, so that the rest is a copy.

use grundy_core::{Budget, Result, repeat};

use crate::{Cells, OctalRules, with_cells};

/// A period that holds for every heap past `cells`, if they prove one. Takes linear time.
///
/// Theorem (Guy and Smith, 1956): let an octal game take at most `t` tokens a move. If
/// `g(n + p) = g(n)` for `1 <= start <= n < 2 * start + p + t`, it holds for all `n >= start`.
/// So it is enough that the cells from `(len - t) / 2` on also occur `p` places earlier.
pub(crate) fn proved_period(
    rules: &OctalRules,
    cells: Cells<'_>,
    budget: &Budget,
) -> Result<Option<usize>> {
    let middle = cells.len().saturating_sub(rules.longest()) / 2;
    if rules.unequal || middle < 2 {
        return Ok(None);
    }
    let window = cells.len() - middle;
    let found = with_cells!(cells, g => repeat::find::<_, u64>(&g[1..], window, false, budget))?;
    Ok(found.map(|period| period.length))
}
