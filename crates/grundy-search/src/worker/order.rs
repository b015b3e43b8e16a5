//! Which option to search first. Nothing here can change an answer.

use grundy_core::Result;

use super::{Frame, Worker};
use crate::options::Choice;
use crate::transposition::TranspositionTable;
use crate::{Goal, Rules, ValueFact};

/// In an entry of the order, the index of the choice lies below its rank.
const INDEX: u64 = u32::MAX as u64;
const LAST: u32 = u32::MAX / 2;
// These are in units of weight, and were tuned on Cram.
/// For each value that a part may still have.
const POSSIBLE: u32 = 6;
/// For each lower value that a proof must yet find among the options.
const MISSING: u32 = 30;
/// So much more weight counts as twice the work.
const DOUBLING: f32 = 60.0;

impl<R: Rules> Worker<'_, R> {
    /// Picks the next value to look for among the top frame's options, and orders them.
    pub(super) fn seek(&mut self, table: &TranspositionTable<R::Bucket>) -> Result<()> {
        let Some(frame) = self.frames.last_mut() else { return Ok(()) };
        let fact = &mut self.parts[frame.slot].fact;
        let least = fact.payload().trailing_ones();
        frame.sought = match frame.goal {
            Goal::Is(goal) if frame.goal_is_absent && goal == least => {
                *fact = fact.and(ValueFact::exactly(goal));
                return Ok(());
            }
            // One option with the goal's value refutes it, and most goals are refuted.
            Goal::Is(goal) if goal < ValueFact::SMALL && !frame.goal_is_absent => goal,
            _ => least,
        };
        self.order.truncate(frame.order);
        frame.cursor = frame.order;
        let Frame { sought, choices, order, slot, .. } = *frame;
        for (index, choice) in self.choices.iter().enumerate().skip(choices) {
            if let Some(known) = self.candidate(choice, sought) {
                // A part with few values left is likelier to have the sought one.
                let possible = POSSIBLE * (ValueFact::SMALL - known.payload().count_ones());
                let rank =
                    (choice.weight + possible).saturating_add(choice.lighter_weight).min(LAST);
                self.order.push(u64::from(rank) << 32 | index as u64);
            }
        }
        self.order[order..].sort_unstable();
        if sought < ValueFact::SMALL && self.engine.rules.is_hard(&self.parts[slot].key) {
            for at in order..self.order.len() {
                let index = self.order[at] & INDEX;
                let Choice { open: 1, heaviest, sum, .. } = self.choices[index as usize] else {
                    continue;
                };
                let rank = self.look_ahead(heaviest as usize, sought ^ sum, table)?;
                self.order[at] = u64::from(rank) << 32 | index;
            }
            self.order[order..].sort_unstable();
        }
        Ok(())
    }

    /// What is known of a choice's heaviest part, if the choice may yet have the value `sought`.
    #[inline(always)]
    fn candidate(&self, choice: &Choice, sought: u32) -> Option<ValueFact> {
        let known = self.parts[choice.heaviest as usize].fact;
        let refuted =
            choice.open == 1 && sought < ValueFact::SMALL && known.excludes(sought ^ choice.sum);
        (choice.open > 0 && !refuted).then_some(known)
    }

    /// Ranks a part by the work that is left to prove that it has `value`. This is one level
    /// of a proof-number search: it favours a part whose options are mostly refuted already.
    fn look_ahead(
        &mut self,
        slot: usize,
        value: u32,
        table: &TranspositionTable<R::Bucket>,
    ) -> Result<u32> {
        let (parts, choices, key_bytes) =
            (self.parts.len(), self.choices.len(), self.usage.key_bytes);
        let before = self.parts[slot].fact;
        let refuted = self.expand(slot, Goal::Is(value), table)?;
        let open =
            self.choices[choices..].iter().filter(|choice| self.candidate(choice, value).is_some());
        let work = || open.map(|choice| (choice.weight as f32 / DOUBLING).exp2()).sum::<f32>();
        let weight = (!refuted).then(work).map(|work| ((1.0 + work).log2() * DOUBLING) as u32);
        self.parts.truncate(parts);
        self.choices.truncate(choices);
        self.usage.key_bytes = key_bytes;
        let fact = self.parts[slot].fact;
        if fact != before {
            self.store(slot, table);
        }
        let missing =
            (0..value.min(ValueFact::SMALL)).filter(|&lower| !fact.excludes(lower)).count();
        let extra = POSSIBLE * ValueFact::SMALL + MISSING * missing as u32;
        Ok(weight.map_or(LAST, |weight| weight.saturating_add(extra).min(LAST)))
    }
}
