//! Keeps threads awake between tasks.
//!
//! A task takes about 0.1 ms, and so does waking a core. Rayon lets a thread sleep much sooner.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rayon_core::{ThreadPool, Yield};

/// After so many looks for a task in vain, the waiting is left to Rayon.
const PATIENCE: u32 = 1 << 14;

/// Clears its flag when dropped, so that a panic leaves nobody waiting.
struct Busy<'a>(&'a AtomicBool);

impl Drop for Busy<'_> {
    fn drop(&mut self) {
        self.0.store(false, Relaxed);
    }
}

/// Does other threads' tasks while `busy` is set.
fn help_while(busy: &AtomicBool) {
    let mut idle = 0;
    while busy.load(Relaxed) && idle < PATIENCE {
        if rayon_core::yield_now() == Some(Yield::Executed) {
            idle = 0;
        } else {
            idle += 1;
            // Where the cores are shared, whoever has work gets this one.
            std::thread::yield_now();
        }
    }
}

/// Runs `work` on one thread of `pool`, while the others stand by.
pub fn run<R: Send>(pool: &ThreadPool, work: impl FnOnce() -> R + Send) -> R {
    let (work, busy) = (Mutex::new(Some(work)), AtomicBool::new(true));
    let results = pool.broadcast(|thread| {
        if thread.index() > 0 {
            help_while(&busy);
            return None;
        }
        let _busy = Busy(&busy);
        work.lock().ok()?.take().map(|work| work())
    });
    results.into_iter().flatten().next().expect("the first thread did the work")
}

/// As `rayon_core::join`.
pub fn join<A: Send, B: Send>(
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    let stolen = AtomicBool::new(false);
    rayon_core::join(
        || {
            let result = first();
            help_while(&stolen);
            result
        },
        || {
            stolen.store(true, Relaxed);
            let _busy = Busy(&stolen);
            second()
        },
    )
}
