//! The positions on which the rules work. Many fail or never end at 0, or on unsorted lists.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use grundy_core::{Budget, Error, ErrorKind, Result, text};

use super::Subject;
use crate::formula::{Expr, Fold, List, Node, Op, arg, int, local, truth};
use crate::table::Dimension;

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

/// Every tuple of `length` numbers below `side`.
fn tuples(length: usize, side: i64) -> impl Iterator<Item = Vec<i64>> {
    let digits =
        move |code: i64| (0..length as u32).rev().map(move |at| code / side.pow(at) % side);
    (0..side.pow(length as u32)).map(move |code| digits(code).collect())
}

impl Region {
    pub fn given(ranges: &[RangeInclusive<i64>]) -> Self {
        let (lows, highs) = ranges.iter().map(|range| (*range.start(), *range.end())).unzip();
        Self { lows, highs, ..Self::default() }
    }

    /// The region with the most small positions, on none of which the rules fail.
    pub fn probe(subject: &Subject, dimension: Dimension, budget: &Budget) -> Result<Self> {
        let (points, lows): (Vec<_>, Vec<_>) = match dimension {
            Dimension::List => {
                ((0..=3).flat_map(|length| tuples(length, 4)).collect(), tuples(1, 2).collect())
            }
            Dimension::Numbers(1) => (tuples(1, 12).collect(), tuples(1, 9).collect()),
            Dimension::Numbers(count @ 2..=3) => {
                (tuples(count, 5).collect(), tuples(count, 3).collect())
            }
            Dimension::Numbers(count @ 4..=6) => {
                (tuples(count, 3).collect(), tuples(count, 2).collect())
            }
            Dimension::Numbers(count) => (vec![vec![0; count]], vec![vec![0; count]]),
        };
        let mut results = trials(subject, &points, budget)?;
        if !results.iter().any(|result| matches!(result, Ok(true))) {
            // The game may be honest and slow to begin, as when it counts up to a far goal.
            let Some(failed) = results.iter().rposition(Result::is_err) else {
                let name = text::brief(&subject.game.rules().name());
                let remedy = "give one range for each coordinate, as in 1900..2000";
                return Err(Error::input(format!("no small numbers are a position of {name}"))
                    .with_remedy(remedy));
            };
            subject.value(&points[failed], &budget.allowing(SLOW_START_WORK))?;
            results = trials(subject, &points, budget)?;
        }
        let is_list = dimension == Dimension::List;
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
        let best = regions
            .iter()
            .filter_map(|region| Some((merit(region)?, region)))
            .min_by_key(|at| at.0);
        Ok(best.map_or(&regions[0], |at| at.1).clone())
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
            Dimension::List => Node::Item.of([Node::List(List::Heaps).of([]), int(axis as i64)]),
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
        let (heaps, x) = (Node::List(List::Heaps).of([]), local('x'));
        let mut tests = Vec::new();
        let coordinate = |axis: usize| Self::coordinate(dimension, axis);
        if dimension == Dimension::List && self.highs.is_empty() {
            let (shortest, low) = (self.shortest as i64, self.low(0));
            tests.extend((shortest > 0).then(|| heaps.clone().count().op(Op::Ge, shortest)));
            tests.extend(
                (low > 0).then(|| heaps.clone().fold(Fold::All, 'x', x.clone().op(Op::Ge, low))),
            );
            let in_order = |op| int(0).op(op, &x);
            tests.extend(
                self.order
                    .map(|op| heaps.clone().list(List::Gaps).fold(Fold::All, 'x', in_order(op))),
            );
            return tests.into_iter().fold(truth(true), Expr::and);
        }
        tests.extend(
            (dimension == Dimension::List)
                .then(|| heaps.clone().count().equals(self.lows.len() as i64)),
        );
        for (axis, &low) in self.lows.iter().enumerate() {
            tests.extend(
                (low != 0 && (low > 0 || bounded)).then(|| coordinate(axis).op(Op::Ge, low)),
            );
            tests.extend(
                self.highs
                    .get(axis)
                    .filter(|_| bounded)
                    .map(|&high| coordinate(axis).op(Op::Le, high)),
            );
            tests.extend(self.order.filter(|_| axis > 0).map(|op| arg(axis - 1).op(op, arg(axis))));
        }
        tests.into_iter().fold(truth(true), Expr::and)
    }
}

/// Whether each point is a position, or why it has no value.
fn trials(subject: &Subject, points: &[Vec<i64>], budget: &Budget) -> Result<Vec<Result<bool>>> {
    let (mut results, mut endless) = (Vec::new(), 0);
    for point in points {
        let work = if endless < MOST_ENDLESS { CELL_WORK } else { CELL_WORK / 100 };
        match subject.value(point, &budget.allowing(work)) {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
            result => {
                endless += usize::from(result.as_ref().is_err_and(Error::is_limit));
                results.push(result.map(|value| value.is_some()));
            }
        }
    }
    Ok(results)
}
