//! Counts one thread's work and memory against the budget that all of them share.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use grundy_core::{Budget, Error, Reservation, Result};

/// The work of all threads on one question.
pub struct Totals {
    pub nodes: AtomicU64,
    steps: AtomicU64,
    most_steps: u64,
}

impl Totals {
    pub fn new(nodes: u64, most_steps: u64) -> Self {
        Self { nodes: nodes.into(), steps: 0.into(), most_steps }
    }
}

/// A step is the work of looking at one move on a small board.
pub struct Meter<'a> {
    budget: &'a Budget,
    totals: &'a Totals,
    /// Steps that are not in the totals yet.
    steps: u64,
    /// What the keys on the stack own on the heap.
    pub(super) key_bytes: usize,
    /// The bytes of the stack itself, when last measured.
    pub(super) stack_bytes: usize,
    memory: Reservation,
}

impl<'a> Meter<'a> {
    /// The steps between two looks at the other threads and the watcher.
    pub(super) const BATCH: u64 = 2048;
    /// The work of a step, in the units of `Budget::spend`.
    const WORK: u64 = 150;

    pub(super) fn new(budget: &'a Budget, totals: &'a Totals) -> Result<Self> {
        let memory = budget.reserve("the search's stack", 0)?;
        Ok(Self { budget, totals, steps: 0, key_bytes: 0, stack_bytes: 0, memory })
    }

    /// For a game whose moves are many or slow: counts `steps` more, and `bytes` that the
    /// parts just handed over own on the heap.
    #[inline]
    pub fn charge(&mut self, steps: u64, bytes: usize) -> Result<()> {
        self.steps += steps;
        self.key_bytes += bytes;
        if self.steps >= 4 * Self::BATCH || bytes > 1 << 12 { self.review() } else { Ok(()) }
    }

    #[inline(always)]
    pub(super) fn count(&mut self, steps: u64) {
        self.steps += steps;
    }

    #[inline(always)]
    pub(super) fn is_due(&self) -> bool {
        self.steps >= Self::BATCH
    }

    pub(super) fn review(&mut self) -> Result<()> {
        let steps = std::mem::take(&mut self.steps);
        if self.totals.steps.fetch_add(steps, Relaxed) + steps > self.totals.most_steps {
            return Err(Error::limit(format!(
                "the search stopped at its limit of {} steps; raise it with --steps",
                self.totals.most_steps
            )));
        }
        let bytes = (self.key_bytes + self.stack_bytes) as u64;
        if bytes != self.memory.bytes() {
            self.memory.resize(bytes)?;
        }
        self.budget.spend(steps * Self::WORK)?;
        self.budget.check()
    }
}
