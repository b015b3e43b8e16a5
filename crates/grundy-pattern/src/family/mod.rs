//! The families of formulas. Each proposes what fits the part of a table that it is shown.

pub mod bounded;
mod digits;
mod grid;
mod intervals;
pub mod keyed;
pub mod lift;
pub mod mend;
mod pairs;
pub mod periodic;
mod sequence;
mod window;

use grundy_core::Budget;

use crate::formula::{Evaluator, Expr, Node, int, truth};
use crate::search;
use crate::table::Table;

/// A formula of a higher [`rank`] is worth a search for a shorter one.
pub const LONG: usize = 45;

/// The work of the families on each byte of a table, beside evaluating their formulas.
const TABLE_WORK: u64 = 20;

/// Charges `work`, and says whether a search has to end with what it has.
pub fn must_stop(budget: &Budget, work: u64) -> bool {
    budget.spend(work).is_err() || budget.check().is_err()
}

/// What the points of a table are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Numbers(usize),
    List,
}

/// How hard to look. A family that reduces its problem to another solves that with less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effort {
    Least,
    Inner,
    Quick,
    Full,
}

/// A table that wants a formula.
#[derive(Clone, Copy)]
pub struct Problem<'a> {
    pub table: &'a Table,
    pub shape: Shape,
    /// Whether the values are truth values.
    pub is_test: bool,
    pub parameters: &'a [i64],
    pub effort: Effort,
    pub budget: &'a Budget,
}

/// The table of a problem on consecutive numbers.
#[derive(Clone, Copy)]
pub struct Series<'a> {
    pub first: i64,
    pub values: &'a [i64],
}

impl Series<'_> {
    pub fn end(&self) -> i64 {
        self.first + self.values.len() as i64
    }

    pub fn get(&self, n: i64) -> Option<i64> {
        self.values.get(usize::try_from(n - self.first).ok()?).copied()
    }

    pub fn at(&self, n: i64) -> i64 {
        self.values[(n - self.first) as usize]
    }

    /// Where the exceptions at the start must have ended.
    pub fn settled(&self) -> i64 {
        self.first + (self.values.len() as i64 / 4).min(mend::START)
    }
}

impl<'a> Problem<'a> {
    /// The formulas that fit the whole table, shortest first. Once the work is spent or
    /// interrupted, fewer.
    pub fn propose(&self) -> Vec<Expr> {
        if self.table.len() == 0 || must_stop(self.budget, self.table.bytes() * TABLE_WORK) {
            return Vec::new();
        }
        if self.table.is_constant() {
            return vec![self.constant(self.table.values[0])];
        }
        let mut drafts = Vec::new();
        if let Some(series) = self.series() {
            drafts.extend(periodic::propose(self, series));
            if self.effort > Effort::Least && (0..=mend::START).contains(&series.first) {
                drafts.extend(digits::propose(self, series));
                drafts.extend(intervals::propose(self, series));
                drafts.extend(window::propose(self, series));
            }
        } else if let Shape::Numbers(count @ 2..) = self.shape
            && self.effort > Effort::Least
        {
            drafts.extend(pairs::propose(self));
            drafts.extend(grid::propose(self, count));
        }
        let mut found: Vec<Expr> =
            drafts.iter().filter_map(|draft| mend::mend(self, draft).ok()).collect();
        found.extend(search::propose(self, found.iter().map(rank).min()));
        found.sort_by_key(rank);
        found.dedup();
        found
    }

    /// The shortest formula for a table that this problem reduces to.
    pub fn reduced(&self, table: &Table, arity: usize, is_test: bool) -> Option<Expr> {
        let effort = match self.effort {
            Effort::Least => return None,
            Effort::Inner => Effort::Least,
            Effort::Quick | Effort::Full => Effort::Inner,
        };
        let inner = Problem { table, shape: Shape::Numbers(arity), is_test, effort, ..*self };
        // A formula no shorter than its data is no finding.
        inner.propose().into_iter().find(|expr| expr.size() <= table.len().max(2))
    }

    pub fn series(&self) -> Option<Series<'a>> {
        let (table, len) = (self.table, self.table.len());
        let first = *table.point(0).first().filter(|_| self.shape == Shape::Numbers(1))?;
        let consecutive = table.point(len - 1)[0] - first + 1 == len as i64;
        consecutive.then_some(Series { first, values: &table.values })
    }

    pub fn evaluator(&self) -> Evaluator<'a> {
        Evaluator::new(self.parameters).charging(self.budget)
    }

    pub fn constant(&self, value: i64) -> Expr {
        if self.is_test { truth(value != 0) } else { int(value) }
    }

    /// The entry at `index`, which is known to be in range.
    pub fn lookup(&self, index: Expr, entries: &[i64]) -> Expr {
        if !self.is_test {
            return index.index(entries);
        }
        let having = |value| (0..).zip(entries).filter(move |at| *at.1 == value).map(|at| at.0);
        let (yes, no): (Vec<i64>, Vec<i64>) = (having(1).collect(), having(0).collect());
        if yes.len() <= no.len() { index.among(&yes) } else { !index.among(&no) }
    }
}

/// The order of preference: by length, where a routine that reads well counts for less.
pub fn rank(expr: &Expr) -> usize {
    let own = match expr.node {
        Node::Routine(_) => return expr.size() / 2,
        Node::Lookup(_) | Node::Among(_) => expr.size() - expr.children[0].size(),
        Node::Func(_) => 3,
        _ => 1,
    };
    own + expr.children.iter().map(rank).sum::<usize>()
}

/// The b nearest to 0 for which (slope * x + b) // divisor is y at every pair (x, y).
pub fn intercept(pairs: impl Iterator<Item = (i64, i64)>, slope: i64, divisor: i64) -> Option<i64> {
    let (mut low, mut high) = (i64::MIN, i64::MAX);
    for (x, y) in pairs {
        let least = y.checked_mul(divisor)?.checked_sub(slope.checked_mul(x)?)?;
        (low, high) = (low.max(least), high.min(least + divisor - 1));
        if low > high {
            return None;
        }
    }
    Some(0.clamp(low, high))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whatever_is_proposed_for_a_short_series_fits_it() {
        let (mut random, budget) = (fastrand::Rng::with_seed(4), &Budget::default());
        for round in 0..60 {
            let (first, alphabet) = (round % 4, 2 + round / 4 % 3);
            let run = random.i64(1..=5);
            let noise: Vec<i64> =
                (0..random.usize(2..=40)).map(|_| random.i64(0..alphabet)).collect();
            let value = |n: i64| noise[(n / run) as usize % noise.len()];
            let table = &Table::series(first, (0..random.i64(1..=70)).map(value));
            let (shape, is_test, effort) = (Shape::Numbers(1), alphabet == 2, Effort::Inner);
            for expr in
                (Problem { table, shape, is_test, parameters: &[], effort, budget }).propose()
            {
                assert!(table.fits(&expr, &[], budget), "{expr:?} on {table:?}");
            }
        }
    }
}
