//! Numbers distinct lists, and stores each once.

use std::hash::{BuildHasher, Hash};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

pub struct Lists<T> {
    items: Vec<T>,
    /// Where each list begins, and where the last one ends.
    starts: Vec<usize>,
    numbers: HashTable<u32>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { items: Vec::new(), starts: vec![0], numbers: HashTable::new() }
    }
}

impl<T: Copy + Eq + Hash> Lists<T> {
    /// What storing `list` takes, with room for the tables to double.
    pub fn bytes(list: &[T]) -> usize {
        32 + 2 * size_of_val(list)
    }

    pub fn len(&self) -> usize {
        self.numbers.len()
    }

    pub fn is_empty(&self) -> bool {
        self.numbers.is_empty()
    }

    /// Drops all lists, and keeps their memory.
    pub fn clear(&mut self) {
        self.items.clear();
        self.starts.truncate(1);
        self.numbers.clear();
    }

    /// Keeps the first `count` lists, and gives back the memory of the others.
    pub fn truncate(&mut self, count: usize) {
        if count == self.len() {
            return;
        }
        self.items.truncate(self.starts[count]);
        self.items.shrink_to_fit();
        self.starts.truncate(count + 1);
        self.starts.shrink_to_fit();
        self.numbers = HashTable::new();
        for number in 0..count as u32 {
            self.index(number, FxBuildHasher.hash_one(self.get(number)));
        }
    }

    #[inline]
    pub fn get(&self, number: u32) -> &[T] {
        &self.items[self.starts[number as usize]..self.starts[number as usize + 1]]
    }

    #[inline]
    pub fn find(&self, list: &[T]) -> Option<u32> {
        self.numbers.find(FxBuildHasher.hash_one(list), |&other| self.get(other) == list).copied()
    }

    /// Stores a list that [`find`](Self::find) did not find. Numbers count up from 0.
    pub fn add(&mut self, list: &[T]) -> u32 {
        self.store(list, FxBuildHasher.hash_one(list))
    }

    /// Stores a list unless it is known, and says whether it was new.
    #[inline]
    pub fn insert(&mut self, list: &[T]) -> bool {
        let hash = FxBuildHasher.hash_one(list);
        let is_new = self.numbers.find(hash, |&other| self.get(other) == list).is_none();
        if is_new {
            self.store(list, hash);
        }
        is_new
    }

    fn store(&mut self, list: &[T], hash: u64) -> u32 {
        let number = self.len() as u32;
        self.items.extend_from_slice(list);
        self.starts.push(self.items.len());
        self.index(number, hash);
        number
    }

    fn index(&mut self, number: u32, hash: u64) {
        let (items, starts) = (&self.items, &self.starts);
        let rehash =
            |&n: &u32| FxBuildHasher.hash_one(&items[starts[n as usize]..starts[n as usize + 1]]);
        self.numbers.insert_unique(hash, number, rehash);
    }
}
