//! Enumerates expressions by cost, and keeps one for each row of values on some samples.

use std::ops::Range;

use grundy_core::Budget;
use rustc_hash::FxHashMap;

use super::vocabulary::Costed;
use crate::formula::{Expr, Func, Op, obscurity};
use crate::problem::must_stop;

/// What expressions are built from.
#[derive(Default)]
pub struct Grammar {
    pub leaves: Costed,
    /// Each measure of each view is a leaf too, after the others.
    pub views: Costed,
    pub measures: Costed,
    /// What the first leaves cost beyond that.
    pub surcharges: Vec<usize>,
    pub steps: &'static [Step],
    pub ops: &'static [Op],
}

impl Grammar {
    /// How many leaves there are.
    pub fn len(&self) -> usize {
        self.leaves.len() + self.views.len() * self.measures.len()
    }

    /// The leaf itself, or its measure and its view.
    fn parts(&self, leaf: usize) -> (&(usize, Expr), Option<&(usize, Expr)>) {
        match leaf.checked_sub(self.leaves.len()) {
            None => (&self.leaves[leaf], None),
            Some(at) => {
                (&self.measures[at % self.measures.len()], self.views.get(at / self.measures.len()))
            }
        }
    }

    pub fn cost(&self, leaf: usize) -> usize {
        let (own, view) = self.parts(leaf);
        own.0 + view.map_or(0, |view| view.0) + self.surcharges.get(leaf).unwrap_or(&0)
    }

    pub fn leaf(&self, leaf: usize) -> Expr {
        let (own, view) = self.parts(leaf);
        view.map_or_else(|| own.1.clone(), |view| own.1.over(&view.1))
    }
}

/// The row of each leaf that has a value at every sample.
pub type Rows = Vec<Option<Vec<i32>>>;

/// An operation on one expression, at a cost of 1.
#[derive(Clone, Copy)]
pub enum Step {
    Func(Func),
    With(Op, i32),
    /// With the constant on the left.
    Of(i32, Op),
}

#[derive(Clone, Copy)]
enum Recipe {
    Leaf(usize),
    Step(Step, u32),
    Op(Op, u32, u32),
}

pub struct Enumerator<'a> {
    grammar: &'a Grammar,
    leaf_rows: Rows,
    lanes: usize,
    most: usize,
    rows: Vec<i32>,
    recipes: Vec<Recipe>,
    /// Where the expressions of each cost end.
    ends: Vec<usize>,
    /// Two rows that collide only cost a candidate.
    by_digest: FxHashMap<u64, u32>,
}

pub fn digest(row: &[i32]) -> u64 {
    let mix =
        |all: u64, word: u64| (all.rotate_left(23) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    // Four chains of products run side by side.
    let ((blocks, rest), mut chains) = (row.as_chunks::<8>(), [0; 4]);
    for block in blocks {
        for (chain, &[a, b]) in chains.iter_mut().zip(block.as_chunks().0) {
            *chain = mix(*chain, u64::from(a as u32) | u64::from(b as u32) << 32);
        }
    }
    chains.into_iter().chain(rest.iter().map(|&a| a as u64)).fold(0, mix)
}

/// Fills `out` with `op` of two rows, unless some lane has no value or a very large one.
pub fn combine(op: Op, a: &[i32], b: &[i32], out: &mut [i32]) -> bool {
    match op {
        Op::Add => fill_all(a, b, out, i32::wrapping_add),
        Op::Sub => fill_all(a, b, out, i32::wrapping_sub),
        Op::Xor => fill_all(a, b, out, |a, b| a ^ b),
        Op::And => fill_all(a, b, out, |a, b| a & b),
        Op::Or => fill_all(a, b, out, |a, b| a | b),
        Op::Min => fill_all(a, b, out, i32::min),
        Op::Max => fill_all(a, b, out, i32::max),
        Op::Div | Op::Mod if b.iter().fold(false, |any, &b| any | (b <= 0)) => false,
        Op::Div => fill_all(a, b, out, i32::div_euclid),
        Op::Mod => fill_all(a, b, out, i32::rem_euclid),
        Op::Mul => fill(a, b, out, |a, b| Some(a * b)),
        _ => fill(a, b, out, |a, b| op.small(a, b)),
    }
}

/// For an `op` that cannot overflow on lanes. With no early exit, the loop is vectorised.
#[inline(always)]
fn fill_all(a: &[i32], b: &[i32], out: &mut [i32], op: impl Fn(i32, i32) -> i32) -> bool {
    let sizes = a.iter().zip(b).zip(out).fold(0, |sizes, ((&a, &b), out)| {
        *out = op(a, b);
        sizes | out.unsigned_abs()
    });
    lane(sizes.into()).is_some()
}

#[inline(always)]
fn fill(a: &[i32], b: &[i32], out: &mut [i32], op: impl Fn(i64, i64) -> Option<i64>) -> bool {
    let lanes = a.iter().zip(b).zip(out);
    lanes.into_iter().all(|((&a, &b), out)| {
        op(a.into(), b.into()).and_then(lane).map(|value| *out = value).is_some()
    })
}

/// A value as a lane. Sums and differences of two lanes never overflow.
pub fn lane(value: i64) -> Option<i32> {
    (value.unsigned_abs() < 1 << 30).then_some(value as i32)
}

impl<'a> Enumerator<'a> {
    /// An enumerator of all the leaves and at most `most` other expressions.
    pub fn new(grammar: &'a Grammar, lanes: usize, most: usize, leaf_rows: Rows) -> Self {
        let (rows, recipes, by_digest) = (Vec::new(), Vec::new(), FxHashMap::default());
        Self { grammar, leaf_rows, lanes, most, rows, recipes, ends: vec![0], by_digest }
    }

    pub fn len(&self) -> usize {
        self.recipes.len()
    }

    pub fn row(&self, index: usize) -> &[i32] {
        &self.rows[index * self.lanes..][..self.lanes]
    }

    pub fn find(&self, row: &[i32]) -> Option<usize> {
        self.by_digest.get(&digest(row)).map(|&index| index as usize)
    }

    pub fn cost(&self, index: usize) -> usize {
        self.ends.partition_point(|&end| end <= index)
    }

    pub fn expr(&self, index: usize) -> Expr {
        let part = |index: u32| self.expr(index as usize);
        match self.recipes[index] {
            Recipe::Leaf(leaf) => self.grammar.leaf(leaf),
            Recipe::Step(Step::Func(func), a) => part(a).apply(func),
            Recipe::Step(Step::With(op, constant), a) => part(a).op(op, i64::from(constant)),
            Recipe::Step(Step::Of(constant, op), a) => {
                Expr::from(i64::from(constant)).op(op, part(a))
            }
            Recipe::Op(op, a, b) => part(a).op(op, part(b)),
        }
    }

    pub fn is_leaf(&self, index: usize) -> bool {
        matches!(self.recipes[index], Recipe::Leaf(_))
    }

    pub fn obscurity(&self, index: usize) -> usize {
        obscurity(&self.expr(index))
    }

    fn level(&self, cost: usize) -> Range<usize> {
        self.ends[cost - 1]..self.ends[cost]
    }

    /// Adds the expressions of the next cost, and says which they are.
    pub fn grow(&mut self, budget: &Budget) -> Option<Range<usize>> {
        let (cost, grammar) = (self.ends.len(), self.grammar);
        let is_done = self.len() >= self.most && self.leaf_rows.iter().all(Option::is_none);
        if is_done || cost > 9 || must_stop(budget, 0) {
            return None;
        }
        // Of equal rows the first is kept, and a measure of a view is seldom the plainest.
        let plain = grammar.leaves.len() + grammar.measures.len();
        self.add_leaves(0..plain, cost);
        let mut row = vec![0; self.lanes];
        for &step in grammar.steps.iter().filter(|_| cost > 1) {
            let (Step::With(_, constant) | Step::Of(constant, _)) = step else {
                self.apply(step, cost, &[], &mut row);
                continue;
            };
            self.apply(step, cost, &vec![constant; self.lanes], &mut row);
        }
        for &op in grammar.ops {
            let commutes = !matches!(op, Op::Sub | Op::Div | Op::Mod);
            for left in (1..cost - 1).filter(|left| !commutes || 2 * left >= cost - 1) {
                for a in self.level(left) {
                    let work = self.work(self.level(cost - 1 - left).len());
                    if self.len() >= self.most || must_stop(budget, work) {
                        break;
                    }
                    for b in self.level(cost - 1 - left) {
                        let repeated = commutes && 2 * left == cost - 1 && b < a;
                        if !repeated && combine(op, self.row(a), self.row(b), &mut row) {
                            self.keep(&row, Recipe::Op(op, a as u32, b as u32));
                        }
                    }
                }
            }
        }
        self.add_leaves(plain..grammar.len(), cost);
        self.ends.push(self.len());
        _ = budget.spend(self.work(self.level(cost).len()));
        Some(self.level(cost))
    }

    fn add_leaves(&mut self, leaves: Range<usize>, cost: usize) {
        let (before, grammar) = (self.len(), self.grammar);
        for index in leaves.filter(|&leaf| grammar.cost(leaf) == cost) {
            if let Some(row) = self.leaf_rows[index].take() {
                self.keep(&row, Recipe::Leaf(index));
            }
        }
        self.most += self.len() - before;
    }

    /// The work of computing, or of keeping, `count` rows.
    fn work(&self, count: usize) -> u64 {
        (count * (20 + 2 * self.lanes)) as u64
    }

    fn apply(&mut self, step: Step, cost: usize, constant: &[i32], row: &mut [i32]) {
        for a in self.level(cost - 1) {
            let from = self.row(a);
            let defined = self.len() < self.most
                && match step {
                    Step::Func(func) => fill(from, from, row, |a, _| func.small(a)),
                    Step::With(op, _) => combine(op, from, constant, row),
                    Step::Of(_, op) => combine(op, constant, from, row),
                };
            if defined {
                self.keep(row, Recipe::Step(step, a as u32));
            }
        }
    }

    fn keep(&mut self, row: &[i32], recipe: Recipe) {
        let is_leaf = matches!(recipe, Recipe::Leaf(_));
        if !is_leaf && row.iter().all(|&value| value == row[0]) {
            return;
        }
        let next = self.len() as u32;
        if *self.by_digest.entry(digest(row)).or_insert(next) == next {
            self.rows.extend(row);
            self.recipes.push(recipe);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_combine_as_single_numbers_do() {
        use Op::*;
        let mut random = fastrand::Rng::with_seed(5);
        for op in [Add, Sub, Mul, Div, Mod, Xor, And, Or, Min, Max].repeat(300) {
            let mut row = || {
                let most = [5, 1000, (1 << 30) - 1][random.usize(..3)];
                let least = [1, 0, -most][random.usize(..3)];
                Vec::from_iter((0..11).map(|_| random.i32(least..=most)))
            };
            let (a, b, mut out) = (row(), row(), vec![0; 11]);
            let each = a.iter().zip(&b).map(|(&a, &b)| lane(op.small(a.into(), b.into())?));
            assert_eq!(combine(op, &a, &b, &mut out).then_some(out), each.collect(), "{op:?}");
        }
    }
}
