//! Which option to search first. Nothing here can change an answer.

use super::{Frame, Worker};
use crate::options::Choice;
use crate::transposition::TranspositionTable;
use crate::{Goal, Rules, ValueFact};

/// An entry of the order has its rank above the index of its choice.
const LAST: u32 = u32::MAX / 2;
// These are in units of weight, and were tuned on Cram.
/// For each value that a part may still have.
const POSSIBLE: u32 = 6;

impl<R: Rules> Worker<'_, R> {
    /// Picks the next value to look for among the top frame's options, and orders them.
    pub(super) fn seek(&mut self, table: &TranspositionTable<R::Bucket>) {
        let Some(frame) = self.frames.last_mut() else { return };
        let weight = self.engine.rules.weight(&self.parts[frame.slot].key);
        let likely = self.engine.rules.likely_values(weight).min(ValueFact::SMALL - 1);
        let fact = &mut self.parts[frame.slot].fact;
        let least = fact.payload().trailing_ones();
        frame.sought = match frame.goal {
            Goal::Is(goal) if frame.goal_is_absent && goal == least => {
                *fact = fact.and(ValueFact::exactly(goal));
                return;
            }
            // One option with the goal's value refutes it, and most goals are refuted.
            Goal::Is(goal) if goal <= likely && !frame.goal_is_absent => goal,
            _ => least,
        };
        self.order.truncate(frame.order);
        self.candidates.truncate(frame.candidates);
        frame.cursor = frame.order;
        let Frame { sought, choices, order, .. } = *frame;
        if sought < ValueFact::SMALL && weight >= self.engine.rules.hard_weight() {
            return self.list_candidates(table);
        }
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
    }

    /// What is known of a choice's heaviest part, if the choice may yet have the value `sought`.
    #[inline(always)]
    pub(super) fn candidate(&self, choice: &Choice, sought: u32) -> Option<ValueFact> {
        let known = self.parts[choice.heaviest as usize].fact;
        let refuted =
            choice.open == 1 && sought < ValueFact::SMALL && known.excludes(sought ^ choice.sum);
        (choice.open > 0 && !refuted).then_some(known)
    }
}
