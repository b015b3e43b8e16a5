//! The search over small expressions, pruned by their values on samples.

mod cases;
mod enumerator;
mod grammar;
mod joins;
pub mod keyed;
mod lists;
mod samples;

use grundy_core::Budget;

use self::enumerator::{Enumerator, Grammar, lane};
pub use self::lists::of_factors;
use self::samples::Samples;
use crate::exceptions;
use crate::formula::{Evaluator, Expr, Node, Op};
use crate::problem::{Effort, LONG, Problem, must_stop, rank};
use crate::table::{Dimension, PointTable};

const LANES: usize = 64;
/// The most formulas that are kept.
const KEPT: usize = 3;

/// How much of each kind of work a search may do.
struct Size {
    exprs: usize,
    /// Second operands of operations that have no inverse.
    cheap: usize,
    /// Keys that are tried on the whole table.
    keys: usize,
    /// Fresh starts after samples have misled it.
    rounds: usize,
}

/// Formulas that fit the whole table. With a formula of rank `known` in hand, it only looks
/// for a short one.
pub fn propose(problem: &Problem, known: Option<usize>) -> Vec<Expr> {
    let effort = match known {
        Some(..=5) if problem.parameters.is_empty() => return Vec::new(),
        Some(..=LONG) => problem.effort.min(Effort::Inner),
        _ => problem.effort,
    };
    let size = match effort {
        Effort::Least => Size { exprs: 400, cheap: 30, keys: 0, rounds: 1 },
        Effort::Inner => Size { exprs: 1500, cheap: 60, keys: 4, rounds: 2 },
        Effort::Quick => Size { exprs: 8000, cheap: 100, keys: 12, rounds: 2 },
        Effort::Full => Size { exprs: 120_000, cheap: 200, keys: 40, rounds: 3 },
    };
    let Some(mut samples) = Samples::new(problem, LANES, true) else { return Vec::new() };
    let grammar = grammar::of(problem);
    let mut found = Vec::new();
    for _ in 0..size.rounds {
        let mut wrong = Vec::new();
        found = round(problem, &grammar, &samples, &size, &mut wrong);
        if !found.is_empty() || !samples.learn(&wrong) {
            break;
        }
    }
    if effort == Effort::Full && found.iter().all(|expr| rank(expr) > LONG) {
        let tries_edges =
            problem.dimension != Dimension::Numbers(1) && (problem.is_test || !found.is_empty());
        let ways = [true, false].into_iter().filter(|&inner| inner || tries_edges);
        found.extend(ways.filter_map(|inner| by_cases(problem, &grammar, inner)));
    }
    found
}

fn round(
    problem: &Problem,
    grammar: &Grammar,
    samples: &Samples,
    size: &Size,
    wrong: &mut Vec<usize>,
) -> Vec<Expr> {
    let mut exprs = Enumerator::new(grammar, samples.len(), size.exprs, |leaf| samples.row(leaf));
    let target = samples.target();
    let mut tests = joins::Tests::new(&target);
    let (mut found, mut keys, mut levels_left) = (Vec::<Expr>::new(), size.keys, usize::MAX);
    while levels_left > 0
        && let Some(fresh) = exprs.grow(problem.budget)
    {
        let cheap = if exprs.len() > 20_000 { size.cheap / 5 } else { size.cheap };
        if must_stop(problem.budget, (fresh.len() * (8 * samples.len() + 4 * cheap)) as u64) {
            break;
        }
        let mut drafts = match problem.is_test {
            true => tests.find(&exprs, fresh.clone(), cheap),
            false => joins::values(&exprs, fresh.clone(), &target, cheap),
        };
        drafts.sort_by_cached_key(|(cost, draft)| (*cost, rank(draft)));
        let likely = fresh.filter(|&at| joins::is_key(exprs.row(at), &target));
        let likely: Vec<usize> = likely.take(keys.min(size.keys / 3 + 1)).collect();
        keys -= likely.len();
        let keyed = likely.into_iter().filter_map(|at| keyed::propose(problem, &exprs.expr(at)));
        let before = found.len();
        for draft in drafts.into_iter().take(24).map(|at| lists::tidy(&at.1)).chain(keyed) {
            match exceptions::add(problem, &draft) {
                Ok(formula) => found.push(formula),
                Err(cell) => wrong.push(cell),
            }
            if found.len() >= before + KEPT {
                break;
            }
        }
        // A join of two cheap expressions may still lose to one of the next level.
        levels_left -= 1;
        if let Some(best) = found.iter().map(rank).min() {
            levels_left = levels_left.min(usize::from(best > 5 && exprs.len() < 3000));
        }
        if wrong.len() > 60 {
            break;
        }
    }
    found.sort_by_key(rank);
    found.truncate(KEPT);
    found
}

fn by_cases(problem: &Problem, grammar: &Grammar, inner: bool) -> Option<Expr> {
    let mut samples =
        Samples::new(problem, cases::LANES, inner).filter(|samples| samples.len() >= 48)?;
    for _ in 0..3 {
        let mut exprs = Enumerator::new(grammar, samples.len(), 1500, |leaf| samples.row(leaf));
        while exprs.grow(problem.budget).is_some() {}
        let draft = lists::tidy(&cases::propose(problem, &samples, &exprs)?);
        if let Ok(formula) = exceptions::add(problem, &draft) {
            return Some(formula);
        }
        let (table, mut evaluator) = (problem.table, problem.evaluator());
        let misses = |&at: &usize| evaluator.at(&draft, table.point(at)) != Ok(table.values[at]);
        let inner =
            |&at: &usize| !inner || exceptions::is_inner(problem.dimension, table.point(at));
        let wrong: Vec<usize> = (0..table.len()).filter(inner).filter(misses).take(48).collect();
        if !samples.learn(&wrong) {
            break;
        }
    }
    None
}

/// The shortest plain arithmetic on the coordinates that gives a small table.
pub fn arithmetic(table: &PointTable, budget: &Budget) -> Option<Expr> {
    let grammar = grammar::arithmetic(table.point(0).len());
    let target: Vec<i32> = table.values.iter().map(|&value| lane(value)).collect::<Option<_>>()?;
    let row = |leaf: &Expr| {
        table.cells().map(|(point, _)| lane(Evaluator::new(&[]).at(leaf, point).ok()?)).collect()
    };
    let mut exprs = Enumerator::new(&grammar, table.len(), 600, row);
    let mut drafts = Vec::new();
    while let Some(fresh) = exprs.grow(budget) {
        drafts.extend(joins::values(&exprs, fresh, &target, 20));
    }
    // XOR fits a few small numbers by chance.
    drafts.retain(|(cost, at)| *cost <= 2 * table.len() && at.node != Node::Op(Op::Xor));
    drafts.into_iter().min_by_key(|(cost, draft)| (*cost, draft.size())).map(|draft| draft.1)
}
