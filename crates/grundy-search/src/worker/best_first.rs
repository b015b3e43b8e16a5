//! The order of a hard component's options: depth-first proof-number search (Nagai) with nimbers.
//!
//! The option that looks cheapest to prove is searched until another looks cheaper. Its numbers
//! start from its weight, and then follow from those of its own options that are still open.
//! Nothing here can change an answer.

use grundy_core::Result;

use super::{Frame, Worker};
use crate::estimates::{Estimate, ProofNumbers};
use crate::transposition::TranspositionTable;
use crate::{Goal, Rules, ValueFact};

// These are in units of weight, and were fitted to the nodes of some boards of Cram.
/// So much more weight counts as twice the work.
const DOUBLING: i32 = 44;
/// What a proof takes beyond a disproof, before the component is expanded.
const PROOF: i32 = 120;
/// The numbers of an expanded component, beside what its options give.
const OWN_PROOF: i32 = -226;
const OWN_DISPROOF: i32 = -36;
/// For each value that is excluded, which makes the others likelier.
const EXCLUDED: i32 = 7;
/// For each lower value that a proof must yet find among the options.
const MISSING: i32 = 14;

/// A search goes on until it looks so many times as dear as the next best (Pawlewicz and Lew).
const SLACK: f32 = 1.35;
/// The candidates are looked up again after so many nodes for each.
const REFRESH: u64 = 16;

/// An option that may yet have the sought value.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    choice: u32,
    /// That of its heaviest part.
    hash: u64,
    estimate: Estimate,
}

/// One of the searches of a component.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    /// The thresholds past which it is broken off.
    pub limits: ProofNumbers,
    /// The nodes of the earlier ones.
    pub spent: f32,
}

impl Visit {
    pub const UNLIMITED: Self = Self { limits: ProofNumbers::UNLIMITED, spent: 0.0 };
}

/// What a frame's candidates come to.
struct Totals {
    /// The place of the one with the least proof number.
    best: usize,
    least: f32,
    second: f32,
    /// The sum of their disproof numbers.
    sum: f32,
}

/// In proportion to about 2 to the power `weight / DOUBLING`, with room for sums and products.
#[inline(always)]
fn work(weight: i32) -> f32 {
    const ONE: i32 = 1 << 23;
    f32::from_bits(
        (64 * ONE + weight.clamp(-60 * DOUBLING, 100 * DOUBLING) * (ONE / DOUBLING)) as u32,
    )
}

/// How many of the values below `value` a proof must yet find among the options.
#[inline(always)]
fn missing(fact: ValueFact, value: u32) -> i32 {
    (!fact.payload() & ((1 << value.min(ValueFact::SMALL)) - 1)).count_ones() as i32
}

impl<R: Rules> Worker<'_, R> {
    /// Lists the top frame's candidates.
    pub(super) fn list_candidates(&mut self, table: &TranspositionTable<R::Bucket>) {
        let Some(frame) = self.frames.last_mut() else { return };
        (frame.tried, frame.refreshed) = (None, self.nodes);
        let (first, sought, choices) = (frame.candidates, frame.sought, frame.choices);
        for (index, choice) in self.choices.iter().enumerate().skip(choices) {
            let Some(known) = self.candidate(choice, sought) else { continue };
            let (value, hash) = (sought ^ choice.sum, self.parts[choice.heaviest as usize].hash);
            table.estimates.prefetch(hash, value);
            let weight = choice.weight.saturating_add(choice.lighter_weight).min(1 << 30) as i32
                - EXCLUDED * known.payload().count_ones() as i32;
            let proof = work(weight + PROOF + MISSING * missing(known, value));
            let numbers = ProofNumbers { proof, disproof: work(weight) };
            let estimate = Estimate { numbers, spent: 0.0 };
            self.candidates.push(Candidate { choice: index as u32, hash, estimate });
        }
        for at in first..self.candidates.len() {
            self.recall(at, sought, table);
        }
    }

    /// Takes over the numbers that the table has for a candidate, if they are the later ones.
    #[inline(always)]
    fn recall(&mut self, at: usize, sought: u32, table: &TranspositionTable<R::Bucket>) {
        let candidate = &mut self.candidates[at];
        let value = sought ^ self.choices[candidate.choice as usize].sum;
        if let Some(known) = table.estimates.get(candidate.hash, value)
            && known.spent > candidate.estimate.spent
        {
            candidate.estimate = known;
        }
    }

    /// Takes one step in a frame that has candidates.
    pub(super) fn try_best(&mut self, table: &TranspositionTable<R::Bucket>) -> Result<()> {
        let Some(frame) = self.frames.last_mut() else { return Ok(()) };
        let Frame { candidates: first, sought, slot, visit, .. } = *frame;
        let (count, nodes) = (self.candidates.len() - first, (self.nodes - frame.nodes) as f32);
        let goal = if let Goal::Is(goal) = frame.goal { goal } else { sought };
        // What remains once the goal's value is absent is not worth breaking off.
        let limits = if frame.goal_is_absent { ProofNumbers::UNLIMITED } else { visit.limits };
        let tried = frame.tried.take();
        if self.nodes - frame.refreshed > REFRESH * count as u64 {
            frame.refreshed = self.nodes;
            self.refresh(first, sought, table);
            return Ok(());
        }
        if tried.is_some_and(|at| self.drop_if_settled(at, table)) {
            return Ok(());
        }

        let Totals { best, least, second, sum } = self.totals(first);
        // The more options are open, the likelier it is that one refutes the goal, and the more
        // are tried before that one.
        let lower = MISSING * missing(self.parts[slot].fact, goal);
        let own = ProofNumbers {
            proof: sum * count as f32 * (work(lower + OWN_PROOF) / work(0)),
            disproof: least * (count as f32).sqrt() * (work(OWN_DISPROOF) / work(0)),
        };
        // Visits grow longer, so the search ends whatever the numbers say.
        let is_past = own.proof > limits.proof || own.disproof > limits.disproof;
        if is_past && nodes >= visit.spent / 16.0 {
            let estimate = Estimate { numbers: own, spent: visit.spent + nodes };
            table.estimates.put(self.parts[slot].hash, goal, estimate);
            self.leave(table);
            if let Some(at) = self.frames.last().and_then(|parent| parent.tried) {
                self.candidates[at].estimate = estimate;
            }
            return Ok(());
        }

        let best = self.untaken(first, best);
        let Candidate { choice, estimate: Estimate { numbers, spent }, .. } = self.candidates[best];
        let Some((part, goal)) = self.advance(choice as usize, table) else {
            self.candidates.swap_remove(best);
            return Ok(());
        };
        let limits = ProofNumbers {
            proof: second.min(least * (limits.disproof / own.disproof)).max(numbers.proof) * SLACK,
            disproof: numbers.disproof * SLACK + (limits.proof / own.proof - 1.0).max(0.0) * sum,
        };
        if let Some(frame) = self.frames.last_mut() {
            frame.tried = Some(best);
        }
        let visit = if goal == Goal::Value { Visit::UNLIMITED } else { Visit { limits, spent } };
        self.enter(part, goal, visit, table)
    }

    #[inline(always)]
    fn totals(&self, first: usize) -> Totals {
        // Positive floats are in the order of their bits.
        let (mut least, mut second, mut sum) = (u64::MAX, u64::MAX, 0.0);
        for (at, candidate) in self.candidates[first..].iter().enumerate() {
            let ProofNumbers { proof, disproof } = candidate.estimate.numbers;
            let rank = u64::from(proof.to_bits()) << 32 | at as u64;
            (least, second) = (least.min(rank), second.min(least.max(rank)));
            sum += disproof;
        }
        let float = |rank: u64| f32::from_bits(((rank >> 32) as u32).min(f32::INFINITY.to_bits()));
        Totals {
            best: first + least as u32 as usize,
            least: float(least),
            second: float(second),
            sum,
        }
    }

    /// The candidate `best`; or, if another thread is searching that, the best that none is.
    fn untaken(&self, first: usize, best: usize) -> usize {
        let Some(marks) = self.marks else { return best };
        let is_taken = |at: usize| marks.has(self.candidates[at].hash);
        if !is_taken(best) {
            return best;
        }
        let free = (first..self.candidates.len()).filter(|&at| !is_taken(at));
        free.min_by_key(|&at| self.candidates[at].estimate.numbers.proof.to_bits()).unwrap_or(best)
    }

    fn drop_if_settled(&mut self, at: usize, table: &TranspositionTable<R::Bucket>) -> bool {
        let is_settled = self.advance(self.candidates[at].choice as usize, table).is_none();
        if is_settled {
            self.candidates.swap_remove(at);
        }
        is_settled
    }

    /// Looks the candidates up again, since the search of one settles others.
    fn refresh(&mut self, first: usize, sought: u32, table: &TranspositionTable<R::Bucket>) {
        for &Candidate { choice, hash, .. } in &self.candidates[first..] {
            table.prefetch(hash);
            table.estimates.prefetch(hash, sought ^ self.choices[choice as usize].sum);
        }
        for at in (first..self.candidates.len()).rev() {
            if !self.drop_if_settled(at, table) {
                self.recall(at, sought, table);
            }
        }
    }
}
