//! Moves read backwards.

use grundy_core::{Budget, Result};

use crate::work::TableMemory;

/// For each of some keys, the items that were filed under it.
pub struct Inverse<T> {
    starts: Vec<u32>,
    items: Vec<T>,
    _memory: TableMemory,
}

impl<T: Copy + Default> Inverse<T> {
    /// A counting sort of the pairs of key and item, which `pairs` must yield alike twice.
    pub fn new<I: Iterator<Item = (usize, T)>>(
        keys: usize,
        pairs: impl Fn() -> I,
        budget: &Budget,
    ) -> Result<Self> {
        let mut starts = vec![0u32; keys + 2];
        pairs().for_each(|(key, _)| starts[key + 2] += 1);
        for key in 0..keys {
            starts[key + 2] += starts[key + 1];
        }
        budget.check()?;
        let (count, mut memory) = (starts[keys + 1] as usize, TableMemory::default());
        memory.charge(count * size_of::<T>(), budget)?;
        let mut items = vec![T::default(); count];
        pairs().for_each(|(key, item)| {
            items[starts[key + 1] as usize] = item;
            starts[key + 1] += 1;
        });
        Ok(Self { starts, items, _memory: memory })
    }

    #[inline]
    pub fn get(&self, key: usize) -> &[T] {
        &self.items[self.starts[key] as usize..self.starts[key + 1] as usize]
    }
}
