//! Descriptions that are far shorter than a table, but claim nothing beyond it.
//! Each is a formula and the domain that it is confined to.

use super::intervals;
use crate::formula::{Expr, Op, arg, int};
use crate::problem::{Problem, Series};
use crate::search::{self, keyed};

/// The most entries of a description.
const MOST_ENTRIES: usize = 64;
const MOST_INTERVALS: usize = 12;
/// The table has at least this many cells for each entry.
const SAVING: usize = 100;

/// Values that depend only on one function of the factorisation, listed for each result of it.
pub fn by_factors(problem: &Problem) -> Option<(Expr, Expr)> {
    search::of_factors(&arg(0)).into_iter().find_map(|(_, key)| {
        let table = keyed::quotient(problem, &key, true)?;
        let first = Some(table.point(0)[0]).filter(|&first| first <= 1)?;
        let entries = &table.values;
        let short = entries.len() <= MOST_ENTRIES && entries.len() * SAVING <= problem.table.len();
        let domain =
            arg(0).op(Op::Gt, first).and(key.clone().op(Op::Lt, first + entries.len() as i64));
        let is_consecutive = table.span(0).1 == first + entries.len() as i64 - 1;
        (short && is_consecutive).then(|| ((key - first).index(entries), domain))
    })
}

/// Values that are constant on a few intervals.
pub fn by_intervals(series: Series) -> Option<(Expr, Expr)> {
    let ends = intervals::changes(series);
    let short = ends.len() < MOST_INTERVALS && (ends.len() + 1) * SAVING <= series.values.len();
    let last = series.end() - 1;
    let before = |rest, &end: &i64| arg(0).op(Op::Lt, end).choose(series.at(end - 1), rest);
    short.then(|| (ends.iter().rev().fold(int(series.at(last)), before), arg(0).op(Op::Le, last)))
}

/// A few losing positions, after which the table shows no more.
pub fn by_losing(series: Series) -> Option<(Expr, Expr)> {
    let losing: Vec<i64> = (series.first..series.end()).filter(|&n| series.at(n) == 0).collect();
    let reach = losing.last()? - series.first;
    let short = losing.len() <= MOST_ENTRIES && losing.len() * SAVING <= series.values.len();
    (short && 16 * reach <= series.values.len() as i64)
        .then(|| (arg(0).among(&losing), arg(0).op(Op::Lt, series.end())))
}
