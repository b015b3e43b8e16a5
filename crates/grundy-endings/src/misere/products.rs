//! What a quotient tells about a sum of pieces.

use grundy_core::{Budget, Meter, Nimber, Result, within_reach};

use super::forest::Form;
use super::outcomes::{OutcomeSolver, Piece, QUOTIENT_STEPS, apart_from_heap};
use super::quotient::{Element, IDENTITY};

/// Runs `attempt` on the quotient so far and, if that meets a limit, on an empty one: the
/// positions of earlier questions may be what makes it too large.
pub fn retried<S, T>(
    solver: &mut S,
    outcomes: fn(&mut S) -> &mut OutcomeSolver,
    budget: &Budget,
    attempt: impl Fn(&mut S, &mut Meter) -> Result<T>,
) -> Result<T> {
    loop {
        let afresh = outcomes(solver).quotient.is_empty();
        match attempt(solver, &mut budget.steps(QUOTIENT_STEPS)) {
            Err(error) if error.is_limit() => {
                outcomes(solver).drop_quotient();
                if afresh {
                    return Err(error);
                }
            }
            found => return found,
        }
    }
}

impl OutcomeSolver {
    /// Looks for a quotient that covers `pieces`, and says whether it found one.
    pub fn learn(&mut self, pieces: &[Piece], budget: &Budget) -> Result<bool> {
        let covered = retried(self, |this| this, budget, |this, meter| this.cover(pieces, meter));
        Ok(within_reach(covered)?.is_some())
    }

    /// The element of the sum in the quotient, if that covers it.
    pub fn image(&mut self, pieces: &[Piece], meter: &mut Meter) -> Result<Option<Element>> {
        self.product(pieces, meter, |this, form, _| Ok(this.quotient.image(form, &this.forest)))
    }

    /// The same, if the quotient can cover it with the elements that it has.
    pub fn fit(&mut self, pieces: &[Piece], meter: &mut Meter) -> Result<Option<Element>> {
        self.product(pieces, meter, |this, form, meter| {
            this.quotient.fit(form, &mut this.forest, meter)
        })
    }

    fn product(
        &mut self,
        pieces: &[Piece],
        meter: &mut Meter,
        image: impl Fn(&mut Self, Form, &mut Meter) -> Result<Option<Element>>,
    ) -> Result<Option<Element>> {
        let mut product = IDENTITY;
        for piece in pieces {
            meter.take()?;
            let factor = match piece {
                Piece::Element(element) => Some(*element),
                // Nim heaps of different sizes are different elements.
                Piece::Heap(size) if *size >= (self.quotient.monoid().order() as u64).into() => {
                    None
                }
                _ => self.form(piece, meter).and_then(|form| image(self, form, meter))?,
            };
            let Some(factor) = factor else { return Ok(None) };
            product = self.quotient.monoid().times(product, factor);
        }
        Ok(Some(product))
    }

    /// Extends the quotient to `pieces`.
    pub fn cover(&mut self, pieces: &[Piece], meter: &mut Meter) -> Result<()> {
        pieces.iter().try_for_each(|piece| {
            let form = self.form(piece, meter)?;
            self.quotient.cover(form, &mut self.forest, meter)
        })
    }

    /// Whether the player to move loses, if the quotient tells.
    pub fn quotient_loses(&mut self, pieces: &[Piece], meter: &mut Meter) -> Result<Option<bool>> {
        if let Some(element) = self.fit(pieces, meter)? {
            return Ok(Some(self.quotient.monoid().loses(element)));
        }
        let (rest, heap) = apart_from_heap(pieces);
        Ok(self.quotient_value(&rest, meter)?.map(|value| value == heap))
    }

    /// The misère value, if the quotient has that Nim heap.
    pub fn quotient_value(
        &mut self,
        pieces: &[Piece],
        meter: &mut Meter,
    ) -> Result<Option<Nimber>> {
        let Some(element) = self.fit(pieces, meter)? else { return Ok(None) };
        for size in (0_u64..).map(Nimber::from) {
            match self.fit(&[Piece::Element(element), Piece::Heap(size.clone())], meter)? {
                Some(sum) if self.quotient.monoid().loses(sum) => return Ok(Some(size)),
                Some(_) => {}
                None => break,
            }
        }
        Ok(None)
    }
}
