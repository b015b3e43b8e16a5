//! Spots a table that has become periodic, so that the rest is a copy.

use crate::{Cells, OctalRules};

/// A period that holds for every heap past `cells`, if they prove one. Takes linear time.
///
/// Theorem (Guy and Smith, 1956): let an octal game take at most `t` tokens a move. If
/// `g(n + p) = g(n)` for `1 <= start <= n < 2 * start + p + t`, it holds for all `n >= start`.
/// So it is enough that the cells from `(len - t) / 2` on also occur `p` places earlier.
pub(crate) fn proved_period(rules: &OctalRules, cells: Cells<'_>) -> Option<usize> {
    let middle = cells.len().checked_sub(rules.longest())? / 2;
    if rules.unequal || middle < 2 {
        return None;
    }
    let (bytes, width) = cells.bytes();
    let (earlier, tail) = (&bytes[width..bytes.len() - width], &bytes[middle * width..]);
    let found = memchr::memmem::rfind(earlier, tail)?;
    found.is_multiple_of(width).then(|| middle - 1 - found / width)
}
