//! Chooses the method that finds the moves to a value.

use grundy_core::{Budget, Moves, Result, Target, UBig, number};

use super::HeapGame;
use crate::formula::Formula;
use crate::moves::{add_range, add_splits, leaving};
use crate::periodic_moves::PeriodicMoves;
use crate::table::value_at;
use crate::takes::Takes;
use crate::with_cells;

impl HeapGame {
    /// The first few moves from `heap` to the target's value, and the count of all.
    pub fn moves_from(&self, heap: &UBig, target: Target, budget: &Budget) -> Result<Moves> {
        let (mut moves, target) = (Moves::up_to(target.limit), target.value.big());
        let value = &self.value_of(heap, budget)?;
        if value == target {
            return Ok(moves);
        }
        if let Some((low, high)) = self.one_range() {
            add_from_range(heap, low, high, target, &mut moves);
            return Ok(moves);
        }
        if target.is_zero() && self.takes.clears(heap) {
            moves.push(|| leaving(vec![UBig::ZERO]));
        }
        let is_finite_set = matches!(&self.takes, Takes::Set(set) if set.onward().is_none());
        if let Some(game) = self.sequence.borrow().beyond(heap).filter(|_| !is_finite_set) {
            let periodic = PeriodicMoves::new(game, heap, budget);
            (1..=game.bounds.parts)
                .try_for_each(|parts| periodic.add(parts, [value, target], &mut moves))?;
            return Ok(moves);
        }
        self.add_single_heaps(heap, target, &mut moves, budget)?;
        let mut sequence = self.sequence.borrow_mut();
        if sequence.window_of(heap).is_some() {
            if let Ok(target) = target.try_into() {
                sequence.add_window_splits(heap, target, &mut moves, budget)?;
            }
        } else if let (Takes::Code(_) | Takes::Unequal, Ok(target)) =
            (&self.takes, target.try_into())
        {
            let last = number::index(heap);
            with_cells!(sequence.cells(), g => add_splits(&self.takes, &g[..=last], target, &mut moves, budget))?;
        }
        Ok(moves)
    }

    /// The least and the largest amount, if every one between them is allowed too.
    fn one_range(&self) -> Option<(&UBig, Option<&UBig>)> {
        match (&self.takes, self.formula.as_ref()?) {
            (_, Formula::AtLeast { low }) => Some((low, None)),
            (Takes::Set(set), _) => match set.ranges() {
                [(low, high)] => Some((low, Some(high))),
                _ => None,
            },
            _ => None,
        }
    }

    /// Adds the moves that leave one non-empty heap.
    fn add_single_heaps(
        &self,
        heap: &UBig,
        target: &UBig,
        moves: &mut Moves,
        budget: &Budget,
    ) -> Result<()> {
        let mut steps = budget.steps(u64::MAX);
        // Reading the table is quicker than testing every take for primality.
        if self.takes == Takes::Primes {
            let (sequence, target) = (self.sequence.borrow(), number::index(target));
            let cells = sequence.cells();
            for rest in
                (1..number::index(heap)).rev().filter(|&rest| value_at(cells, rest) == target)
            {
                steps.take()?;
                if self.takes.digit(&(heap - rest)) != 0 {
                    moves.push(|| leaving(vec![rest.into()]));
                }
            }
            return Ok(());
        }
        for (take, digit) in self.takes.leaving().take_while(|(take, _)| take < heap) {
            steps.take()?;
            let rest = heap - take;
            if digit & 2 != 0 && self.reached_value(&rest, budget)? == *target {
                moves.push(|| leaving(vec![rest]));
            }
        }
        Ok(())
    }
}

/// The heaps of one value form a run of `low` in each period, and the options span less than one.
fn add_from_range(heap: &UBig, low: &UBig, high: Option<&UBig>, target: &UBig, moves: &mut Moves) {
    if heap < low {
        return;
    }
    let (largest, run) = (heap - low, target * low);
    let Some(high) = high else { return add_range(&run, &largest.min(&run + low - 1u8), moves) };
    let (period, smallest) = (low + high, heap - high.min(heap));
    let mut add_period = |base: &UBig| {
        let end = base + (&run + low).min(period.clone()) - 1u8;
        add_range((&(base + &run)).max(&smallest), (&end).min(&largest), moves);
    };
    let base = heap - heap % &period;
    add_period(&base);
    if !base.is_zero() {
        add_period(&(base - &period));
    }
}
