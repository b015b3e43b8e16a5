//! Exceptions at the start: a few small positions, or the edges of a table.

use std::collections::BTreeMap;

use grundy_core::Ordered;
use itertools::Itertools;

use crate::formula::{Expr, List, Op, all_of, arg, heaps};
use crate::problem::{Problem, START, is_corner};
use crate::table::{Dimension, PointTable};

/// How many single exceptions a formula may have.
const FEW: usize = 8;

/// `draft` with its exceptions, so that it fits the whole table; or a cell that it gets wrong.
pub fn add(problem: &Problem, draft: &Expr) -> Result<Expr, usize> {
    let (table, wrong) = (problem.table, misses(problem, draft)?);
    let Some(&last) = wrong.first() else { return Ok(draft.clone()) };
    let formula = match problem.dimension {
        Dimension::Numbers(1) => (wrong.len() <= FEW).then(|| {
            let cells = wrong.iter().rev().map(|&at| (table.point(at)[0], table.values[at]));
            excepting(problem, cells, draft.clone())
        }),
        Dimension::Numbers(count) => edges(problem, count, draft, wrong),
        Dimension::List(leading) => short_lists(problem, leading, draft, wrong),
    };
    formula.ok_or(last)
}

/// The cells that `draft` gets wrong, last first; or the one that no exception can cover.
fn misses(problem: &Problem, draft: &Expr) -> Result<Vec<usize>, usize> {
    let (table, mut evaluator) = (problem.table, problem.evaluator());
    let early = (table.len() / 4).min(START as usize);
    let mut wrong = Vec::new();
    for index in (0..table.len()).rev() {
        let point = table.point(index);
        if evaluator.at(draft, point) != Ok(table.values[index]) {
            let on_one = problem.dimension == Dimension::Numbers(1);
            if if on_one { index >= early } else { problem.is_inner(point) } {
                return Err(index);
            }
            wrong.push(index);
        }
    }
    Ok(wrong)
}

/// `rest`, except at some numbers, which come in order with their values.
pub fn excepting(problem: &Problem, cells: impl Iterator<Item = (i64, i64)>, rest: Expr) -> Expr {
    let mut by_value: BTreeMap<i64, Vec<i64>> = BTreeMap::new();
    cells.for_each(|(n, value)| by_value.entry(value).or_default().push(n));
    let last = by_value.values().flatten().copied().max().unwrap_or(0);
    let series = problem.series().filter(|series| (0..=START).contains(&series.first));
    let tabled = series.filter(|_| by_value.len() > 2).map(|series| {
        let start: Vec<i64> = (0..=last).map(|n| series.get(n).unwrap_or(0)).collect();
        arg(0).op(Op::Lt, last + 1).choose(arg(0).index(&start), &rest)
    });
    let listed = by_value.iter().rev().fold(rest, |rest, (&value, places)| {
        arg(0).among(places).choose(problem.constant(value), rest)
    });
    tabled.filter(|tabled| tabled.size() < listed.size()).unwrap_or(listed)
}

fn edges(problem: &Problem, count: usize, draft: &Expr, mut wrong: Vec<usize>) -> Option<Expr> {
    let table = problem.table;
    let raised: Vec<Expr> = (0..count).map(|axis| arg(axis).op(Op::Max, 1)).collect();
    let raised = draft.of(&raised);
    let mut formula = draft.clone();
    if wrong.len() > 2 && misses(problem, &raised).is_ok_and(|wrong| wrong.is_empty()) {
        return Some(raised);
    }
    let mut faces = Vec::new();
    for (edge, axis) in (0..2).flat_map(|edge| (0..count).map(move |axis| (edge, axis))) {
        let on_face = |at: &usize| table.point(*at)[axis] == edge;
        if wrong.iter().any(|at| on_face(at) && !is_corner(table.point(*at))) {
            // What the earlier faces answer need not fit this one.
            let is_open = |point: &[i64]| faces.iter().all(|&(axis, edge, _)| point[axis] != edge);
            let cells = table.cells().filter(|(point, _)| point[axis] == edge && is_open(point));
            let face: PointTable =
                cells.map(|(at, value)| ([&at[..axis], &at[axis + 1..]].concat(), value)).collect();
            let others: Vec<Expr> = (0..count).filter(|&other| other != axis).map(arg).collect();
            let own = problem.reduced(&face, count - 1, problem.is_test)?.of(&others);
            faces.push((axis, edge, own));
            wrong.retain(|at| !on_face(at));
        }
    }
    for (axis, edge, own) in faces.into_iter().rev() {
        formula = arg(axis).equals(edge).choose(own, formula);
    }
    (wrong.len() <= FEW / 2).then(|| {
        wrong.into_iter().fold(formula, |rest, at| {
            let tests = table.point(at).iter().enumerate().map(|(axis, &x)| arg(axis).equals(x));
            all_of(tests).choose(problem.constant(table.values[at]), rest)
        })
    })
}

/// Whether every list of `table` is worth as much as it is without its zeros, and some have any.
pub fn drops_zeros(table: &PointTable, leading: usize) -> bool {
    let mut values = rustc_hash::FxHashMap::default();
    let mut repeats = 0;
    let agree = table.cells().all(|(point, value)| {
        let kept = point.iter().enumerate().filter(|&(at, &x)| at < leading || x != 0);
        let known = values.insert(kept.map(|at| *at.1).collect_vec(), value);
        repeats += usize::from(known.is_some());
        known.is_none_or(|known| known == value)
    });
    agree && repeats > 0
}

/// Empty heaps may count for nothing, and the shortest lists may go their own way.
fn short_lists(
    problem: &Problem,
    leading: usize,
    draft: &Expr,
    mut wrong: Vec<usize>,
) -> Option<Expr> {
    let (table, all, mut formula) = (problem.table, heaps(leading), draft.clone());
    let has_zero = |at: &usize| table.point(*at)[leading..].contains(&0);
    let drops_zeros = problem.drops_zeros && wrong.iter().any(has_zero);
    let list = if drops_zeros { all.list(List::NonZero) } else { all.clone() };
    if drops_zeros {
        formula = draft.rewrite(&mut |expr| (*expr == all).then(|| list.clone()));
        wrong = misses(problem, &formula).ok()?;
    }
    let length =
        |point: &[i64]| point[leading..].iter().filter(|&&x| x != 0 || !drops_zeros).count();
    for short in wrong.iter().map(|&at| length(table.point(at))).ordered().rev().dedup() {
        let own = table.select(|point| point.len() == leading + short && length(point) == short);
        let items = (0..short).map(|index| list.item(index as i64));
        let coordinates = (0..leading).map(arg).chain(items).collect_vec();
        let own = match own.values[..] {
            _ if short > problem.short => return None,
            [value, ..] if own.is_constant() => problem.constant(value),
            _ => problem.reduced(&own, leading + short, problem.is_test)?.of(&coordinates),
        };
        formula = list.count().equals(short as i64).choose(own, formula);
    }
    table.fits(&formula, problem.parameters, problem.budget).then_some(formula)
}
