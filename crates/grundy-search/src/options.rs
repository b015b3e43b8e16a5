//! The options of a component, as a game hands them to the search.

use crate::bucket::Bucket;
use crate::transposition::TranspositionTable;
use crate::{Goal, ValueFact};

/// One component that a move leaves.
pub struct Part<K> {
    pub key: K,
    pub hash: u64,
    pub fact: ValueFact,
    /// At first its choice; once that has taken it in, the choice's next lighter part.
    pub link: u32,
}

/// One move.
#[derive(Clone, Copy, Default)]
pub struct Choice {
    /// The nim-sum of its parts of known value, and the number of the others.
    pub sum: u32,
    pub open: u32,
    /// The heaviest of the open parts, and the first in the list of the lighter ones.
    pub heaviest: u32,
    pub lighter: u32,
    /// The weight of the heaviest, from 1, and a quarter of that of the lighter ones.
    pub weight: u32,
    pub lighter_weight: u32,
}

impl Choice {
    /// Takes in an open part.
    #[inline(always)]
    pub fn link<K>(&mut self, mut slot: u32, mut weight: u32, parts: &mut [Part<K>]) {
        weight += 1;
        if weight > self.weight {
            std::mem::swap(&mut slot, &mut self.heaviest);
            std::mem::swap(&mut weight, &mut self.weight);
        }
        if weight > 0 {
            parts[slot as usize].link = std::mem::replace(&mut self.lighter, slot);
            self.lighter_weight = self.lighter_weight.saturating_add(weight / 4);
        }
    }
}

/// Receives the moves from one component, and the parts that each leaves, in any order.
pub struct Options<'a, B: Bucket> {
    pub(super) table: &'a TranspositionTable<B>,
    pub(super) parts: &'a mut Vec<Part<B::Key>>,
    pub(super) choices: &'a mut Vec<Choice>,
    pub(super) goal: Goal,
}

impl<B: Bucket> Options<'_, B> {
    /// The number that the next move will get.
    #[inline(always)]
    pub fn next(&self) -> u32 {
        self.choices.len() as u32
    }

    /// Adds a move. Apart from its parts, it leaves components whose nim-sum is `sum`.
    #[inline(always)]
    pub fn choice(&mut self, sum: u32) {
        self.choices([sum].into_iter());
    }

    #[inline(always)]
    pub fn choices(&mut self, sums: impl Iterator<Item = u32>) {
        self.choices.extend(sums.map(|sum| Choice { sum, ..Choice::default() }));
    }

    /// Adds a whole move, and says whether it is known to refute the goal. Then no other move is
    /// needed, which pays where moves take longer to make than to look up.
    pub fn refutes(&mut self, sum: u32, parts: impl Iterator<Item = B::Key>) -> bool {
        let (choice, first) = (self.next(), self.parts.len());
        self.parts(parts.map(|key| (choice, key)));
        let value = |part: &Part<B::Key>| self.table.values.get(&part.key, part.hash).value();
        let whole = self.parts[first..].iter().try_fold(sum, |sum, part| Some(sum ^ value(part)?));
        self.parts.truncate(if whole.is_some() { first } else { usize::MAX });
        self.choice(whole.unwrap_or(sum));
        whole.is_some_and(|value| value < ValueFact::SMALL && self.goal == Goal::Is(value))
    }

    /// Adds a component, in its canonical form, to the move with the number `choice`.
    #[inline(always)]
    pub fn part(&mut self, choice: u32, key: B::Key) {
        self.parts([(choice, key)].into_iter());
    }

    #[inline(always)]
    pub fn parts(&mut self, parts: impl Iterator<Item = (u32, B::Key)>) {
        let values = &self.table.values;
        self.parts.extend(parts.map(|(link, key)| {
            let hash = B::hash(&key);
            values.prefetch(hash);
            Part { key, hash, fact: ValueFact::NONE, link }
        }));
    }
}
