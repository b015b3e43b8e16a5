//! The machine burns fuel, which generated code counts down. Each pause to refill it hands the
//! work to the budget, checks the limits and collects garbage.

use grundy_core::{Budget, Error, Progress, out_of_steps};

use super::{Machine, Running, STACK};

/// The default limit on the steps that one position's moves may take.
const CALL_STEPS: u64 = 20_000_000;
/// The work between pauses. Allocating a word takes a unit, so this bounds the garbage too.
const TANK: i64 = 1 << 16;

pub struct Fuel {
    /// The work up to the last refill.
    spent: u64,
    /// The work that has been counted against an allowance.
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

impl Fuel {
    pub fn new(budget: &Budget) -> Self {
        let memory = budget.limits().memory;
        Self { spent: 0, paid: 0, call_began: 0, deadline: u64::MAX, memory, positions: 0 }
    }
}

impl Machine {
    /// The work done so far.
    #[inline]
    pub fn work(&self) -> u64 {
        self.fuel.spent.saturating_add(TANK.abs_diff(self.heap.fuel.get()))
    }

    /// Starts the count for one call of the rules.
    #[inline]
    pub fn begin_count(&mut self) {
        self.fuel.call_began = self.work();
    }

    /// Whether the current call of the rules, or the question, has taken more steps than it may.
    pub fn is_out_of_steps(&self) -> bool {
        self.work() - self.fuel.call_began > self.heap.work_limit
            || self.work() > self.fuel.deadline
    }

    #[inline]
    pub fn count_positions(&mut self, count: usize) {
        self.fuel.positions += count as u64;
    }

    fn refill(&mut self, budget: &Budget) -> Result<(), Error> {
        self.fuel.spent = self.work();
        self.heap.fuel.set(TANK);
        self.pay(budget)
    }

    /// This leaves the fuel as it is, so that many short calls come to a pause too.
    fn pay(&mut self, budget: &Budget) -> Result<(), Error> {
        let work = self.work();
        match work - std::mem::replace(&mut self.fuel.paid, work) {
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
        if self.fuel.memory != limits.memory {
            self.heap.move_to(budget)?;
            self.stack_memory = budget.reserve(STACK, 0)?;
            self.fuel.memory = limits.memory;
        }
        self.heap.work_limit = budget.work_limit(CALL_STEPS);
        self.heap.overdraft = self.heap.work_limit.min(1 << 60) as i64;
        self.begin_count();
        self.fuel.deadline = self.work().saturating_add(budget.work_limit(u64::MAX));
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
        let (work, limit) = (self.work(), self.heap.work_limit);
        if work - self.fuel.call_began > limit {
            return Err(self.trace(self.heap.out_of_steps().into(), floor));
        }
        if work > self.fuel.deadline {
            return Err(out_of_steps(limit).into());
        }
        Ok(budget.report(Progress::new("positions", self.fuel.positions))?)
    }
}
