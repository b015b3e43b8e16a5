//! How the threads on one question keep out of each other's way.
//!
//! All of them search from the root. A thread marks the long searches that it is in, and the
//! others put those off while they have something else to do (Weill's ABDADA). The marks only
//! steer: a wrong one costs time, never correctness.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64};

const MARKS: usize = 1 << 13;

#[derive(Default)]
pub struct SharedState {
    pub nodes: AtomicU64,
    pub work: AtomicU64,
    /// The default limit on that work.
    pub steps: u64,
    stopped: AtomicBool,
    /// Absent while one thread works alone.
    marks: OnceLock<Box<[AtomicU32]>>,
}

/// The searches that some thread is in, by the hashes of their components.
#[derive(Clone, Copy)]
pub struct Marks<'a>(&'a [AtomicU32]);

/// Stops the other threads when its own leaves, even by a panic in a user's game.
pub struct StopGuard<'a>(&'a AtomicBool);

impl SharedState {
    pub fn new(nodes: u64, steps: u64) -> Self {
        Self { nodes: nodes.into(), steps, ..Self::default() }
    }

    /// Makes ready for threads to start, also after others have stopped.
    pub fn start_together(&self) {
        let marks = self.marks.get_or_init(|| (0..MARKS).map(|_| AtomicU32::new(0)).collect());
        marks.iter().for_each(|mark| mark.store(0, Relaxed));
        self.stopped.store(false, Relaxed);
    }

    pub fn marks(&self) -> Option<Marks<'_>> {
        self.marks.get().map(|marks| Marks(marks))
    }

    pub fn stop_on_drop(&self) -> StopGuard<'_> {
        StopGuard(&self.stopped)
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }
}

impl Drop for StopGuard<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

impl Marks<'_> {
    #[inline]
    fn locate(&self, hash: u64) -> (&AtomicU32, u32) {
        (&self.0[(hash >> (64 - MARKS.ilog2())) as usize], (hash >> 16) as u32 | 1)
    }

    #[inline]
    pub fn set(self, hash: u64) {
        let (mark, tag) = self.locate(hash);
        mark.store(tag, Relaxed);
    }

    #[inline]
    pub fn clear(self, hash: u64) {
        let (mark, tag) = self.locate(hash);
        _ = mark.compare_exchange(tag, 0, Relaxed, Relaxed);
    }

    #[inline]
    pub fn has(self, hash: u64) -> bool {
        let (mark, tag) = self.locate(hash);
        mark.load(Relaxed) == tag
    }
}
