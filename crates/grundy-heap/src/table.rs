//! The values of a game from heap 0 up, by whichever method suits its moves.

mod splitting;
mod subtraction;

use grundy_core::{Budget, Error, Progress, Reservation, Result};
use grundy_kernel::{self as kernel, Cells, Store};

use crate::takes::Takes;

/// The work between two reports of progress: about five milliseconds.
const REPORT_WORK: u64 = 5_000_000;

#[inline]
pub fn value_at(values: Cells<'_>, heap: usize) -> usize {
    values.get(heap) as usize
}

/// A method that finds one value from all those before it.
trait Recurrence {
    /// Moves on to heap `n`, given the values below it. Returns the work, in about nanoseconds.
    fn advance(&mut self, n: usize, values: Cells<'_>) -> u64;

    /// The value of the heap `n` that it has moved to, and the work.
    fn mex(&mut self, n: usize, values: Cells<'_>) -> (usize, u64);

    /// About the bytes that it will hold with `len` heaps.
    fn bytes(&self, len: u64) -> u64;
}

pub enum ValueTable {
    Kernel(Box<kernel::OctalTable>),
    Scalar(Scalar),
}

impl ValueTable {
    /// An empty table.
    pub fn new(takes: &Takes, budget: &Budget) -> Result<Self> {
        let kernel = |rules| Ok(Self::Kernel(Box::new(kernel::OctalTable::new(rules, budget)?)));
        let method: Box<dyn Recurrence> = match takes {
            Takes::Unequal => return kernel(kernel::OctalRules::grundy()),
            Takes::Code(code) if code.parts() < 3 && code.cycle().is_empty() => {
                return kernel(kernel::OctalRules::octal(code.head()));
            }
            Takes::Code(code) => Box::new(splitting::Splitting::new(code.clone())),
            Takes::Set(amounts) => subtraction::for_set(amounts),
            Takes::Raised(exponent) => Box::new(subtraction::Listed::raised(*exponent)),
            Takes::Powers(_) => unreachable!("a formula answers for the powers of a base"),
            Takes::Primes => Box::new(subtraction::Primes::default()),
        };
        let memory = budget.reserve("the table of values", 0)?;
        Ok(Self::Scalar(Scalar { method, values: Store::new(budget)?, memory, work: 0 }))
    }

    /// Adds the next values, which an earlier table of the same game proved. They count as no work.
    pub fn append_proved(&mut self, values: Cells<'_>, budget: &Budget) -> Result<()> {
        let len = self.cells().len() + values.len();
        match self {
            Self::Kernel(table) => table.append_proved(values),
            Self::Scalar(table) => {
                let work = table.work;
                table.extend_to(len, None, Some(values), budget)?;
                table.work = work;
                Ok(())
            }
        }
    }

    /// Computes at least the heaps `0..len`. Progress is shown against `goal`.
    pub fn extend_to(&mut self, len: usize, goal: Option<usize>, budget: &Budget) -> Result<()> {
        match self {
            Self::Kernel(table) => {
                table.goal = goal.map(|goal| goal as u64);
                table.extend_to(len, budget)
            }
            Self::Scalar(table) => table.extend_to(len, goal, None, budget),
        }
    }

    pub fn cells(&self) -> Cells<'_> {
        match self {
            Self::Kernel(table) => table.cells(),
            Self::Scalar(table) => table.values.cells(),
        }
    }

    /// The table as the head of a window, if it can be one.
    pub fn as_head(&self) -> Option<&kernel::OctalTable> {
        match self {
            Self::Kernel(table) => Some(table),
            Self::Scalar(_) => None,
        }
    }

    /// Whether a window would go on as quickly as the table.
    pub fn is_sparse(&mut self, budget: &Budget) -> Result<bool> {
        match self {
            Self::Kernel(table) => table.is_sparse(budget),
            Self::Scalar(_) => Ok(false),
        }
    }

    /// Frees what a head does not need.
    pub fn rest(&mut self) {
        if let Self::Kernel(table) = self {
            table.rest();
        }
    }

    /// The cost so far, in about nanoseconds. It is the same on every machine.
    pub fn work(&self) -> u64 {
        match self {
            Self::Kernel(table) => table.work(),
            Self::Scalar(table) => table.work,
        }
    }

    /// About how many more bytes `len` heaps would take.
    pub fn more_bytes(&self, len: u64) -> u64 {
        let (more, (_, width)) =
            (len.saturating_sub(self.cells().len() as u64), self.cells().bytes());
        let method = match self {
            Self::Kernel(_) => 0,
            Self::Scalar(table) => table.method.bytes(len).saturating_sub(table.memory.bytes()),
        };
        more.saturating_mul(width as u64).saturating_add(method)
    }
}

/// A table that grows one heap at a time.
pub struct Scalar {
    method: Box<dyn Recurrence>,
    values: Store,
    /// What the method holds.
    memory: Reservation,
    work: u64,
}

impl Scalar {
    /// Takes the new values from `saved`, if given.
    fn extend_to(
        &mut self,
        len: usize,
        goal: Option<usize>,
        saved: Option<Cells<'_>>,
        budget: &Budget,
    ) -> Result<()> {
        let first = self.values.cells().len();
        let mut n = first;
        while n < len {
            let progress = Progress::new("heaps", n as u64);
            budget.report(goal.map_or(progress, |goal| progress.of(goal as u64)))?;
            self.memory.resize(self.method.bytes(len as u64))?;
            self.values.set_room(len)?;
            let paid = self.work;
            let left = budget.work_left().filter(|_| saved.is_none());
            let pause = paid + left.map_or(REPORT_WORK, |left| left.min(REPORT_WORK));
            while n < len && self.work < pause {
                let values = self.values.cells();
                self.work += self.method.advance(n, values);
                let (value, work) = match saved {
                    Some(saved) => (value_at(saved, n - first), 0),
                    None => self.method.mex(n, values),
                };
                self.work += work;
                let too_large = |_| Error::limit("a table holds no value of 2^32 or more");
                self.values.push(value.try_into().map_err(too_large)?)?;
                n += 1;
            }
            // If the work stops here, the room for later heaps is free again.
            self.values.set_room(n)?;
            if saved.is_none() {
                budget.spend(self.work - paid)?;
            }
        }
        Ok(())
    }
}
