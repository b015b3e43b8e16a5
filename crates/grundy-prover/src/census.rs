//! Counts the positions of a box by their values, digit by digit.

use std::ops::RangeInclusive;

use grundy_core::logic::{ClosedForm, Formula, Syntax, Term, Var};
use grundy_core::{
    Budget, Covers, Error, IBig, Period, Periodicity, Result, Theory, UBig, repeat, within_reach,
};
use itertools::Itertools;

use crate::claim::numeration_for;
use crate::decide::{Decider, Function};
use crate::rules::terms;
use crate::{Prover, Solution};

/// The most values that are counted apart, and the work that this may take.
const MOST_VALUES: usize = 4096;
const VALUES_WORK: u64 = 500_000_000;
/// A period is looked for among so many heaps.
const FIRST_HEAPS: u32 = 1000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Census {
    pub positions: UBig,
    pub losing: UBig,
    /// Each value that occurs, in order, with its count. `None` where they are unknown or too many.
    pub by_value: Option<Vec<(UBig, UBig)>>,
}

struct Counter<'a> {
    vars: &'a [Var],
    ranges: &'a [RangeInclusive<UBig>],
    decider: Decider,
}

impl Counter<'_> {
    fn count(&mut self, formula: &Formula) -> Result<UBig> {
        let tally =
            self.decider.set(formula, self.vars)?.tally(self.ranges, 1, &self.decider.budget)?;
        Ok(tally.into_iter().flatten().map(|it| it.1).sum())
    }

    fn census(mut self, form: &ClosedForm) -> Result<Census> {
        let (positions, losing) = (
            self.count(&form.allowed)?,
            self.count(&(form.allowed.clone() & form.term.equals(0)))?,
        );
        self.decider.budget = self.decider.budget.allowing(VALUES_WORK);
        let by_value =
            (form.covers == Covers::Value).then(|| within_reach(self.by_value(form, &positions)));
        Ok(Census { positions, losing, by_value: by_value.transpose()?.flatten().flatten() })
    }

    fn by_value(
        &mut self,
        form: &ClosedForm,
        positions: &UBig,
    ) -> Result<Option<Vec<(UBig, UBig)>>> {
        let (mut counts, mut left) = (Vec::new(), positions.clone());
        if let Function::Graph(graph) = self.decider.function(self.vars, &form.term)? {
            let graph =
                graph.and(&*self.decider.automaton(&form.allowed)?, &self.decider.budget)?;
            let counts = graph.tally(self.ranges, MOST_VALUES, &self.decider.budget)?;
            return Ok(counts.filter(|counts| counts.iter().map(|it| &it.1).sum::<UBig>() == left));
        }
        // The values count digits, so they are few.
        for value in (0..MOST_VALUES).take_while(|_| !positions.is_zero()) {
            let count = self.count(&(form.allowed.clone() & form.term.equals(value)))?;
            left -= &count;
            counts.extend((!count.is_zero()).then(|| (value.into(), count)));
            if left.is_zero() {
                break;
            }
        }
        Ok(left.is_zero().then_some(counts))
    }
}

/// The census by a built-in game's theorem, if it has one.
pub fn census(
    game: &dyn Theory,
    ranges: &[RangeInclusive<UBig>],
    budget: &Budget,
) -> Result<Option<Census>> {
    let vars = &Var::several(ranges.len());
    let count = |form: ClosedForm| {
        let decider = Decider::new(numeration_for(form.term.operations()), budget);
        Counter { vars, ranges, decider }.census(&form)
    };
    match game.losing_in(ranges) {
        Some(losing) => Ok(Some(Census { positions: size(ranges), losing, by_value: None })),
        None => game.closed_form(&terms(vars)).map(count).transpose(),
    }
}

fn size(ranges: &[RangeInclusive<UBig>]) -> UBig {
    ranges
        .iter()
        .map(|range| (range.end() + 1u8).max(range.start().clone()) - range.start())
        .product()
}

impl Prover {
    /// The cells of a box that `start` allows, if it only raises the lower ends.
    pub fn allowed_box(
        &self,
        ranges: &[RangeInclusive<UBig>],
        budget: &Budget,
    ) -> Result<Vec<RangeInclusive<UBig>>> {
        let (vars, allowed, mut inner) = (&self.typed[..], self.allowed(), ranges.to_vec());
        let mut counter =
            Counter { vars, ranges, decider: Decider::new(self.rules.numeration(), budget) };
        let is_above = vars
            .iter()
            .zip(ranges)
            .map(|(var, range)| Term::from(var).at_least(IBig::from(range.start().clone())));
        let is_inside = allowed.clone() & Formula::all(is_above);
        for (var, range) in vars.iter().zip(&mut inner) {
            let others = vars.iter().copied().filter(|other| other != var).collect_vec();
            let least = counter
                .decider
                .set(&is_inside.for_some(&others), &[*var])?
                .members(1, budget)?
                .concat()
                .pop();
            *range = least.unwrap_or(range.end() + 1u8)..=range.end().clone();
        }
        match counter.count(&!self.start.fails())? == size(&inner) {
            true => Ok(inner),
            false => {
                Err(Error::limit("a theorem counts only whole boxes, and `start` leaves gaps"))
            }
        }
    }

    /// The period of a solution for the values of one heap, if its first values show one, and those.
    pub fn period(
        &self,
        solution: &Solution,
        budget: &Budget,
    ) -> Result<Option<(Period, Vec<u64>)>> {
        let ([heap], Covers::Value, true) = (&self.typed[..], solution.covers(), self.is_direct())
        else {
            return Ok(None);
        };
        let (value, mut decider) = self.typed_value(solution, budget)?;
        let at = |heap| solution.at(&self.rules.moves.position(&[heap]), budget);
        let first = (0..FIRST_HEAPS).map(|heap| Ok(at(heap.into())?.and_then(|it| it.to_u64())));
        let Some(first) = first.collect::<Result<Option<Vec<u64>>>>()? else { return Ok(None) };
        let Periodicity::Observed(period) = repeat::observed(&first, true, budget)? else {
            return Ok(None);
        };
        let [length, start, saltus] =
            [&period.length, &period.preperiod, &period.saltus].map(|it| IBig::from(it.clone()));
        let repeats = value.with(*heap, Term::from(heap) + length).equals(&value + saltus);
        let holds =
            solution.has(&terms([heap])) & Term::from(heap).at_least(start).implies(repeats);
        Ok(decider.holds(&holds)?.then_some((period, first)))
    }

    /// The census of the typed positions in a box that `start` allows.
    pub fn census(
        &self,
        solution: &Solution,
        ranges: &[RangeInclusive<UBig>],
        budget: &Budget,
    ) -> Result<Census> {
        let (vars, allowed) = (&self.typed[..], self.allowed());
        let mut counter =
            Counter { vars, ranges, decider: Decider::new(self.rules.numeration(), budget) };
        if !counter.count(&(allowed.clone() & !self.covered(solution)))?.is_zero() {
            return Err(self.leak(&mut counter.decider)?);
        }
        let Some(theorem) = solution.theorem() else {
            let (term, decider) = self.typed_value(solution, budget)?;
            return Counter { decider, ..counter }.census(&ClosedForm {
                covers: solution.covers(),
                term,
                allowed,
            });
        };
        let inner = self.allowed_box(ranges, budget)?;
        let (positions, losing) = match size(&inner) {
            all if all.is_zero() => (UBig::ZERO, UBig::ZERO),
            all if self.is_opening(theorem, budget)? => {
                (all, theorem.losing_openings(&inner[0], budget)?)
            }
            all if self.is_direct() => (all, theorem.losing_in(&inner, budget)?),
            _ => return Err(Error::limit("the theorem does not count what `start` makes")),
        };
        Ok(Census { positions, losing, by_value: None })
    }
}
