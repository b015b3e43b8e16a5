//! A table that wants a formula, and the order in which formulas are preferred.

use grundy_core::{Budget, Ordered};
use itertools::Itertools;

use crate::formula::{Cells, Evaluator, Expr, List, Node, gcd, int, obscurity, truth};
use crate::table::{Dimension, PointTable};

/// How far from its start a sequence may have exceptions.
pub const START: i64 = 48;
/// A formula of a higher [`rank`] is worth a search for a shorter one.
pub const LONG: usize = 45;

/// Charges `work`, and says whether a search has to end with what it has.
pub fn must_stop(budget: &Budget, work: u64) -> bool {
    budget.spend(work).is_err() || budget.check().is_err()
}

/// Whether a point of several coordinates is small enough to be an exception by itself.
pub fn is_corner(point: &[i64]) -> bool {
    point.iter().all(|x| x.abs() <= 5)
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
    pub table: &'a PointTable,
    /// The game's values, where `table` may have only its outcomes.
    pub values: Option<&'a PointTable>,
    pub dimension: Dimension,
    /// Whether the values are truth values.
    pub is_test: bool,
    pub parameters: &'a [i64],
    pub effort: Effort,
    /// Lists of up to so many items may be exceptions.
    pub short: usize,
    /// Whether an item of 0 is as good as none.
    pub drops_zeros: bool,
    /// The alphabet, if the list is a word.
    pub alphabet: Option<&'a str>,
    /// The table by its points, while a recurrence is searched for.
    pub earlier: Option<&'a Cells<'a>>,
    pub budget: &'a Budget,
    /// All the families. They reduce problems to one another through this.
    pub families: fn(&Problem) -> Vec<Expr>,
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
        self.first + (self.values.len() as i64 / 4).min(START)
    }
}

impl<'a> Problem<'a> {
    /// The formulas that fit the whole table, shortest first. Once the work is spent or
    /// interrupted, fewer.
    pub fn propose(&self) -> Vec<Expr> {
        (self.families)(self)
    }

    /// The shortest formula for a table that this problem reduces to.
    pub fn reduced(&self, table: &PointTable, arity: usize, is_test: bool) -> Option<Expr> {
        let effort = match self.effort {
            Effort::Least => return None,
            Effort::Inner => Effort::Least,
            Effort::Quick | Effort::Full => Effort::Inner,
        };
        let inner = Problem {
            table,
            dimension: Dimension::Numbers(arity),
            is_test,
            effort,
            earlier: None,
            ..*self
        };
        // A formula no shorter than its data is no finding.
        inner.propose().into_iter().find(|expr| expr.size() <= table.len().max(2))
    }

    /// Whether a point lies clear of the places where exceptions are common.
    pub fn is_inner(&self, point: &[i64]) -> bool {
        match self.dimension {
            Dimension::Numbers(1) => point[0].abs() >= 8,
            Dimension::Numbers(_) => point.iter().all(|x| x.abs() > 1) && !is_corner(point),
            Dimension::List(leading) => {
                point.len() > leading + self.short
                    && !(self.drops_zeros && point[leading..].contains(&0))
            }
        }
    }

    pub fn series(&self) -> Option<Series<'a>> {
        let (table, len) = (self.table, self.table.len());
        let first =
            *table.cells().next()?.0.first().filter(|_| self.dimension == Dimension::Numbers(1))?;
        let consecutive = table.point(len - 1)[0] - first + 1 == len as i64;
        consecutive.then_some(Series { first, values: &table.values })
    }

    /// How many items make one record of a list, as its lengths show.
    pub fn record_size(&self) -> usize {
        let lengths = self.table.cells().map(|cell| cell.0.len()).dedup().ordered().dedup();
        let steps = lengths.tuple_windows().map(|(shorter, longer)| (longer - shorter) as i64);
        steps.fold(0, gcd).max(1) as usize
    }

    pub fn evaluator(&self) -> Evaluator<'a> {
        let mut evaluator = Evaluator::new(self.parameters).charging(self.budget);
        evaluator.earlier = self.earlier;
        evaluator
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

/// The order of preference: by length, and by how well a formula reads.
pub fn rank(expr: &Expr) -> usize {
    length(expr) + obscurity(expr)
}

/// Whether a formula is worth a search for a better one.
pub fn is_poor(expr: &Expr) -> bool {
    length(expr) > LONG || obscurity(expr) > 2
}

/// A routine that reads well counts for less.
fn length(expr: &Expr) -> usize {
    let own = match expr.node {
        Node::Routine(_) => return expr.size() / 2,
        Node::Lookup(_) | Node::Among(_) => expr.size() - expr.children[0].size(),
        Node::Func(_) => 3,
        Node::List(step) if !matches!(step, List::Heaps(_) | List::Reversed) => 2,
        _ => 1,
    };
    own + expr.children.iter().map(length).sum::<usize>()
}
