//! One thread's work and memory, counted against the budget that all threads share.

use grundy_core::{Budget, Meter, Reservation, Result, STEP};

use crate::shared::SharedState;

/// A game that has counted so many steps since the last review gets one of its own.
const LONGEST_EXPANSION: u64 = 8192;

pub struct Usage<'a> {
    pub meter: Meter<'a>,
    /// The steps that the game has counted since the last review.
    charged: u64,
    /// The work that the allowance is owed beside the steps.
    surcharge: u64,
    /// What the keys on the stack own on the heap.
    pub(super) key_bytes: usize,
    /// The bytes of the stack itself, when last measured.
    pub(super) stack_bytes: usize,
    memory: Reservation,
}

impl<'a> Usage<'a> {
    pub(super) fn new(budget: &'a Budget, shared: &'a SharedState, cost: u64) -> Result<Self> {
        let meter = budget.steps(shared.steps).sharing(&shared.work, cost);
        let memory = budget.reserve("the search's stack", 0)?;
        Ok(Self { meter, charged: 0, surcharge: 0, key_bytes: 0, stack_bytes: 0, memory })
    }

    /// For a game whose moves are many or slow: counts `steps` more, and `bytes` that the
    /// parts just handed over own on the heap.
    #[inline]
    pub fn charge(&mut self, steps: u64, bytes: usize) -> Result<()> {
        self.meter.count(steps * STEP);
        self.charged += steps;
        self.key_bytes += bytes;
        if self.charged >= LONGEST_EXPANSION || bytes > 1 << 12 { self.review() } else { Ok(()) }
    }

    /// For steps that took longer than usual. An allowance that was given in steps ignores it.
    #[inline]
    pub fn surcharge(&mut self, work: u64) {
        self.surcharge += work;
    }

    pub(super) fn review(&mut self) -> Result<()> {
        self.charged = 0;
        let (budget, surcharge) = (self.meter.budget, std::mem::take(&mut self.surcharge));
        if budget.limits().steps.is_none() {
            budget.spend(surcharge)?;
        }
        self.meter.review()?;
        let bytes = (self.key_bytes + self.stack_bytes) as u64;
        if bytes != self.memory.bytes() {
            self.memory.resize(bytes)?;
        }
        budget.check()
    }
}
