//! One search engine for games that fall into components.
//!
//! It asks "is the value k?" rather than for every option's value (Lemoine and Viennot), and
//! keeps for each component the values that are no longer possible (Beling and Rogalski).
//!
//! This crate is internal: the `grundy` crate re-exports what is public.

mod bucket;
mod estimates;
mod fact;
mod game;
mod hash_table;
mod options;
mod saved;
mod searchable;
mod shared;
#[cfg(test)]
mod tests;
pub mod threads;
mod transposition;
mod usage;
mod worker;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{PoisonError, RwLock};

use grundy_core::{Budget, Error, Result, Setting};

pub use bucket::{Bucket, Locked, Packed};
pub use fact::ValueFact;
pub use game::GameSearch;
pub use options::Options;
pub use saved::Stored;
pub use searchable::{Search, Searchable};
use shared::SharedState;
use transposition::TranspositionTable;
pub use usage::Usage;
use worker::Worker;

pub type Key<R> = <<R as Rules>::Bucket as Bucket>::Key;

/// A game as the engine sees it. A key is one component, in its canonical form.
pub trait Rules: Sync {
    type Bucket: Bucket<Key: Send + Sync>;

    /// What one thread keeps between its calls of `expand`.
    type Scratch: Default;

    /// How many times the usual 100 ns a step takes.
    const STEP_COST: u64 = 1;

    /// Hands over every move from `key`, or those up to one that [refutes](Options::refutes) the goal.
    fn expand(
        &self,
        key: &Key<Self>,
        options: &mut Options<Self::Bucket>,
        scratch: &mut Self::Scratch,
        usage: &mut Usage,
    ) -> Result<()>;

    /// How hard a component is: about 8 times its moves, below 2^28. Light ones go first.
    fn weight(&self, key: &Key<Self>) -> u32;

    /// The weight from which a component is so hard that a proof-number search pays.
    fn hard_weight(&self) -> u32 {
        u32::MAX
    }

    /// The largest value that is common among the options of a component of this weight. A larger
    /// one is sooner refuted by finding the component's own value.
    fn likely_values(&self, _weight: u32) -> u32 {
        u32::MAX
    }

    /// The bytes that a key owns on the heap.
    fn heap_bytes(&self, _key: &Key<Self>) -> usize {
        0
    }
}

/// What is asked of a component.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Value,
    /// Whether the value is this one.
    Is(u32),
}

impl Goal {
    #[inline]
    pub fn is_met_by(self, fact: ValueFact) -> bool {
        match self {
            Self::Value => fact.value().is_some(),
            Self::Is(value) => fact.settles(value).is_some(),
        }
    }
}

/// Hears of each costly fact as it is proved.
type SaveFact<K> = Box<dyn Fn(&K, ValueFact) + Send + Sync>;

/// A game, and what has been proved about it.
pub struct Engine<R: Rules> {
    rules: R,
    table: RwLock<TranspositionTable<R::Bucket>>,
    save: Option<SaveFact<Key<R>>>,
    nodes: u64,
}

impl<R: Rules> Engine<R> {
    /// A question that takes fewer nodes than this starts no threads.
    const ALONE: u64 = 1000;

    pub fn new(rules: R, budget: &Budget) -> Result<Self> {
        let table = RwLock::new(TranspositionTable::new(budget)?);
        Ok(Self { rules, table, save: None, nodes: 0 })
    }

    pub fn rules(&self) -> &R {
        &self.rules
    }

    /// The components that have been expanded so far. With one thread, it is reproducible.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// What has been proved about `key`, and is still in the table.
    pub fn known(&self, key: &Key<R>) -> ValueFact {
        threads::read(&self.table).get(key, R::Bucket::hash(key))
    }

    /// A fact about `key` that meets `goal`, within `steps` unless the limits say otherwise.
    pub fn solve(
        &mut self,
        key: &Key<R>,
        goal: Goal,
        steps: u64,
        budget: &Budget,
    ) -> Result<ValueFact> {
        let table = self.table.get_mut().unwrap_or_else(PoisonError::into_inner);
        let known = table.get(key, R::Bucket::hash(key));
        if goal.is_met_by(known) {
            return Ok(known);
        }
        table.reopen();
        table.grow(budget)?;
        let shared = SharedState::new(self.nodes, steps);
        let work = |nodes| Worker::new(self, &shared, budget, key, goal)?.run(nodes);
        let mut count = threads::count(budget);
        let mut outcome = work(if count == 1 { u64::MAX } else { Self::ALONE });
        let fact = loop {
            if let Some(fact) = outcome.transpose() {
                break fact;
            }
            shared.start_together();
            let outcomes = threads::run(count, &|| {
                let _guard = shared.stop_on_drop();
                work(u64::MAX)
            });
            // An answer beats an error, which beats having been stopped.
            let rank = |outcome: &Result<Option<ValueFact>>| match outcome {
                Ok(fact) => 2 * u8::from(fact.is_some()),
                Err(_) => 1,
            };
            outcome = outcomes.into_iter().max_by_key(rank).unwrap_or(Ok(None));
            // The stacks of fewer threads may fit, and the table keeps what was proved.
            let is_cramped = |error: &Error| error.limit_reached() == Some(Setting::Memory);
            if count > 1 && outcome.as_ref().is_err_and(is_cramped) {
                (count, outcome) = (count / 2, Ok(None));
            }
        };
        self.nodes = shared.nodes.load(Relaxed);
        fact
    }
}
