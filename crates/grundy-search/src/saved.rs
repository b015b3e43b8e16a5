//! Keeps costly facts in the budget's journal, and reads them back.
//!
//! A record is a [`ValueFact`] as four little-endian bytes, then the whole key.

use std::sync::{Arc, PoisonError};

use grundy_core::{Budget, Error, Progress, Result, text};

use crate::transposition::Added;
use crate::{Bucket, Engine, Key, Rules, ValueFact};

/// A key with a byte form that is the same on every machine.
pub trait Stored: Sized {
    fn write(&self, bytes: &mut Vec<u8>);

    fn read(bytes: &[u8]) -> Option<Self>;
}

impl<const W: usize> Stored for [u64; W] {
    fn write(&self, bytes: &mut Vec<u8>) {
        bytes.extend(self.iter().flat_map(|word| word.to_le_bytes()));
    }

    fn read(bytes: &[u8]) -> Option<Self> {
        let (words, []) = bytes.as_chunks() else { return None };
        let key = <[[u8; 8]; W]>::try_from(words).ok()?.map(u64::from_le_bytes);
        (key != [0; W]).then_some(key)
    }
}

impl Stored for Box<[u8]> {
    fn write(&self, bytes: &mut Vec<u8>) {
        bytes.extend_from_slice(self);
    }

    fn read(bytes: &[u8]) -> Option<Self> {
        Some(bytes.into())
    }
}

impl<R: Rules<Bucket: Bucket<Key: Stored>>> Engine<R> {
    /// If the budget has a journal, learns what it holds under `topic`, and adds to it from
    /// now on. The topic names all that gives the keys their meaning.
    pub fn saving(mut self, topic: impl FnOnce(&R) -> String, budget: &Budget) -> Result<Self> {
        let Some(journal) = budget.journal().map(Arc::clone) else { return Ok(self) };
        let topic = topic(&self.rules);
        let table = self.table.get_mut().unwrap_or_else(PoisonError::into_inner);
        let mut count = 0;
        journal.replay(&topic, &mut |record| {
            count += 1;
            budget.report(Progress::new("saved results", count))?;
            let read = record.split_first_chunk().and_then(|(fact, key)| {
                Some((Key::<R>::read(key)?, ValueFact(u32::from_le_bytes(*fact))))
            });
            let (key, fact) = read
                .filter(|(_, fact)| *fact != ValueFact::NONE)
                .ok_or_else(|| Error::input("a record holds no position of this board"))?;
            let mut added = Added::default();
            table.put(&key, R::Bucket::hash(&key), fact, self.rules.heap_bytes(&key), &mut added);
            table.settle(&mut added, budget);
            table.grow(budget)
        })?;
        if count > 0 {
            budget.note(&format!("resuming from {}", text::count(count, "saved result")));
        }
        self.save = Some(Box::new(move |key, fact| {
            let mut record = fact.0.to_le_bytes().to_vec();
            key.write(&mut record);
            journal.append(&topic, &record);
        }));
        Ok(self)
    }
}
