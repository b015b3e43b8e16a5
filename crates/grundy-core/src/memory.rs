//! Memory that is no table: input, output, and allocations that the system may refuse.

use std::cell::Cell;

use crate::{Budget, Reservation, Result};

/// So many bytes of input or output count as part of the program, so that a small question
/// can be put and answered beside full tables.
pub const UNCOUNTED: u64 = 1 << 16;

thread_local! {
    static MAY_FAIL: Cell<bool> = const { Cell::new(false) };
}

/// Sets aside what `bytes` of input or output take beyond [`UNCOUNTED`].
pub fn reserve(budget: &Budget, purpose: &'static str, bytes: u64) -> Result<Reservation> {
    budget.reserve(purpose, bytes.saturating_sub(UNCOUNTED))
}

/// Runs an allocation whose failure the caller handles. Any other that fails ends the command.
pub fn fallible<T>(allocate: impl FnOnce() -> T) -> T {
    let outer = MAY_FAIL.replace(true);
    let result = allocate();
    MAY_FAIL.set(outer);
    result
}

/// Whether this thread is inside [`fallible`].
pub fn is_fallible() -> bool {
    MAY_FAIL.get()
}
