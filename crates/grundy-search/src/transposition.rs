//! The transposition table, which all threads share.

use grundy_core::{Budget, Result, format_size};

use crate::ValueFact;
use crate::bucket::Bucket;
use crate::estimates::Estimates;
use crate::hash_table::{Growth, HashTable};

/// Exact values are a tenth of the facts, and all that most probes look for. So they have a
/// hash table of their own, which stays in the cache for longer.
pub struct TranspositionTable<B> {
    pub values: HashTable<B>,
    pub exclusions: HashTable<B>,
    pub estimates: Estimates,
}

/// What one thread has added since it last told the table.
#[derive(Default)]
pub struct Added([Growth; 2]);

impl<B: Bucket> TranspositionTable<B> {
    pub fn new(budget: &Budget) -> Result<Self> {
        // Probes for values mostly miss, and a miss in a full bucket costs a second one.
        let (values, exclusions) = (HashTable::new(35, budget)?, HashTable::new(70, budget)?);
        Ok(Self { values, exclusions, estimates: Estimates::new(budget)? })
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        self.values.prefetch(hash);
        self.exclusions.prefetch(hash);
    }

    #[inline]
    pub fn get(&self, key: &B::Key, hash: u64) -> ValueFact {
        match self.values.get(key, hash) {
            ValueFact::NONE => self.exclusions.get(key, hash),
            value => value,
        }
    }

    /// Stores a fact about a key that owns `bytes` on the heap.
    #[inline]
    pub fn put(&self, key: &B::Key, hash: u64, fact: ValueFact, bytes: usize, added: &mut Added) {
        let (table, growth) = match fact.value() {
            Some(_) => (&self.values, &mut added.0[0]),
            None => (&self.exclusions, &mut added.0[1]),
        };
        table.put(key, hash, fact, bytes, growth);
    }

    /// The most bytes that each hash table may hold. A quarter of the memory is left for growing,
    /// for stacks and for the other games of a sum.
    fn shares(&self, budget: &Budget) -> [u64; 2] {
        let (values, exclusions) = (self.values.bytes(), self.exclusions.bytes());
        let all = (values + exclusions).saturating_add(budget.free_memory()) / 4 * 3;
        [exclusions, values].map(|other| all.saturating_sub(other).min(all / 3 * 2))
    }

    /// Takes note of what a thread has added.
    pub fn settle(&self, added: &mut Added, budget: &Budget) {
        let Added([values, exclusions]) = std::mem::take(added);
        self.values.settle(values, || self.shares(budget)[0]);
        self.exclusions.settle(exclusions, || self.shares(budget)[1]);
    }

    /// `table 64M, 40% full`.
    pub fn usage(&self) -> String {
        let (values, exclusions) = (self.values.load(), self.exclusions.load());
        let percent = (100 * (values.0 + exclusions.0) / (values.1 + exclusions.1)).min(100);
        let bytes = self.values.bytes() + self.exclusions.bytes();
        format!("table {}, {percent}% full", format_size(bytes))
    }

    pub fn wants_growth(&self) -> bool {
        self.values.wants_growth() || self.exclusions.wants_growth()
    }

    /// Lets a table that had stopped growing try again, as memory may have been given back.
    pub fn reopen(&mut self) {
        self.values.reopen();
        self.exclusions.reopen();
    }

    /// Grows if that is wanted and memory allows. An interrupt may lose entries, and no more.
    pub fn grow(&mut self, budget: &Budget) -> Result<()> {
        if self.wants_growth() {
            self.values.grow(self.shares(budget)[0], budget)?;
            self.exclusions.grow(self.shares(budget)[1], budget)?;
            self.estimates.grow(self.exclusions.load().1 as usize / 8);
        }
        Ok(())
    }
}
