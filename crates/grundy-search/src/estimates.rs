//! The proof numbers of searches that were broken off. They only steer, so an entry has no whole
//! key, and a later one takes its place.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use grundy_core::{Budget, Reservation, Result, hardware};

const FEWEST: usize = 128;

/// The work that is thought to be left, in no unit.
#[derive(Clone, Copy)]
pub struct ProofNumbers {
    /// To prove that a component has a certain value.
    pub proof: f32,
    /// To prove that it has another.
    pub disproof: f32,
}

impl ProofNumbers {
    pub const UNLIMITED: Self = Self { proof: f32::INFINITY, disproof: f32::INFINITY };
}

#[derive(Clone, Copy)]
pub struct Estimate {
    pub numbers: ProofNumbers,
    /// The nodes that the question has taken so far.
    pub spent: f32,
}

/// An entry is a tag and the upper halves of three floats.
pub struct Estimates {
    entries: Vec<AtomicU64>,
    memory: Reservation,
}

impl Estimates {
    pub fn new(budget: &Budget) -> Result<Self> {
        let memory = budget.reserve("the proof numbers", 8 * FEWEST as u64)?;
        Ok(Self { entries: (0..FEWEST).map(|_| AtomicU64::new(0)).collect(), memory })
    }

    /// Grows to a power of two of at most `len` entries, if any is in use and memory allows.
    pub fn grow(&mut self, len: usize) {
        let (old, len) = (self.entries.len(), 1 << len.max(1).ilog2());
        let is_used = || self.entries.iter().any(|entry| entry.load(Relaxed) != 0);
        if len > old && is_used() && self.memory.resize(8 * len as u64).is_ok() {
            let mut entries = hardware::prefer_huge_pages(Vec::with_capacity(len));
            entries.extend((0..len).map(|at| AtomicU64::new(self.entries[at % old].load(Relaxed))));
            self.entries = entries;
        }
    }

    /// The entry and the tag of the question whether the component with `hash` has `value`.
    #[inline(always)]
    fn locate(&self, hash: u64, value: u32) -> (&AtomicU64, u64) {
        let at = (hash >> 16) as usize ^ value as usize;
        (&self.entries[at & (self.entries.len() - 1)], hash >> 48 ^ u64::from(value) | 1 << 15)
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u64, value: u32) {
        hardware::prefetch(self.locate(hash, value).0);
    }

    #[inline(always)]
    pub fn get(&self, hash: u64, value: u32) -> Option<Estimate> {
        let (entry, tag) = self.locate(hash, value);
        let entry = entry.load(Relaxed);
        let float = |at: u32| f32::from_bits(((entry >> (16 * at)) as u32) << 16);
        let numbers = ProofNumbers { proof: float(2), disproof: float(1) };
        (entry >> 48 == tag).then_some(Estimate { numbers, spent: float(0) })
    }

    #[inline]
    pub fn put(&self, hash: u64, value: u32, Estimate { numbers, spent }: Estimate) {
        let (entry, tag) = self.locate(hash, value);
        let floats = [numbers.proof, numbers.disproof, spent];
        let pack = |entry, float: f32| entry << 16 | u64::from(float.to_bits() >> 16);
        entry.store(floats.into_iter().fold(tag, pack), Relaxed);
    }
}
