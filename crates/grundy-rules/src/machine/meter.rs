//! Counts steps, and pauses now and then to check the limits and collect garbage.
//!
//! A step is about a nanosecond of work, but it is counted from the code and never timed.

use grundy_core::{Budget, Error, Progress};

use super::{Machine, Running, STACK};

/// The steps that one position's moves may take, unless `--steps` says otherwise.
const DEFAULT_LIMIT: u64 = 2_000_000_000;
/// The steps between pauses. Allocating a word takes a step, so this bounds the garbage too.
const TANK: i64 = 1 << 16;

pub struct Meter {
    /// The steps up to the last refill.
    spent: u64,
    /// The steps that have been counted against an allowance.
    paid: u64,
    /// The count at which the current call of the rules began.
    call_began: u64,
    /// The count at which the current question must end.
    deadline: u64,
    /// The limit on memory that the reservations were made under.
    memory: u64,
    /// The positions computed, for reports.
    positions: u64,
}

impl Meter {
    pub fn new(budget: &Budget) -> Self {
        let memory = budget.limits().memory;
        Self { spent: 0, paid: 0, call_began: 0, deadline: u64::MAX, memory, positions: 0 }
    }
}

impl Machine {
    /// The steps taken so far.
    #[inline]
    pub fn steps(&self) -> u64 {
        self.meter.spent.saturating_add(TANK.abs_diff(self.heap.fuel.get()))
    }

    /// Starts the count for one call of the rules.
    #[inline]
    pub fn begin_count(&mut self) {
        self.meter.call_began = self.steps();
    }

    /// Whether the current call of the rules, or the question, has taken more steps than it may.
    pub fn is_out_of_steps(&self) -> bool {
        self.steps() - self.meter.call_began > self.heap.step_limit
            || self.steps() > self.meter.deadline
    }

    #[inline]
    pub fn count_positions(&mut self, count: usize) {
        self.meter.positions += count as u64;
    }

    fn refill(&mut self, budget: &Budget) -> Result<(), Error> {
        self.meter.spent = self.steps();
        self.heap.fuel.set(TANK);
        self.pay(budget)
    }

    /// This leaves the fuel as it is, so that many short calls come to a pause too.
    fn pay(&mut self, budget: &Budget) -> Result<(), Error> {
        let steps = self.steps();
        match steps - std::mem::replace(&mut self.meter.paid, steps) {
            0 => Ok(()),
            unpaid => budget.spend(unpaid),
        }
    }

    /// Answers one question under `budget`, and drops the frames that it leaves.
    pub fn metered<T>(
        &mut self,
        budget: &Budget,
        ask: impl FnOnce(&mut Self) -> Running<T>,
    ) -> Running<T> {
        let floor = self.frames.len();
        let answer = self.resume_metered(budget, ask);
        self.unwind(floor);
        answer
    }

    /// The same, but the frames stay.
    pub fn resume_metered<T>(
        &mut self,
        budget: &Budget,
        ask: impl FnOnce(&mut Self) -> Running<T>,
    ) -> Running<T> {
        let limits = budget.limits();
        if self.meter.memory != limits.memory {
            self.heap.move_to(budget)?;
            self.stack_memory = budget.reserve(STACK, 0)?;
            self.meter.memory = limits.memory;
        }
        self.heap.step_limit = limits.steps.unwrap_or(DEFAULT_LIMIT);
        self.heap.overdraft = self.heap.step_limit.min(1 << 60) as i64;
        self.begin_count();
        self.meter.deadline = self.steps().saturating_add(limits.steps.unwrap_or(u64::MAX));
        let answer = ask(self);
        let paid = self.pay(budget);
        answer.and_then(|answer| Ok(paid.map(|()| answer)?))
    }

    /// The fuel has run out. Every value that is in use is in a register or a global.
    #[cold]
    pub fn pause(&mut self, floor: usize, budget: &Budget) -> Running<()> {
        if self.heap.wants_collection() {
            self.heap.collect([&mut self.stack, &mut self.globals]);
        }
        self.refill(budget)?;
        let (steps, limit) = (self.steps(), self.heap.step_limit);
        if steps - self.meter.call_began > limit {
            return Err(self.trace(self.heap.out_of_steps().into(), floor));
        }
        if steps > self.meter.deadline {
            let message =
                format!("the search stopped at its limit of {limit} steps; raise it with --steps");
            return Err(Error::limit(message).into());
        }
        Ok(budget.report(Progress::new("positions", self.meter.positions))?)
    }
}
