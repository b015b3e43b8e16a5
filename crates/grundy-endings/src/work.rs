//! What the endings' searches share: their limit, their count of memory, and the mex.

use grundy_core::{Budget, Reservation, Result};

/// The default limit of a search: a few seconds of looking at one part of one move a step.
pub const STEPS: u64 = 60_000_000;

/// The bytes in a table that grows by small pieces.
#[derive(Default)]
pub struct TableMemory {
    pub used: u64,
    reserved: Option<Reservation>,
}

impl TableMemory {
    /// Counts `bytes` more. Call it before allocating them.
    #[inline]
    pub fn charge(&mut self, bytes: usize, budget: &Budget) -> Result<()> {
        self.set(self.used + bytes as u64, budget)
    }

    /// Counts `used` bytes in all.
    #[inline]
    pub fn set(&mut self, used: u64, budget: &Budget) -> Result<()> {
        let pages = used.next_multiple_of(4096);
        match &mut self.reserved {
            Some(reserved) if reserved.bytes() == pages => {}
            Some(reserved) => reserved.resize(pages)?,
            None => self.reserved = Some(budget.reserve("the table of positions", pages)?),
        }
        self.used = used;
        Ok(())
    }
}

/// Finds minimum excluded values without allocating each time.
#[derive(Default)]
pub struct Mex(Vec<bool>);

impl Mex {
    /// The mex of at most `count` values.
    pub fn of(&mut self, count: usize, values: impl Iterator<Item = u32>) -> u32 {
        self.0.clear();
        self.0.resize(count, false);
        for value in values {
            if let Some(seen) = self.0.get_mut(value as usize) {
                *seen = true;
            }
        }
        self.0.iter().take_while(|&&seen| seen).count() as u32
    }
}
