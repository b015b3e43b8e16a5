//! Runs one piece of work on several threads.

use std::sync::{PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};
use std::thread::yield_now;

use grundy_core::Budget;

/// The threads that a piece of work may use.
pub fn count(budget: &Budget) -> usize {
    if cfg!(feature = "threads") { budget.limits().threads.clamp(1, 256) } else { 1 }
}

/// Runs `work` on up to `count` threads, of which this is one, and gathers the results. The
/// work must get done however few threads the system grants.
pub fn run<T: Send>(count: usize, work: &(dyn Fn() -> T + Sync)) -> Vec<T> {
    if count <= 1 || !cfg!(feature = "threads") {
        return vec![work()];
    }
    std::thread::scope(|scope| {
        let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, work).ok();
        let helpers: Vec<_> = (1..count).filter_map(spawn).collect();
        let mut results = vec![work()];
        for helper in helpers {
            poll(|| helper.is_finished().then_some(()));
            results.push(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    })
}

pub(crate) fn read<T>(lock: &RwLock<T>) -> RwLockReadGuard<'_, T> {
    poll(|| lock.try_read().ok())
        .unwrap_or_else(|| lock.read().unwrap_or_else(PoisonError::into_inner))
}

/// The lock for writing, unless another thread has meanwhile made the change that `is_due`.
pub(crate) fn write_if<T>(
    lock: &RwLock<T>,
    is_due: impl Fn(&T) -> bool,
) -> Option<RwLockWriteGuard<'_, T>> {
    poll(|| match lock.try_write() {
        Ok(guard) => Some(Some(guard)),
        Err(_) => lock.try_read().is_ok_and(|guard| !is_due(&guard)).then_some(None),
    })
    .unwrap_or_else(|| Some(lock.write().unwrap_or_else(PoisonError::into_inner)))
}

/// Tries for some tens of milliseconds, before the caller goes to sleep. A virtual machine may wake
/// a thread on the core of another, and take most of a second to part them.
fn poll<T>(attempt: impl Fn() -> Option<T>) -> Option<T> {
    (0..100_000).find_map(|_| {
        attempt().or_else(|| {
            yield_now();
            None
        })
    })
}
