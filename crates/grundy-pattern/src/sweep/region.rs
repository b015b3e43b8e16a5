//! The positions on which the rules work. Many fail or never end at 0, or on unsorted lists.

use std::cmp::Reverse;
use std::ops::{Range, RangeInclusive};

use grundy_core::{Budget, Error, Result, text};
use itertools::Itertools;

use super::Subject;
use crate::formula::{Expr, Fold, List, Op, all_of, arg, heaps, int, local};
use crate::table::Dimension;
use crate::work::unless_interrupted;

/// The work after which a small position counts as one whose play never ends.
const CELL_WORK: u64 = 15_000_000;
/// So many such positions end the probe.
const MOST_ENDLESS: usize = 32;
/// The work for one small position, where none has a value sooner.
const SLOW_START_WORK: u64 = 3_000_000_000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Region {
    pub is_list: bool,
    /// The least value of each coordinate. In a list, the last one also holds for the rest.
    pub lows: Vec<i64>,
    /// The greatest values, if the user gave ranges.
    pub highs: Vec<i64>,
    /// How each coordinate compares with the next.
    pub order: Option<Op>,
    /// The length of the shortest list.
    pub shortest: usize,
}

/// Every tuple of `length` such numbers, with the last changing fastest.
pub fn tuples(length: usize, numbers: Range<i64>) -> impl Iterator<Item = Vec<i64>> {
    std::iter::repeat_n(numbers, length).multi_cartesian_product()
}

impl Region {
    pub fn given(ranges: &[RangeInclusive<i64>]) -> Self {
        let (lows, highs) = ranges.iter().map(|range| (*range.start(), *range.end())).unzip();
        Self { lows, highs, ..Self::default() }
    }

    /// The region with the most small positions, on none of which the rules fail.
    pub fn probe(subject: &Subject, dimension: Dimension, budget: &Budget) -> Result<Self> {
        // The lengths of the positions that are tried, and the bounds on them and on a least one.
        let (lengths, side, low_side) = match dimension {
            Dimension::List => (0..=3, 4, 2),
            Dimension::Numbers(1) => (1..=1, 12, 9),
            Dimension::Numbers(count @ 2..=3) => (count..=count, 5, 3),
            Dimension::Numbers(count @ 4..=6) => (count..=count, 3, 2),
            Dimension::Numbers(count) => (count..=count, 1, 1),
        };
        let is_list = dimension == Dimension::List;
        let lows = tuples(if is_list { 1 } else { *lengths.end() }, 0..low_side).collect_vec();
        let points = lengths.flat_map(|length| tuples(length, 0..side)).collect_vec();
        let mut results = trials(subject, &points, budget)?;
        if !results.iter().any(|result| matches!(result, Ok(true))) {
            // The game may be honest and slow to begin, as when it counts up to a distant goal.
            let Some(failed) = results.iter().rposition(Result::is_err) else {
                let name = text::brief(&subject.game.rules().name());
                let remedy = "give one range for each coordinate, as in 1900..2000";
                return Err(Error::input(format!("no small numbers are a position of {name}"))
                    .with_remedy(remedy));
            };
            subject.value(&points[failed], &budget.allowing(SLOW_START_WORK))?;
            results = trials(subject, &points, budget)?;
        }
        let orders = [None, Some(Op::Le), Some(Op::Ge), Some(Op::Lt), Some(Op::Gt)];
        let mut regions = Vec::new();
        for (lows, order) in lows.iter().flat_map(|lows| orders.map(|order| (lows, order))) {
            let region =
                |shortest| Self { is_list, lows: lows.clone(), highs: vec![], order, shortest };
            regions.extend((0..if is_list { 4 } else { 1 }).map(region));
        }
        let merit = |region: &Self| {
            let inside = points.iter().zip(&results).filter(|(point, _)| region.contains(point));
            let inside: Vec<bool> =
                inside.map(|(_, result)| result.clone().ok()).collect::<Option<_>>()?;
            let positions = inside.iter().filter(|&&is_position| is_position).count();
            Some((Reverse(positions), inside.len(), region.order.is_some()))
                .filter(|_| positions > 0)
        };
        let ranked = regions.iter().filter_map(|region| Some((merit(region)?, region)));
        Ok(ranked.min_by_key(|at| at.0).map_or(&regions[0], |at| at.1).clone())
    }

    pub fn low(&self, axis: usize) -> i64 {
        self.lows[axis.min(self.lows.len() - 1)]
    }

    pub fn is_signed(&self) -> bool {
        self.lows.iter().any(|&low| low < 0)
    }

    /// Puts the coordinates in the region's order.
    pub fn arrange(&self, point: &mut [i64]) {
        match self.order {
            Some(Op::Le | Op::Lt) => point.sort_unstable(),
            Some(_) => point.sort_unstable_by(|a, b| b.cmp(a)),
            None => {}
        }
    }

    pub fn coordinate(dimension: Dimension, axis: usize) -> Expr {
        match dimension {
            Dimension::List => heaps().item(axis as i64),
            Dimension::Numbers(_) => arg(axis),
        }
    }

    pub fn contains(&self, point: &[i64]) -> bool {
        let in_order = |op: Op| point.windows(2).all(|pair| op.small(pair[0], pair[1]) == Some(1));
        point.len() >= self.shortest
            && point.iter().enumerate().all(|(axis, &x)| x >= self.low(axis))
            && self.order.is_none_or(in_order)
    }

    /// The test for a position in the region; with `bounded`, also below its upper ends.
    pub fn domain(&self, dimension: Dimension, bounded: bool) -> Expr {
        let (mut tests, is_list) = (Vec::new(), dimension == Dimension::List);
        if is_list && self.highs.is_empty() {
            let (shortest, low, x) = (self.shortest as i64, self.low(0), || local('x'));
            let each = |list: Expr, test| list.fold(Fold::All, 'x', test);
            tests.extend((shortest > 0).then(|| heaps().count().op(Op::Ge, shortest)));
            tests.extend((low > 0).then(|| each(heaps(), x().op(Op::Ge, low))));
            tests.extend(self.order.map(|op| each(heaps().list(List::Gaps), int(0).op(op, x()))));
            return all_of(tests);
        }
        tests.extend(is_list.then(|| heaps().count().equals(self.lows.len() as i64)));
        for (axis, &low) in self.lows.iter().enumerate() {
            let x = || Self::coordinate(dimension, axis);
            tests.extend((low > 0 || low < 0 && bounded).then(|| x().op(Op::Ge, low)));
            tests.extend(self.highs.get(axis).filter(|_| bounded).map(|&at| x().op(Op::Le, at)));
            tests.extend(self.order.filter(|_| axis > 0).map(|op| arg(axis - 1).op(op, arg(axis))));
        }
        all_of(tests)
    }
}

/// Whether each point is a position, or why it has no value.
fn trials(subject: &Subject, points: &[Vec<i64>], budget: &Budget) -> Result<Vec<Result<bool>>> {
    let (mut results, mut endless) = (Vec::new(), 0);
    for point in points {
        let work = if endless < MOST_ENDLESS { CELL_WORK } else { CELL_WORK / 100 };
        let result = unless_interrupted(subject.value(point, &budget.allowing(work)))?;
        endless += usize::from(result.as_ref().is_err_and(Error::is_limit));
        results.push(result.map(|value| value.is_some()));
    }
    Ok(results)
}
