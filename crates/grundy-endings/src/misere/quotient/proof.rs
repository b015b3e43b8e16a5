//! Proves that a monoid decides every sum, or finds the least sum on which it fails.
//!
//! Theorem (Plambeck and Siegel, "Misère quotients for impartial games", 2008): map each generator
//! to an element, and a sum to the product. The map gives every outcome rightly if the empty sum is
//! winning, no move joins two losing elements, and every other winning sum has a move to a losing one.
//!
//! Whether a generator has such a move depends only on the product of all that stands beside it. So
//! a winning sum without one can be built a generator at a time, knowing just two elements: that of
//! the part so far, and that of the part still to come. The search is of these pairs, which makes it
//! quadratic in the order, however many sums there are.

use grundy_core::{Meter, Result, TableMemory};

use super::monoid::{Element, IDENTITY, Monoid, Set, has};
use super::words::Word;

/// A generator, as the proof sees it.
#[derive(Clone)]
pub struct Transition {
    pub generator: u32,
    pub element: Element,
    /// The elements beside which it has a move to a losing sum.
    pub wins: Vec<u64>,
}

impl Transition {
    pub fn new(generator: u32, element: Element, options: &[u32], monoid: &Monoid) -> Self {
        let mut wins = vec![0; monoid.order().div_ceil(64)];
        for &option in options {
            let partners = monoid.partners(option as Element);
            wins.iter_mut().zip(partners).for_each(|(wins, partners)| *wins |= partners);
        }
        Self { generator, element, wins }
    }

    /// The least element beside which it loses, and yet has a move to a losing sum.
    pub fn clash(&self, monoid: &Monoid) -> Option<Element> {
        let both = monoid.partners(self.element).iter().zip(&self.wins).map(|(a, b)| a & b);
        let (word, bits) = both.enumerate().find(|&(_, bits)| bits != 0)?;
        Some((64 * word + bits.trailing_zeros() as usize) as Element)
    }
}

/// A sum of the element `part`, none of whose moves wins beside `rest`, though `part * rest` is winning.
#[derive(Clone, Copy)]
struct Pair {
    part: Element,
    rest: Element,
    /// The pair before its last generator was added.
    parent: u32,
}

/// All pairs of the generators so far, in the order of their least words.
pub struct Proof {
    pairs: Vec<Pair>,
    /// For each part, the set of its rests.
    reached: Vec<u64>,
    /// Each with the first pair that it added.
    transitions: Vec<(Transition, usize)>,
    memory: TableMemory,
}

impl Proof {
    /// That of no generators.
    pub fn new(monoid: &Monoid) -> Self {
        let winning = monoid.elements().filter(|&x| !monoid.loses(x));
        let pairs = winning.map(|rest| Pair { part: IDENTITY, rest, parent: 0 }).collect();
        let mut reached: Vec<u64> = monoid.partners(IDENTITY).iter().map(|bits| !bits).collect();
        reached.resize(reached.len() * monoid.order(), 0);
        Self { pairs, reached, transitions: Vec::new(), memory: TableMemory::default() }
    }

    /// Whether a generator of the same element has no more winning moves, so that nothing is new.
    pub fn implies(&self, new: &Transition) -> bool {
        let is_within = |some: &Set| some.iter().zip(&new.wins).all(|(a, b)| a & !b == 0);
        self.transitions.iter().any(|(old, _)| old.element == new.element && is_within(&old.wins))
    }

    /// Adds a generator, or stays as it is and gives the least winning sum without a winning move.
    pub fn add(
        &mut self,
        new: Transition,
        monoid: &Monoid,
        meter: &mut Meter,
    ) -> Result<Option<Word>> {
        if self.implies(&new) {
            return Ok(None);
        }
        let count = self.pairs.len();
        let failure = self.search(&new, monoid, meter);
        self.transitions.push((new, count));
        let failure = failure.map(|last| Some(self.word(last?)));
        if failure != Ok(None) {
            self.transitions.pop();
            for Pair { part, rest, .. } in self.pairs.drain(count..) {
                self.reached[cell(monoid, part, rest)] ^= 1 << (rest % 64);
            }
        }
        failure
    }

    /// Adds the pairs that have `new`, up to one from which it completes a sum.
    fn search(
        &mut self,
        new: &Transition,
        monoid: &Monoid,
        meter: &mut Meter,
    ) -> Result<Option<usize>> {
        let (row, order) = (monoid.row(new.element), monoid.order());
        // For each element, those that `new` multiplies to it.
        let mut ends = vec![0_u32; order + 1];
        row.iter().for_each(|&product| ends[usize::from(product)] += 1);
        (1..=order).for_each(|x| ends[x] += ends[x - 1]);
        let (mut starts, mut divisors) = (ends, vec![IDENTITY; order]);
        for (x, &product) in monoid.elements().zip(row) {
            starts[usize::from(product)] -= 1;
            divisors[starts[usize::from(product)] as usize] = x;
        }
        meter.spend(8 * order as u64)?;
        let mut next = 0;
        while let Some(&Pair { part, rest, .. }) = self.pairs.get(next) {
            if next % 1024 == 0 {
                meter.spend(6 * (self.pairs.len() - next).min(1024) as u64)?;
                let wins = (64 + order / 8) * self.transitions.len();
                let bytes = 8 * (self.pairs.capacity() + self.reached.len()) + wins;
                self.memory.set(bytes as u64, meter.budget)?;
            }
            let (beside, grown) = (monoid.row(part), row[usize::from(part)]);
            let [start, end] = [0, 1].map(|end| starts[usize::from(rest) + end] as usize);
            for &rest in &divisors[start..end] {
                if has(&new.wins, beside[usize::from(rest)]) {
                    continue;
                } else if rest == IDENTITY {
                    return Ok(Some(next));
                }
                let (bits, bit) = (&mut self.reached[cell(monoid, grown, rest)], 1 << (rest % 64));
                if *bits & bit == 0 {
                    *bits |= bit;
                    self.pairs.push(Pair { part: grown, rest, parent: next as u32 });
                }
            }
            next += 1;
        }
        Ok(None)
    }

    /// The word of a pair, with one more of the last generator.
    fn word(&self, mut pair: usize) -> Word {
        let mut word = Word::from_iter(self.transitions.last().map(|last| last.0.generator));
        for (transition, first) in self.transitions.iter().rev() {
            while pair >= *first {
                word.push(transition.generator);
                pair = self.pairs[pair].parent as usize;
            }
        }
        word
    }
}

#[inline]
fn cell(monoid: &Monoid, part: Element, rest: Element) -> usize {
    usize::from(part) * monoid.order().div_ceil(64) + usize::from(rest) / 64
}
