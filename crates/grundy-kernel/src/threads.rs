//! Sharing work between threads. Without the feature `threads` it all runs in turn.
//!
//! Tasks are stolen, never assigned: if no other core is free, the caller does them all, and a
//! thread with nothing to do sleeps after a few milliseconds.

#[cfg(feature = "threads")]
mod awake;

use std::ops::Range;

/// The threads of one table, started when first needed.
#[derive(Debug, Default)]
pub(crate) struct Pool {
    #[cfg(feature = "threads")]
    rayon: Option<rayon_core::ThreadPool>,
}

impl Pool {
    /// Runs `work` on `size` threads, or alone if the system has no threads to give.
    #[cfg(feature = "threads")]
    pub fn run<R: Send>(&mut self, size: usize, work: impl FnOnce(Threads) -> R + Send) -> R {
        // A step has too few tasks for more.
        let size = size.min(16);
        if size <= 1 {
            return work(Threads::ALONE);
        }
        if self.rayon.as_ref().is_none_or(|pool| pool.current_num_threads() != size) {
            self.rayon = rayon_core::ThreadPoolBuilder::new().num_threads(size).build().ok();
        }
        match &self.rayon {
            Some(pool) => awake::run(pool, || work(Threads { size })),
            None => work(Threads::ALONE),
        }
    }

    #[cfg(not(feature = "threads"))]
    pub fn run<R>(&mut self, _size: usize, work: impl FnOnce(Threads) -> R) -> R {
        work(Threads::ALONE)
    }
}

/// The threads at hand.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Threads {
    size: usize,
}

impl Threads {
    pub const ALONE: Self = Self { size: 1 };

    pub fn size(self) -> usize {
        self.size
    }

    /// Runs `first` on this thread, and `second` on whichever is free first.
    pub fn join<A: Send, B: Send>(
        self,
        first: impl FnOnce() -> A + Send,
        second: impl FnOnce() -> B + Send,
    ) -> (A, B) {
        #[cfg(feature = "threads")]
        if self.size > 1 {
            return awake::join(first, second);
        }
        (first(), second())
    }

    /// Cuts `items` into pieces of `piece` items, and calls `task` with each one's offset.
    pub fn for_each<T: Send>(
        self,
        items: &mut [T],
        piece: usize,
        task: &(dyn Fn(usize, &mut [T]) + Sync),
    ) {
        if items.len() <= piece {
            return task(0, items);
        }
        let middle = items.len().div_ceil(piece) / 2 * piece;
        let (left, right) = items.split_at_mut(middle);
        self.join(
            || self.for_each(left, piece, task),
            || self.for_each(right, piece, &|offset, items| task(middle + offset, items)),
        );
    }

    /// The answer of the first task in `range` that has one.
    pub fn find_first<R: Send>(
        self,
        mut range: Range<usize>,
        task: &(dyn Fn(usize) -> Option<R> + Sync),
    ) -> Option<R> {
        if self.size == 1 || range.len() <= 1 {
            return range.find_map(task);
        }
        let middle = range.start + range.len() / 2;
        let (left, right) = self.join(
            || self.find_first(range.start..middle, task),
            || self.find_first(middle..range.end, task),
        );
        left.or(right)
    }
}
