//! Formulas by cases: a few guarded results, each guard a conjunction of simple tests.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::enumerator::Enumerator;
use super::samples::Samples;
use crate::formula::{Expr, Op, arg, int, truth};
use crate::problem::{Problem, must_stop};
use crate::table::Dimension;

pub const LANES: usize = 512;
/// The most guarded results.
const MOST_GUARDS: usize = 3;
/// The fewest samples that a guard must take.
const FEWEST_TAKEN: u32 = 3;
const MOST_TESTS: usize = 7000;
/// How many expressions are compared with each other.
const COMPARED: usize = 90;
/// The work for each test in choosing one guard, and for each expression in making the tests.
const TEST_WORK: u64 = 1200;
const EXPRESSION_WORK: u64 = 25_000;

/// A set of samples.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Set([u64; LANES / 64]);

impl Set {
    fn of(members: impl Iterator<Item = bool>) -> Self {
        let mut set = Self([0; _]);
        members
            .enumerate()
            .for_each(|(at, member)| set.0[at / 64] |= u64::from(member) << (at % 64));
        set
    }

    fn and(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }
}

/// An expression with its cost, and the samples at which it holds or is right.
struct Piece {
    cost: usize,
    expr: Expr,
    set: Set,
}

struct Learner {
    tests: Vec<Piece>,
    results: Vec<Piece>,
}

/// Formulas that fit the samples.
pub fn propose(problem: &Problem, samples: &Samples, exprs: &Enumerator) -> Option<Expr> {
    if must_stop(problem.budget, EXPRESSION_WORK * exprs.len() as u64) {
        return None;
    }
    let (target, all) = (samples.target(), Set::of((0..samples.len()).map(|_| true)));
    let tests = tests(problem, samples, exprs, all);
    let equal = |row: &[i32]| Set::of(row.iter().zip(&target).map(|(a, b)| a == b));
    let constants = (0..4).map(|value| Piece {
        cost: 0,
        expr: problem.constant(value.into()),
        set: equal(&[value; LANES]),
    });
    let mut results: Vec<Piece> = constants.collect();
    if problem.is_test {
        let (no, yes) = (results[0].set, results[1].set);
        let wrong =
            |set: Set| Set(std::array::from_fn(|at| set.0[at] & no.0[at] | !set.0[at] & yes.0[at]));
        let agreeing = |test: &Piece| Piece {
            set: all.without(wrong(test.set)),
            expr: test.expr.clone(),
            ..*test
        };
        results.extend(tests.iter().map(agreeing));
    } else {
        let each =
            (0..exprs.len()).map(|at| (at, equal(exprs.row(at)))).filter(|at| at.1.len() > 8);
        results.extend(each.map(|(at, set)| Piece {
            cost: exprs.cost(at),
            expr: exprs.expr(at),
            set,
        }));
    }
    let learner = Learner { tests, results };
    learner.cover(all, MOST_GUARDS, problem)
}

/// Simple tests, the cheapest for each set of samples.
fn tests(problem: &Problem, samples: &Samples, exprs: &Enumerator, all: Set) -> Vec<Piece> {
    let (mut tests, mut seen) = (Vec::new(), FxHashSet::from_iter([all, all.without(all)]));
    let mut offer = |cost: usize, set: Set, expr: &dyn Fn() -> Expr| {
        if seen.insert(set) && seen.insert(all.without(set)) {
            tests.push(Piece { cost, expr: expr(), set });
            tests.push(Piece { cost, expr: !expr(), set: all.without(set) });
        }
    };
    for a in 0..exprs.len() {
        let (row, cost) = (exprs.row(a), exprs.cost(a));
        let having = |test: &dyn Fn(i32) -> bool| Set::of(row.iter().map(|&value| test(value)));
        for constant in 0..if cost == 1 { 32 } else { 3 } {
            let (dearer, c) = (cost + 1 + usize::from(constant > 2), i64::from(constant));
            offer(dearer, having(&|value| value == constant), &|| exprs.expr(a).equals(c));
            if constant < 4 {
                offer(dearer, having(&|value| value <= constant), &|| exprs.expr(a).op(Op::Le, c));
            }
        }
        for modulus in (2..=6).filter(|_| a < 4 * COMPARED) {
            for residue in 0..modulus {
                let set = having(&|value| value.rem_euclid(modulus) == residue);
                let test = || (exprs.expr(a) % i64::from(modulus)).equals(i64::from(residue));
                offer(cost + 2 + usize::from(modulus > 3), set, &test);
            }
        }
        for b in 0..a.min(COMPARED * COMPARED / (a + 1)) {
            for op in [Op::Eq, Op::Lt, Op::Gt] {
                let holds = |(&a, &b): (&i32, &i32)| op.small(a.into(), b.into()) == Some(1);
                let set = Set::of(row.iter().zip(exprs.row(b)).map(holds));
                offer(cost + exprs.cost(b) + 1, set, &|| exprs.expr(a).op(op, exprs.expr(b)));
            }
        }
    }
    for test in ratios().filter(|_| problem.dimension == Dimension::Numbers(2)) {
        if let Some(row) = samples.row(&test) {
            offer(4, Set::of(row.iter().map(|&holds| holds == 1)), &|| test.clone());
        }
    }
    tests.sort_by_key(|test| test.cost);
    tests.truncate(MOST_TESTS);
    tests
}

/// Bounds on the ratio of two numbers by a fraction or a quadratic irrational, in integers.
fn ratios() -> impl Iterator<Item = Expr> {
    let (low, high) = (arg(0).op(Op::Min, arg(1)), arg(0).op(Op::Max, arg(1)));
    [(high, low), (arg(0), arg(1)), (arg(1), arg(0))].into_iter().flat_map(|(a, b)| {
        let small = (1..=5).flat_map(|p| (1..=5).map(move |q| (p, q)));
        small.flat_map(move |(p, q)| {
            let (left, right) = (int(p) * &a, int(q) * &b);
            let root = (&a * (&a - int(p - 1) * &b)).op(Op::Lt, &right * &b);
            [left.clone().op(Op::Lt, &right), left.op(Op::Le, right), root]
        })
    })
}

impl Learner {
    fn cover(&self, open: Set, guards: usize, problem: &Problem) -> Option<Expr> {
        let whole = self.results.iter().filter(|result| open.without(result.set).is_empty());
        if let Some(result) = whole.min_by_key(|result| result.cost) {
            return Some(result.expr.clone());
        }
        if guards == 0 || must_stop(problem.budget, TEST_WORK * self.tests.len() as u64) {
            return None;
        }
        let mut likely: Vec<&Piece> = self.results[4..].iter().collect();
        likely.sort_by_cached_key(|at| Reverse(worth(at.set.and(open), at.cost)));
        let likely = self.results[..4].iter().chain(likely.into_iter().take(4));
        let mut clauses: Vec<(Piece, &Piece)> =
            likely.filter_map(|result| Some((self.guard(open, result.set)?, result))).collect();
        clauses.sort_by_key(|(guard, result)| Reverse(worth(guard.set, guard.cost + result.cost)));
        let formulas = clauses.into_iter().take(guards.max(2)).filter_map(|(guard, result)| {
            // A guard that takes little is noise, unless it is the last.
            let further = if 8 * guard.set.len() >= open.len() { guards - 1 } else { 0 };
            let rest = self.cover(open.without(guard.set), further, problem)?;
            Some(guard.expr.choose(&result.expr, rest))
        });
        formulas.min_by_key(Expr::size)
    }

    /// The best conjunction of up to three tests that takes only open samples that are `right`.
    fn guard(&self, open: Set, right: Set) -> Option<Piece> {
        if open.and(right).len() < FEWEST_TAKEN {
            return None;
        }
        let mut beam = vec![Piece { cost: 0, expr: truth(true), set: open }];
        let mut best: Option<Piece> = None;
        for width in [6, 2, 0] {
            let mut impure = Vec::new();
            for start in &beam {
                let (rights, wrongs) = (start.set.and(right), start.set.without(right));
                let (most, worst) = (rights.len(), wrongs.len());
                for test in &self.tests {
                    let cost = start.cost + test.cost + 1;
                    if wrongs.and(test.set).is_empty() {
                        let set = rights.and(test.set);
                        let better = |best: &Piece| worth(set, cost) > worth(best.set, best.cost);
                        if set.len() >= FEWEST_TAKEN && best.as_ref().is_none_or(better) {
                            let expr = start.expr.clone().and(test.expr.clone());
                            best = Some(Piece { cost, expr, set });
                        }
                    } else if width > 0 {
                        // Many samples, and a smaller part of them wrong than before.
                        let (good, bad) = (rights.and(test.set).len(), wrongs.and(test.set).len());
                        if good * worst > bad * most {
                            let merit = u64::from(good).pow(3) * 4096
                                / (u64::from(good + bad).pow(2) * (cost as u64 + 40));
                            impure.push((Reverse(merit), start, test));
                        }
                    }
                }
            }
            if impure.len() > width {
                impure.select_nth_unstable_by_key(width, |at| at.0);
                impure.truncate(width);
            }
            let narrowed = impure.into_iter().map(|(_, start, test)| Piece {
                cost: start.cost + test.cost + 1,
                expr: start.expr.clone().and(test.expr.clone()),
                set: start.set.and(test.set),
            });
            beam = narrowed.collect();
        }
        best
    }
}

/// A longer piece must take more samples to be preferred.
fn worth(set: Set, cost: usize) -> u32 {
    set.len() * 1000 / (cost as u32 + 16)
}
