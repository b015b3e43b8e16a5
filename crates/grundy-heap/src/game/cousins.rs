//! Codes whose values are the same but for a shift can share one table.

use grundy_core::{Budget, Result};

use super::HeapGame;
use crate::takes::Takes;

impl HeapGame {
    /// The digits of the standard form, which cousins share, and how many heaps later this
    /// game's values come. `None` for a game that has no finite code, or is a subtraction game.
    pub fn standard_form(&self) -> Option<(Vec<u8>, usize)> {
        let Takes::Code(code) = &self.takes else { return None };
        code.standard().map(|(standard, shift)| (standard.head().to_vec(), shift))
    }

    /// Starts from the table of `earlier`, if that is a cousin whose values come no later.
    /// Call it before the first question.
    pub fn inherit(&self, earlier: &Self, budget: &Budget) -> Result<()> {
        let shift = match (self.standard_form(), earlier.standard_form()) {
            (Some((ours, late)), Some((theirs, early))) if ours == theirs && early <= late => {
                late - early
            }
            _ => return Ok(()),
        };
        // A head is short, and a longer one would move the start of this game's own window.
        if earlier.sequence.borrow().is_head() {
            return Ok(());
        }
        earlier.with_table(|values| self.sequence.borrow_mut().resume(shift, values, budget))
    }
}
